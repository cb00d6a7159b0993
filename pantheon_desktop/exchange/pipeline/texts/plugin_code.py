"""Telling an Obsidian note's prose from the code that its plugins ran."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from pantheon_desktop.markup.foreign.words import is_mark
from pantheon_desktop.markup.secrets import SECRET_MARKER

_LANGUAGES = re.compile(
    r"(?:dataview|datacore|meta-bind|leaflet|zoommap|mapview|custom-frames|base$|tasks$|query$|button$|templater"
    r"|compressed-json|excalidraw|chart|calendarium|timeline|aat-|tracker|encounter|table-of-contents|toc$"
    r"|datacards|folder-overview|ccard|dynamic-embed|mermaid)"
)
INLINE = re.compile(r"`(?:\$?= ?[^`\s]|(?:INPUT|VIEW|BUTTON)\[)[^`\n]*`|<%[^%\n]*%>")
_SIMPLE = re.compile(
    r"`(?:(?:= ?(?:link\()?this|\$= ?dv\.current\(\))\.([\w.-]+)\)? *|VIEW\[\{([\w -]+)\}\](?:\[\w+\])?)`"
)
_CLAUSE = re.compile(r"(?:LIST|TABLE|TASK|FROM|WHERE|SORT|GROUP BY|FLATTEN|LIMIT|AND|OR)\b")  # Dataview's
_FENCE = re.compile(r"(`{3,}|~{3,})\s*([^`\s]*)[^`]*")
_FRAME = re.compile(r"\[!.*|#{1,6} .*|[\W_]*|!\[\[[^\]]*\.(?:webm|mp3|ogg|wav|m4a)\]\]")
_LABEL = re.compile(r"[*_]++[^*_:\[\]]{1,40}+(?::[*_]++|[*_]++ ?:)\s*+")
_RULER = re.compile(r"[:| ]*+-[-:| ]*")
_TAG = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"[^\W_]+")
CODE, FRAME, PROSE = range(3)


def is_plugin(language: str) -> bool:
    return _LANGUAGES.match(language.lower()) is not None


def is_all_code(line: str, most_words: int = 0) -> bool:
    """Tell whether there is nothing to read beside the code, or no more than a label."""
    rest, pieces = INLINE.subn("", line)
    titles_the_note = line.startswith("#") and "this.file.name" in line
    words = len(_WORD.findall(_TAG.sub("", rest)))
    return bool(pieces) and "[[" not in rest and words <= max(most_words, 2 if titles_the_note else 0)


def shown(code: str, value_of: Callable[[str], str]) -> str:
    """Return what a plugin showed for code that only names a value, unless that is named as a secret."""
    simple = _SIMPLE.fullmatch(code)
    key = simple[1] or simple[2] if simple else ""
    return value_of(key) if key and not is_mark(key) else ""


def shows_nothing(line: str, value_of: Callable[[str], str]) -> bool:
    """Tell whether a line is code that has no value to show, with at most a label before it."""
    codes = INLINE.findall(line)
    is_bare = is_all_code(line) or (codes and _LABEL.fullmatch(INLINE.sub("", line)))
    return bool(is_bare) and not any(shown(code, value_of) for code in codes)


def _classify_lines(lines: list[str]) -> list[int]:
    """Classify each line as CODE, FRAME or PROSE."""
    line_types, fence, depth, sort = [], "", 0, PROSE
    texts = [line.lstrip("> \t").rstrip() for line in lines]
    for line, text, following in zip(lines, texts, [*texts[1:], ""], strict=True):
        own_depth = line.count(">", 0, len(line) - len(line.lstrip("> \t")))
        # A fence ends with its callout, closed or not. Obsidian forgives a query's lines a missing ">".
        if (
            fence
            and 0 < own_depth < depth
            and not _CLAUSE.match(text.upper() if text[:1].islower() else text)
        ):
            fence = ""
        if fence:
            fence = "" if text.startswith(fence) and not text.strip("`~") else fence
        elif opening := _FENCE.fullmatch(text):
            fence, depth, sort = opening[1], own_depth, CODE if is_plugin(opening[2]) else PROSE
        elif is_all_code(text, 4 if "|" in text or text.startswith("#") else 0):
            sort = CODE
        else:
            heads_table = "|" in following and _RULER.fullmatch(following)
            sort = FRAME if heads_table or _FRAME.fullmatch(text) else PROSE
        line_types.append(sort)
    at = 0
    for is_table, rows in groupby("|" in text and not text.startswith("[!") for text in texts):
        end = at + len(list(rows))
        if is_table and PROSE in line_types[at:end] and any(map(_RULER.fullmatch, texts[at:end])):
            line_types[at:end] = [PROSE] * (end - at)  # A table stays whole.
        at = end
    return line_types


@lru_cache(maxsize=2048)  # Notes made from one template have the same callouts.
def split_callout(quote: str) -> tuple[str, str]:
    """Return a callout's prose and its code, each with the titles and table heads that lead up to it."""
    lines = [f"{line}\n" for line in quote.split("\n")[:-1]]
    line_types = _classify_lines(lines)
    if CODE not in line_types or PROSE not in line_types:
        return ("", quote) if CODE in line_types else (quote, "")
    start = 1 if "[!" in lines[0] and line_types[0] == FRAME else 0  # past the title, which both parts get
    parts = {PROSE: lines[:start], CODE: lines[:start]}
    waiting = []
    for line, sort in zip(lines[start:], line_types[start:], strict=True):
        waiting.append(line)
        if sort != FRAME:
            parts[sort] += waiting
            # A title that marks a secret goes on marking the prose that follows the code.
            waiting = [title for title in waiting[:-1] if sort == CODE and SECRET_MARKER.search(title)]
    return "".join(parts[PROSE]), "".join(parts[CODE] + waiting)
