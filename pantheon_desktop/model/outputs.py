"""What all long work that ends in a file shares."""

from collections.abc import Callable
from pathlib import Path

from pantheon_desktop.model.errors import UserError

Progress = Callable[[int, int], object]  # how much is done, and out of how much


def quietly(done: int, total: int) -> None:
    """Progress that no one is watching."""


def spare_databases(path: Path, what: str) -> None:
    """One slip in a save dialog must not put `what` in a campaign's place."""
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(15) == b"SQLite format 3":
                raise UserError(f"“{path.name}” is a campaign or another database. Give {what} its own name.")
