"""What the rest of the program asks of a rule system."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.records import Fields, RecordReader
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from pantheon_desktop.dice.sources import Dice
    from pantheon_desktop.rules.blows import Blow
    from pantheon_desktop.rules.checks import Check, Options, Outcome, Tone
    from pantheon_desktop.rules.fight_state import Combatant, Fight


class Badge(Struct, frozen=True):
    """A short status label, such as "Down"."""

    text: str
    tone: "Tone" = "plain"
    for_gm: bool = False  # It is about the sheet, and no news for the table.


class FieldNote(Struct, frozen=True):
    """What the rules add beside a field."""

    note: str = ""
    total: int | None = None
    limit: int | None = None
    free: int = 0  # boxes of a tally that cost nothing, printed besides the usual ones
    counts_up: bool = False  # A fresh track is at 0, like harm, and not at its limit, like Health.


class SheetReading(Struct):
    """A sheet as the rules see it."""

    fields: Fields  # with derived values, and defaults for those left empty
    marks: dict[str, FieldNote] = {}
    badges: list[Badge] = []
    notes: list[str] = []  # rules that the sheet breaks


class Harm(Struct, frozen=True):
    """One way to hurt or heal a combatant by hand."""

    key: str
    label: str
    takes_amount: bool = False


class Status(Struct, frozen=True):
    """How a combatant is doing."""

    badges: list[Badge]
    meter: tuple[int, int] | None = None  # what is left, and out of how much


class ListedCondition(Struct, frozen=True):
    """A condition that the GM can choose, with what it does and how long it usually lasts."""

    name: str
    effect: str = ""
    turns: int | None = None


class Advance(Struct, frozen=True):
    """A way to spend the system's currency."""

    label: str
    price: int
    changes: Fields


class Crib(Struct, frozen=True):
    """The way of rolling, for the foot of a printed sheet."""

    title: str
    cells: tuple[tuple[str, str, str], ...]


class HeroPoints(Struct, frozen=True):
    """Points that a hero spends on a roll, and that retire the hero when they reach a limit."""

    field: str  # counts up as they are spent
    limit: str  # the field that says how many there are
    title: str
    reroll: str  # the three ways to spend one, as a menu has them
    boost: str
    favour: str
    boost_reason: str  # for the ledger, before the roll's title
    favour_reason: str
    exhausted: str  # after the roll that takes the last
    retirement: str  # for the log, after the hero's name


