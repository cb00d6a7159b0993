"""The score behind a Pantheon test, and the part of it that the player can know.

A player adds the die to what their sheet says, and to their own Aim. The GM's side adds the rest.
"""

from pantheon_desktop.model.records import int_field
from pantheon_desktop.rules.action_keys import keyed_rows
from pantheon_desktop.rules.checks import MissingNumber, Options, Terms
from pantheon_desktop.rules.contract import OWED_TEST
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon import statistics as stats
from pantheon_desktop.rules.systems.pantheon.checks import TestCheck
from pantheon_desktop.rules.systems.pantheon.spells import SPELLS, spell_from, spells
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES, PLAN_ROLL

PRONE, AIMING = "Prone", "Aiming"
_SPECIAL = {PLAN_ROLL: ("Plan Roll", "intellect", "Strategy"), OWED_TEST: ("Stay up", "will", "Last Stand")}


def _lacks(who: Combatant, attribute: str, use: str = "") -> MissingNumber:
    return MissingNumber(f"{who.name} has no {ATTRIBUTES[attribute]}{use}. Fill it in on the sheet.")


def _nonzero(terms: dict[str, int]) -> Terms:
    return [(label, value) for label, value in terms.items() if value]


def _own_score(actor: Combatant, lead: str, skill: str) -> tuple[Terms, int]:
    """Return the attribute and the skill, and their sum as the player's sheet shows it."""
    if (rating := stats.attribute(actor.fields, lead)) is None:
        raise _lacks(actor, lead)
    terms = [(ATTRIBUTES[lead], rating), *_nonzero({skill: stats.skill_level(actor.fields, skill)})]
    return terms, rating + stats.skill_level(actor.fields, skill, known_to_player=True)


def _defence(target: Combatant | None, rules: Rulebook) -> int:
    if target is None:
        return 0
    if (defence := stats.defence(target.fields, rules, target.action, target.has(PRONE))) is None:
        raise _lacks(target, "agility", " to give a Defence")
    return defence


def skill_check(
    actor: Combatant, action: str, target: Combatant | None, options: Options, rules: Rulebook
) -> TestCheck:
    """Make any test without a weapon. It has a target only if the GM calls it an attack."""
    about = ""
    if action.startswith("skills:"):
        row = keyed_rows(actor.fields, "skills").get(action) or {"name": action.removeprefix("skills:")}
        own = stats.skill_from(row, rules)
        title, lead, skill = own.name, own.attribute, own.name
        about = str(rules.row("pantheon.skills", own.name).get("covers", ""))
    elif action.startswith(f"{SPELLS}:"):
        spell = spells(actor.fields, rules).get(action) or spell_from(
            {"name": action.partition(":")[2]}, rules
        )
        title, lead, skill, about = spell.name, "intellect", spell.skill, spell.about
    else:
        title, lead, skill = _SPECIAL.get(action) or (ATTRIBUTES[action], action, "")
    terms, known = _own_score(actor, lead, skill)
    defence, earlier = _defence(target, rules), actor.tests_made if action == OWED_TEST else 0
    # Will is what goes on once Endurance is spent.
    fatigue = 0 if lead == "will" else stats.fatigue_penalty(actor.fields, rules)
    terms += _nonzero(
        {"earlier tests": -earlier, "fatigue": -fatigue, "Defence": -defence, "modifier": options.modifier}
    )
    luck = stats.attribute(actor.fields, "luck")
    check = TestCheck(title, terms, options.grade, luck, options.advantage, known=known, defence=defence)
    check.about = about[:1].upper() + about[1:]
    return check


def weapon_check(
    actor: Combatant, action: str, target: Combatant | None, options: Options, rules: Rulebook
) -> TestCheck:
    fields = actor.fields
    weapon = stats.weapons(fields, rules).get(action)
    weapon = weapon or stats.weapon_from(fields, {"name": action.removeprefix("weapons:")}, rules)
    terms, known = _own_score(actor, weapon.lead, weapon.family)
    if weapon.damage is None:
        raise _lacks(actor, "strength", " to draw a bow")
    aim = rules.number("pantheon.aim_bonus") if weapon.ranged and actor.has(AIMING) else 0
    defence = _defence(target, rules)
    terms += _nonzero(
        {
            "aim": aim,
            "fatigue": -stats.fatigue_penalty(fields, rules),
            "Defence": -defence,
            "modifier": options.modifier,
        }
    )
    base = weapon.damage - (int_field(target.fields, "armour") if target else 0)
    telling = rules.number("pantheon.telling_blow")
    return TestCheck(
        weapon.name,
        terms,
        advantage=options.advantage,
        damage=lambda total: max(base + 1 if total >= telling else base, 1),
        known=known + aim,
        defence=defence,
    )
