"""The numbers of an AGON D6 adventure."""

from collections.abc import Sequence
from typing import ClassVar

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.rules.adventures.game_part import AdventureRules, Rank
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.agon_d6.foe_traits import FEARSOME, RELENTLESS, SAVAGE, SWARMING
from pantheon_desktop.rules.systems.agon_d6.system import Agon

_MAJOR_TRAITS = (RELENTLESS, SAVAGE, FEARSOME)  # in the order that a foe gains them


class AgonAdventures(AdventureRules):
    """Quests on Greek islands, for Glory."""

    has_statistics = True
    names_table = "Greek islands"
    era = 1
    one_of_many: ClassVar = {"minor": True}
    rewards = (1, 2, 4)
    rolls: ClassVar = {
        "force": "Might",
        "grapple": "Wrestle",
        "endure": "Spirit",
        "climb": "Athletics",
        "sneak": "Cunning",
        "trick": "Cunning",
        "persuade": "Orate",
        "charm": "Grace",
        "reason": "Lore",
        "notice": "Insight",
        "track": "Hunt",
        "nerve": "Spirit",
        "craft": "Lore",
        "finesse": "Grace",
        "heal": "Heal",
        "perform": "Music",
        "throw": "Aim",
    }

    def listed_gods(self) -> dict[str, Fields]:
        system = Agon(self.rules)
        return {row["name"]: system.listed_god(row["name"]) for row in self.rules.rows("agon.gods")}

    def foe(self, rank: Rank, traits: Sequence[str], heroes: int, dice: Dice) -> Fields:
        named = {trait.lower() for trait in traits}
        if rank != "monster":
            return {"minor": True} | {trait: True for trait in (SWARMING, SAVAGE) if trait in named}
        own = [trait for trait in _MAJOR_TRAITS if trait in named][-1 if heroes < 4 else 0 :]
        toughness = self.rules.number("agon.toughness") + dice.roll(2) + heroes // 2 - 3
        return {"toughness": max(toughness, 1), **dict.fromkeys(own, True)}

    def how_many(self, heroes: int) -> int:
        return heroes + heroes // 2

    def beside_leader(self, minions: int) -> int:
        return max(minions - 3, minions // 2)

    @staticmethod
    def stronger(fields: Fields, steps: int, rules: Rulebook) -> Fields:
        """Change Toughness by one at each step, and at every second step add a trait or take one away."""
        is_harder = steps > 0
        order = _MAJOR_TRAITS if is_harder else _MAJOR_TRAITS[::-1]
        traits = [trait for trait in order if (fields.get(trait) is True) != is_harder][
            : (abs(steps) + 1) // 2
        ]
        toughness = int_field(fields, "toughness", rules.number("agon.toughness"))
        return {"toughness": max(toughness + steps, 1)} | dict.fromkeys(traits, is_harder or None)
