"""A tree of HTML as Markdown. What is secret in it becomes a secret block, or a comment where none fits."""

import re
from collections.abc import Callable
from urllib.parse import parse_qs, quote

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.foreign.html_runs import (
    Look,
    Run,
    commented,
    escaped,
    look_inside,
    runs_markdown,
)
from pantheon_desktop.markup.foreign.html_tree import COMMENT, Element
from pantheon_desktop.markup.foreign.words import is_mark, is_sure_mark
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.markup.secrets import SECRET

PictureHook = Callable[[str], str]  # from an `src` to the digest of the stored picture, or ""
LinkHook = Callable[[str, str], str]  # from an `href` and its words to a wikilink, or ""

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_WORD_HEADINGS = {"MsoTitle": 1, "MsoSubtitle": 2}
_LINES = ("div", "dt", "dd", "summary", "figcaption", "caption", "tr")
_PARAGRAPHS = ("p", "section", "details", "dl", "aside", "article", "figure", "header", "footer", "center")
_BLOCKS = (*_HEADINGS, *_LINES, *_PARAGRAPHS, "ul", "ol", "li", "table", "blockquote", "pre")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_WORD_LEVEL = re.compile(r"mso-list:l[0-9]+level([0-9])")
_NOTE_CALL = re.compile(r"#(?:_(ftn|edn)|(foot|end)note-|ftnt|fn:?)([0-9]+)")
_NOTE_START = re.compile(r"#(?:_(ftn|edn)ref|ftnt_ref)([0-9]+)")
_UNWANTED_LINK = re.compile(r"#(?:_msocom|_msoanchor|cmnt|(?:foot|end)note-ref|fnref|cite_note)")
_MOST_COLUMNS = 100  # that spans and short rows are filled out to


def _box_title(table: Element) -> str:
    """Return the mark of secrecy that heads a table of one cell, which is how a word processor draws a box."""
    cells = table.find("td", "th")
    paragraphs = cells[0].find("p") if len(cells) == 1 else []
    title = " ".join(paragraphs[0].words().split()) if paragraphs[1:] else ""
    return title if is_sure_mark(title) else ""


class _Block(Struct):
    text: str
    is_line: bool = False  # It needs no empty line between itself and another such.
    bullet: str = ""
    level: int = 0


def _joined(blocks: list[_Block], tight: bool = False) -> str:
    pieces: list[str] = []
    open_items: list[tuple[int, int]] = []  # the level of each, and the indent of its words
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before:
            is_close = (before.is_line and block.is_line) or (block.bullet and (before.bullet or tight))
            pieces.append("\n" if is_close else "\n\n")
        while open_items and (not block.bullet or open_items[-1][0] >= block.level):
            open_items.pop()
        if block.bullet:
            start = " " * (open_items[-1][1] if open_items else 0) + block.bullet
            open_items.append((block.level, len(start)))
            pieces.append(start + re.sub(r"\n(?=.)", "\n" + " " * len(start), block.text))
        else:
            pieces.append(block.text)
    return "".join(pieces)


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _web_address(href: str) -> str:
    if href.startswith("https://www.google.com/url?"):  # Google Docs sends its links by way of itself.
        href = parse_qs(href.partition("?")[2]).get("q", [href])[0]
    is_web = href.startswith(("http://", "https://"))
    return quote(href, safe="/:?#@&=+,;%~!$'", errors="replace").replace("%%", "%25%") if is_web else ""


def _word_bullet(element: Element) -> str:
    """Return the bullet or number that Word has written out at the start of a paragraph."""
    for child in element.children:
        if isinstance(child, str):
            continue
        if words := child.words().strip() if "mso-list:ignore" in child.style else _word_bullet(child):
            return words
    return ""


