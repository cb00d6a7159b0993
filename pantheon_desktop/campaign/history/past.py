"""The campaign at the end of any game session, and each record's versions."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import designs, records, relation_rewrites
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import Relinker, redirect
from pantheon_desktop.campaign.merging import merged_into
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fog import fog_in
from pantheon_desktop.model.history import Step
from pantheon_desktop.model.kinds import DESIGN, FIGHT_ID, IMPORTS_ID
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.store import diff, index
from pantheon_desktop.store.marks import HISTORY_FROM
from pantheon_desktop.store.names import Names, names_at


class Moment(Struct, frozen=True):
    """The end of a game session, whose text is left out."""

    session: Record
    position: int


class Version(Struct, frozen=True):
    """A record before and after one edit."""

    step: Step
    before: Record | None
    after: Record | None


def _ends(campaign: Campaign, sessions: Iterable[Record]) -> Iterator[Moment]:
    earliest = int(campaign.marks.get(HISTORY_FROM) or 0)
    ended = {session.id: session for session in sessions if session.fields.get("ended")}
    ends = campaign.journal.when_each_set(ended, "field:ended")
    return (Moment(session, ends[key]) for key, session in ended.items() if ends[key] >= max(earliest, 1))


def moments(campaign: Campaign) -> list[Moment]:
    """List the ends of game sessions, earliest first. Purged history has none."""
    kept = _ends(campaign, campaign.read.without_bodies("session"))
    return sorted(kept, key=lambda moment: (moment.position, game_sessions.number(moment.session)))


def end_of(campaign: Campaign, session_id: str) -> int:
    """Return the journal position at which a game session ended."""
    named = (session for session in campaign.read.without_bodies("session") if session.id == session_id)
    position = next((moment.position for moment in _ends(campaign, named)), None)
    if position is None:
        raise UserError(f"The history does not reach back to the end of {campaign.name_of(session_id)}.")
    return position


def as_of(campaign: Campaign, position: int) -> Campaign:
    """Return a read-only copy of the campaign as it was at a journal position."""
    from pantheon_desktop.store.past import PastStore

    return Campaign(PastStore(campaign.read, position), is_copy=True)


def catch_up(then: Campaign) -> bool:
    """Do a frame's worth of what `as_of` has put off, and return whether all is done."""
    from pantheon_desktop.store.past import PastStore

    assert isinstance(then.store, PastStore)
    return then.store.catch_up()


def changed_since(campaign: Campaign, position: int) -> list[tuple[Record | None, Record | None]]:
    """List each record as it was and as it is, shelf by shelf. One that is in the trash counts as gone.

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
    shown.sort(key=lambda one: (shelves.get(one[0].shelf, -1), sort_key(one[0].title)))
    return [pair for _, pair in shown]


def versions(campaign: Campaign, record_id: str) -> Iterator[Version]:
    """Yield the record's versions, newest first."""
    after = campaign.read.get(record_id)
    for step, changes in campaign.journal.of_record(record_id):
        try:
            before = diff.apply(record_id, after, changes, backwards=True)
        except diff.Mismatch:  # The file was changed by another program, so what came before is unknown.
            return
        yield Version(step, before, after)
        after = before


def _renamed(before: Record, after: Record) -> dict[str, str]:
    """Map old field keys to new. Changing a sheet drops no value, so a key that went became one that came."""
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


def _carried(campaign: Campaign, record: Record, later: Version) -> Record:
    """Carry the record through a later step that changed how values are stored, and not what they say."""
    before, after = later.before, later.after
    if before and after and before.sheet != after.sheet and before.kind == after.kind:
        return designs.moved_to_sheet(campaign, record, after.sheet, _renamed(before, after))
    if before and after and later.step.label == clock.CHANGE:
        same = (key for key, value in record.fields.items() if value == before.fields.get(key))
        return record.with_fields({key: after.fields.get(key) for key in same})
    return record


def _relinked(campaign: Campaign, version: Record, position: int) -> Record:
    """Return the version with its links leading to whom they meant at that place in the journal."""
    read = campaign.read
    then, now = names_at(read, position), Names(read)
    relinked = Relinker(read, then, now).relinked(version)

    def follow(link: Link) -> Link:
        heir = merged_into(campaign, meant) if (meant := now.meaning(link)) else None
        return replace(link, short_id=heir[:SHORT_ID_LENGTH]) if heir else link

    pointed_at = (mention for mention in index.mentions(version) if isinstance(mention, str))
    heirs = {key: heir for key in pointed_at if (heir := merged_into(campaign, key))}
    followed = redirect(relinked, follow, heirs)
    return relation_rewrites.without_redundant_rows(followed) if heirs else followed


def as_restored(campaign: Campaign, version: Record) -> Record:
    """Return the record with that version's contents, carried through later changes of sheet, calendar or name."""
    now = campaign.record(version.id)
    if version.kind != now.kind:
        raise UserError(f"{now.title} was still a {version.kind} then, so that version cannot be restored.")
    later = list(takewhile(lambda own: own.after != version, versions(campaign, now.id)))
    for own in reversed(later):
        version = _carried(campaign, version, own)
    if later:
        version = _relinked(campaign, replace(version, shared=now.shared), later[-1].step.id - 1)
    is_loop = version.parent and now.id in records.ancestry(campaign, version.parent)
    parent = now.parent if is_loop else version.parent
    return replace(version, sheet=now.sheet, parent=parent, shared=now.shared, trashed=now.trashed)


def _public_parts(campaign: Campaign, record: Record) -> set[str]:
    """Return each line, value and row that players would see, but for plain numbers."""
    shown = PlayerFilter(campaign.read).record(record)
    values = ((key, value if isinstance(value, list) else [value]) for key, value in shown.fields.items())
    parts = {f"{key}: {part}" for key, own in values for part in own if not isinstance(part, int)}
    parts.add(f"fog: {fog_in(record.fields)}")  # Other fog may cover less.
    return parts | {shown.name, shown.parent or "", *shown.body.splitlines(), ""}


def would_reveal(campaign: Campaign, version: Record) -> bool:
    """Return whether restoring it would show players anything that they do not see today."""
    now = campaign.record(version.id)
    return now.shared and not _public_parts(campaign, as_restored(campaign, version)) <= _public_parts(
        campaign, now
    )


def restore(campaign: Campaign, version: Record, keep_shared: bool = False) -> None:
    """Restore a version of this record alone.

    That never shares it, and hides it if it would tell players anything.
    """
    now, restored = campaign.record(version.id), as_restored(campaign, version)
    parts = {key: getattr(restored, key) for key in ("name", "aliases", "tags", "body", "parent")}
    if would_reveal(campaign, version) and not keep_shared:
        parts["shared"] = False
    with campaign.edit(f"Restore an earlier version of {now.title}") as edit:
        records.update(edit, now.id, dict.fromkeys(now.fields) | restored.fields, "Restored", **parts)
