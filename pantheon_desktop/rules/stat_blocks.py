"""The stat block of any sheet, with nothing said about screens or paper."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from pantheon_desktop.markup.blocks import Span
from pantheon_desktop.model.clocks import is_clocks
from pantheon_desktop.model.formula_plans import plan_for
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.model.score_grids import ScoreGrid, score_grid
from pantheon_desktop.model.sheets import NUMERIC, USED, USES, Field, Section, Sheet
from pantheon_desktop.model.values import fits, show_field, show_value
from pantheon_desktop.rules.action_keys import row_keys
from pantheon_desktop.rules.contract import FieldNote, SheetReading
from pantheon_desktop.rules.stat_words import (
    ROLLS_ACTION,
    Words,
    action_words,
    is_empty,
    joined,
    row_words,
    spell_words,
    value_words,
)

FIGHTERS = ("character", "creature")
SHORT_FIGURE = 6  # characters
FEWEST_FIGURES, MOST_SCORES = 3, 8  # Fewer or more read better as words.


class Stat(Struct, frozen=True):
    """A name and what follows it."""

    name: str
    words: Words
    action: str = ""  # its key, if it is a row that a fight may offer

    @property
    def run_in(self) -> str:
        """The name as it opens a paragraph."""
        return f"{self.name}." if self.name and self.words and self.name[-1] not in ".:!?" else self.name


class StatLine(Struct, frozen=True):
    """Short stats that run on in one paragraph."""

    stats: list[Stat]


class Scores(Struct, frozen=True):
    """Numbers side by side under their names. Each of the `lines` has a heading, and a cell for each name."""

    names: list[str]
    lines: list[tuple[str, list[Span]]]

    @property
    def short_names(self) -> list[str]:
        """The names in three letters, as in "STR", if there are many and that tells them apart."""
        short = [name[:3].upper() for name in self.names]
        return short if len(set(short)) == len(short) > 4 else self.names


class Abilities(Struct, frozen=True):
    """A titled list of things that a creature has or does, each a paragraph."""

    title: str
    stats: list[Stat]
    note: str = ""


StatPart = StatLine | Scores | Abilities


class StatBlock(Struct, frozen=True):
    """What a GM needs of a fighter at the table. Spans have the targets of `stat_words`."""

    subtitle: str
    parts: list[StatPart]
    others: list[Field]  # texts and clocks, which each output sets in its own way


def has_abilities(sheet: Sheet, fields: Fields) -> bool:
    """Tell whether a record lists traits or actions, and so reads better as a stat block than as a form."""
    return any(field.role and field.columns and fields.get(field.key) for field in sheet.fields.values())


class _Describer:
    def __init__(self, sheet: Sheet, stored: Fields, reading: SheetReading) -> None:
        self.sheet, self.stored, self.values, self.marks = sheet, stored, reading.fields, reading.marks

    def holds(self, field: Field) -> bool:
        """Tell whether there is a value to show. One worked out from nothing but empty fields is none."""
        mark = self.marks.get(field.key, FieldNote())
        if field.type != "table" and mark.limit and field.pencil:
            return (field.type == "number" and not mark.counts_up) or bool(self.values.get(field.key))
        needs_some = field.type == "tally" or field.role == "temporary hit points"
        if is_empty(value := self.values.get(field.key)) or (needs_some and not value):
            return False
        plan = plan_for(self.sheet)
        if field.key in self.stored or not (formula := plan.formulas.get((field.key, ""))):
            return True
        needed = [key for key, _ in plan.needed(formula)]
        return not needed or any(key in self.values for key in needed)

    def figure(self, field: Field) -> Span:
        """Return a number as it is rolled. A track gives its limit too."""
        mark, text = self.marks.get(field.key, FieldNote()), show_field(field, self.values.get(field.key))
        if mark.total is not None:
            text = str(mark.total)
        if field.pencil and mark.limit:
            text = f"{text}/{mark.limit}" if text else str(mark.limit)
        return Span(text, target=ROLLS_ACTION + field.key if text and (field.rolls or field.dice) else "")

    def stat(self, field: Field) -> Stat:
        value = self.values.get(field.key)
        if field.type in (*NUMERIC, "decimal", "derived"):
            return Stat(field.title, [self.figure(field)])
        return Stat(field.title, [] if value is True else value_words(field, value))

    def stats(self, fields: list[Field]) -> list[Stat]:
        """Return the stats of these fields. A quiet text that follows the main defence explains it."""
        found: list[Stat] = []
        for before, field in zip([None, *fields], fields, strict=False):
            if not self.holds(field):
                continue
            explains = before and before.role == "main defence" and self.holds(before)
            if explains and field.type == "text" and field.quiet:
                found[-1].words.append(Span(f" ({self.values[field.key]})"))
            else:
                found.append(self.stat(field))
        return found

    def track(self, fields: list[Field]) -> list[Stat]:
        """Return a track's stats, with what is left and what is full as one, such as "Hit points 4/7"."""
        if len(fields) < 2 or not (fields[0].pencil and fields[1].type == "number" and not fields[1].pencil):
            return self.stats(fields)
        left, full, *others = fields
        if not full.title.casefold().endswith(left.title.casefold()) or not self.holds(full):
            return self.stats(fields)
        figures = (show_value(self.values.get(field.key)) for field in (left, full))
        return [Stat(left.title, [Span("/".join(dict.fromkeys(filter(None, figures))))]), *self.stats(others)]

    def grid(self, grid: ScoreGrid) -> Iterator[StatPart]:
        def cell(field: Field) -> Span:
            return (
                Span("●" if self.values.get(field.key) else "")
                if field.type == "flag"
                else self.figure(field)
            )

        if lines := [line for line in grid.lines if any(map(self.holds, line))]:
            across = ([cell(line[at]) for line in lines] for at in range(len(grid.headings)))
            rows = zip(grid.headings, across, strict=True)
            yield Scores([line[0].title for line in lines], [r for r in rows if any(c.text for c in r[1])])

    def long_grid(self, title: str, grid: ScoreGrid) -> Abilities:
        """List many scores, such as a hero's skills, each with the one figure that is rolled."""
        lines = ((line[0], next((f for f in line if f.dice), line[0])) for line in grid.lines)
        words = ([Span(f"{name.title}\u00a0"), self.figure(f)] for name, f in lines if self.holds(f))
        return Abilities(title, [Stat("", joined(words, ", "))])

    def ratings(self, title: str, fields: list[Field]) -> Iterator[StatPart]:
        if grid := score_grid(fields):
            yield from [self.long_grid(title, grid)] if grid.lines[MOST_SCORES:] else self.grid(grid)
            return
        numbers = [f for f in fields if f.type in (*NUMERIC, "derived") and self.holds(f)]
        numbers = [field for field in numbers if len(self.figure(field).text) <= SHORT_FIGURE]
        if len(numbers) >= FEWEST_FIGURES:
            yield Scores([field.title for field in numbers], [("", [*map(self.figure, numbers)])])
            fields = [field for field in fields if field not in numbers]
        yield StatLine(self.stats(fields))

    def table(self, field: Field) -> StatPart:
        rows = self.values[field.key]
        if not fits(field, rows):
            return StatLine([Stat(field.title, [Span(show_value(rows))])])
        first = field.columns[0].key
        keys = row_keys(field.key, rows, first)
        if not field.is_described and field.role != "spell list":
            words = (row_words(field, row, key=key) for row, key in zip(rows, keys, strict=True))
            return StatLine([Stat(field.title, joined(words, "; " if field.columns[2:] else ", "))])
        write = action_words if field.is_described else spell_words
        stats = [
            Stat(show_value(row.get(first)) + _uses(row), write(field, row, key), key)
            for row, key in zip(rows, keys, strict=True)
        ]
        counts = self.sheet.with_role("legendary uses") if field.role == "legendary actions" else []
        count = self.values.get(counts[0].key) if counts else None
        return Abilities(field.title, stats, f"{count} a round" if count else "")

    def section(self, section: Section, fields: list[Field]) -> Iterator[StatPart]:
        plain = [field for field in fields if field.type != "table" and not self.is_noted(field)]
        if section.layout == "ratings":
            yield from self.ratings(section.heading, plain)
        else:
            yield StatLine(self.track(plain) if section.layout == "track" else self.stats(plain))
        yield from (self.table(field) for field in fields if field.type == "table" and self.holds(field))

    def is_noted(self, field: Field) -> bool:
        """Tell whether the value stands beside a title, and so needs no place of its own."""
        tables = self.sheet.with_role("legendary actions") if field.role == "legendary uses" else []
        return any(table.is_described and self.holds(table) for table in tables)


