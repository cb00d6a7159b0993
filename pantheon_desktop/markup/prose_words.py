"""The words of a line whose spelling matters: not those of links, code, addresses, tags or abbreviations."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.lines import StyledLine

WORD = re.compile(r"[^\W_]++(?:['’][^\W_]++)*+")
_NOT_PROSE = re.compile(
    r"\]\([^)]*+\)|(?<![\w.@/-])[\w-]++(?:(?:[.@/]|://)[\w-]\S*+)|[#^&][\w/-]++|</?\w[^<>]*+>|\[\[[^\]]*+"
)
_UNCHECKED = ("link", "Code", "CodeBlock", "Image", "live", "plugin", "callout", "marker", "dice")


def prose_words(line: StyledLine) -> Iterator[re.Match[str]]:
    text = _NOT_PROSE.sub(lambda found: " " * len(found[0]), line.text)
    for look in line.line_styles:
        if look.kind in _UNCHECKED:
            text = text[: look.start].ljust(look.end) + text[look.end :]
    for word in WORD.finditer(text):
        letters = word[0].replace("'", "").replace("’", "")
        if len(letters) > 1 and letters.isalpha() and (letters[0].islower() or letters[1].islower()):
            yield word
