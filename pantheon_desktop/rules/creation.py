"""Guided creation: what the window asks of any system that can make a character step by step."""

from collections.abc import Collection, Container
from typing import ClassVar

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.worlds import WorldGenerator, unused_name

STAND_IN_NAME = "’s champion"  # after the god, until the draft has a name of its own


class StepReview(Struct, frozen=True):
    """Where one step of a draft stands."""

    done: bool
    text: str = ""
    legal: bool = True
    dice: str = ""  # the real dice that the step takes, if any
    may_roll: bool = True
    begun: bool = False  # not done, but holding something that the GM entered


class Person(Struct, frozen=True):
    """A generated character."""

    name: str
    fields: Fields
    body: str = ""


class Creator:
    """Makes characters from drafts: dicts of fields, with the character's name under "name".

    This base rolls only a name.
    """

    steps: ClassVar[tuple[str, ...]] = ("name",)
    villains_skip: ClassVar[tuple[str, ...]] = ()  # steps that a villain's motive replaces
    chosen_for_batches: ClassVar[tuple[str, ...]] = ()  # fields that the GM can fix when rolling several
    # The character's references, where the sheet has them.
    god_field: ClassVar[str] = ""
    team_field: ClassVar[str] = ""
    home_field: ClassVar[str] = ""
    rolls_god: ClassVar[bool] = False  # a step rolls the god's name
    shared_with_home: ClassVar[str] = ""  # the field in which a home nation must match the character

    def __init__(self, rules: Rulebook, world: WorldGenerator) -> None:
        self.rules = rules
        self.world = world

    def roll(self, step: str, draft: Fields, dice: Dice) -> Fields:
        """Roll one step, and return the fields that change."""
        return {"name": self.world.roll_name(draft, dice)}

    def review(self, step: str, draft: Fields) -> StepReview:
        """Say where one step of a draft stands."""
        name = str(draft.get("name", ""))
        named = bool(name) and not name.endswith(STAND_IN_NAME)
        return StepReview(named, name if named else "Roll one, or type it at the top.")

    def finish(self, draft: Fields) -> Fields:
        """Return the fields of the finished sheet."""
        return {}

    def villain_fields(self, dice: Dice) -> Fields:
        """Return what a villain has over any other character."""
        return {}

    def creature_fields(self, is_many: bool, is_large: bool) -> Fields:
        """Return the figures of a creature that was written for another game, as far as its sort tells them."""
        return {}

    def roll_all(
        self, draft: Fields, dice: Dice, keep: Collection[str] = (), only_gaps: bool = False
    ) -> Fields:
        """Return the draft with each step rolled that is not in `keep`. `only_gaps` also keeps those that are begun."""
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
        """Roll a whole character around the given fields, with a name that is not taken."""
        skipped = self.villains_skip if villain else ()
        draft = self.roll_all(given, dice, keep={*given, "name", *skipped})
        draft["name"] = unused_name(lambda: self.roll("name", draft, dice)["name"], taken)
        fields = self.finish(draft)
        if not villain:
            return Person(draft["name"], fields, pick(dice, self.rules.rows("world.quirks"))["name"])
        motive, body = self.world.roll_motive(dice)
        return Person(draft["name"], fields | self.villain_fields(dice) | motive, body)

    def allegiance(self, god: str, team: str, home: str) -> Fields:
        """Return the fields that tie a character to these records, as far as the sheet can."""
        references = {self.god_field: god, self.team_field: team, self.home_field: home}
        return {key: value for key, value in references.items() if key and value}
