"""A sheet's formulas, parsed once: in what order they are worked out, which are faulty, and which are GM-only."""

from collections.abc import Container, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from pantheon_desktop.model.formulas import (
    IN_BRACKETS,
    PLUS,
    SAVE,
    DiceTerm,
    Formula,
    FormulaError,
    Name,
    TableSum,
    leaves,
    names_in,
    parse_formula,
)
from pantheon_desktop.model.sheet_definitions import NUMERIC, Field, Sheet
from pantheon_desktop.model.text import key_of

Place = tuple[str, str]  # a field's key, and its column's or ""
COUNTABLE = (*NUMERIC, "decimal", "flag", "derived")  # the types that a formula can name


def _by_name(fields: Iterable[Field]) -> dict[str, Field]:
    fields = list(fields)
    return {key_of(field.title): field for field in fields} | {field.key: field for field in fields}


class FormulaPlan:
    """What can be known of a sheet's formulas without a record."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, fields = sheet, sheet.fields.values()
        self.names = _by_name(fields)
        self.columns = {field.key: _by_name(field.columns) for field in fields if field.columns}
        self.known = {*self.names, *(name for columns in self.columns.values() for name in columns)}
        self.fields: dict[Place, Field] = {(field.key, ""): field for field in fields}
        self.fields |= {(field.key, column.key): column for field in fields for column in field.columns}
        self.saves = [p for p, field in self.fields.items() if p[1] == SAVE and field.type == "text"]
        self.rolls = [place for place, field in self.fields.items() if field.type == "roll"] + self.saves
        self.formulas: dict[Place, Formula] = {}
        self.faults: dict[Place, str] = {}
        self._needs: dict[Place, set[Place]] = {}
        for place, field in self.fields.items():
            if field.formula:
                self._read(place, field.formula)
        self.order = self._in_order()

    def title(self, place: Place) -> str:
        title = self.fields[place].title
        return f"{title} in {self.sheet.fields[place[0]].title}" if place[1] else title

    def place_of(self, name: Name, table: str = "") -> Place | None:
        """Find what a name means. In a table's row, its own columns come first."""
        if table and (column := self.columns[table].get(name.key)):
            return table, column.key
        field = self.names.get(name.key)
        return (field.key, "") if field else None

    def needed(self, node: Formula, table: str = "") -> Iterator[Place]:
        """Yield what a formula reads. Raise a FormulaError for a name that is no number."""
        for leaf in leaves(node):
            if isinstance(leaf, TableSum):
                summed = self.names.get(leaf.table.key)
                if not summed or not summed.columns:
                    raise FormulaError(f"The sheet has no table called “{leaf.table.words}”.")
                yield summed.key, summed.columns[0].key  # Players lose a row with its first cell.
                yield from self.needed(leaf.each, summed.key)
            elif isinstance(leaf, Name):
                place = self.place_of(leaf, table)
                if not place or self.fields[place].type not in COUNTABLE:
                    raise FormulaError(f"At character {leaf.at + 1}: no number is called “{leaf.words}”.")
                yield place

    def names_secret(self, text: str, place: Place, stored: Container[str] = ()) -> bool:
        """Tell whether a typed roll names something GM-only, or a `stored` value that the sheet has no field for."""
        table = place[0] if place[1] else ""
        parts = IN_BRACKETS.findall(text) if place in self.saves else text.split(PLUS)
        for name in (name for part in parts for name in names_in(part, self.known)):
            own = self.place_of(name, table)
            # Any other name may be a column of a table that is summed.
            places = [own] if own else [self.place_of(name, summed) for summed in self.columns]
            if any(p and (self.fields[p].gm_only or self.fields[p[0], ""].gm_only) for p in places):
                return True
            if not own and name.key in stored:
                return True
        return False

    def _read(self, place: Place, text: str) -> None:
        try:
            node = parse_formula(text, self.known)
            if any(isinstance(leaf, DiceTerm) for leaf in leaves(node)):
                raise FormulaError("It has dice in it, which belong under Roll.")
            self._needs[place] = set(self.needed(node, place[0] if place[1] else ""))
            self.formulas[place] = node
        except FormulaError as error:
            self._fault(place, str(error))

    def _fault(self, place: Place, problem: str) -> None:
        self.faults[place] = f"The formula of {self.title(place)} cannot be worked out. {problem}"
        self.formulas.pop(place, None)

    def _in_order(self) -> list[Place]:
        while True:
            sorter = TopologicalSorter({place: sorted(self._needs[place]) for place in self.formulas})
            try:
                return [place for place in sorter.static_order() if place in self.formulas]
            except CycleError as error:
                circle: list[Place] = error.args[1][::-1]
                titles = [self.title(place) for place in circle]
                words = " needs ".join(titles if len(titles) < 7 else [*titles[:4], "…", titles[-1]])
                for place in circle[1:]:
                    self._fault(place, f"It goes in a circle: {words}.")

    def gm_only(self) -> set[Place]:
        """Return the places that are GM-only, or are computed from one that is."""
        fields = self.sheet.fields
        hidden = {place for place, field in self.fields.items() if field.gm_only or fields[place[0]].gm_only}
        for place in self.order:
            if self._needs[place] & hidden:
                hidden.add(place)
        return hidden


_PLANS: dict[str, FormulaPlan] = {}


def plan_for(sheet: Sheet) -> FormulaPlan:
    if sheet.id not in _PLANS or _PLANS[sheet.id].sheet is not sheet:
        _PLANS[sheet.id] = FormulaPlan(sheet)
    return _PLANS[sheet.id]


def with_secrecy_inherited(sheet: Sheet) -> Sheet:
    """Return the sheet with each value GM-only that is computed from a GM-only one."""
    if not sheet.calculates:
        return sheet
    hidden = FormulaPlan(sheet).gm_only()

    def marked(field: Field) -> Field:
        if (field.key, "") in hidden:
            return replace(field, gm_only=True)
        columns = tuple(replace(c, gm_only=(field.key, c.key) in hidden) for c in field.columns)
        return replace(field, columns=columns)

    sections = tuple(replace(s, fields=tuple(map(marked, s.fields))) for s in sheet.sections)
    return replace(sheet, sections=sections)
