"""Working out one record's formulas: its computed fields, and rolls that name its numbers."""

import re
from contextlib import suppress

from pantheon_desktop.dice import notation
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.formula_plans import COUNTABLE, FormulaPlan, Place, plan_for
from pantheon_desktop.model.formulas import (
    IN_BRACKETS,
    PLUS,
    Formula,
    FormulaError,
    Name,
    TableSum,
    as_notation,
    evaluate,
    parse_formula,
)
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.sheets import NUMERIC, Sheet
from pantheon_desktop.rules.checks import MissingNumber

__all__ = ["PLUS", "Calculation", "calculated", "numbers_on", "with_numbers"]


class _Unknown(MissingNumber):
    """A number that the sheet has a place for is empty, so what needs it is empty too."""


class _Scope:
    """The numbers that a formula sees: a row's, if it is in one, and then the sheet's."""

    def __init__(self, calculation: "Calculation", table: str = "", row: Fields | None = None) -> None:
        self._calculation, self._table, self._row = calculation, table, row or {}

    def number(self, name: Name) -> float:
        plan, fields = self._calculation.plan, self._calculation.fields
        place = plan.place_of(name, self._table) or (name.key, "")
        value = self._row.get(place[1]) if place[1] else fields.get(place[0])
        if isinstance(value, int | float):
            return value
        field = plan.fields.get(place)
        if field is None or field.type not in COUNTABLE:
            raise MissingNumber(f"It needs a number called {name.words}, and the sheet has none.")
        if field.default and place[1] and isinstance(field.default, int | float):
            return field.default  # A row has no starting values, so an empty count is still 1.
        if field.type != "flag" and (field.default or field.formula or field.type == "derived"):
            raise _Unknown(f"It needs a number called {name.words}, and the sheet has none.")
        return 0

    def total(self, node: TableSum) -> float:
        calculation = self._calculation
        table = calculation.plan.names.get(node.table.key)
        if not table or not table.columns:
            raise MissingNumber(f"It needs a table called {node.table.words}, and the sheet has none.")
        if node not in calculation.totals:  # Else a sum inside a sum would multiply the work.
            calculation.totals[node] = None
            rows = rows_field(calculation.fields, table.key)
            calculation.totals[node] = sum(
                evaluate(node.each, _Scope(calculation, table.key, r)) for r in rows
            )
        if (total := calculation.totals[node]) is None:
            raise _Unknown(f"It needs the sum of {table.title}, which cannot be worked out.")
        return total


class Calculation:
    """A record's fields with the computed ones filled in, and a note for each formula that fails.

    An empty number counts as 0, unless the sheet starts it higher: then what needs it is left empty.
    A number that has a formula is computed only while nothing is typed in it.
    """

    def __init__(self, sheet: Sheet, fields: Fields) -> None:
        self.plan: FormulaPlan = plan_for(sheet)
        self.fields = dict(fields)
        self.totals: dict[TableSum, float | None] = {}
        self._faults = dict(self.plan.faults)
        for place in self.plan.order:
            key, column = place
            if not column:
                self._fill(place, self.fields, _Scope(self))
            elif rows := [dict(row) for row in rows_field(self.fields, key)]:
                self.fields[key] = rows
                for row in rows:
                    self._fill(place, row, _Scope(self, key, row))

    @property
    def notes(self) -> list[str]:
        return list(self._faults.values())

    def _fill(self, place: Place, values: Fields, scope: _Scope) -> None:
        field = self.plan.fields[place]
        if field.type == "derived":
            values.pop(field.key, None)
        if values.get(field.key) is not None:
            return
        try:
            value = evaluate(self.plan.formulas[place], scope)
            values[field.key] = int(value // 1) if field.type in NUMERIC else value
        except _Unknown:
            pass
        except UserError as error:
            self._faults[place] = f"The formula of {self.plan.title(place)} cannot be worked out. {error}"

    def _parsed(self, text: str) -> Formula:
        return parse_formula(text, self.plan.known | self.fields.keys() if "-" in text else ())

    def roll(self, text: str, table: str = "", row: Fields | None = None) -> str:
        """Return a roll in plain dice notation, such as `1d20 − 1`. May raise MissingNumber."""
        if "(" not in text:
            with suppress(UserError):
                notation.parse(text)
                return text
        try:
            node = self._parsed(text)
        except FormulaError as error:
            raise MissingNumber(str(error)) from error
        try:
            return as_notation(node, _Scope(self, table, row))
        except UserError as error:
            raise MissingNumber(f"“{text}” cannot be rolled. {error}") from error

    def save(self, text: str) -> str:
        """Return a save's words with each formula worked out: "DC (Spell save DC) Wisdom" as "DC 15 Wisdom"."""

        def worked_out(found: re.Match[str]) -> str:
            with suppress(UserError):
                return self.roll(found[1])
            return found[0]

        return re.sub(rf"\(({IN_BRACKETS.pattern})\)", worked_out, text)

    def _result(self, text: object, place: Place, row: Fields | None) -> object:
        if not isinstance(text, str):
            return text
        table = place[0] if row else ""
        is_public = not (self.plan.fields[place].gm_only or self.plan.fields[place[0], ""].gm_only)
        if is_public and self.plan.names_secret(text, place):
            return text  # Its result may not stand in a public field.
        if place in self.plan.saves:
            return self.save(text)
        try:
            result = PLUS.join(self.roll(part, table, row) for part in text.split(PLUS))
        except UserError:
            return text  # It may be words, such as "special". Rolling it says what is wrong.
        plain = result.replace("−", "-")
        return int(plain) if plain.isascii() and plain[plain.startswith(("+", "-")) :].isdigit() else result

    def shown(self) -> Fields:
        """Return the fields with each roll as its result. One that is no more than a number becomes that."""
        shown = dict(self.fields)
        for place in self.plan.rolls:
            key, column = place
            if not column and key in shown:
                shown[key] = self._result(shown[key], place, None)
            elif column and (rows := rows_field(shown, key)):
                shown[key] = [
                    r | {column: self._result(r[column], place, r)} if column in r else r for r in rows
                ]
        return shown


def calculated(sheet: Sheet, fields: Fields) -> Fields:
    """Return the fields with the computed ones filled in. Do not change or store what is returned."""
    return Calculation(sheet, fields).fields if plan_for(sheet).order else fields


def with_numbers(expression: str, fields: Fields) -> str:
    """Work out the names in a roll from these numbers alone. May raise MissingNumber."""
    return Calculation(_NO_SHEET, fields).roll(expression)


def numbers_on(sheet: Sheet, fields: Fields) -> dict[str, float | None]:
    """Return a sheet's numbers, computed ones included, by key and by label. None is one that is unknown."""
    scope, numbers = _Scope(Calculation(sheet, fields)), dict[str, float | None]()
    for name, field in plan_for(sheet).names.items():
        if field.type in COUNTABLE and field.type != "flag":
            try:
                numbers[name] = scope.number(Name(name, name, 0))
            except MissingNumber:
                numbers[name] = None
    return numbers


_NO_SHEET = Sheet("no sheet", "")
