"""A text's tree line by line, for an editor. An edit parses only the passages that it changed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from itertools import accumulate
from typing import Any

from msgspec import Struct

from pantheon_desktop.markup.live import may_be_live
from pantheon_desktop.markup.passages import Passages
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET, Stretch
from pantheon_desktop.markup.tree import MarkupNode, parse
from pantheon_desktop.model.text import common_ends

QUOTE = "quote"
_LONGEST_PASSAGE = 2000  # characters
_PAIRED = {"Strong": 2, "Emphasis": 1}  # with the length of each mark
_PROSE = re.compile(r"[\w ,.;'’\"“”?]*")
_AFTER_A_WORD = re.compile(r"[^\W\d_][\d ,.;'’\"“”?]*\Z")
_IN_A_MARK = re.compile(r"(?:\[!|\^|%%[a-z]{0,6} ?\Z)")
_ESCAPED_PIPE = re.compile(r"\\\|")
_UNSTYLED = ("text", "Paragraph", "List", "Table", "TableHead", "TableRow", "Link", "stray")


class LineStyle(Struct, frozen=True, gc=False):
    """The style of part of a line. A "mark" is syntax that a reader does not see."""

    kind: str
    start: int
    end: int
    value: Any = None


class StyledLine(Struct):
    """One line of a text, with all that an editor needs to paint it."""

    text: str
    box: str = ""  # SECRET, READ_ALOUD or QUOTE
    line_styles: list[LineStyle] = []
    hidden_ranges: list[Stretch] = []  # what players lose of it, and no box or fold says so
    opens_secret: bool = False  # It is the first line of a block that is revealed by itself.
    has_secret: bool = False  # even if that starts in the middle, and so has no box


def _styles(node: MarkupNode, text: str) -> Iterator[tuple[str, int, int, Any]]:
    kind, start, end = node.kind, node.start, node.end
    if kind in ("Strong", "Emphasis", "Strikethrough", "Code"):
        mark = _PAIRED.get(kind) or end - start - len(text[start:end].lstrip(text[start]))
        yield kind, start + mark, end - mark, None
        yield "mark", start, start + mark, None
        yield "mark", end - mark, end, None
    elif kind.endswith(("highlight", "aside")):
        if not kind.startswith("end"):
            yield kind, node.value[0], node.value[1], None
        yield "mark" if kind.endswith("highlight") else "bracket", start, end, None
    elif kind.endswith("loose bold"):
        if not kind.startswith("end"):
            yield "Strong", node.value[0], node.value[1], None
        yield "mark", start, end, None
    elif kind == "Heading":
        source = text[start:end].rstrip()
        if "\n" in source:  # It is underlined.
            underline = start + source.rindex("\n") + 1
            yield kind, start, underline, node.value
            yield "Rule", underline, start + len(source), None
        else:
            words = end - len(text[start:end].lstrip("#").lstrip(" "))
            yield kind, words, end, node.value
            yield "mark", start, words, None
    elif kind == "Link" and node.value.startswith(("http://", "https://")):
        closing = text.rfind("](", start, end) if text[start] == "[" else end - 1
        yield "web link", start, end, node.value
        yield "mark", start, start + 1, None
        yield "mark", max(closing, start), end, None
    elif kind == "TableCell":
        for escape in _ESCAPED_PIPE.finditer(text, start, end):
            yield "mark", escape.start(), escape.start() + 1, None
    elif kind == "Item":
        head = text[start : min(start + 40, end)]
        bullet = head.lstrip("> \t\n").split(maxsplit=1)[:1]
        if bullet and not bullet[0].startswith("[^"):
            start += head.index(bullet[0])
            yield "number" if bullet[0][0].isdigit() else "bullet", start, start + len(bullet[0]), None
    elif kind not in _UNSTYLED:
        yield kind, start, end, node.value


@lru_cache(maxsize=64)
def _lines(text: str, hidden: tuple[Stretch, ...], secrets: tuple[Stretch, ...]) -> list[StyledLine]:
    lines = [StyledLine(line) for line in text.split("\n")]
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def shares(start: int, end: int) -> Iterator[tuple[StyledLine, int, int]]:
        for index in range(bisect_right(starts, max(start, 0)) - 1, bisect_right(starts, end - 1)):
            line = lines[index]
            yield line, max(start - starts[index], 0), min(end - starts[index], len(line.text))

    quote = (0, 0)
    for node in parse(text, bool(secrets) and secrets[0][0] <= 0):
        if node.kind == "BlockQuote":
            quote = node.start, node.end
            for line, _, _ in shares(*quote):
                line.box = line.box or QUOTE
            continue
        if node.kind == "callout" and node.value.lower() == READ_ALOUD:
            opens_quote = "\n" not in text[quote[0] : node.start]
            if opens_quote:
                for line, _, _ in shares(*quote):
                    line.box = READ_ALOUD
        for kind, start, end, value in _styles(node, text):
            for line, first, last in shares(start, end):
                line.line_styles.append(LineStyle(kind, first, last, value))
    for start, end in secrets:
        if start >= 0 and starts[index := bisect_right(starts, start) - 1] == start:
            lines[index].opens_secret = True
        for line, first, _ in shares(start, end):
            line.has_secret = True
            if not first:
                line.box = SECRET
    folds = {
        (id(line), look.start, look.end)
        for line in lines
        for look in line.line_styles
        if look.kind in ("plugin", "live")
    }
    for start, end in hidden:
        for line, first, last in shares(start, end):
            if line.box != SECRET and (id(line), first, last) not in folds:
                line.hidden_ranges.append((first, last))
    return lines


class StyledLines:
    """The styled lines of a text, by number. The text must have no line ends but newlines."""

    def __init__(self, text: str = "") -> None:
        passages = Passages(text, _LONGEST_PASSAGE)
        shares = passages.split_spans(passages.hidden), passages.split_spans(passages.secrets)
        self._passages = list(zip(passages.texts, *shares, strict=True))
        self._firsts = [0, *accumulate([passage.count("\n") for passage in passages.texts])]
        self.count = self._firsts.pop() + 1

    def __getitem__(self, number: int) -> StyledLine:
        index = bisect_right(self._firsts, number) - 1
        lines = _lines(*self._passages[index])
        return lines[min(number - self._firsts[index], len(lines) - 1)]

    @property
    def text(self) -> str:
        return "".join([passage[0] for passage in self._passages])

    def with_line(self, number: int, line: str) -> "StyledLines | None":
        """Return these lines with one changed, or None if the whole text must be read again.

        Most keys only change the prose after a word, which can neither begin nor end a secret or a passage.
        """
        index = bisect_right(self._firsts, number) - 1
        text, hidden, secrets = self._passages[index]
        *above, below = text.split("\n", number - self._firsts[index])
        old = below.partition("\n")[0]
        start, tail = common_ends(old, line)
        before, changed = (
            old[max(start - 110, 0) : start],
            old[start : len(old) - tail] + line[start : len(line) - tail],
        )
        if (
            not _PROSE.fullmatch(changed)
            or not _AFTER_A_WORD.search(before[-20:])
            or _IN_A_MARK.search(before)
            or may_be_live(old)
        ):
            return None
        at, growth = len(text) - len(below) + len(old) - tail, len(line) - len(old)

        def moved(spans: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
            return tuple((a + growth if a >= at else a, b + growth if b >= at else b) for a, b in spans)

        lines = copy(self)
        lines._passages = self._passages.copy()
        lines._passages[index] = "\n".join([*above, line + below[len(old) :]]), moved(hidden), moved(secrets)
        return lines

    def differing(self, earlier: "StyledLines") -> range:
        """Return the numbers of the lines from the first passage that has changed to the last."""
        new, old = self._passages, earlier._passages
        most = min(len(new), len(old))
        same = next((at for at in range(most) if new[at] != old[at]), most)
        tail = next((at for at in range(most - same) if new[-1 - at] != old[-1 - at]), most - same)
        firsts = [*self._firsts, self.count]
        return range(firsts[same], firsts[len(new) - tail])
