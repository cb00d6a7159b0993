"""One roll that harms or heals several combatants, as one undo step."""

import re
from collections.abc import Mapping

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.actions import Action, ActionRow
from pantheon_desktop.rules.blows import Blow, Save, does_good
from pantheon_desktop.rules.checks import Options, Outcome
from pantheon_desktop.rules.fight import Move, Referee
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.formulas import PLUS

_SAVE_WORDS = {"y": True, "yes": True, "n": False, "no": False}


class Order(Struct, frozen=True):
    """What the GM has typed for a roll at several targets."""

    targets: Mapping[int, str]  # each one's save: a total, yes or no, or nothing to roll it
    amount: str = ""  # dice or a total, with "plus" between the types
    kinds: str = ""  # the types of damage, with commas between them
    save: Save | None = None
    condition: str = ""
    turns: int | None = None
    move: Move | None = None  # the action that it pays for, or the attack whose hit it follows


def _called(target: Combatant, typed: str) -> int | bool | None:
    text = typed.strip().lower().replace("−", "-")
    if re.fullmatch("-?[0-9]{1,3}", text):
        return int(text)
    if text and text not in _SAVE_WORDS:
        raise UserError(
            f"“{typed}” is no save for {target.name}. Type the total, or y or n, or nothing to roll."
        )
    return _SAVE_WORDS.get(text)


def _roll(referee: Referee, actor: Combatant | None, order: Order, dice: Dice) -> tuple[Outcome, str]:
    """Roll the amount by the same check as a sheet's damage, and return it with its working."""
    amounts, kinds = order.amount.split(PLUS), [kind.strip() for kind in order.kinds.split(",")]
    if len(kinds) > len(amounts):
        for target in (combat.member(referee, key) for key in order.targets):
            if referee.system.tells_apart(target, kinds):
                raise UserError(
                    f"These types of damage affect {target.name} differently. Give each its amount, as in 12 plus 5."
                )
        kinds[len(amounts) - 1] = " and ".join(kinds[len(amounts) - 1 :])
        del kinds[len(amounts) :]
    parts = tuple((amount, kinds[min(at, len(kinds) - 1)]) for at, amount in enumerate(amounts))
    action = Action(
        "by hand", "", "damage", dice=order.amount, row=ActionRow("", "", "", 0, "actions", parts)
    )
    check = referee.system.prepare(actor or Combatant(0, "The GM", "foes"), action, None, Options())
    return check.roll(dice), check.explanation()


def strike(campaign: Campaign, order: Order, dice: Dice) -> str:
    """Apply the order and log it. Return who did what to whom."""
    if not order.targets:
        raise UserError("Tick at least one target.")
    if not (order.amount.strip() or order.condition or order.save):
        raise UserError("Give an amount, such as 8d6 or 27, or a condition.")
    verb = "Heal" if does_good(order.kinds) else "Harm"
    with combat.step(campaign, f"{verb} {counted(len(order.targets), 'combatant')}") as (edit, referee):
        actor = combat.member(referee, order.move.actor) if order.move else None
        action = referee.action(actor, order.move.action) if actor and order.move else None
        targets = [combat.member(referee, key) for key in order.targets]
        saves = {c.key: _called(c, order.targets[c.key]) if order.save else None for c in targets}
        outcome, working = _roll(referee, actor, order, dice) if order.amount.strip() else (None, "")
        blow = Blow(outcome.parts if outcome else (), order.save, order.condition, order.turns)
        effects = referee.strike(
            actor, None if action and action.save_after_hit else action, blow, saves, dice
        )
        title = (
            action.label if action else "Healing" if verb == "Heal" else "Harm" if outcome else "An effect"
        )
        text = f"{actor.name} used {title} on" if actor else f"{title} came to"
        if actor and action and action.save_after_hit:
            text = f"{actor.name}’s {title} called for a save from"
        text += f" {listed([target.name for target in targets])}"
        text += f", for {outcome.result}" if outcome else ""
        details = ["" if working.isdigit() else working, str(order.save or "")]
        if outcome and outcome.faces:
            details.insert(1, f"dice {' '.join(map(str, outcome.faces[:40]))}")
        text += f" ({'; '.join(filter(None, details))})" if any(details) else ""
        data = {"check": title, "faces": outcome.faces, "result": outcome.result} if outcome else {}
        if actor is None or actor.hidden or not actor.record:
            data["unseen"] = True
        edit.log("roll", ". ".join((text, *effects)), actor.record if actor else None, data=data)
    return text
