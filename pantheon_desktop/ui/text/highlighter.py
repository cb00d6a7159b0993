"""Markdown source that looks like a page. Marks show only on the line being edited."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.inline import ROLL, is_dice, picture_width
from pantheon_desktop.markup.lines import LineStyle, StyledLine, StyledLines
from pantheon_desktop.markup.links import Link, parse_link
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.markup.table_rows import RULER, TABLE_ROW
from pantheon_desktop.ui.kit.theme import SANS, colours, font, heading_size
from pantheon_desktop.ui.text.decorations import PictureCache, picture_in, state_of
from pantheon_desktop.ui.text.folds import FIRST_LINE

QUOTE_PREFIX = re.compile(r"(?: {0,3}> ?)+")
LIST_ITEM = re.compile(
    r"(?: {0,3}> ?)*+(?P<indent>[ \t]*+)(?P<bullet>(?:[-*+]|[0-9]{1,9}[.)]) )(?P<task>\[[ xX]\] )?"
)
BULLET_GAP, INDENT_GAP, TAB_WIDTH = 4, 6, 24  # pixels added to a bullet and to each space before it; a tab's
LINE_TO_TYPE = 1.31  # EB Garamond's line height, to its size
_MANY_LINES = 40  # Beyond this, laying out the whole text once is quicker than doing so for each.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_FORMATS = {  # by the kind of a node
    "Strong": "**",
    "Emphasis": "*",
    "Strikethrough": "~~",
    "Code": "`",
    "CodeBlock": "`",
    "Rule": "blank 0",
    "highlight": "==",
    "dice": "dice",
    "number": "accent",
    "aside": "code",
    "bracket": "accent",
}


def utf16_length(text: str) -> int:
    """Return the length as Qt counts it, where an emoji is two."""
    return len(text) if text.isascii() else len(text) + len(_ASTRAL.findall(text))


def source_of(document: QTextDocument) -> str:
    """Return a document's exact text."""
    # toPlainText() would turn no-break spaces into plain ones.
    return document.toRawText().replace("\u2029", "\n")


def text_before(editor: QTextEdit, position: int) -> str:
    cursor = QTextCursor(editor.document())
    cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
    return cursor.selectedText().replace("\u2029", "\n")


def _is_all_plugin_code(line: StyledLine) -> bool:
    """Tell whether a line lies between the marks of a plugin's code, and in no box or comment."""
    if len(line.line_styles) != 1 or line.box or line.hidden_ranges or "%%" in line.text:
        return False
    return line.line_styles[0].kind == "plugin"


