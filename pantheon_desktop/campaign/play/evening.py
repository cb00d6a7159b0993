"""Running an evening: which scene is in play, and what the party hears and sees in it."""

from pantheon_desktop.campaign import clocks, records, references
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import adventures, attendance, game_sessions
from pantheon_desktop.campaign.play.recaps import BEGUN, SHOWN
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import HEARD


def last_begun(campaign: Campaign, scenes: list[Record]) -> LogEntry | None:
    """Return the log's row for whichever of these scenes was begun last, and is still ticked as played."""
    played = (scene for scene in scenes if scene.fields.get("played"))
    rows = (
        row for scene in played for row in campaign.read.log.about(scene.id, "scene") if row.data.get(BEGUN)
    )
    return max(rows, key=lambda row: row.place or 0, default=None)


def scene_in_play(campaign: Campaign, scenes: list[Record]) -> str | None:
    row = last_begun(campaign, scenes)
    return row.record if row and campaign.session_id and row.session == campaign.session_id else None


def scene_to_open(campaign: Campaign, scenes: list[Record]) -> Record | None:
    """Return the scene where play stopped, or else the first that has not been played."""
    row = last_begun(campaign, scenes)
    stopped = (scene for scene in scenes if row and scene.id == row.record)
    waiting = (scene for scene in scenes if not scene.fields.get("played"))
    return next(stopped, None) or next(waiting, None) or (scenes[-1] if scenes else None)


def next_scene(scenes: list[Record], scene_id: str) -> Record | None:
    """Return the next scene that has not been played, going round to any that were skipped."""
    at = [scene.id for scene in scenes].index(scene_id)
    return next(
        (scene for scene in (*scenes[at + 1 :], *scenes[:at]) if not scene.fields.get("played")), None
    )


def likeliest_adventure(campaign: Campaign) -> Record | None:
    """Return an adventure that is under way, or else one that is planned, or else any."""
    rank = {adventures.UNDER_WAY: 0, adventures.FINISHED: 2}
    found = campaign.read.records(["adventure"])
    return min(found, key=lambda one: rank.get(str(one.fields.get("progress")), 1), default=None)


def clocks_at_hand(
    campaign: Campaign, adventure: Record | None, scene: Record | None
) -> list[clocks.OwnedClock]:
    """List the clocks of the adventure, of whom it foils, and of the scene with its place and cast."""
    owners: list[object] = []
    if adventure:
        owners += [adventure.id, references.resolved(campaign, adventure).fields.get("foils")]
    if scene:
        fields = references.resolved(campaign, scene).fields
        owners += [scene.id, fields.get("place"), *(row.get("who") for row in rows_field(fields, "cast"))]
    found = map(campaign.read.get, dict.fromkeys(filter(is_id, owners)))
    return [clock for owner in found if owner and not owner.trashed for clock in clocks.of_record(owner)]


def begin_scene(campaign: Campaign, scene_id: str) -> None:
    """Put a scene in play. If no game session is running, start one for the whole party first."""
    started = (
        None if campaign.session_id else game_sessions.start(campaign, None, attendance.present(campaign))
    )
    with campaign.edit(f"Play {campaign.name_of(scene_id)}") as edit:
        if started:
            edit.notices.append(f"{started.title} has begun. What happens now goes into its recap.")
        adventures.note_played(edit, scene_id, {BEGUN: True})


def mark_heard(campaign: Campaign, adventure_id: str, key: str, at: int, heard: bool) -> None:
    """Tick or untick a rumour or a clue."""
    rows = rows_field(campaign.record(adventure_id).fields, key)
    if at >= len(rows):
        raise UserError("That is no longer in the adventure.")
    others = {column: value for column, value in rows[at].items() if column != HEARD}
    rows[at] = others | {HEARD: True} if heard else others
    words = shortened(plain_words(str(others.get("name", ""))), 40)
    with campaign.edit(f"Mark “{words}” as {'heard' if heard else 'not heard'}") as edit:
        records.update(edit, adventure_id, {key: rows})


def note_shown(campaign: Campaign, record_id: str, picture_only: bool) -> None:
    """Log what was put on the player screen, once in a game session. A picture alone gives players no name."""
    if not (campaign.session_id and campaign.writable):
        return
    title = campaign.name_of(record_id)
    text = f"They were shown a picture of {title}" if picture_only else f"They were shown {title}"
    earlier = campaign.read.log.about(record_id, SHOWN)
    if not any(row.session == campaign.session_id and row.text == text for row in earlier):
        with campaign.edit(f"Note that {title} was shown") as edit:
            edit.log(SHOWN, text, record_id, public=None if picture_only else text)
