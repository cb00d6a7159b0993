"""A world as named parts that can each be kept or rolled again, and what the program asks of its generator."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Protocol, TypeVar

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import name_key
from pantheon_desktop.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from pantheon_desktop.mapmaking.request import MapRequest

T = TypeVar("T")
MOST_PLAYERS = 10
MOST_NATIONS = 24
_ROLE = re.compile(r"\{(nation|rival|ruler|god|rival god|team|rival team)\}")


class WorldPart(Struct, frozen=True):
    """One thing in a world that has been rolled but not yet accepted.

    Its texts name other parts by role, as in "{rival god}", so that they follow a rename or a reroll.
    """

    name: str
    fields: Fields = {}  # for its record
    text: str = ""
    secret: str = ""
    notes: Fields = {}  # what is not a field of its record, such as a god's house or a nation's quarrel
    nation: int = 0  # the one that it concerns, counted along the nations
    god: int = 0  # likewise, along either team
    seed: int = 0  # for what is drawn or rolled from it later
    uses: frozenset[str] = frozenset()  # the entries of the lists that it has used up


# Keyed "goal", "team", "rival team", "name" and "map", then "nation 0", "ruler 0", "god 0", "rival god 0",
# "champion 0", "creature 0", "people 0", "event 0" and so on. A generator may add premises of its own.
World = dict[str, WorldPart]


class RolledPerson(Protocol):
    @property
    def fields(self) -> Fields: ...


class PersonMaker(Protocol):
    """What a world needs of a game's `Creator`, which gives its people and creatures their figures."""

    rules: Rulebook
    world: "WorldGenerator"

    def generate(self, dice: Dice, given: Fields, *, villain: bool = False) -> RolledPerson: ...

    def creature_fields(self, is_many: bool, is_large: bool) -> Fields: ...


CreatorFor = Callable[[Fields], PersonMaker]  # takes the world's settings


class Taken:
    """The names and the list entries that are in use, so that nothing is given twice."""

    def __init__(self, name_keys: Container[str] = (), parts: Iterable[WorldPart] = ()) -> None:
        self._in_campaign = name_keys
        self._keys = {key for part in parts for key in (name_key(part.name), *part.uses)}
        self._recent: set[str] = set()

    def __contains__(self, words: object) -> bool:
        key = name_key(str(words))
        return key in self._keys or key in self._in_campaign

    def add(self, words: str) -> str:
        self._keys.add(key := name_key(words))
        self._recent.add(key)
        return words

    def pick(self, dice: Dice, options: Sequence[T], words: Callable[[T], str] = str) -> T:
        """Use up one of the options. Once all are used, any may come again."""
        chosen = pick(dice, [option for option in options if words(option) not in self] or options)
        self.add(words(chosen))
        return chosen

    def pick_unused(self, dice: Dice, options: Iterable[str]) -> str:
        """Use up one of the options, or return nothing if all are used."""
        unused = [option for option in options if option not in self]
        return self.add(pick(dice, unused)) if unused else ""

    def name(self, dice: Dice, options: Sequence[str]) -> str:
        """Use up one of the names, numbered if the list has run dry."""
        return self.pick_unused(dice, options) or self.add(unused_name(lambda: pick(dice, options), self))

    def pop_recent(self) -> frozenset[str]:
        """Return what has been used up since the last call."""
        recent, self._recent = frozenset(self._recent), set()
        return recent


def kind_of(key: str) -> str:
    return key.rstrip(" 0123456789")


def number_of(key: str) -> int:
    return int(key.rpartition(" ")[2])


def parts(world: World, kind: str) -> dict[str, WorldPart]:
    """Return the numbered parts of one kind, by key."""
    return {key: part for key, part in world.items() if key.rpartition(" ")[0] == kind and key[-1].isdigit()}


def counted_key(world: World, kind: str, count: int) -> str:
    """Return the key of a numbered part. The count wraps, so a locked part survives a smaller world."""
    return f"{kind} {count % len(parts(world, kind))}"


