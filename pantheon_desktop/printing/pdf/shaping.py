"""Words as glyphs: kerned, joined and marked as their script requires."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Any

import uharfbuzz as hb
from msgspec import Struct

from pantheon_desktop.printing.pdf.fonts import EM, SANS, Face, bundled, face_for

STAND_IN = "[?]"
JOINERS = "\u200c\u200d"
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_FEATURES = {"lnum": True}


class Style(Struct, frozen=True, cache_hash=True):
    """The font, size, ink and link of a run of text."""

    font: str
    size: float
    ink: str = "ink"
    spacing: float = 0
    struck: bool = False
    link: str = ""  # a web address, or the anchor of a place in this PDF
    cites: bool = False  # its FOLIO becomes the page of its link
    highlighted: bool = False


PAGE_NUMBER = "000"


class Cluster(Struct, frozen=True):
    """Glyphs that stand for some text only together, as a letter does with its vowel points."""

    text: str
    glyphs: tuple[tuple[int, int, int], ...]  # each with its x and y
    advance: int


class Piece(Struct, frozen=True, gc=False):
    """Letters of one face. They have `codes` if each is one unmoved glyph of an embedded font, or else `clusters`."""

    face: Face
    advance: int
    codes: str = ""
    meanings: tuple[tuple[int, str], ...] = ()  # each glyph in `codes`, with its text
    clusters: tuple[Cluster, ...] = ()


class Word(Struct, frozen=True, eq=False, gc=False):
    """A shaped word, which can be drawn at any size."""

    pieces: tuple[Piece, ...]  # from left to right
    width: float  # at size 1
    length: int
    missing: str
    codes: str  # if it is all in the font that was asked for


def letters(text: str) -> list[str]:
    """Split text into characters, each with the marks that follow it."""
    found: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if found and (category[0] == "M" or character in JOINERS):
            found[-1] += character
        elif category == "Zs" or character == "\t":
            found.append(" ")
        elif category not in ("Cc", "Cf", "Zl", "Zp"):
            found.append(character)
    return found


def _clusters(text: str, glyphs: list[Any], places: list[Any], rtl: bool) -> Iterator[Cluster]:
    starts = sorted({glyph.cluster for glyph in glyphs})
    ends = dict(pairwise([*starts, len(text)]))
    for start, members in groupby(zip(glyphs, places, strict=True), lambda pair: pair[0].cluster):
        placed, x = [], 0
        for glyph, place in members:
            placed.append((glyph.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance
        # Readers turn right-to-left text round one character at a time.
        yield Cluster(text[start : ends[start]][:: -1 if rtl else 1], tuple(placed), x)


@cache
def _glyph(face: Face, number: int, advance: int, text: str) -> tuple[str, tuple[int, str]]:
    """Return a glyph's code with its kerning, and its meaning. Words share these, since a book has very many."""
    return f"<{number:04x}>{face.font.get_glyph_h_advance(number) - advance or ''}", (number, text)


def _piece(text: str, face: Face, rtl: bool) -> Piece:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction, buffer.language = "rtl" if rtl else "ltr", "und"
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, _FEATURES)
    glyphs, places = buffer.glyph_infos, buffer.glyph_positions
    advance, end, codes, meanings = 0, len(text), [], []
    for glyph, place in zip(glyphs[::-1], places[::-1], strict=True):
        start, number, step = glyph.cluster, glyph.codepoint, place.x_advance
        if rtl or not face.weight or start >= end or place.x_offset or place.y_offset:
            return Piece(
                face, sum(own.x_advance for own in places), clusters=(*_clusters(text, glyphs, places, rtl),)
            )
        code, meaning = _glyph(face, number, step, text[start:end])
        codes.append(code)
        meanings.append(meaning)
        advance, end = advance + step, start
    return Piece(face, advance, "".join(codes[::-1]).replace("><", "") + " ", tuple(meanings))


def _visible(letter: str) -> str:
    return letter[0] + "".join(c for c in letter[1:] if c not in JOINERS and not "\ufe00" <= c <= "\ufe0f")


@lru_cache(maxsize=30_000)
def shape(word: str, font: str, rtl: bool | None) -> Word:
    """Turn a word into glyphs. Without `rtl`, its own letters decide its direction."""
    if word.isascii() and word.isprintable() and word and not rtl:
        piece = _piece(word, bundled(font), False)
        return Word((piece,), piece.advance / EM, len(piece.clusters) or len(word), "", piece.codes)
    rtl = bool(RIGHT_TO_LEFT.search(word)) if rtl is None else rtl
    pieces, missing = [], ""
    for face, group in groupby(letters(word), lambda letter: face_for(_visible(letter), font)):
        run = list(group)
        if face is None:
            missing += "".join(map(_visible, run))
            pieces.append(_piece(STAND_IN * len(run), bundled(SANS), False))
        else:
            pieces.append(_piece("".join(run), face, rtl))
    if rtl:
        pieces.reverse()
    width = sum([piece.advance for piece in pieces]) / EM
    length = sum([len(piece.clusters) for piece in pieces]) or len(word)
    plain = len(pieces) == 1 and pieces[0].face.name == font and not missing
    return Word(tuple(pieces), width, length, missing, pieces[0].codes if plain else "")


class _Widths(dict[str, float]):
    """The width of each word in a font, at size 1."""

    def __init__(self, font: str) -> None:
        self._font = font

    def __missing__(self, word: str) -> float:
        self[word] = width = shape(word, self._font, None).width
        return width


_widths = cache(_Widths)


def word_widths(words: list[str], style: Style) -> list[float]:
    size, known = style.size, _widths(style.font)
    if style.spacing:
        return [known[word] * size + shape(word, style.font, None).length * style.spacing for word in words]
    return [known[word] * size for word in words]


@lru_cache(maxsize=4096)  # Labels, cells and the names in links repeat.
def width_of(text: str, style: Style) -> float:
    known = _widths(style.font)
    if " " not in text and not style.spacing:
        return known[text] * style.size
    words = text.split(" ")
    if style.spacing:
        return sum(word_widths(words + [" "] * (len(words) - 1), style))
    return (sum(map(known.__getitem__, words)) + known[" "] * (len(words) - 1)) * style.size
