"""Spending and regaining what runs out in a fight: a row's uses, legendary actions and spell slots."""

import re

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import int_field, rows_field
from pantheon_desktop.model.sheets import USED, USES, load_sheet
from pantheon_desktop.rules.actions import ActionRow
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.systems.freeform.figures import Figures
from pantheon_desktop.rules.uses import read_uses, uses_left, with_used


def _counters(actor: Combatant, row: ActionRow) -> list[tuple[str, int, int]]:
    """List the rows that can pay for an action, the cheapest first: each one's table, place and uses left."""
    sheet = load_sheet(actor.sheet)
    if (left := uses_left(rows_field(actor.fields, row.table)[row.at])) is not None:
        is_counted = any(table.key == row.table for table in sheet.running_out)
        return [(row.table, row.at, left)] if is_counted else []
    found = []
    for table in sheet.with_role("spell slots") if row.level else ():
        for at, slots in enumerate(rows_field(actor.fields, table.key)):
            named = re.search("[0-9]{1,2}", str(slots.get("name", "")))
            if (int(named[0]) if named else at + 1) >= row.level and (left := uses_left(slots)) is not None:
                found.append((table.key, at, left))
    return found


def _cost(actor: Combatant, row: ActionRow) -> int:
    is_legendary = row.role == "legendary actions"
    return read_uses(rows_field(actor.fields, row.table)[row.at].get(USES)).cost if is_legendary else 0


def legendary_left(actor: Combatant, figures: Figures) -> int | None:
    most = figures.legendary_uses
    return max(most - actor.legendary_spent, 0) if most else None


def can_pay(actor: Combatant, figures: Figures, row: ActionRow) -> bool:
    if (cost := _cost(actor, row)) and (left := legendary_left(actor, figures)) is not None and left < cost:
        return False
    counters = _counters(actor, row)
    return not counters or any(left for _, _, left in counters)


def note(actor: Combatant, figures: Figures, row: ActionRow) -> str:
    """Say what is left to pay for an action, if it runs out."""
    if counters := _counters(actor, row):
        left = sum(left for _, _, left in counters)
        return f"{left or 'no'} {'use' if counters[0][0] == row.table else 'slot'}{'s' if left != 1 else ''} left"
    if _cost(actor, row) and (pool := legendary_left(actor, figures)) is not None:
        return f"{pool or 'no'} legendary action{'s' if pool != 1 else ''} left"
    return ""


def _count(actor: Combatant, table: str, at: int, change: int) -> None:
    rows = rows_field(actor.fields, table)
    actor.fields[table] = with_used(rows, at, int_field(rows[at], USED) + change)


def spend(actor: Combatant, figures: Figures, row: ActionRow) -> str:
    """Pay for an action, and say what is left. The GM may allow one that cannot be paid for."""
    if not can_pay(actor, figures, row):
        return f"{row.name} was used with {note(actor, figures, row)}"
    actor.legendary_spent += _cost(actor, row) if figures.legendary_uses else 0
    if payer := next((counter for counter in _counters(actor, row) if counter[2]), None):
        _count(actor, payer[0], payer[1], 1)
    left = note(actor, figures, row)
    return left and f"{actor.name} had {left}" + ("" if _cost(actor, row) else f" for {row.name}")


def regain(actor: Combatant, row: ActionRow) -> None:
    actor.legendary_spent = max(actor.legendary_spent - _cost(actor, row), 0)
    for table, at, _ in _counters(actor, row):
        if int_field(rows_field(actor.fields, table)[at], USED):
            _count(actor, table, at, -1)
            return


def roll_recharges(actor: Combatant, dice: Dice) -> list[str]:
    """Roll a d6 for each spent row that recharges, and say how each went."""
    told = []
    for table in load_sheet(actor.sheet).running_out:
        for at, row in enumerate(rows_field(actor.fields, table.key) if table.columns else ()):
            if row.get(USED) and (least := read_uses(row.get(USES)).recharge):
                if (face := dice.roll(6)) >= least:
                    actor.fields[table.key] = with_used(rows_field(actor.fields, table.key), at, 0)
                verb = "recharged" if face >= least else "did not recharge"
                name = row.get(table.columns[0].key)
                told.append(f"{actor.name}’s {name} {verb} (die {face}, needing {least})")
    return told
