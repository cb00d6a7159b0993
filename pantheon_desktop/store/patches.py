"""Patches: the stretches in which two long texts differ, with a checksum of each whole."""

import re
import zlib
from collections.abc import Iterator
from itertools import accumulate

import msgspec
from msgspec import Struct, field

from pantheon_desktop.model.text import common_ends

PREFIX = '{"@crc":'  # how a patch begins, as JSON
NEAR = 24  # Stretches with less than this between them are cheaper as one.
SHORT = 80  # A stretch of this length is not searched for what stayed.
EFFORT = 10**9  # the most for pieces × differences, past which a stretch counts as rewritten

# First lines, or the rows of a table as JSON; then words.
_PIECES = (re.compile(r"[^\n}]*[\n}]|[^\n}]+"), re.compile(r"\w{1,24}\W{0,8}|\W{1,8}"))
_HEX_RUN = re.compile("[0-9a-f]{0,64}")

# Start and end in the old text, then in the new.
_Span = tuple[int, int, int, int]


class PatchHalf(Struct, frozen=True, gc=False):
    """One text's half of a patch. The halves have the same number of stretches."""

    checksum: int = field(name="@crc")
    stretches: list[tuple[int, str]] = field(name="at")  # where each starts in this text, and what it says


_decode = msgspec.json.Decoder(PatchHalf).decode
_decode_single = msgspec.json.Decoder(tuple[int, str, int]).decode


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def read(stored: str) -> PatchHalf:
    """Decode a half. Formats 1 and 2 kept one stretch, as a list."""
    if stored.startswith(PREFIX):
        return _decode(stored)
    start, text, crc = _decode_single(stored)
    return PatchHalf(crc, [(start, text)])


def make(old: str, new: str) -> tuple[str, str]:
    """Return both halves of a patch, as JSON."""
    spans = _tidied(old, _spans(old, new, 0)) if old and new else [(0, len(old), 0, len(new))]
    was = PatchHalf(checksum(old), [(start, old[start:end]) for start, end, _, _ in spans])
    now = PatchHalf(checksum(new), [(start, new[start:end]) for _, _, start, end in spans])
    return msgspec.json.encode(was).decode(), msgspec.json.encode(now).decode()


def apply(text: str, present: PatchHalf, wanted: PatchHalf) -> str:
    """Swap one half's stretches for the other's. The caller compares the checksum."""
    if len(present.stretches) == 1:  # as nearly all typing is, and a check applies half a million
        ((start, removed),), ((_, added),) = present.stretches, wanted.stretches
        return f"{text[:start]}{added}{text[start + len(removed) :]}"
    pieces: list[str] = []
    done = 0
    for (start, removed), (_, added) in zip(present.stretches, wanted.stretches, strict=True):
        pieces += text[done:start], added
        done = start + len(removed)
    return "".join((*pieces, text[done:]))


def _spans(old: str, new: str, level: int) -> Iterator[_Span]:
    start, end = common_ends(old, new)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if level == len(_PIECES) or min(len(old), len(new)) <= SHORT:
        yield start, start + len(old), start, start + len(new)
        return
    for a, b, c, d in _unmatched(_PIECES[level].findall(old), _PIECES[level].findall(new)):
        for e, f, g, h in _spans(old[a:b], new[c:d], level + 1):
            yield start + a + e, start + a + f, start + c + g, start + c + h


def _unmatched(old: list[str], new: list[str]) -> Iterator[_Span]:
    """Find the runs of pieces that differ, counted in characters."""
    from rapidfuzz.distance import Levenshtein

    old_at, new_at = ([0, *accumulate(map(len, pieces))] for pieces in (old, new))
    most = EFFORT // max(len(old), len(new))
    distance = Levenshtein.distance(old, new, score_cutoff=most, score_hint=1)
    if distance > most:
        yield 0, old_at[-1], 0, new_at[-1]
        return
    a = b = 0
    for same in Levenshtein.editops(old, new, score_hint=distance).as_matching_blocks():
        if (a, b) != (same.a, same.b):
            yield old_at[a], old_at[same.a], new_at[b], new_at[same.b]
        a, b = same.a + same.size, same.b + same.size


def _tidied(old: str, spans: Iterator[_Span]) -> list[_Span]:
    """Join near stretches. Widen each so that it cuts no id or picture's name, which a purge searches for."""
    tidy: list[_Span] = []
    for a, b, c, d in spans:
        back = _hex_run(old[max(a - 64, 0) : a][::-1])
        a, c = a - back, c - back
        if tidy and a - tidy[-1][1] - _hex_run(old, tidy[-1][1]) < NEAR:
            a, _, c, _ = tidy.pop()
        tidy.append((a, b, c, d))
    return [(a, b + (on := _hex_run(old, b)), c, d + on) for a, b, c, d in tidy]


def _hex_run(text: str, start: int = 0) -> int:
    found = _HEX_RUN.match(text, start)
    return len(found[0]) if found else 0
