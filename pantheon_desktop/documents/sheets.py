"""Laying a view out as its sheet's definition says."""

from pantheon_desktop.documents.blocks import Document, Facts, Item, Panel, Prose, Rating, Table, Track
from pantheon_desktop.documents.views import GmView, View
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.records import UNCLAIMED, rows, whole
from pantheon_desktop.model.sheets import Field, Section, bands, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, extras, fits, show_value
from pantheon_desktop.rules.contract import Mark, Reading, load_system
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.rulebook import Rulebook

MOST_PIPS = 10
MOST_BOXES = 36
GODS_ACROSS = 5


class _Layout:
    def __init__(self, view: View, rules: Rulebook, divine: bool, ink_wounds: bool) -> None:
        self.view, self.divine, self.ink_wounds = view, divine, ink_wounds
        self.for_gm = isinstance(view, GmView)
        self.sheet = sheet = load_sheet(view.sheet)
        self.system = load_system(sheet.system, rules) if sheet.system else None
        self.blank = not view.title and not view.fields
        pencilled = set() if ink_wounds else {key for key, field in sheet.fields.items() if field.pencil}
        fields = {key: value for key, value in view.fields.items() if key not in pencilled}
        if fields.get("player") == UNCLAIMED:
            del fields["player"]
        reading = Reading(fields) if self.blank else read_sheet(sheet, fields, rules)
        self.marks = reading.marks
        self.values = {key: value for key, value in reading.fields.items() if key not in pencilled}

    def shown(self, section: Section) -> list[Field]:
        if not section.printed or not section.applies(self.view.fields, self.divine):
            return []
        allowed = (field for field in section.fields if self.for_gm or not field.gm_only)
        return [f for f in allowed if f.type != "picture" and (not f.quiet or self.values.get(f.key))]

    def text(self, field: Field) -> str:
        return show_value(self.values.get(field.key))

    def facts(self, fields: list[Field]) -> Facts:
        usual = self.sheet.defaults() if not self.blank else {"status": None}
        kept = (
            f for f in fields if f.key != "status" or self.values.get(f.key) not in (None, usual.get(f.key))
        )
        return Facts([(f.title + " · GM only" * f.gm_only, self.text(f)) for f in kept])

    def rating(self, field: Field) -> Rating:
        mark, value = self.marks.get(field.key, Mark()), self.values.get(field.key)
        if field.type == "flag":
            return Rating(field.title, "", int(value is True), 1, boxes=True)
        if field.type not in ("rating", "tally") or not (value is None or fits(field, value)):
            return Rating(field.title, figure=self.text(field))
        number = max(value or 0, 0)
        if field.type == "tally":
            marks = min(max(number + 1, 3), MOST_PIPS)
            return Rating(
                field.title, field.hint, number, marks, True, str(number) if number > marks else None
            )
        marks = min(max(field.max or (8 if self.sheet.system == "agon-d6" else 6), number), MOST_PIPS)
        figure = self.text(field) if mark.total is None else str(mark.total)
        return Rating(field.title, mark.note or field.hint, number, marks, figure=figure)

    def track(self, fields: list[Field]) -> list[Item]:
        first, *others = fields
        limit = self.marks.get(first.key, Mark()).limit or 0
        if 0 < limit <= MOST_BOXES and fits(first, self.values.get(first.key, 0)):
            beyond = whole(self.values, first.key) not in range(limit + 1)
            track = Track(self.text(first) if beyond else "", whole(self.values, first.key), limit)
        else:
            track = Track(self.text(first))
        named = any(other.type == "number" for other in others)
        most = (
            [Rating("At most", figure=str(limit or ""))]
            if (limit or self.blank) and first.pencil and not named
            else []
        )
        return [track, *most, *map(self.rating, others)]

    def table(self, field: Field) -> Item:
        value = self.values.get(field.key, [])
        if not fits(field, value):
            return Table([], [1], [[show_value(value)]])
        lines = [[show_value(row.get(column.key)) for column in field.columns] for row in value]
        for cells, row in zip(lines, value, strict=True):
            cells[0] += " (GM only)" * bool(row.get(SECRET_ROW))
        headings = [column.title for column in field.columns] if len(field.columns) > 1 else []
        return Table(headings, [column.weight for column in field.columns], lines)

    def panel(self, section: Section) -> Panel:
        fields = self.shown(section)
        items: list[Item]
        match section.layout:
            case "ratings":
                items = [*map(self.rating, fields)]
            case "track":
                items = self.track(fields)
            case "table":
                items = [*map(self.table, fields)]
            case "prose":
                items = [Prose(parse_blocks(self.text(field)), ruled=False) for field in fields]
            case _:
                tables = [field for field in fields if field.type == "table"]
                facts = [field for field in fields if field not in tables]
                items = [*([self.facts(facts)] if facts else []), *map(self.table, tables)]
        return Panel(section.heading + " · GM only" * section.gm_only, items, section.span, section.lines)

    def panels(self, after_body: bool) -> list[list[Panel]]:
        sections = (s for s in self.sheet.sections if s.layout != "header" and s.after_body == after_body)
        grouped = [[self.panel(s) for s in row] for row in bands([s for s in sections if self.shown(s)])]
        for row in grouped:
            row[-1].span += 6 - sum(panel.span for panel in row)
        return grouped

    def document(self) -> Document:
        view, sheet = self.view, self.sheet
        laid_out = self.panels(after_body=False)
        if view.body or sheet.body_lines:
            ruled = sheet.body_lines > 0
            laid_out.append(
                [
                    Panel(
                        sheet.body_title,
                        [Prose(parse_blocks(view.body), ruled, view.pictures)],
                        6,
                        sheet.body_lines,
                        ruled,
                    )
                ]
            )
        laid_out += self.panels(after_body=True)
        if unknown := {
            key: value for key, value in extras(sheet, view.fields).items() if key not in sheet.fields
        }:
            pairs = [(Field(key).title, show_value(value)) for key, value in unknown.items()]
            laid_out.append([Panel("Other fields · GM only", [Facts(pairs)])])
        header = [field for s in sheet.sections if s.layout == "header" for field in self.shown(s)]
        crib = self.system.crib if self.system and sheet.crib else None
        framed = view.kind in ("character", "nation") or view.portrait is not None
        return Document(view.title, sheet.title, self.facts(header), laid_out, view.portrait, framed, crib)


def standing_grid(views: list[View], rules: Rulebook) -> list[Document]:
    """For the GM's copy of several characters: all their standings on one page."""
    standings = [
        (view.title, {str(row.get("deity")): whole(row, "value") for row in rows(view.fields, "standing")})
        for view in views
        if isinstance(view, GmView) and view.kind == "character"
    ]
    gods = sorted({god for _, standing in standings for god in standing})
    if len(standings) < 2 or not gods:
        return []
    panels = []
    for start in range(0, len(gods), GODS_ACROSS):
        shown = gods[start : start + GODS_ACROSS]
        cells = [
            [name, *(f"{own[god]} {band(own[god], rules)}" if god in own else "" for god in shown)]
            for name, own in standings
        ]
        panels.append([Panel("", [Table(["Character", *shown], [5, *[4] * GODS_ACROSS], cells)])])
    return [Document("Standing with the gods", "GM only · an empty cell is unnoticed", Facts([]), panels)]


def lay_out(view: View, rules: Rulebook, divine: bool, ink_wounds: bool) -> Document:
    return _Layout(view, rules, divine, ink_wounds).document()
