"""Breaking styled text into lines. Nothing is ever cut off: a word too long for its line is split."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct

from pantheon_desktop.printing.pdf.shaping import RIGHT_TO_LEFT, Style, letters, shape

Run = tuple[str, Style]
_PIECES = re.compile(r"\n|[ \t]+|[^ \t\n]+")
_FIRST_IDEOGRAPH = "\u2e80"
# Chinese and Japanese break between any two characters, but not just inside brackets or before a stop.
_NEVER_FIRST = "、。，．：；！？）］｝〉》」』】〕ー々ゝゞぁぃぅぇぉっゃゅょァィゥェォッャュョ・…,.:;!?)]”’"
_NEVER_LAST = "（［｛〈《「『【〔([“‘"


class TextLine(Struct):
    """One wrapped line of styled runs."""

    runs: list[Run]
    width: float = 0
    room: float = 0  # the width that it was set to
    rtl: bool = False  # its paragraph reads from the right
    full: bool = False  # its paragraph goes on in the next line


def _is_ideograph(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7a3"


def _unspaced(piece: str) -> Iterator[str]:
    word = ""
    for letter in letters(piece):
        apart = word and (_is_ideograph(letter[0]) or _is_ideograph(word[-1]))
        if apart and letter[0] not in _NEVER_FIRST and word[-1] not in _NEVER_LAST:
            yield word
            word = ""
        word += letter
    yield word


def _words(runs: Iterable[Run]) -> Iterator[list[Run]]:
    """Yield spaces, line ends and words. A word may change style halfway, as in "*Ion*'s"."""
    word: list[Run] = []
    for text, style in runs:
        for piece in _PIECES.findall(text):
            if piece[0] in " \t\n":
                if word:
                    yield word
                yield [(piece.replace("\t", " "), style)]
                word = []
            elif piece.isascii() or max(piece) < _FIRST_IDEOGRAPH:
                word.append((piece, style))
            else:
                *whole, rest = _unspaced(piece)
                for part in whole:
                    yield [*word, (part, style)]
                    word = []
                if rest:
                    word.append((rest, style))
    if word:
        yield word


def _measure(text: str, style: Style) -> float:
    word = shape(text, style.font, None)
    return word.width * style.size + word.length * style.spacing


def _split(word: list[Run], width: float) -> Iterator[list[Run]]:
    for text, style in word:
        part = ""
        for letter in letters(text):
            if part and _measure(part + letter, style) > width:
                yield [(part, style)]
                part = ""
            part += letter
        yield [(part, style)]


def _set_directions(lines: list[TextLine]) -> None:
    """Give each paragraph's lines the direction of its first letter."""
    start = 0
    for end, line in enumerate(lines, 1):
        if not line.full:
            kinds = (
                unicodedata.bidirectional(c) for own in lines[start:end] for text, _ in own.runs for c in text
            )
            rtl = next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)
            for own in lines[start:end]:
                own.rtl = rtl
            start = end


def wrap(runs: list[Run], width: float) -> list[TextLine]:
    lines = [line := TextLine([], 0, width)]
    gap: list[Run] = []
    gap_width = 0.0
    for word in _words(runs):
        first = word[0][0][0]
        if first == "\n":
            lines.append(line := TextLine([], 0, width))
            gap, gap_width = [], 0
            continue
        needed = _measure(*word[0]) if len(word) == 1 else sum([_measure(*run) for run in word])
        if first == " ":
            gap += word
            gap_width += needed
            continue
        for part in [word] if needed <= width else _split(word, width):
            if part is not word:
                needed = _measure(*part[0])
            if line.width + gap_width + needed > width:
                gap, gap_width = [], 0
                if line.runs:
                    line.full = True
                    lines.append(line := TextLine([], 0, width))
            placed = line.runs
            for text, style in gap + part:
                if placed and placed[-1][1] is style:
                    text = placed.pop()[0] + text
                placed.append((text, style))
            line.width += gap_width + needed
            gap, gap_width = [], 0
    if any(not text.isascii() and RIGHT_TO_LEFT.search(text) for text, _ in runs):
        _set_directions(lines)
    return lines


def shortened(text: str, style: Style, width: float) -> str:
    """Cut text to one line, with an ellipsis. Use it only for text that stands in full elsewhere."""
    first, *rest = wrap([(text, style)], width - style.size)
    return "".join(piece for piece, _ in first.runs) + ("…" if rest else "")
