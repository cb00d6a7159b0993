"""Pantheon's worksheet, odds and weapons, to print."""

from collections.abc import Sequence
from fractions import Fraction

from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.print_matter import (
    God,
    NamedTexts,
    NumberBoxes,
    OddsTable,
    PrintMatter,
    TextTable,
    TickList,
    Worksheet,
    WorksheetStep,
)
from pantheon_desktop.rules.rulebook import setting
from pantheon_desktop.rules.systems.pantheon.attributes import POINTS, adjusted
from pantheon_desktop.rules.systems.pantheon.checks import TestCheck
from pantheon_desktop.rules.systems.pantheon.names import epoch_row
from pantheon_desktop.rules.systems.pantheon.teamwork import team_odds
from pantheon_desktop.rules.systems.pantheon.vocabulary import AGES, ATTRIBUTES, BACKGROUNDS, CLASSES, SPECIES

MIDDLING = 3


def _on_a_d6(results: Sequence[str], across: int = 1) -> TickList:
    options = []
    for result in dict.fromkeys(results):
        faces = [face for face, own in enumerate(results, 1) if own == result]
        options.append((f"{faces[0]}–{faces[-1]}" if faces[1:] else str(faces[0]), result, ""))
    return TickList(options, across)


def _passes(score: int, grade: str = "Unlikely", luck: int = 0, aided: bool = False) -> Fraction:
    return TestCheck("", [("", score)], grade, luck, aided).chances().get("success", Fraction())


class PantheonPrintMatter(PrintMatter):
    """Pantheon's pages."""

    motif = "lozenges"
    primer_rules = ("Gods, champions and a goal", "Making a test", "Actions")
    screen_topics = ("Tests", "Combat")
    screen_omits = ("Weapons",)
    odds_title = "Odds and arms"

    def _weapons(self) -> list[Fields]:
        """Return those of the epoch, or all if there is none."""
        epoch = int_field(epoch_row(self.settings, self.rules), "roll")
        known = self.rules.rows("pantheon.weapons")
        return [
            row for row in known if not epoch or int_field(row, "from") <= epoch <= int_field(row, "to", 6)
        ]

    def screen_tables(self) -> dict[str, TextTable]:
        columns = [c for c in setting("pantheon.weapons").columns if c.key in ("name", "lead", "family")]
        rows = [
            [
                *(show_value(weapon.get(column.key)) for column in columns),
                str(self.rules.row("pantheon.sizes", weapon.get("size")).get("damage", "")),
            ]
            for weapon in self._weapons()
        ]
        caption = "Weapons of the epoch" if epoch_row(self.settings, self.rules) else "Weapons"
        return {caption: TextTable([*(column.title for column in columns), "Damage"], rows)}

    def odds(self) -> list[OddsTable]:
        scores = range(7)
        tests = {"Plain": [_passes(n) for n in scores], "Aided": [_passes(n, aided=True) for n in scores]}
        improbable = {"Passes": [_passes(0, "Improbable", n) for n in scores]}
        teams = {
            str(net).replace("-", "−"): [
                team_odds(net, 0, [3] * helpers).get("success", Fraction()) for helpers in range(7)
            ]
            for net in range(-3, 4)
        }
        return [
            OddsTable("Passing a test", "Score", ("Unlikely", *scores[1:]), tests),
            OddsTable("An Improbable task", "Luck", scores, improbable),
            OddsTable("Teamwork, by helpers who score 3", "Net score", ("Alone", *range(1, 7)), teams),
        ]

    def _adjustments(self, species: str) -> str:
        changed = adjusted({"species": species} | dict.fromkeys(ATTRIBUTES, MIDDLING), self.rules)
        changes = (f"{signed(value - MIDDLING)} {ATTRIBUTES[key]}" for key, value in changed.items())
        return ", ".join(changes) or "+1 Will or +1 Luck"

    def _origin_steps(self) -> list[list[WorksheetStep]]:
        species = [(roll, name, self._adjustments(name)) for roll, name, _ in _on_a_d6(SPECIES).options]
        gender = "Choose, or roll: 5–6 is female (a dwarf 6, an elf 4–6). An orc on adventure is male."
        spirits = [
            (
                str(row.get("roll", "")),
                row["name"],
                ", ".join(str(row[key]) for key in ("age", "class") if row.get(key)),
            )
            for row in self.rules.rows("pantheon.spirits")
        ]
        return [
            [
                WorksheetStep("1 · Species: d6", [TickList(species)], 3),
                WorksheetStep("2 · Age: d6", [_on_a_d6(AGES)], 1),
                WorksheetStep("3 · Class: d6", [_on_a_d6(CLASSES)], 2),
            ],
            [
                WorksheetStep("4 · Background: d6", [_on_a_d6(BACKGROUNDS, 2)], 3),
                WorksheetStep("5 · Gender", [gender], 3),
            ],
            [
                WorksheetStep(
                    "6 · True Spirit: d66. One that is rolled overrides your age and class",
                    [TickList(spirits, 4)],
                )
            ],
        ]

    def _attribute_step(self) -> WorksheetStep:
        methods = [
            ("Rolled", "Roll d3+1 eight times and place the results. Luck is a d3."),
            ("Points", f"Spend exactly {POINTS} on all nine, from 2 to 4 each. Luck may go down to 1."),
            ("Paired", "Of the four pairs below, one is at 4, two are at 3 and one is at 2. Luck is a d3."),
            (
                "Then",
                f"Apply your species. A penalty stops at {self.rules.value('pantheon.creation_floor')}.",
            ),
        ]
        return WorksheetStep(
            "7 · Attributes, in one of three ways",
            [NamedTexts(methods, inline=True), NumberBoxes([*ATTRIBUTES.values()])],
        )

    def _skill_steps(self) -> list[WorksheetStep]:
        skills: dict[str, list[str]] = {}
        for row in self.rules.rows("pantheon.skills"):
            group = row.get("attribute") if row.get("type", "General") == "General" else row.get("type")
            skills.setdefault(str(group), []).append(row["name"])
        lists = [(group, ", ".join(names)) for group, names in skills.items()]
        half = -(-len(lists) // 2)
        return [
            WorksheetStep("8 · Skills: circle four picks", [NamedTexts(lists[:half])], 3),
            WorksheetStep("A pick is one level, and two is the most", [NamedTexts(lists[half:])], 3),
        ]

    def worksheet(self, gods: list[God]) -> Worksheet:
        rules, weapons = self.rules, ", ".join(weapon["name"] for weapon in self._weapons())
        last = (
            f"Health is {rules.number('pantheon.health_factor')} × Endurance. "
            "Defence is half of Agility, rounded down, "
            f"and {rules.number('pantheon.shield_bonus')} more with a shield."
        )
        finishing = [
            WorksheetStep("9 · Weapons: circle yours", [NamedTexts([("", weapons)])], 4),
            WorksheetStep("10 · To finish", [last, NumberBoxes(["Health", "Defence"])], 2),
        ]
        rows = [*self._origin_steps(), [self._attribute_step()], self._skill_steps(), finishing]
        return Worksheet("Making a champion", rows, ("Name", "Player", "Champion of"))
