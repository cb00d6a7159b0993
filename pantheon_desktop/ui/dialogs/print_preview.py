"""Showing the PDF itself, on screen and on paper, so that the preview cannot differ from the print."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui import paint
from pantheon_desktop.ui.theme import colours

PRINT_DPI = 600
POINTS_PER_INCH = 72


def render_page(pdf: bytes, number: int, scale: float) -> QImage:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        bitmap = document[number].render(scale=scale, rev_byteorder=True, prefer_bgrx=True)
        return QImage(
            bitmap.buffer, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGBX8888
        ).copy()


def send_to_printer(printer: QPrinter, pdf: bytes, pages: int) -> None:
    ranges = printer.pageRanges()
    wanted = [number for number in range(pages) if ranges.isEmpty() or ranges.contains(number + 1)]
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise UserError("The printer did not take the job. Check that it is on, or save a PDF instead.")
    for at, number in enumerate(wanted * copies):
        if at:
            printer.newPage()
        image = render_page(pdf, number, min(printer.resolution(), PRINT_DPI) / POINTS_PER_INCH)
        size = image.size().scaled(painter.viewport().size(), Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRect(0, 0, size.width(), size.height()), image)
    painter.end()


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pdf, self._number, self._message = b"", 0, ""
        self._image: tuple[QSize, QImage] | None = None
        self.setAccessibleName("Preview")
        self.setMinimumSize(380, 420)

    def show_page(self, pdf: bytes, number: int, message: str = "") -> None:
        self._pdf, self._number, self._message, self._image = pdf, number, message, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, self.rect(), "bar", "line")
        if not self._pdf:
            paint.text(painter, self.rect(), self._message, colour="muted", align=paint.CENTRE)
            return
        if self._image is None or self._image[0] != self.size():
            scale = min((self.width() - 24) / 612, (self.height() - 24) / 842)  # fits both A4 and Letter
            # Drawn large and then shrunk, or every hairline would be a whole pixel wide.
            large = render_page(self._pdf, self._number, 3 * scale * self.devicePixelRatioF())
            self._image = (
                self.size(),
                large.scaledToWidth(large.width() // 3, Qt.TransformationMode.SmoothTransformation),
            )
            self._image[1].setDevicePixelRatio(self.devicePixelRatioF())
        rect = QRect(self.rect().topLeft(), self._image[1].deviceIndependentSize().toSize())
        rect.moveCenter(self.rect().center())
        painter.fillRect(rect.adjusted(-1, -1, 2, 2), colours["line"])
        painter.drawImage(rect.topLeft(), self._image[1])
