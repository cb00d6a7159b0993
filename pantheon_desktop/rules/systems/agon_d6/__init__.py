"""AGON D6."""

# ruff: noqa: RUF012  (`Game` declares these as class variables.)

from collections.abc import Callable
from typing import TYPE_CHECKING

from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.rules.game import Game
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_SKILLS

if TYPE_CHECKING:
    from pantheon_desktop.rules.adventures.game_part import AdventureRules
    from pantheon_desktop.rules.contract import SheetReading, System
    from pantheon_desktop.rules.creation import Creator
    from pantheon_desktop.rules.odds_commands import OddsCommand
    from pantheon_desktop.rules.print_matter import PrintMatter
    from pantheon_desktop.rules.rulebook import Rulebook
    from pantheon_desktop.rules.tables import RandomTable


class AgonGame(Game):
    """The descriptor of AGON D6."""

    id = "agon-d6"
    title = "AGON D6"
    blurb = "Greek heroes on quests set by the gods."
    book = "agon"
    choices = {"agon skills": tuple(skill.title() for skill in AGON_SKILLS)}
    samples = {
        "ionian-boar": (
            "The Ionian Boar",
            "An AGON D6 quest for the moon goddess, with four heroes ready to play.",
        )
    }
    unused_settings = ("epoch",)
    tent_figures = ("toughness",)
    harm_limit = "toughness"
    finish_reward = "legend"
    ledger_buttons = {"glory": "Award or spend", "fate": "Ledger"}
    lent_by_gods = ("spheres",)
    forecast_omits = ("spends Fate",)

    def system(self) -> "type[System]":
        from pantheon_desktop.rules.systems.agon_d6.system import Agon

        return Agon

    def print_matter(self) -> "type[PrintMatter]":
        from pantheon_desktop.rules.systems.agon_d6.print_matter import AgonPrintMatter

        return AgonPrintMatter

    def creator(self) -> "type[Creator]":
        from pantheon_desktop.rules.systems.agon_d6.creation import AgonCreator

        return AgonCreator

    def adventure_rules(self) -> "type[AdventureRules]":
        from pantheon_desktop.rules.systems.agon_d6.adventures import AgonAdventures

        return AgonAdventures

    def random_tables(self, rules: "Rulebook") -> "dict[str, RandomTable]":
        from pantheon_desktop.rules.tables import read_table

        lists = {"Heroic trait": "agon.traits", "Patron": "agon.gods"}
        return {title: read_table({"rows": rules.rows(key)}) for title, key in lists.items()}

    def odds_commands(self) -> "list[OddsCommand]":
        from pantheon_desktop.rules.odds_commands import OddsCommand, OddsParameter
        from pantheon_desktop.rules.systems.agon_d6.pool import pool_odds

        return [OddsCommand("pool", "Of an AGON D6 pool.", (OddsParameter("dice"),), pool_odds)]

    def summary(self, fields: Fields, reading: "SheetReading", name_of: Callable[[str], str]) -> list[str]:
        details = []
        if "fate" in reading.marks:
            details.append(f"Fate {int_field(fields, 'fate')} of {reading.marks['fate'].limit}")
        if "glory" in fields:
            details.append(f"Glory {fields['glory']}")
        return details
