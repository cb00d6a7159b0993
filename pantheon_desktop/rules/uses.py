"""Uses that run out, and come back each round or with a rest."""

import re
from functools import lru_cache
from typing import get_args

from msgspec import Struct

from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.sheets import USED, USES, Refresh, Sheet
from pantheon_desktop.model.text import fold

_NUMBER = re.compile(r"[0-9]{1,4}")


class Uses(Struct, frozen=True):
    """What a cell such as "3/day", "Recharge 5–6" or "Costs 2" says."""

    count: int | None = None  # None if it never runs out
    refresh: Refresh | None = None
    recharge: int | None = None  # the least that a die must show at the start of a turn to bring it back
    cost: int = 1  # of the uses that its whole table shares


def read_uses(cell: object) -> Uses:
    return _read_uses(str(cell or ""))


@lru_cache(maxsize=256)
def _read_uses(cell: str) -> Uses:
    text = fold(cell)
    number = int(found[0]) if (found := _NUMBER.search(text)) else None
    if "cost" in text:
        return Uses(cost=number or 1)
    if "recharge" in text and number and "rest" not in text:
        return Uses(1, "short rest", number)
    if "round" in text or "turn" in text:
        return Uses(number or 1, "round")
    if "short" in text or "fight" in text or "encounter" in text:
        return Uses(number or 1, "short rest")
    if "day" in text or "rest" in text:
        return Uses(number or 1, "long rest")
    return Uses(number)


def uses_left(row: Fields) -> int | None:
    count = read_uses(row.get(USES)).count
    return None if count is None else max(count - int_field(row, USED), 0)


def with_used(rows: list[Fields], at: int, used: int) -> list[Fields]:
    """Return a table in which one row has had so many uses."""
    row = {column: cell for column, cell in rows[at].items() if column != USED}
    return [*rows[:at], row | {USED: used} if used > 0 else row, *rows[at + 1 :]]


def refreshed(sheet: Sheet, fields: Fields, after: Refresh) -> Fields:
    """Return the fields that change as uses come back. A longer pause brings back all that a shorter does."""
    pauses = get_args(Refresh)
    due, changes = pauses[: pauses.index(after) + 1], Fields()
    for field in sheet.running_out:
        key = field.key
        if field.refresh in due:
            # Ticks are rubbed out, and a number goes back to its formula, its start or its top.
            is_count = field.type == "number" and not field.formula
            full = field.max if is_count and field.default is None else field.default
            if fields.get(key) != full:
                changes[key] = full
        elif field.columns:
            rows = rows_field(fields, key)
            back = [USED in row and read_uses(row.get(USES)).refresh in due for row in rows]
            if any(back):
                changes[key] = [
                    {column: cell for column, cell in row.items() if not (is_back and column == USED)}
                    for row, is_back in zip(rows, back, strict=True)
                ]
    return changes