class MarkdownWriter:
    """The writer of one tree. With `inline` no secret is a block, and with `plain` no word is styled."""

    def __init__(self, inline: bool, plain: bool, picture: PictureHook | None, link: LinkHook | None) -> None:
        self._picture, self._link, self._plain = picture, link, plain
        self._takes_boxes, self._in_secret = not inline, False
        self._blocks: list[_Block] = []
        self._runs: list[Run] = []
        self._level, self._number = 0, 0  # of the list; a number of 0 means bullets
        self.labels: list[str] = []
        self.has_shape = False  # It has something that the same words as plain text would lose.

    def write(self, root: Element) -> str:
        return _joined(self._inside(root, Look()))

    def _inside(self, element: Element, look: Look, takes_boxes: bool = True) -> list[_Block]:
        """Return the blocks that an element holds."""
        outer = self._blocks, self._runs, self._takes_boxes
        self._blocks, self._runs, self._takes_boxes = [], [], self._takes_boxes and takes_boxes
        self._children(element, look)
        self._end_line()
        blocks = self._blocks
        self._blocks, self._runs, self._takes_boxes = outer
        return blocks

    def _children(self, element: Element, look: Look) -> None:
        for child in element.children:
            if isinstance(child, str):
                self._words(child, look)
            elif "mso-list:ignore" not in child.style:
                self._element(child, look_inside(child, look))

    def _words(self, words: str, look: Look) -> None:
        words = words.replace("\r\n", "\n") if look.verbatim else _SPACE.sub(" ", words)
        if not look.verbatim and (not self._runs or self._runs[-1][0].endswith((" ", "\n"))):
            words = words.lstrip(" ")
        if words:
            self._runs.append((words if look.code or self._plain else escaped(words), look))

    def _end_line(self) -> None:
        runs, self._runs = self._runs, []
        text = runs_markdown(runs, ("secret",)) if self._plain else runs_markdown(runs)
        self.has_shape = self.has_shape or len(text) != sum(len(words) for words, _ in runs)
        if text := text.strip():
            self._blocks.append(_Block("\n".join(line.strip() for line in text.split("\n")), is_line=True))

    def _add(self, text: str, bullet: str = "", level: int = 0) -> None:
        self._end_line()
        if text:
            self._blocks.append(_Block(text, False, bullet, level))
            self.has_shape = True

    def _element(self, element: Element, look: Look) -> None:
        label = element.secrecy
        if element.name == "details" and not label:
            summary = " ".join("".join(found.words() for found in element.find("summary")[:1]).split())
            label = (summary if is_mark(summary) else "") if summary else "details"
        elif element.name == "table" and not label:
            label = _box_title(element)
        if not label or self._in_secret or _is_empty(element):
            self._open_element(element, look)
            return
        self.labels.append(label)
        was_secret, self._in_secret = self._in_secret, True
        if element.name == "li" or _WORD_LEVEL.search(element.style):
            self._secret_item(element, look)
        elif element.name in _BLOCKS or element.find(*_BLOCKS):
            self._secret_block(element, look)
        else:
            self._open_element(element, replace(look, secret=True))
        self._in_secret = was_secret

    def _secret_item(self, element: Element, look: Look) -> None:
        self._end_line()
        first = len(self._blocks)
        self._open_element(element, look)
        self._end_line()
        for block in self._blocks[first:]:
            block.text = commented(block.text)

    def _secret_block(self, element: Element, look: Look) -> None:
        blocks = self._inside(Element("", children=[element]), look)
        if text := _joined(blocks):
            self._add(_quoted(f"[!{SECRET}]\n{text}") if self._takes_boxes else commented(text))

    def _open_element(self, element: Element, look: Look) -> None:
        name = element.name
        if name not in _BLOCKS:
            self._inline(element, look)
        elif level := _HEADINGS.get(name) or _WORD_HEADINGS.get(element.attributes.get("class", "")):
            words = _without_bold(self._one_line(element, look))
            self._add(words and f"{'#' * level} {words}")
        elif name in ("ul", "ol"):
            outer = self._level, self._number
            self._level, self._number = self._level + 1, element.number("start", 1, 10**8) * (name == "ol")
            self._end_line()
            self._children(element, look)
            self._end_line()
            self._level, self._number = outer
        elif name == "li":
            self._item(element, look)
        elif found := _WORD_LEVEL.search(element.style):
            mark = re.fullmatch(r"\(?(?:([0-9]{1,8})|\w{1,4})[.)]|[0-9.]+", _word_bullet(element))
            bullet = f"{mark[1] or 1}. " if mark else "- "
            self._add(_joined(self._inside(element, look, False)), bullet, int(found[1]))
        elif name == "table":
            self._table(element, look)
        elif name == "blockquote":
            text = _joined(self._inside(element, look, False))
            self._add(text and _quoted(text))
        elif name == "pre":
            self._code(element)
        else:
            self._end_line()
            blocks = self._inside(element, look)
            if name in _PARAGRAPHS and blocks:
                blocks = [replace(blocks[0], text=_joined(blocks), is_line=False, bullet="")]
            self._blocks += blocks

    def _code(self, element: Element) -> None:
        def words(node: Element | str) -> str:
            if isinstance(node, str):
                return node
            text = "\n" if node.name == "br" else "".join(map(words, node.children))
            if node.secrecy and not self._in_secret and text.strip():
                self.labels.append(node.secrecy)
                return commented(text)
            return text

        code = words(element).replace("\r\n", "\n").strip("\n")
        fence = "~~~~" if "```" in code else "```"
        self._add(code.strip() and f"{fence}\n{code}\n{fence}")

    def _item(self, element: Element, look: Look) -> None:
        if self._number:  # OneNote numbers the item with which a list goes on.
            self._number = element.number("value", self._number, 10**8) or self._number
        bullet, level = f"{self._number}. " if self._number else "- ", element.number("aria-level", 0, 9)
        if self._number:
            self._number += 1
        text = _joined(self._inside(element, look, False), tight=True)
        if note := _NOTE_CALL.fullmatch("#" + element.attributes.get("id", "")):
            self._add(f"[^{note[1] or note[2] or ''}{note[3]}]: {' '.join(text.split())}")
            return
        if checked := element.attributes.get("aria-checked"):
            text = f"[{'x' if checked == 'true' else ' '}] {text}"
        self._add(text, bullet, level or self._level)

    def _inline(self, element: Element, look: Look) -> None:
        name, attributes = element.name, element.attributes
        bare = Look(secret=look.secret)
        if name == "br":
            self._runs.append(("\n", look))
        elif name == "hr":
            self._add("" if attributes.get("class") == "msocomoff" else "---")
        elif name == "img":
            if digest := self._picture(attributes.get("src", "")) if self._picture else "":
                self._runs.append((picture_source(digest, element.number("width", 0, 9999)), bare))
                self.has_shape = True
        elif name == "input" and attributes.get("type") == "checkbox":
            self._runs.append(("[x] " if "checked" in attributes else "[ ] ", bare))
        elif name == "a" and (href := attributes.get("href", "").strip()):
            if note := _NOTE_CALL.fullmatch(href):
                self._runs.append((f"[^{note[1] or note[2] or ''}{note[3]}]", bare))
            elif note := _NOTE_START.fullmatch(href):
                self._runs.append((f"[^{note[1] or ''}{note[2]}]: ", bare))
            elif not _UNWANTED_LINK.match(href):
                self._children(element, replace(look, address=self._address(element, href)))
        else:
            self._children(element, look)

    def _address(self, element: Element, href: str) -> str:
        # A wikilink stands for all the words, so it would repeat any that are set apart or secret.
        is_whole = self._link and not element.find(*_BLOCKS) and not _holds_a_secret(element)
        link = self._link(href, " ".join(element.words().split())) if self._link and is_whole else ""
        return link or _web_address(href)

    def _one_line(self, element: Element, look: Look) -> str:
        text = _joined(self._inside(element, look, False))
        lines = [re.sub("^#+ ", "", line.strip()) for line in text.split("\n") if line.strip()]
        return " ".join(lines)

    def _rows(self, element: Element, secrecy: str = "") -> list[Element]:
        """Return a table's rows, each as secret as the group that it is in."""
        rows = []
        for child in element.children:
            if isinstance(child, Element) and child.name != "table":
                own = child.secrecy or secrecy
                rows += [replace(child, secrecy=own)] if child.name == "tr" else self._rows(child, own)
        return rows

    def _table(self, table: Element, look: Look) -> None:
        rows = [(row, row.find("td", "th")) for row in self._rows(table)]
        if sum(len(cells) for _, cells in rows) < 2 or table.find("table"):  # It is only a frame.
            self._end_line()
            self._children(table, look)
            self._end_line()
            return
        for caption in table.find("caption"):
            self._add(_joined(self._inside(Element("", children=[caption]), look, False)))
        columns = [col.secrecy for col in table.find("col") for _ in range(col.number("span", 1, 999))]
        grid: list[list[str]] = []
        spanned: dict[int, int] = {}  # the last row that each column is taken to
        for number, (row, cells) in enumerate(rows):
            line: list[str] = []
            for cell in cells:
                while spanned.get(len(line), -1) >= number:
                    line.append("")
                secrecy = cell.secrecy or row.secrecy or "".join(columns[len(line) : len(line) + 1])
                text = self._cell(cell, secrecy, look_inside(row, look))
                for at in range(max(cell.number("colspan", 1, _MOST_COLUMNS - len(line)), 1)):
                    spanned[len(line)] = number + cell.number("rowspan", 1, len(rows)) - 1
                    line.append("" if at else text)
            if any(line):
                grid.append(line)
        width = max((at + 1 for line in grid for at, text in enumerate(line) if text), default=0)
        while grid[2:] and width > 1 and not any(grid[0][1:]) and any(grid[1][1:]):
            self._add(grid.pop(0)[0])  # a title above the head
        sizes = [width, *[min(width, _MOST_COLUMNS)] * len(grid)]
        filled = (line[:width] + [""] * (size - len(line)) for line, size in zip(grid, sizes, strict=False))
        lines = [f"| {' | '.join(line)} |" for line in filled]
        self._add("\n".join([_without_bold(lines[0]), "|---" * width + "|", *lines[1:]]) if lines else "")

    def _cell(self, cell: Element, secrecy: str, look: Look) -> str:
        children: list[Element | str] = [replace(cell, name="span", secrecy=secrecy)]
        if note := cell.attributes.get("data-sheets-note"):
            children += [" ", Element("span", secrecy=COMMENT, children=[note])]
        text = self._one_line(Element("", children=children), look)
        return re.sub(r"(?<!\\)\|", r"\\|", text)


def _is_empty(element: Element) -> bool:
    return not (element.words().strip() or element.name == "img" or element.find("img"))


def _without_bold(text: str) -> str:
    return re.sub(r"(?<!\\)\*\*", "", text)


def _holds_a_secret(element: Element) -> bool:
    return any(
        isinstance(child, Element) and (child.secrecy or _holds_a_secret(child)) for child in element.children
    )
