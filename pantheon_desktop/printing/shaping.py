"""Words as glyphs: kerned, joined and marked as their script requires."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import uharfbuzz as hb
from msgspec import Struct

from pantheon_desktop.printing.fonts import EM, SANS, Face, bundled, face_for

STAND_IN = "[?]"
JOINERS = "\u200c\u200d"
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_FEATURES = {"lnum": True}


class Style(Struct, frozen=True, cache_hash=True):
    font: str
    size: float
    ink: str = "ink"
    spacing: float = 0
    struck: bool = False
    link: str = ""  # a web address, or the anchor of a place in this PDF
    cites: bool = False  # its FOLIO becomes the page of its link


FOLIO = "000"


class Cluster(Struct, frozen=True):
    """Glyphs that stand for some text only together, as a letter does with its vowel points."""

    text: str
    glyphs: tuple[tuple[int, int, int], ...]  # each with its x and y
    advance: int


class Piece(Struct, frozen=True):
    face: Face
    clusters: list[Cluster]
    codes: str  # ready for the page, where each cluster is one unmoved glyph of an embedded font


class Word(Struct, frozen=True, eq=False):
    pieces: list[Piece]  # from left to right
    width: float  # at size 1
    length: int
    missing: str
    codes: str  # if it is all in the font that was asked for


def letters(text: str) -> list[str]:
    """Each character with the marks that follow it."""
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


def _clusters(text: str, face: Face, rtl: bool) -> Iterator[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, text)])
    buffer.direction, buffer.language = "rtl" if rtl else "ltr", "und"
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, _FEATURES)
    infos = buffer.glyph_infos
    starts = sorted({info.cluster for info in infos})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    for start, members in groupby(zip(infos, buffer.glyph_positions, strict=True), lambda it: it[0].cluster):
        glyphs, x = [], 0
        for info, place in members:
            glyphs.append((info.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance
        yield Cluster(text[start : ends[start]], tuple(glyphs), x)


def _piece(text: str, face: Face, rtl: bool) -> Piece:
    clusters, codes = list(_clusters(text, face, rtl)), ""
    for cluster in clusters:
        (glyph, x, y), *others = cluster.glyphs
        if others or x or y or rtl or not face.weight:
            return Piece(face, clusters, "")
        kern = face.font.get_glyph_h_advance(glyph) - cluster.advance
        codes += f"<{glyph:04x}>{kern or ''}"
    return Piece(face, clusters, codes.replace("><", "") + " ")


def _visible(letter: str) -> str:
    return letter[0] + "".join(c for c in letter[1:] if c not in JOINERS and not "\ufe00" <= c <= "\ufe0f")


@lru_cache(maxsize=200_000)
def shape(word: str, font: str, rtl: bool | None = None) -> Word:
    if word.isascii() and word.isprintable() and word and not rtl:
        pieces, missing = [_piece(word, bundled(font), False)], ""
    else:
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
    advances = [cluster.advance for piece in pieces for cluster in piece.clusters]
    plain = len(pieces) == 1 and pieces[0].face.name == font
    return Word(pieces, sum(advances) / EM, len(advances), missing, pieces[0].codes if plain else "")


def width_of(text: str, style: Style) -> float:
    words = [shape(word, style.font) for word in text.split(" ")]
    words += [shape(" ", style.font)] * (len(words) - 1)
    return sum([word.width * style.size + word.length * style.spacing for word in words])
