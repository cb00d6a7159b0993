"""AGON D6's worksheet and odds, to print."""

from fractions import Fraction

from pantheon_desktop.model.records import words_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.print_matter import (
    God,
    OddsTable,
    PrintMatter,
    TextTable,
    TickList,
    Worksheet,
    WorksheetStep,
    WritingLines,
)
from pantheon_desktop.rules.systems.agon_d6.pool import LADDER, PoolCheck
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_GROUPS


def _choice_step(title: str, options: list[tuple[str, str]]) -> WorksheetStep:
    """Number the options if there is a die for them."""
    if len(options) not in (4, 6, 8, 10, 12, 20):
        return WorksheetStep(f"{title}: choose one", [TickList([("", *option) for option in options], 3)])
    numbered = [(str(at), *option) for at, option in enumerate(options, 1)]
    return WorksheetStep(f"{title}: choose one, or roll a d{len(options)}", [TickList(numbered, 3)])


def _group_step(name: str) -> WorksheetStep:
    rows = [[skill.title(), "3", "☐", "☐", "☐", "____"] for skill in AGON_GROUPS[name]]
    headings = [name.upper(), "Start", "Take 1", "Give 1", "Extra", "Dice"]
    return WorksheetStep("", [TextTable(headings, rows, [3, 2, 2, 2, 2, 2])], 3)


class AgonPrintMatter(PrintMatter):
    """AGON D6's pages."""

    motif = "meander"
    world_sets_motif = False
    pips = 8
    lists_gods = True
    primer_rules = ("The pool", "Wounds", "Fate", "Glory")
    screen_topics = ("Rolling", "Fights", "Fate, Glory and Legend")

    def odds(self) -> list[OddsTable]:
        pools = {
            str(dice): [bar.chance for bar in PoolCheck("", [("", dice)]).odds()] for dice in range(1, 13)
        }
        at_least = {
            dice: [sum(chances[at:], Fraction()) for at in range(3, 9)] for dice, chances in pools.items()
        }
        return [
            OddsTable("Each result", "Dice", (*range(1, len(LADDER)), f"{len(LADDER)}+"), pools),
            OddsTable("This result or better", "Dice", [f"{result}+" for result in range(4, 10)], at_least),
        ]

    def worksheet(self, gods: list[God]) -> Worksheet:
        rules = self.rules
        traits = [(row["name"], ", ".join(words_field(row, "skills"))) for row in rules.rows("agon.traits")]
        patrons = {
            fold(row["name"]): (row["name"], ", ".join(words_field(row, "skills")))
            for row in rules.rows("agon.gods")
        }
        for name, fields in gods:
            if spheres := words_field(fields, "spheres"):
                patrons[fold(name)] = name, ", ".join(spheres)
        groups, legend = [*map(_group_step, AGON_GROUPS)], rules.number("agon.starting_legend")
        skills = (
            "Every skill starts at 3 dice. Within each group you may take one die from a skill and give it to another. "
            "Then add an extra die to each of two different skills, in any group. Your dice now come to 50."
        )
        last = (
            f"Fate and Glory start at 0, and Legend at {legend}. When you roll, add one die where your trait helps, "
            "and one where your patron does. Copy all this to your sheet."
        )
        rows = [
            [_choice_step("1 · Heroic trait", traits)],
            [_choice_step("2 · Patron", [*patrons.values()])],
            [WorksheetStep("3 · Skills", [skills])],
            groups[:2],
            groups[2:],
            [
                WorksheetStep("4 · Gear", [WritingLines(5)], 3),
                WorksheetStep("5 · Where you come from, and why you left", [WritingLines(5)], 3),
            ],
            [WorksheetStep("6 · To finish", [last])],
        ]
        return Worksheet("Making a hero", rows)
