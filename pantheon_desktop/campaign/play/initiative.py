"""Initiative from the dice that were thrown at the table."""

from collections.abc import Mapping
from functools import partial

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import Dice, dice_needed, thrown_by
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant


def throwers(referee: Referee) -> list[tuple[Combatant, str]]:
    """List those who roll for initiative with their dice, the party first and one for each group."""
    order = sorted(referee.fight.combatants, key=lambda who: (who.side != "party", who.key))
    found, covered = [], set[int]()
    for who in order:
        if who.key in covered or referee.is_out(who):
            continue
        if dice := dice_needed(partial(referee.system.initiative_of, who)):
            found.append((who, dice))
            covered.update(other.key for other in referee.initiative_group(who))
    return found


def _roll(referee: Referee, who: Combatant, dice: Dice) -> None:
    rolled = referee.system.initiative_of(who, dice)
    for member in referee.initiative_group(who):
        referee.set_initiative(member, rolled)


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
        for who, _dice in throwers(referee):
            _roll(referee, who, dice)
        _restart(referee)


def use_real_dice(campaign: Campaign, faces: Mapping[int, str]) -> None:
    """Set initiative from typed faces, by combatant. If nobody has acted yet, the new first goes first."""
    with combat.step(campaign, "Real dice for initiative") as (_, referee):
        for key, typed in faces.items():
            who = combat.member(referee, key)
            with thrown_by(who.name, typed) as dice:
                _roll(referee, who, dice)
        _restart(referee)
