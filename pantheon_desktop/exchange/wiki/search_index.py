"""What the wiki's search reads. It is in scripts, because a page that was opened from a folder may not fetch data.

The names come first, in a small file, and the texts follow in parts. `resources/wiki/search.js` reads them.
"""

import re

import msgspec

from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values

PART_LENGTH = 120_000  # characters: under a second on a slow line


def _text(site_map: SiteMap, record: Record) -> str:
    values: list[str] = []

    def collect(field: Field, value: str) -> None:
        if not field.searched or field.type == "picture" or (field.locked and not field.columns):
            return
        if field.type == "prose":
            values.append(site_map.trimmed(value).words)
        elif value != field.default:
            target = site_map.world.get(value) if is_id(value) else None
            values.append(target.title if target else plain_words(value))

    map_values(load_sheet(record.sheet), record.fields, collect)
    return " · ".join(filter(None, (site_map.texts[record.id].words, *dict.fromkeys(values))))


def _script(function: str, *arguments: object) -> bytes:
    return f"{function}(...".encode() + msgspec.json.encode(arguments) + b");\n"


def search_files(site_map: SiteMap) -> dict[str, bytes]:
    records = site_map.world.records()
    parts: list[list[tuple[int, str]]] = []
    labels: dict[tuple[str, str], int] = {}
    names, length = [], PART_LENGTH
    for at, record in enumerate(records):
        label = labels.setdefault((record.kind, site_map.about(record, with_kind=True)), len(labels))
        weight = 0 if site_map.is_bare(record) else 1 + len(site_map.mentions[record.id])
        # Most paths follow from the title, and are left out.
        usual = f"pages/{record.kind}-{re.sub('[^a-z0-9]+', '-', record.title.lower()).strip('-')}.html"
        path = site_map.path(record.id)
        is_usual = path == usual and record.title.isascii()
        names.append([record.title, label, weight] if is_usual else [record.title, label, weight, path])
        if text := _text(site_map, record):
            if length >= PART_LENGTH:
                parts.append([])
                length = 0
            parts[-1].append((at, text))
            length += len(text)
    files = {f"assets/texts-{at}.js": _script("addTexts", at, rows) for at, rows in enumerate(parts)}
    return files | {"assets/names.js": _script("addNames", names, [*labels], len(parts))}
