"""A fight as plain values. Nothing here assumes hit points or an initiative number."""

from typing import Literal

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import load_sheet

DEPARTED = ("Dead", "Retired", "Left")  # statuses on a sheet
STAND_IN = "{} has no page, so these are stand-in figures."
Side = Literal["party", "foes"]
EACH, ALIKE, SIDES = GROUPINGS = (
    "Each alone",
    "Those alike together",
    "Each side together",
)  # for initiative


class Condition(Struct, omit_defaults=True):
    """An effect on a combatant, such as Prone."""

    name: str
    turns: int | None = None  # None lasts until removed
    fresh: bool = False  # given during its owner's turn, which therefore does not count


class Combatant(Struct, omit_defaults=True):
    """One fighter, or one group of minor opponents."""

    key: int  # counts up in order of joining
    name: str
    side: Side
    fields: Fields = {}
    record: str | None = None
    linked: bool = False  # `fields` are the record's own, and harm writes through to it
    stand_in: bool = False  # only a name was given, so `fields` are a new sheet's starting values
    count: int = 1  # a group of minor opponents
    lost: int = 0  # how many of the group have fallen
    hidden: bool = False
    initiative: int | None = None
    acted: bool = False
    gone: bool = False  # fled or surrendered
    conditions: list[Condition] = []
    action: str = ""  # the attack last used
    target: int | None = None
    follow_up: str = ""  # the damage roll for the attack just made, if it hit
    tests_owed: int = 0
    tests_made: int = 0
    sheet: str = ""
    landed: Literal["", "hit", "critical"] = ""  # an attack has hit `target`, and `follow_up` is owed
    attacks_made: int = 0  # in this turn
    legendary_spent: int = 0  # since their last turn began
    felled_by: int | None = None

    @property
    def has_defence(self) -> bool:
        """Whether their sheet names a defence, and so asks for attacks to be judged."""
        return load_sheet(self.sheet).defence is not None

    @property
    def numbers(self) -> Fields:
        """The fields, as dice notation reads them: on some sheets, an empty number is 0."""
        from pantheon_desktop.rules.formulas import numbers_on

        sheet = load_sheet(self.sheet)
        return self.fields | numbers_on(sheet, self.fields) if sheet.empty_is_zero else self.fields

    @property
    def values(self) -> Fields:
        """The fields with the computed ones filled in, to read only."""
        if not (sheet := load_sheet(self.sheet)).calculates:
            return self.fields
        from pantheon_desktop.rules.formulas import calculated

        return calculated(sheet, self.fields)

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    def has(self, name: str) -> bool:
        """Tell whether the combatant has this condition."""
        return bool(self.conditions) and any(condition.name == name for condition in self.conditions)

    def remove_condition(self, name: str) -> None:
        """Remove a condition."""
        self.conditions = [condition for condition in self.conditions if condition.name != name]


class Fight(Struct, omit_defaults=True):
    """The whole state of a fight, as it is stored."""

    name: str = ""
    combatants: list[Combatant] = []
    round: int = 0  # 0 while combatants gather
    turn: int | None = None
    joined: int = 0
    last_target: int | None = None
    encounters: list[str] = []
    grouping: str = ""  # who shares an initiative in this fight, in place of the house rule

    def find(self, key: int | None) -> Combatant | None:
        for combatant in self.combatants:
            if combatant.key == key:
                return combatant
        return None

    def add_condition(self, combatant: Combatant, name: str, turns: int | None = None) -> None:
        """Give a combatant a condition, in place of any of that name."""
        combatant.remove_condition(name)
        combatant.conditions.append(Condition(name, turns, fresh=combatant.key == self.turn))
