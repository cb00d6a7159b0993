"""What an adventure can draw on, and the parts that it is proposed in."""

from collections.abc import Callable

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.adventures.cards import Card

_LONGEST_READ = 500  # characters of a person's text


class Known(Struct, frozen=True):
    """A record that the campaign already has."""

    id: str
    name: str
    home: str = ""  # the id of the land or nation that it belongs to


class KnownGod(Known, frozen=True):
    domains: tuple[str, ...] = ()
    rival: Known | None = None
    quests: int = 0  # how many adventures it has set


class Origin(Struct, frozen=True):
    """A rival's scheme or a nation's trouble, for a plot to grow from."""

    title: str
    nation: Known
    suits: tuple[str, ...]  # the kind of scheme, or the nation's weakest ratings
    trouble: str = ""
    champion: Known | None = None
    ruler: Known | None = None
    neighbour: Known | None = None
    species: Fields = {}  # what its people have in common
    is_fresh: bool = True  # no unfinished adventure deals with it yet
    foils: str = ""  # the id of the champion, or of the team whose threat it stops

    @property
    def mends(self) -> str:
        """The id of the nation whose trouble it ends, if it grows from one."""
        return self.nation.id if self.trouble and not self.foils else ""


class Setting(Struct, frozen=True):
    """The campaign, as far as an adventure needs it."""

    is_taken: Callable[[str], bool]  # whether a record has this name
    find_creature: Callable[[str], str]  # the id of the creature of this name, or nothing
    heroes: int = 4
    gods: list[KnownGod] = []
    lands: list[Known] = []  # those with a town where no scene is set yet
    towns: list[Known] = []
    people: list[Known] = []  # the GM's, alive, and neither rulers nor rivals
    creatures: list[Known] = []  # of the sort that come in numbers
    origins: list[Origin] = []
    wants: str = ""  # of everyone in its scenes, by which an informant is known to have been met
    marks: frozenset[str] = frozenset()  # `marks_of` the campaign's characters


def marks_of(name: str, text: str) -> set[str]:
    """Return what a person is remembered by: each half of the name, and each line about them, such as a motive."""
    lines = (line.replace("*", "").strip("> ") for line in text[:_LONGEST_READ].splitlines())
    return {*name.split(" ", 1), *(line for line in lines if not line.startswith("[!"))} - {""}


class Part(Struct, frozen=True):
    """One thing in an adventure that can be locked or rolled again."""

    name: str
    id: str = ""  # if it is a record of the campaign's own
    card: Card = Card()
    fields: Fields = {}
    text: str = ""
    roles: dict[str, "Part"] = {}  # the lesser people, places and things that come with it
    count: int = 1
    origin: Origin | None = None


Parts = dict[str, Part]


def roles_of(parts: Parts) -> Parts:
    """Return every part and what comes with it, by the word that stands for it in a slot."""
    return {key: role for part in parts.values() for key, role in part.roles.items()} | parts
