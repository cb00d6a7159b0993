"""Every roll that the party can make, side by side, with who is best at it."""

from collections.abc import Sequence
from itertools import chain, product
from string import ascii_lowercase

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import rolls
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.resource_files import read_toml
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, Options


class Attempt(Struct, frozen=True):
    """One hero's roll of a skill."""

    request: rolls.SheetRoll
    dice: str
    strength: float  # comparable only within one skill


class PartySkill(Struct, frozen=True):
    name: str
    code: str  # two letters that no other skill has
    attempts: tuple[Attempt | None, ...]  # one for each hero; None for one who cannot try

    @property
    def best(self) -> list[int]:
        """The places of the heroes who are best at it."""
        strengths = {at: attempt.strength for at, attempt in enumerate(self.attempts) if attempt}
        return [at for at, strength in strengths.items() if strength == max(strengths.values())]


def _strength(check: Check) -> float:
    """Return the sum of what the rules add up or, for dice notation, the average."""
    if check.terms:
        return sum(value for _, value in check.terms)
    try:
        return float(sum(int(bar.label) * bar.chance for bar in check.odds()))
    except (UserError, ValueError):  # Too many dice to work out, or results that are not numbers.
        return 0


def codes_for(names: Sequence[str]) -> list[str]:
    """Give each name two letters of its own: its first two if they are free, or else its first and a later one."""
    letters = [[letter for letter in fold(name) if letter in ascii_lowercase] for name in names]
    owners: dict[str, int] = {}
    for at, own in enumerate(letters):
        if own[1:]:
            owners.setdefault(own[0] + own[1], at)
    codes = {at: code for code, at in owners.items()}
    for at, own in enumerate(letters):
        if at not in codes:
            pairs = chain(product(own[:1], [*own[1:], *ascii_lowercase]), product(ascii_lowercase, repeat=2))
            codes[at] = next((code for code in map("".join, pairs) if code not in owners), "")
            owners[codes[at]] = at
    return [codes[at] for at in range(len(names))]


def _attempt(campaign: Campaign, hero: Record, action: Action) -> Attempt | None:
    system = campaign.system_for(hero) or campaign.system
    try:
        check = system.prepare(rolls.as_combatant(hero), action, None, Options())
    except UserError:
        return None
    return Attempt(rolls.SheetRoll(hero.id, action.key), check.dice_label, _strength(check))


def _open_to_all(campaign: Campaign, hero: Record) -> list[Action]:
    """List the tests that anyone may try: the hero's own, and those of the rulebook's skills that they lack."""
    system, anyone = campaign.system_for(hero) or campaign.system, rolls.as_combatant(hero)
    names = set[str]()
    for field in load_sheet(hero.sheet).fields.values():
        if field.rolls and field.columns and (offered := campaign.rules.choices(field.columns[0])):
            anyone.fields[field.key] = [*rows_field(hero.fields, field.key), *({"name": n} for n in offered)]
            names.update(offered)
    # What takes a whole turn and is no plain skill, such as casting, needs training.
    tests = (a for a in system.actions_of(anyone) if a.rolls and (not a.full or a.label in names))
    return [action for action in tests if action.dice is None and system.anyone_may_try(action.key)]


def of(campaign: Campaign, heroes: Sequence[Record]) -> list[PartySkill]:
    """List by name what the heroes have on their sheets, and then what they can only try untrained."""
    systems = [campaign.system_for(hero) or campaign.system for hero in heroes]
    owned: dict[str, dict[int, Action]] = {}
    for at, hero in enumerate(heroes):
        for action in systems[at].actions_of(rolls.as_combatant(hero)):
            if action.rolls and action.purpose != "damage":
                # Two rolls of one name on one sheet each get a line.
                name = fold(action.label)
                while at in owned.setdefault(name, {}):
                    name += " "
                owned[name][at] = action
    untrained = [{fold(a.label): a for a in reversed(_open_to_all(campaign, hero))} for hero in heroes]
    everyones = {name: action for own in untrained for name, action in own.items()}
    found = []
    for name in [*sorted(owned), *sorted(everyones.keys() - owned.keys())]:
        own = owned.get(name, {})
        actions = [own.get(at) or untrained[at].get(name) for at in range(len(heroes))]
        attempts = tuple(
            _attempt(campaign, hero, action) if action else None
            for hero, action in zip(heroes, actions, strict=True)
        )
        if any(attempts):
            found.append((next(filter(None, actions)).label, attempts))
    codes = codes_for([name for name, _ in found])
    return [PartySkill(name, code, attempts) for (name, attempts), code in zip(found, codes, strict=True)]


def names(campaign: Campaign) -> list[str]:
    """List what the party can roll or, before there are heroes, what the game's adventures ask for."""
    found = [skill.name for skill in of(campaign, campaign.read.records(["party"]))]
    return [*dict.fromkeys(found or sorted(campaign.game.adventure_rules().rolls.values()))]


def matching(skills: Sequence[PartySkill], typed: str) -> list[PartySkill]:
    """List the skill with this code, then those that begin so, then those that hold it."""
    typed = fold(typed.strip())
    found = [skill for skill in skills if skill.code == typed or typed in fold(skill.name)]
    return sorted(found, key=lambda skill: (skill.code != typed, not fold(skill.name).startswith(typed)))


def named_in(skills: Sequence[PartySkill], words: str) -> PartySkill | None:
    """Return the first skill that a phrase such as "Hunt or Cunning" names. In "Wits (Alertness)" it is the latter.

    A plain approach, such as "Sneak", finds what the sheets usually call it.
    """
    before, _, bracketed = fold(words).partition("(")
    words = f"{bracketed} {before}"
    named = (skill for skill in skills if fold(skill.name) in words)
    names = read_toml("roll_words.toml")["approaches"].get(before.strip(), ())
    first = min(named, key=lambda skill: (words.index(fold(skill.name)), -len(skill.name)), default=None)
    usual = (s for name in names for s in skills if fold(s.name).startswith(name))
    return first or next(usual, None)
