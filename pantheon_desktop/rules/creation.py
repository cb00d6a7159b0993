"""Guided creation: what the window asks of any system that can make a character step by step."""

from collections.abc import Collection, Container
from importlib import import_module
from typing import ClassVar

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, d66, pick
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.names import fresh, person_name
from pantheon_desktop.rules.rulebook import Rulebook

STAND_IN_NAME = "’s champion"  # after the god, until the draft has a name of its own


class Review(Struct, frozen=True):
    """Where one step of a draft stands."""

    done: bool
    text: str = ""
    legal: bool = True
    dice: str = ""  # the real dice that the step takes, if any
    may_roll: bool = True
    begun: bool = False  # not done, but holding something that the GM entered


class Person(Struct, frozen=True):
    name: str
    fields: Fields
    body: str = ""


class Creator:
    """A draft is a plain dict of fields, with the character's name under "name". This base makes only a name."""

    steps: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, rules: Rulebook, epoch: int) -> None:
        self.rules = rules
        self.epoch = epoch

    def roll(self, step: str, draft: Fields, dice: Dice) -> Fields:
        """The fields that change."""
        return {"name": person_name(draft.get("species"), draft.get("gender"), self.epoch, self.rules, dice)}

    def review(self, step: str, draft: Fields) -> Review:
        name = str(draft.get("name", ""))
        named = bool(name) and not name.endswith(STAND_IN_NAME)
        return Review(named, name if named else "Roll one, or type it at the top.")

    def finish(self, draft: Fields) -> Fields:
        """The fields of the finished sheet."""
        return {}

    def harden(self, dice: Dice) -> Fields:
        """What a villain has over any other character."""
        return {}

    def roll_all(
        self, draft: Fields, dice: Dice, keep: Collection[str] = (), only_gaps: bool = False
    ) -> Fields:
        draft = dict(draft)
        for step in self.steps:
            review = self.review(step, draft)
            if step not in keep and review.may_roll and not (only_gaps and (review.done or review.begun)):
                draft |= self.roll(step, draft, dice)
        return draft

    def tidied(self, changes: Fields) -> Fields:
        """Return changes to a draft as they should be kept, such as with a repeated pick made into a level."""
        return changes

    def generate(
        self, dice: Dice, given: Fields, taken: Container[str] = (), villain: bool = False
    ) -> Person:
        draft = self.roll_all(given, dice, keep={*given, "name", *["true_spirit"] * villain})
        draft["name"] = fresh(lambda: self.roll("name", draft, dice)["name"], taken)
        fields = self.finish(draft)
        if not villain:
            return Person(draft["name"], fields, pick(dice, self.rules.rows("world.quirks"))["name"])
        archetype = self.rules.rolled("pantheon.villains", d66(dice))
        body = f"> [!secret]\n> **{archetype['name']}.** {archetype.get('drive', '')}"
        return Person(draft["name"], fields | self.harden(dice) | {"archetype": archetype["name"]}, body)


def load_creator(system_id: str, rules: Rulebook, epoch: int = 1) -> Creator:
    package = {"pantheon": "pantheon", "agon-d6": "agon_d6"}.get(system_id)
    kind: type[Creator] = (
        import_module(f"pantheon_desktop.rules.systems.{package}.creation").CREATOR if package else Creator
    )
    return kind(rules, epoch)
