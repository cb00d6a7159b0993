"""Keeping every link on the record that was meant, whatever happens to names.

A link by name means what it meant when the edit began. So the texts are brought in line once, as the edit ends,
however many names it changed.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import count

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.campaign import news_events
from pantheon_desktop.markup.identities import by_other_name, is_own_name, other_name_used
from pantheon_desktop.markup.links import Link, link_to, rewrite_links
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, RecordSummary
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import map_values
from pantheon_desktop.store import diff, index, references
from pantheon_desktop.store.names import Names, keys_of
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.store import Transaction

States = Mapping[str, Record | None]  # by id; None where there is no such record
_TRACER = "\ufdd1"  # Unicode reserves it for such use
_TRACED = re.compile(f"{_TRACER}([0-9]+){_TRACER}")


def link_for(read: Queries, target: Record | RecordSummary) -> Link:
    """Return a link to the target, with a short id if it has a namesake."""
    return link_to(target.name, target.id[:SHORT_ID_LENGTH], len(read.named(target.name)) > 1)


def is_claimed(read: Queries, name: str) -> bool:
    """Return whether a link by this name already means someone, if only in the trash."""
    return bool(Names(read).claimants(name_key(name)))


def outgoing(read: Queries, record: Record) -> list[RecordSummary]:
    """List the records that this one links or refers to."""
    mentions = index.mentions(references.resolved(read, record))
    found = (read.summary(m) if isinstance(m, str) else read.resolve(m) for m in mentions)
    return list(dict.fromkeys(entry for entry in found if entry))


def possible_sources(read: Queries, targets: Iterable[str]) -> list[str]:
    """Return the records that may hold these link targets. Home's notes and threads are in no index."""
    return [*read.sources(targets), SETTINGS_ID]


def redirect(record: Record, change: Callable[[Link], Link | str], ids: Mapping[str, str | None]) -> Record:
    """Return the record with its links changed, and its references mapped. One mapped to None is cleared."""

    def in_value(_: Field, value: str) -> str | None:
        return ids[value] if value in ids else rewrite_links(value, change) if "[[" in value else value

    if not ids and "[[" not in diff.encode(record.fields):
        return replace(record, body=rewrite_links(record.body, change))
    fields = map_values(load_sheet(record.sheet), record.fields, in_value)
    return replace(record, fields={}, body=rewrite_links(record.body, change)).with_fields(fields)


def _naming(record: Record | None) -> object:
    return record and (record.name, record.aliases, record.trashed)


def with_changed_names(before: States, after: States) -> list[str]:
    return [key for key, new in after.items() if _naming(before[key]) != _naming(new)]


def _may_tell_new_name(old: Record, new: Record) -> bool:
    renumbered = new.kind == "session" and re.sub(r"\d+", "", old.name) == re.sub(r"\d+", "", new.name)
    return is_public(new) or renumbered or name_key(old.name) == name_key(new.name)


def _traced(link: Link, traced: list[Link]) -> Link:
    """Add the link to the list, and return a numbered stand-in that can be found again in what players get."""
    traced.append(link)
    return Link(f"{_TRACER}{len(traced) - 1}{_TRACER}")


def _tracers_in_sight(players: PlayerFilter, record: Record) -> set[int]:
    shown = players.record(record if _TRACER in record.body else replace(record, body=""))
    return set(map(int, _TRACED.findall(shown.body + diff.encode(shown.fields))))


def links_in_sight(read: Queries, record: Record) -> list[Link]:
    """Return the record's links that players can read today, as their own filter decides."""
    if not is_public(record):
        return []
    links = list[Link]()
    in_sight = _tracers_in_sight(PlayerFilter(read), redirect(record, lambda link: _traced(link, links), {}))
    return [link for number, link in enumerate(links) if number in in_sight]


