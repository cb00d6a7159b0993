"""Initiative from the dice that were thrown at the table."""

import re
from collections.abc import Mapping
from functools import partial

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import Dice, dice_needed, thrown_by
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant


def throwers(referee: Referee) -> list[tuple[Combatant, str]]:
    """List those who need an initiative, the party first and one for each group.

    Each comes with their dice, or with "" if the sheet gives none.
    """
    order = sorted(referee.fight.combatants, key=lambda who: (who.side != "party", who.key))
    found, covered = [], set[int]()
    for who in order:
        if who.key in covered or referee.is_out(who):
            continue
        group = [who, *referee.initiative_group(who)]
        thrower = next((other for other in group if _dice_of(referee, other)), who)
        found.append((thrower, _dice_of(referee, thrower)))
        covered.update(other.key for other in group)
    return found


def _dice_of(referee: Referee, who: Combatant) -> str:
    return dice_needed(partial(referee.system.initiative_of, who))


def _set(referee: Referee, who: Combatant, total: int | None) -> None:
    for member in referee.initiative_group(who):
        referee.set_initiative(member, total)


def _total(who: Combatant, typed: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,3}", text := typed.strip().replace("−", "-")):
        raise UserError(f"“{typed}” is no initiative for {who.name}. Type their total, such as 14.")
    return int(text)


def _restart(referee: Referee) -> None:
    """If nobody has acted yet, let the new first go first."""
    fight = referee.fight
    first = next(filter(referee.can_act, fight.combatants), None)
    if fight.round == 1 and first and first.key != fight.turn and not any(c.acted for c in fight.combatants):
        fight.turn = None
        referee.next_turn()


def roll_again(campaign: Campaign, grouping: str, dice: Dice) -> None:
    """Roll everyone's initiative afresh, alone or in groups."""
    with combat.step(campaign, "Roll initiative") as (_, referee):
        referee.fight.grouping = grouping
        for who, own_dice in throwers(referee):
            if own_dice:
                _set(referee, who, referee.system.initiative_of(who, dice))
        _restart(referee)


def use_real_dice(campaign: Campaign, faces: Mapping[int, str]) -> None:
    """Set initiative from typed faces, by combatant, or from the total of one whose sheet gives no dice."""
    with combat.step(campaign, "Real dice for initiative") as (_, referee):
        for key, typed in faces.items():
            who = combat.member(referee, key)
            if _dice_of(referee, who):
                with thrown_by(who.name, typed) as dice:
                    _set(referee, who, referee.system.initiative_of(who, dice))
            else:
                _set(referee, who, _total(who, typed))
        _restart(referee)
