"""Any record, whatever its sheet, set close: for books, packs and cards."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from pantheon_desktop.markup.blocks import Block
from pantheon_desktop.model.clocks import is_clocks
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.score_grids import score_grid
from pantheon_desktop.model.sheets import NUMERIC, Field, Section
from pantheon_desktop.model.values import SECRET_ROW, show_field
from pantheon_desktop.printing.layouts.blocks import (
    Box,
    Caption,
    Figures,
    Grid,
    Heading,
    Item,
    MapBlock,
    Prose,
    Terms,
    Text,
    plain,
)
from pantheon_desktop.printing.layouts.edition import Edition, PrintedRelation, References, Subject
from pantheon_desktop.printing.layouts.maps import map_items
from pantheon_desktop.printing.layouts.printed_fields import GM_ONLY, PrintedFields
from pantheon_desktop.printing.layouts.stat_blocks import printed_words, stat_block_items
from pantheon_desktop.rules.contract import SheetReading
from pantheon_desktop.rules.stat_blocks import FEWEST_FIGURES, FIGHTERS, SHORT_FIGURE, describe
from pantheon_desktop.rules.stat_words import joined, row_words, value_words
from pantheon_desktop.rules.tables import RandomTable, read_table
from pantheon_desktop.rules.unset_statistics import unset_statistics

SENTENCE = 30  # characters
LONG_ROW = 60
OPEN_ENDED = 10**10
FIGURES_IN_A_ROW = 4


def _aside(relation: PrintedRelation) -> str:
    notes = "; ".join(filter(None, (relation.note, "GM only" if relation.secret else "")))
    return f" ({notes})" if notes else ""


def merged(items: Iterable[Item]) -> list[Item]:
    """Merge neighbouring facts into one paragraph, and a few figures into one row."""
    result: list[Item] = []
    for item in items:
        match result[-1:], item:
            case [Terms(pairs, True)], Terms(more, True):
                pairs.extend(more)
            case [Figures(cells)], Figures(others) if len(cells + others) <= FIGURES_IN_A_ROW:
                cells.extend(others)
            case _:
                result.append(item)
    return result


def figures_of(shown: PrintedFields, section: Section) -> list[tuple[Field, str, str]]:
    """Return the section's numbers, each with its name. A track that is kept in pencil gives its limit."""
    if section.layout not in ("ratings", "track"):
        return []
    fields, found = shown.fields(section), []
    for field in fields:
        value, limit = shown.figure(field), shown.mark(field).limit
        if field.pencil and limit and not any(other.type == "number" for other in fields[1:]):
            value = f"{value}/{limit}" if value else str(limit)
        if field.type in (*NUMERIC, "decimal", "derived") and 0 < len(value) <= SHORT_FIGURE:
            found.append((field, field.title, value))
    return found


def table_grid(table: RandomTable) -> Grid:
    """Lay out a random table with the roll for each row."""

    def span(low: int, high: int) -> str:
        ends = str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"
        return f"≤{high}" if low < -OPEN_ENDED else f"{low}+" if high > OPEN_ENDED else ends

    # Weights that add up to 66 are one die, which "d66" would not say.
    dice = table.dice if table.dice == "1 in 66" else table.dice.replace("1 in ", "d")
    return Grid(
        [dice, "Result"], [[plain(span(at.low, at.high), bold=True), plain(at.result)] for at in table.lines]
    )


