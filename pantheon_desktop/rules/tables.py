"""Random tables: rows chosen by a range on some dice, or by weight."""

import re
from collections import Counter

from msgspec import Struct

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.odds import notation_odds
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, rows, whole
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.vocabulary import AGES, BACKGROUNDS, CLASSES, SPECIES

_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*(?:(?:[-–—]|to|\.\.)\s*(-?[0-9]{1,9})|(\+)|(-))?\s*")
_ENDLESS = 10**12
_CHECK_WORK = 100_000


class Line(Struct, frozen=True):
    low: int
    high: int
    result: str


class Table(Struct, frozen=True):
    dice: str
    lines: list[Line]
    by_weight: bool = False

    def roll(self, dice: Dice) -> tuple[int, str]:
        """Where ranges overlap, every row that fits is given."""
        if not self.lines:
            raise UserError("The table has no rows yet.")
        # Weights that add up to 66 are still one die, not tens and units.
        total = (
            dice.roll(self.lines[-1].high)
            if self.by_weight
            else notation.roll(notation.parse(self.dice), dice).total
        )
        results = [line.result for line in self.lines if line.low <= total <= line.high]
        return total, "; ".join(results) or "(the table has no row for that)"

    def faults(self) -> list[str]:
        if self.by_weight or not self.lines:
            return []
        node = notation.parse(self.dice)
        try:
            outcomes = list(notation_odds(node, _CHECK_WORK))
        except UserError:
            return []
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


def _range(text: str) -> tuple[int, int]:
    if not (match := _RANGE.fullmatch(text)):
        raise UserError(f"“{text}” is not a range. Write 3, 3-5 or 11+.")
    low, high = (100 if number == "00" else int(number) for number in (match[1], match[2] or match[1]))
    return (-_ENDLESS if match[4] else min(low, high)), (_ENDLESS if match[3] else max(low, high))


def read_table(fields: Fields) -> Table:
    entries = [row for row in rows(fields, "rows") if row.get("name")]
    ranged = [row for row in entries if row.get("range")]
    if not ranged:
        lines, top = [], 0
        for row in entries:
            if (weight := whole(row, "weight", 1)) > 0:
                lines.append(Line(top + 1, top := top + weight, str(row["name"])))
        return Table(f"1 in {top}", lines, by_weight=True)
    if loose := [str(row["name"]) for row in entries if not row.get("range")]:
        raise UserError(f"Some rows have a range, but not “{loose[0]}”. Give one to every row, or to none.")
    lines = [Line(*_range(str(row["range"])), str(row["name"])) for row in ranged]
    low, high = min(line.low for line in lines), max(line.high for line in lines)
    guessed = {(2, 12): "2d6", (3, 18): "3d6"}.get((low, high), f"d{high}")
    if not fields.get("dice") and high == _ENDLESS:
        raise UserError("Say which dice this table takes.")
    return Table(str(fields.get("dice") or guessed), lines)


def table_notes(fields: Fields) -> list[str]:
    try:
        return read_table(fields).faults()
    except UserError as error:
        return [str(error)]


def games_tables(rules: Rulebook) -> dict[str, Table]:
    def listing(key: str, dice: str, *columns: str) -> Table:
        found = (
            (whole(row, "roll"), ": ".join(str(row[c]) for c in columns if row.get(c)))
            for row in rules.rows(key)
        )
        return Table(dice, [Line(roll, roll, result) for roll, result in found])

    origins = {"Species": SPECIES, "Age": AGES, "Class": CLASSES, "Background": BACKGROUNDS}
    lists = {"Heroic trait": "agon.traits", "Patron": "agon.gods", "First impression": "world.quirks"}
    return {
        "Epoch": listing("pantheon.epochs", "d6", "name"),
        "Nation": listing("pantheon.nations", "d66", "species", "name"),
        "True Spirit": listing("pantheon.spirits", "d66", "name"),
        "Villain": listing("pantheon.villains", "d66", "name", "drive"),
        "Wrath": listing("divine.wrath", "2d6", "name", "text"),
        **{
            name: read_table({"rows": [{"name": result} for result in results]})
            for name, results in origins.items()
        },
        **{name: read_table({"rows": rules.rows(key)}) for name, key in lists.items()},
    }
