"""The few reads on which `Queries` builds its lookups of names and references."""

from collections.abc import Iterable
from typing import Any, Protocol

import msgspec

from pantheon_desktop.model.records import Record

ANY = "(SELECT value FROM json_each(?))"


def as_list(values: Iterable[str]) -> str:
    """Encode values as the JSON parameter that `ANY` takes."""
    return msgspec.json.encode(list(values)).decode()


class SqlReader(Protocol):
    """Runs a query, or fetches records by id. `Queries` is one."""

    def select(self, sql: str, *parameters: object) -> list[Any]: ...

    def get(self, record_id: str) -> Record | None: ...

    def several(self, ids: Iterable[str]) -> list[Record]: ...
