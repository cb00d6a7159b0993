"""The players' wiki: plain pages that open from a folder, with a search that needs no server."""

from html import escape

import msgspec

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.wiki import pages
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap, plain
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.resource_files import font_file, resource
from pantheon_desktop.rules.rulebook import Rulebook

FRONT = "index.html"
_FONTS = {"garamond": "EBGaramond[wght]", "garamond-italic": "EBGaramond-Italic[wght]"}
_PAGE = """<!doctype html>
<html lang="en" data-root="{root}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}assets/wiki.css">
<script src="{root}assets/wiki.js" defer></script>
</head>
<body>
<header class="bar"><a class="home" href="{root}index.html">{campaign}</a>
<form role="search" hidden><input type="search" placeholder="Search" aria-label="Search" autocomplete="off"></form>
</header>
<nav aria-label="Contents">{shelves}</nav>
<main>{content}</main>
<section id="found" aria-live="polite" hidden></section>
</body>
</html>
"""


def _page(site_map: SiteMap, title: str, shelf: str, content: str) -> bytes:
    shelves = "".join(
        tag(
            "a",
            escape(site_map.shelf_title(key)) + tag("small", f"{len(records):,}"),
            href=site_map.root + site_map.shelf_path(key),
            aria_current="true" if key == shelf else "",
        )
        for key, records in site_map.shelves.items()
    )
    campaign = escape(site_map.world.title)
    whole_title = f"{escape(title)} · {campaign}" if title else campaign
    page = _PAGE.format(
        root=site_map.root, title=whole_title, campaign=campaign, shelves=shelves, content=content
    )
    return page.encode(errors="replace")


def _search_row(site_map: SiteMap, record: Record) -> list[str]:
    values: list[str] = []

    def collect(field: Field, value: str) -> None:
        target = site_map.world.get(value) if is_id(value) else None
        if field.searched and field.type != "picture":
            values.append(target.title if target else value)

    map_values(load_sheet(record.sheet), record.fields, collect)
    text = " · ".join(filter(None, map(plain, (record.body, *dict.fromkeys(values)))))
    return [site_map.path(record.id), record.title, site_map.kind_of(record), text]


def _assets() -> dict[str, bytes]:
    fonts = {f"assets/{name}.ttf": font_file(font).read_bytes() for name, font in _FONTS.items()}
    licence = font_file(_FONTS["garamond"]).parent.with_name("LICENSE").read_bytes()
    own = {f"assets/{name}": resource("wiki", name).read_bytes() for name in ("wiki.css", "wiki.js")}
    return own | fonts | {"assets/font-licence.txt": licence}


def build(world: PlayerWorld, progress: Progress = ignore_progress) -> dict[str, bytes]:
    """Return each file by its path in the folder, with "/" between the parts."""
    site_map, records = SiteMap(world), world.records()
    rules = Rulebook(world.settings.house_rules)
    files = {}
    for done, record in enumerate(records, 1):
        files[site_map.path(record.id)] = _page(
            site_map, record.title, record.shelf, pages.record_page(site_map, record, rules)
        )
        progress(done, len(records))
    for shelf in site_map.shelves:
        files[site_map.shelf_path(shelf)] = _page(
            site_map, site_map.shelf_title(shelf), shelf, pages.shelf_page(site_map, shelf)
        )
    site_map.root = ""
    files[FRONT] = _page(site_map, "", "", pages.front_page(site_map))
    # A script, because a page that was opened from a folder may not fetch data.
    index = msgspec.json.encode([_search_row(site_map, record) for record in records])
    files["assets/search.js"] = b"window.PAGES = " + index + b";\n"
    return files | site_map.pictures | _assets()
