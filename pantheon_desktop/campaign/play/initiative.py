"""Initiative from the dice that were thrown at the table."""

from collections.abc import Mapping
from functools import partial

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import dice_needed, thrown_by
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant


def throwers(referee: Referee) -> list[tuple[Combatant, str]]:
    """List those who roll for initiative with their dice, the party first."""
    order = sorted(referee.fight.combatants, key=lambda who: (who.side != "party", who.key))
    needs = ((who, dice_needed(partial(referee.system.initiative, who.numbers))) for who in order)
    return [(who, dice) for who, dice in needs if dice and not referee.is_out(who)]


def use_real_dice(campaign: Campaign, faces: Mapping[int, str]) -> None:
    """Set initiative from typed faces, by combatant. If nobody has acted yet, the new first goes first."""
    with combat.step(campaign, "Real dice for initiative") as (_, referee):
        for key, typed in faces.items():
            who = combat.member(referee, key)
            with thrown_by(who.name, typed) as dice:
                referee.set_initiative(who, referee.system.initiative(who.numbers, dice))
        fight = referee.fight
        first = next(filter(referee.can_act, fight.combatants), None)
        if (
            fight.round == 1
            and first
            and first.key != fight.turn
            and not any(c.acted for c in fight.combatants)
        ):
            fight.turn = None
            referee.next_turn()
