"""Ending a fight: how it went, what became of the fallen, and what was taken."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.factions import CAPTURED
from pantheon_desktop.campaign.play import combat, ledgers, things
from pantheon_desktop.model.records import int_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import DEPARTED, Combatant, Fight

ENDINGS = {
    "Victory": "won",
    "Parley": "came to a parley",
    "They flee": "put them to flight",
    "The party flees": "fled",
    "Defeat": "were beaten",
}
KILLED, DYING, LIVES, LEFT, FLED = "Killed", "Still dying", "Lives", "Left lying", "Got away"
SAVED = "Saved"
# How each fate is told. No verb shows number, since one combatant may be called "The Drowned Men".
_FATES = {
    KILLED: "died",
    CAPTURED: "ended up captive",
    "Spared": "received mercy",
    FLED: "got away",
    LEFT: "lay where they fell",
    DYING: "fell, and lay dying",
    SAVED: "fell, and came back from the brink",
    LIVES: "fell, but lived",
}


class Fallen(Struct, frozen=True):
    """Someone who is out of the fight, or those of a group who are."""

    combatant: Combatant
    count: int
    fates: tuple[str, ...]  # the likeliest first

    @property
    def title(self) -> str:
        return _several(self.combatant.name, self.count)


class Spoils(Struct, frozen=True):
    """What was taken, and by whom."""

    taker: str = things.PARTY
    belongings: Sequence[things.Thing] = ()
    gear: Sequence[str] = ()
    silver: int = 0
    experience: int = 0  # for each hero who fought


def _several(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def likely_ending(referee: Referee) -> str:
    if not referee.standing("party"):
        return "Defeat"
    return "Parley" if referee.standing("foes") else "Victory"


def _fates(referee: Referee, combatant: Combatant) -> tuple[str, ...]:
    """List what may become of them. Nobody who has a character's sheet dies unless the GM says so."""
    if combatant.gone and not combatant.lost:
        return (FLED, CAPTURED, "Spared", KILLED)
    if combatant.side == "party":
        dying = (DYING, SAVED) if referee.system.is_dying(combatant.fields) else (LIVES,)
        return (*dying, CAPTURED, KILLED)
    fates = (KILLED, CAPTURED, "Spared", FLED, LEFT)
    is_person = combatant.linked and load_sheet(combatant.sheet).kind == "character"
    return (LEFT, *fates[:-1]) if is_person else fates


def fallen(referee: Referee) -> list[Fallen]:
    """List those whose fate is still to be told, heroes first."""
    found = []
    for combatant in sorted(referee.fight.combatants, key=lambda c: (c.side != "party", c.key)):
        count = combatant.lost
        if not count and referee.is_out(combatant):
            count = max(combatant.count, 1)
        if count and combatant.fields.get("status") not in DEPARTED:
            found.append(Fallen(combatant, count, _fates(referee, combatant)))
    return found


def lootable(campaign: Campaign, referee: Referee) -> list[tuple[things.Thing, Combatant]]:
    """List what the opponents have, each thing with its owner. The gear of one of many stays with its kind."""
    owners = {c.record: c for c in referee.fight.combatants if c.side == "foes" and c.record}
    return [
        (thing, owner)
        for record_id, owner in owners.items()
        if campaign.read.summary(record_id)
        for thing in things.belongings(campaign, campaign.record(record_id))
        if thing.item or owner.linked
    ]


def _heroes(campaign: Campaign, fight: Fight) -> list[str]:
    fought = (campaign.read.get(c.record or "") for c in fight.combatants if c.side == "party")
    return list(dict.fromkeys(hero.id for hero in fought if hero and hero.shelf == "party"))


def experience_each(campaign: Campaign, referee: Referee) -> int:
    """Return each hero's share of what the fallen opponents are worth, where the sheets count experience."""
    heroes = _heroes(campaign, referee.fight)
    if not heroes or ledgers.EXPERIENCE not in campaign.sheet_for("character").fields:
        return 0
    # A character's experience is what they have earned, and not what they are worth.
    beaten = (
        one
        for one in fallen(referee)
        if one.combatant.side == "foes" and load_sheet(one.combatant.sheet).kind == "creature"
    )
    worth = sum(int_field(one.combatant.fields, ledgers.EXPERIENCE) * one.count for one in beaten)
    return max(worth, 0) // len(heroes)


def _kind_name(campaign: Campaign, combatant: Combatant) -> str:
    """Return the name without the number that tells it from others of its kind."""
    entry = campaign.read.summary(combatant.record or "")
    return entry.title if entry else combatant.name


def _is_shared(campaign: Campaign, combatant: Combatant) -> bool:
    entry = campaign.read.summary(combatant.record or "")
    return bool(entry and entry.shared)


def has_unnamed_foes(campaign: Campaign, fight: Fight) -> bool:
    """Tell whether the players saw an opponent whose name is not shared with them."""
    return any(c.side == "foes" and not c.hidden and not _is_shared(campaign, c) for c in fight.combatants)


def _company(names: Counter[str], nameless: str) -> str:
    """List names with their numbers. Those under the empty name are only counted."""
    parts = [_several(name, count) for name, count in names.items() if name]
    if names[""]:
        parts.append(
            counted(names[""], f"other {nameless}" if parts else nameless).replace("1 other", "one other")
        )
    return listed(parts) if parts != [f"1 {nameless}"] else f"one {nameless}"


