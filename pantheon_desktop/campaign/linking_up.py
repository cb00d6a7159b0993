"""Turning a name in a reference field into a link, once one record answers to it."""

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Entry, Record
from pantheon_desktop.store import index, references
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.references import NamedReference
from pantheon_desktop.store.transaction import Transaction


def _names(record: Record | None) -> set[tuple[str, str, bool]]:
    if record is None:
        return set()
    return {(record.kind, key, is_alias) for key, is_alias in index.name_keys(record).items()}


def link_up(transaction: Transaction, read: Queries) -> None:
    """Link the names that this edit has written, and those that it has given a meaning. Call it last."""
    holders: set[str] = set()
    changed: set[str] = set()
    renamed: dict[str, Entry] = {}  # by the link targets of their former names
    for record_id, new in transaction.after.items():
        old = transaction.before[record_id]
        if new and references.names_in(new):
            holders.add(record_id)
        for kind, key, _ in _names(old) ^ _names(new):
            changed.update(references.targets_for(kind, [key]))
        if old and new and old.name and old.name != new.name and not new.trashed:
            former = Entry(old.id, old.kind, old.name, old.shared)
            renamed |= dict.fromkeys(references.targets_for(old.kind, [old.name]), former)
    if changed:
        holders |= {SETTINGS_ID, *read.sources(changed)}  # The index leaves the settings out.
    resolver = references.Resolver(read)

    def find(named: NamedReference) -> str | None:
        found = resolver.candidates(named) or [renamed[key] for key in named.targets if key in renamed]
        return found[0].id if len(found) == 1 and named.may_become(found[0]) else None

    for record in read.several(holders) if holders else ():
        if (linked := references.replace_names(record, find)) is not record:
            transaction.put(linked)
