"""Markdown as a flat list of styled blocks. Raw HTML is only ever text."""

import re
from typing import Any, Literal

import pyromark
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.inline import DICE, TASK
from pantheon_desktop.markup.links import link_matches, parse_link
from pantheon_desktop.markup.plugins import OPENING, PLUGIN_CODE
from pantheon_desktop.markup.secrets import CALLOUT, READ_ALOUD, SECRET, SECRET_MARKER

LONGEST_CAPTION = 60  # A callout's title is its caption, unless it is really a sentence.
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_HELD = re.compile(
    "\ufdd2([0-9]+)\ufdd3"
)  # between two code points that Unicode reserves for a program's own use
_TASK_LINE = re.compile(f"(?m)^{TASK.pattern}")
_TABLE = re.compile(r"(?m)^([> ]*\|[ :|]*-[-:| ]*)((?:\n[> ]*\|.*)+)")
_STYLES = {"Strong": "bold", "Emphasis": "italic", "Strikethrough": "struck"}


class Span(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    comment: bool = False
    target: str = ""  # a web address, or "start:end" of a link, dice or task in the source


class Block(Struct):
    type: Literal["paragraph", "heading", "code", "rule", "row", "picture"]
    spans: list[Span] = []
    level: int = 0  # of a heading; 1 for a table's head
    indent: int = 0
    bullet: str = ""
    callout: str = ""  # "quote" for a plain block quote
    caption: str = ""  # on the first block of a callout
    picture: str = ""
    cells: list[list[Span]] = []


class _Builder:
    def __init__(self, held: list[Span]) -> None:
        self.held = held
        self.address = ""
        self.commenting = False
        self.blocks: list[Block] = []
        self.open: Block | None = None
        self.styles = dict.fromkeys(_STYLES.values(), 0)
        self.lists: list[int | None] = []
        self.quotes: list[str] = []
        self.bullet = ""
        self.first_in_quote = False

    def begin(self, block: Block) -> Block:
        self.finish()
        block.indent, block.bullet, self.bullet = len(self.lists), self.bullet, ""
        block.callout = self.quotes[-1] if self.quotes else ""
        self.blocks.append(block)
        self.open = block
        return block

    def finish(self) -> None:
        if self.open and self.first_in_quote:
            self.first_in_quote = False
            self._read_callout(self.open)
        self.open = None

    def _read_callout(self, block: Block) -> None:
        match = CALLOUT.match(block.spans[0].text) if block.spans else None
        if not match:
            return
        self.quotes[-1] = block.callout = (
            SECRET if SECRET in self.quotes[:-1] or SECRET_MARKER.match(match[0]) else match[1].lower()
        )
        block.caption = (SECRET if SECRET_MARKER.match(match[0]) else match[1]).replace("-", " ").capitalize()
        first = block.spans[0]
        title, ended, rest = first.text[match.end() :].partition("\n")
        if (
            0 < len(title.strip()) <= LONGEST_CAPTION
            and (ended or not block.spans[1:])
            and block.callout not in (SECRET, READ_ALOUD)
        ):
            block.caption = title.strip()
        else:
            rest = title + ended + rest
        block.spans[0] = Span(rest.lstrip("\n"))

    def text(self, text: str, code: bool = False) -> None:
        for at, piece in enumerate(_HELD.split(text.replace("\ufdd4", "*"))):
            if at % 2:
                self._add(self.held[int(piece)].text, code, self.held[int(piece)].target)
                continue
            for words in filter(None, re.split("(%%)", piece)):
                was, self.commenting = self.commenting, self.commenting or words == "%%"
                self._add(words, code, self.address)
                self.commenting = was != (words == "%%")

    def _add(self, text: str, code: bool, target: str) -> None:
        block = self.open or self.begin(Block("paragraph"))
        spans = block.cells[-1] if block.cells else block.spans
        bold, italic, struck = (depth > 0 for depth in self.styles.values())
        span = Span(text, bold, italic, struck, code, self.commenting, target)
        if spans and replace(spans[-1], text=text) == span:
            span = replace(span, text=spans.pop().text + text)
        spans.append(span)

    def start(self, tag: str, detail: Any) -> None:
        match tag:
            case "Paragraph" | "HtmlBlock":
                self.begin(Block("paragraph"))
            case "Heading":
                self.begin(Block("heading", level=int(detail["level"][1])))
            case "CodeBlock":
                self.begin(Block("code"))
            case "TableHead" | "TableRow":
                self.begin(Block("row", level=tag == "TableHead"))
            case "TableCell":
                self.blocks[-1].cells.append([])
            case "BlockQuote":
                self.finish()
                follows_secret = bool(self.blocks) and self.blocks[-1].callout == SECRET
                self.quotes.append(self.quotes[-1] if self.quotes else SECRET if follows_secret else "quote")
                self.first_in_quote = True
            case "Link":
                self.address = (
                    detail["dest_url"] if detail["dest_url"].startswith(("http://", "https://")) else ""
                )
            case "Image" if detail["dest_url"].startswith("picture:") and not (self.open and self.open.cells):
                self.begin(Block("picture", picture=detail["dest_url"].removeprefix("picture:")))
                self.finish()
            case "List":
                self.finish()
                self.lists.append(detail)
            case "Item":
                number = self.lists[-1]
                self.bullet = "•" if number is None else f"{number}."
                self.lists[-1] = None if number is None else number + 1
            case _ if tag in _STYLES:
                self.styles[_STYLES[tag]] += 1

    def end(self, tag: str) -> None:
        if tag in _STYLES:
            self.styles[_STYLES[tag]] -= 1
        elif tag == "Link":
            self.address = ""
        elif tag not in ("Image", "TableCell"):
            self.finish()
            if tag == "List":
                self.lists.pop()
            elif tag == "BlockQuote":
                self.quotes.pop()
                self.first_in_quote = False


def _split(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


def _hold_back(text: str) -> tuple[str, list[Span]]:
    """Swap links, dice and task boxes for numbers that Markdown passes through, and note where each stood."""
    found = [(*match.span(), parse_link(match[1]).words) for match in link_matches(text)]
    found += [(*match.span(), match[0]) for match in DICE.finditer(text)]
    found += [(m.start(2) - 1, m.end(2) + 1, "☐" if m[2] == " " else "☑") for m in _TASK_LINE.finditer(text)]
    found += [(*match.span(), "") for match in PLUGIN_CODE.finditer(text)]
    pieces, held, done = [], list[Span](), 0
    for start, end, words in sorted(found):
        if start >= done and text.startswith(OPENING, start):  # Plugin code is no part of the page.
            pieces.append(text[done:start])
            done = end
        elif start >= done:
            pieces += [text[done:start], f"\ufdd2{len(held)}\ufdd3"]
            held.append(Span(words, target=f"{start}:{end}"))
            done = end
    return "".join(pieces) + text[done:], held


def _keep_surplus_cells(table: re.Match[str]) -> str:
    """Markdown drops the cells beyond those of the head, so they are joined to the last."""
    columns = len(re.findall("-+", table[1]))

    def fit(row: str) -> str:
        cells = re.split(r"(?<!\\)\|", row.rstrip().removesuffix("|"))
        return (
            "|".join([*cells[:columns], "\\|".join(cells[columns:]), ""]) if len(cells) > columns + 1 else row
        )

    return "\n".join([table[1], *map(fit, table[2].split("\n")[1:])])


def parse_blocks(text: str) -> list[Block]:
    """Lines break where the GM broke them, as in the editor."""
    text, held = _hold_back(re.sub("[\ufdd2-\ufdd4]", "\ufffd", text))
    builder = _Builder(held)
    # Markdown would swallow "[Rumour]: false" as the definition of a link, and read 2*3*4 as emphasis.
    text = re.sub(r"(?m)^([ >]*)(?=\[[^\[\]\n]+\]:)", r"\1\\", text)
    text = _TABLE.sub(_keep_surplus_cells, re.sub(r"(?<=[0-9])\*(?=[0-9])", "\ufdd4", text))
    for event in pyromark.events(text, options=_OPTIONS):
        name, detail = _split(event)
        match name:
            case "Start":
                builder.start(*_split(detail))
            case "End":
                builder.end(_split(detail)[0])
            case "SoftBreak" | "HardBreak":
                builder.text("\n")
            case "Rule":
                builder.begin(Block("rule"))
                builder.finish()
            case _:
                builder.text(detail, code=name == "Code")
    return [b for b in builder.blocks if b.type != "paragraph" or b.spans or b.bullet]
