"""Pantheon, the d6 game by rossatdi."""

# ruff: noqa: RUF012  (`Game` declares these as class variables.)

from collections.abc import Callable
from typing import TYPE_CHECKING

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.game import Game
from pantheon_desktop.rules.systems.pantheon.vocabulary import CHOICES, PLAN_ROLL

if TYPE_CHECKING:
    from pantheon_desktop.rules.adventures.game_part import AdventureRules
    from pantheon_desktop.rules.contract import SheetReading, System
    from pantheon_desktop.rules.creation import Creator
    from pantheon_desktop.rules.odds_commands import OddsCommand
    from pantheon_desktop.rules.print_matter import PrintMatter
    from pantheon_desktop.rules.rulebook import Rulebook
    from pantheon_desktop.rules.tables import RandomTable
    from pantheon_desktop.rules.teamwork import Teamwork
    from pantheon_desktop.rules.worlds import WorldGenerator


class PantheonGame(Game):
    """The descriptor of Pantheon."""

    id = "pantheon"
    title = "Pantheon"
    blurb = "Two teams of gods, their champions, and a world made for them."
    book = "pantheon"
    choices = CHOICES
    samples = {
        "pantheon": (
            "The Drowned Bell",
            "A Pantheon world: five nations, two teams of gods and their champions.",
        )
    }
    starts_with_world = True
    plan_roll = PLAN_ROLL
    has_teamwork = True
    taglines = ("archetype", "true_spirit")
    tent_figures = ("defence", "armour", "health", "wits", "will")
    ledger_buttons = {"skills": "Picks"}
    import_words = {"species": "race ancestry", "armour": "armor"}

    def system(self) -> "type[System]":
        from pantheon_desktop.rules.systems.pantheon.system import Pantheon

        return Pantheon

    def print_matter(self) -> "type[PrintMatter]":
        from pantheon_desktop.rules.systems.pantheon.print_matter import PantheonPrintMatter

        return PantheonPrintMatter

    def creator(self) -> "type[Creator]":
        from pantheon_desktop.rules.systems.pantheon.creation import PantheonCreator

        return PantheonCreator

    def world_generator(self) -> "type[WorldGenerator]":
        from pantheon_desktop.rules.systems.pantheon.world import PantheonWorlds

        return PantheonWorlds

    def teamwork(self) -> "Teamwork":
        from pantheon_desktop.rules.systems.pantheon.teamwork import PantheonTeamwork

        return PantheonTeamwork()

    def adventure_rules(self) -> "type[AdventureRules]":
        from pantheon_desktop.rules.systems.pantheon.adventures import PantheonAdventures

        return PantheonAdventures

    def random_tables(self, rules: "Rulebook") -> "dict[str, RandomTable]":
        from pantheon_desktop.rules.systems.pantheon.tables import random_tables

        return random_tables(rules)

    def odds_commands(self) -> "list[OddsCommand]":
        from pantheon_desktop.rules.systems.pantheon.odds_commands import ODDS_COMMANDS

        return ODDS_COMMANDS

    def summary(self, fields: Fields, reading: "SheetReading", name_of: Callable[[str], str]) -> list[str]:
        return [f"for {show_value(fields['god'], name_of)}"] if fields.get("god") else []
