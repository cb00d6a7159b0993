"""What the journal and the log say about the past."""

from typing import Any

from msgspec import Struct

CAMPAIGN_SCOPE = ""
FIGHT_SCOPE = "fight"


def text_scope(record_id: str, key: str) -> str:
    return f"text:{record_id}:{key}"


class Step(Struct, frozen=True):
    """One labelled edit, as the history list shows it."""

    id: int
    label: str
    at: float
    undone: bool


class LogEntry(Struct, frozen=True):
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
        return any(not changed.isdisjoint(keys) for changed in self.keys.values())
