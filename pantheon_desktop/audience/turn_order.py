"""The turn order as players see it: who is in sight, under what name, and in what condition."""

import re
from collections import defaultdict
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import RecordReader
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.contract import System
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant

_NUMBERED = re.compile(r" ([0-9]{1,3})$")
Numbers = dict[int, int]  # what players see after a name, by the combatant's key


class Turn(Struct, frozen=True):
    """One combatant's row in the turn order."""

    name: str
    foe: bool
    acting: bool = False
    spent: bool = False
    out: bool = False
    note: str = ""  # a hero's wounds
    conditions: tuple[str, ...] = ()

    @property
    def remark(self) -> str:
        return " · ".join(filter(None, (self.note, *self.conditions))) or ("Out" if self.out else "")


class TurnOrder(Struct, frozen=True):
    """The round, and the combatants whom players can see."""

    round: int = 0
    turns: tuple[Turn, ...] = ()


def _numbered(namesakes: list[Combatant], known: Numbers) -> Numbers:
    """Number the namesakes who are not yet `known`, each as the GM does where that leaves no gap.

    A gap would betray a hidden one.
    """
    numbers, new = dict(known), [c for c in namesakes if c.key not in known]
    free = set(range(1, len(known) + len(new) + 1)) - set(known.values())
    for combatant in new:
        if not combatant.linked and (own := _NUMBERED.search(combatant.name)) and int(own[1]) in free:
            numbers[combatant.key] = int(own[1])
            free.remove(int(own[1]))
    others = (combatant.key for combatant in new if combatant.key not in numbers)
    return numbers | dict(zip(others, sorted(free), strict=True))


def _open_conditions(system: System, combatant: Combatant) -> tuple[str, ...]:
    """Return the conditions that are on the game's list. Any other is the GM's own note, and may be a secret."""
    listed = {fold(c.name): public_text(c.name).strip() for c in system.listed_conditions()}
    return tuple(name for own in combatant.conditions if (name := listed.get(fold(own.name))))


class TurnOrderTracker:
    """One fight's turn order, in the GM's own order. While a hidden foe has the turn, it stays as it last was."""

    def __init__(self) -> None:
        self.names_foes = False  # even those whose records are not shared
        self._round = 0
        self._turns: dict[int, Turn] = {}
        self._numbers: dict[str, Numbers] = {}  # by the name that they follow
        self._known_numbers: dict[str, Numbers] = {}

    @property
    def names(self) -> dict[int, str]:
        """What players call each combatant, by key."""
        return {key: turn.name for key, turn in self._turns.items()}

    def keep_numbers(self) -> None:
        """Note that players have seen the order. Once the fight has begun, nobody's number changes after that."""
        self._known_numbers = self._known_numbers | self._numbers if self._round else {}

    def follow(self, referee: Referee, reader: RecordReader, with_conditions: bool = False) -> TurnOrder:
        """Catch up with the fight, and return the order to show."""
        fight = referee.fight
        seen = [combatant for combatant in fight.combatants if not combatant.hidden]
        in_secret = fight.turn is not None and all(combatant.key != fight.turn for combatant in seen)
        kept = self._turns if in_secret and self._round else {}
        if in_secret and not kept:  # There is nothing to stay on, so it shows who comes next.
            referee = Referee(deepcopy(replace(fight, combatants=seen)), referee.system)
            referee.next_turn()
            seen = referee.fight.combatants
        names = self._name_all(seen, reader)
        self._round = self._round if kept else referee.fight.round
        self._turns = {
            c.key: replace(kept.get(c.key) or self._turn(referee, c, reader), name=names[c.key]) for c in seen
        }
        turns = (turn if with_conditions else replace(turn, conditions=()) for turn in self._turns.values())
        return TurnOrder(self._round, tuple(turns)) if seen else TurnOrder()

    def _bare_name(self, combatant: Combatant, reader: RecordReader) -> str:
        known = self.names_foes or not combatant.record or is_public(reader.get(combatant.record))
        name = public_text(combatant.name if combatant.linked else _NUMBERED.sub("", combatant.name))
        return (name if known else "") or ("Foe" if combatant.side == "foes" else "Ally")

    def _name_all(self, seen: list[Combatant], reader: RecordReader) -> dict[int, str]:
        by_name = defaultdict(list)
        for combatant in sorted(seen, key=lambda combatant: combatant.key):
            by_name[self._bare_name(combatant, reader)].append(combatant)
        names, self._numbers = {}, {}
        for name, namesakes in by_name.items():
            numbers = _numbered(namesakes, self._known_numbers.get(name, {}))
            if len(numbers) > 1:
                self._numbers[name] = numbers
            for combatant in namesakes:
                number = f" {numbers[combatant.key]}" if len(numbers) > 1 else ""
                names[combatant.key] = replace(combatant, name=name + number).title
        return names

    @staticmethod
    def _turn(referee: Referee, combatant: Combatant, reader: RecordReader) -> Turn:
        record, out = reader.get(combatant.record or ""), referee.is_out(combatant)
        note = ""
        if record and is_public(record) and record.shelf == "party":
            status = referee.system.status(
                replace(combatant, fields=PlayerFilter(reader).record(record).fields)
            )
            meter = ["{} of {}".format(*status.meter)] if status.meter and not out else []
            note = " · ".join((*meter, *(badge.text for badge in status.badges if not badge.for_gm)))
        acting = referee.fight.turn == combatant.key
        conditions = () if out else _open_conditions(referee.system, combatant)
        return Turn("", combatant.side == "foes", acting, combatant.acted, out, note, conditions)
