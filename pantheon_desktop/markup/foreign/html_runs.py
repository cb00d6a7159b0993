"""Runs of styled words as Markdown. Neighbours in one style share their marks, however the HTML cut them."""

import re
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.foreign.html_tree import Element

OPEN_COMMENT, CLOSE_COMMENT = "\ufdd2", "\ufdd3"  # until `with_comment_marks` writes them
_MARKS = {"bold": "**", "italic": "*", "struck": "~~", "highlighted": "==", "code": "`"}
_TAGS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "cite": "italic", "code": "code"}
_TAGS |= {"s": "struck", "strike": "struck", "del": "struck", "mark": "highlighted", "pre": "verbatim"}
_PROPERTIES = {
    "bold": ("font-weight", "bold|[6-9]00"),
    "italic": ("font-style", "italic|oblique"),
    "struck": ("text-decoration(?:-line)?", ".*line-through"),
    "verbatim": ("white-space", "pre|break-spaces"),
}
# Emphasis that was typed as Markdown stays so. A star as in "fireball*" must not join ours.
_STAR = re.compile(r"(?<!\w)\*+[^\s*](?:[^*\n]*[^\s*])?\*+(?!\w)|(?<=[0-9 ])\*(?=[0-9 ])|^\* |(\*)")


class Look(Struct, frozen=True):
    """How some words are set."""

    secret: bool = False
    address: str = ""  # of the web, or a whole wikilink
    bold: bool = False
    italic: bool = False
    struck: bool = False
    highlighted: bool = False
    code: bool = False
    verbatim: bool = False  # Its spaces and line ends count.


Run = tuple[str, Look]


@lru_cache(maxsize=1024)
def _restyled(look: Look, tag: str, style: str) -> Look:
    changes = {_TAGS[tag]: True} if tag in _TAGS else {}
    for key, (name, wanted) in _PROPERTIES.items():
        if values := re.findall(rf"(?<![\w-]){name}:([^;]*)", style):
            changes[key] = bool(re.match(wanted, values[-1]))
    return replace(look, **changes)


def look_inside(element: Element, look: Look) -> Look:
    return _restyled(look, element.name, element.style)


def escaped(words: str) -> str:
    return _STAR.sub(lambda star: "\\*" if star[1] else star[0], words) if "*" in words else words


def _wrapped(text: str, opening: str, closing: str) -> str:
    return re.sub(r"\S(?:.*\S)?", lambda line: opening + line[0] + closing, text)


def _emphasised(text: str, mark: str, before: str, after: str) -> str:
    """Wrap the text. Markdown sees no mark between punctuation and a letter, so that punctuation stays outside."""
    head = text[: len(text) - len(text.lstrip("(“‘\"'.,:;—–-"))] if before.isalnum() else ""
    text = text[len(head) :]
    tail = text[len(text.rstrip(")”’\"'.,:;!?—–-")) :] if after.isalnum() else ""
    return head + _wrapped(text[: len(text) - len(tail)], mark, mark) + tail


def commented(text: str) -> str:
    words = re.sub("%(?=%)", "% ", text.replace(OPEN_COMMENT, "").replace(CLOSE_COMMENT, ""))
    inside = words.strip()
    return words.replace(inside, OPEN_COMMENT + inside + CLOSE_COMMENT, 1) if inside else words


def with_comment_marks(text: str) -> str:
    """Write our comments' marks, except inside a comment that was typed as such: they do not nest."""
    pieces = text.split("%%") if OPEN_COMMENT in text else []
    for at, piece in enumerate(pieces):
        if at % 2:
            pieces[at] = piece.replace(OPEN_COMMENT, " ").replace(CLOSE_COMMENT, " ")
        else:  # A per cent sign or a backslash would join a mark, and a word could make it a plugin's.
            piece = re.sub(f"(?<=[%\\\\])(?=[{OPEN_COMMENT}{CLOSE_COMMENT}])", " ", piece)
            piece = re.sub(f"(?<=[{OPEN_COMMENT}{CLOSE_COMMENT}])(?=%|plugin|list)", " ", piece)
            pieces[at] = piece.replace(OPEN_COMMENT, "%%").replace(CLOSE_COMMENT, "%%")
    return "%%".join(pieces) if pieces else text


def runs_markdown(runs: list[Run], keys: tuple[str, ...] = ("secret", "address", *_MARKS)) -> str:
    """Return the runs as Markdown, with marks for these parts of their looks, outermost first."""
    key = next((key for key in keys if any(getattr(look, key) for _, look in runs)), "")
    if not key:
        return "".join(words for words, _ in runs)
    inner = keys[keys.index(key) + 1 :]
    groups = [(value, list(group)) for value, group in groupby(runs, lambda run: getattr(run[1], key))]
    pieces: list[str] = []
    for at, (value, group) in enumerate(groups):
        text = runs_markdown(group, inner)
        if value and key == "secret":
            text = commented(text)
        elif value and key == "address":
            text = _linked(text, runs_markdown(group, ()), value)
        elif value:
            after = groups[at + 1][1][0][0][:1] if at + 1 < len(groups) else ""
            text = _emphasised(text, _MARKS[key], pieces[-1][-1:] if pieces else "", after)
        pieces.append(text)
    return "".join(pieces)


def _linked(text: str, words: str, address: str) -> str:
    if address.startswith("[["):
        return words.replace(words.strip(), address, 1) if words.strip() else words
    return _wrapped(text.replace("[", "(").replace("]", ")"), "[", f"]({address})")