def _uses(row: Fields) -> str:
    used = int_field(row, USED)
    notes = [*filter(None, (show_value(row.get(USES)), f"{used} used" if used else ""))]
    return f" ({', '.join(notes)})" if notes else ""


def _in_order(parts: Iterable[StatPart]) -> list[StatPart]:
    """Drop empty lines, join the lines that stand before the first scores, and put the long lists last."""

    def place(part: StatPart) -> int:
        return 0 if not isinstance(part, Abilities) else 1 if any(stat.name for stat in part.stats) else 2

    filled = (
        part for part in parts if isinstance(part, Scores) or any(s.name or s.words for s in part.stats)
    )
    kept = sorted(filled, key=place)
    runs = [list(run) for _, run in groupby(kept, type)]
    if runs[1:] and isinstance(runs[1][0], Scores):
        lines = [part for part in runs[0] if isinstance(part, StatLine)]
        runs[0] = [StatLine([stat for line in lines for stat in line.stats])]
    return [part for run in runs for part in run]


def describe(
    sheet: Sheet, sections: Iterable[tuple[Section, list[Field]]], stored: Fields, reading: SheetReading
) -> StatBlock:
    """Describe a fighter from these fields of these sections, and no others. Values hold names, not ids."""
    describer = _Describer(sheet, stored, reading)
    subtitle: list[str] = []
    parts: list[StatPart] = []
    others: list[Field] = []
    for section, allowed in sections:
        fields = []
        for field in allowed:
            value = reading.fields.get(field.key)
            if field.type == "prose" or is_clocks(field):
                others += [field] if value else []
            elif section.layout == "header" and sheet.kind == "creature" and field.type in ("text", "choice"):
                subtitle += [show_value(value)] if value else []
            elif field.type != "picture" and field.key != "stock":  # It says how to set a fight up.
                fields.append(field)
        parts += describer.section(section, fields)
    return StatBlock(" · ".join(subtitle), _in_order(parts), others)
