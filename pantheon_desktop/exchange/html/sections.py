"""Cutting a document's Markdown at its headings. Its secrets are ours by now, and no cut falls inside one."""

import re

from msgspec import Struct

from pantheon_desktop.campaign.records import MAX_NAME
from pantheon_desktop.markup.foreign.hiding import hide_marks
from pantheon_desktop.markup.foreign.marks import FENCE, MASK, masked
from pantheon_desktop.markup.secrets import SECRET, comment_spans, secret_spans

_HEADING = re.compile(rf"(?m)^(?P<secret>> \[!{SECRET}\]\n> )?(?P<level>#{{1,6}}) (?P<words>.*)")
_NOT_WORDS = re.compile(rf"{MASK}+|!\[[^\[\]\n]*\]\([^()\n]*\)|\[\^\w+\]")
_EMPHASIS = re.compile(r"\\?\*+|\\(?=#)|~~|==|`")


class Heading(Struct, frozen=True):
    start: int
    end: int
    level: int
    name: str  # empty if it is secret
    rest: str = ""  # its comments, pictures and footnotes


class Section(Struct, eq=False):
    name: str
    level: int = 0
    parent: "Section | None" = None
    pieces: list[str] = []
    headings: list[str] = []  # the names of those that stay in its text

    @property
    def path(self) -> list[str]:
        """The headings that lead to it."""
        return [*self.parent.path, self.name] if self.parent else []


def plain_name(words: str) -> str:
    return " ".join(_EMPHASIS.sub("", _NOT_WORDS.sub("", words)).split())


def find_headings(text: str) -> list[Heading]:
    """List the headings that are in the open, and those that start a secret section."""
    comments = comment_spans(text)
    secrets = {start for start, _ in secret_spans(text)}
    in_sight = masked(masked(text, comments), (fence.span() for fence in FENCE.finditer(text)))
    headings = []
    for found in _HEADING.finditer(text):
        start, level = found.start(), len(found["level"])
        if in_sight[start] == MASK:
            continue
        if found["secret"]:
            if start in secrets:
                headings.append(Heading(start, start, level, ""))
            continue
        if found[0].count("%%") % 2:  # A comment begins here, and runs on.
            continue
        written = (
            hide_marks(found["words"], found["words"], inline=True).text
            if "(" in found[0]
            else found["words"]
        )
        words = masked(written, comment_spans(written))
        if 0 < len(name := plain_name(words)) <= MAX_NAME:
            rest = " ".join(written[slice(*part.span())] for part in _NOT_WORDS.finditer(words))
            headings.append(Heading(start, found.end(), level, name, rest))
    return headings


def split(text: str, name: str, headings: list[Heading], deepest: int) -> list[Section]:
    """Return the document's own section, and then one for each heading down to this level.

    A secret section is no record, since its heading would be the name. It stays in the section above it.
    """
    sections = [current := Section(name)]
    done = 0
    for heading in headings:
        is_title = not heading.start and heading.name.casefold() == name.casefold()
        if heading.level > deepest and not is_title:
            current.headings.append(heading.name)
            continue
        current.pieces.append(text[done : heading.start])
        done = heading.end
        while current.parent and current.level >= heading.level:
            current = current.parent
        if heading.name and not is_title:
            sections.append(current := Section(heading.name, heading.level, current))
        current.pieces.append(heading.rest)
    current.pieces.append(text[done:])
    return sections
