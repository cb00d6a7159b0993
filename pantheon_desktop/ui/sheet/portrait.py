"""The picture at the head of a sheet."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImageReader,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QMenu

from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.picture_chooser import choose_picture
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.menus import MenuButton, add_item

SIDE = 66


def _decoded(jpeg: bytes) -> QPixmap:
    """Decode a thumbnail at half its size, which is quicker, if that is sharp on a screen of double density."""
    (buffer := QBuffer()).setData(jpeg)
    reader = QImageReader(buffer)
    width, height = reader.size().width(), reader.size().height()
    if min(width, height) >= 4 * SIDE:
        reader.setScaledSize(QSize(width // 2, height // 2))
    return QPixmap.fromImage(reader.read())


class Portrait(MenuButton):
    """A button that shows a record's picture or its initial, and takes a chosen or dropped file."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__(
            "",
            self._offer,
            hint=f"{field.title}: click to see it large or choose a picture, or drop one here",
        )
        self.binding, self.field = binding, field
        self._digest: object = None
        self.pixmap = QPixmap()
        self.setAcceptDrops(True)

    def sizeHint(self) -> QSize:
        return QSize(SIDE, SIDE)

    def display(self) -> None:
        if (digest := self.binding.stored(self.field)) != self._digest:
            jpeg = self.binding.campaign.read.thumbnail(str(digest))
            self._digest, self.pixmap = digest, _decoded(jpeg) if jpeg else QPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, self.rect(), "accent", radius=8)
        if self.pixmap.isNull():
            initial = self.binding.record.name.removeprefix("The ")[:1].upper() or "?"
            paint.text(painter, self.rect(), initial, "title", "on_accent", paint.CENTRE)
        else:
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(self.rect()), 8, 8)
            painter.setClipPath(outline)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            side = min(self.pixmap.width(), self.pixmap.height())
            square = QRectF((self.pixmap.width() - side) / 2, (self.pixmap.height() - side) / 4, side, side)
            painter.drawPixmap(QRectF(self.rect()), self.pixmap, square)
        if self.hasFocus() or self.underMouse():
            paint.box(painter, self.rect().adjusted(2, 2, -2, -2), "", "on_accent")

    def _offer(self, menu: QMenu) -> None:
        if not self.pixmap.isNull():
            add_item(menu, "Open large", self.open_large)
        add_item(menu, "Choose a picture…", lambda: choose_picture(self, self.binding.bridge, self.load))
        if self._digest:
            add_item(menu, "Remove the picture", lambda: self.binding.set(self.field, None))

    def open_large(self) -> None:
        from pantheon_desktop.ui.text.picture_viewer import PictureViewer

        PictureViewer(self, self.binding.campaign, str(self._digest), self.binding.record.name).open()

    def load(self, path: Path) -> None:
        from pantheon_desktop.ui.sheet.picture_loader import PictureLoader

        # It belongs to the window, so the picture arrives even if this page is closed meanwhile.
        bridge, intake = self.binding.bridge, PictureLoader(self.window(), self.binding.bridge)
        intake.take(self.binding.record.id, path)
        if intake.is_running:
            bridge.status_message.emit(f"Reading “{path.name}”…")
            intake.changed.connect(lambda: bridge.status_message.emit(""))
            intake.changed.connect(intake.deleteLater)
        else:
            intake.deleteLater()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()[:1]):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.load(Path(event.mimeData().urls()[0].toLocalFile()))
