"""What is derived from a record so that it can be found: names, links and filter words."""

import re
from functools import lru_cache
from typing import TypeGuard

from msgspec.structs import replace

from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import Link, find_links
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.model.clocks import CLOCKS
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, int_field, is_id, rows_field
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import fold, joined_words, name_key, searchable, sort_key
from pantheon_desktop.model.values import map_values, show_value
from pantheon_desktop.store import references

HOLDS_CLOCKS = "h:clocks"  # a link target of its own, so that Home finds clocks without reading every record
# The table, for a query that asks only for targets that no body can hold. The past answers such a query sooner.
FIELD_LINKS = "links AS field_links"
SEARCH_COLUMNS = {"name_search": ("name", "aliases"), "text_search": ("names", "fields", "body")}
_MACHINERY = re.compile(rf"\x00|\^[0-9a-f]{{{SHORT_ID_LENGTH}}}|{PICTURE.pattern}|\[![\w-]+\]")


def search_text(text: str) -> str:
    """Fold the text, and add its joined words on a line of their own, so that phrases stay whole."""
    folded = searchable(_MACHINERY.sub(" ", without_code(text))).strip()
    return f"{folded}\n{joined_words(folded)}".rstrip()


def by_name(name: str) -> str:
    return f"n:{name_key(name)}"


def by_id(short_id: str) -> str:
    return f"i:{short_id}"


def by_reference(record_id: str) -> str:
    return f"r:{record_id}"


@lru_cache(maxsize=4096)
def target_of(link: Link) -> str:
    return by_id(link.short_id) if link.short_id else by_name(link.name)


def is_wikilink_target(target: str) -> bool:
    return target.startswith(("n:", "i:"))


def mentions(record: Record) -> list[Link | str]:
    """List the record's links and the ids in its reference fields, in reading order."""
    found: list[Link | str] = []

    def collect(field: Field, value: str) -> None:
        if (field.refers or FORMER_KINDS in record.fields) and is_id(value):
            found.append(value)
        elif "[[" in value:
            found.extend(find_links(value))

    map_values(load_sheet(record.sheet), record.fields, collect)
    # A link to a heading alone means this very record.
    return [
        one for one in (*found, *find_links(record.body)) if isinstance(one, str) or one.name or one.short_id
    ]


def link_targets(record: Record | None) -> set[str]:
    if record is None or record.kind in INTERNAL:
        return set()
    linked = {by_reference(one) if isinstance(one, str) else target_of(one) for one in mentions(record)}
    if rows_field(record.fields, CLOCKS):
        linked.add(HOLDS_CLOCKS)
    return linked | references.link_targets(record)


def name_keys(record: Record | None) -> dict[str, bool]:
    """Return each name that finds the record, and whether it is only an alias."""
    if record is None or record.trashed or record.kind in INTERNAL:
        return {}
    keys = {name_key(alias): True for alias in record.aliases} | {name_key(record.name): False}
    keys.pop("", None)
    return keys


def filter_words(record: Record) -> str:
    """Return the text that filters match: names on one line, then tags and the values that a table shows."""
    shown = [key for key, field in load_sheet(record.sheet).fields.items() if field.listed]
    values = [show_value(record.fields.get(key), lambda _: "") for key in shown]
    lines = f"{fold(' '.join((record.name, *record.aliases)))}\n{fold(' '.join((*record.tags, *values)))}"
    return f"{lines} {joined_words(lines)}".rstrip(" ")


def field_texts(record: Record) -> list[str]:
    """List what the record's fields say in words."""
    found: list[str] = []

    def collect(field: Field, value: str) -> None:
        if field.searched and field.type != "picture" and not is_id(value):
            found.append(value)

    map_values(load_sheet(record.sheet), record.fields, collect)
    return sorted(found)


def order_key(record: Record) -> str:
    """Return the sort key: by name, but scenes in the GM's order and game sessions as they were played."""
    if record.kind == "session" and (number := int_field(record.fields, "number")):
        return sort_key(f"Game session {number} {record.fields.get('date', '')} {record.name}")
    if record.kind == "session" and (date := record.fields.get("date")):
        return sort_key(f"Game session {date} {record.name}")
    order = int_field(record.fields, "order") if record.kind == "scene" else 0
    return f" {order:08}{sort_key(record.name)}" if order else sort_key(record.name)


def tag_keys(record: Record) -> str:
    return "".join(f"\n{fold(tag)}\n" for tag in record.tags)


def _changed_fields(old: Record, new: Record) -> tuple[Record, Record]:
    """Return both without their body, and without the fields that are indexed alike in both."""
    alike = set[str]()
    if FORMER_KINDS not in old.fields and FORMER_KINDS not in new.fields:  # That changes how all are read.
        alike = {key for key, value in old.fields.items() if value == new.fields.get(key)}
    if old.sheet != new.sheet:
        was, now = load_sheet(old.sheet).fields, load_sheet(new.sheet).fields
        alike = {key for key in alike if was.get(key) == now.get(key)}

    def rest(record: Record) -> Record:
        return replace(record, body="", fields={k: v for k, v in record.fields.items() if k not in alike})

    return rest(old), rest(new)


def may_change_links(old: Record | None, new: Record | None) -> bool:
    """Tell whether `link_targets` may differ, from the changed fields alone."""
    if old is None or new is None or (old.kind, old.body) != (new.kind, new.body):
        return True
    return any(map(link_targets, _changed_fields(old, new)))


def _is_searched(record: Record | None) -> TypeGuard[Record]:
    return record is not None and not record.trashed and record.kind not in INTERNAL


def search_rows(record: Record | None) -> dict[str, tuple[str, ...]]:
    """Return the record's row in each search table, before folding."""
    if not _is_searched(record):
        return {}
    aliases = " ".join(record.aliases)
    texts = f"{record.name} {aliases}", "\n".join((*record.tags, *field_texts(record))), record.body
    return {"name_search": (record.name, aliases), "text_search": texts}


def search_changes(old: Record | None, new: Record | None) -> dict[str, list[str | None]]:
    """Return those of `search_rows` that change, with None for each text that stays. An empty row is gone."""
    if not _is_searched(old):
        return {table: list(row) for table, row in search_rows(new).items()}
    if not _is_searched(new):
        return {table: [] for table in SEARCH_COLUMNS}
    name, aliases = old.name != new.name, old.aliases != new.aliases
    was, now = map(field_texts, _changed_fields(old, new))
    texts = name or aliases, was != now or old.tags != new.tags, old.body != new.body
    stale = {"name_search": (name, aliases), "text_search": texts}
    return {
        table: [text if is_stale else None for text, is_stale in zip(row, stale[table], strict=True)]
        for table, row in (search_rows(new) if any(texts) else {}).items()
        if any(stale[table])
    }