def rival_of(world: World, key: str) -> str | None:
    """Return the key of the nation that this one is at odds with."""
    others = [other for other in parts(world, "nation") if other != key]
    return others[world[key].nation % len(others)] if others else None


def quarrels(world: World) -> dict[str, dict[str, str]]:
    """Return each nation's rivals, with the cause. Both sides of a quarrel give the same one."""
    found: dict[str, dict[str, str]] = {key: {} for key in parts(world, "nation")}
    for key, own in found.items():
        if (rival := rival_of(world, key)) and rival not in own:
            own[rival] = found[rival][key] = world[key].notes["quarrel"]
    return found


def filled_in(world: World, key: str, text: str, name_of: Callable[[str], str]) -> str:
    """Replace the roles in one of a part's texts with what `name_of` gives for their keys."""
    part = world[key]

    def name(match: re.Match[str]) -> str:
        role = match[1]
        if role == "rival":
            rival = rival_of(world, counted_key(world, "nation", part.nation))
            return name_of(rival) if rival else "a land overseas"
        if role in world:
            return name_of(role)
        return name_of(counted_key(world, role, part.god if role.endswith("god") else part.nation))

    return _ROLE.sub(name, text)


def unused_name(make: Callable[[], str], taken: Container[str]) -> str:
    """Make a name that is not yet taken, numbered if the lists have run dry."""
    for _ in range(30):
        if (name := make()) not in taken:
            return name
    number = 2
    while f"{name} {number}" in taken:
        number += 1
    return f"{name} {number}"


class WorldRequest(Struct, frozen=True):
    """What the GM asks of a world."""

    players: int = 4
    nations: int = 5
    keep: World = {}
    names: Container[str] = ()  # the keys of those that the campaign has already


class WorldGenerator(ABC):
    """Rolls worlds, nations, names and motives, to suit a campaign's settings."""

    premises: ClassVar[dict[str, str]]  # the titles of the parts that are chosen from a list, by key
    nation_dice: ClassVar[str] = ""  # says which real dice a nation takes

    def __init__(self, rules: Rulebook, settings: Fields) -> None:
        self.rules = rules
        self.settings = settings

    @abstractmethod
    def roll_world(self, dice: Dice, request: WorldRequest, creator_for: CreatorFor) -> World:
        """Roll every part that the request does not keep."""

    @abstractmethod
    def roll_nation(self, dice: Dice, taken: Taken, faces: str = "", land: str = "") -> WorldPart:
        """Roll a nation. `faces` are real dice, as the GM typed them, and `land` is what a map has in its place."""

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
    def outdated_by(self, world: World, key: str) -> set[str]:
        """Return the keys of the parts to roll again when this one changes."""

    @abstractmethod
    def describe(self, world: World, key: str) -> str:
        """Say what a part is, in plain words to show under its name."""

    @abstractmethod
    def settings_of(self, world: World) -> Fields:
        """Return the campaign's settings that accepting the world changes, apart from its teams and date."""

    @abstractmethod
    def introduction(self, world: World) -> str:
        """Return the opening of the note that introduces the world."""

    @abstractmethod
    def homelands(self, world: World) -> dict[str, list[str]]:
        """Return the keys of the nations, or else of the scattered people, by what each people is called."""

    @abstractmethod
    def first_year(self, world: World) -> int:
        """Return the year in which play begins, for a campaign that has no date yet."""

    @abstractmethod
    def map_request(self, world: World, names: Iterable[str]) -> "MapRequest":
        """Return what the world's map is drawn from. `names` are those that the campaign has already."""

    def people_of(self, nation: Fields) -> str:
        """Return the people in whose tongue a nation's places are named, if the game says."""
        return ""

    def era(self) -> int:
        """Return the manner of the campaign's maps and arms, from 1, the ancient world, to 6, the age of steam."""
        return 3

    def motif(self) -> str:
        """Return the ornament that suits the campaign's world, if one does."""
        return ""

    def primer_facts(self) -> dict[str, str]:
        """Return what the players' primer says of the world, by label."""
        return {}
