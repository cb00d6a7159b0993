"""A live list's query, run: its rows, and those as Markdown."""

import re

from msgspec import Struct

from pantheon_desktop.markup.links import WIKILINK, link_to, parse_link
from pantheon_desktop.markup.query import Query, QueryColumn
from pantheon_desktop.model.records import SHORT_ID_LENGTH, is_id
from pantheon_desktop.model.values import show_field, show_value
from pantheon_desktop.store.query.fields import QueryField, query_field
from pantheon_desktop.store.query.sql import QueryRun
from pantheon_desktop.store.query.values import Item

UNLISTED = ("template", "draft")  # unless a list asks for that kind
SAMPLE = 25  # records, to learn which sheets a list holds
_SYNTAX = re.compile(r"[\\`*_~=%!<>#|^&\[\]]")


class ListResult(Struct, frozen=True):
    """What a list shows. A cell is plain text with wikilinks."""

    heading: str = ""
    titles: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    total: int = 0  # There may be more than the rows that were asked for.

    def without_empty_columns(self) -> "ListResult":
        kept = [at for at in range(len(self.titles)) if any(row[at] for row in self.rows)]
        rows = tuple(tuple(row[at] for at in kept) for row in self.rows)
        return ListResult(self.heading, tuple(self.titles[at] for at in kept), rows, self.total)


class ListRun(QueryRun):
    """The run in which the lists of one record share their look-ups. Use it in a `with`."""


def run_list(run: ListRun, query: Query, most: int | None = None) -> ListResult:
    """Return the first `most` rows of a list, or all."""
    ids = run.ids(run.where(query.terms, UNLISTED), query.order)[: query.limit or None]
    if not ids:
        return ListResult(query.heading)
    columns = [*query.columns]
    fields = [query_field(column.field) for column in columns]
    if not any(field.name == "name" for field in fields):
        columns.insert(0, QueryColumn("name"))
        fields.insert(0, query_field("name"))

    def written(item: Item, field: QueryField | None = None) -> str:
        if field and field.defined and isinstance(item, int | float):
            return show_field(field.defined[0][1], item)
        if is_id(item):
            return link_to(run.words(item), item[:SHORT_ID_LENGTH], True).source()
        return " ".join(show_value(item).split())

    cells = run.cells(ids[:most], [column.field for column in columns])
    rows = tuple(
        tuple(
            written(key)
            if field.name == "name"
            else ""
            if field.is_picture
            else ", ".join(written(item, field) for item in items)
            for field, items in zip(fields, cells[key], strict=True)
        )
        for key in ids[:most]
    )
    sheets = run.sheets_of(ids[:SAMPLE]) if columns[1:] else set()
    titles = tuple(
        column.label or field.title_on(sheets) for column, field in zip(columns, fields, strict=True)
    )
    return ListResult(query.heading, titles, rows, len(ids))


def as_text(words: str) -> str:
    """Escape words so that Markdown reads no mark in them."""
    return _SYNTAX.sub(r"\\\g<0>", words)


def _cell(text: str) -> str:
    pieces = enumerate(WIKILINK.split(text))
    return "".join(parse_link(piece).source("\\|") if at % 2 else as_text(piece) for at, piece in pieces)


def list_markdown(result: ListResult) -> str:
    """Return a table, or bullets if only names are left. An empty list is left out, heading and all."""
    if not result.rows:
        return ""
    result = result.without_empty_columns()
    if len(result.titles) == 1:
        lines = [f"- {_cell(row[0])}" for row in result.rows]
    else:
        rows = [
            map(as_text, result.titles),
            ["---"] * len(result.titles),
            *(map(_cell, r) for r in result.rows),
        ]
        lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"#### {as_text(result.heading)}", "", *lines] if result.heading else lines)
