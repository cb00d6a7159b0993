"""Saving PDFs."""

from contextlib import ExitStack
from pathlib import Path

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.whole_files import Guard, check_target, is_stream, refuse_databases, writing
from pantheon_desktop.printing.jobs.catalogue import PdfFile

_OUR_MARK = b"/Creator (Pantheon Desktop)"


def _spare_all_but_our_pdfs(path: Path) -> None:
    refuse_databases(path)
    data = path.read_bytes()
    # A program that adds notes to a PDF appends them, with an ending of their own.
    if _OUR_MARK not in data or data.count(b"%%EOF") > 1:
        raise UserError(
            f"The players’ pages would replace “{path.name}”, which was not saved from here or has been "
            "edited since. Choose another name, or delete it first."
        )


def targets(first: Path, count: int) -> list[tuple[Path, Guard]]:
    """Give the checked name for each of a run's `count` files. The players' half goes beside the GM's."""
    check_target(first)
    if count == 1:
        return [(first, refuse_databases)]
    if is_stream(first):
        raise UserError(f"The GM’s pack is two files, so it cannot go to “{first}”. Give a file’s name.")
    second = first.with_name(f"{first.stem.removesuffix(' (GM)')} (players){first.suffix}")
    check_target(second, _spare_all_but_our_pdfs)  # Nobody chose this name, or was asked about it.
    return [(first, refuse_databases), (second, _spare_all_but_our_pdfs)]


def save(first: Path, files: list[PdfFile]) -> list[Path]:
    """Write the files. None takes its name until all are written."""
    chosen = targets(first, len(files))
    with ExitStack() as drafts:
        for (path, guard), file in zip(chosen, files, strict=True):
            drafts.enter_context(writing(path, guard)).write_bytes(file.pdf)
    return [path for path, _ in chosen]
