"""The rolls that a sheet spells out in dice notation: its table of rolls, and fields that the GM gave dice."""

from collections.abc import Iterator

from pantheon_desktop.model.formula_plans import plan_for
from pantheon_desktop.model.formulas import with_names_replaced
from pantheon_desktop.model.purposes import PURPOSE_COLUMN, Purpose, read_purpose
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.rules.action_keys import keyed_rows
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, MissingNumber, NotationCheck, Options
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.formulas import PLUS, Calculation, calculated
from pantheon_desktop.rules.purposes import guess_purpose

ROLLS = "rolls"
TO_HIT, DAMAGE = "to_hit", "damage"  # columns of a table of actions


def row_purpose(row: Fields) -> Purpose:
    stated = read_purpose(row.get(PURPOSE_COLUMN))
    return stated or guess_purpose(str(row.get("name", "")), str(row.get("dice", "")), among_attacks=True)


def dice_action(key: str, label: str, dice: str, purpose: Purpose) -> Action:
    """Make the action for a roll. A test is free, and so is a roll to hit, since its damage is still to come."""
    return Action(key, label, purpose, full=purpose in ("damage", "care"), dice=dice)


def row_actions(fields: Fields) -> list[Action]:
    return [
        dice_action(key, str(row["name"]), str(row.get("dice") or ""), row_purpose(row))
        for key, row in keyed_rows(fields, ROLLS).items()
    ]


def field_actions(sheet_id: str) -> list[Action]:
    return [
        dice_action(f.key, f.title, f.dice, f.purpose or guess_purpose(f.title, f.dice, among_attacks=False))
        for f in load_sheet(sheet_id).fields.values()
        if f.dice and not f.columns
    ]


def _table_actions(field: Field, columns: dict[str, Field], fields: Fields) -> Iterator[Action]:
    for key, row in keyed_rows(fields, field.key, field.columns[0].key).items():
        name = str(row[field.columns[0].key])
        cells = {
            word: f"({row.get(c.key, c.default) or 0})" for word, c in columns.items() if c.type != "flag"
        }
        cells |= {word: str(int(row.get(c.key) is True)) for word, c in columns.items() if c.type == "flag"}
        rolls_own = TO_HIT not in columns or row.get(TO_HIT) is not None
        if rolls_own:
            dice = with_names_replaced(field.dice, cells)
            usual = "attack" if TO_HIT in columns else guess_purpose(name, dice, among_attacks=False)
            yield dice_action(key, name, dice, field.purpose or usual)
        if DAMAGE in columns and row.get(DAMAGE):
            dice = str(row[DAMAGE]).replace(PLUS, " + ")
            yield dice_action(f"{key} damage" if rolls_own else key, f"{name} damage", dice, "damage")


def table_actions(sheet_id: str, fields: Fields) -> list[Action]:
    """Return a roll for each row of the tables that have dice, and one for a row's damage."""
    sheet = load_sheet(sheet_id)
    tables = [f for f in sheet.fields.values() if f.dice and f.columns and f.key != ROLLS]
    if any(column.formula for table in tables for column in table.columns):
        fields = calculated(sheet, fields)
    return [a for table in tables for a in _table_actions(table, plan_for(sheet).columns[table.key], fields)]


def sheet_actions(combatant: Combatant) -> list[Action]:
    """Return every roll that the combatant's sheet spells out."""
    fields, sheet = combatant.fields, combatant.sheet
    return row_actions(fields) + table_actions(sheet, fields) + field_actions(sheet)


def dice_check(actor: Combatant, action: Action, options: Options) -> Check:
    if not action.dice:
        raise MissingNumber(f"{actor.name} has no dice for {action.label}. Fill them in on the sheet.")
    dice = Calculation(load_sheet(actor.sheet), actor.fields).roll(action.dice)
    return NotationCheck(action.label, dice, options.modifier, options.advantage)
