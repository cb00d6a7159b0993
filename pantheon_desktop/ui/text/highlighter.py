"""Markdown source that looks like a page. Marks show only on the line being edited."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.markup.secrets import CALLOUT, READ_ALOUD, SECRET_MARKER
from pantheon_desktop.ui.theme import colours, font

# A line's state: the box that it is in, plus IN_COMMENT if a comment runs on past its end.
PLAIN, SECRET, ALOUD, QUOTE = range(4)
IN_COMMENT = 4
QUOTE_PREFIX = re.compile(r"(?: {0,3}> ?)+")
_HEADING = re.compile(r"(#{1,6}) +")
_BULLET = re.compile(r" *(?:[-*+]|[0-9]{1,9}[.)]) ")
_EMPHASIS = re.compile(r"(\*\*|\*|(?<!\w)_|`|~~)(?=[^\s*])([^\n]{1,500}?)(?<=\S)\1")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def utf16_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text) + len(_ASTRAL.findall(text))


def box_of(state: int) -> int:
    return max(state, 0) % IN_COMMENT


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, exists: Callable[[Link], bool]) -> None:
        super().__init__(document)
        self._exists = exists
        self.open_line = -1
        self._text = ""
        self._astral = False
        self._formats: dict[str, QTextCharFormat] = {}

    def forget_colours(self) -> None:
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
                case ["heading", level]:
                    made.setProperty(QTextCharFormat.Property.FontPixelSize, max(31 - 3 * int(level), 19))
                    made.setFontWeight(QFont.Weight.Bold)
                case ["caption", colour]:
                    made.setFont(font("caption"))
                    made.setForeground(colours[colour])
                case ["link", colour]:
                    made.setForeground(colours[colour])
                    made.setFontUnderline(True)
                case ["**"]:
                    made.setFontWeight(QFont.Weight.Bold)
                case ["*" | "_"]:
                    made.setFontItalic(True)
                case ["~~"]:
                    made.setFontStrikeOut(True)
                case ["`"]:
                    made.setBackground(colours["bar"])
                case ["comment"]:
                    made.setForeground(colours["gm"])
                    made.setBackground(colours["gm_wash"])
                case [colour]:
                    made.setForeground(colours[colour])
        return self._formats[name]

    def _style(self, start: int, end: int, name: str) -> None:
        if self._astral:
            start, end = utf16_length(self._text[:start]), utf16_length(self._text[:end])
        merged = self.format(start)
        merged.merge(self._format(name))
        self.setFormat(start, end - start, merged)

    def highlightBlock(self, text: str) -> None:
        self._text, self._astral = text, bool(_ASTRAL.search(text))
        previous = max(self.previousBlockState(), 0)
        mark = "muted" if self.currentBlock().blockNumber() == self.open_line else "hidden"
        box = self._block_marks(text, box_of(previous), mark)
        for match in _EMPHASIS.finditer(text):
            self._style(*match.span(2), match[1])
            self._style(*match.span(1), mark)
            self._style(match.end(2), match.end(), mark)
        for match in WIKILINK.finditer(text):
            self._link(match, mark)
        commenting, start = previous >= IN_COMMENT, 0
        for match in re.finditer("%%", text):
            if commenting:
                self._style(start, match.end(), "comment")
            commenting, start = not commenting, match.start()
        if commenting:
            self._style(start, len(text), "comment")
        self.setCurrentBlockState(box + IN_COMMENT * commenting)

    def _block_marks(self, text: str, box: int, mark: str) -> int:
        """As in the players' filter, a box runs to the next empty line."""
        if not text.strip(" \t"):
            return PLAIN
        quote = QUOTE_PREFIX.match(text)
        start = quote.end() if quote else 0
        callout = CALLOUT.match(text, start) if quote else None
        if SECRET_MARKER.search(text):
            box = SECRET
        elif quote and box == PLAIN:
            box = ALOUD if callout and callout[1].lower() == READ_ALOUD else QUOTE
        if box == ALOUD and not callout:
            self._style(start, len(text), "*")
        if quote:
            self._style(0, start, "hidden")
        if callout:
            self._style(*callout.span(1), "caption gm" if box == SECRET else "caption muted")
            self._style(start, callout.start(1), "hidden")
            self._style(callout.end(1), callout.end(1) + 1, "hidden")
        elif heading := _HEADING.match(text, start):
            self._style(heading.end(), len(text), f"heading {len(heading[1])}")
            self._style(*heading.span(), mark)
        elif bullet := _BULLET.match(text, start):
            self._style(*bullet.span(), "accent")
        return box

    def _link(self, match: re.Match[str], mark: str) -> None:
        link = parse_link(match[1])
        start = match.start(1) + (match[1].rfind(link.label) if link.label else match[1].find(link.words))
        self._style(start, start + len(link.words), "link accent" if self._exists(link) else "link muted")
        self._style(match.start(), start, mark)
        self._style(start + len(link.words), match.end(), mark)
        if link.short_id:
            suffix = match.start(1) + match[1].find(f"^{link.short_id}")
            self._style(suffix, suffix + len(link.short_id) + 1, "hidden")
