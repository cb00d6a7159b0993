"""The few reads on which `Queries` builds its lookups of names and references."""

from collections.abc import Iterable
from typing import Any, Protocol

from pantheon_desktop.model.records import Record


class SqlReader(Protocol):
    """Runs a query, or fetches records by id. `Queries` is one."""

    def select(self, sql: str, *parameters: object) -> list[Any]: ...

    def get(self, record_id: str) -> Record | None: ...

    def several(self, ids: Iterable[str]) -> list[Record]: ...
