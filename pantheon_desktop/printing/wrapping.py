"""Breaking styled text into lines. Nothing is ever cut off: a word too long for its line is split."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from pantheon_desktop.printing.fonts import Style, width_of

Run = tuple[str, Style]
Line = list[Run]
_PIECES = re.compile(r"\n|[ \t]+|[^ \t\n]+")


def _words(runs: Iterable[Run]) -> Iterator[Line]:
    """Spaces, line ends and words. A word may change style halfway, as in "*Ion*'s"."""
    word: Line = []
    for text, style in runs:
        for piece in _PIECES.findall(text):
            if piece[0] in " \t\n":
                if word:
                    yield word
                yield [(piece, style)]
                word = []
            else:
                word.append((piece, style))
    if word:
        yield word


def wrap(runs: Iterable[Run], width: float) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0.0

    def place(text: str, style: Style) -> None:
        line = lines[-1]
        if line and line[-1][1] is style:
            text = line.pop()[0] + text
        line.append((text, style))

    for word in _words(runs):
        first = word[0][0]
        if first == "\n":
            lines.append([])
            used = 0
            continue
        needed = sum(width_of(*run) for run in word)
        if first[0] not in " \t" and used + needed > width and used and needed <= width:
            lines.append([])
            used = 0
        if needed <= width or first[0] in " \t":
            for run in word:
                place(*run)
            used += needed
            continue
        for text, style in word:
            for character in unicodedata.normalize("NFC", text):
                step = width_of(character, style)
                if used + step > width and used:
                    lines.append([])
                    used = 0
                place(character, style)
                used += step
    return lines
