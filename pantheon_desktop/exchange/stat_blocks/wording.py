"""A stat block's text without the marks of the program that it came from."""

import html
import re

from pantheon_desktop.markup.links import plain_words

_ADDRESS = re.compile(r"(?<!!)\[([^\[\]\n]{0,200})\]\([^()\n]{0,400}(?:\([^()\n]{0,100}\)[^()\n]{0,100})?\)")
_BREAK = re.compile(r"<br ?/?>|</p>|\\$", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"</?(?:b|i|em|strong|p|span|div|u)(?: [^<>\n]{0,200})?>", re.IGNORECASE)
_BULLET = re.compile(r"^[-*+•] (?=[*_]{0,3}\w)")
_EMPHASIS = re.compile(r"(?<![0-9])\*++|\*++(?![0-9])|(?<![^\W_])_++|_++(?![^\W_])|`")
_ICON = re.compile(r"`pf2:([0-3rf])`")
_ICONS = {"0": "free action", "f": "free action", "r": "reaction", "1": "1 action"}
_INLINE_ROLL = re.compile(r"`dice: ?([^`|\n]{1,60})[^`\n]{0,200}`")
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", " ": None})
_LETTERS = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "\u00ad": None, "\0": None})


def _icon(found: re.Match[str]) -> str:
    return f"({_ICONS.get(found[1], f'{found[1]} actions')})"


def plain_text(text: str) -> str:
    """Drop emphasis, links' addresses and empty lines, and keep every word."""
    if "`" in text:
        text = _INLINE_ROLL.sub(r"\1", _ICON.sub(_icon, text))
    if "[" in text:
        text = _ADDRESS.sub(r"\1", plain_words(text))
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    text = text if text.isascii() and "\0" not in text else text.translate(_LETTERS)
    lines = (_BULLET.sub("• ", line.strip()) for line in text.split("\n"))
    bare = (_EMPHASIS.sub("", line) if "*" in line or "_" in line or "`" in line else line for line in lines)
    return "\n".join(filter(None, (" ".join(line.split()) for line in bare)))


def signed_number(text: str) -> int:
    """Read a number that a pattern has found, whichever dash is its minus."""
    return int(text.translate(_SIGNS))


def spaced_dice(text: str) -> str:
    """Write dice as in "2d6 + 3"."""
    return re.sub("[-+]", r" \g<0> ", text.translate(_SIGNS).lower())
