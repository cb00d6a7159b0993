"""A worksheet and odds that suit most games."""

from fractions import Fraction

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.odds import notation_odds
from pantheon_desktop.rules.print_matter import (
    God,
    NumberBoxes,
    OddsTable,
    PrintMatter,
    Worksheet,
    WorksheetStep,
    WritingLines,
)

_QUESTIONS = (
    "How do you look, and what do strangers notice first?",
    "Where do you come from, and why did you leave?",
    "What do you want, and what stands in the way?",
    "Whom do you trust at this table, and why?",
)
_FAMILIES = {
    "a d20": {"Plain": "d20", "Better of two": "2d20kh1", "Worse of two": "2d20kl1"},
    "six-sided dice": {dice: dice for dice in ("d6", "2d6", "3d6", "4d6kh3", "4d6")},
    "other dice": {dice: dice for dice in ("d8", "d10", "d12", "2d8", "2d10")},
}


class FreeformPrintMatter(PrintMatter):
    """The pages of a game whose rules the GM applies."""

    def odds(self) -> list[OddsTable]:
        tables = []
        for title, rolls in _FAMILIES.items():
            odds = [notation_odds(notation.parse(dice)).items() for dice in rolls.values()]
            reaching = {
                f"{target}+": [
                    sum((chance for total, chance in own if total >= target), Fraction()) for own in odds
                ]
                for target in range(2, 21)
            }
            tables.append(OddsTable(f"On {title}", "Total", [*rolls], reaching))
        return tables

    def worksheet(self, gods: list[God]) -> Worksheet:
        rows = [
            *(
                [WorksheetStep(f"{at} · {asked}", [WritingLines(3)])]
                for at, asked in enumerate(_QUESTIONS, 1)
            ),
            [
                WorksheetStep("5 · Stats", [WritingLines(6, ("Name", "Value"), (3, 2))], 3),
                WorksheetStep("6 · Attacks and rolls", [WritingLines(6, ("Name", "Dice"), (3, 2))], 3),
            ],
            [
                WorksheetStep("7 · Gear", [WritingLines(4)], 4),
                WorksheetStep("8 · Hit points", [NumberBoxes(["Full"])], 2),
            ],
        ]
        return Worksheet("Making a character", rows)
