"""What the rest of the program asks of a rule system."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from pantheon_desktop.model.records import Fields, Reader
from pantheon_desktop.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from pantheon_desktop.dice.sources import Dice
    from pantheon_desktop.rules.checks import Check, Options, Outcome, Tone
    from pantheon_desktop.rules.fight_state import Combatant, Fight


class Badge(Struct, frozen=True):
    text: str
    tone: "Tone" = "plain"


class Mark(Struct, frozen=True):
    """What the rules add beside a field."""

    note: str = ""
    total: int | None = None
    limit: int | None = None


class Reading(Struct):
    """A sheet as the rules see it."""

    fields: Fields  # with derived values, and defaults for those left empty
    marks: dict[str, Mark] = {}
    badges: list[Badge] = []
    notes: list[str] = []  # rules that the sheet breaks


class Action(Struct, frozen=True):
    key: str  # a field's key, or "field:row name"
    label: str
    attack: bool = False
    rolls: bool = True
    full: bool = True  # uses up the turn


class Harm(Struct, frozen=True):
    key: str
    label: str
    takes_amount: bool = False


class Status(Struct, frozen=True):
    badges: list[Badge]
    meter: tuple[int, int] | None = None  # what is left, and out of how much


class Advance(Struct, frozen=True):
    """A way to spend Glory or a skill pick."""

    label: str
    price: int
    changes: Fields


class Crib(Struct, frozen=True):
    """The way of rolling, for the foot of a printed sheet."""

    title: str
    cells: tuple[tuple[str, str, str], ...]


class System(ABC):
    id: ClassVar[str]
    crib: ClassVar[Crib | None] = None
    has_initiative: ClassVar[bool] = True
    options: ClassVar[tuple[str, ...]] = ("modifier", "advantage")  # the parts of Options that its rolls use
    conditions: ClassVar[tuple[str, ...]] = ()
    quick_fields: ClassVar[tuple[str, ...]] = ()  # enough of a creature to add one mid-fight
    charisma_field: ClassVar[str] = ""
    sleep_does: ClassVar[str] = ""
    rewards: ClassVar[str] = ""  # what earns what
    currency: ClassVar[str] = ""  # the field that pays for advances

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    @abstractmethod
    def read(self, fields: Fields, kind: str) -> Reading: ...

    @abstractmethod
    def actions(self, fields: Fields) -> list[Action]:
        """What this sheet can do in a fight, its usual attack first."""

    @abstractmethod
    def check(
        self, actor: "Combatant", action: str, target: "Combatant | None", options: "Options"
    ) -> "Check": ...

    @abstractmethod
    def settle(
        self,
        fight: "Fight",
        actor: "Combatant",
        action: str,
        target: "Combatant | None",
        outcome: "Outcome | None",
    ) -> str:
        """Apply an action to the fight and say what came of it. Unrolled actions have no outcome."""

    @abstractmethod
    def is_out(self, combatant: "Combatant") -> bool: ...

    @abstractmethod
    def status(self, combatant: "Combatant") -> Status: ...

    @abstractmethod
    def harms(self, combatant: "Combatant") -> list[Harm]:
        """The ways to hurt or heal someone by hand, the usual hurt first."""

    @abstractmethod
    def harm(self, combatant: "Combatant", key: str, amount: int) -> str: ...

    @abstractmethod
    def rest(self, fields: Fields, long: bool) -> Fields:
        """The fields that change after a night's sleep, or after long care."""

    @abstractmethod
    def smite(self, fields: Fields, severity: int) -> Fields:
        """The fields that change when a god's wrath hurts: lightly (1), seriously (2) or mortally (3)."""

    def advances(self, fields: Fields) -> list[Advance]:
        return []

    def follow(self, changes: Fields, reader: Reader) -> Fields:
        """Further fields that change along with these."""
        return {}

    def starting_fields(self, kind: str) -> Fields:
        return {}

    def situation(self, actor: "Combatant") -> object:
        """Whatever can change someone's roll while both sides only attack. A forecast reuses rolls by it."""
        return None

    def takes_turns(self, combatant: "Combatant") -> bool:
        return True

    def fights_in_groups(self, fields: Fields) -> bool:
        return False

    def initiative(self, fields: Fields, dice: "Dice") -> int | None:
        return None

    def tiebreak(self, fields: Fields) -> int:
        return 0

    def begin_turn(self, combatant: "Combatant") -> None:  # noqa: B027
        """Most systems have nothing to do here."""


OWED_TEST = "owed"  # the action of a combatant who must test before play goes on

_CLASSES = {
    "pantheon": ("pantheon.system", "Pantheon"),
    "agon-d6": ("agon.system", "Agon"),
    "freeform": ("freeform", "Freeform"),
}


def load_system(system_id: str, rules: Rulebook) -> System:
    module, name = _CLASSES.get(system_id, _CLASSES["freeform"])
    system: System = getattr(import_module(f"pantheon_desktop.rules.{module}"), name)(rules)
    return system
