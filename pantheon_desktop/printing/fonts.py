"""The embedded fonts, and which of them can draw which character."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from msgspec import Struct
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from pantheon_desktop.resources import font_file

SERIF, ITALIC = "EBGaramond[wght]", "EBGaramond-Italic[wght]"
SANS, SANS_BOLD = "SourceSansPro-Regular", "SourceSansPro-Bold"
STAND_IN = "[?]"


class Style(Struct, frozen=True):
    font: str
    size: float
    grey: float = 0.08
    heavy: bool = False  # Garamond comes in one weight here, so bold is a stroked outline
    spacing: float = 0
    struck: bool = False


@cache
def load(name: str) -> TTFont:
    font = TTFont(name, str(font_file(name)))
    pdfmetrics.registerFont(font)
    return font


@cache
def _font_for(character: str, preferred: str) -> str | None:
    """None if no font has it, and "" if it has no shape to draw."""
    if unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f":
        return ""
    # reportlab's map from glyphs back to text has room for 16 bits only.
    candidates = (preferred, SERIF, SANS) if ord(character) <= 0xFFFF else ()
    return next((name for name in candidates if load(name).face.charToGlyph.get(ord(character))), None)


class Shaped(Struct, frozen=True):
    runs: tuple[tuple[str, str], ...]  # font and text
    width: float  # at size 1
    length: int
    missing: str


@lru_cache(maxsize=50_000)
def shape(text: str, preferred: str) -> Shaped:
    runs, missing = [], ""
    text = unicodedata.normalize("NFC", text).replace("\t", " ")
    for font, characters in groupby(text, lambda character: _font_for(character, preferred)):
        run = "".join(characters)
        if font is None:
            missing += run
            runs.append((SANS, STAND_IN * len(run)))
        elif font:
            runs.append((font, run))
    width = sum(load(font).stringWidth(run, 1) for font, run in runs)
    return Shaped(tuple(runs), width, sum(len(run) for _, run in runs), missing)


def width_of(text: str, style: Style) -> float:
    shaped = shape(text, style.font)
    return shaped.width * style.size + shaped.length * style.spacing
