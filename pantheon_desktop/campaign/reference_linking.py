"""Turning a name in a reference field into a link, once one record answers to it."""

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record, RecordSummary
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_system
from pantheon_desktop.store import index, references
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.references import NamedReference
from pantheon_desktop.store.transaction import Transaction


def _names(record: Record | None) -> set[tuple[str, str, bool]]:
    if record is None:
        return set()
    return {(record.kind, key, is_alias) for key, is_alias in index.name_keys(record).items()}


def _followed(old: Record, linked: Record, read: Queries) -> Record:
    """Add what the rules draw from a newly linked record, as they do when the GM picks it."""
    if not (system_id := load_sheet(linked.sheet).system):
        return linked
    settings = read.get(SETTINGS_ID)
    system = load_system(system_id, Rulebook(Settings(settings.fields).house_rules if settings else {}))
    changes = {key: value for key, value in linked.fields.items() if value != old.fields.get(key)}
    return linked.with_fields(system.follow(changes, read) | linked.fields)


def link_up(transaction: Transaction, read: Queries) -> None:
    """Link the names that this edit has written, and those that it has given a meaning. Call it last."""
    holders: set[str] = set()
    changed: set[str] = set()
    renamed: dict[str, RecordSummary] = {}  # by the link targets of their former names
    for record_id, new in transaction.after.items():
        old = transaction.before[record_id]
        if new and references.names_in(new):
            holders.add(record_id)
        for kind, key, _ in _names(old) ^ _names(new):
            changed.update(references.targets_for(kind, [key]))
        if old and new and old.name and old.name != new.name and not new.trashed:
            former = RecordSummary(old.id, old.kind, old.name, old.shared)
            renamed |= dict.fromkeys(references.targets_for(old.kind, [old.name]), former)
    if changed:
        holders |= {SETTINGS_ID, *read.sources(changed)}  # The index leaves the settings out.
    if not holders:
        return
    resolver = references.Resolver(read)

    def find(named: NamedReference) -> str | None:
        found = resolver.candidates(named) or [renamed[key] for key in named.targets if key in renamed]
        return found[0].id if len(found) == 1 and named.may_become(found[0]) else None

    for record in read.several(holders):
        if (linked := references.replace_names(record, find)) is not record:
            transaction.put(_followed(record, linked, read))
