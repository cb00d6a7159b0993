"""A picture, as large as the screen allows."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.pictures import clean_jpeg
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import room_for
from pantheon_desktop.ui.tasks.thread_task import PICTURES, ThreadTask

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_AROUND = QSize(44, 130)  # what the dialog's margins, title and button take


class _FittedPicture(QWidget):
    def __init__(self, jpeg: bytes) -> None:
        super().__init__()
        self.setAccessibleName("The picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)
        self.pixmap = QPixmap()
        self.show_jpeg(jpeg)

    def show_jpeg(self, jpeg: bytes) -> None:
        self.pixmap.loadFromData(jpeg)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, place = (
            QPainter(self),
            QRect(self.rect().topLeft(), self.pixmap.size().scaled(self.size(), _KEEP_SHAPE)),
        )
        place.moveCenter(self.rect().center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(place, self.pixmap)


class PictureViewer(Dialog):
    """Shows the thumbnail at once, and the whole picture when that has been read."""

    def __init__(self, parent: QWidget, campaign: Campaign, digest: str, title: str) -> None:
        super().__init__(parent, title or "Picture", "", 320)
        whole, thumbnail = campaign.read.picture(digest) or (b"", b"")
        self.picture, room = _FittedPicture(thumbnail), room_for(self) * 0.92 - _AROUND
        self.add(self.picture)
        if whole:
            self.resize(self.picture.pixmap.size().scaled(room, _KEEP_SHAPE) + _AROUND)
            side = round(max(room.width(), room.height()) * self.devicePixelRatioF())
            ThreadTask(self, PICTURES).start(self.picture.show_jpeg, clean_jpeg, whole, side)