class Article(PrintedFields):
    """One record laid out compactly. Where it is not `roomy`, every table is run into a paragraph."""

    def __init__(
        self, subject: Subject, edition: Edition, references: References, roomy: bool = True
    ) -> None:
        super().__init__(subject.view, edition)
        self.subject, self.references, self.roomy = subject, references, roomy
        self._unset = set[str]()
        if roomy and not edition.unset_statistics and not self._has_rolls():
            self._unset = unset_statistics(self.sheet, self.view.fields, edition.rules)
        self._figures = {id(section): figures_of(self, section) for section in self.sheet.sections}
        self._figure_count = sum(map(len, self._figures.values()))
        references.begin(subject)

    def _has_rolls(self) -> bool:
        """Tell whether it has weapons, skills or the like, which are rolled with its statistics as they stand."""
        tables = (field for field in self.sheet.fields.values() if self.view.fields.get(field.key))
        return any(column.type in ("derived", "dice") for field in tables for column in field.columns)

    def fields(self, section: Section) -> list[Field]:
        fields = super().fields(section)
        return [field for field in fields if field.key not in self._unset] if self._unset else fields

    def heading(self, kicker: bool = False) -> Heading:
        portrait = None if self.subject.picture else self.view.portrait
        return Heading(
            self.view.title,
            self.sheet.title if kicker else "",
            self.subject.anchor,
            portrait,
            self.subject.aliases,
        )

    def rows(self, field: Field) -> list[Fields]:
        """Leave out the rules' own explanations, for which only a full sheet has room."""
        notes = {column.key for column in field.columns if column.type == "derived" and column.quiet}
        rows = super().rows(field)
        return (
            [{key: cell for key, cell in row.items() if key not in notes} for row in rows] if notes else rows
        )

    def _words(self, field: Field, value: object) -> Text:
        return printed_words(value_words(field, value), self.references)

    def _grid(self, field: Field) -> Grid:
        def cell(column: Field, row: Fields) -> Text:
            value = row.get(column.key)
            if column.type == "flag":
                return plain("☑" if value is True else "☐")
            secret = column is field.columns[0] and bool(row.get(SECRET_ROW))
            return self._words(column, value) + plain(GM_ONLY if secret else "", italic=True)

        rows = self.rows(field)
        columns = [
            c
            for at, c in enumerate(field.columns)
            if not at or c.type == "flag" or any(c.key in row for row in rows)
        ]
        first, ticks = columns[0], [c for c in columns[1:] if c.type == "flag"]
        details = [c for c in columns[1:] if c.type != "flag"]
        length = sum(len(str(row.get(first.key, ""))) for row in rows)
        if not (details[1:] and length > SENTENCE * len(rows)):
            return Grid([c.title for c in columns], [[cell(c, row) for c in columns] for row in rows])

        # Sentences, such as clues, need the whole width. Their details go underneath.
        def with_details(row: Fields) -> Text:
            words = cell(first, row)
            for at, column in enumerate(c for c in details if c.key in row):
                words = words + plain(" · " if at else "\n") + plain(f"{column.title}: ", italic=True)
                words = words + cell(column, row)
            return words

        lines = [[with_details(row), *(cell(c, row) for c in ticks)] for row in rows]
        return Grid([c.title for c in (first, *ticks)], lines)

    def _random_table(self) -> RandomTable | None:
        """Return the record as a random table, if it is one. One whose ranges make no sense prints as it was typed."""
        with suppress(UserError):
            return read_table(self.values) if self.view.kind == "table" else None
        return None

    def _is_long(self, field: Field) -> bool:
        """Tell whether a table is worth its own lines, as one of sentences or of things to tick off is."""
        rows, others = self.rows(field), field.columns[1:]
        ticked = any(column.type == "flag" for column in field.columns)
        has_columns = (ticked and others) or any(
            show_field(c, row.get(c.key)) for row in rows for c in others
        )
        if not (self.roomy and has_columns):
            return False
        if ticked or field.headed or len(rows) > 12:
            return True
        return sum(len(cell) for row in self.cells(field) for cell in row) > LONG_ROW * len(rows)

    def _section(self, section: Section) -> list[Item]:
        figures = self._figures[id(section)]
        if figures and (scores := score_grid(self.fields(section))):
            lines = ((first, others, self.text(first)) for first, *others in scores.lines)
            return [
                Terms(
                    [(f.title, plain(self.with_beside(f, own, text))) for f, own, text in lines if text], True
                )
            ]
        items: list[Item] = []
        if figures and self._figure_count < FEWEST_FIGURES:
            items.append(Terms([(name, plain(value, bold=True)) for _, name, value in figures], inline=True))
        elif figures:
            items.append(
                Figures(
                    [(name, value) for _, name, value in figures],
                    tight=not self.roomy and self._figure_count > 8,
                )
            )
        return items + self._fields(
            f for f in self.fields(section) if all(f is not own for own, _, _ in figures)
        )

    def _fields(self, fields: Iterable[Field]) -> list[Item]:
        items: list[Item] = []
        for field in fields:
            value = self.values.get(field.key)
            if value is False or value in (None, "", []):
                continue
            if field.type == "table" and field.key == "rows" and (rolled := self._random_table()):
                items.append(table_grid(rolled))
            elif is_clocks(field) and self.roomy:
                items.append(self.clocks(field))
            elif is_clocks(field):
                words = self.clocks_in_words(field)
                items += [Terms([(field.title, plain(words))])] if words else []
            elif field.type == "table" and self._is_long(field):
                items += [Caption(field.title), self._grid(field)]
            elif field.type == "table":
                items.append(self._run_in(field))
            elif field.type == "prose":
                items += self._prose(field.title, self.references.blocks(self.text(field)))
            else:
                items.append(Terms([(field.title, [] if value is True else self._words(field, value))], True))
        return items

    def _run_in(self, field: Field) -> Terms:
        """Run a table into a paragraph. If all its rows are secret, its title says so once."""
        rows, title = self.rows(field), field.title
        if rows[1:] and all(row.get(SECRET_ROW) for row in rows):
            rows, title = [row | {SECRET_ROW: False} for row in rows], title + GM_ONLY
        words = joined((row_words(field, row) for row in rows), "; ")
        return Terms([(title, printed_words(words, self.references))])

    def _prose(self, title: str, blocks: list[Block]) -> list[Item]:
        if len(blocks) == 1 and blocks[0].type == "paragraph" and not blocks[0].callout + blocks[0].bullet:
            return [Terms([(title, blocks[0].spans)])]
        return [Caption(title), Prose(blocks)]

    def _sections(self, header: bool, after_body: bool = False) -> list[Item]:
        sections = (s for s in self.sheet.sections if (s.layout == "header") == header)
        return merged(
            item for s in sections if header or s.after_body == after_body for item in self._section(s)
        )

    def facts(self) -> list[Item]:
        return self._sections(header=True)

    def statistics(self, with_facts: bool = False) -> list[Item]:
        """Return the sections before the text, which for a fighter are its stat block."""
        if self.view.kind not in FIGHTERS:
            return merged([*(self.facts() if with_facts else ()), *self._sections(header=False)])
        shown = (s for s in self.sheet.sections if (with_facts if s.layout == "header" else not s.after_body))
        sections = [(section, self.fields(section)) for section in shown]
        tables = (f for _, fields in sections for f in fields if f.columns and self.values.get(f.key))
        values = self.values | {field.key: self.rows(field) for field in tables}
        block = describe(self.sheet, sections, self.view.fields, SheetReading(values, self.marks))
        items = stat_block_items(block, self.references, self.roomy) + self._fields(block.others)
        return items if self.roomy else merged(items)

    def body(self) -> list[Item]:
        if not self.view.body:
            return []
        return [Prose(self.references.blocks(self.view.body), False, self.view.pictures)]

    def after_body_items(self) -> list[Item]:
        """Return what follows the text: the later sections, relations and other fields."""
        relations = []
        for words, group in groupby(self.subject.relations, lambda relation: relation.words):
            named = [
                self.references.named(relation.other) + plain(_aside(relation), italic=True)
                for relation in group
            ]
            relations.append((words, joined(named, ", ")))
        items, long = self._sections(header=False, after_body=True), relations
        short: list[tuple[str, Text]] = []
        for title, values in self.imported():
            text = ", ".join(values)
            if "\n" in text.strip():
                items += [Caption(title), Prose(self.references.blocks(text))]
            elif "**" in text:
                items += self._prose(title, self.references.blocks(text))
            else:
                words = joined((self.references.named(value.strip()) for value in values), ", ")
                (short if len(text) < LONG_ROW else long).append((title, words))
        if long:
            items.append(Terms(long))
        if short:
            items.append(Terms(short, inline=True))
        return items

    def article(self) -> list[Item]:
        """Lay out all but the heading. Numbers stand in a box, which for a fighter comes straight after its name."""
        if self.view.kind == "creature":
            block = self.statistics(with_facts=True)
            is_bare = all(isinstance(item, Terms) for item in block) and len(block) < 3
            return [
                *(block if is_bare else [Box(block, self.view.title)]),
                *self.body(),
                *self.after_body_items(),
            ]
        if self.view.kind == "map":
            map_parts = map_items(self.subject, self.references)
            drawn = sum(isinstance(item, MapBlock) for item in map_parts)
            return [
                *map_parts[:drawn],
                *self.facts(),
                *self.body(),
                *map_parts[drawn:],
                *self.statistics(),
                *self.after_body_items(),
            ]
        boxed = any(self._figures[id(section)] for section in self.sheet.sections if not section.after_body)
        if boxed and self.view.kind in FIGHTERS:
            block = [*self.facts(), Box(self.statistics(), self.view.title)]
            return [*block, *self.body(), *self.after_body_items()]
        items = [*self.facts(), *self.body()]
        statistics = self.statistics()
        return [*items, *([Box(statistics)] if boxed else statistics), *self.after_body_items()]


def articles(
    subjects: list[Subject], edition: Edition, references: References, kickers: bool = False
) -> list[Item]:
    items: list[Item] = []
    for subject in subjects:
        block = Article(subject, edition, references)
        items += [block.heading(kickers), *block.article()]
    return items
