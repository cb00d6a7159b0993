"""Attaching files to records, and getting them out again."""

import hashlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.records import MAX_NAME
from pantheon_desktop.model import whole_files
from pantheon_desktop.model.attached_files import (
    PART_BYTES,
    AttachedFile,
    check_size,
    ending_of,
    file_of,
    parts_in,
)
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.records import Record, RecordSummary, new_id
from pantheon_desktop.model.text import counted
from pantheon_desktop.store.file_parts import FileStream

__all__ = ["FileStream"]  # for the window, which may not import the store

Steps = Generator[tuple[int, int], None, None]  # each says how much is done, and out of how much
PARTS_AT_A_TIME = 4  # in one commit


def parts_on_disk(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as stream:
            yield from parts_in(stream)
    except OSError as error:
        raise UserError(f"“{path.name}” cannot be read: {error.strerror}.") from error


def checked_rows(
    name: str, file: AttachedFile, parts: Iterable[bytes]
) -> Iterator[tuple[str, int, int, bytes]]:
    """Yield the rows that store a file. The last, which makes it count, comes only if the hash is right."""
    hashed, start, last = hashlib.sha256(), 0, b""
    for part in parts:
        hashed.update(part)
        if start + len(part) < file.size and len(part) == PART_BYTES:
            yield file.digest, start, file.size, part
        start, last = start + len(part), part
    if hashed.hexdigest() != file.digest or start != file.size:
        raise UserError(f"“{name}” changed while it was being read. Try again.")
    yield file.digest, start - len(last), file.size, last


def add_contents(edit: Edit, name: str, file: AttachedFile, parts: Iterable[bytes]) -> Iterator[None]:
    """Store a file's contents within an edit, unless they are there. It yields after each part."""
    if edit.campaign.read.open_file(file.digest) is None:
        for row in checked_rows(name, file, parts):
            edit.add_file_part(*row)
            yield


def _size_to_attach(path: Path) -> int:
    try:
        if not path.is_file():
            raise UserError(f"“{path.name}” is not a file. To bring in a folder, use File ▸ Import.")
        if path.resolve().suffix.lower() == ".pantheon":  # Reading the open one would drop SQLite's locks.
            raise UserError(f"“{path.name}” is a campaign. Attach a backup or an export of it.")
        check_size(path.name, size := path.stat().st_size)
    except OSError as error:
        raise UserError(f"“{path.name}” cannot be read: {error.strerror}.") from error
    return size


def _store(campaign: Campaign, path: Path, file: AttachedFile) -> Generator[int, None, None]:
    """Store the contents in short commits outside the journal, and yield how many bytes are done."""
    rows = checked_rows(path.name, file, parts_on_disk(path))
    while not campaign.read.open_file(file.digest) and (some := list(islice(rows, PARTS_AT_A_TIME))):
        with campaign.store.transaction() as transaction:
            for row in some:
                transaction.add_file_part(*row)
        yield some[-1][1]


def attach_in_steps(campaign: Campaign, holder_id: str | None, paths: list[Path]) -> Steps:
    """Attach files as one undo step, a little at a time. Other edits may be made between the steps.

    Closing the generator early attaches nothing.
    """
    sizes = [*map(_size_to_attach, paths)]
    done, total, made = 0, 2 * sum(sizes), list[Record]()
    for path, size in zip(paths, sizes, strict=True):
        hashed = hashlib.sha256()
        for part in parts_on_disk(path):
            hashed.update(part)
            yield (done := done + len(part)), total
        name = " ".join(path.name.encode(errors="replace").decode().split())[-MAX_NAME:]
        file = AttachedFile(hashed.hexdigest(), ending_of(name), size)
        try:
            for stored in _store(campaign, path, file):
                yield done + stored, total
        finally:
            with suppress(UserError):
                if not campaign.read.open_file(file.digest):
                    with campaign.store.transaction() as transaction:
                        transaction.drop_file(file.digest)
        done += size
        made.append(
            Record(new_id(), ATTACHED_FILE, ATTACHED_FILE, name, parent=holder_id, fields=file.fields)
        )
    with campaign.edit(f"Attach {made[0].name if len(made) == 1 else counted(len(made), 'file')}") as edit:
        if holder_id and not campaign.read.get(holder_id):
            raise UserError("The record is no longer there, so nothing was attached.")
        for record in made:
            edit.put(record)


def attach(campaign: Campaign, holder_id: str | None, paths: list[Path]) -> None:
    with closing(attach_in_steps(campaign, holder_id, paths)) as steps:
        for _ in steps:
            pass


def attached_to(campaign: Campaign, holder_id: str) -> list[RecordSummary]:
    return [child for child in campaign.read.children(holder_id) if child.kind == ATTACHED_FILE]


def open_contents(campaign: Campaign, record: Record) -> FileStream:
    file = file_of(record)
    if not file or not (stream := campaign.read.open_file(file.digest)):
        raise UserError(f"The contents of “{record.title}” are not in this campaign. Attach the file again.")
    return stream


def save_in_steps(campaign: Campaign, record: Record, target: Path) -> Steps:
    """Write a copy of the file, whole or not at all."""
    stream = open_contents(campaign, record)
    with whole_files.writing(target) as draft, draft.open("wb") as written:
        for part in stream.parts():
            written.write(part)
            yield written.tell(), stream.size
