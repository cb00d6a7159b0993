"""Markdown source that looks like a page. Marks show only on the line being edited."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from pantheon_desktop.markup.inline import DICE, PICTURE, ROLL, TASK, is_dice
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.markup.plugins import OPENING
from pantheon_desktop.markup.secrets import CALLOUT, READ_ALOUD, SECRET_MARKER
from pantheon_desktop.ui.text import table_columns
from pantheon_desktop.ui.text.decorations import (
    AFTER_SECRET,
    ALOUD,
    BULLET,
    IN_COMMENT,
    IN_PLUGIN,
    PLAIN,
    QUOTE,
    RULE,
    SECRET,
    TABLE_ROW,
    Pictures,
    box_of,
)
from pantheon_desktop.ui.text.folds import FIRST_LINE
from pantheon_desktop.ui.theme import SANS, colours, font, heading_size

QUOTE_PREFIX = re.compile(r"(?: {0,3}> ?)+")
_HEADING = re.compile(r"(#{1,6}) +")
_NUMBER = re.compile(r" *[0-9]{1,9}[.)] ")
LINE_TO_TYPE = 1.31  # EB Garamond's line height, to its size
_EMPHASIS = re.compile(r"(\*\*|\*|(?<!\w)_|`|~~)(?!(?<=[0-9]\*)[0-9])(?=[^\s*])([^\n]{1,500}?)(?<=\S)\1")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def utf16_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text) + len(_ASTRAL.findall(text))


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, exists: Callable[[Link], bool], pictures: Pictures) -> None:
        super().__init__(document)
        self._exists, self._pictures = exists, pictures
        self.open_line = -1
        self._found: dict[Link, bool] = {}  # as each link was last painted
        self._text = ""
        self._astral = False
        self._formats: dict[str, QTextCharFormat] = {}

    def begin_afresh(self) -> None:
        self.open_line = -1
        self._found.clear()

    def links_have_changed(self) -> bool:
        return any(self._exists(link) != found for link, found in self._found.items())

    def _leads_somewhere(self, link: Link) -> bool:
        self._found[link] = found = self._exists(link)
        return found

    def forget_colours(self) -> None:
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
                case ["cell"]:
                    made.setFontFamilies([SANS])
                    made.setProperty(QTextCharFormat.Property.FontPixelSize, font("text").pixelSize())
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
        previous = max(self.previousBlockState(), 0)
        if previous & IN_PLUGIN and "%%" not in text:  # There are hundreds of these in an imported note.
            self.setFormat(0, 2 * len(text), self._format("code"))
            self.setCurrentBlockState(previous)
            return
        self._text, self._astral = text, bool(_ASTRAL.search(text))
        if self._plugin_line(text, previous):
            return
        mark = "muted" if self.currentBlock().blockNumber() == self.open_line else "hidden"
        resumes = previous & AFTER_SECRET and re.match(r" *>(?! *\[!)", text)
        box = self._block_marks(text, SECRET if resumes else box_of(previous), mark)
        after_secret = not text.strip(" \t") and bool(box_of(previous) == SECRET or previous & AFTER_SECRET)
        for match in _EMPHASIS.finditer(text):
            self._style(*match.span(2), match[1])
            self._style(*match.span(1), mark)
            self._style(match.end(2), match.end(), mark)
        for match in DICE.finditer(text):
            self._style(*match.span(), "dice")
        if picture := PICTURE.search(text):  # One unseen, very tall character makes room for it.
            self._style(*picture.span(), "hidden")
            tall = round((self._pictures.get(picture[1]).height() + 6) / LINE_TO_TYPE)
            self._style(picture.start(), picture.start() + 1, f"size {tall}")
        for match in WIKILINK.finditer(text):
            self._link(match, mark)
        commenting, start = bool(previous & (IN_COMMENT | IN_PLUGIN)), 0
        for match in re.finditer("%%", text):
            if commenting:
                self._style(start, match.end(), mark if text.startswith(f"{OPENING} ", start) else "comment")
            commenting, start = not commenting, match.start()
        if commenting:
            self._style(start, len(text), "comment")
        self.setCurrentBlockState(box + IN_COMMENT * commenting + AFTER_SECRET * after_secret)

    def _plugin_line(self, text: str, previous: int) -> bool:
        """The first or last line of a fold. The first is painted as a button."""
        opens = not previous & (IN_COMMENT | IN_PLUGIN) and FIRST_LINE.fullmatch(text)
        if not opens and not (previous & IN_PLUGIN and text.strip("> ") == "%%"):
            return False
        self._style(0, len(text), "blank 0" if opens else "code")
        box = box_of(previous) if text.startswith(">") or box_of(previous) == SECRET else PLAIN
        self.setCurrentBlockState(box + IN_PLUGIN * bool(opens))
        return True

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
            self._style(callout.end(1), callout.start() + len(callout[0].rstrip()), "hidden")
            self._style(callout.end(), len(text), "**")
        elif RULE.fullmatch(text):
            self._style(start, len(text), "blank 0")
        elif heading := _HEADING.match(text, start):
            self._style(heading.end(), len(text), f"heading {len(heading[1])}")
            self._style(*heading.span(), mark)
        elif task := TASK.match(text):
            self._style(start + len(task[1][start:]) - 2, task.end(1), "hidden")
            self._style(task.end(1), task.end() - 1, "blank 0")
            self._style(task.end(), len(text) if task[2] != " " else task.end(), "muted")
        elif bullet := BULLET.match(text):
            self._style(bullet.end(1), bullet.end(1) + 1, "blank 4")
        elif number := _NUMBER.match(text, start):
            self._style(*number.span(), "accent")
        elif TABLE_ROW.match(text):
            self._table_row(text, start, mark)
        return box

    def _table_row(self, text: str, start: int, mark: str) -> None:
        if table_columns.RULER.fullmatch(text):
            self._style(start, len(text), mark)
            self._style(0, len(text), "size 19" if mark == "muted" else "size 2")
            return
        self._style(start, len(text), "cell")
        if table_columns.is_head(self.currentBlock()):
            self._style(start, len(text), "**")
        paddings = (0, *table_columns.paddings(self.currentBlock()))
        for pipe, padding in zip(table_columns.PIPE.finditer(text), paddings, strict=False):
            self._style(*pipe.span(), f"blank {padding}")
            self._style(*pipe.span(), "size 20")  # gives the row some air
            if mark == "muted":
                self._style(*pipe.span(), "line")

    def _link(self, match: re.Match[str], mark: str) -> None:
        link = parse_link(match[1])
        start = match.start(1) + (match[1].rfind(link.label) if link.label else match[1].find(link.words))
        look = (
            "link accent"
            if not link.name or self._leads_somewhere(link)
            else "dice"
            if is_dice(link)
            else "link muted"
        )
        self._style(start, start + len(link.words), "dice" if link.heading == ROLL else look)
        self._style(match.start(), start, mark)
        self._style(start + len(link.words), match.end(), mark)
        if link.short_id:
            suffix = match.start(1) + match[1].find(f"^{link.short_id}")
            self._style(suffix, suffix + len(link.short_id) + 1, "hidden")
