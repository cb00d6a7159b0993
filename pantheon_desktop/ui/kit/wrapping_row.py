"""A row of buttons that runs on to further lines where a page is narrow."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QHBoxLayout, QLayoutItem


class WrappingRow(QHBoxLayout):
    """An ordinary row while it fits. It is never wider than its widest item needs."""

    def __init__(self, spacing: int = 8) -> None:
        super().__init__()
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, top, bottom = [], 0, 0, 0
        for item in filter(None, map(self.itemAt, range(self.count()))):
            if not item.isEmpty():
                size = item.sizeHint()
                if x and x + size.width() > width:
                    x, top = 0, bottom + self.spacing()
                places.append((item, QRect(QPoint(x, top), size)))
                x, bottom = x + size.width() + self.spacing(), max(bottom, top + size.height())
        return places

    def minimumSize(self) -> QSize:
        widest = max((place.width() for _, place in self._places(0)), default=0)
        return QSize(widest, super().minimumSize().height())

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        places = self._places(rect.width())
        if any(place.top() for _, place in places):
            for item, place in places:
                item.setGeometry(place.translated(rect.topLeft()))
