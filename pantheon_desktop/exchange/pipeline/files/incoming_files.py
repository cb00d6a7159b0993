"""Files that an import attaches. A plan says only where each lies, and it is read again as the plan is applied."""

import hashlib
import zipfile
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import IO

from msgspec import Struct

from pantheon_desktop.exchange.pipeline.files.source import UNREADABLE, SourceFile
from pantheon_desktop.model.attached_files import AttachedFile, check_size, ending_of, parts_in
from pantheon_desktop.model.errors import UserError


class IncomingFile(Struct, frozen=True):
    """Where a file's contents lie: in memory, on disk, in an archive, or in some lines of a JSON export."""

    name: str
    on_disk: tuple[str, ...] = ()  # as in a SourceFile
    data: bytes = b""
    lines: tuple[int, ...] = ()  # where each part's line begins


def incoming_file(file: SourceFile) -> IncomingFile:
    return IncomingFile(file.name, file.on_disk, b"" if file.on_disk else file.load())


class FileOpener(ExitStack):
    """Reads incoming files, and keeps their archives open until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._archives: dict[str, zipfile.ZipFile] = {}

    def open(self, file: IncomingFile) -> IO[bytes]:
        if not file.on_disk:
            return BytesIO(file.data)
        path, *member = file.on_disk
        if not member:
            return Path(path).open("rb")
        if path not in self._archives:
            self._archives[path] = self.enter_context(zipfile.ZipFile(path))
        return self._archives[path].open(member[0])

    def parts(self, file: IncomingFile) -> Iterator[bytes]:
        try:
            with self.open(file) as stream:
                if not file.lines:
                    yield from parts_in(stream)
                for start in file.lines:
                    stream.seek(start)
                    yield b64decode(stream.readline())  # It passes over the quotes and the comma.
        except (OSError, KeyError, *UNREADABLE) as error:
            raise UserError(f"“{file.name}” cannot be read. It is damaged, locked or gone.") from error


class IncomingFiles:
    """The files that one import will store, by their digests."""

    def __init__(self) -> None:
        self.opener = FileOpener()
        self.ready: dict[str, tuple[AttachedFile, IncomingFile]] = {}
        self.claimed = set[SourceFile]()  # by a record, so no reader need look at them

    def add(self, file: IncomingFile) -> AttachedFile:
        hashed, size = hashlib.sha256(), 0
        for part in self.opener.parts(file):
            hashed.update(part)
            check_size(file.name, size := size + len(part))
        attached = AttachedFile(hashed.hexdigest(), ending_of(file.name), size)
        self.ready[attached.digest] = attached, file
        return attached

    def take(self, file: SourceFile) -> AttachedFile:
        """Keep one of the import's files."""
        self.claimed.add(file)
        check_size(file.name, file.size)
        return self.add(incoming_file(file))
