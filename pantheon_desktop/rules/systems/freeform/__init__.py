"""Any other game."""

# ruff: noqa: RUF012  (`Game` declares these as class variables.)

from typing import TYPE_CHECKING

from pantheon_desktop.resource_files import resource
from pantheon_desktop.rules.game import Game, ReadyMadeSheet

if TYPE_CHECKING:
    from pantheon_desktop.rules.contract import System
    from pantheon_desktop.rules.print_matter import PrintMatter


OLD_SCHOOL = resource("designs", "old-school.pantheon-sheet")
D20_CHARACTER = resource("designs", "d20-character.pantheon-sheet")
D20_CREATURE = resource("designs", "d20-creature.pantheon-sheet")


class FreeformGame(Game):
    """The descriptor of a game whose rules the GM applies."""

    id = "freeform"
    title = "Freeform"
    blurb = "Any other game, with typed initiative and hit points."
    allows_bare_sheets = True
    fight_sections = {"hit_points": "Hit points", "attacks": "Attacks and rolls", "initiative": "Initiative"}
    ready_made_sheets = (
        ReadyMadeSheet(
            "old-school",
            "Old school, with six abilities",
            "A freeform game on a ready-made sheet, which you can change.",
            {"character": OLD_SCHOOL},
        ),
        ReadyMadeSheet(
            "modern d20",
            "Modern d20",
            "Heroes and creatures, on sheets that do the arithmetic.",
            {"character": D20_CHARACTER, "creature": D20_CREATURE},
        ),
    )
    stat_block_sheet = D20_CREATURE
    taglines = ("concept",)
    tent_figures = ("max_hit_points",)
    harm_limit = "max_hit_points"
    fixed_keys = ("hit_points", "max_hit_points", "rolls", "initiative")
    import_words = {
        "hit_points": "hp currenthp currenthitpoints",
        "max_hit_points": "maxhp hpmax maximumhp maximumhitpoints fullhp",
    }
    full_figures = {"hit_points": "max_hit_points"}  # A bestiary gives only the full one.
    forecast_note = (
        "In a freeform game they use their first damage roll, and every blow lands, unless the sheets name a defence. "
        "Then they roll to hit, and choose the attacks or the spell that promise most, while uses and slots last. "
        "A save for half catches three opponents, and legendary actions come between turns. "
        "Left out are range, cover, conditions, traits, bonus actions, reactions, and saves that follow a hit."
    )

    def system(self) -> "type[System]":
        from pantheon_desktop.rules.systems.freeform.system import Freeform

        return Freeform

    def print_matter(self) -> "type[PrintMatter]":
        from pantheon_desktop.rules.systems.freeform.print_matter import FreeformPrintMatter

        return FreeformPrintMatter
