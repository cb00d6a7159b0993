"""The stretches of a text that are code, in which nothing is a link."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.plugins import OPENING, PLUGIN_CODE

_LINK = re.compile(r"(?<!`)\[\[[^\[\]\n]++\]\]")


def _code_spans(text: str) -> list[range]:
    import pyromark

    if "`" in text:  # One in a link is part of a name, and neither begins nor ends code.
        text = _LINK.sub(lambda link: link[0].replace("`", "'"), text)
    spans, encoded = [], text.encode()
    offset = characters = 0
    for event, span in pyromark.events_with_range(text):
        match event:
            case {"Code": _} | {"Start": {"CodeBlock": {"Fenced": _}}}:
                start = characters + len(encoded[offset : span["start"]].decode())
                characters = start + len(encoded[span["start"] : span["end"]].decode())
                offset = span["end"]
                spans.append(range(start, characters))
    return spans


def outside_code(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Return the pattern's matches, except those in code or in folded plugin code."""
    if OPENING in text:
        text = PLUGIN_CODE.sub(lambda fold: "%" * len(fold[0]), text)
    matches = pattern.finditer(text)
    return _outside_spans(list(matches), text) if "`" in text or "~~~" in text else matches


def _outside_spans(matches: list[re.Match[str]], text: str) -> Iterator[re.Match[str]]:
    code = _code_spans(text)[::-1] if matches else []
    for match in matches:
        while code and code[-1].stop <= match.start():
            code.pop()
        if not code or match.start() not in code[-1]:
            yield match
