"""Reading what is dragged: a record from the navigator, or files from outside."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDropEvent

RECORD_MIME = "application/x-pantheon-record"


def dragged_record(data: QMimeData) -> str:
    """Return the id of the record being dragged, or "" if it is something else."""
    return bytes(data.data(RECORD_MIME).data()).decode(errors="replace")


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
