"""The lines of a text that show something else: a live list, or another note's text.

Both are among what players lose, so an output that does not fill them in shows nothing of them.
"""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.links import Link, parse_link
from pantheon_desktop.markup.plugins import LIST_OPENING, LIVE_LIST, without_code
from pantheon_desktop.markup.secrets import comment_spans, covers, secret_spans

_PICTURE = r"\.(?i:png|jpe?g|gif|webp|avif|svg|bmp|tiff?)[\]|#\\]"
_EMBED = rf"!\[\[(?![^\[\]\n]*?{_PICTURE})[^\[\]\n]++\]\]"
_LINE = re.compile(rf"(?m)^((?:[> \t]|[-*+] |[0-9]{{1,9}}[.)] )*+)({LIVE_LIST.pattern}|{_EMBED})[ \t]*+\r?$")
_HELD = "\ufdd2"  # Unicode reserves it for such use
_HEADING = re.compile(r"(#{1,6}) ")
# A line break is found far more quickly than the start of a line.
_STAND_IN = re.compile(f"\n(.*){_HELD}([0-9]+){_HELD}.*")


class LiveLine(Struct, frozen=True):
    """A live list or an embed, alone on its line."""

    start: int
    source: str

    @property
    def end(self) -> int:
        return self.start + len(self.source)


def may_be_live(text: str) -> bool:
    return LIST_OPENING in text or "![[" in text


def has_embeds(text: str) -> bool:
    return "![[" in text and re.search(_EMBED, without_code(text)) is not None


def live_lines(text: str) -> Iterator[LiveLine]:
    """Yield the lists and embeds that are not in code."""
    for match in outside_code(_LINE, text) if may_be_live(text) else ():
        yield LiveLine(match.start(2), match[2])


def filled(text: str, contents: Callable[[str], str], keep: Callable[[str], str] = str) -> str:
    """Return what `keep` leaves of a text, with each list and embed that it leaves replaced by its `contents`.

    Each is filled in only afterwards, so that nothing in it can change what is secret around it.
    """
    if not may_be_live(text):
        return keep(text)
    text = text.replace(_HELD, "")
    comments, pieces, sources, done = set(comment_spans(text)), [], list[str](), 0
    for line in live_lines(text):
        if embedded_link(line.source) or (line.start, line.end) in comments:
            pieces += [text[done : line.start], f"{_HELD}{len(sources)}{_HELD}"]
            sources.append(line.source)
            done = line.end
    kept = keep("".join(pieces) + text[done:])
    secrets = secret_spans(kept)

    def fill(stand_in: re.Match[str]) -> str:
        quote = "> " * max(stand_in[1].count(">"), covers(secrets, stand_in.start(2) - 1))
        shown = contents(sources[int(stand_in[2])])
        return f"\n\n{shown}\n".replace("\n", f"\n{quote}") if shown else f"\n{quote or _HELD}"

    return _without_gaps(_STAND_IN.sub(fill, f"\n{kept}")[1:]).strip("\n") if sources else kept


def _without_gaps(text: str) -> str:
    """Remove the lines that stand for empty lists and embeds, and each heading that had nothing else under it."""
    if _HELD not in text:
        return text
    kept: list[str] = []  # from the last line up
    next_level = 0  # of what is kept next below: a heading's, 7 for other words, and 0 for nothing
    is_gap = False  # Something was removed between here and that.
    for line in reversed(text.split("\n")):
        level = len(heading[1]) if line[:1] == "#" and (heading := _HEADING.match(line)) else 7
        if line == _HELD or (is_gap and next_level <= level < 7):
            is_gap, line = True, ""
        if line.strip():
            next_level, is_gap = level, False
        elif is_gap and kept and not kept[-1].strip():
            continue
        kept.append(line)
    return "\n".join(reversed(kept))


def embedded_link(source: str) -> Link | None:
    """Return what a live line embeds, or None if it is a list."""
    return parse_link(source[3:-2]) if source.startswith("!") else None


def query_in(source: str) -> str:
    return source[len(LIST_OPENING) : -2].strip()


def list_source(query: str) -> str:
    """Return the line that stands for a live list in a text."""
    return f"{LIST_OPENING} {query} %%"
