"""Dataview's inline fields, such as `Job:: cook` and `[mood:: sour]`, which its queries read like front matter."""

import re
from typing import Any

from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.plugins import PLUGIN_CODE

MOST_FIELDS = 200  # in one note
_KEY = r"[*_]{0,2}+([^\W\d_][\w -]{0,59}+)[*_]{0,2}+::[*_]{0,2}+(?=[ \t\[])"
_FIELD = re.compile(
    rf"(?m)^(?:[> \t]|[-*+] )*+{_KEY}(.{{1,1000}}+)$"
    rf"|[\[(]{_KEY}((?:\[\[[^\[\]\n]{{1,300}}+\]\]|[^\[\]()\n]){{1,1000}}+)[\])]"
)


def _typed(text: str) -> Any:
    if re.fullmatch("-?[1-9][0-9]{0,8}|0", text):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def inline_fields(text: str) -> dict[str, Any]:
    """Return a text's fields by their titles. One that is given several times is a list."""
    found: dict[str, dict[Any, None]] = {}
    for match in outside_code(_FIELD, PLUGIN_CODE.sub("", text)) if "::" in text else ():
        title, value = (match[1] or match[3]).strip(), (match[2] or match[4]).strip(" \t\r%")
        if value and (title in found or len(found) < MOST_FIELDS):
            found.setdefault(title, {})[_typed(value)] = None
    return {title: [*values] if len(values) > 1 else next(iter(values)) for title, values in found.items()}
