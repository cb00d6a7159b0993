"""The system's print dialog, and the way from it to a file, a CUPS queue or any other printer."""

import sys
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPageRanges, QPageSize, QPainter, QTransform
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QProgressDialog, QWidget

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.printing.jobs import saving
from pantheon_desktop.printing.jobs.catalogue import PdfFile
from pantheon_desktop.ui.printing import cups
from pantheon_desktop.ui.printing.preview import render_page
from pantheon_desktop.ui.tasks.thread_task import PDFIUM

PRINT_DPI = 600
POINTS_PER_INCH = 72


def has_printer() -> bool:
    return bool(QPrinterInfo.availablePrinterNames())


def _refusal(name: str, reason: str = "") -> str:
    because = f": {reason.rstrip('.')}" if reason else ""
    return f"The printer did not take “{name}”{because}. Check the printer, or save a PDF instead."


def _chosen_pages(printer: QPrinter) -> QPageRanges | None:
    """Return the pages that the GM picked, or None for all."""
    if (listed := cups.take_page_list(printer)) is None:
        return printer.pageRanges() if printer.printRange() == QPrinter.PrintRange.PageRange else None
    if (ranges := QPageRanges.fromString(listed)).isEmpty():
        raise UserError("Nothing was printed. List the pages as numbers, such as 1-3,6.")
    return ranges


def _cut_to(ranges: QPageRanges, file: PdfFile) -> PdfFile:
    """Return only the pages in `ranges`. They have no marks, since some sheets may be left out."""
    import pypdfium2

    wanted = [number for number in range(file.pages) if ranges.contains(number + 1)]
    if not wanted:
        raise UserError(f"There is no page {ranges.firstPage()}: the last is {file.pages}.")
    with PDFIUM, pypdfium2.PdfDocument(file.pdf) as whole, pypdfium2.PdfDocument.new() as part:
        part.import_pages(whole, wanted)
        part.save(pdf := BytesIO())
    return replace(file, pdf=pdf.getvalue(), pages=len(wanted), marks={})


def _paint_pages(printer: QPrinter, file: PdfFile, parent: QWidget) -> bool:
    """Print each page as a picture. Return False if the GM cancelled."""
    wanted = list(range(file.pages))
    if not printer.supportsMultipleCopies():
        wanted *= printer.copyCount()
    printer.setDocName(file.name)
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise UserError(_refusal(file.name))
    progress = QProgressDialog("Sending pages to the printer…", "Cancel", 0, len(wanted), parent)
    progress.setWindowModality(Qt.WindowModality.WindowModal)
    progress.setMinimumDuration(400)
    scale = min(printer.resolution(), PRINT_DPI) / POINTS_PER_INCH
    for at, number in enumerate(wanted):
        progress.setValue(at)
        if progress.wasCanceled():
            printer.abort()
            break
        if at and not printer.newPage():
            break
        image, paper = render_page(file.pdf, number, scale), painter.viewport()
        if (image.width() > image.height()) != (paper.width() > paper.height()):
            image = image.transformed(QTransform().rotate(-90))
        painter.drawImage(
            QRect(QPoint(), image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)), image
        )
    has_ended = painter.end()
    cancelled = progress.wasCanceled()
    progress.reset()
    progress.deleteLater()
    if not cancelled and (not has_ended or printer.printerState() == QPrinter.PrinterState.Error):
        raise UserError(_refusal(file.name))
    return not cancelled


class PrintSender(QObject):
    """Asks how to print, and sends the files.

    Each is a job of its own, so that no leaf has the GM's page on one side and a player's on the other.
    """

    sent = Signal(PdfFile)
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self._waiting: list[tuple[PdfFile, list[str]]] = []  # each with its arguments for lp
        self.lp = cups.LpTask(self)
        self.lp.failed.connect(self._report_refusal)

    def send(self, files: list[PdfFile], shown: PdfFile, paper: str) -> None:
        """Print all the files, or the pages that the GM picks from the one `shown`."""
        set_for = QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter)
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(set_for)
        dialog = QPrintDialog(printer, self._parent)
        dialog.setMinMax(1, shown.pages)
        if (
            sys.platform == "linux"
        ):  # Qt 6.8 refuses any list of pages unless the printer has a range already.
            printer.setFromTo(1, shown.pages)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if not is_accepted:
            return
        if (ranges := _chosen_pages(printer)) is not None:
            files = [_cut_to(ranges, shown)]
        # The file that Windows offers is in the printer's own language, and its driver writes it.
        if printer.outputFileName() and printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
            saving.save(Path(printer.outputFileName()), files)
            for file in files:
                self.sent.emit(file)
            self.finished.emit()
        elif cups.is_usable():
            self._waiting = [(file, cups.lp_arguments(printer, file.name, set_for)) for file in files]
            self._send_next()
        else:
            self._send_pictures(printer, files)

    def _send_pictures(self, printer: QPrinter, files: list[PdfFile]) -> None:
        for file in files:
            if not _paint_pages(printer, file, self._parent):
                return
            self.sent.emit(file)
        self.finished.emit()

    def _send_next(self) -> None:
        if self._waiting:
            file, arguments = self._waiting[0]
            self.lp.start(self._count_as_sent, arguments, file.pdf)
        else:
            self.finished.emit()

    def _count_as_sent(self) -> None:
        self.sent.emit(self._waiting.pop(0)[0])
        self._send_next()

    def _report_refusal(self, reason: str) -> None:
        self.failed.emit(_refusal(self._waiting[0][0].name, reason))
