"""Reading and writing how characters stand with gods. A standing is a GM-only row on the character."""

from typing import Unpack

from msgspec import Struct

from pantheon_desktop.campaign import relations
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Fields, Record, int_field, rows_field
from pantheon_desktop.model.relations import RIVAL, read_type
from pantheon_desktop.model.standings import (
    BROKEN,
    OPEN,
    PROMISES_FIELD,
    STANDING_FIELD,
    Promise,
    StandingChanges,
    promises_in,
    standing_with,
    standings_in,
)
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.model.values import SECRET_ROW, show_value
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import (
    FAVOURED,
    HIGHEST,
    SCORNED,
    UNFAVOURED_TOP,
    band,
    favour_die,
    who_meets,
)
from pantheon_desktop.rules.divine.procedures import Cleric, Mortal, Verdict


class Pledge(Struct, frozen=True):
    """A promise as a god's register lists it."""

    character: Record
    text: str
    state: str
    when: str
    remembered: bool


def values(character: Record) -> dict[str, int]:
    """Return the character's standing with each god who has noticed them, by the god's id."""
    return {one.deity: one.value for one in standings_in(character.fields) if one.value}


def promises_to(character: Record, deity_id: str, state: str | None = None) -> list[Promise]:
    made = (promise for promise in promises_in(character.fields) if promise.deity == deity_id)
    return [promise for promise in made if state in (None, promise.state)]


def add_promise(edit: Edit, character_id: str, deity_id: str, pledge: str) -> None:
    session_id = game_sessions.current_id(edit.campaign)
    row = {"deity": deity_id, "pledge": pledge, "state": OPEN, "session": session_id}
    rows = rows_field(edit.campaign.record(character_id).fields, PROMISES_FIELD)
    edit.set(character_id, {PROMISES_FIELD: [*rows, row]})


def enlarge_promises(edit: Edit, character_id: str, promises: list[Promise], pledge: str) -> None:
    """Add to what is pledged, and date it to the current game session."""
    changes = {
        "pledge": f"{promises[0].pledge}; {pledge}",
        "session": game_sessions.current_id(edit.campaign),
    }
    _update_promises(edit, character_id, promises, changes)


def set_promise_state(edit: Edit, character_id: str, promises: list[Promise], state: str) -> None:
    _update_promises(edit, character_id, promises, {"state": state})


def _update_promises(edit: Edit, character_id: str, promises: list[Promise], changes: Fields) -> None:
    rows = rows_field(edit.campaign.record(character_id).fields, PROMISES_FIELD)
    chosen = [rows[promise.index] for promise in promises]
    edit.set(character_id, {PROMISES_FIELD: [row | changes if row in chosen else row for row in rows]})


def rivals(campaign: Campaign, deity_id: str) -> list[Record]:
    """List the gods that this one calls rivals, and those that call it one."""
    opposed = (r for r in relations.of(campaign, deity_id) if read_type(r.type)[0].name == RIVAL)
    found = filter(None, map(campaign.read.get, {relation.far_end(deity_id) for relation in opposed}))
    return sorted((god for god in found if god.kind == "deity"), key=lambda god: sort_key(god.name))


def charisma(campaign: Campaign, character: Record) -> int:
    system = campaign.system_for(character)
    return procedures.charisma_of(character.fields, system.charisma_field if system else "")


def mortal(campaign: Campaign, character: Record, deity_id: str) -> Mortal:
    """Return what the divine rules need to know of a character before this god."""
    standing, serves = values(character), character.fields.get("cleric_of")
    cleric: Cleric = "patron" if serves == deity_id else "other" if serves else "no"
    favoured_by = {god for god, value in standing.items() if value >= FAVOURED and god != deity_id}
    return Mortal(
        standing.get(deity_id),
        procedures.adjustment_for(charisma(campaign, character), campaign.rules),
        cleric,
        rival_favour=bool(favoured_by) and any(god.id in favoured_by for god in rivals(campaign, deity_id)),
        oathbroken=bool(promises_to(character, deity_id, BROKEN)),
        pleaded_today=standing_with(character.fields, deity_id).pleaded_on == campaign.day,
    )


def _stored(table: list[Fields]) -> Fields:
    """Return the fields that hold these standings, and the favour that the player knows of."""
    favour = [
        {"deity": row["deity"], "die": f"d{favour_die(int_field(row, 'value'))}"}
        | ({SECRET_ROW: True} if row.get(SECRET_ROW) else {})
        for row in table
        if row.get("known") and "deity" in row
    ]
    return {STANDING_FIELD: table or None, "favour": favour or None}


