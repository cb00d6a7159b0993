"""What the import and export dialogs are made of."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QProgressBar, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.ui.kit import paint, preferences
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.widgets import see_through

T = TypeVar("T")


def last_folder(purpose: str) -> str:
    return str(preferences.settings().value(f"folders/{purpose}") or preferences.campaigns_folder().parent)


class Meter(QProgressBar):
    """It keeps its room while hidden, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(6)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_progress(self, done: int, total: int) -> None:
        self.setRange(0, max(total, 1))
        self.setValue(done)
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, filled = QPainter(self), self.width() * max(self.value(), 0) // max(self.maximum(), 1)
        paint.box(painter, self.rect(), "line", radius=3)
        paint.box(painter, QRect(0, 0, max(filled, 12), self.height()), "accent", radius=3)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, height: int, draw: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(view)
        self._height, self._draw = height, draw

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, state = option.rect, option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            paint.box(painter, rect, "selected", "accent" * bool(state & QStyle.StateFlag.State_HasFocus), 5)
        self._draw(painter, rect.adjusted(10, 0, -10, 0), index.row())


class PaintedList(QListView, Generic[T]):
    def __init__(
        self, name: str, height: int, spoken: Callable[[T], str], draw: Callable[[QPainter, QRect, T], None]
    ) -> None:
        super().__init__()
        self.listing = ListModel(self, spoken)
        self.setAccessibleName(name)
        self.setModel(self.listing)
        self.setItemDelegate(
            _Painter(self, height, lambda on, rect, at: draw(on, rect, self.listing.rows[at]))
        )
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        unframe(self)
        see_through(self)
