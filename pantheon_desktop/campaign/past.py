"""The campaign at the end of any game session, and each record's versions."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from pantheon_desktop.campaign import records, sessions
from pantheon_desktop.campaign.campaign import Campaign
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
    """Each record as it was and as it is, shelf by shelf. One that is in the trash counts as gone."""
    from pantheon_desktop.store.past import differing

    pairs = [
        (then if then and not then.trashed else None, now if now and not now.trashed else None)
        for then, now in differing(campaign.read, position).values()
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


def restore(campaign: Campaign, version: Record) -> None:
    """Only this record goes back. It stays on today's sheet, and is neither shared nor hidden by going back."""
    now = campaign.record(version.id)
    if version.kind != now.kind:
        raise UserError(f"{now.title} was still a {version.kind} then, so that version cannot be restored.")
    parts = {
        key: value for key, value in asdict(version).items() if key in ("name", "aliases", "tags", "body")
    }
    if version.parent is None or now.id not in records.ancestry(campaign, version.parent):
        parts["parent"] = version.parent
    with campaign.edit(f"Restore an earlier version of {now.title}") as edit:
        records.update(edit, now.id, dict.fromkeys(now.fields) | version.fields, "Restored", **parts)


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
