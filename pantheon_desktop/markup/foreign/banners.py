"""A title or a warning at the top of a text, which keeps all of it from players."""

import re
from itertools import islice

from pantheon_desktop.markup.foreign.words import (
    is_secret_name,
    is_warning,
    may_hold_a_mark,
    speaks_of_the_whole,
    warns_of_the_whole,
)

_TOP = 1000  # characters
_TOP_LINES = 5
_LINE = re.compile(
    r"(?m)^(?!\{\{)(?P<quote>[> \t]*+)(?:(?P<level>#{1,6}) )?(?:\[!\w+\][+-]?|!!! \w+)?+(?P<words>.*[^\W\d_].*)"
)
_SENTENCE_END = re.compile(r"[.!;][*_]* ")


def _heads_everything(warning: re.Match[str], below: list[re.Match[str]]) -> bool:
    """Tell whether a warning is about more than its own box or section."""
    if not below or any(speaks_of_the_whole(line["words"]) for line in (warning, *below)):
        return True
    if any(line["level"] == "#" for line in below):  # It stands above the title.
        return True
    if below[0]["level"]:  # It has no text of its own.
        return len(below[0]["level"]) <= len(warning["level"] or "######")
    is_boxed = warning["quote"].strip() and below[0]["quote"].strip()
    return not (warning["level"] or is_boxed or ":" in warning["words"])


def find_banner(text: str) -> str:
    """Return the words by which a text says at its top that all of it is the GM's, or ""."""
    lines = list(islice(_LINE.finditer(text, 0, _TOP), _TOP_LINES))
    if not may_hold_a_mark(" ".join(line["words"] for line in lines)):
        return ""
    if lines[0]["level"] == "#" and is_secret_name(title := lines.pop(0)["words"]):
        return title
    if lines and is_warning(lines[0]["words"]) and _heads_everything(lines[0], lines[1:]):
        return lines[0]["words"].strip(' *_"')
    sentences = (part for line in lines for part in _SENTENCE_END.split(line["words"]))
    return next(filter(warns_of_the_whole, sentences), "").strip(" *_")
