"""The numbers of a Pantheon adventure."""

from collections.abc import Sequence
from typing import ClassVar

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.rules.adventures.game_part import AdventureRules, Rank
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES

# In the order of ATTRIBUTES.
_RATINGS: dict[Rank, tuple[int, ...]] = {
    "minion": (2, 2, 2, 2, 2, 2, 2, 2, 1),
    "beast": (3, 1, 3, 2, 1, 2, 1, 3, 1),
    "monster": (5, 5, 2, 2, 3, 4, 2, 3, 2),
}


class PantheonAdventures(AdventureRules):
    """Plots against nations, for skill picks."""

    has_statistics = grows_from_nations = arms_its_people = True
    rewards = (None, None, 1)
    rolls: ClassVar = {
        "force": "Strength (Breaking)",
        "grapple": "Strength (Wrestling)",
        "endure": "Endurance (Grit)",
        "climb": "Agility (Climbing)",
        "sneak": "Agility (Stealth)",
        "trick": "Social Skills (Deceit)",
        "persuade": "Social Skills (Persuasion)",
        "charm": "Social Skills (Empathy)",
        "reason": "Intellect (Deduction)",
        "notice": "Wits (Alertness)",
        "track": "Wits (Tracking)",
        "nerve": "Will (Courage)",
        "craft": "Coordination (Crafting)",
        "finesse": "Coordination (Sleight of Hand)",
        "heal": "Coordination (Surgery)",
        "perform": "Coordination (Music)",
        "throw": "Strength (Hurling)",
    }

    def foe(self, rank: Rank, traits: Sequence[str], heroes: int, dice: Dice) -> Fields:
        ratings = dict(zip(ATTRIBUTES, _RATINGS[rank], strict=True))
        if rank == "minion":
            return ratings | self.creator.roll("weapons", ratings, dice)
        if rank == "beast":
            return ratings | {"weapons": [{"name": "Bite", "lead": "Strength", "damage": 2}]}
        blow = {"name": "A terrible blow", "lead": "Strength", "damage": 4}
        ratings |= self.stronger(ratings, heroes - (5 if heroes < 4 else 4), self.rules)
        return ratings | {"large": True, "armour": 1, "weapons": [blow]}

    def beside_leader(self, minions: int) -> int:
        """A leader is built as a hero is, and so is most of a match for two."""
        return minions - (2 if minions < 4 else 1)

    @staticmethod
    def stronger(fields: Fields, steps: int, rules: Rulebook) -> Fields:
        """Change Endurance by one at each step, and Strength and Will at every second."""
        half = int(steps / 2)
        changes = {"endurance": steps, "strength": half, "will": half}
        return {key: max(int_field(fields, key, 3) + change, 1) for key, change in changes.items()}
