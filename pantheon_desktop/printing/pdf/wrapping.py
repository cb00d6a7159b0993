"""Breaking styled text into lines. Nothing is ever cut off: a word too long for its line is split."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from pantheon_desktop.printing.pdf.hyphenation import divisions, is_english
from pantheon_desktop.printing.pdf.shaping import (
    JOINERS,
    RIGHT_TO_LEFT,
    Style,
    letters,
    width_of,
    word_widths,
)

Run = tuple[str, Style]
_PIECES = re.compile(r" +|[^ ]+")
_GAPS = (" ", "")  # what a piece starts with if a line may end there
HYPHENATION_ZONE = 2.2  # of the type size; a line that ends nearer to its edge than this is full enough
LONGEST_WORD = 30  # letters; what is longer is an address or the like, which may break anywhere
_FIRST_IDEOGRAPH = "\u2e80"
# Chinese and Japanese break between any two characters, but not just inside brackets or before a stop.
_NEVER_FIRST = "、。，．：；！？）］｝〉》」』】〕ー々ゝゞぁぃぅぇぉっゃゅょァィゥェォッャュョ・…,.:;!?)]”’"
_NEVER_LAST = "（［｛〈《「『【〔([“‘"


class TextLine(Struct, gc=False):
    """One wrapped line of styled runs."""

    runs: list[Run]
    width: float = 0
    room: float = 0  # the width that it was set to
    rtl: bool = False  # its paragraph reads from the right


def _is_ideograph(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7a3"


def _unspaced(piece: str) -> Iterator[str]:
    word = ""
    for letter in letters(piece):
        apart = word and (_is_ideograph(letter[0]) or _is_ideograph(word[-1]))
        if apart and letter[0] not in _NEVER_FIRST and word[-1] not in _NEVER_LAST + JOINERS:
            yield word
            word = ""
        word += letter
    yield word


def _words_and_gaps(text: str) -> list[str]:
    if "  " in text:
        return _PIECES.findall(text)
    words = text.split(" ")  # This takes a fraction of the pattern's time.
    pieces = [" "] * (2 * len(words) - 1)
    pieces[::2] = words
    return pieces[not words[0] : None if words[-1] else -1]


def _pieces(text: str) -> list[str]:
    """Cut text into words and gaps. An empty piece is a gap without a width."""
    pieces = _words_and_gaps(text)
    if text.isascii() or max(text) < _FIRST_IDEOGRAPH:
        return pieces
    found = []
    for piece in pieces:
        parts = [piece] if max(piece) < _FIRST_IDEOGRAPH else _unspaced(piece)
        found += [own for part in parts for own in ("", part)][1:]
    return found


def _paragraphs(runs: list[Run]) -> list[list[Run]]:
    found: list[list[Run]] = [[]]
    for text, style in runs:
        first, *others = text.replace("\t", " ").split("\n")
        found[-1].append((first, style))
        found += [[(other, style)] for other in others]
    return found


class _Paragraph:
    """Text as pieces, with the distance to the end of each, so that a line's end is found by bisection."""

    def __init__(self, runs: list[Run]) -> None:
        self.pieces: list[str] = []
        self.styles: list[Style] = []
        self.run_ends: list[int] = []
        widths: list[float] = []
        for text, style in runs:
            if pieces := _pieces(text):
                self.pieces += pieces
                widths += word_widths(pieces, style)
                self.styles.append(style)
                self.run_ends.append(len(self.pieces))
        self.edges = [*accumulate(widths, initial=0.0)]

    def style_at(self, at: int) -> Style:
        return self.styles[bisect_right(self.run_ends, at)]

    def line(self, start: int, end: int, room: float) -> TextLine:
        runs: list[Run] = []
        width, run = self.edges[end] - self.edges[start], bisect_right(self.run_ends, start)
        while start < end:
            stop, style = min(self.run_ends[run], end), self.styles[run]
            text = "".join(self.pieces[start:stop])
            runs.append((runs.pop()[0] + text if runs and runs[-1][1] is style else text, style))
            start, run = stop, run + 1
        return TextLine(runs, width, room)

    def divide(self, at: int, room: float, hyphenate: bool) -> tuple[str, str] | None:
        style = self.style_at(at)
        return next((d for d in divisions(self.pieces[at], hyphenate) if width_of(d[0], style) <= room), None)

    def chop(self, at: int, room: float) -> tuple[str, str]:
        """Cut a piece between any two letters, since it is longer than a whole line."""
        style, own = self.style_at(at), letters(self.pieces[at])
        count = 1
        while count < len(own) and width_of("".join(own[: count + 1]), style) <= room:
            count += 1
        return "".join(own[:count]), "".join(own[count:])

    def line_with_head(self, start: int, at: int, head: str, tail: str, room: float) -> TextLine:
        """Return the line that ends with the head of a piece, and leave the tail in that piece's place."""
        style, end = self.style_at(at), self.edges[at + 1]
        self.pieces[at], self.edges[at + 1] = head, self.edges[at] + width_of(head, style)
        line = self.line(start, at + 1, room)
        self.pieces[at], self.edges[at], self.edges[at + 1] = tail, end - width_of(tail, style), end
        return line

    def lines(self, room: float, hyphenate: bool) -> list[TextLine]:
        pieces, edges, count = self.pieces, self.edges, len(self.pieces)
        while count and pieces[count - 1][:1] in _GAPS:
            count -= 1
        lines: list[TextLine] = []
        start, hyphens = 0, 0
        while start < count and edges[count] > (limit := edges[start] + room + 1e-6):
            word = over = max(bisect_right(edges, limit, start) - 1, start)  # the piece that does not fit
            in_word = pieces[over][:1] not in _GAPS
            while in_word and word > start and pieces[word - 1][:1] not in _GAPS:
                word -= 1
            end = word
            while end > start and pieces[end - 1][:1] in _GAPS:
                end -= 1
            parts = None
            if in_word and word == start:
                parts, end = self.divide(over, limit - edges[over], False), over
                if not parts and over == start:
                    parts = self.chop(over, room)
            elif in_word and hyphenate and limit - edges[end] > HYPHENATION_ZONE * self.styles[0].size:
                # No ladder of hyphens, and no last line of half a word.
                may_hyphenate = hyphens < 2 and over < count - 1 and is_english(pieces)
                parts = self.divide(over, limit - edges[over], may_hyphenate)
            hyphens = hyphens + 1 if parts else 0
            if parts:
                lines.append(self.line_with_head(start, over, *parts, room))
                start = over
            elif end > start:
                lines.append(self.line(start, end, room))
                start = end
            while start < count and pieces[start][:1] in _GAPS:
                start += 1
        if start < count or not lines:
            lines.append(self.line(start, count, room))
        return lines

    def word_widths(self) -> Iterator[float]:
        start = 0
        for at, piece in enumerate([*self.pieces, ""]):
            # A page's number is tied to its name, but gives way before a word would.
            if piece[:1] in _GAPS or piece[0] == "\u00a0":
                length = sum(map(len, self.pieces[start:at]))
                yield (self.edges[at] - self.edges[start]) * (1 if length <= LONGEST_WORD else 12 / length)
                start = at + (piece[:1] in _GAPS)


