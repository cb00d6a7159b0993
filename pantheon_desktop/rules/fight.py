"""Turns, rounds and joining, for any system."""

from typing import TYPE_CHECKING

from msgspec import Struct

from pantheon_desktop.rules.contract import OWED_TEST, Action, System
from pantheon_desktop.rules.fight_state import DEPARTED, Combatant, Fight

if TYPE_CHECKING:
    from pantheon_desktop.dice.sources import Dice
    from pantheon_desktop.rules.checks import Outcome


class Move(Struct, frozen=True):
    actor: int
    action: str
    target: int | None = None


class Referee:
    """Runs a fight in place. Each combatant carries an `acted` flag, so reordering never repeats a turn."""

    def __init__(self, fight: Fight, system: System) -> None:
        self.fight = fight
        self.system = system

    def is_out(self, combatant: Combatant) -> bool:
        return combatant.gone or combatant.fields.get("status") in DEPARTED or self.system.is_out(combatant)

    def can_act(self, combatant: Combatant) -> bool:
        return self.system.takes_turns(combatant) and not self.is_out(combatant)

    def standing(self, side: str) -> list[Combatant]:
        return [c for c in self.fight.combatants if c.side == side and not self.is_out(c)]

    def opponents(self, combatant: Combatant) -> list[Combatant]:
        return self.standing("foes" if combatant.side == "party" else "party")

    def join(self, combatant: Combatant, dice: "Dice") -> None:
        """Someone who joins ahead of the current turn waits for the next round."""
        fight = self.fight
        fight.joined += 1
        combatant.key = fight.joined
        if combatant.initiative is None:
            combatant.initiative = self.system.initiative(combatant.numbers, dice)
        self._place(combatant)
        keys = [other.key for other in fight.combatants]
        if fight.turn is not None and self.system.has_initiative:
            combatant.acted = keys.index(combatant.key) < keys.index(fight.turn)

    def _place(self, combatant: Combatant) -> None:
        def rank(c: Combatant) -> tuple[int, ...]:
            if not self.system.has_initiative:
                return (c.side == "party", -c.key)
            return (c.initiative or 0, self.system.tiebreak(c.fields), -c.key)

        order, own = self.fight.combatants, rank(combatant)
        order.insert(next((at for at, other in enumerate(order) if rank(other) < own), len(order)), combatant)

    def set_initiative(self, combatant: Combatant, initiative: int | None) -> None:
        self.fight.combatants.remove(combatant)
        combatant.initiative = initiative
        self._place(combatant)

    def move(self, combatant: Combatant, before: Combatant | None) -> None:
        order = self.fight.combatants
        if before is not combatant:
            order.remove(combatant)
            order.insert(order.index(before) if before else len(order), combatant)

    def move_up(self, combatant: Combatant) -> None:
        order = self.fight.combatants
        self.move(combatant, order[max(order.index(combatant) - 1, 0)])

    def toggle_gone(self, combatant: Combatant) -> None:
        combatant.gone = not combatant.gone
        self.pass_if_out(combatant)

    def pass_if_out(self, combatant: Combatant) -> None:
        if self.fight.turn == combatant.key and self.is_out(combatant):
            self.next_turn()

    def is_decided(self) -> bool:
        sides = {combatant.side for combatant in self.fight.combatants}
        return len(sides) > 1 and not all(map(self.standing, sides))

    def allows(self, move: Move) -> bool:
        """Whether everyone in the move is still in a state to take part."""
        actor, target = self.fight.find(move.actor), self.fight.find(move.target)
        if actor is None or self.is_out(actor) or (move.action == OWED_TEST and not actor.tests_owed):
            return False
        return move.target is None or (target is not None and not self.is_out(target))

    def remove(self, combatant: Combatant) -> None:
        self.fight.combatants.remove(combatant)
        if self.fight.turn == combatant.key:
            self.next_turn()

    def give_turn(self, combatant: Combatant) -> None:
        self.fight.round = self.fight.round or 1
        self.fight.turn = combatant.key
        combatant.acted = False

    def next_turn(self) -> None:
        fight = self.fight
        if current := fight.find(fight.turn):
            current.acted = True
            self._tick(current)
        fight.turn = None
        following = self._first_waiting() if fight.round else None
        if following is None and any(map(self.can_act, fight.combatants)):
            for combatant in fight.combatants:
                if fight.round and not self.can_act(combatant) and not combatant.acted:
                    self._tick(combatant)
                combatant.acted = False
            fight.round += 1
            following = self._first_waiting()
        if following:
            fight.turn = following.key
            self.system.begin_turn(following)

    def _first_waiting(self) -> Combatant | None:
        for combatant in self.fight.combatants:
            if not combatant.acted and self.can_act(combatant):
                return combatant
        return None

    @staticmethod
    def _tick(combatant: Combatant) -> None:
        for condition in list(combatant.conditions):
            if condition.turns is not None and not condition.fresh:
                condition.turns -= 1
                if condition.turns <= 0:
                    combatant.conditions.remove(condition)
            condition.fresh = False

    def owing(self) -> Combatant | None:
        for combatant in self.fight.combatants:
            if combatant.tests_owed and not self.is_out(combatant):
                return combatant
        return None

    def usual_target(self, actor: Combatant) -> int | None:
        """The side's last target, else the actor's own, else the first opponent in sight."""
        opponents = sorted(self.opponents(actor), key=lambda opponent: opponent.hidden)
        keys = [opponent.key for opponent in opponents]
        return next((key for key in (self.fight.last_target, actor.target, *keys) if key in keys), None)

    def due(self) -> Move | None:
        """The roll that the table is waiting for."""
        if owing := self.owing():
            return Move(owing.key, OWED_TEST)
        actor = self.fight.find(self.fight.turn)
        return self.usual_move(actor) if actor and not self.is_out(actor) and self.opponents(actor) else None

    def usual_move(self, actor: Combatant) -> Move:
        attacks = [action.key for action in self.system.actions(actor.fields) if action.attack]
        return Move(
            actor.key, actor.action if actor.action in attacks else attacks[0], self.usual_target(actor)
        )

    def move_from_sheet(self, record_id: str, key: str) -> Move | None:
        """A roll on the sheet of someone who is fighting belongs to the fight."""
        fighting = (
            c for c in self.fight.combatants if c.linked and c.record == record_id and self.can_act(c)
        )
        if not self.fight.round or (actor := next(fighting, None)) is None:
            return None
        action = self.action(actor, key)
        return Move(
            actor.key,
            key,
            self.usual_target(actor)
            if action.attack and (self.system.has_initiative or not actor.acted)
            else None,
        )

    def action(self, actor: Combatant, key: str) -> Action:
        known = (action for action in self.system.actions(actor.fields) if action.key == key)
        return next(known, Action(key, key, full=False))

    def play(
        self, actor: Combatant, action: Action, target: Combatant | None, outcome: "Outcome | None"
    ) -> str:
        """A full action ends the actor's turn. Where there is no initiative, acting also claims the turn."""
        fight = self.fight
        uses_turn = action.full and (target is not None or not action.attack)
        if uses_turn and not self.system.has_initiative and not actor.acted:
            self.give_turn(actor)
        if target and action.attack:
            actor.action, actor.target = action.key, target.key
            fight.last_target = target.key
        told = self.system.settle(fight, actor, action.key, target, outcome)
        if fight.turn == actor.key and (uses_turn or self.is_out(actor)):
            self.next_turn()
        return told
