"""A record's fields as panels, laid out as its sheet says."""

from html import escape

from msgspec.structs import replace

from pantheon_desktop.exchange.wiki.prose import table, tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.exchange.wiki.stat_block import stat_block_html
from pantheon_desktop.markup.links import link_to
from pantheon_desktop.model.clocks import Clock, is_clocks, read_clock
from pantheon_desktop.model.records import Record, as_rows, is_id
from pantheon_desktop.model.score_grids import score_grid
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.model.values import column_totals, map_values, show_field
from pantheon_desktop.rules.contract import FieldNote, SheetReading
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.stat_blocks import FIGHTERS, describe, has_abilities
from pantheon_desktop.rules.unset_statistics import unset_statistics

MOST_PIPS = 10
MOST_SPOKES = 24


def _clock_face(clock: Clock) -> str:
    """Draw a clock in SVG. Its filling is a dash along a circle whose line is as wide as the clock's radius."""
    dash = f'pathLength="{clock.size}" stroke-dasharray="{clock.count} {clock.size}"'
    turns = (360 * at / clock.size for at in range(clock.size if 1 < clock.size <= MOST_SPOKES else 0))
    spokes = "".join(f'<path d="M0 0H20" transform="rotate({turn:g})"/>' for turn in turns)
    face = f'<circle class="on" r="10" {dash}/>{spokes}<circle r="20"/>'
    return f'<svg viewBox="-21 -21 42 42" aria-hidden="true">{face}</svg>'


class SheetPanels:
    """Renders one record's fields as HTML."""

    def __init__(self, site_map: SiteMap, record: Record, rules: Rulebook) -> None:
        self._site_map, self._sheet = site_map, load_sheet(record.sheet)
        reading = read_sheet(self._sheet, record.fields, rules)
        self._values, self._marks = reading.fields, reading.marks
        self._stored, self._unset = record.fields, unset_statistics(self._sheet, record.fields, rules)

    def _allowed(self, section: Section) -> list[Field]:
        """Return the fields that may be shown. Relations are left out, since they have their own part of the page."""
        return [
            field
            for field in section.fields
            if section.printed
            and field.key not in self._unset
            and not (field.gm_only or field.type == "picture" or (field.relation and field.type == "table"))
        ]

    def _shown(self, section: Section) -> list[Field]:
        return [
            field
            for field in self._allowed(section)
            if self._site_map.value(self._values.get(field.key))
            and self._values[field.key] != field.dummy_value
            and (field.key, self._values[field.key]) != ("status", "Active")
        ]

    def _value(self, field: Field, value: object) -> str:
        return (
            escape(show_field(field, value)) if type(value) in (int, float) else self._site_map.value(value)
        )

    def _fact(self, field: Field, heading: str = "") -> str:
        value, mark = self._values[field.key], self._marks.get(field.key, FieldNote())
        value = value if mark.total is None else mark.total
        shown = self._value(field, value)
        if mark.limit:
            shown += tag("small", f" of {mark.limit}")
        if field.type == "rating" and type(value) is int and 0 <= value <= MOST_PIPS:
            pips = '<i class="on"></i>' * value + "<i></i>" * (min(field.max or 6, MOST_PIPS) - value)
            shown = tag("span", pips, "pips", aria_hidden="true") + tag("b", shown)
        return tag(
            "div",
            tag("dt", escape(field.title), "said" if field.title == heading else "")
            + tag("dd", shown, dir="auto"),
        )

    def _clock(self, clock: Clock) -> str:
        name = self._site_map.value(clock.title)
        if clock.against:
            name += f" in {self._site_map.value(clock.against)}"
        words = tag("b", name, dir="auto") + tag("small", escape(" · ".join(clock.notes)))
        return tag("li", _clock_face(clock) + tag("span", words))

    def _table(self, field: Field) -> str:
        rows = as_rows(self._values[field.key])
        if is_clocks(field):
            return tag("ul", "".join(self._clock(read_clock(row)) for row in rows), "clocks")
        used = [
            column
            for column in field.columns
            if not column.gm_only and any(column.key in row for row in rows)
        ]
        cells = [[self._value(column, row.get(column.key)) for column in used] for row in rows]
        if totals := column_totals(replace(field, columns=tuple(used)), rows):
            cells.append([tag("b", escape(total)) for total in totals])
        return table([escape(column.title) for column in used] if used[1:] else [], cells)

    def _inside(self, section: Section, fields: list[Field]) -> str:
        lines = "".join(
            self._fact(field, section.heading) for field in fields if field.type not in ("table", "prose")
        )
        return tag("dl", lines, section.layout) + "".join(
            self._table(field)
            if field.type == "table"
            else self._site_map.html(self._site_map.trimmed(str(self._values[field.key])))
            for field in fields
            if field.type in ("table", "prose")
        )

    def header(self, without: tuple[str, ...] = ()) -> str:
        fields = (
            f for section in self._sheet.sections if section.layout == "header" for f in self._shown(section)
        )
        return tag("dl", "".join(self._fact(field) for field in fields if field.key not in without), "facts")

    def _as_link(self, _: Field, value: str) -> str:
        target = self._site_map.world.get(value) if is_id(value) else None
        return link_to(target.title, target.short_id, True).source() if target else value

    def panels(self) -> str:
        """Return the sections. Whoever has traits, actions or a grid of scores gets a stat block in place of most."""
        sections = [(one, self._shown(one)) for one in self._sheet.sections if one.layout != "header"]
        made = []
        allowed = [(one, self._allowed(one)) for one, _ in sections]
        has_grid = any(score_grid(fields) for one, fields in allowed if one.layout == "ratings" and fields)
        if self._sheet.kind in FIGHTERS and (has_grid or has_abilities(self._sheet, self._stored)):
            values = map_values(self._sheet, self._values, self._as_link)
            block = describe(self._sheet, allowed, self._stored, SheetReading(values, self._marks))
            made.append(stat_block_html(block, self._site_map.prose.line))
            sections = [(one, [f for f in fields if f in block.others]) for one, fields in sections]
        made += [
            tag("section", tag("h2", escape(section.heading), "label") + inside, f"panel {section.width}")
            for section, fields in sections
            if (inside := self._inside(section, fields))
        ]
        return tag("div", "".join(made), "panels")
