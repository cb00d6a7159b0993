"""The values that the undo journal and the campaign's log return."""

from typing import Any

from msgspec import Struct

CAMPAIGN_SCOPE = ""
FIGHT_SCOPE = "fight"


def text_scope(record_id: str, key: str) -> str:
    """Return the undo scope of one text of a record."""
    return f"text:{record_id}:{key}"


class Step(Struct, frozen=True):
    """One labelled edit, as the history list shows it."""

    id: int
    label: str
    at: float
    undone: bool


class LogEntry(Struct, frozen=True):
    """One row of the campaign's log, such as a roll or a reveal."""

    topic: str
    text: str
    record: str | None = None
    other: str | None = None
    data: dict[str, Any] = {}
    shared: bool = False  # players know of it, in the words of data["public"] if there are any
    session: str | None = None
    id: int | None = None
    place: int | None = None  # in the order of events


class ChangeSet(Struct, frozen=True):
    """What one transaction did. `keys` maps each record id to the names of its changed parts."""

    edit: int
    keys: dict[str, frozenset[str]]
    shelves: frozenset[str]
    logged: bool

    def touches(self, *keys: str) -> bool:
        """Tell whether any record changed in one of these parts."""
        return any(not changed.isdisjoint(keys) for changed in self.keys.values())
