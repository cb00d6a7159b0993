"""A world as named parts that can each be kept or rolled again, and what the program asks of its generator."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from typing import ClassVar

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.rulebook import Rulebook

MOST_PLAYERS = 10
MOST_NATIONS = 24


class WorldPart(Struct, frozen=True):
    """One thing in a world that has been rolled but not yet accepted."""

    name: str
    fields: Fields = {}
    text: str = ""
    rival: int = 0  # a nation's rival, or a champion's home: a count along the nations
    quarrel: str = ""


# Keyed "goal", "team", "rival team", then "nation 0", "god 0", "rival god 0", "champion 0" and so on.
# A generator may add parts of its own.
World = dict[str, WorldPart]
# Takes the world's settings, the fields that are given, and the names in use.
VillainRoller = Callable[[Fields, Fields, Container[str]], WorldPart]


def parts(world: World, kind: str) -> dict[str, WorldPart]:
    """Return the numbered parts of one kind, by key."""
    return {key: part for key, part in world.items() if key.rpartition(" ")[0] == kind and key[-1].isdigit()}


def rival_of(world: World, key: str) -> str | None:
    """Return the key of the nation that this one is at odds with."""
    others = [other for other in parts(world, "nation") if other != key]
    return others[world[key].rival % len(others)] if others else None


def unused_name(make: Callable[[], str], taken: Container[str]) -> str:
    """Make a name that is not yet taken, numbered if the lists have run dry."""
    for _ in range(30):
        if (name := make()) not in taken:
            return name
    number = 2
    while f"{name} {number}" in taken:
        number += 1
    return f"{name} {number}"


class WorldGenerator(ABC):
    """Rolls worlds, nations, names and motives, to suit a campaign's settings."""

    premises: ClassVar[dict[str, str]]  # the titles of the parts that are chosen from a list, by key

    def __init__(self, rules: Rulebook, settings: Fields) -> None:
        self.rules = rules
        self.settings = settings

    @abstractmethod
    def roll_world(
        self, dice: Dice, players: int, nations: int, keep: World, roll_villain: VillainRoller
    ) -> World:
        """Roll every part that is not in `keep`."""

    @abstractmethod
    def roll_nation(self, dice: Dice, taken: Container[str]) -> WorldPart: ...

    @abstractmethod
    def roll_name(self, person: Fields, dice: Dice) -> str: ...

    @abstractmethod
    def roll_motive(self, dice: Dice) -> tuple[Fields, str]:
        """Return the fields and the secret text that make someone a villain."""

    @abstractmethod
    def options(self, premise: str) -> list[str]:
        """List the names that a premise can have."""

    @abstractmethod
    def choose(self, premise: str, name: str, dice: Dice) -> WorldPart:
        """Return the part for one of a premise's options."""

    @abstractmethod
    def outdated_by(self, world: World, premise: str) -> set[str]:
        """Return the keys of the parts to roll again when a premise changes."""

    @abstractmethod
    def describe(self, world: World, key: str) -> str:
        """Say what a part is, in plain words to show under its name."""

    @abstractmethod
    def settings_of(self, world: World) -> Fields:
        """Return the campaign's settings that accepting the world changes, apart from its teams."""

    @abstractmethod
    def introduction(self, world: World) -> str:
        """Return a sentence for the note that introduces the world."""

    def motif(self) -> str:
        """Return the ornament that suits the campaign's world, if one does."""
        return ""

    def primer_facts(self) -> dict[str, str]:
        """Return what the players' primer says of the world, by label."""
        return {}
