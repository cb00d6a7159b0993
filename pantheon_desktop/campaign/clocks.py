"""Adding, ticking and finding clocks. A clock is addressed by its record and its place among that record's."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.clocks import (
    CLOCKS,
    DAILY,
    EACH_TURN,
    LARGEST_SIZE,
    MILESTONES,
    MONTHLY,
    REACHED,
    WEEKLY,
    Clock,
    clocks_in,
    has_clocks,
)
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.store import field_queries


class OwnedClock(Struct, frozen=True):
    """A clock, and where it is kept."""

    owner: Record  # It may lack its text and its other fields.
    at: int
    clock: Clock


def of_record(record: Record) -> list[OwnedClock]:
    if not has_clocks(record.sheet):
        return []
    return [OwnedClock(record, at, clock) for at, clock in enumerate(clocks_in(record.fields))]


def all_clocks(campaign: Campaign) -> list[OwnedClock]:
    """List every clock outside the trash, by its owner's name. Those of a finished adventure have stopped."""

    def is_over(owner: Record) -> bool:
        return owner.kind == "adventure" and campaign.record(owner.id).fields.get("progress") == "Finished"

    owners = (owner for owner in field_queries.with_clocks(campaign.read) if not is_over(owner))
    return [owned for owner in owners for owned in of_record(owner)]


def set_built_in(edit: Edit, record_id: str, changes: Fields) -> None:
    """Set fields of the contest, but never over a field that the GM's own sheet has by the same name."""
    record = edit.campaign.record(record_id)
    own, built_in = load_sheet(record.sheet).fields, load_sheet(record.kind).fields
    for key in changes.keys() & own.keys():
        if own[key] != built_in.get(key):
            raise UserError(
                f"The contest needs the field “{own[key].title}”, and your sheet for {record.title} has one of"
                " its own. Rename yours in the sheet’s designer. Nothing was changed."
            )
    edit.set(record_id, changes)


def put(edit: Edit, record_id: str, at: int | None, clock: Clock | None) -> None:
    """Replace the clock at a place. With no place, add it; with no clock, remove the one there."""
    record = edit.campaign.record(record_id)
    if not has_clocks(record.sheet):
        raise UserError(
            f"The sheet of {record.title} has a field of its own called Clocks. Rename that first."
        )
    rows = rows_field(record.fields, CLOCKS)
    if at is not None and at >= len(rows):
        raise UserError("That clock is no longer there.")
    start, end = (len(rows), len(rows)) if at is None else (at, at + 1)
    rows[start:end] = [clock.as_row()] if clock else []
    edit.set(record_id, {CLOCKS: rows or None})
    if (
        clock
        and clock.ticks == MILESTONES
        and len(reached := rows_field(record.fields, REACHED)) != clock.count
    ):
        reached += [{"name": "A milestone"} for _ in range(clock.count - len(reached))]
        set_built_in(edit, record_id, {REACHED: reached[: clock.count] or None})


def put_ticked_by(edit: Edit, record_id: str, ticks: str, clock: Clock | None) -> None:
    """Add, replace or remove the one clock of a record that is ticked in this way."""
    clocks = clocks_in(edit.campaign.record(record_id).fields)
    at = next((at for at, other in enumerate(clocks) if other.ticks == ticks), None)
    if clock != (None if at is None else clocks[at]):
        put(edit, record_id, at, clock)


def save(campaign: Campaign, record_id: str, at: int | None, clock: Clock) -> None:
    """Add or change a clock, as one undo step."""
    if not (name := " ".join(clock.name.split())):
        raise UserError("Give the clock a name, such as “The torch burns down”.")
    if not 1 <= clock.size <= LARGEST_SIZE:
        raise UserError(f"A clock has from 1 to {LARGEST_SIZE} segments.")
    with campaign.edit(f"{'Add' if at is None else 'Change'} the clock “{name}”") as edit:
        put(edit, record_id, at, replace(clock, name=name, count=min(clock.count, clock.size)))


def clock_at(campaign: Campaign, record_id: str, at: int) -> Clock:
    clocks = clocks_in(campaign.record(record_id).fields)
    if at >= len(clocks):
        raise UserError("That clock is no longer there.")
    return clocks[at]


def remove(campaign: Campaign, record_id: str, at: int) -> None:
    with campaign.edit(f"Remove the clock “{clock_at(campaign, record_id, at).title}”") as edit:
        put(edit, record_id, at, None)


def _advance(edit: Edit, owned: OwnedClock, steps: int) -> bool:
    """Move a clock, and return whether that filled it."""
    before = owned.clock
    after = replace(before, count=min(max(before.count + steps, 0), before.size))
    if after == before:
        return False
    put(edit, owned.owner.id, owned.at, after)
    if after.is_full:
        text = f"The clock “{after.title}” is full"
        is_known = owned.owner.shared and not after.secret
        edit.log("outcome", text, owned.owner.id, public=text if is_known else None)
    return after.is_full


def _announce(edit: Edit, filled: list[OwnedClock]) -> None:
    if filled:
        names = listed([f"“{plain_words(owned.clock.title)}”" for owned in filled])
        edit.notices.append(f"The clocks {names} are full." if filled[1:] else f"The clock {names} is full.")


def tick(campaign: Campaign, record_id: str, at: int, steps: int = 1) -> None:
    """Fill segments, or empty them if `steps` is negative, as one undo step."""
    owned = OwnedClock(campaign.record(record_id), at, clock_at(campaign, record_id, at))
    with campaign.edit(f"{'Tick' if steps > 0 else 'Turn back'} “{owned.clock.title}”") as edit:
        advance_all(edit, [(owned, steps)])


def advance_all(edit: Edit, moves: Iterable[tuple[OwnedClock, int]]) -> None:
    """Fill each clock by its number of segments, and say which are full."""
    _announce(edit, [owned for owned, steps in moves if _advance(edit, owned, steps)])


def due_each_turn(campaign: Campaign) -> list[OwnedClock]:
    return [one for one in all_clocks(campaign) if one.clock.ticks == EACH_TURN and not one.clock.is_full]


def pass_days(edit: Edit, first: int, last: int) -> None:
    """Tick the calendar's clocks once for each day, week and month that begins after `first`, up to `last`."""
    calendar = edit.campaign.calendar
    start, end = calendar.date(first), calendar.date(last)
    week = len(calendar.weekdays) or 7
    first_weekday = (calendar.weekday(start) or 0) if calendar.weekdays else first % week
    months = (end.year - start.year) * len(calendar.months) + end.month - start.month
    steps = {DAILY: last - first, WEEKLY: (first_weekday + last - first) // week, MONTHLY: months}
    advance_all(edit, [(one, steps.get(one.clock.ticks, 0)) for one in all_clocks(edit.campaign)])
