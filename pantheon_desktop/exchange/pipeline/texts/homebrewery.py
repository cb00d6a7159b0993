"""Homebrewery's marks for laying out a page, which mean nothing anywhere else."""

import re

from pantheon_desktop.markup.foreign.marks import FENCE, mask_code

_SURE_SIGN = re.compile(r"(?m)^[> ]*(?:\{\{[\w,:#%.\"()-]+|\\(?:page|column)(?:break(?:Num)?)?)[ \t]*$")
_OPENING = re.compile(r"\{\{[^\s{}]++[ \t]*\n")
_LAYOUT = re.compile(
    r"(?m)^(?:> ?)*(?:\{\{[^\s{}]*|\}\}|\\(?:page|column)(?:break(?:Num)?)?"
    r"|:+|\{[\w-]+:[^\s{}]*\}|\{\{(?:pageNumber|footnote .*\}\}).*)[ \t]*$\n?"
    r"|^::(?=[^\s:])|\{\{\}\}|(?P<term> :: ?)|\{\{[^\s{}]+ (?P<words>[^{}\n]*)\}\}"
)


def without_layout(text: str) -> str:
    """Drop blocks' braces, page and column breaks and spacers, and keep the words."""
    if not ("\\page" in text or "\\column" in text or _OPENING.search(text)):
        return text
    prose = mask_code(text, FENCE.finditer(text))
    if not _SURE_SIGN.search(prose):
        return text
    pieces, done = [], 0
    for mark in _LAYOUT.finditer(prose):
        kept = " " if mark["term"] else text[slice(*mark.span("words"))] if mark["words"] else ""
        pieces += [text[done : mark.start()], kept]
        done = mark.end()
    return "".join(pieces) + text[done:]
