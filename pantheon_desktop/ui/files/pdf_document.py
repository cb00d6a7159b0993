"""An attached PDF, read from the campaign as it is needed."""

from collections.abc import Iterator
from contextlib import closing, suppress

import pypdfium2
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage

from pantheon_desktop.campaign.attached_files import FileStream
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.tasks.thread_task import PDFIUM

MOST_PIXELS = 12_000_000  # of one drawn page
MOST_PAGES = 20_000
MOST_KEPT_BYTES = 32 * 2**20
_GRID = 10_000  # PDFium gives places on a page in whole numbers.
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
Match = list[QRectF]  # in fractions of the page


class PdfDocument:
    """The pages of a PDF, as pictures and as text to search. No script in it is run. Any thread may use it."""

    def __init__(self, stream: FileStream) -> None:
        self._stream = stream
        with PDFIUM:
            self._open()

    def _open(self) -> None:
        try:
            self._pdf = pypdfium2.PdfDocument(self._stream)
        except pypdfium2.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise UserError("This PDF is locked with a password, so it cannot be read here.") from error
            raise UserError("This PDF is damaged, or is not a PDF, so it cannot be read here.") from error
        if not 0 < len(self._pdf) <= MOST_PAGES:
            self.close()
            raise UserError(f"This PDF has no pages, or more than {MOST_PAGES:,}, so it cannot be read here.")
        self.sizes = [*map(self._size, range(len(self._pdf)))]
        self._opened_at = self._stream.bytes_read

    def _page(self, number: int) -> "closing[pypdfium2.PdfPage]":
        """Load a page. PDFium keeps all that it has read of a document, so that is opened afresh now and then."""
        if self._stream.bytes_read - self._opened_at > MOST_KEPT_BYTES:
            old, self._pdf = self._pdf, pypdfium2.PdfDocument(self._stream)
            old.close()
            self._opened_at = self._stream.bytes_read
        return closing(self._pdf[number])

    def close(self) -> None:
        with PDFIUM:
            self._pdf.close()

    def _size(self, number: int) -> QSizeF:
        with suppress(pypdfium2.PdfiumError):
            width, height = self._pdf.get_page_size(number)
            if min(width, height) >= 1 and max(width, height) < 50 * min(width, height):
                return QSizeF(width, height)
        return QSizeF(595, 842)

    def render(self, number: int, width: float) -> QImage:
        """Draw a page so many pixels wide. The picture is null if the page is damaged."""
        with (
            PDFIUM,
            suppress(pypdfium2.PdfiumError, ValueError, ZeroDivisionError),
            self._page(number) as page,
        ):
            across, down = page.get_size()
            scale = min(width / across, (MOST_PIXELS / across / down) ** 0.5)
            with closing(page.render(scale=scale, rev_byteorder=True, prefer_bgrx=True)) as bitmap:
                pixels = bitmap.buffer, bitmap.width, bitmap.height, bitmap.stride
                return QImage(*pixels, QImage.Format.Format_RGBX8888).copy()
        return QImage()

    def matches(self, number: int, words: str) -> Iterator[Match]:
        with PDFIUM, suppress(pypdfium2.PdfiumError), self._page(number) as page:
            text, places = page.get_textpage(), pypdfium2.PdfPosConv(page, (0, 0, _GRID, _GRID, 0))

            def place(x: float, y: float) -> QPointF:
                across, down = places.to_bitmap(x, y)
                return QPointF(across / _GRID, down / _GRID)

            for start, count in iter(text.search(words).get_next, None):
                boxes = (text.get_rect(at) for at in range(text.count_rects(start, count)))
                yield [QRectF(place(*box[:2]), place(*box[2:])).normalized() for box in boxes]