class Highlighter(QSyntaxHighlighter):
    """The syntax highlighter of the Markdown editor. It hides markup except on `open_line`."""

    def __init__(self, editor: QTextEdit, exists: Callable[[Link], bool], pictures: PictureCache) -> None:
        # setDocument() makes PySide count the document as our child. Taking it as parent, or calling
        # self.document(), would close a loop of parents, on which PySide 6.12 hangs.
        super().__init__(editor)
        self._document = document = editor.document()
        self.lines = StyledLines()
        self._earlier: StyledLines | None = None  # as before an edit that is not yet wholly painted
        self._painted: set[int] = set()  # the lines that have been since
        self._repainting = False
        # Slots run in the order of their connection, so Qt's own, which paints, is connected again.
        document.contentsChange.connect(self._read)
        self.setDocument(document)
        document.contentsChanged.connect(self._repaint_affected_lines)
        self._exists, self._pictures = exists, pictures
        self.open_line = -1
        self._found: dict[Link, bool] = {}  # as each link was last painted
        self._text = ""
        self._astral = False
        self._edges: list[int] = []  # where the line's format changes
        self._formats: dict[str, QTextCharFormat] = {}

    def _read(self, position: int, _removed: int, added: int) -> None:
        if self._repainting:
            return
        document, lines = self._document, None
        block = document.findBlock(position)
        if document.blockCount() == self.lines.count and position + added < block.position() + block.length():
            lines = self.lines.with_line(block.blockNumber(), block.text())
        if lines is None and (text := source_of(document)) != self.lines.text:
            lines = StyledLines(text)
        if lines:
            self._earlier, self.lines = self._earlier or self.lines, lines
            self._painted.clear()

    def _repaint_affected_lines(self) -> None:
        """Repaint distant lines: one "%%" can hide all that follows, and a footnote lies far from its reference."""
        earlier, self._earlier = self._earlier, None
        if earlier is None:
            return
        first_edited = min(self._painted, default=0)
        document, added, stale = self._document, self.lines.count - earlier.count, []
        for number in self.lines.differing(earlier):
            was = number - added if number > first_edited else number
            if number not in self._painted and (was < 0 or self.lines[number] != earlier[was]):
                stale.append(number)
        pausing = len(stale) > _MANY_LINES and document.isLayoutEnabled()
        if pausing:
            document.setLayoutEnabled(False)
        for number in stale:
            self.repaint(document.findBlockByNumber(number))
        if pausing:
            document.setLayoutEnabled(True)

    def repaint(self, block: QTextBlock) -> None:
        """Paint a line again whose text has not changed."""
        self._repainting = True
        self.rehighlightBlock(block)
        self._repainting = False

    def reset(self) -> None:
        """Forget the open line and which links resolve, before another record's text is loaded."""
        self.open_line = -1
        self._found.clear()

    def links_have_changed(self) -> bool:
        """Tell whether any link has gained or lost its target since it was painted."""
        return any(self._exists(link) != found for link, found in self._found.items())

    def _leads_somewhere(self, link: Link) -> bool:
        if link not in self._found:
            self._found[link] = self._exists(link)
        return self._found[link]

    def restyle(self) -> None:
        """Drop the cached formats and link states, and highlight the whole text again."""
        self._found.clear()
        self._formats.clear()
        self.rehighlight()

    def _format(self, name: str) -> QTextCharFormat:
        if name not in self._formats:
            self._formats[name] = made = QTextCharFormat()
            match name.split():
                case ["hidden"]:
                    made.setForeground(Qt.GlobalColor.transparent)
                    made.setFontLetterSpacingType(QFont.SpacingType.PercentageSpacing)
                    made.setFontLetterSpacing(1)
                case ["blank", spacing]:
                    made.setForeground(Qt.GlobalColor.transparent)
                    made.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                    made.setFontLetterSpacing(int(spacing))
                case ["size", pixels]:
                    made.setProperty(QTextCharFormat.Property.FontPixelSize, int(pixels))
                case ["code"]:
                    made.setFontFamilies([SANS])
                    made.setProperty(QTextCharFormat.Property.FontPixelSize, font("small").pixelSize())
                    made.setForeground(colours["muted"])
                case ["dice"]:
                    made.setForeground(colours["plain"])
                    made.setBackground(colours["plain_wash"])
                case ["heading", level]:
                    made.setProperty(QTextCharFormat.Property.FontPixelSize, heading_size(int(level)))
                    made.setFontWeight(QFont.Weight.Bold)
                case ["caption", colour]:
                    made.setFont(font("caption"))
                    made.setForeground(colours[colour])
                case ["link", colour]:
                    made.setForeground(colours[colour])
                    made.setFontUnderline(True)
                case ["**"]:
                    made.setFontWeight(QFont.Weight.Bold)
                case ["*"]:
                    made.setFontItalic(True)
                case ["~~"]:
                    made.setFontStrikeOut(True)
                case ["`"]:
                    made.setBackground(colours["bar"])
                case ["=="]:
                    made.setBackground(colours["marker"])
                case ["raised"]:
                    made.setForeground(colours["accent"])
                    made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
                case ["wash"]:
                    made.setBackground(colours["gm_wash"])
                case ["comment"]:
                    made.setForeground(colours["gm"])
                    made.setBackground(colours["gm_wash"])
                case [colour]:
                    made.setForeground(colours[colour])
        return self._formats[name]

    def _style(self, start: int, end: int, name: str) -> None:
        if self._astral:
            start, end = utf16_length(self._text[:start]), utf16_length(self._text[:end])
        if start >= end:
            return
        if not self._edges:  # Most lines have one style, and nothing to merge it with.
            self._edges = [start, end]
            self.setFormat(start, end - start, self._format(name))
            return
        low, high = bisect_left(self._edges, start), bisect_right(self._edges, end)
        self._edges[low:high] = edges = sorted({start, *self._edges[low:high], end})
        for first, last in pairwise(edges):  # Each part keeps what it has, as a link in bold words does.
            merged = self.format(first)
            unseen = name == "comment" and not merged.foreground().color().alpha()
            merged.merge(self._format("wash" if unseen else name))
            self.setFormat(first, last - first, merged)

    def highlightBlock(self, text: str) -> None:
        number = self.currentBlock().blockNumber()
        line = self.lines[number]
        self._painted.add(number)
        self.setCurrentBlockState(state_of(line))
        if _is_all_plugin_code(line):  # as are most lines of some imported notes
            self.setFormat(0, utf16_length(text), self._format("code"))
            return
        self._text, self._astral, self._edges = text, not text.isascii() and bool(_ASTRAL.search(text)), []
        mark = "muted" if number == self.open_line else "hidden"
        quote = QUOTE_PREFIX.match(text) if line.box else None
        start = quote.end() if quote else 0
        if line.box == READ_ALOUD and not any(look.kind == "callout" for look in line.line_styles):
            self._style(start, len(text), "*")
        if RULER.fullmatch(text) and TABLE_ROW.match(self.currentBlock().previous().text()):
            self._style(start, len(text), mark)
        elif item := LIST_ITEM.match(text):
            self._style(*item.span("indent"), f"blank {INDENT_GAP}")
        for look in line.line_styles:
            self._look(look, line, mark)
        self._style(0, start, "hidden")
        for first, last in line.hidden_ranges:
            self._style(first, last, "comment")

    def _look(self, look: LineStyle, line: StyledLine, mark: str) -> None:
        text, start, end = line.text, look.start, look.end
        match look.kind:
            case "mark" | "block id":
                self._style(start, end, mark)
            case "Heading":
                self._style(start, end, f"heading {look.value}")
            case "link":
                self._link(look, mark)
            case "web link":
                self._style(start + 1, max(text.rfind("](", start, end), 0) or end - 1, "link accent")
            case "bullet" if not any(other.kind == "task" for other in line.line_styles):
                self._style(start, end, f"blank {BULLET_GAP}")
            case "bullet":
                self._style(start, end + 1, "hidden")
            case "task":
                self._style(start, end, "blank 0")
                if look.value:
                    self._style(end, len(text), "muted")
            case "callout" | "marker" if line.box and "]" in text[start:end]:
                closing = text.index("]", start)
                self._style(start + 2, closing, "caption gm" if line.box == SECRET else "caption muted")
                self._style(start, start + 2, "hidden")
                self._style(closing, start + len(text[start:end].rstrip()), "hidden")
                self._style(end, len(text), "**")
            case "reference" | "footnote":
                closing = text.rindex("]", start, end)
                self._style(start + 2, closing, "raised")
                self._style(start, start + 2, mark)
                self._style(closing, end, mark)
            case "Image" if digest := picture_in(look, text):
                self._style(start, end, "hidden")  # One unseen, very tall character makes room for it.
                picture = self._pictures.size(digest, picture_width(text[start:end]))
                tall = round((picture.height() + 6) / LINE_TO_TYPE)
                self._style(start, start + 1, f"size {tall}")
                self._style(end - 1, end, f"blank {picture.width()}")
            case "live" if not line.hidden_ranges:  # Its caption is painted over it.
                self._style(start, end, "hidden" if mark == "hidden" else "code")
                self._style(start, start + 1, "size 19")
            case "plugin" if FIRST_LINE.fullmatch(text):  # A button is painted over it.
                self._style(start, end, "blank 0")
            case "plugin":
                self._style(start, end, mark if text.count("%%", start, end) == 2 else "code")
            case kind if kind in _FORMATS:
                self._style(start, end, _FORMATS[kind])

    def _link(self, look: LineStyle, mark: str) -> None:
        inside, link = look.value, parse_link(look.value)
        start = look.start + 2 + (inside.rfind(link.label) if link.label else inside.find(link.words))
        name = (
            "link accent"
            if not link.name or self._leads_somewhere(link)
            else "dice"
            if is_dice(link)
            else "link muted"
        )
        self._style(start, start + len(link.words), "dice" if link.heading == ROLL else name)
        self._style(look.start, start, mark)
        self._style(start + len(link.words), look.end, mark)
        if link.short_id:
            suffix = look.start + 2 + inside.find(f"^{link.short_id}")
            self._style(suffix, suffix + len(link.short_id) + 1, "hidden")
