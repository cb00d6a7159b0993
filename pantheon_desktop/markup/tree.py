"""The one parse of a passage: a tree whose nodes know their place in the source. Raw HTML is only ever text.

Our own syntax is found first and masked, character for character, so that pyromark's ranges hold for the source.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import Any

import pyromark
from msgspec import Struct

from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.markup import footnotes, typos
from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.links import link_matches
from pantheon_desktop.markup.live import live_lines
from pantheon_desktop.markup.plugins import PLUGIN_CODE
from pantheon_desktop.markup.secrets import CALLOUT, WHOLE_MARKER, Stretch, covers

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_TASK = re.compile(r"(?m)^[> \t]*+(?:[-*+]|[0-9]{1,9}[.)]) (\[[ xX]\])(?= )")
_CALLOUT = re.compile(rf"(?m)^[ \t]*+(?:[-*+] |[0-9]{{1,9}}[.)] )?>[> \t]*+({CALLOUT.pattern})")
_HIGHLIGHT = re.compile(r"==(?<![A-Za-z0-9=\\]==)(?=[^\s=])(?:[^=\n]|=(?!=)|\n(?=[^\W\d]))++(?<=\S)==")
_TABLE = re.compile(r"(?m)^([> ]*+\|[ :|]*+-[-:| ]*+\r?)((?:\n[> ]*+\|.*)+)")
_PIPE = re.compile(r"(?<!\\)\|")
# Markdown would swallow "[Rumour]: false" as the definition of a link, read 2*3*4 as emphasis and "<of doom>"
# as a tag, and take a list's first, still empty, item for the line under a heading.
_NOT_SYNTAX = re.compile(
    r":(?<=\]:)|\*(?<=[0-9]\*)(?=[0-9])|<(?<!\]\(<)(?!https?://[^\s<>]*+>)|-(?<=\n-)(?= ?\r?$)|\0|[\ud800-\udfff]",
    re.MULTILINE,
)


class MarkupNode(Struct, gc=False):
    """One element of a tree, which is a list of these in reading order. Its children follow it, one level deeper.

    Kinds with a capital are pyromark's. A "text" has its words as its value.
    """

    kind: str
    start: int
    end: int
    value: Any = None
    depth: int = 0


def _own_syntax(text: str) -> Iterator[MarkupNode]:
    """Yield what Markdown does not know. Of two that overlap, the one that starts first counts."""
    if "%%" in text:
        yield from (MarkupNode("plugin", *match.span()) for match in PLUGIN_CODE.finditer(text))
    yield from (MarkupNode("live", line.start, line.end, line.source) for line in live_lines(text))
    if "[" in text:
        yield from (MarkupNode("link", *match.span(), match[1]) for match in link_matches(text))
        yield from (MarkupNode("task", *match.span(1), match[1] != "[ ]") for match in _TASK.finditer(text))
    if "[!" in text:
        yield from (MarkupNode("marker", *match.span()) for match in WHOLE_MARKER.finditer(text))
        yield from (MarkupNode("callout", *match.span(1), match[2]) for match in outside_code(_CALLOUT, text))
    if "^" in text:
        for match in outside_code(footnotes.LABEL, text):
            yield MarkupNode("footnote", *match.span(1), footnotes.key(match[2]))
        for match in outside_code(footnotes.REFERENCE, text):
            yield MarkupNode("reference", *match.span(), footnotes.key(match[1]))
        for match in outside_code(footnotes.INLINE_NOTE, text):
            yield from _pair("aside", match, 2, 1)
        yield from (MarkupNode("block id", *match.span()) for match in outside_code(footnotes.BLOCK_ID, text))
    if "==" in text:
        for match in outside_code(_HIGHLIGHT, text):
            yield from _pair("highlight", match, 2, 2)
    yield from (MarkupNode("dice", start, end) for start, end in find_dice(text))


def _pair(kind: str, match: re.Match[str], opening: int, closing: int) -> Iterator[MarkupNode]:
    """Yield an opening and a closing mark. The value of each is the stretch between the two."""
    inside = match.start() + opening, match.end() - closing
    yield MarkupNode(kind, match.start(), inside[0], inside)
    yield MarkupNode(f"end of {kind}", inside[1], match.end(), inside)


def _plain_text(nodes: list[MarkupNode]) -> list[Stretch]:
    """Return the stretches that are ordinary text, and not code."""
    plain, code_ends = [], 0
    for node in nodes:
        if node.kind in ("Code", "CodeBlock"):
            code_ends = node.end
        elif node.kind == "text" and node.start >= code_ends:
            plain.append((node.start, node.end))
    return plain


def _typos(text: str, nodes: list[MarkupNode]) -> Iterator[MarkupNode]:
    """Yield the marks that a first parse has left among the words."""
    is_plain = partial(covers, _plain_text(nodes))
    for opening, closing in typos.loose_bold(text, is_plain):
        inside = opening[1], closing[0]
        yield MarkupNode("loose bold", *opening, inside)
        if closing[0] < closing[1]:
            yield MarkupNode("end of loose bold", *closing, inside)
    for span in (*typos.stray_brackets(text, is_plain), *typos.stray_backticks(text, is_plain)):
        yield MarkupNode("stray", *span)


def _stand_in(node: MarkupNode, source: str) -> str:
    if node.kind == "footnote":  # As a list item, it holds its indented paragraphs.
        return "+   ".ljust(len(source), "x")
    if node.kind in ("marker", "callout"):
        return ("x" * len(source.rstrip())).ljust(len(source))
    if node.kind.endswith(("highlight", "aside", "reference", "block id", "loose bold", "stray")):
        return "," * len(source)
    return "x" * len(source)


def _keep_surplus_cells(table: re.Match[str]) -> str:
    """Join the cells beyond those of the head to the last one, since Markdown would drop them."""
    columns = len(re.findall("-+", table[1]))

    def fit(row: str) -> str:
        inner = row.rstrip().removesuffix("|")
        cells = _PIPE.split(inner)
        if len(cells) <= columns + 1:
            return row
        return "|".join([*cells[:columns], ",".join(cells[columns:])]) + row[len(inner) :]

    return "\n".join([table[1], *map(fit, table[2].split("\n")[1:])])


def _masked(text: str, is_box: bool, mistyped: Iterable[MarkupNode]) -> tuple[str, list[MarkupNode]]:
    pieces, own, done = [], [], 0
    for node in sorted((*_own_syntax(text), *mistyped), key=lambda node: node.start):
        if node.start >= done:
            stand_in = _stand_in(node, text[node.start : node.end])
            if node.kind == "block id" and text.endswith("|\n", 0, node.start):
                stand_in = " " * len(stand_in)  # It names the table above, and is no row of it.
            pieces += [text[done : node.start], stand_in]
            own.append(node)
            done = node.end
    masked = _NOT_SYNTAX.sub(lambda mark: "*" if mark[0] == "-" else ",", "".join(pieces) + text[done:])
    if is_box and (indent := text[: len(text) - len(text.lstrip(" \t"))]):
        # Cut out of its list, an indented secret would be code.
        masked = re.sub(f"(?m)^{indent}", ">" * len(indent), masked)
    return _TABLE.sub(_keep_surplus_cells, masked) if "|" in masked else masked, own


def _split(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


class _MarkdownParser:
    def __init__(self, text: str, is_box: bool, mistyped: Iterable[MarkupNode] = ()) -> None:
        self.text = text
        self.masked, own = _masked(text, is_box, mistyped)
        self.own = own[::-1]
        self.nodes: list[MarkupNode] = []
        self.depth = self.done = 0

    def add(self, kind: str, start: int, end: int, value: Any = None) -> None:
        self.nodes.append(MarkupNode(kind, start, end, value, self.depth))

    def words(self, start: int, end: int) -> None:
        """Add a stretch of the source, as text with our own syntax in between."""
        start = max(start, self.done)
        while self.own and self.own[-1].start < end:
            node = self.own.pop()
            if node.end > start:
                if start < node.start:
                    self.add("text", start, node.start, self.text[start : node.start])
                self.add(node.kind, node.start, node.end, node.value)
                start = self.done = node.end
        if start < end:
            self.add("text", start, end, self.text[start:end])

    def address(self, masked: str, start: int, end: int) -> str:
        at = self.masked.rfind(masked, start, end)
        return self.text[at : at + len(masked)] if at >= 0 else masked

    def code(self, code: str, start: int, end: int) -> None:
        self.add("Code", start, end)
        ticks = end - start - len(self.masked[start:end].lstrip("`"))
        at = self.masked.find(code, start + ticks, end)
        self.depth += 1
        self.words(*((at, at + len(code)) if at >= 0 else (start + ticks, end - ticks)))
        self.depth -= 1

    def parse(self) -> list[MarkupNode]:
        masked = self.masked
        # pyromark counts in bytes.
        offsets = None if masked.isascii() else [0, *accumulate(map(len, map(str.encode, masked)))]
        for event, span in pyromark.events_with_range(masked, options=_OPTIONS):
            name, detail = _split(event)
            if name == "End":
                self.depth -= 1
                continue
            start, end = span["start"], span["end"]
            if offsets:
                start, end = bisect_left(offsets, start), bisect_left(offsets, end)
            if name == "Start":
                kind, value = _split(detail)
                if kind in ("Link", "Image"):
                    value = self.address(value["dest_url"], start, end)
                self.add(kind, start, end, int(value["level"][1]) if kind == "Heading" else value)
                self.depth += 1
            elif name == "Code":
                self.code(detail, start, end)
            elif name in ("SoftBreak", "HardBreak"):
                self.add("text", start, end, "\n")
            elif name == "Rule":
                self.add(name, start, end)
            elif detail == masked[start:end]:
                self.words(start, end)
            else:  # an entity, such as &amp;
                self.add("text", start, end, detail)
        return self.nodes


def parse(passage: str, is_box: bool = False) -> list[MarkupNode]:
    """Return the tree of one of a text's `Passages`. `is_box` says that it is a secret block."""
    nodes = _MarkdownParser(passage, is_box).parse()
    words = "".join([node.value for node in nodes if node.kind == "text"])
    if ("**" in words or "[" in words or "]" in words or "`" in words) and (
        mistyped := [*_typos(passage, nodes)]
    ):
        return _MarkdownParser(passage, is_box, mistyped).parse()
    return nodes
