"""Laying a view out as its sheet's definition says."""

from functools import cached_property

from msgspec.structs import replace

from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.clocks import is_clocks
from pantheon_desktop.model.records import int_field
from pantheon_desktop.model.score_grids import score_grid
from pantheon_desktop.model.sheets import USED, USES, Field, Section, bands, sheet_ids
from pantheon_desktop.model.values import column_totals, fits
from pantheon_desktop.printing.layouts.blocks import (
    Document,
    Facts,
    Item,
    Panel,
    Prose,
    Rating,
    ScoreBlock,
    TableBlock,
    Terms,
    TrackBlock,
)
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.nations import overview_bands
from pantheon_desktop.printing.layouts.printed_fields import GM_ONLY, PrintedFields
from pantheon_desktop.rules.systems import game_for, load_system
from pantheon_desktop.rules.uses import read_uses

MOST_PIPS = 10
MOST_BOXES = 36
MOST_USES = 6
SPARE_ROWS = 2
LINES_AFTER_OVERVIEW = 4


def _titled(title: str, gm_only: bool) -> str:
    return f"{title} · GM only" if gm_only else title


class _Layout(PrintedFields):
    @cached_property
    def _usual_pips(self) -> int:
        return game_for(self.sheet.system).print_matter().pips

    def facts(self, fields: list[Field], marks_gm: bool = True) -> Facts:
        return Facts(
            [(_titled(field.title, field.gm_only and marks_gm), self.text(field)) for field in fields]
        )

    def rating(self, field: Field) -> Rating:
        value = self.values.get(field.key)
        if field.type == "flag":
            return Rating(field.title, "", int(value is True), 1, boxes=True)
        if field.type not in ("rating", "tally") or not (value is None or fits(field, value)):
            return Rating(
                field.title,
                figure=self.text(field),
                computed=bool(field.formula and field.type == "derived" and self.text(field)),
            )
        number = max(value or 0, 0)
        if field.type == "tally":
            mark = self.mark(field)
            marks = min(field.boxes(number) + mark.free, MOST_PIPS)
            return Rating(
                field.title,
                mark.note or field.hint,
                number,
                marks,
                True,
                str(number) if number > marks else None,
            )
        marks = min(max(field.max or self._usual_pips, number), MOST_PIPS)
        return Rating(
            field.title, self.mark(field).note or field.hint, number, marks, figure=self.figure(field)
        )

    def _score(self, field: Field) -> Rating:
        rating = self.rating(field)
        return replace(rating, figure=None) if rating.marks else rating

    def ratings(self, fields: list[Field]) -> list[Item]:
        """Lay out the fields as ratings. A long tally has rows of boxes under its label."""
        if scores := score_grid(fields):
            return [ScoreBlock(scores.headings, [[self._score(f) for f in line] for line in scores.lines])]
        items: list[Item] = []
        for field in fields:
            if field.type != "tally" or (field.max or 0) <= MOST_PIPS:
                items.append(self.rating(field))
            elif (boxes := field.boxes(count := int_field(self.values, field.key))) <= MOST_BOXES:
                items += [Rating(field.title, field.hint), TrackBlock("", count, boxes)]
            else:
                items.append(Rating(field.title, f"of {field.max}", figure=self.text(field)))
        return items

    def track(self, fields: list[Field]) -> list[Item]:
        first, *others = fields
        limit = self.mark(first).limit or 0
        if 0 < limit <= MOST_BOXES and fits(first, self.values.get(first.key, 0)):
            beyond = int_field(self.values, first.key) not in range(limit + 1)
            track = TrackBlock(self.text(first) if beyond else "", int_field(self.values, first.key), limit)
        else:
            track = TrackBlock(self.text(first))
        named = any(other.type == "number" for other in others)
        is_bare_line = named and not track.marks
        items: list[Item] = [Rating("Now", figure=track.value) if is_bare_line else track]
        if (limit or self.blank) and first.pencil and not named:
            items.append(Rating("At most", figure=str(limit or "")))
        return items + self.ratings(others)

    def table(self, field: Field, lines: int) -> Item:
        if is_clocks(field):
            return self.clocks(field)
        headings = [column.title for column in field.columns] if len(field.columns) > 1 else []
        cells, rows = self.cells(field), self.rows(field)
        for line, row in zip(cells, rows, strict=True):
            for at, column in enumerate(field.columns):
                if column.key == USED and 0 < (count := read_uses(row.get(USES)).count or 0) <= MOST_USES:
                    line[at] = "".join("☑" if n < int_field(row, USED) else "☐" for n in range(count))
        weights = [column.weight for column in field.columns]
        totals, spare = column_totals(field, rows), 0
        if lines and self.view.kind == "character" and self.sheet.id not in sheet_ids():
            # A full table still needs room to grow, and a total belongs under the spare rows.
            spare = max(lines - len(rows) - 2 if totals else 0, SPARE_ROWS if rows else 0)
        return TableBlock(headings, weights, cells, field.is_described, totals, spare)

    def panel(self, section: Section, printed: list[Field]) -> Panel:
        tables = [field for field in printed if field.type == "table"]
        fields = [field for field in printed if field.type != "table"]
        items: list[Item] = []
        match section.layout if fields else "":
            case "ratings":
                items += self.ratings(fields)
            case "track":
                items += self.track(fields)
            case "prose":
                items += [Prose(parse_blocks(self.text(field))) for field in fields]
            case "table" if all(field.type == "number" for field in fields):
                items += self.ratings(fields)
            case "facts" | "table":
                items.append(self.facts(fields, marks_gm=not section.gm_only))
        items += [self.table(field, section.lines) for field in tables]
        return Panel(_titled(section.heading, section.gm_only), items, section.span, section.lines)

    def panels(self, after_body: bool) -> list[list[Panel]]:
        sections = [s for s in self.sheet.sections if s.layout != "header" and s.after_body == after_body]
        printed = {id(section): self.fields(section) for section in sections}
        rows = bands([section for section in sections if printed[id(section)]])
        grouped = [[self.panel(section, printed[id(section)]) for section in row] for row in rows]
        for row in grouped:
            row[-1].span += 6 - sum(panel.span for panel in row)
        return grouped


