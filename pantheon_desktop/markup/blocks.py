"""A text's tree as a flat list of styled blocks, for the reading view, print and the wiki."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup import footnotes
from pantheon_desktop.markup.inline import picture_width
from pantheon_desktop.markup.links import parse_link
from pantheon_desktop.markup.passages import Passages
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET, Stretch, covers
from pantheon_desktop.markup.tree import MarkupNode, parse

LONGEST_CAPTION = 60  # A callout's title is its caption, unless it is really a sentence.
_LAYOUTS = ("column", "columns", "multi-column", "infobox")
_STYLES = ("Strong", "Emphasis", "Strikethrough", "Code")
_ALIGNS = {"Left": 0, "Center": 0.5, "Right": 1}
_LABEL = re.compile(r"\w+(?: \w+)? *")
_REST_OF_LINE = re.compile(r"\S.*")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Span(Struct, frozen=True):
    """A run of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    comment: bool = False  # players lose it, and no secret's box says so
    target: str = ""  # a web address, or "start:end" of a link, dice or task in the source
    highlighted: bool = False


class Block(Struct):
    """A paragraph, heading, table row or other unit of layout."""

    type: Literal["paragraph", "heading", "code", "rule", "row", "picture"]
    spans: list[Span] = []
    level: int = 0  # of a heading; 1 for a table's head
    indent: int = 0
    bullet: str = ""
    callout: str = ""  # "quote" for a plain block quote
    caption: str = ""  # on the first block of a callout
    picture: str = ""
    width: int = 0  # that a picture asks for, in the pixels of a screen
    cells: list[list[Span]] = []
    aligns: list[float | None] = []  # on a table's head: 0 is left and 1 right, where the text says
    secret_at: int | None = None  # on the first block of a secret: where that starts in the source
    live: str = ""  # the source of the list or embed that this paragraph stands for


