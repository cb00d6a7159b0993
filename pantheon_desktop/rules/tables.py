"""Random tables: rows chosen by a range on some dice, or by weight."""

from collections import Counter

from msgspec import Struct

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.odds import notation_odds
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.ranges import ENDLESS, read_ranges
from pantheon_desktop.rules.rulebook import Rulebook

_CHECK_WORK = 100_000
# By the lowest and highest row
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (-4, 4): "4dF", (0, 9): "d10", (0, 99): "d100"}


class TableRange(Struct, frozen=True):
    """The totals that give one result. Both ends count."""

    low: int
    high: int
    result: str


class RandomTable(Struct, frozen=True):
    """A table that is ready to roll on."""

    dice: str
    lines: list[TableRange]
    by_weight: bool = False

    def roll(self, dice: Dice) -> tuple[int, str]:
        """Return the total and its result. Where ranges overlap, every row that fits is given."""
        if not self.lines:
            raise UserError("The table has no rows yet.")
        if self.by_weight:  # Weights that add up to 66 are still one die, not tens and units.
            total = dice.roll(self.lines[-1].high)
        else:
            total = notation.roll(notation.parse(self.dice), dice).total
            if total == self._face_read_as_zero():
                total = 0
        results = [line.result for line in self.lines if line.low <= total <= line.high]
        return total, "; ".join(results) or "(the table has no row for that)"

    def _face_read_as_zero(self) -> int | None:
        """Return the die's top face if the table takes it for its lowest row.

        A d10 shows it as 0, and percentile dice as 00.
        """
        top = {"d10": 10, "d100": 100, "d%": 100, "d1000": 1000}.get(self.dice.lower().removeprefix("1"))
        if top and min(line.low for line in self.lines) == 0 and max(line.high for line in self.lines) < top:
            return top
        return None

    def faults(self) -> list[str]:
        """Describe the gaps, the overlaps and the rows that cannot be rolled."""
        if self.by_weight or not self.lines:
            return []
        node = notation.parse(self.dice)
        try:
            outcomes = list(notation_odds(node, _CHECK_WORK))
        except UserError:
            return []
        if zero := self._face_read_as_zero():
            outcomes = list(range(zero))
        hits = Counter(total for line in self.lines for total in outcomes if line.low <= total <= line.high)
        stray = [
            line.low for line in self.lines if not any(line.low <= total <= line.high for total in outcomes)
        ]
        found = {
            "No row covers {}.": [total for total in outcomes if not hits[total]],
            "More than one row covers {}.": [total for total in outcomes if hits[total] > 1],
            f"{self.dice} never gives {{}}.": stray,
        }
        return [note.format(_spans(totals)) for note, totals in found.items() if totals]


def _spans(totals: list[int]) -> str:
    starts = (total for total in totals if total - 1 not in totals)
    ends = (total for total in totals if total + 1 not in totals)
    return listed([str(a) if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=False)], 8)


def _guess_dice(lines: list[TableRange]) -> str:
    ends = [end for line in lines for end in (line.low, line.high)]
    written = [end for end in ends if abs(end) != ENDLESS]
    low, high = min(written), max(written)
    if (low, high) in _USUAL_DICE:
        return _USUAL_DICE[low, high]
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in written):
        return "d66"
    if ENDLESS in ends or (-ENDLESS in ends and low < 1):
        raise UserError("Say which dice this table takes.")
    return f"d{high}" if low > 0 else f"d{high - low + 1}{low - 1}"


def read_table(fields: Fields) -> RandomTable:
    """Build a table from a record's fields. Raise a UserError if its ranges cannot be read."""
    entries = [row for row in rows_field(fields, "rows") if row.get("name")]
    ranged = [row for row in entries if row.get("range")]
    if not ranged:
        lines, top = [], 0
        for row in entries:
            if (weight := int_field(row, "weight", 1)) > 0:
                lines.append(TableRange(top + 1, top := top + weight, str(row["name"])))
        return RandomTable(f"1 in {top}", lines, by_weight=True)
    if loose := [str(row["name"]) for row in entries if not row.get("range")]:
        raise UserError(f"Some rows have a range, but not “{loose[0]}”. Give one to every row, or to none.")
    lines = [TableRange(*ends, str(row["name"])) for row in ranged for ends in read_ranges(str(row["range"]))]
    return RandomTable(str(fields.get("dice") or _guess_dice(lines)), lines)


def table_notes(fields: Fields) -> list[str]:
    """Describe what is wrong with the table in these fields."""
    try:
        return read_table(fields).faults()
    except UserError as error:
        return [str(error)]


def rulebook_table(rules: Rulebook, key: str, dice: str, *columns: str) -> RandomTable:
    """Make a table of a list in the rulebook whose rows each have a roll. A result joins these columns."""
    lines = []
    for row in rules.rows(key):
        roll = int_field(row, "roll")
        lines.append(TableRange(roll, roll, ": ".join(str(row[c]) for c in columns if row.get(c))))
    return RandomTable(dice, lines)


def shared_tables(rules: Rulebook) -> dict[str, RandomTable]:
    """Return the built-in tables that belong to no one game, by title."""
    return {
        "Wrath": rulebook_table(rules, "divine.wrath", "2d6", "name", "text"),
        "First impression": read_table({"rows": rules.rows("world.quirks")}),
    }
