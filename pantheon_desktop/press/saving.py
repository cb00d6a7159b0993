"""Saving PDFs whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.outputs import spare_databases
from pantheon_desktop.press.layouts import Printed


def beside(path: Path) -> Path:
    """Where the players' half of a pack goes, given where the GM's does."""
    return path.with_name(f"{path.stem.removesuffix(' (GM)')} (players){path.suffix}")


def _check(path: Path) -> None:
    if path.is_dir():
        raise UserError(f"“{path}” cannot be written: it is a folder.")
    spare_databases(path, "the PDF")


def save(first: Path, files: list[Printed]) -> list[Path]:
    """No file takes its name until all are written."""
    paths = [first, beside(first)] if files[1:] and first.name else [first]
    drafts = [first.parent / f".{os.getpid()}-{at}.pdf.part" for at in range(len(paths))]
    path = first
    try:
        for path, draft, file in zip(paths, drafts, files, strict=False):
            _check(path)
            draft.write_bytes(file.pdf)
        for path, draft in zip(paths, drafts, strict=True):
            draft.replace(path)
    except OSError as error:
        raise UserError(f"“{path}” cannot be written: {error.strerror}.") from error
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()
    return paths
