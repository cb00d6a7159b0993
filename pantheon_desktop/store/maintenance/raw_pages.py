"""Rows read straight from a file's pages, as the SQLite file format lays them out.

SQLite gives up on a table at its first bad page, and on the whole file if that is page 1. This needs no schema
and no tree, so every row that is still on the disk is found.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap
from typing import Any

from pantheon_desktop.store.file import MAGIC

Row = tuple[int, list[Any]]  # a rowid, and the columns
TABLE_LEAF = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (IndexError, ValueError, struct.error)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for offset in range(8):
        value = value << 7 | data[at + offset] & 0x7F
        if data[at + offset] < 0x80:
            return value, at + offset + 1
    return value << 8 | data[at + 8], at + 9


def _columns(payload: bytes) -> list[Any]:
    (start, at), values = _varint(payload, 0), list[Any]()
    header_end = start
    while at < header_end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else 8 if kind == 7 else _INTEGER_BYTES.get(kind, 0)
        raw, start = payload[start : start + size], start + size
        if kind >= 12:
            values.append(raw.decode() if kind % 2 else raw)
        elif kind == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(int.from_bytes(raw, signed=True) if size else _CONSTANTS.get(kind))
    if start != len(payload):
        raise ValueError("the columns do not fill the row")
    return values


class RawPages:
    """A reader of the table pages in a SQLite file's bytes."""

    def __init__(self, data: mmap) -> None:
        self._data = data
        self._has_header = data[:16] == MAGIC
        stated = int.from_bytes(data[16:18])
        self.size = stated if self._has_header and stated >= 512 and stated.bit_count() == 1 else 4096
        self.count = -(-len(data) // self.size)

    def _page(self, number: int) -> bytes:
        if not 1 <= number <= self.count:
            raise IndexError(number)
        return self._data[(number - 1) * self.size : number * self.size]

    def _free(self) -> set[int]:
        """Return the pages that are not in use, and may hold rows that were deleted."""
        free: set[int] = set()
        trunk = int.from_bytes(self._data[32:36]) if self._has_header else 0
        with suppress(*_UNREADABLE):
            while trunk and trunk not in free:
                free.add(trunk)
                trunk, count = struct.unpack_from(">II", page := self._page(trunk))
                free.update(struct.unpack_from(f">{min(count, self.size)}I", page, 8))
        return free

    def _row(self, page: bytes, at: int, used: set[int]) -> Row:
        length, at = _varint(page, at)
        rowid, at = _varint(page, at)
        most, least = self.size - 35, (self.size - 12) * 32 // 255 - 23
        local = length if length <= most else least + (length - least) % (self.size - 4)
        local = least if local > most else local
        pieces, missing = [page[at : at + local]], length - local
        following = int.from_bytes(page[at + local : at + local + 4])
        while missing > 0:
            overflow = self._page(following)
            if following in used or not overflow.strip(b"\0"):
                raise ValueError("the rest of the row is gone")
            used.add(following)
            pieces.append(overflow[4 : 4 + missing])
            following, missing = int.from_bytes(overflow[:4]), missing - (self.size - 4)
        return rowid, _columns(b"".join(pieces))

    def leaves(self) -> Iterator[list[Row]]:
        """Yield the readable rows of each page of a table. Which table is for the caller to tell."""
        used = self._free()
        for number in range(2, self.count + 1):
            if number in used or (page := self._page(number))[0] != TABLE_LEAF:
                continue
            rows = []
            for cell in range(min(int.from_bytes(page[3:5]), self.size // 6)):
                with suppress(*_UNREADABLE):
                    rows.append(self._row(page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]), used))
            yield rows
