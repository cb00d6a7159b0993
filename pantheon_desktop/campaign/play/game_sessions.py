"""Game sessions: plan, start, play, end. A log row belongs to a session by id, so numbers can change freely."""

import re
import time
import zlib
from collections.abc import Iterator

from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import prep
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.kinds import IMPORTS_ID
from pantheon_desktop.model.records import Record, int_field, rows_field, words_field

PLANNED, PLAYING, ENDED = "Planned", "Playing", "Ended"
INBOX = "Inbox"
_NUMBERED = re.compile(r"^Game session [0-9]+")
_NUMBER_IN_NAME = re.compile(r"session\W{0,3}([0-9]{1,3})(?![0-9])", re.IGNORECASE)


def number(session: Record) -> int:
    return int_field(session.fields, "number")


def state(campaign: Campaign, session: Record) -> str:
    """Return PLANNED, PLAYING or ENDED."""
    if session.id == campaign.session_id:
        return PLAYING
    return ENDED if session.fields.get("ended") or _was_played_before(campaign, session) else PLANNED


def _was_played_before(campaign: Campaign, session: Record) -> bool:
    """Return whether it is the account of an evening played without this program, which nobody pressed End on.

    No one sign is sure: a planned game session may have its date early, or come back from an export.
    """
    if any(not row.get("used") for row in rows_field(session.fields, "prep")):
        return False
    unnumbered = "number" not in session.fields
    written_up = bool(session.body.strip() or session.fields.get("date") or session.fields.get("gm_recap"))
    if unnumbered == written_up:
        return written_up
    imported = campaign.read.get(IMPORTS_ID)
    return imported is not None and session.id in imported.fields


def _in_order(campaign: Campaign) -> list[Record]:
    return sorted(campaign.read.records(["session"]), key=number)


def last_ended(campaign: Campaign) -> Record | None:
    found = campaign.read.first_session(True, True, campaign.session_id)
    return campaign.record(found) if found else None


def planned(campaign: Campaign) -> Iterator[Record]:
    """Yield the game sessions still to be played, the next one first."""
    unended = (key for key, ended in campaign.read.values("session", "ended") if not ended)
    ids = set(unended) - {campaign.session_id}
    waiting = sorted(campaign.read.several(ids), key=lambda s: ("number" not in s.fields, number(s), s.name))
    return (session for session in waiting if not _was_played_before(campaign, session))


def next_planned(campaign: Campaign) -> Record | None:
    return next(planned(campaign), None)


def current_id(campaign: Campaign) -> str | None:
    """Return the id of the game session that is running, or else the last one played."""
    return campaign.session_id or campaign.read.first_session(True, True, None)


def when(campaign: Campaign, entry: LogEntry) -> str:
    """Return when a log row was written: its game session and date."""
    session = campaign.read.get(entry.session) if entry.session else None
    day = str(entry.data.get("date") or f"day {entry.data.get('day', 1)}")
    return f"Session {number(session)}, {day}" if session else day[:1].upper() + day[1:]


def _count_reached(session: Record) -> int:
    """Return a game session's number. An imported one has it only in its name."""
    in_name = _NUMBER_IN_NAME.search(session.name)
    return number(session) or (int(in_name[1]) if in_name else 0)


def plan(edit: Edit) -> Record:
    """Create the next game session."""
    following = max(map(_count_reached, edit.campaign.read.records(["session"])), default=0) + 1
    return records.create(edit, "session", f"Game session {following}", {"number": following})


def start(campaign: Campaign, session_id: str | None, present: list[str]) -> Record:
    """Start a game session, or reopen one that has ended. With no id, start the next one planned."""
    if campaign.session_id not in (None, session_id):
        raise UserError(f"{campaign.name_of(str(campaign.session_id))} is still running. End it first.")
    with campaign.edit("Start the game session") as edit:
        session = campaign.record(session_id) if session_id else next_planned(campaign) or plan(edit)
        today = session.fields.get("date") or time.strftime("%Y-%m-%d")
        edit.set_settings(playing=session.id)
        return edit.set(
            session.id, {"date": today, "ended": None, "present": [{"who": who} for who in present] or None}
        )


