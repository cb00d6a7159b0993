"""The rolls that a sheet spells out in dice notation: its table of rolls, and fields that the GM gave dice."""

from collections import Counter

from pantheon_desktop.model.purposes import PURPOSE_COLUMN, Purpose, read_purpose
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, MissingNumber, NotationCheck, Options
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.formulas import numbers_on, with_numbers
from pantheon_desktop.rules.purposes import guess_purpose

ROLLS = "rolls"


def row_keys(field_key: str, table: list[Fields]) -> list[str]:
    """Return each row's action key. Rows of one name are numbered, so that each rolls its own dice."""
    seen, keys = Counter[str](), []
    for row in table:
        key = f"{field_key}:{row.get('name', '')}"
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
    return keys


def keyed_rows(fields: Fields, field_key: str) -> dict[str, Fields]:
    """Return the rows that have a name, by action key."""
    table = rows_field(fields, field_key)
    return {key: row for key, row in zip(row_keys(field_key, table), table, strict=True) if row.get("name")}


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
        if f.dice
    ]


def dice_check(actor: Combatant, action: Action, options: Options) -> Check:
    if not action.dice:
        raise MissingNumber(f"{actor.name} has no dice for {action.label}. Fill them in on the sheet.")
    numbers = actor.fields | numbers_on(load_sheet(actor.sheet), actor.fields)
    return NotationCheck(
        action.label, with_numbers(action.dice, numbers), options.modifier, options.advantage
    )
