"""The words of a line whose spelling matters: not those of links, code, addresses, tags or abbreviations."""

import re
from functools import lru_cache

from pantheon_desktop.markup.lines import StyledLine

WORD = re.compile(r"[^\W_]++(?:['’][^\W_]++)*+")
_NOT_PROSE = re.compile(
    r"\]\([^)]*+\)|(?<![\w.@/-])[\w-]++(?:(?:[.@/]|://)[\w-]\S*+)|[#^&][\w/-]++|</?\w[^<>]*+>|\[\[[^\]]*+"
)
_UNCHECKED = ("link", "Code", "CodeBlock", "Image", "live", "plugin", "callout", "marker", "dice")


def prose_words(line: StyledLine) -> tuple[re.Match[str], ...]:
    return _words(
        line.text, tuple((look.start, look.end) for look in line.line_styles if look.kind in _UNCHECKED)
    )


@lru_cache(maxsize=4096)
def _is_prose(word: str) -> bool:
    letters = word.replace("'", "").replace("’", "")
    return len(letters) > 1 and letters.isalpha() and (letters[0].islower() or letters[1].islower())


@lru_cache(maxsize=256)
def _words(text: str, unchecked: tuple[tuple[int, int], ...]) -> tuple[re.Match[str], ...]:
    text = _NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    for start, end in unchecked:
        text = text[:start].ljust(end) + text[end:]
    return tuple([word for word in WORD.finditer(text) if _is_prose(word[0])])