def draft_recaps(edit: Edit, session_id: str, asked: bool) -> None:
    """Draft both recaps.

    An untouched draft is replaced. The GM's own words stay: a draft that they `asked` for goes below them.
    """
    from pantheon_desktop.campaign.play import recaps

    session = edit.campaign.record(session_id)
    drafts = recaps.draft(edit.campaign, session, [e for e in edit.logged if e.session == session_id])
    checksums = [str(zlib.crc32(draft.encode())) for draft in drafts]
    texts = []
    for own, draft in zip((str(session.fields.get("gm_recap", "")), session.body), drafts, strict=True):
        if not own.strip() or str(zlib.crc32(own.encode())) in words_field(session.fields, "drafted"):
            texts.append(draft)
        else:
            texts.append(f"{own}\n\n{draft}" if asked and draft not in own else own)
    records.update(edit, session_id, {"gm_recap": texts[0] or None, "drafted": checksums}, body=texts[1])


def name_scenes(campaign: Campaign, session_id: str, is_named: bool) -> None:
    """Say whether the players' recap may name the scenes that are not shared, and draft it again."""
    with campaign.edit("Name the scenes in the recap" if is_named else "Leave the scenes unnamed") as edit:
        edit.set(session_id, {"names_scenes": is_named or None})
        draft_recaps(edit, session_id, asked=True)


def end(campaign: Campaign, session_id: str) -> None:
    """End a game session: draft its recaps, and move unused prep to the next."""
    from pantheon_desktop.campaign.play import aftermath

    session = campaign.record(session_id)
    with campaign.edit(f"End {session.title}") as edit:
        if campaign.session_id == session_id:
            aftermath.log_unfinished_fight(edit, session_id)
        draft_recaps(edit, session_id, asked=False)
        unused = prep.waiting(campaign, session)
        staying = [row for row in rows_field(session.fields, "prep") if row not in unused]
        edit.set(session_id, {"ended": True, "prep": staying or None})
        if campaign.session_id == session_id:
            edit.set_settings(playing=None)
        if unused:
            following = next_planned(campaign) or plan(edit)
            ready = rows_field(following.fields, "prep")
            edit.set(following.id, {"prep": [*(row for row in unused if row not in ready), *ready]})


def renumber(campaign: Campaign, session_id: str, new: int) -> None:
    """Renumber a game session. Game sessions that are in the way move up by one."""
    with campaign.edit(f"Renumber {campaign.name_of(session_id)}") as edit:
        moves, free = {session_id: new}, new
        for other in _in_order(campaign):
            if other.id != session_id and number(other) == free:
                moves[other.id] = free = free + 1
        # The moved one steps aside first, so that no two share a name and their links stay plain.
        for moved, to in [(session_id, 0), *reversed(moves.items())]:
            name = _NUMBERED.sub(f"Game session {to}", campaign.record(moved).name)
            records.update(edit, moved, {"number": to}, name=name)


def write_entry(
    campaign: Campaign, session_id: str | None, text: str, shared: bool, replaces: LogEntry | None = None
) -> None:
    """Add a row to a game session's log, or correct one. Empty text strikes it out."""
    entry = replaces or LogEntry("note", "", data=campaign.stamp)
    reworded = {key: value for key, value in entry.data.items() if key != "public"} | {"corrected": True}
    data = entry.data if text == entry.text else reworded
    with campaign.edit("Correct the log" if replaces else "Add to the log") as edit:
        edit.rewrite_log(replace(entry, text=text.strip(), shared=shared, session=session_id, data=data))


def adopt_loose_entries(campaign: Campaign, session_id: str) -> None:
    """Move log rows that have no game session into this one, for a GM who forgot to press Start."""
    with campaign.edit("Take in the loose log entries") as edit:
        for entry in campaign.read.log.during(None):
            edit.rewrite_log(replace(entry, session=session_id))


def appearances(campaign: Campaign, record: Record, limit: int) -> list[str]:
    """Return the latest game sessions in which the record was logged, or which list it as present."""
    logged = campaign.read.log.sessions_with(record.id, limit)
    attended = campaign.read.sessions_attended(record.id, limit) if record.kind == "character" else []
    return sorted({*logged, *attended}, key=lambda found: number(campaign.record(found)))[-limit:]


def capture(campaign: Campaign, text: str) -> str:
    """Add a note to the running game session's GM-only notes, or else to the inbox. Return that record's title."""
    if not (text := text.strip()):
        raise UserError("Type a note first.")
    with campaign.edit("Take a note") as edit:
        if campaign.session_id:
            notes = str(campaign.record(campaign.session_id).fields.get("notes", ""))
            return edit.set(campaign.session_id, {"notes": f"{notes}\n- {text}".lstrip()}).title
        kept = (entry for entry in campaign.read.named(INBOX) if entry.kind == "note" and not entry.shared)
        inbox = (
            campaign.record(entry.id) if (entry := next(kept, None)) else records.create(edit, "note", INBOX)
        )
        return records.update(edit, inbox.id, body=f"{inbox.body}\n- [ ] {text}".lstrip()).title
