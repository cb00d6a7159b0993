"""Marks that Markdown leaves in a text because of a slip in typing, though their meaning is plain."""

import re
from collections.abc import Callable, Iterator

from pantheon_desktop.markup.links import EMPTY_LINK
from pantheon_desktop.markup.secrets import Stretch

# Markdown refuses "**Name: **text" and "** Name**", and bold that is never closed. "2 ** 8" is arithmetic.
_BOLD = re.compile(r"(?<![\w*\\])(?!(?<=[0-9] )\*\* )\*\*(?!\*)|(?<![*\\])(\*\*)(?!\*)")
_BROKEN_LINK = re.compile(r"(?<![\[\\])(\[\[?)([^\[\]\n]*+)(\]\]?)(?!\])")
_SURPLUS_BRACKET = re.compile(r"(?<=[^\]]\]\])\](?!\])|(?<!\[)\[(?=\[\[[^\[])")
# The end of a pasted block of code, and code that held only what players may not read.
_STRAY_BACKTICKS = re.compile(r"(?m)(?<=[.,!?]) +(?:-{3,})?`$|(?<!\S)``(?![^\s.,])")
_LINE = re.compile(r"(?m)^(?![> \t]*+\|).+|(?:\[\[[^\[\]\n]*+\]\]|[^|\n])++")  # or a table's cell


def loose_bold(text: str, is_plain: Callable[[int], bool]) -> Iterator[tuple[Stretch, Stretch]]:
    """Yield the opening and closing marks of bold that Markdown missed. One that is never closed ends with its line.

    `is_plain` tells whether Markdown read the character at a position as ordinary text.
    """
    for line in _LINE.finditer(text) if "**" in text else ():
        opening = None
        for mark in _BOLD.finditer(text, *line.span()):
            if not (is_plain(mark.start()) and is_plain(mark.start() + 1)):
                continue
            if opening:
                yield opening, mark.span()
                opening = None
            elif not mark[1]:
                opening = mark.span()
        if opening and re.match(r"[^\s\d]", text[opening[1] : opening[1] + 1]):
            yield opening, (line.end(), line.end())


def stray_brackets(text: str, is_plain: Callable[[int], bool]) -> Iterator[Stretch]:
    """Yield the brackets of each link that is empty or lacks one of its four, and a link's fifth."""
    has_surplus = text.count("[") != text.count("]")
    for line in _LINE.finditer(text) if "[[" in text or "]]" in text else ():
        is_uneven = line[0].count("[") != line[0].count("]")
        for link in _BROKEN_LINK.finditer(text, *line.span()):
            if not (is_plain(link.start()) and is_plain(link.end() - 1)):
                continue
            if link[0] == EMPTY_LINK:
                yield link.span()
            elif is_uneven and link[2] and len(link[1]) != len(link[3]):
                yield from (link.span(1), link.span(3))
        if is_uneven and has_surplus:
            surplus = _SURPLUS_BRACKET.finditer(text, *line.span())
            yield from (mark.span() for mark in surplus if is_plain(mark.start()))


def stray_backticks(text: str, is_plain: Callable[[int], bool]) -> Iterator[Stretch]:
    """Yield the backticks that mark no code and cannot be meant as letters."""
    marks = _STRAY_BACKTICKS.finditer(text) if "`" in text else ()
    return (mark.span() for mark in marks if is_plain(mark.end() - 1))
