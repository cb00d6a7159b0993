"""The middle of a dialog, which scrolls only when the screen has no room for it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from pantheon_desktop.ui.kit.scrolling import unframe


class _Content(QWidget):
    def __init__(self, body: QBoxLayout) -> None:
        super().__init__()
        self._body = body
        self.setLayout(body)

    def heightForWidth(self, width: int) -> int:
        """Return the least height, and not the best, so that lists shrink before anything scrolls."""
        return max(self._body.minimumHeightForWidth(width), self._body.minimumSize().height())


class DialogBody(QScrollArea):
    """A scroll area that asks for the size of its layout, up to the size that `room` returns."""

    layout_changed = Signal()

    def __init__(self, body: QBoxLayout, room: Callable[[], QSize]) -> None:
        super().__init__()
        self._body, self._room, self._content = body, room, _Content(body)
        unframe(self, sideways=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setWidget(self._content)

    def least_size(self, width: int) -> QSize:
        """Return the size below which it would scroll, at this width."""
        return self._bounded(QSize(self._body.minimumSize().width(), self._content.heightForWidth(width)))

    def _bounded(self, size: QSize) -> QSize:
        room = self._room()
        if size.height() > room.height():
            size += QSize(self.verticalScrollBar().sizeHint().width(), 0)
        return size.boundedTo(room)

    def sizeHint(self) -> QSize:
        return self._bounded(self._body.totalSizeHint())

    def minimumSizeHint(self) -> QSize:
        return self._bounded(self._body.minimumSize())

    def hasHeightForWidth(self) -> bool:
        return self._body.hasHeightForWidth()

    def heightForWidth(self, width: int) -> int:
        return min(self._body.heightForWidth(width), self._room().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self.layout_changed.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The arrows are the dialog's. Tab scrolls to whatever it reaches.
