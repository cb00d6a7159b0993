"""Finding a source's files as Obsidian does, and readying its pictures while the notes are read."""

import hashlib
import os
import posixpath
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Generic, TypeVar

from pantheon_desktop.exchange.pipeline.files.source import PICTURES, SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import DIGEST, ORIGINALS
from pantheon_desktop.exchange.pipeline.report import ImportReport
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import name_key

T = TypeVar("T")
Picture = tuple[str, bytes, bytes]  # its digest, itself and its thumbnail


class PathIndex(Generic[T]):
    """An index of files by path. A path may be given whole, from the note's folder, or by its end alone."""

    def __init__(self, items: Iterable[tuple[SourceFile, T]], endings: bool = True) -> None:
        self._by_name: dict[str, list[tuple[str, str, T]]] = {}
        self._by_path: dict[tuple[str, str], T] = {}
        for file, item in items:
            key, root = name_key(file.path if endings else file.path.rpartition(".")[0]), file.location.root
            self._by_name.setdefault(key.rpartition("/")[2], []).append((root, key, item))
            self._by_path.setdefault((root, key), item)
        self._ranked: dict[tuple[str, str], list[T]] = {}

    def is_shared(self, written: str) -> bool:
        """Tell whether several files have this last name."""
        return len(self._by_name.get(name_key(written.replace("\\", "/")).rpartition("/")[2], ())) > 1

    def find(self, written: str, root: str, folder: str) -> list[T]:
        """Return the matches, the likeliest first. Those under the same root come before all others."""
        wanted = name_key(written.replace("\\", "/"))
        found = self._by_name.get(wanted.rpartition("/")[2], [])
        if len(found) < 2:
            return [item for _, _, item in found]
        for whole in (posixpath.join(name_key(folder), wanted), wanted.lstrip("/")):
            if (path := (root, posixpath.normpath(whole))) in self._by_path:
                return [self._by_path[path]]
        if (root, wanted) not in self._ranked:
            found = [one for one in found if one[0] == root] or found
            found = [one for one in found if f"/{one[1]}".endswith(f"/{wanted}")] or found
            self._ranked[root, wanted] = [one[2] for one in sorted(found, key=lambda one: one[1].count("/"))]
        return self._ranked[root, wanted]


def is_original(file: SourceFile) -> bool:
    """Tell whether a file lies where an export puts the attached ones."""
    return f"/{file.folder}".endswith(f"/{ORIGINALS}")


def _load_picture(name: str, data: bytes) -> Picture:
    from pantheon_desktop.campaign.pictures import thumbnail_of

    return hashlib.sha256(data).hexdigest(), data, thumbnail_of(data, name)


class Attachments:
    """The pictures among an import's files, which are checked and given thumbnails in threads."""

    def __init__(self, files: list[SourceFile], report: ImportReport) -> None:
        self._report = report
        self._files = [file for file in files if file.ending in PICTURES]
        self._paths = PathIndex((file, file) for file in self._files)
        # A vault whose pictures were converted to save room still names them by their old endings.
        self._stems = PathIndex(((file, file) for file in self._files), endings=False)
        self._pool = ThreadPoolExecutor(
            max((os.cpu_count() or 2) // 2, 1)
        )  # Pillow works without holding the interpreter.
        self._started: dict[SourceFile, Future[Picture]] = {}
        self._asked_for = set[SourceFile]()
        self._originals = PathIndex((file, file) for file in files if is_original(file))
        self.ready: dict[str, tuple[bytes, bytes]] = {}

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def begin(self, written: str, user: SourceFile) -> SourceFile | None:
        """Start loading the picture that the file `user` names. Return its file, if there is one."""
        near = user.location.root, user.folder
        found = self._paths.find(written, *near) or self._stems.find(written.rpartition(".")[0], *near)
        if found and found[0] not in self._started:
            self._started[found[0]] = self._pool.submit(
                lambda file: _load_picture(file.name, file.read()), found[0]
            )
        return found[0] if found else None

    def digest(self, written: str, user: SourceFile) -> str | None:
        """Return the key of the picture that a note or row names. If there is none, the report says why."""
        if "://" in written:
            self._report.add_notice(
                user.path, "picture", f"{written} is on the web, where Pantheon never goes."
            )
        elif file := self.begin(written, user):
            self._asked_for.add(file)
            return self._keep(self._started[file], file.path)
        else:
            self._report.add_notice(user.path, "picture", f"The picture “{written}” is not among the files.")
        return None

    def take_named(self, text: str, user: SourceFile) -> None:
        """Keep the pictures that an export has named after their digests."""
        for digest in DIGEST.findall(text):
            if file := self.begin(f"{digest}.png", user):
                self._asked_for.add(file)
                self._keep(self._started[file], file.path)

    def add_all(self, pictures: dict[str, bytes], file: str) -> None:
        """Keep the pictures of a JSON export, and report any that no longer has its digest."""
        for digest, started in [
            (d, self._pool.submit(partial(_load_picture, d[:8], p))) for d, p in pictures.items()
        ]:
            if self._keep(started, file) not in (None, digest):
                self._report.add_notice(file, "picture", f"The picture {digest[:8]} has been altered.")

    def add(self, name: str, data: bytes, file: str) -> str | None:
        """Keep a picture that is inside a document, and return its key."""
        return self._keep(self._pool.submit(_load_picture, name.rpartition("/")[2], data), file)

    def _keep(self, started: Future[Picture], file: str) -> str | None:
        try:
            digest, data, thumbnail = started.result()
        except UserError as error:
            self._report.skipped(file, str(error))
            return None
        self.ready[digest] = data, thumbnail
        return digest

    def unused(self) -> list[SourceFile]:
        """List the pictures that no record has asked for."""
        return [file for file in self._files if file not in self._asked_for]

    def original(self, written: str, user: SourceFile) -> SourceFile | None:
        """Find an attached file that an export has written."""
        return next(iter(self._originals.find(written, user.location.root, user.folder)), None)
