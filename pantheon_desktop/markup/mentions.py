"""Names that a text mentions without linking them, and the words around a mention."""

import re
from collections.abc import Container, Iterator

from pantheon_desktop.markup.footnotes import BLOCK_ID, INLINE_NOTE, REFERENCE
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import WIKILINK, plain_words
from pantheon_desktop.markup.plugins import LIVE_LIST, PLUGIN_CODE
from pantheon_desktop.markup.secrets import WHOLE_MARKER
from pantheon_desktop.model.text import fold, name_key, shortened

MOST_WORDS = 6  # in a name
_WORD = re.compile(r"\w+")
_NOT_PROSE = re.compile(
    rf"{PLUGIN_CODE.pattern}|{LIVE_LIST.pattern}|{WIKILINK.pattern}|`[^`\n]*`|\[![\w-]+\]|\]\([^()\s]*\)"
    rf"|(?i:{WHOLE_MARKER.pattern})|{REFERENCE.pattern}|(?m:{BLOCK_ID.pattern})|!\[[^\[\]\n]+\]\([^()\n]*\)"
)
_MARKS = re.compile(rf"{PICTURE.pattern}|(?m:^[>#\s]+(?:\[![\w-]+\][+-]?|- )?|^- )|\*+|%%")
_UNSEEN = re.compile(
    rf"==(?=[^\s=])|(?<=[^\s=])==|{REFERENCE.pattern}:?|{INLINE_NOTE.pattern}|{BLOCK_ID.pattern}",
    re.MULTILINE,
)


def unlinked_mentions(text: str, names: Container[str]) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each stretch of prose that is one of the name keys, preferring the longest."""
    prose = _NOT_PROSE.sub(lambda match: "\0" * len(match[0]), text)
    words, done = [match.span() for match in _WORD.finditer(prose)], 0
    for at, (start, _) in enumerate(words):
        if start < done:
            continue
        for _, end in reversed(words[at : at + MOST_WORDS]):
            if "\n" not in prose[start:end] and name_key(prose[start:end]) in names:
                yield start, (done := end)
                break


def flattened(text: str) -> str:
    """Return the text as one line of words, without its markup."""
    return (
        " ".join(_MARKS.sub(" ", _UNSEEN.sub("", plain_words(text)).replace("|", " ")).split())
        .replace(" ,", ",")
        .replace(" .", ".")
    )


def text_around(text: str, at: int, length: int = 110) -> str:
    """Return one line of readable words from about this position."""
    line_start = text.rfind("\n", 0, at) + 1
    line_end = text.find("\n", at)
    before, after = (
        flattened(text[max(line_start, at - 400) : at]),
        flattened(text[at : min(at + 600, line_end) if line_end >= 0 else at + 600]),
    )
    lead = before if len(before) <= length // 3 else "…" + before[-length // 3 :].partition(" ")[2]
    spaced = text[line_start:at].rstrip("*%")[-1:].isspace()
    line = f"{lead} {after}" if spaced and lead else lead + after
    return shortened(line, length)


def snippet(text: str, terms: list[str]) -> str:
    """Return the words around the first of the folded terms that the text holds; empty if it holds none."""
    for term in terms:
        pattern = re.compile(
            r"(?<![a-z0-9])" + r"[\W_]*".join(map(re.escape, _WORD.findall(term) or [term])), re.IGNORECASE
        )
        if match := pattern.search(text):
            link = text.rfind("[[", max(match.start() - 80, 0), match.start())
            return text_around(
                text, link if link >= 0 and "]]" not in text[link : match.start()] else match.start()
            )
        if text.isascii():
            continue
        for word in re.finditer(r"\S*[^\x00-\x7f]\S*", text):
            if pattern.search(fold(word[0])):
                return text_around(text, word.start())
    return ""
