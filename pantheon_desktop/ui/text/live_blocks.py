"""Lists and embeds in the editor. Each is painted in the margin under its line, so the text stays the source."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QRect, Signal
from PySide6.QtGui import QPainter, QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.campaign.live.lists import ListRun
from pantheon_desktop.markup.live import embedded_link, may_be_live
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.text.decorations import MARGIN, PictureCache
from pantheon_desktop.ui.text.highlighter import Highlighter, source_of
from pantheon_desktop.ui.text.live_panels import EmbedPanel, ListPanel, Panel

DELAY_MS = 150


class Hit(Struct, frozen=True):
    """A point in a panel."""

    line: QTextBlock
    panel: Panel
    piece: str  # what can be clicked there: a link, dice, a web address or an action
    hint: str = ""
    is_below: bool = False  # the caption


def _set_margin(block: QTextBlock, height: int) -> None:
    if (look := block.blockFormat()).bottomMargin() != height:
        look.setBottomMargin(height)
        QTextCursor(block).setBlockFormat(look)


class LiveBlocks(QObject):
    """The panels of one editor, kept in step with its text and with the campaign."""

    outdated = Signal()  # `arrange` should be called

    def __init__(
        self, editor: QTextEdit, binding: Binding, highlighter: Highlighter, pictures: PictureCache
    ) -> None:
        super().__init__(editor)
        self._editor, self._binding, self._highlighter, self._pictures = (
            editor,
            binding,
            highlighter,
            pictures,
        )
        self._document = editor.document()
        self._panels: dict[str, Panel] = {}  # by their source
        self._placed: list[tuple[QTextCursor, Panel]] = []
        self._opened = set[str]()  # the lists that show all their rows
        self._holder, self._arranged_for = "", ("", 0)
        self.timer = timer(self, DELAY_MS, self._announce)
        binding.bridge.changed.connect(self._campaign_changed)

    def _announce(self) -> None:
        if self._editor.isVisible():
            self.outdated.emit()

    def _campaign_changed(self, changes: ChangeSet) -> None:
        others = changes.keys.keys() - {FIGHT_ID}
        is_own_text = others == {self._holder} and changes.keys[self._holder] == {"body"}
        if others and self._placed and not (is_own_text and self._editor.hasFocus()):
            self.forget()

    def forget(self) -> None:
        """Have every panel made again, soon."""
        self._panels, self._arranged_for = {}, ("", 0)
        self.timer.start()

    def show_all(self, panel: Panel) -> None:
        self._opened ^= {panel.source}
        self.forget()
        self.outdated.emit()

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        for number, words in enumerate(text.split("\n")):
            if may_be_live(words) and not (line := self._highlighter.lines[number]).hidden_ranges:
                yield from ((number, look.value) for look in line.line_styles if look.kind == "live")

    def _width(self) -> int:
        return max(self._editor.viewport().width() - 2 * MARGIN, 100)

    def arrange(self) -> None:
        """Make the panels that the text asks for, and room for them. This changes formats, and no text."""
        text, record = source_of(self._document), self._binding.record
        if record.id != self._holder:
            self._holder, self._panels, self._opened = record.id, {}, set()
        elif self._arranged_for == (text, self._width()):
            return
        self._arranged_for, lines, panels = (text, self._width()), dict(self._lines(text)), dict[str, Panel]()
        with ListRun(self._binding.campaign.read, record.id) as run:
            for source in lines.values():
                if panel := panels.get(source) or self._panels.get(source):
                    panels[source] = panel
                elif embedded_link(source):
                    panels[source] = EmbedPanel(source, self._binding, self._pictures)
                else:
                    shows_all, is_read_only = source in self._opened, self._editor.isReadOnly()
                    panels[source] = ListPanel(source, self._binding, run, shows_all, is_read_only)
        self._panels, self._placed = panels, []
        block, number, bare = self._document.firstBlock(), 0, set[int]()  # formats without a margin
        while block.isValid():  # A new line takes the margin of the one that it was split from.
            if number in lines:
                self._placed.append((QTextCursor(block), panel := panels[lines[number]]))
                _set_margin(block, panel.lay_out(self._width()))
            elif block.blockFormatIndex() not in bare:
                _set_margin(block, 0)
                bare.add(block.blockFormatIndex())
            block, number = block.next(), number + 1

    def _areas(self) -> Iterator[tuple[QTextBlock, Panel, QRect]]:
        """Yield each panel with the rectangle of its own line, which holds its caption."""
        layout = self._document.documentLayout()
        for cursor, panel in self._placed:
            if panel.source in (block := cursor.block()).text():
                line = layout.blockBoundingRect(block).toRect()
                yield block, panel, QRect(MARGIN, line.top(), self._width(), line.height())

    def paint(self, exposed: QRect) -> None:
        painter = QPainter(self._editor.viewport())
        for block, panel, line in self._areas():
            if line.top() <= exposed.bottom() and line.bottom() + panel.height >= exposed.top():
                if block.blockNumber() != self._highlighter.open_line:
                    panel.paint_caption(painter, line)
                panel.paint(painter, line.bottomLeft() + QPoint(0, 1), exposed)
        painter.end()

    def under(self, point: QPoint) -> Hit | None:
        """Return the panel at a point, if there is one."""
        for block, panel, line in self._areas():
            if line.contains(point) and block.blockNumber() != self._highlighter.open_line:
                return Hit(block, panel, panel.in_caption(point - line.topLeft()))
            if line.bottom() < point.y() <= line.bottom() + panel.height:
                inside = point - line.bottomLeft()
                return Hit(block, panel, panel.piece_at(inside), panel.hint_at(inside), True)
        return None
