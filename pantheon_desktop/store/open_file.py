"""Holding a campaign file open, and knowing whether it is still the one that was opened."""

from contextlib import ExitStack, closing
from pathlib import Path

from pantheon_desktop.model.errors import DamagedError, FileError, MovedError
from pantheon_desktop.store import file


class OpenFile:
    """A connection to a campaign file, with its writer's lock and its state when last saved."""

    def __init__(self, path: Path, write: bool) -> None:
        self.path = path
        self._lock: file.WriterLock | None = None
        with ExitStack() as opened, file.translate_errors(path):
            if write:
                self._lock = file.WriterLock(path)
                opened.callback(self._lock.release)
            self.connection = opened.enter_context(closing(file.connect(path)))
            if file.has_triggers_or_views(self.connection):
                raise DamagedError(
                    f"“{path.name}” holds database instructions, which no campaign has. "
                    "None was run, and the file was left as it is."
                )
            if write:  # Another tool may have left it so that recent edits would go to a second file.
                self.connection.execute("PRAGMA journal_mode = DELETE")
            opened.pop_all()
        self.birth: object = None
        self.state: object = None
        self._seen: object = None

    def close(self) -> None:
        self.connection.close()
        self.release_lock()

    def release_lock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _stat(self) -> object:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns

    def remember_state(self) -> None:
        """Remember the file's present state as the one that this program saved."""
        self.birth = self.birth or file.birth(self.connection)
        self.state, self._seen = file.state(self.connection), self._stat()

    def forget_stat(self) -> None:
        """Force a reopening: the connection may have died with its drive, though the file looks the same."""
        self._seen = None

    def is_undisturbed(self) -> bool:
        """Return whether the file on disk looks as it did when last saved."""
        return self._seen is not None and self._stat() == self._seen

    def reopen(self) -> "OpenFile":
        """Close this and open the file afresh. Raise MovedError unless it still holds just what was last saved."""
        name = f"“{self.path.name}”"
        if self._stat() is None:
            raise MovedError(f"{name} is no longer there: it was moved or deleted, or its drive has gone.")
        replaced = MovedError(f"{name} was replaced by another program, such as a sync tool.")
        try:
            file.check_format(self.path)
            with file.translate_errors(self.path), closing(file.connect(self.path)) as connection:
                state = file.state(connection)
        except FileError as error:
            raise (replaced if isinstance(error, DamagedError) else MovedError(str(error))) from error
        if state != self.state:
            raise replaced
        self.release_lock()
        fresh = OpenFile(self.path, write=True)
        self.close()
        return fresh
