"""What an adventure asks of its game: a roll for each way through, and statistics for each foe."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.creation import Creator
from pantheon_desktop.rules.rulebook import Rulebook

# Minions are people and beasts are not; both come in numbers. A monster is huge, and comes alone.
Rank = Literal["minion", "beast", "monster"]


class AdventureRules:
    """Gives an adventure its numbers. This base gives none, for a game whose rules the GM applies."""

    has_statistics: ClassVar[bool] = False
    grows_from_nations: ClassVar[bool] = False  # by default; otherwise a god sets a quest
    arms_its_people: ClassVar[bool] = False  # a rolled character has a weapon on the sheet
    names_table: ClassVar[str] = "Anywhere"  # the row of names for invented places
    era: ClassVar[int] = 0  # from 1 to 6, if the game is always played in one
    one_of_many: ClassVar[Fields] = {}  # for a new creature that is typed with a number before it
    rolls: ClassVar[dict[str, str]] = {}  # by approach
    rewards: ClassVar[tuple[int | None, ...]] = (None, None, None)  # for a side goal, a step, and the whole

    def __init__(self, creator: Creator) -> None:
        self.creator, self.rules = creator, creator.rules

    def roll_for(self, approach: str) -> str:
        return self.rolls.get(approach, approach.capitalize())

    def listed_gods(self) -> dict[str, Fields]:
        """Return the game's own gods by name, for a campaign that has too few."""
        return {}

    def foe(self, rank: Rank, traits: Sequence[str], heroes: int, dice: Dice) -> Fields:
        """Return a creature's statistics. `traits` are the table's words for it, such as "savage".

        A monster comes alone, and so must itself suit this many heroes.
        """
        return {}

    def how_many(self, heroes: int) -> int:
        """Return the number of minions or beasts that gives these heroes a short fight."""
        return heroes

    def beside_leader(self, minions: int) -> int:
        """Return how many of that number of minions make a fair fight when a character leads them."""
        return minions - 1

    @staticmethod
    def stronger(fields: Fields, steps: int, rules: Rulebook) -> Fields:
        """Return the changes that make one creature harder to beat, or easier if `steps` is negative."""
        return {}