class _BlockBuilder:
    def __init__(self, text: str, hidden: list[Stretch]) -> None:
        self.text, self.hidden = text, hidden
        self.defined = {key for key, _, _ in footnotes.definitions(text)} if "^" in text else set()
        self.blocks: list[Block] = []
        self.notes: dict[str, list[Block]] = {}
        self.numbers: dict[str, int] = {}
        self.origin, self.in_secret = 0, False
        self.parents: list[MarkupNode] = []
        self.open: Block | None = None
        self.note: tuple[MarkupNode, list[Block]] | None = (
            None  # the footnote that is being read, with its item
        )
        self.aside: tuple[int, Block] | None = None  # likewise an inline one, with its end
        self.highlight_ends = self.bold_ends = self.reference_ends = -1
        self.styles = dict.fromkeys(_STYLES, 0)
        self.lists: list[int | None] = []
        self.quotes: list[str] = []
        self.address = self.bullet = ""
        self.titled: Block | None = None

    def passage(self, origin: int, text: str, is_secret: bool) -> None:
        self.origin, self.in_secret, first = origin, is_secret, len(self.blocks)
        for node in parse(text, is_secret):
            self.close(node.depth)
            if node.kind[0].isupper():
                self.start(node)
                self.parents.append(node)
            else:
                self.leaf(node)
        self.close(0)
        if is_secret:
            if not self.blocks[first:]:
                self.begin(Block("paragraph"))
                self.finish()
            self.blocks[first].caption, self.blocks[first].secret_at = SECRET.capitalize(), origin

    def begin(self, block: Block) -> Block:
        self.finish()
        self.open = block
        block.indent, block.bullet, self.bullet = len(self.lists), self.bullet, ""
        if self.note:
            self.note[1].append(block)
            return block
        block.callout = SECRET if self.in_secret else self.quotes[-1] if self.quotes else ""
        self.blocks.append(block)
        return block

    def finish(self) -> None:
        if self.titled:
            _take_title(self.titled)
        if (block := self.open) and block.spans and block.type != "code":
            block.spans[0] = replace(block.spans[0], text=block.spans[0].text.lstrip("\n "))
            block.spans[-1] = replace(block.spans[-1], text=block.spans[-1].text.rstrip("\n"))
            block.spans = [span for span in block.spans if span.text]
        self.open = self.titled = None

    def start(self, node: MarkupNode) -> None:
        match node.kind:
            case "Paragraph":
                self.begin(Block("paragraph"))
            case "Heading":
                self.begin(Block("heading", level=node.value))
            case "CodeBlock":
                self.begin(Block("code"))
            case "Rule":
                self.begin(Block("rule"))
            case "TableHead":
                self.begin(Block("row", level=1, aligns=[*map(_ALIGNS.get, self.parents[-1].value)]))
            case "TableRow":
                self.begin(Block("row"))
            case "TableCell" if self.open:
                self.open.cells.append([])
            case "BlockQuote":
                self.finish()
                self.quotes.append(self.quotes[-1] if self.quotes else "quote")
            case "Link":
                self.address = node.value if node.value.startswith(("http://", "https://")) else ""
            case "Image" if node.value.startswith("picture:") and not (self.open and self.open.cells):
                width = picture_width(self.text[self.origin + node.start : self.origin + node.end])
                self.begin(Block("picture", picture=node.value.removeprefix("picture:"), width=width))
                self.finish()
            case "List":
                self.finish()
                self.lists.append(node.value)
            case "Item":
                number = self.lists[-1]
                self.bullet = "•" if number is None else f"{number}."
                self.lists[-1] = None if number is None else number + 1
            case kind if kind in _STYLES:
                self.styles[kind] += 1

    def close(self, depth: int) -> None:
        while len(self.parents) > depth:
            node = self.parents.pop()
            if node.kind in _STYLES:
                self.styles[node.kind] -= 1
            elif node.kind == "Link":
                self.address = ""
            elif node.kind not in ("Image", "TableCell"):
                self.finish()
                if node.kind == "List":
                    self.lists.pop()
                elif node.kind == "BlockQuote":
                    self.quotes.pop()
                elif node.kind == "Item":
                    self.bullet = ""
                    if self.note and self.note[0] is node:
                        self.note = None

    def leaf(self, node: MarkupNode) -> None:
        start, end = self.origin + node.start, self.origin + node.end
        match node.kind:
            case "text" if self.in_sized_picture():
                pass
            case "text" if node.value.endswith("!") and self.text.startswith("![[", end - 1):
                if node.value[:-1]:  # An embed in the middle of a line reads as a link.
                    self.words(node.value[:-1], start, end - 1)
            case "text":
                self.words(node.value, start, end)
            case "link":
                self.add(parse_link(node.value).words, start, f"{start}:{end}")
            case "live" if self.in_secret or (start, end) in self.hidden:
                self.begin(Block("paragraph", live=node.value))
                self.finish()
            case "dice":
                self.add(self.text[start:end], start, f"{start}:{end}")
            case "task":
                self.add("☑" if node.value else "☐", start, f"{start}:{end}")
            case "highlight":
                self.highlight_ends = self.origin + node.value[1]
            case "loose bold":
                self.bold_ends = self.origin + node.value[1]
            case "callout" if self.quotes and not self.in_secret and not (self.open and self.open.cells):
                self.begin_callout(node)
            case "marker" if self.in_secret:
                pass
            case "footnote" if items := [parent for parent in self.parents if parent.kind == "Item"]:
                if self.open:  # It is the paragraph that the label starts.
                    self.open.bullet = ""
                self.finish()
                self.bullet, self.note = "", (items[-1], self.notes.setdefault(node.value, []))
            case "reference" if node.value in self.defined:
                self.cite(node.value, start, end)
            case "aside" if not self.aside or self.aside[0] < start:
                self.cite(name := f"[{start}]", start, self.origin + node.value[1] + 1)
                self.aside = self.origin + node.value[1], Block("paragraph")
                self.notes[name] = [self.aside[1]]
            case "callout" if self.in_secret:  # A box holds no other, so its title is a line in bold.
                title = _REST_OF_LINE.match(self.text, end)
                self.bold_ends = title.end() if title else end
                if not title or node.value.lower() == READ_ALOUD:
                    self.add(node.value.replace("-", " ").capitalize() + ": ", start)
            case "callout" | "marker" | "footnote" | "reference" | "live":
                self.words(self.text[start:end], start, end)

    def begin_callout(self, node: MarkupNode) -> None:
        if not self.opens_quote(node):  # The empty line between two boxes was forgotten.
            self.begin(Block("paragraph")).indent = 0
        self.quotes[-1] = node.value.lower()
        self.titled = block = self.open or self.begin(Block("paragraph"))
        block.callout, block.caption = self.quotes[-1], node.value.replace("-", " ").capitalize()

    def in_sized_picture(self) -> bool:
        image = self.parents[-1] if self.parents and self.parents[-1].kind == "Image" else None
        return bool(image and picture_width(self.text[self.origin + image.start : self.origin + image.end]))

    def opens_quote(self, node: MarkupNode) -> bool:
        quotes = [parent for parent in self.parents[-2:] if parent.kind == "BlockQuote"]
        return (
            bool(quotes) and "\n" not in self.text[self.origin + quotes[-1].start : self.origin + node.start]
        )

    def cite(self, name: str, start: int, end: int) -> None:
        number = self.numbers.setdefault(name, len(self.numbers) + 1)
        gap = "\u00a0" if start == self.reference_ends else ""
        self.add(gap + str(number).translate(_RAISED), start)
        self.reference_ends = end

    def words(self, words: str, start: int, end: int) -> None:
        """Add text, cut where players start and stop losing it."""
        if self.hidden and len(words) == end - start:
            index = bisect_right(self.hidden, start, key=lambda span: span[1])
            while index < len(self.hidden) and self.hidden[index][0] < end:
                for edge in self.hidden[index]:
                    if start < edge < end:
                        self.add(words[: edge - start], start, self.address)
                        words, start = words[edge - start :], edge
                index += 1
        self.add(words, start, self.address)

    def add(self, text: str, at: int, target: str = "") -> None:
        aside = self.aside[1] if self.aside and at < self.aside[0] else None
        block = aside or self.open or self.begin(Block("paragraph"))
        spans = block.cells[-1] if block.cells else block.spans
        bold, italic, struck, code = (depth > 0 for depth in self.styles.values())
        bold = bold or at < self.bold_ends
        lost = bool(self.hidden) and block.callout != SECRET and covers(self.hidden, at)
        span = Span(text, bold, italic, struck, code, lost, target, at < self.highlight_ends)
        if spans and replace(spans[-1], text=text) == span:
            span = replace(span, text=spans.pop().text + text)
        spans.append(span)

    def foot(self) -> Iterator[Block]:
        """Yield the footnotes as a numbered list under a rule, in the order in which they are cited."""
        if not self.notes:
            return
        yield Block("rule")
        for number, name in enumerate(dict.fromkeys([*self.numbers, *self.notes]), 1):
            blocks = [*filter(_has_content, self.notes.get(name, ()))] or [Block("paragraph")]
            for block in blocks:
                block.indent = max(block.indent, 1)
            blocks[0].indent, blocks[0].bullet = 1, f"{number}."
            yield from blocks