def _reads_from_right(runs: list[Run]) -> bool:
    """Tell a paragraph's direction by its first letter."""
    kinds = (unicodedata.bidirectional(c) for text, _ in runs for c in text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def wrap(runs: list[Run], width: float, hyphenate: bool = False) -> list[TextLine]:
    """Break text into lines, all of which are set ragged."""
    whole = runs[0][0] if len(runs) == 1 else "".join([text for text, _ in runs])
    plain = "\n" not in whole and "\t" not in whole
    has_rtl = not whole.isascii() and RIGHT_TO_LEFT.search(whole)
    if whole and plain and not has_rtl and len(whole) * runs[0][1].size < 3 * width and whole[-1] != " ":
        needed = width_of(*runs[0]) if len(runs) == 1 else sum([width_of(*run) for run in runs])
        if needed <= width:
            return [TextLine(runs, needed, width)]
    lines = []
    for paragraph in [runs] if plain else _paragraphs(runs):
        own = _Paragraph(paragraph).lines(width, hyphenate)
        if has_rtl and _reads_from_right(paragraph):
            for line in own:
                line.rtl = True
        lines += own
    return lines


@lru_cache(maxsize=4096)  # The cells of tables repeat.
def extent(*runs: Run) -> tuple[float, float]:
    """Return the least width at which no word is split, and that at which no line is."""
    paragraphs = [*map(_Paragraph, _paragraphs([*runs]))]
    return max(max(p.word_widths()) for p in paragraphs), max(p.edges[-1] for p in paragraphs)


def shortened(text: str, style: Style, width: float) -> str:
    """Cut text to one line, with an ellipsis. Use it only for text that stands in full elsewhere."""
    first, *rest = wrap([(text, style)], width - style.size)
    return "".join(piece for piece, _ in first.runs) + ("…" if rest else "")