def one_for_each_god(campaign: Campaign, character: Record) -> tuple[Record, list[str]]:
    """Keep the first standing with each god. Also return a line on each later one that differed."""
    first: dict[str, Fields] = {}
    dropped = []
    for row in rows_field(character.fields, STANDING_FIELD):
        if first.setdefault(str(row.get("deity")), row).get("value") != row.get("value"):
            god = show_value(row.get("deity"), campaign.name_of)
            dropped.append(f"Standing with {god}: {row.get('value')}")
    return character.with_fields(_stored(list(first.values()))) if first else character, dropped


def with_god_last(character: Record, deity_id: str) -> Record:
    """Move the standing with this god to the end, so that `one_for_each_god` prefers any other."""
    table = sorted(rows_field(character.fields, STANDING_FIELD), key=lambda row: row.get("deity") == deity_id)
    return character.with_fields({STANDING_FIELD: table}) if table else character


def write(
    edit: Edit,
    character_id: str,
    deity_id: str,
    event: str,
    verdict: Verdict,
    **marks: Unpack[StandingChanges],
) -> str:
    """Store a verdict with the log row that explains it, and keep the player's view of favour in step."""
    campaign = edit.campaign
    character = campaign.record(character_id)
    table = rows_field(character.fields, STANDING_FIELD)
    old = next((row for row in table if row.get("deity") == deity_id), {})
    new: Fields = {**old, **marks, "deity": deity_id, "value": verdict.value}
    if not favour_die(verdict.value):
        new.pop("known", None)
    table = [new if row is old else row for row in table] if old else [*table, new]
    table = [row for row in table if row.get("value") is not None]
    edit.set(character_id, _stored(table))

    before, after = old.get("value"), verdict.value
    now = f"{after}, {band(after, campaign.rules)}" if after else "unnoticed"
    change = f"stays {now}" if before == after else f"{before or 'unnoticed'} → {now}"
    notes = list(verdict.notes)
    if new.get("known") and not old.get("known"):
        notes.append("the player now knows of the favour")
    if verdict.wrath:
        notes.append("wrath falls")
    story = "; ".join([change, *notes])
    data = {"event": event, "faces": verdict.faces, "story": story}
    edit.log(
        "standing",
        f"{character.title} and {campaign.name_of(deity_id)}. {event}: {story}",
        character_id,
        deity_id,
        data,
    )
    return f"{character.title}: {story}." + (
        f" Dice: {' '.join(map(str, verdict.faces))}." if verdict.faces else ""
    )


def set_by_hand(campaign: Campaign, character_id: str, deity_id: str, value: int | None) -> None:
    """Set a standing. The GM's word is final, so here it is the earlier favour of a rival that gives way."""
    if value is not None and not SCORNED <= value <= HIGHEST:
        raise UserError(f"A standing runs from {SCORNED} to {HIGHEST}.")
    character = campaign.record(character_id)
    with campaign.edit(f"Set {character.title}’s standing with {campaign.name_of(deity_id)}") as edit:
        write(edit, character_id, deity_id, "Set by hand", Verdict(value))
        if not favour_die(value):
            return
        for rival in rivals(campaign, deity_id):
            if favour_die(values(character).get(rival.id)):
                write(edit, character_id, rival.id, "Favoured by a rival", Verdict(UNFAVOURED_TOP))


def history(campaign: Campaign, character_id: str, deity_id: str) -> list[LogEntry]:
    return [entry for entry in campaign.read.log.about(character_id, "standing") if entry.other == deity_id]


def pledges_to(campaign: Campaign, deity_id: str) -> list[Pledge]:
    """List everything that this god has been offered, by anyone."""
    for_ever = campaign.rules.value("divine.promise_memory") == "campaign"
    pledges, now = [], game_sessions.current_id(campaign)
    for character in campaign.read.referring("character", PROMISES_FIELD, deity_id):
        for promise in promises_to(character, deity_id):
            session = campaign.read.summary(promise.session_id) if promise.session_id else None
            remembered = for_ever or promise.session_id == now
            when = session.title if session else "before the first game session"
            pledges.append(Pledge(character, promise.pledge, promise.state, when, remembered))
    return pledges


def party_meeting(campaign: Campaign, thing: Record) -> list[tuple[Record, int | None]] | None:
    """Return which of the party meet the thing's condition, in order; None if it has no condition."""
    deity_id, condition = thing.fields.get("condition_deity"), thing.fields.get("condition")
    if not isinstance(deity_id, str) or not isinstance(condition, str):
        return None
    party = {hero.id: hero for hero in campaign.read.records(["party"])}
    standings = {hero.id: values(hero).get(deity_id) for hero in party.values()}
    return [(party[who], standings[who]) for who in who_meets(condition, standings, campaign.rules)]
