"""The mouse in the editor: links, dice, tasks, folds, lists, pictures and the cells of tables."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QDesktopServices,
    QHelpEvent,
    QMouseEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from pantheon_desktop.markup import secrets
from pantheon_desktop.markup.live import embedded_link
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.widgets import plain_tooltip
from pantheon_desktop.ui.text import picture_menu, table_grid, typing
from pantheon_desktop.ui.text.clicks import ClickHandler
from pantheon_desktop.ui.text.decorations import MARGIN
from pantheon_desktop.ui.text.live_editing import change_list, live_line
from pantheon_desktop.ui.text.source_view import SourceView
from pantheon_desktop.ui.text.table_editing import step_into_cell

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.live_blocks import Hit


def _moved(event: QMouseEvent, place: QPointF) -> QMouseEvent:
    return QMouseEvent(
        event.type(), place, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
    )


class ClickableView(SourceView):
    """The source view with its clicks and hovers."""

    def __init__(self, binding: Binding, field: Field, least_height: int) -> None:
        super().__init__(binding, field, least_height)
        self._activated = False  # The last mouse press followed a link or opened a fold.
        self._clicks = ClickHandler(self, binding, field)
        self.setMouseTracking(True)

    def _hit(self, point: QPoint) -> "Hit | None":
        return self.live.under(point) if self.live else None

    def open_live_line(self, line: QTextCursor) -> None:
        if embedded_link(source := line.selectedText().strip()):
            self._clicks.follow(source[1:])
        elif not self.isReadOnly():
            change_list(self, line)

    def activate_at_cursor(self) -> None:
        """Do what a click would to the list, link, dice, task or picture at the cursor."""
        position = self.textCursor().position()
        if line := live_line(self, self.textCursor().block()):
            self.open_live_line(line)
        elif stretch := self._stretch_at(position) or self._stretch_at(position - 1):
            self._clicks.activate(stretch)
        elif picture := picture_menu.picture_at(self.textCursor()):
            picture_menu.open_large(self, picture)

    def _click_panel(self, hit: "Hit", new_tab: bool) -> None:
        from pantheon_desktop.ui.text.live_panels import CHANGE, SHOW_ALL

        if hit.piece == CHANGE and (line := live_line(self, hit.line)):
            self.open_live_line(line)
        elif hit.piece == SHOW_ALL and self.live:
            self.live.show_all(hit.panel)
        elif hit.piece.startswith(("http://", "https://")):
            QDesktopServices.openUrl(hit.piece)
        elif hit.piece and self.binding.bridge.flush():
            self._clicks.follow(hit.piece, new_tab)

    def _place(self, position: int) -> tuple[int, int]:
        """Return a document position's line, and its column in characters."""
        block = self.document().findBlock(position)
        before = block.text().encode("utf-16-le")[: 2 * (position - block.position())]
        return block.blockNumber(), len(before.decode("utf-16-le", "ignore"))

    def _line_start(self, line: int) -> int:
        text = self._stored()
        return len(text) - len(text.split("\n", line)[-1])

    def reveal_secret(self) -> None:
        """Reveal the secret at the cursor."""
        line, column = self._place(self.textCursor().selectionStart())
        at = self._line_start(line) + column
        # The pointer may be on the words before a secret that starts in the middle of its line.
        at = next((max(start, at) for start, end in secrets.secret_spans(self._stored()) if end >= at), at)
        if self.binding.bridge.flush():
            self._clicks.reveal(at)

    def _stretch_at(self, position: int) -> Stretch | None:
        """Return the range of stored text that holds the link, dice or task at this document position."""
        if not self.document().findBlock(position).isValid():
            return None
        line, column = self._place(position)
        for look in self.highlighter.lines[line].line_styles:
            if look.kind in ("link", "web link", "dice", "task") and look.start <= column < look.end:
                start = self._line_start(line)
                return start + look.start, start + look.end
        return None

    def stretch_under(self, point: QPoint) -> Stretch | None:
        """Return the range of the link, dice or task under the pointer. Empty space beside it does not count."""
        if (position := table_grid.position_under(self, point, exact=True)) is None:
            position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return self._stretch_at(position)

    def _on_source(self, event: QMouseEvent) -> QMouseEvent:
        """Move an event from a table's cell to where Qt has that text, so that Qt places the cursor and selects."""
        if table_grid.position_under(self, point := event.position().toPoint()) is None:
            return event
        caret = QTextEdit.cursorRect(self, self.cursorForPosition(point))
        return _moved(event, QPointF(caret.x(), caret.center().y()))

    def _clickable(self, event: QMouseEvent) -> Stretch | None:
        """Return the range that a click would activate. On the line being edited, links and dice need Ctrl."""
        point = event.position().toPoint()
        stretch = self.stretch_under(point)
        editing = self.cursorForPosition(point).blockNumber() == self.highlighter.open_line
        if stretch and editing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return stretch if self._stored()[slice(*stretch)] in ("[ ]", "[x]") else None
        return stretch

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_source(event))
        shapes = Qt.CursorShape
        if (hit := self._hit(event.position().toPoint())) and (hit.piece or hit.is_below):
            self.viewport().setCursor(shapes.PointingHandCursor if hit.piece else shapes.ArrowCursor)
        else:
            self.viewport().setCursor(
                shapes.PointingHandCursor if self._clickable(event) else shapes.IBeamCursor
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (hit := self._hit(event.pos())):
            if hit.piece:
                self._clicks.preview(hit.piece)
            else:
                QToolTip.showText(event.globalPos(), plain_tooltip(hit.hint) if hit.hint else "", self)
            return True
        if isinstance(event, QHelpEvent):
            self._clicks.preview(self._stored()[slice(*self.stretch_under(event.pos()) or (0, 0))])
            return True
        return super().viewportEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if picture := picture_menu.picture_at(self.cursorForPosition(event.position().toPoint())):
            picture_menu.open_large(self, picture)
        else:
            super().mouseDoubleClickEvent(self._on_source(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (hit := self._hit(event.position().toPoint())) and (hit.piece or hit.is_below):
            self._activated = True
            if event.button() != Qt.MouseButton.RightButton:
                with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
                self._click_panel(hit, with_control or event.button() == Qt.MouseButton.MiddleButton)
            return
        stretch = self._clickable(event) if event.button() != Qt.MouseButton.RightButton else None
        if event.position().y() <= MARGIN:  # There, Qt would find whichever line is folded away.
            event = _moved(event, QPointF(event.position().x(), MARGIN + 1))
        line = self.cursorForPosition(event.position().toPoint()).block()
        self._activated = stretch is not None or (
            event.button() == Qt.MouseButton.LeftButton and self._folds.toggle(line)
        )
        if stretch:
            middle = event.button() == Qt.MouseButton.MiddleButton
            self._clicks.activate(
                stretch, middle or bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            )
        elif not self._activated:
            super().mousePressEvent(self._on_source(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._activated:  # The middle button would paste into the page just opened.
            super().mouseReleaseEvent(self._on_source(event))
            typing.step_over_prefix(self, leftward=False)
            step_into_cell(self, backward=True)
            self._open_line()