class Relinker:
    """Rewrites links that were written for one state of the names, so that they mean the same in another."""

    def __init__(self, read: Queries, then: Names, now: Names) -> None:
        self._players = PlayerFilter(read)  # It remembers who is shared, which no relinking changes.
        self._then, self._now = then, now
        self._followed = cache(self._follow)

    def relinked(self, record: Record, chosen: Callable[[Link], bool] = bool) -> Record:
        """Return the record with its links updated.

        A link that players can read to a hidden record keeps its words.
        """
        is_read, delicate = is_public(record), list[Link]()

        def follow(link: Link) -> Link:
            if not chosen(link):
                return link
            if is_read and self._followed(link, True) != self._followed(link, False):
                return _traced(link, delicate)
            return self._followed(link, is_read)

        relinked = redirect(record, follow, {})
        if not delicate:
            return relinked
        in_sight = _tracers_in_sight(self._players, relinked)

        numbers, traced = count(), set(delicate)

        def settle(link: Link) -> Link:
            return self._followed(link, next(numbers) in in_sight) if link in traced else follow(link)

        return redirect(record, settle, {})

    def _follow(self, link: Link, is_read: bool) -> Link:
        meant = self._then.meaning(link)
        old, new = (self._then.record(meant), self._now.record(meant)) if meant else (None, None)
        if old is None or new is None:
            return link
        followed = link
        if is_own_name(link.name, old.name):
            lost = [name for name in (old.name, *old.aliases) if name_key(name) not in keys_of(new)]
            if other_name := other_name_used(link.label, new.name, lost):
                followed = by_other_name(link, other_name)
            elif old.name != new.name and (not is_read or _may_tell_new_name(old, new)):
                followed = replace(link, name=link_to(new.name, "", False).name)
        if followed.label == new.name and not is_own_name(followed.name, new.name) and old.name != new.name:
            followed = replace(followed, name=link_to(new.name, "", False).name)
        if followed != link and followed.label == followed.name:
            followed = replace(followed, label="")
        if self._now.claimants(name_key(followed.name)) != [new.id]:
            return replace(followed, short_id=new.short_id)
        is_renamed = (old.name, old.aliases) != (new.name, new.aliases)
        return replace(followed, short_id="") if is_renamed else followed


def keep_links(transaction: Transaction, read: Queries, unwritten: Mapping[str, Record]) -> None:
    """Rewrite the links whose meaning the transaction would otherwise change. Call it after its last write.

    The `unwritten` records take the place of the stored ones, and are written too.
    """
    if not (changed := with_changed_names(transaction.before, transaction.after)) and not unwritten:
        return
    before = dict(transaction.before)
    then, now = Names(read, {key: before[key] for key in changed}), Names(read)
    keys = {key for at in changed for state in (before, transaction.after) for key in keys_of(state[at])}
    renamed = {
        old.id: old
        for key in changed
        if (old := before[key]) and (new := transaction.after[key])
        if (old.name, old.aliases) != (new.name, new.aliases)
    }
    then.look_up(keys)
    owners = {key: claimants[0] for key in keys if (claimants := then.claimants(key))}
    now.look_up(owners)
    unsettled = [key for key, owner in owners.items() if owner in renamed or now.claimants(key) != [owner]]
    targets = {*map(index.by_name, unsettled), *(index.by_id(old.short_id) for old in renamed.values())}
    if not targets and not unwritten:
        return
    # A link that arrives with a new record of that name means it, and not an alias or someone in the trash.
    newcomers = {key for key in changed if before[key] is None}
    taken_over = {index.by_name(key) for key in unsettled if newcomers.intersection(now.holders(key)[:1])}
    relinker, target_of = Relinker(read, then, now), cache(index.target_of)
    relinked_pairs = []
    for stored in read.several([*possible_sources(read, targets), *unwritten]):
        source, arrived = unwritten.get(stored.id, stored), set[str]()
        if taken_over and source.id in before and source.id != SETTINGS_ID:
            arrived = (taken_over & index.link_targets(source)) - index.link_targets(before[source.id])

        def is_chosen(link: Link, arrived: set[str] = arrived) -> bool:
            return target_of(link) in targets and target_of(link) not in arrived

        if (relinked := relinker.relinked(source, is_chosen)) != stored:
            transaction.rewrite(stored, relinked)
        if relinked != source:
            relinked_pairs.append((source, relinked))
    for source, relinked in relinked_pairs:  # Last, or relinking an event would put its old name back.
        news_events.follow_page(transaction, read, source, relinked)


def marked_by_former_names(read: Queries) -> list[Record]:
    """Return the records that must change before the history goes, for it alone knows a label to be a former name."""
    names, former_names = Names(read), cache(read.former_names)

    def mark(link: Link) -> Link:
        meant = names.meaning(link) if link.label else None
        if not meant or not (target := names.record(meant)) or not is_own_name(link.name, target.name):
            return link
        other_name = other_name_used(
            link.label, target.name, sorted(former_names(meant).difference(target.aliases))
        )
        return replace(by_other_name(link, other_name), short_id=target.short_id) if other_name else link

    everything = (*read.records(), *read.several(entry.id for entry in read.trash()))
    return [marked for record in everything if (marked := redirect(record, mark, {})) != record]
