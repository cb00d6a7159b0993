"""Notion's callouts, which become quotes. One that opens with a mark of secrecy is secret to its end."""

import re
from collections.abc import Iterable

from pantheon_desktop.markup.foreign.words import is_mark, is_sure_mark
from pantheon_desktop.markup.secrets import as_secret

_TAG = re.compile(r"( *)<(/?)aside> *")
_ICON = re.compile(r"<img src=[^<>\n]*> ?")
_DEEPEST = 9


def mark_of(lines: Iterable[str]) -> str:
    """Return the mark that a callout's icon or its first words are, or ""."""
    for line in map(str.strip, lines):
        if is_mark(line) or is_sure_mark(line.partition(":")[0]):
            return line.partition(":")[0].strip("*# ")[:50]
        if any(map(str.isalnum, line)):
            break
    return ""


def with_quotes(text: str) -> tuple[str, tuple[str, ...]]:
    """Return Markdown with each `<aside>` made a quote, and the marks of those that are secret."""
    if "<aside>" not in text:
        return text, ()
    outside: list[str] = []
    callouts: list[tuple[str, list[str]]] = []  # that are open, each with its indent and its lines
    marks: list[str] = []

    def add(line: str) -> None:
        if callouts:
            callouts[-1][1].append(_ICON.sub("", line.removeprefix(callouts[-1][0])))
        else:
            outside.append(line)

    def close() -> None:
        indent, lines = callouts.pop()
        inside = re.sub(
            r"\A(\W{1,4}?)\n\n(?=[\w*])", r"\1 ", "\n".join(lines).strip()
        )  # The icon joins the words.
        marks.append(mark := mark_of(lines))
        quoted = as_secret(inside).split("\n") if mark else [f"> {line}" for line in inside.split("\n")]
        for line in quoted:
            add(indent + line.rstrip())

    for line in text.split("\n"):
        tag = _TAG.fullmatch(line)
        if tag and not tag[2] and len(callouts) < _DEEPEST:
            callouts.append((tag[1], []))
        elif tag and tag[2] and callouts:
            close()
        else:
            add(line)
    while callouts:
        close()
    return "\n".join(outside), tuple(filter(None, marks))
