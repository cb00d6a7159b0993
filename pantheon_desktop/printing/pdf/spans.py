"""The sizes at which text is set, and the style of each of its spans."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import CITES, LEADS, Text
from pantheon_desktop.printing.pdf.fonts import BOLD, BOLD_ITALIC, ITALIC, SANS, SERIF
from pantheon_desktop.printing.pdf.shaping import PAGE_NUMBER, Style
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine

_SERIFS = {(False, False): SERIF, (False, True): ITALIC, (True, False): BOLD, (True, True): BOLD_ITALIC}
_COMMENT_MARKS = re.compile(r"%%|<!--|-->")


class Measure(Struct, frozen=True):
    """How a text is set."""

    size: float
    step: float
    hyphenated: bool = False
    page_width: float = 0  # which a table may take if its column is too narrow
    font: str = SERIF


ON_SHEETS, IN_COLUMNS, ON_CARDS = Measure(11.5, 14.5), Measure(10.5, 13, True), Measure(10.5, 12)


@lru_cache(maxsize=4096)
def _style(
    base: Style, bold: bool, italic: bool, struck: bool, code: bool, comment: bool, target: str
) -> Style:
    if code:
        return Style(SANS, base.size * 0.86)
    link = target[1:] if target.startswith((LEADS, CITES)) else target if target.startswith("http") else ""
    if target.startswith(CITES):
        return Style(SANS, base.size * 0.72, "accent", link=link, cites=True)
    font = _SERIFS[bold or base.font == BOLD, (italic or comment) != (base.font == ITALIC)]
    return replace(
        base, font=font, ink="grey" if comment else "accent" if link else base.ink, struck=struck, link=link
    )


def styled(spans: Text, base: Style) -> list[Run]:
    """Turn spans into runs, each with its variant of the `base` style."""
    runs = []
    for span in spans:
        aim = "" if span.target[:1].isdigit() else span.target
        style = _style(base, span.bold, span.italic, span.struck, span.code, span.comment, aim)
        if span.highlighted:
            style = replace(style, highlighted=True)
        text = span.text.rstrip("\n") if span is spans[-1] else span.text
        if span.comment and not span.code:
            text = _COMMENT_MARKS.sub("", text)
        runs.append((f"\u00a0(p.\u00a0{PAGE_NUMBER})" if style.cites else text, style))
    return runs


def mentions(*lines: TextLine | None) -> list[str]:
    """Return the targets of the links in these lines."""
    return [style.link for line in lines if line for _, style in line.runs if style.link]
