"""Footnotes and block ids, as Obsidian writes them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from pantheon_desktop.markup.code import outside_code

_LABEL = r"\[\^([^\[\]\n]{1,100})\]"
_MARGIN = r"(?:> ?| ){0,9}+"
LABEL = re.compile(rf"(?m)^{_MARGIN}({_LABEL}:)")
REFERENCE = re.compile(r"\[\^(?<![\\\[]\[\^)([^\[\]\n]{1,100})\]")
INLINE_NOTE = re.compile(r"\^(?<![\\\[]\^)\[(?:[^\[\]\n]|\[\[[^\[\]\n]*+\]\]|\[[^\[\]\n]*+\])++\]")
BLOCK_ID = re.compile(r"(?:^| |(?<=^>)|(?<=^>>)|(?<=^> >))\^([A-Za-z0-9-]++)[ \t]*+(?=\r?$)", re.MULTILINE)
# A footnote takes in the lines below it, and indented paragraphs, up to a heading or another footnote.
_BODY = re.compile(
    rf".*+(?:\n(?!{_MARGIN}(?:{_LABEL}:|#+ |\[!))[ \t]*+\S.*+|\n(?:[ \t\r]*+\n)++(?:  |\t).*+)*+"
)


def key(label: str) -> str:
    return label.strip().casefold()


def definitions(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the key, start and end of each footnote's own text."""
    done = 0
    for mark in re.finditer(rf"{_LABEL}:", text):
        line_start = text.rfind("\n", max(mark.start() - 20, 0), mark.start()) + 1
        label = LABEL.match(text, line_start)
        if label and label.end() == mark.end():
            if mark.start() >= done:
                body = _BODY.match(text, mark.end())
                done = body.end() if body else mark.end()
            yield key(mark[1]), mark.start(), done


def hidden_footnotes(text: str, is_hidden: Callable[[int], bool]) -> list[tuple[int, int]]:
    """Return the footnotes that no public words refer to, and the references to hidden footnotes."""
    notes = list(definitions(text))
    if not notes:
        return []
    starts = {start for _, start, _ in notes}
    references = [
        mark
        for mark in outside_code(REFERENCE, text)
        if mark.start() not in starts and not is_hidden(mark.start())
    ]
    cited: dict[str | None, list[str]] = defaultdict(list)  # by the footnote that cites; None for the text
    at = 0
    for mark in references:
        while at < len(notes) and notes[at][2] <= mark.start():
            at += 1
        if at == len(notes) or mark.start() < notes[at][1]:
            cited[None].append(key(mark[1]))
        elif not is_hidden(notes[at][1]):
            cited[notes[at][0]].append(key(mark[1]))
    reached, waiting = set[str](), cited.pop(None, [])
    while waiting:
        reached.add(name := waiting.pop())
        waiting += cited.pop(name, [])
    public = {start: name for name, start, _ in notes if name in reached and not is_hidden(start)}
    lost = {name for name, _, _ in notes} - set(public.values())
    return [
        *((start, end) for _, start, end in notes if start not in public),
        *(mark.span() for mark in references if key(mark[1]) in lost),
    ]