class System(ABC):
    """A game's rules for sheets, rolls and fights, under one campaign's house rules."""

    id: ClassVar[str]
    crib: ClassVar[Crib | None] = None
    has_initiative: ClassVar[bool] = True
    harms_by: ClassVar[Purpose] = "attack"  # "damage" where an attack only finds out whether it hits
    dice_purposes: ClassVar[tuple[Purpose, ...]] = ("test",)  # what a roll in dice notation can be for
    options: ClassVar[tuple[str, ...]] = ("modifier", "advantage")  # the parts of Options that its rolls use
    grades: ClassVar[tuple[str, ...]] = ()  # what the GM chooses from, for a check that is `graded`
    bonus: ClassVar[tuple[str, str] | None] = None  # the label and the hint of a box to tick on its own rolls
    hero_points: ClassVar[HeroPoints | None] = None
    god_followed: ClassVar[str] = ""  # the reference to a god from whom `follow` copies fields
    conditions: ClassVar[tuple[str, ...]] = ()
    quick_fields: ClassVar[tuple[str, ...]] = ()  # enough of a creature to add one mid-fight
    charisma_field: ClassVar[str] = ""
    sleep_does: ClassVar[str] = ""
    rewards: ClassVar[str] = ""  # what earns what
    currency: ClassVar[str] = ""  # the field that pays for advances
    costs: ClassVar[tuple[str, ...]] = ()  # ledger fields that count up as they are spent
    takes_blows: ClassVar[bool] = False  # it has `strike`, so that one roll can reach several targets

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.is_forecast = False  # if so, nobody edits a sheet, and what is read from one may be kept

    @abstractmethod
    def read(self, fields: Fields, kind: str) -> SheetReading:
        """Work out a sheet's derived values, badges and notes."""

    @abstractmethod
    def actions(self, fields: Fields) -> list[Action]:
        """Return what this sheet can do in a fight, its usual attack first."""

    @abstractmethod
    def check(
        self, actor: "Combatant", action: str, target: "Combatant | None", options: "Options"
    ) -> "Check":
        """Make one of the rules' own rolls ready. `target` is whom it attacks. May raise MissingNumber."""

    @abstractmethod
    def settle(
        self,
        fight: "Fight",
        actor: "Combatant",
        action: Action,
        target: "Combatant | None",
        outcome: "Outcome | None",
    ) -> str:
        """Apply an action by its purpose, and say what came of it. Unrolled actions have no outcome."""

    @abstractmethod
    def is_out(self, combatant: "Combatant") -> bool: ...

    @abstractmethod
    def status(self, combatant: "Combatant") -> Status: ...

    @abstractmethod
    def harms(self, combatant: "Combatant") -> list[Harm]:
        """Return the ways to hurt or heal someone by hand, the usual hurt first."""

    @abstractmethod
    def harm(self, combatant: "Combatant", key: str, amount: int) -> str:
        """Apply one of `harms` to the combatant, and say what came of it."""

    @abstractmethod
    def rest(self, fields: Fields, long: bool) -> Fields:
        """Return the fields that change after a night's sleep, or after long care."""

    @abstractmethod
    def smite(self, fields: Fields, severity: int) -> Fields:
        """Return the fields that change when a god's wrath hurts: lightly (1), seriously (2) or mortally (3)."""

    def actions_of(self, combatant: "Combatant") -> list[Action]:
        """Return the rules' actions, and then the rolls that the combatant's sheet spells out."""
        from pantheon_desktop.rules import sheet_rolls

        own = sheet_rolls.sheet_actions(combatant)
        usable = (a if a.purpose in self.dice_purposes else self.variants(a)[-1] for a in own)
        return [*self.actions(combatant.fields), *usable]

    def variants(self, action: Action) -> list[Action]:
        """Return the action once for each purpose that the GM may give it, a plain test last."""
        from pantheon_desktop.rules.sheet_rolls import dice_action

        if action.dice is not None:
            return [dice_action(action.key, action.label, action.dice, p) for p in self.dice_purposes]
        if not action.rolls or action.key == OWED_TEST:
            return [action]
        return [self.repurposed(action, purpose) for purpose in ("attack", "care", "test")]

    def repurposed(self, action: Action, purpose: Purpose) -> Action:
        """To attack or to care for someone takes the turn."""
        return replace(action, purpose=purpose, full=action.full or purpose != "test")

    def action(self, actor: "Combatant", key: str, purpose: Purpose | None = None) -> Action:
        """Find an action, with the GM's purpose if one is given. One that is not listed is a free test."""
        action = next((a for a in self.actions_of(actor) if a.key == key), Action(key, key, full=False))
        if purpose in (None, action.purpose):
            return action
        return next((other for other in self.variants(action) if other.purpose == purpose), action)

    def prepare(
        self, actor: "Combatant", action: Action, target: "Combatant | None", options: "Options"
    ) -> "Check":
        """Make any roll ready, whether the rules or the sheet define it. May raise MissingNumber."""
        from pantheon_desktop.rules.sheet_rolls import dice_check

        if action.dice is not None:
            return dice_check(actor, action, options)
        return self.check(actor, action.key, target if action.purpose == "attack" else None, options)

    def follow_up(self, actor: "Combatant", attack: Action) -> Action | None:
        """Return the damage roll that comes after an attack, where that is a roll of its own."""
        return None

    def boost(self, outcome: "Outcome") -> "Outcome":
        """Return the outcome once a hero point has improved it."""
        return outcome

    def anyone_may_try(self, action: str) -> bool:
        """Tell whether this roll falls to the best placed in the party, where any of them could make it."""
        return False

    def best_placed(self, scores: dict[str, int]) -> list[str]:
        """Return the keys of those who may make such a roll."""
        return []

    def missing(self, combatant: "Combatant") -> list[str]:
        """Name what the sheet leaves empty, and a fight cannot be played out without."""
        return []

    def listed_god(self, name: str) -> Fields:
        """Return a god's fields as the game's own list of gods has them."""
        return {}

    def is_dying(self, fields: Fields) -> bool:
        """Tell whether they will die without help, so that the GM must say what becomes of them."""
        return False

    def pull_back(self, fields: Fields) -> Fields:
        """Return the fields that change when someone who is dying is saved."""
        return {}

    def toll(self, fields: Fields, action: Action) -> Fields:
        """Return the fields that an action changes on whoever takes it, however it turns out."""
        return {}

    def go_without_sleep(self, fields: Fields) -> Fields:
        """Return the fields that change after a sleepless night."""
        return {}

    def recovers(self, fields: Fields, kind: str) -> bool:
        """Tell whether rest can do anything for them."""
        return True

    def advances(self, fields: Fields) -> list[Advance]:
        """List what the sheet's currency can buy."""
        return []

    def follow(self, changes: Fields, reader: RecordReader) -> Fields:
        """Return further fields that change along with these."""
        return {}

    def starting_fields(self, kind: str) -> Fields:
        return {}

    def situation(self, actor: "Combatant") -> object:
        """Return whatever can change someone's roll while both sides only attack. A forecast caches rolls by it."""
        return None

    def takes_turns(self, combatant: "Combatant") -> bool:
        return True

    def fights_in_groups(self, fields: Fields) -> bool:
        return False

    def initiative(self, fields: Fields, dice: "Dice") -> int | None:
        return None

    def initiative_of(self, combatant: "Combatant", dice: "Dice") -> int | None:
        return self.initiative(combatant.numbers, dice)

    def tiebreak(self, fields: Fields) -> int:
        """Return the number that orders equal initiatives, the highest first."""
        return 0

    def begin_turn(self, combatant: "Combatant") -> None:  # noqa: B027
        """Apply what happens at the start of a turn, which in most systems is nothing."""

    def roll_for_turn(self, combatant: "Combatant", dice: "Dice") -> list[str]:
        """Make the rolls that begin a turn, and say what came of each."""
        return []

    def next_attack(self, actor: "Combatant") -> Action | None:
        """Return the attack that is due, where the sheet says which come in a turn."""
        return None

    def is_turn_over(self, actor: "Combatant", action: Action, usually: bool) -> bool:
        """Tell whether an action that has just been settled ends the actor's turn."""
        return usually

    def forecast_action(self, actor: "Combatant", target: "Combatant", opponents: int) -> Action | None:
        """Choose what to do on a turn of a forecast, if not simply the first attack."""
        return None

    def forecast_interruption(self, actor: "Combatant") -> Action | None:
        """Choose what to do between others' turns in a forecast, if anything."""
        return None

    def initiative_grouping(self) -> str:
        """Return who shares an initiative: one of `GROUPINGS`, or "" where the game gives no choice."""
        return ""

    def listed_conditions(self) -> list[ListedCondition]:
        return [ListedCondition(name) for name in self.conditions]

    def resists_condition(self, combatant: "Combatant", name: str) -> bool:
        return False

    def uses_note(self, actor: "Combatant", action: Action) -> str:
        """Say what is left of an action that runs out."""
        return ""

    def regain(self, actor: "Combatant", action: Action) -> None:  # noqa: B027
        """Give back one use of an action."""

    def tells_apart(self, target: "Combatant", kinds: list[str]) -> bool:
        """Tell whether they take some of these types of damage differently from others."""
        return False

    def save_dice(self, combatant: "Combatant", name: str) -> str:
        """Return the dice of a save, or "" if their sheet has none of that name."""
        return ""

    def strike(
        self,
        fight: "Fight",
        actor: "Combatant | None",
        blow: "Blow",
        target: "Combatant",
        dice: "Dice",
        called: int | bool | None = None,
    ) -> str:
        """Apply a blow to one target. `called` is their save's total, or whether they made it."""
        raise NotImplementedError


OWED_TEST = "owed"  # the action of a combatant who must test before play goes on
