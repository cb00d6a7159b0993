"""A mark of secrecy that was found, and the text in which marks are looked for."""

import re
from collections.abc import Iterable

from msgspec import Struct

Range = tuple[int, int]

MASK = "\x01"  # stands for what is secret already
CODE = "\x02"
# The quote marks, bullet, number and task box before a line's words.
LINE_PREFIX = re.compile(
    r"(?P<quote>(?:[ \t]*+>(?!!))*+)(?P<indent>[ \t]*+)"
    r"(?P<bullet>(?:[-*+•◦‣–]|[0-9]{1,9}[.)])[ \t]++(?:\[[ xX]\] )?)?"
)
FENCE = re.compile(
    r"(?m)^[> \t]*+(?P<fence>(?P<mark>`{3,}+|~{3,}+)[ \t]*+(?P<language>[^`\s]*+)[^`\n]*+\n"
    r"(?P<inside>(?:(?![> \t]*+(?P=mark)[`~]*+[ \t]*+$).*+\n)*+)(?P<closing>[> \t]*+(?P=mark)[`~]*+|.*+))"
)
_INLINE_CODE = re.compile(r"`[^`\n]++`")


class SecrecyMark(Struct, frozen=True):
    """A range of text that another program's syntax, or a label, marks as secret."""

    label: str  # as the GM would know it again
    start: int
    end: int
    delimiters: tuple[Range, ...] = ()  # the other program's, which ours replace
    inline: bool = False  # it becomes a comment even if it fills its lines
    typed_in: Range = (-1, -1)  # more letters here could make it no mark, as in "The Secret Garden"
    is_section: bool = False  # it takes in the paragraphs that are typed under it
    is_callout_kind: bool = False  # the range is a callout's kind, which only needs to be renamed


def masked(text: str, ranges: Iterable[Range], mask: str = MASK) -> str:
    """Blot out the ranges, line breaks included, so that nothing is found and no secret ends inside one."""
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if end > (start := max(start, done)):
            pieces += [text[done:start], mask * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def mask_code(text: str, fences: Iterable[re.Match[str]]) -> str:
    """Mask code, in which nothing is a mark. A fence that is never closed, or that is a callout, is prose."""
    code = (f for f in fences if f["closing"].endswith(f["mark"]) and not f["language"].startswith("ad-"))
    text = masked(text, (fence.span("fence") for fence in code), CODE)
    return _INLINE_CODE.sub(lambda span: CODE * len(span[0]), text)


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def prefix_at(text: str, start: int) -> re.Match[str]:
    prefix = LINE_PREFIX.match(text, start)
    assert prefix
    return prefix
