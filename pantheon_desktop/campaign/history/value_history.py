"""A record's numbers over time."""

from itertools import groupby

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history.past import Version, moments, versions
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.model.belongings import SILVER
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import NUMERIC, Field, load_sheet

MOST_PLOTTED = 8


def _plotted_fields(record: Record) -> list[Field]:
    """Return what is earned or spent, if the sheet has more of that than silver; otherwise its ratings and numbers."""
    numbers = [f for f in load_sheet(record.sheet).fields.values() if f.type in NUMERIC and not f.locked]
    if SILVER not in record.fields:
        numbers = [field for field in numbers if field.key != SILVER]
    lasting = [field for field in numbers if not field.pencil and not field.gm_only]
    earned = [field for field in numbers if field.ledger]
    return (earned if any(field.key != SILVER for field in earned) else lasting)[:MOST_PLOTTED]


class ValueHistory(Struct, frozen=True):
    """Numbers over time. A value is None where it had none."""

    labels: list[str]
    lines: dict[str, list[int | None]]
    tops: dict[str, int] = {}  # where the rules stop


def value_history_of(campaign: Campaign, record_id: str, history: list[Version]) -> ValueHistory:
    """Return the numbers at the record's start, after each game session, and now.

    Until a game session has ended, there is a point for each change.
    """
    record = campaign.record(record_id)
    fields, oldest_first = _plotted_fields(record), history[::-1]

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
        points.append((str(game_sessions.number(moment.session)), values(then)))
    if not ends:
        for version in oldest_first[1:]:
            if values(version.after) != points[-1][1]:
                points.append(("", values(version.after)))
        if len(points) > 1:
            points.pop()
    points.append(("Now", values(record)))
    lines = {field.title: [own[at] for _, own in points] for at, field in enumerate(fields)}
    known = {title: own for title, own in lines.items() if set(own) != {None}}
    return ValueHistory(
        [label for label, _ in points], known, {field.title: field.max or 1 for field in fields}
    )


def rating_changes(campaign: Campaign, record: Record) -> dict[str, list[int]]:
    """Return the values that each rating has had, oldest first, by title. One that has not moved is left out."""
    standing = campaign.journal.standing_edits(record.id)
    kept = [version for version in versions(campaign, record.id) if version.step.id in standing]
    edits = [(one.before.fields, one.after.fields) for one in reversed(kept) if one.before and one.after]
    found = {}
    for key, field in load_sheet(record.sheet).fields.items():
        if field.type == "rating":
            earlier = (before.get(key) for before, after in edits if before.get(key) != after.get(key))
            known = (value for value in (*earlier, record.fields.get(key)) if type(value) is int)
            if len(course := [value for value, _ in groupby(known)]) > 1:
                found[field.title] = course
    return found
