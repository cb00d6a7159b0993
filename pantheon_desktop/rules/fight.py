"""Turns, rounds and joining, for any system."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.purposes import HOSTILE, Purpose
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.contract import OWED_TEST, System
from pantheon_desktop.rules.fight_state import ALIKE, DEPARTED, SIDES, Combatant, Fight
from pantheon_desktop.rules.uses import refreshed

if TYPE_CHECKING:
    from pantheon_desktop.rules.blows import Blow
    from pantheon_desktop.rules.checks import Outcome


class Move(Struct, frozen=True):
    """A roll to make in a fight: who does what to whom."""

    actor: int
    action: str
    target: int | None = None
    purpose: Purpose | None = None  # the GM's word, in place of the action's own


class Referee:
    """Runs a fight in place. Each combatant carries an `acted` flag, so reordering never repeats a turn."""

    def __init__(self, fight: Fight, system: System, dice: Dice | None = None) -> None:
        self.fight = fight
        self.system = system
        self.dice = dice or RandomDice()  # for what is rolled as a turn begins
        self.notes: list[str] = []  # what happened as turns passed, for the log

    def is_out(self, combatant: Combatant) -> bool:
        return combatant.gone or combatant.fields.get("status") in DEPARTED or self.system.is_out(combatant)

    def can_act(self, combatant: Combatant) -> bool:
        return self.system.takes_turns(combatant) and not self.is_out(combatant)

    def standing(self, side: str) -> list[Combatant]:
        """List those on a side who are not out."""
        return [c for c in self.fight.combatants if c.side == side and not self.is_out(c)]

    def opponents(self, combatant: Combatant) -> list[Combatant]:
        return self.standing("foes" if combatant.side == "party" else "party")

    def targets(self, actor: Combatant, purpose: Purpose) -> list[Combatant]:
        """Return whom a roll can be aimed at: opponents to harm, and allies, even fallen ones, to care for."""
        if purpose == "care":
            side = (c for c in self.fight.combatants if c.side == actor.side)
            return [c for c in side if not c.gone and c.fields.get("status") not in DEPARTED]
        return self.opponents(actor) if purpose in HOSTILE else []

    def join(self, combatant: Combatant, dice: Dice) -> None:
        """Add a combatant. Someone who joins ahead of the current turn waits for the next round."""
        fight = self.fight
        fight.joined += 1
        combatant.key = fight.joined
        if combatant.initiative is None:
            combatant.initiative = next((c.initiative for c in self.initiative_group(combatant)), None)
        if combatant.initiative is None:
            combatant.initiative = self.system.initiative_of(combatant, dice)
        self._place(combatant)
        keys = [other.key for other in fight.combatants]
        if fight.turn is not None and self.system.has_initiative:
            combatant.acted = keys.index(combatant.key) < keys.index(fight.turn)

    def initiative_group(self, combatant: Combatant) -> list[Combatant]:
        """List those in the fight who share a combatant's roll for initiative."""
        grouping = self.fight.grouping or self.system.initiative_grouping()
        side = (c for c in self.fight.combatants if c.side == combatant.side)
        if grouping == SIDES:
            return list(side)
        if grouping == ALIKE and not combatant.linked:
            kind = combatant.record or combatant.name.rstrip("0123456789 ")
            return [c for c in side if (c.record or c.name.rstrip("0123456789 ")) == kind]
        return [combatant]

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
        """Tell whether a side has nobody left standing."""
        sides = {combatant.side for combatant in self.fight.combatants}
        return len(sides) > 1 and not all(map(self.standing, sides))

    def allows(self, move: Move) -> bool:
        """Tell whether everyone in the move is still in a state to take part."""
        actor, target = self.fight.find(move.actor), self.fight.find(move.target)
        if actor is None or self.is_out(actor) or (move.action == OWED_TEST and not actor.tests_owed):
            return False
        purpose = self.action(actor, move.action, move.purpose).purpose
        return move.target is None or target in self.targets(actor, purpose)

    def remove(self, combatant: Combatant) -> None:
        self.fight.combatants.remove(combatant)
        if self.fight.turn == combatant.key:
            self.next_turn()

    def give_turn(self, combatant: Combatant) -> None:
        self.fight.round = self.fight.round or 1
        self.fight.turn = combatant.key
        combatant.acted, combatant.follow_up = False, ""
        combatant.landed, combatant.attacks_made = "", 0

    def next_turn(self) -> None:
        fight = self.fight
        if current := fight.find(fight.turn):
            current.acted = True
            self._count_down_conditions(current)
        fight.turn = None
        for combatant in fight.combatants:
            if combatant.landed:
                combatant.landed, combatant.follow_up = "", ""
        following = self._first_waiting() if fight.round else None
        if following is None and self._needs_a_new_round():
            for combatant in fight.combatants:
                if fight.round and not self.can_act(combatant) and not combatant.acted:
                    self._count_down_conditions(combatant)
                combatant.acted = False
            fight.round += 1
            following = self._first_waiting()
            if following and fight.round > 1 and any(c.has_defence for c in fight.combatants):
                self.notes.append(f"Round {fight.round} begins")
        if following:
            fight.turn, following.follow_up = following.key, ""
            following.attacks_made = following.legendary_spent = 0
            self.system.begin_turn(following)
            self.notes += self.system.roll_for_turn(following, self.dice)
            for key, value in refreshed(load_sheet(following.sheet), following.fields, "round").items():
                if value is None:
                    del following.fields[key]
                else:
                    following.fields[key] = value

    def _needs_a_new_round(self) -> bool:
        """Tell whether to start a round. None starts while a test is owed, or once the fight is decided."""
        if self.fight.round and (self.owing_test() or self.is_decided()):
            return False
        return any(map(self.can_act, self.fight.combatants))

    def _first_waiting(self) -> Combatant | None:
        for combatant in self.fight.combatants:
            if not combatant.acted and self.can_act(combatant):
                return combatant
        return None

    def _count_down_conditions(self, combatant: Combatant) -> None:
        for condition in list(combatant.conditions):
            if condition.turns is not None and not condition.fresh:
                condition.turns -= 1
                if condition.turns <= 0:
                    combatant.conditions.remove(condition)
                    if combatant.has_defence:
                        self.notes.append(f"“{condition.name}” ends for {combatant.name}")
            condition.fresh = False

    def owing_test(self) -> Combatant | None:
        """Return the first combatant who must test before play goes on."""
        for combatant in self.fight.combatants:
            if combatant.tests_owed and not self.is_out(combatant):
                return combatant
        return None

    def owing_damage(self) -> Combatant | None:
        """Return whoever has hit, in their turn or out of it, and has yet to roll the damage."""
        for combatant in self.fight.combatants:
            if combatant.landed and not self.is_out(combatant):
                return combatant
        return None

    def usual_target(self, actor: Combatant, purpose: Purpose) -> int | None:
        """Pick the worst hurt to care for. To harm, pick the side's last target, the actor's, or the first in sight."""
        targets = self.targets(actor, purpose)
        if purpose == "care":
            return max(targets, key=self._need, default=actor).key
        keys = [target.key for target in sorted(targets, key=lambda target: target.hidden)]
        return next((key for key in (self.fight.last_target, actor.target, *keys) if key in keys), None)

    def _need(self, combatant: Combatant) -> tuple[bool, float, int]:
        status = self.system.status(combatant)
        left, most = status.meter or (1, 1)
        return self.is_out(combatant), -left / max(most, 1), sum(b.tone == "hurt" for b in status.badges)

    def due_move(self) -> Move | None:
        """Return the roll that the table is waiting for."""
        if owing := self.owing_test():
            return Move(owing.key, OWED_TEST)
        if hitter := self.owing_damage():
            return Move(hitter.key, hitter.follow_up, hitter.target)
        actor = self.fight.find(self.fight.turn)
        return self.usual_move(actor) if actor and not self.is_out(actor) and self.opponents(actor) else None

    def usual_move(self, actor: Combatant) -> Move:
        if actor.follow_up and self.fight.turn == actor.key:
            return Move(actor.key, actor.follow_up, self.usual_target(actor, "damage"))
        if attack := self.system.next_attack(actor):
            return self.aimed(actor, attack)
        hostile = [action for action in self.system.actions_of(actor) if action.purpose in HOSTILE]
        # What a player calls out first is their roll to hit, if they have one.
        attacks = [action for action in hostile if action.purpose == "attack"] or hostile
        return self.aimed(actor, next((a for a in attacks if a.key == actor.action), attacks[0]))

    def aimed(self, actor: Combatant, action: Action) -> Move:
        """Return the move that aims an action at its usual target."""
        target = actor.key if action.on_self else self.usual_target(actor, action.purpose)
        return Move(actor.key, action.key, target)

    def fighting_as(self, record_id: str) -> Combatant | None:
        """Return the record's combatant, if the fight has begun and they can act in it."""
        own = (c for c in self.fight.combatants if c.linked and c.record == record_id and self.can_act(c))
        return next(own, None) if self.fight.round else None

    def move_from_sheet(self, record_id: str, key: str) -> Move | None:
        """Return a roll on a record's sheet as a move, if that record is fighting."""
        if (actor := self.fighting_as(record_id)) is None:
            return None
        if actor.acted and not self.system.has_initiative:
            return Move(actor.key, key)
        return self.aimed(actor, self.action(actor, key))

    def action(self, actor: Combatant, key: str, purpose: Purpose | None = None) -> Action:
        return self.system.action(actor, key, purpose)

    def play(
        self, actor: Combatant, action: Action, target: Combatant | None, outcome: "Outcome | None"
    ) -> str:
        """Apply an action, and say what came of it.

        A full one ends the actor's turn. Where there is no initiative, acting also claims the turn.
        """
        fight = self.fight
        if action.purpose == "test":
            target = None
        uses_turn = action.full and (target is not None or action.purpose == "test")
        if uses_turn and not self.system.has_initiative and not actor.acted:
            self.give_turn(actor)
        if target and action.purpose in HOSTILE:
            self._remember(actor, action, target)
        effect = self.system.settle(fight, actor, action, target, outcome)
        uses_turn = self.system.is_turn_over(actor, action, uses_turn)
        ends_turn = fight.turn == actor.key and (uses_turn or self.is_out(actor))
        if ends_turn or (fight.round and fight.turn is None and action.key == OWED_TEST):
            self.next_turn()
        elif target and target.has_defence:  # They may have been struck down in their own turn.
            self.pass_if_out(target)
        return effect

    def strike(
        self,
        actor: Combatant | None,
        action: Action | None,
        blow: "Blow",
        saves: Mapping[int, int | bool | None],
        dice: Dice,
    ) -> list[str]:
        """Apply one roll to several targets, and say what came of it for each.

        `saves` has each target's key, with the total that was called, whether they made it, or None to roll.
        """
        fight = self.fight
        targets = [c for c in fight.combatants if c.key in saves]
        effects = [self.system.strike(fight, actor, blow, c, dice, saves[c.key]) for c in targets]
        if actor and action:
            effects.append(self.system.settle(fight, actor, action, None, None))
            if fight.turn == actor.key and self.system.is_turn_over(actor, action, action.full):
                self.next_turn()
        if current := fight.find(fight.turn):
            self.pass_if_out(current)
        return list(filter(None, effects))

    def _remember(self, actor: Combatant, action: Action, target: Combatant) -> None:
        """Keep the attack and its target for the next turn, and any damage roll for this one."""
        if action.purpose == "attack" or not actor.follow_up:
            actor.action = action.key
        actor.target = self.fight.last_target = target.key
        if action.purpose == "attack" and self.fight.turn == actor.key:
            damage = self.system.follow_up(actor, action)
            actor.follow_up = damage.key if damage else ""

    def spend_turn(self, actor: Combatant) -> None:
        """Give this round's turn to something outside the game's own actions, even before that turn comes."""
        if self.system.has_initiative and self.fight.turn != actor.key:
            actor.acted = True
        self.play(actor, Action("", "", rolls=False), None, None)
