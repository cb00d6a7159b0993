"""Refusing to undo or redo one edit on its own when later edits build on it.

The journal itself notices two edits to the same value. This notices what ties different records together: links,
references, sheets and the calendar.
"""

from collections import Counter
from collections.abc import Iterator

from pantheon_desktop.audience.player_filter import is_public
from pantheon_desktop.campaign.links import States, links_in_sight, possible_sources, with_changed_names
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import Step
from pantheon_desktop.model.kinds import DESIGN, IMPORTS_ID, INTERNAL, SETTINGS_ID
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, learn_design, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.rules.calendar import calendar_of
from pantheon_desktop.store import diff, index
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.names import Names, keys_of
from pantheon_desktop.store.past import differing
from pantheon_desktop.store.queries import Queries


def check_replay(read: Queries, journal: Journal, step: Step) -> None:
    """Raise a UserError with the reason if undoing or redoing the step would spoil later work."""
    position = int(read.select("SELECT position FROM edits WHERE id = ?", step.id)[0][0] or step.id)
    if position == journal.position() or not (since := differing(read, position)):
        return
    changes = journal.changes(step.id)
    before: dict[str, Record | None] = dict.fromkeys(changes) | {r.id: r for r in read.several(changes)}
    then = before | {key: old for key, (old, _) in since.items()}
    try:
        after = {key: diff.apply(key, before[key], own, not step.undone) for key, own in changes.items()}
        then |= {key: diff.apply(key, then[key], own, not step.undone) for key, own in changes.items()}
    except diff.Mismatch:
        return  # The store refuses, and names the edit that clashes.
    for record in filter(None, (*then.values(), *after.values())):
        learn_design(record)
    if reason := next(_Replay(read, before, after, then, dict(since)).objections(), None):
        verb = "redone" if step.undone else "undone"
        raise UserError(
            f"“{step.label}” cannot be {verb} on its own. {reason} "
            "Undo the later edit first, in Edit ▸ History. Nothing was changed."
        )


def _title(record: Record) -> str:
    return {SETTINGS_ID: "Home"}.get(record.id) or (
        f"The {record.kind}" if record.kind in INTERNAL else f"“{record.title}”"
    )


def _links(record: Record | None) -> Counter[Link]:
    found = index.mentions(record) if record and record.kind not in set(INTERNAL) - {SETTINGS_ID} else []
    return Counter(Link(link.name, link.short_id) for link in found if isinstance(link, Link))


def _values(record: Record | None) -> set[tuple[str, str]]:
    """Return each id and date that the record holds, with which of the two it is."""
    found = set[tuple[str, str]]()

    def collect(field: Field, value: str) -> None:
        if is_id(value):
            found.add(("id", value))
        elif field.type == "date" or (record and record.id == SETTINGS_ID and field.key == "date"):
            found.add(("date", value))

    if record and record.kind not in (IMPORTS_ID, DESIGN):
        map_values(load_sheet(record.sheet), {**record.fields, "@parent": record.parent}, collect)
    return found


def _redesigned(old: Names, new: Names, ids: States) -> set[str]:
    """Return the kinds whose sheet differs between two states."""
    pairs = ((old.record(key), new.record(key)) for key in ids)
    designs = (was or now for was, now in pairs if was != now)
    return {load_sheet(record.id).kind for record in designs if record and record.kind == DESIGN}


