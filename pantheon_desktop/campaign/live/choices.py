"""What a dialog offers for building a query: the fields that records have, and their usual values."""

from collections import Counter

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.store import field_queries
from pantheon_desktop.store.query.fields import query_field
from pantheon_desktop.store.query.sql import QueryRun
from pantheon_desktop.store.query.values import Item, items_in

MOST_READ, MOST_OFFERED = 2000, 200  # records, and values


def fields_on(campaign: Campaign, shelves: list[str]) -> list[Field]:
    """Return by title the fields of these shelves' sheets, and those that an import gave to their records."""
    shelves = shelves or [shelf for shelf in campaign.shelves if shelf not in INTERNAL]
    stored = field_queries.stored_keys(campaign.read, shelves)
    found: dict[str, Field] = {}
    if len(kinds := {campaign.shelves[shelf].kind for shelf in shelves if shelf in campaign.shelves}) == 1:
        found |= campaign.sheet_for(kinds.pop()).fields
    for sheet, key in stored:  # No sheet says what an imported field holds, so it is not typed over.
        found.setdefault(key, load_sheet(sheet).fields.get(key) or Field(key, locked=True))
    usable = (
        field
        for field in found.values()
        if field.type != "picture" and field.key != FORMER_KINDS and title_key(field.key)
    )
    return sorted(usable, key=lambda field: sort_key(field.title))


def title_of(name: str) -> str:
    """Return the title of the field that a query names."""
    return query_field(name).title


def row_names(rows: object) -> list[Item]:
    """Return what stands for each row of a table, where that must fit in a cell."""
    return [*items_in(rows, whole_rows=False)]


def usual_values(campaign: Campaign, shelves: list[str], name: str) -> list[str]:
    """Return what a field holds on these shelves, the commonest first."""
    ids = [entry.id for entry in campaign.read.summaries(shelves or list(campaign.shelves), MOST_READ)]
    with QueryRun(campaign.read) as run:
        counts = Counter(item for (items,) in run.cells(ids, [name]).values() for item in items)
        words = (run.words(item) for item, _ in counts.most_common(MOST_OFFERED))
        return [one for one in dict.fromkeys(words) if len(one) < 80]