def _deeds(fight: Fight, down: Sequence[Fallen], names: Mapping[int, str]) -> list[str]:
    """Say who brought down whom, where the rules know it and both can be told of."""
    victims: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one in down:
        victim, victor = one.combatant, fight.find(one.combatant.felled_by)
        if victor and names.get(victor.key) and victim.key in names:
            nameless = "foe" if victim.side == "foes" else "companion"
            victims[names[victor.key], nameless][names[victim.key]] += one.count
    return [f"{name} brought down {_company(who, nameless)}." for (name, nameless), who in victims.items()]


def _account(
    fight: Fight, outcome: str, fates: Sequence[tuple[Fallen, str]], names: Mapping[int, str]
) -> str:
    """Tell the fight. Whoever is not in `names` is left out, and whoever has an empty name is only counted."""
    foes = Counter[str]()
    for combatant in fight.combatants:
        if combatant.side == "foes" and combatant.key in names:
            foes[names[combatant.key]] += max(combatant.lost + combatant.count, 1)
    against = f" {_company(foes, 'foe')}," if foes else ""
    sentences = [f"They fought{against} and {outcome} after {counted(fight.round, 'round')}."]
    sentences += _deeds(fight, [one for one, _ in fates], names)
    by_fate: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one, fate in fates:
        if one.combatant.key in names:
            by_fate[one.combatant.side, fate][names[one.combatant.key]] += one.count
    for (side, fate), who in by_fate.items():
        subject = _company(who, "foe" if side == "foes" else "companion")
        if side == "foes" and len(foes) == 1 and foes.total() > 1:  # Their name has just been told.
            subject = _company(Counter({"": who.total()}), "foe")
        if side == "foes" and who == foes and who.total() > 1:
            subject = "Both foes" if who.total() == 2 else "All the foes"
        elif subject.startswith("one "):
            subject = f"O{subject[1:]}"
        sentences.append(f"{subject} {_FATES[fate]}.")
    return " ".join(sentences)


def _accounts(
    campaign: Campaign, fight: Fight, outcome: str, fates: Sequence[tuple[Fallen, str]], names_foes: bool
) -> tuple[str, str]:
    """Tell the fight for the GM, and for the players."""
    names = {c.key: _kind_name(campaign, c) for c in fight.combatants}
    known = {
        c.key: names[c.key] if _is_shared(campaign, c) or (names_foes and c.side == "foes") else ""
        for c in fight.combatants
        if not c.hidden
    }
    told = _account(fight, outcome, fates, names)
    return f"{fight.name}: {told}" if fight.name else told, _account(fight, outcome, fates, known)


def log_unfinished_fight(edit: Edit, session_id: str) -> None:
    """Log the fight that a game session breaks off in, so that its recaps tell of it. The fight goes on."""
    campaign = edit.campaign
    if (fight := combat.load(campaign).fight).round:
        told, public = _accounts(campaign, fight, "were still fighting", (), names_foes=False)
        if all(entry.text != told for entry in campaign.read.log.during(session_id)):
            edit.log("outcome", told, public=public)


def _settle_fate(edit: Edit, referee: Referee, combatant: Combatant, fate: str) -> None:
    """Write a death, or a foe's capture, on the sheet. A beaten foe who survives must not count as slain there."""
    record = edit.campaign.read.get(combatant.record or "") if combatant.linked else None
    if record is None:
        return
    fields, system = load_sheet(record.sheet).fields, referee.system
    if fate == SAVED:
        edit.set(record.id, system.pull_back(record.fields))
    elif fate == KILLED:
        today = edit.campaign.settings.date if "died" not in record.fields else None
        death = {"status": "Dead", "died": today}
        edit.set(record.id, {key: value for key, value in death.items() if value and key in fields})
    elif not system.recovers(record.fields, record.kind):
        edit.set(record.id, system.rest(record.fields, False))
    # A hero stays Active, or they would leave the party in the middle of the story.
    if fate == CAPTURED and record.shelf == "character" and combatant.side == "foes" and "status" in fields:
        edit.set(record.id, {"status": CAPTURED})


def _take(edit: Edit, spoils: Spoils, reason: str) -> None:
    # From the last to the first, since each line of gear that goes moves those below it.
    for thing in reversed(spoils.belongings):
        things.give(edit, thing, spoils.taker)
    for name in spoils.gear:
        things.add_gear(edit, spoils.taker, name)
    if spoils.silver:
        things.add_silver(edit, spoils.taker, spoils.silver, reason)


def end_fight(
    campaign: Campaign,
    ending: str,
    fates: Mapping[int, str] | None = None,
    spoils: Spoils | None = None,
    names_foes: bool = False,
) -> None:
    """End the fight as one undo step. `fates` are by combatant; the rest of the fallen meet their likeliest.

    Players are told of no hidden combatant, and learn an unshared opponent's name only with `names_foes`.
    """
    with combat.step(campaign, "End the fight") as (edit, referee):
        fight = referee.fight
        if fight.round:
            met = [(one, (fates or {}).get(one.combatant.key, one.fates[0])) for one in fallen(referee)]
            told, public = _accounts(campaign, fight, ENDINGS[ending], met, names_foes)
            edit.log("outcome", told, public=public)
            for one, fate in met:
                _settle_fate(edit, referee, one.combatant, fate)
            for seen in dict.fromkeys(combatant.record for combatant in fight.combatants if combatant.record):
                edit.log("fight", "", seen)  # no words: it only counts as an appearance
        if spoils:
            _take(edit, spoils, "Taken after a fight")
        if spoils and spoils.experience:
            heroes = _heroes(campaign, fight)
            ledgers.give(edit, heroes, ledgers.EXPERIENCE, spoils.experience, "Earned in a fight")
        referee.fight = Fight()
