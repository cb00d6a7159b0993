"""Secrets that run from one marker to another, such as `<!-- GM START -->`, or from a divider to the end."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.foreign.marks import SecrecyMark
from pantheon_desktop.markup.foreign.words import edge_of, names_the_gm

# A short comment, or a short line with no label or sentence in it.
_MARKER = re.compile(r"(?m)<!--([^<>\n]{1,80})-->|%%([^%\n]{1,80})%%|^[> \t]*+((?![-*+] )[^\n%<|]{2,120}+)$")
_DIVIDER = re.compile(r"[-=~─═]{3}.*[-=~─═]{3}\s*")


def _edges(text: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Yield each marker, its words, and its `edge_of`."""
    for marker in _MARKER.finditer(text):
        words = marker[1] or marker[2] or marker[3]
        if not (edge := edge_of(words)) or (words.startswith("#") and not names_the_gm(words)):
            continue
        if edge == "label" and _DIVIDER.fullmatch(words):
            edge = "opening"
        yield marker, words.strip("-=~─═*_# \t"), edge


def may_be_in(line: str) -> bool:
    return any(_edges(line))


def find(text: str) -> Iterator[SecrecyMark]:
    """Yield the regions, markers included. A bare "GM only" opens one only if a closing marker follows."""
    opened: list[SecrecyMark] = []
    bare: dict[int | None, SecrecyMark] = {}  # by the marker's form, which its partner has too
    for marker, words, edge in _edges(text):
        start = marker.start(3) if marker[3] else marker.start()
        mark = SecrecyMark(words, start, len(text.rstrip()), typed_in=marker.span(), is_section=True)
        if edge == "opening":
            opened.append(mark)
        elif edge == "label":
            if marker[3] or marker.lastindex not in bare:  # An earlier plain line heads a section of its own.
                bare[marker.lastindex] = mark
        elif opening := opened.pop() if opened else bare.pop(marker.lastindex, None):
            yield SecrecyMark(opening.label, opening.start, marker.end())
    yield from opened[:1]
