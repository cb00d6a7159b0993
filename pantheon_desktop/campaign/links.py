"""Keeping every link on the record that was meant, whatever happens to names."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from pantheon_desktop.markup.links import Link, link_to, rewrite_links
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Entry, Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import map_values
from pantheon_desktop.store import index
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.store import Transaction


def link_for(read: Queries, target: Record | Entry) -> Link:
    return link_to(target.name, target.id[:SHORT_ID_LENGTH], len(read.named(target.name)) > 1)


def outgoing(read: Queries, record: Record) -> list[Entry]:
    found = (read.entry(m) if isinstance(m, str) else read.resolve(m) for m in index.mentions(record))
    return list(dict.fromkeys(entry for entry in found if entry))


def put_keeping_links(transaction: Transaction, read: Queries, new: Record) -> None:
    old = read.get(new.id)
    had, has = index.name_keys(old), index.name_keys(new)
    renamed = old is not None and old.name != new.name
    if had == has and not renamed:
        transaction.put(new)
        return
    # Whom each affected name leads to must be asked before the write changes the answer.
    affected = {key for key in had | has if had.get(key) != has.get(key)}
    if old and renamed:
        affected.add(name_key(old.name))
    owners = {key: found[0].id for key in affected if (found := read.named(key))}
    transaction.put(new)
    own_link = link_for(read, new)
    old_names = (
        {name_key(link_to(old.name, "", False).name), name_key(old.name)} if old and renamed else set()
    )

    def follow(link: Link) -> Link:
        key = name_key(link.name)
        is_own = link.short_id == new.short_id if link.short_id else owners.get(key) == new.id
        if is_own and not new.trashed and (key in old_names or (not link.short_id and key not in has)):
            # Players must not learn a hidden record's new name from a text that they may read.
            harmless = new.shared or new.kind == "session"
            label = link.label or ("" if harmless and key in old_names else link.name)
            return Link(
                own_link.name, own_link.short_id, link.heading, "" if label == own_link.name else label
            )
        if not link.short_id and key in owners and [e.id for e in read.named(key)] not in ([], [owners[key]]):
            return replace(link, short_id=owners[key][:SHORT_ID_LENGTH])
        return link

    for source in read.several(read.sources([index.by_id(new.short_id), *map(index.by_name, owners)])):
        if (rewritten := redirect(source, follow, {})) != source:
            transaction.put(rewritten)


def redirect(record: Record, change: Callable[[Link], Link | str], ids: Mapping[str, str | None]) -> Record:
    """The record with its links changed, and its references mapped. One mapped to None is cleared."""

    def in_value(_: Field, value: str) -> str | None:
        return ids[value] if value in ids else rewrite_links(value, change) if "[[" in value else value

    fields = map_values(load_sheet(record.sheet), record.fields, in_value)
    return replace(record, fields={}, body=rewrite_links(record.body, change)).with_fields(fields)
