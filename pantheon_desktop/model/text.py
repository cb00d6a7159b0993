"""Comparing and wording text."""

import re
import unicodedata
from collections.abc import Sequence

_ACCENTS = re.compile("[\u0300-\u036f]")
_DIGITS = re.compile(r"[0-9]+")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})


def name_key(text: str) -> str:
    """Two names are the same when they differ only in case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def fold(text: str) -> str:
    """A looser form for filtering and sorting, which also ignores accents."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", name_key(text))).translate(_LIGATURES)


def sort_key(text: str) -> str:
    """Order 'Scene 2' before 'Scene 10'."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(8), fold(text))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(words: Sequence[str], most: int = 12, last: str = "and") -> str:
    """'A, B and C', cut short after `most` words."""
    words = [*words[:most], f"{len(words) - most:,} more"] if len(words) > most + 1 else words
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def common_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters two texts share at the start, and then at the end."""

    def shared_start(first: str, second: str) -> int:
        low, high = 0, min(len(first), len(second))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle - 1)
        return low

    start = shared_start(old, new)
    return start, shared_start(old[start:][::-1], new[start:][::-1])
