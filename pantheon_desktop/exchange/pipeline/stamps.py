"""What our own exports say of a record, so that it can come back as itself."""

import re

from msgspec import Struct

DIGEST_START = 8  # characters, at the end of a picture's name
_STAMP = re.compile(r"([0-9a-f]{24}) (\S+) ([0-9a-f]{8}) ([0-9a-f]{8})")


class Stamp(Struct, frozen=True):
    """Which record an exported note or row is, with checksums that tell whether either has changed since."""

    id: str
    sheet: str
    record_sum: str  # of the record, when it was exported
    text_sum: str  # of the note or row, as it was written

    def __str__(self) -> str:
        return f"{self.id} {self.sheet} {self.record_sum} {self.text_sum}"


def read_stamp(value: object) -> Stamp | None:
    match = _STAMP.fullmatch(value.strip()) if isinstance(value, str) else None
    return Stamp(*match.groups()) if match else None