def _take_title(block: Block) -> None:
    if not block.spans or block.spans[0].comment:
        return
    title, ended, rest = block.spans[0].text.partition("\n")
    if block.callout == READ_ALOUD:  # Its first words may stand beside the marker, so only a label is taken.
        if ended and _LABEL.fullmatch(title):
            block.caption += f": {title.strip()}"
            block.spans[0] = replace(block.spans[0], text=rest)
    elif 0 < len(title.strip()) <= LONGEST_CAPTION and (ended or not block.spans[1:]):
        block.caption, block.spans[0] = title.strip(), replace(block.spans[0], text=rest)


def _has_content(block: Block) -> bool:
    return block.type != "paragraph" or bool(block.spans or block.caption or block.live)


def parse_blocks(text: str) -> list[Block]:
    """Parse a text into blocks. Lines break where the GM broke them, as in the editor."""
    passages = Passages(text)
    builder, boxes = _BlockBuilder(text, passages.hidden), dict(passages.boxes)
    for start, passage in zip(passages.starts, passages.texts, strict=True):
        builder.passage(start, passage, start in boxes)
    return [*(block for block in builder.blocks if _has_content(block) or block.bullet), *builder.foot()]


def by_box(blocks: list[Block]) -> list[list[Block]]:
    """Group the blocks of each box, and those between boxes."""
    groups: list[list[Block]] = []
    for block in blocks:
        if not groups or block.caption or block.callout != groups[-1][-1].callout:
            groups.append([])
        groups[-1].append(block)
    return groups


def only_arranges(first: Block) -> bool:
    """Tell whether the box that starts with this block has no title, and only set things side by side elsewhere."""
    return first.callout in _LAYOUTS and first.caption.lower() in ("", first.callout.replace("-", " "))


def by_table(rows: list[Block]) -> list[list[Block]]:
    """Group consecutive rows into tables, each with its head first."""
    tables: list[list[Block]] = []
    for row in rows:
        if row.level or not tables:
            tables.append([])
        tables[-1].append(row)
    return tables
