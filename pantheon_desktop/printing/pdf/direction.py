"""Putting a line that mixes directions into the order in which it stands on the page."""

import unicodedata
from itertools import groupby

from bidi import algorithm

from pantheon_desktop.printing.pdf.shaping import JOINERS, Style

_MARKS = "\u200e\u200f\u061c"


def _levels(text: str, rtl: bool) -> list[int]:
    # The algorithm drops joiners and knows no newer characters, so it sees stand-ins that behave alike.
    seen = (
        "\u0300" if c in JOINERS else c if unicodedata.bidirectional(c) not in ("", "BN", "B") else "*"
        for c in text
    )
    storage = algorithm.get_empty_storage() | {"base_level": int(rtl), "base_dir": "R" if rtl else "L"}
    algorithm.get_embedding_levels("".join(seen), storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in storage["chars"]]


def left_to_right(runs: list[tuple[str, Style]], rtl: bool) -> list[tuple[str, Style, bool]]:
    """Return stretches of one style and one direction, the leftmost first. Each keeps its own reading order."""
    styled = [
        (c, style)
        for text, style in runs
        for c in text
        if unicodedata.category(c) != "Cf" or c in JOINERS + _MARKS
    ]
    levels = _levels("".join(c for c, _ in styled), rtl)
    stretches = [
        (level, "".join(c for (c, _), _ in group), style)
        for (style, level), group in groupby(zip(styled, levels, strict=True), lambda it: (it[0][1], it[1]))
    ]
    for depth in range(max(levels, default=0), 0, -1):
        turned = []
        for deep, group in groupby(stretches, lambda stretch: stretch[0] >= depth):  # noqa: B023
            turned += list(group)[:: -1 if deep else 1]
        stretches = turned
    return [(text, style, level % 2 == 1) for level, text, style in stretches]