def _map_bands(subject: Subject) -> list[list[Panel]]:
    from pantheon_desktop.printing.layouts.maps import map_items

    laid_out = []
    for item in map_items(subject, References()):
        if isinstance(item, Terms):
            step = -(-len(item.pairs) // 3)
            thirds = (item.pairs[start : start + step] for start in range(0, len(item.pairs), step))
            laid_out.append([Panel("", [Terms(third)], 2) for third in thirds])
        else:
            laid_out.append([Panel("", [item])])
    return laid_out


def lay_out(subject: Subject, edition: Edition) -> Document:
    """Lay out a record's full sheet."""
    layout = _Layout(view := subject.view, edition)
    sheet = layout.sheet
    laid_out = (_map_bands(subject) if view.kind == "map" else []) + layout.panels(after_body=False)
    overview = overview_bands(subject.overview)
    laid_out[1:1] = overview  # under the ratings
    if view.body or sheet.body_lines:
        ruled = sheet.body_lines > 0
        lines = min(sheet.body_lines, LINES_AFTER_OVERVIEW) if overview else sheet.body_lines
        body = Prose(parse_blocks(view.body), ruled, view.pictures)
        laid_out.append([Panel(sheet.body_title, [body], 6, lines, ruled and not overview)])
    laid_out += layout.panels(after_body=True)
    if subject.relations:
        relations = [
            [relation.words, relation.other + GM_ONLY if relation.secret else relation.other, relation.note]
            for relation in subject.relations
        ]
        laid_out.append([Panel("Relations", [TableBlock([], [2, 3, 5], relations)])])
    if unknown := layout.unknown():
        laid_out.append([Panel("Other fields · GM only", [Facts(unknown)])])
    headed = (f for s in sheet.sections if s.layout == "header" for f in layout.fields(s))
    header = layout.facts([f for f in headed if not (f.key == "ruler" and subject.overview.ruler)])
    crib = load_system(sheet.system, edition.rules).crib if sheet.system and sheet.crib else None
    portrait = None if subject.picture else view.portrait
    framed = view.kind in ("character", "nation") or portrait is not None
    return Document(
        view.title, sheet.title, header, laid_out, portrait, framed, crib, edition.motif(sheet.system)
    )
