"""The campaign at the end of any game session, and each record's versions."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import designs, records, sessions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.public import Sieve
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import Step
from pantheon_desktop.model.kinds import DESIGN, FIGHT_ID, IMPORTS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import NUMERIC, Field, load_sheet
from pantheon_desktop.store import diff

MOST_PLOTTED = 8


class Moment(Struct, frozen=True):
    """The end of a game session."""

    session: Record
    position: int


class Version(Struct, frozen=True):
    step: Step
    before: Record | None
    after: Record | None


def moments(campaign: Campaign) -> list[Moment]:
    """The earliest first. History that has been purged has none."""
    earliest = int(campaign.marks.get("history.from") or 0)
    ended = (session for session in campaign.read.records(["session"]) if session.fields.get("ended"))
    found = (Moment(session, campaign.journal.when_set(session.id, "field:ended")) for session in ended)
    kept = (moment for moment in found if moment.position and moment.position >= earliest)
    return sorted(kept, key=lambda moment: (moment.position, sessions.number(moment.session)))


def end_of(campaign: Campaign, session_id: str) -> int:
    position = next(
        (moment.position for moment in moments(campaign) if moment.session.id == session_id), None
    )
    if position is None:
        raise UserError(f"The history does not reach back to the end of {campaign.name_of(session_id)}.")
    return position


def as_of(campaign: Campaign, position: int) -> Campaign:
    from pantheon_desktop.store.past import PastStore

    return Campaign(PastStore(campaign.read, position), is_copy=True)


def changed_since(campaign: Campaign, position: int) -> list[tuple[Record | None, Record | None]]:
    """Each record as it was and as it is, shelf by shelf. One that is in the trash counts as gone.

    One that only moved to another sheet is left out, or a whole kind would bury what did change.
    """
    from pantheon_desktop.store.past import differing

    pairs = [
        (then if then and not then.trashed else None, now if now and not now.trashed else None)
        for then, now in differing(campaign.read, position).values()
        if not (then and now and replace(then, sheet=now.sheet) == now)
    ]
    shelves = {shelf: at for at, shelf in enumerate(campaign.shelves)}
    shown = [(latest, (then, now)) for then, now in pairs if (latest := now or then)]
    shown = [(latest, pair) for latest, pair in shown if latest.kind not in (FIGHT_ID, IMPORTS_ID, DESIGN)]
    shown.sort(key=lambda one: (shelves.get(one[0].shelf, -1), one[0].title.casefold()))
    return [pair for _, pair in shown]


def versions(campaign: Campaign, record_id: str) -> Iterator[Version]:
    """The newest first."""
    after = campaign.read.get(record_id)
    for step, changes in campaign.journal.of_record(record_id):
        try:
            before = diff.apply(record_id, after, changes, backwards=True)
        except diff.Mismatch:  # The file was changed by another program, so what came before is unknown.
            return
        yield Version(step, before, after)
        after = before


def _renamed(before: Record, after: Record) -> dict[str, str]:
    """Changing a sheet drops no value, so a key that went became one that came."""
    gone = [
        key for key in load_sheet(before.sheet).fields if key in before.fields.keys() - after.fields.keys()
    ]
    came = [
        key for key in load_sheet(after.sheet).fields if key in after.fields.keys() - before.fields.keys()
    ]
    renamed = {}
    for key in gone[: len(came)]:
        renamed[key] = next((new for new in came if after.fields[new] == before.fields[key]), came[0])
        came.remove(renamed[key])
    return renamed


def as_restored(campaign: Campaign, version: Record) -> Record:
    """The record with that version's contents, carried through every later change of its sheet."""
    now = campaign.record(version.id)
    if version.kind != now.kind:
        raise UserError(f"{now.title} was still a {version.kind} then, so that version cannot be restored.")
    if version.sheet != now.sheet:
        later = takewhile(lambda step: step.after != version, versions(campaign, now.id))
        for step in reversed(list(later)):
            if step.before and step.after and step.before.sheet != step.after.sheet:
                version = designs.moved(
                    campaign, version, step.after.sheet, _renamed(step.before, step.after)
                )
    is_loop = version.parent and now.id in records.ancestry(campaign, version.parent)
    parent = now.parent if is_loop else version.parent
    return replace(version, sheet=now.sheet, parent=parent, shared=now.shared, trashed=now.trashed)


def _told(campaign: Campaign, record: Record) -> set[str]:
    """Each line, value and row that players would see, but for plain numbers."""
    shown = Sieve(campaign.read).record(record)
    values = ((key, value if isinstance(value, list) else [value]) for key, value in shown.fields.items())
    parts = {f"{key}: {part}" for key, own in values for part in own if not isinstance(part, int)}
    return parts | {shown.name, shown.parent or "", *shown.body.splitlines(), ""}


def would_tell(campaign: Campaign, version: Record) -> bool:
    """Whether restoring it would show players anything that they do not see today."""
    now = campaign.record(version.id)
    return now.shared and not _told(campaign, as_restored(campaign, version)) <= _told(campaign, now)


def restore(campaign: Campaign, version: Record, keep_shared: bool = False) -> None:
    """Only this record goes back. That never shares it, and hides it if it would tell players anything."""
    now, restored = campaign.record(version.id), as_restored(campaign, version)
    parts = {key: getattr(restored, key) for key in ("name", "aliases", "tags", "body", "parent")}
    if would_tell(campaign, version) and not keep_shared:
        parts["shared"] = False
    with campaign.edit(f"Restore an earlier version of {now.title}") as edit:
        records.update(edit, now.id, dict.fromkeys(now.fields) | restored.fields, "Restored", **parts)


def plotted_fields(record: Record) -> list[Field]:
    """What is earned or spent, if the sheet has any such; otherwise its ratings and numbers."""
    numbers = [f for f in load_sheet(record.sheet).fields.values() if f.type in NUMERIC and not f.locked]
    lasting = [field for field in numbers if not field.pencil and not field.gm_only]
    return ([field for field in numbers if field.ledger] or lasting)[:MOST_PLOTTED]


class Course(Struct, frozen=True):
    """Numbers over time. A value is None where it had none."""

    labels: list[str]
    lines: dict[str, list[int | None]]
    tops: dict[str, int] = {}  # where the rules stop


def course(campaign: Campaign, record_id: str, history: list[Version]) -> Course:
    """At the record's start, after each game session, and now. Until one has ended, after each change."""
    record = campaign.record(record_id)
    fields, oldest_first = plotted_fields(record), history[::-1]

    def values(version: Record | None) -> list[int | None]:
        stored = (version.fields.get(field.key) if version else None for field in fields)
        return [
            v if type(v) is int else 0 if f.ledger and version else None
            for f, v in zip(fields, stored, strict=True)
        ]

    points = [("Start", values(oldest_first[0].before or oldest_first[0].after))] if history else []
    ends = [m for m in moments(campaign) if history and m.position >= oldest_first[0].step.id]
    for moment in ends:
        then = next(version.after for version in history if version.step.id <= moment.position)
        points.append((str(sessions.number(moment.session)), values(then)))
    for version in () if ends else oldest_first[1:]:
        if values(version.after) != points[-1][1]:
            points.append(("", values(version.after)))
    if not ends and points[1:]:
        points.pop()
    points.append(("Now", values(record)))
    lines = {field.title: [own[at] for _, own in points] for at, field in enumerate(fields)}
    known = {title: own for title, own in lines.items() if set(own) != {None}}
    return Course([label for label, _ in points], known, {field.title: field.max or 1 for field in fields})
