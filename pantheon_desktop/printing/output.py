"""Saving a PDF whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from pantheon_desktop.model.errors import UserError


def save_pdf(path: Path, pdf: bytes) -> None:
    draft = path.parent / f".{os.getpid()}.pdf.part"
    try:
        if path.is_file():
            with path.open("rb") as existing:
                if existing.read(15) == b"SQLite format 3":
                    raise UserError(
                        f"“{path.name}” is a campaign or another database. Give the PDF its own name."
                    )
        draft.write_bytes(pdf)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise UserError(f"“{path}” cannot be written: {error.strerror}.") from error
