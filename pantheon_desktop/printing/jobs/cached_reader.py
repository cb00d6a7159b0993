"""Reading each record and thumbnail once, however many of a PDF's records point at it."""

from collections.abc import Iterable
from functools import cache

from pantheon_desktop.model.records import FileContents, Record, RecordReader


class CachedReader:
    """A `RecordReader` for a campaign that does not change meanwhile."""

    def __init__(self, reader: RecordReader) -> None:
        self._reader = reader
        self._records: dict[str, Record | None] = {}
        self._former_names, self._fogged_maps = cache(reader.former_names), cache(reader.fogged_maps)
        self._thumbnail = cache(reader.thumbnail)

    def remember(self, records: Iterable[Record]) -> None:
        """Take records that have been read already, so that none is held twice."""
        self._records.update((record.id, record) for record in records)

    def get(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._records[record_id] = self._reader.get(record_id)
        return self._records[record_id]

    def former_names(self, record_id: str) -> set[str]:
        return self._former_names(record_id)

    def fogged_maps(self, digest: str) -> list[Record]:
        return self._fogged_maps(digest)

    def thumbnail(self, digest: str) -> bytes | None:
        return self._thumbnail(digest)

    def picture(self, digest: str) -> tuple[bytes, bytes] | None:
        return self._reader.picture(digest)

    def open_file(self, digest: str) -> FileContents | None:
        return self._reader.open_file(digest)