class _Replay:
    """Three states: the present, the state that the replay would leave, and the one that it was meant to return to."""

    def __init__(
        self,
        read: Queries,
        before: States,
        after: States,
        then: States,
        since: dict[str, tuple[Record | None, Record | None]],
    ) -> None:
        self._read, self._before, self._after, self._since = read, before, after, since
        self._now, self._next, self._then = Names(read), Names(read, after), Names(read, then)
        self._renamed = with_changed_names(before, after)

    def objections(self) -> Iterator[str]:
        yield from self._about_sheets()
        yield from self._about_values()
        yield from self._about_links()
        yield from self._about_hidden_names()

    def _about_sheets(self) -> Iterator[str]:
        by_step = _redesigned(Names(self._read, self._before), self._next, self._after)
        later = _redesigned(self._then, self._next, {key: now for key, (_, now) in self._since.items()})
        for kind in by_step & later:
            yield f"The sheet for “{kind}” has been changed again since."
        if by_step:
            for old, now in self._since.values():
                is_filled_in = now and (not old or (old.sheet, old.fields) != (now.sheet, now.fields))
                if now and is_filled_in and load_sheet(now.sheet).kind in by_step:
                    yield f"{_title(now)} has been made or filled in on that sheet since."
        if later:
            for key, new in self._after.items():
                old = self._before[key]
                gains_values = new and (not old or new.fields.keys() - old.fields.keys())
                if new and gains_values and load_sheet(new.sheet).kind in later:
                    yield f"The sheet of {_title(new)} has been changed or removed since."

    def _about_values(self) -> Iterator[str]:
        """Yield objections about ids and dates.

        What later edits wrote must hold as it does now, and what the replay brings back as it did then.
        """
        settings = (names.record(SETTINGS_ID) for names in (self._now, self._then, self._next))
        now, then, following = (calendar_of(record.fields if record else {}) for record in settings)
        removes = any(new is None for new in self._after.values())
        for key in (*self._after, *(self._since if removes or now != following else ())):
            if not (record := self._next.record(key)):
                continue
            values = _values(record)
            brought_back = values - _values(self._before[key]) if key in self._before else set()
            for what, value in values:
                is_back = (what, value) in brought_back
                if what == "date" and (then if is_back else now).read(value) and not following.read(value):
                    yield f"{_title(record)} would have a date that its calendar lacks: {value}."
                other = (self._then if is_back else self._now).record(value) if what == "id" else None
                if other and not self._next.record(value):
                    yield f"{_title(record)} would point at {_title(other)}, which would not exist."
            if ("id", record.parent) in brought_back and self._is_inside_itself(record):
                yield f"{_title(record)} would be inside itself."

    def _is_inside_itself(self, record: Record) -> bool:
        line, above = set[str](), record.parent
        while above and above not in line and (parent := self._next.record(above)):
            line.add(above)
            above = parent.parent
        return record.id in line

    def _about_links(self) -> Iterator[str]:
        states = [state for key in self._renamed for state in (self._before[key], self._after[key]) if state]
        targets = {index.by_name(key) for state in states for key in keys_of(state)}
        targets |= {index.by_id(state.short_id) for state in states}
        for key in dict.fromkeys((*self._after, *(possible_sources(self._read, targets) if targets else ()))):
            if not (record := self._next.record(key)):
                continue
            has, had = _links(self._now.record(key)), _links(self._then.record(key))
            for link, times in _links(record).items():
                meaning = self._next.meaning(link)
                meant_now, meant_then = self._now.meaning(link), self._then.meaning(link)
                if times > has[link] and meant_then not in (None, meaning):
                    yield (
                        f"It would bring back a link to “{link.name}” in {_title(record)}, "
                        "and that record has been renamed or replaced since."
                    )
                goes_back = times <= had[link] and meaning == meant_then
                if has[link] and meant_now not in (None, meaning) and not goes_back:
                    where = "to another record" if meaning else "nowhere"
                    yield f"The link to “{link.name}” in {_title(record)} would lead {where}."

    def _about_hidden_names(self) -> Iterator[str]:
        """Yield objections about names that would leak.

        A rename follows links only where players could not read them, and what they can read may have
        changed.
        """
        pairs = ((self._before[key], self._after[key]) for key in self._renamed)
        hidden = {
            new.name for old, new in pairs if old and new and old.name != new.name and not is_public(new)
        }

        def public_names(record: Record | None) -> set[str]:
            return {link.words for link in links_in_sight(self._read, record)} if record else set()

        if not hidden:
            return
        for key, record in self._after.items():
            if record and (names := public_names(record) & hidden):
                for name in names - public_names(self._before[key]) - public_names(self._then.record(key)):
                    yield f"Players would read the hidden name “{name}” in {_title(record)}."
