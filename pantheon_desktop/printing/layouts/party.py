"""Everyone side by side on one page, and the grid of their standings."""

import math
from collections import defaultdict
from itertools import accumulate

from pantheon_desktop.audience.views import GmView
from pantheon_desktop.model.clocks import is_clocks
from pantheon_desktop.model.records import int_field
from pantheon_desktop.model.score_grids import score_grid
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.standings import standings_in
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import show_field
from pantheon_desktop.printing.layouts.blocks import (
    Document,
    Facts,
    Grid,
    Heading,
    Item,
    Lineup,
    Panel,
    Text,
    plain,
)
from pantheon_desktop.printing.layouts.edition import Edition, Subject
from pantheon_desktop.printing.layouts.printed_fields import GM_ONLY, PrintedFields
from pantheon_desktop.rules.divine.bands import band

MOST_ACROSS = 10
LONGEST_LIST = 100  # characters
MOST_BOXES = 12
LONGEST_CELL = 48
GODS_ACROSS = 7
_COUNTS = ("count", "quantity", "qty", "number", "amount", "how_many")


def _brief(text: str) -> str:
    if " " in text[:LONGEST_CELL]:
        return shortened(text, LONGEST_CELL)
    return f"{text[:LONGEST_CELL]}…" if len(text) > LONGEST_CELL else text


def boxes(count: int, ticked: int = 0) -> str:
    return " ".join("☑" if at < ticked else "☐" for at in range(count))


def _list(shown: PrintedFields, field: Field) -> str:
    """List each row by its name and its number, or else by its first two cells. Several numbers are named."""
    entries = []
    numeric = [
        column for column in field.columns[1:] if column.type in (*NUMERIC, "decimal", "derived", "roll")
    ]
    count = next((column for column in field.columns[1:] if column.key in _COUNTS), None)
    for row, cells in zip(shown.rows(field), shown.cells(field), strict=True):
        held = (column for column in numeric if type(row.get(column.key)) in (int, float))
        numbers = {column.title.lower(): show_field(column, row[column.key]) for column in held}
        if count:  # At the table, how many there are matters more than what they weigh.
            many = row.get(count.key)
            entry = cells[0] if many in (None, 1) else f"{cells[0]}\u00a0×{many}"
        elif not numbers:
            entry = ": ".join(filter(None, cells[:2]))
        elif len(numeric) == 1:
            entry = "\u00a0".join((cells[0], *numbers.values()))
        else:
            named = ", ".join("\u00a0".join(pair) for pair in numbers.items())
            entry = f"{cells[0]} ({named})"
        entries.append(_brief(entry))
    room = max(sum(total <= LONGEST_LIST for total in accumulate(map(len, entries))), 1)
    listing = ", ".join(entries[:room])
    return f"{listing} and {len(entries) - room:,} more" if len(entries) > room else listing


def _cell(shown: PrintedFields, field: Field) -> str:
    value, limit = shown.values.get(field.key), shown.mark(field).limit or 0
    if is_clocks(field):
        return _brief(shown.clocks_in_words(field))
    if field.type == "table":
        return _list(shown, field)
    if field.type == "flag":
        if field.pencil:
            return boxes(1, 1 if value is True else 0)
        return "yes" if value is True else ""
    if field.type == "tally":
        count = int_field(shown.values, field.key)
        if (marks := field.boxes(count)) <= MOST_BOXES:
            return boxes(marks, count)
        return f"{count} of {field.max}" if field.max else str(count)
    if field.pencil:
        if value is None and 0 < limit <= MOST_BOXES:
            return boxes(limit)
        text = shown.text(field) or "____"
        return f"{text} of {limit}" if limit else text
    return _brief(shown.figure(field))


def _page(subjects: list[Subject], edition: Edition) -> Document:
    people = [PrintedFields(subject.view, edition) for subject in subjects]
    table: dict[str, dict[str, list[str]]] = defaultdict(dict)
    rolled = set()
    for at, shown in enumerate(people):
        for section in shown.sheet.sections:
            numeric = section.layout in ("ratings", "track")
            fields = [f for f in shown.fields(section) if f.type != "prose" and f.key != "player"]
            group = (
                section.heading
                if section.layout == "ratings"
                else "At the table"
                if numeric
                else "Lists"
                if section.layout == "table" or section.after_body
                else ""
            )
            scores = score_grid(fields) if section.layout == "ratings" else None
            for field, *others in scores.lines if scores else ([field] for field in fields):
                name = field.title + GM_ONLY if field.gm_only else field.title
                if cell := _cell(shown, field):
                    cell = shown.with_beside(field, others, cell)
                    table[group].setdefault(name, [""] * len(people))[at] = cell
                    if field.type == "rating" and field.rolls:
                        rolled.add(name)
    lines: list[list[Text]] = []
    for group, own in sorted(table.items(), key=lambda it: it[0] == "Lists"):
        if group:
            lines.append([plain("Skills and belongings" if group == "Lists" else group)])
        for name, cells in own.items():
            numbers = [int(cell) for cell in cells if cell.isdecimal()]
            best = str(max(numbers)) if name in rolled and len(set(numbers)) > 1 else None
            lines.append([plain(name), *(plain(cell, cell == best) for cell in cells)])
    weights = [3 + len(people) // 3, *[5] * len(people)]
    heads = [
        Heading(_brief(p.view.title), _brief(str(p.values.get("player", ""))), portrait=p.view.portrait)
        for p in people
    ]
    items: list[Item] = [Lineup(heads, weights), Grid([], lines, weights)]
    kicker = "The best in each skill is in bold" if rolled and len(people) > 1 else ""
    return Document("The party", kicker, Facts([]), [[Panel("", items)]], one_page=True)


def party_pages(subjects: list[Subject], edition: Edition) -> list[Document]:
    return [
        _page(subjects[start : start + MOST_ACROSS], edition)
        for start in range(0, len(subjects), MOST_ACROSS)
    ]


def standing_grids(subjects: list[Subject], edition: Edition, gods: list[str] | None = None) -> list[Grid]:
    """Lay out standings with the gods, for the GM alone. Without `gods`, show those who have noticed anyone."""
    standings = [
        (view.title, {one.deity: one.value or 0 for one in standings_in(view.fields)})
        for view in (subject.view for subject in subjects)
        if isinstance(view, GmView) and view.kind == "character"
    ]
    if not standings:
        return []
    gods = gods or sorted({god for _, standing in standings for god in standing})
    grids = []
    across = math.ceil(len(gods) / math.ceil(len(gods) / GODS_ACROSS)) if gods else 1
    for start in range(0, len(gods), across):
        shown = gods[start : start + across]
        cells = [
            [
                plain(name),
                *(
                    plain(own[god], bold=True) + plain(f" {band(own[god], edition.rules)}")
                    if god in own
                    else plain("–")
                    for god in shown
                ),
            ]
            for name, own in standings
        ]
        grids.append(Grid(["", *shown], cells, [5, *[4] * len(shown)], wide=True))
    return grids


def standing_page(subjects: list[Subject], edition: Edition) -> list[Document]:
    """Return the page of standings that follows the GM's copy of several characters' sheets, if any."""
    several = sum(subject.view.kind == "character" for subject in subjects) > 1
    bands = [[Panel("", [grid])] for grid in standing_grids(subjects, edition)] if several else []
    kicker = "GM only · a dash is unnoticed"
    return [Document("Standing with the gods", kicker, Facts([]), bands)] if bands else []
