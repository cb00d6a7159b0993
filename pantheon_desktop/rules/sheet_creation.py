"""Rolling a character as their sheet says."""

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.rules.formulas import Calculation


def rolled_fields(sheet: Sheet, given: Fields, dice: Dice) -> Fields:
    """Roll each field that says how and is not given, from the top down, so that one may name those above."""
    rolled: Fields = {}
    for key, field in sheet.fields.items():
        if not field.rolled or key in given:
            continue
        if field.type == "choice":
            rolled[key] = pick(dice, field.choices)
            continue
        expression = Calculation(sheet, sheet.defaults() | given | rolled).roll(field.rolled)
        total = notation.roll(notation.parse(expression), dice).total
        total = total if field.min is None else max(total, field.min)
        rolled[key] = total if field.max is None else min(total, field.max)
    return rolled
