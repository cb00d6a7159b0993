"""Handing a PDF to CUPS, so that the printer gets text and lines."""

import shutil
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintEngine, QPrinter

# Where Qt's dialog leaves its further choices, such as tray and pages per sheet, as name, value, name…
FURTHER_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
_SIDES = {
    QPrinter.DuplexMode.DuplexNone: "one-sided",
    QPrinter.DuplexMode.DuplexAuto: "two-sided-long-edge",
    QPrinter.DuplexMode.DuplexLongSide: "two-sided-long-edge",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}


def is_usable() -> bool:
    """Tell whether to print through `lp`.

    A Mac has it too, but Qt does not tell what was chosen in its print panel for colour, tray or quality.
    """
    return sys.platform == "linux" and shutil.which("lp") is not None


def _further_options(printer: QPrinter) -> dict[str, str]:
    words = printer.printEngine().property(FURTHER_OPTIONS) or []
    return dict(zip(words[::2], words[1::2], strict=True))


def take_page_list(printer: QPrinter) -> str | None:
    """Return the pages that the GM listed, such as "2,4", and keep CUPS from picking them a second time."""
    options = _further_options(printer)
    if (pages := options.pop("page-ranges", None)) is not None:
        printer.printEngine().setProperty(
            FURTHER_OPTIONS, [word for pair in options.items() for word in pair]
        )
    return pages


def lp_arguments(printer: QPrinter, title: str, set_for: QPageSize) -> list[str]:
    """Return the GM's choices as arguments, for a PDF that is already cut to the pages wanted."""
    paper = printer.pageLayout().pageSize()
    options = _further_options(printer)
    # Left to itself, CUPS shrinks a page to the printer's margins, and cards would not fit their sleeves.
    is_actual_size = paper.isEquivalentTo(set_for) and options.get("number-up", "1") == "1"
    is_grey = printer.colorMode() == QPrinter.ColorMode.GrayScale
    options |= {
        "media": paper.key(),
        "print-scaling": "none" if is_actual_size else "fit",
        "sides": _SIDES[printer.duplex()],
        "collate": "true" if printer.collateCopies() else "false",
        "print-color-mode": "monochrome" if is_grey else "color",
    }
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        options["outputorder"] = "reverse"
    arguments = ["-d", printer.printerName(), "-t", title, "-n", str(printer.copyCount())]
    for name, value in options.items():
        arguments += ["-o", f'{name}="{value}"' if " " in value else f"{name}={value}"]
    return arguments


class LpTask(QObject):
    """A task that pipes one PDF at a time to `lp`, so that no temporary file holds the GM's secrets."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._on_done: Callable[[], object] | None = None
        self._process = QProcess(self)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._report_no_start)

    @property
    def is_running(self) -> bool:
        return self._on_done is not None

    def start(self, on_done: Callable[[], object], arguments: list[str], pdf: bytes) -> None:
        """Send a job, and call `on_done` once the queue has taken it, unless it has `failed`."""
        self._on_done = on_done
        self._process.start("lp", arguments)
        if self.is_running:
            self._process.write(pdf)
            self._process.closeWriteChannel()

    def cancel(self) -> None:
        """Stop sending. A job that the queue has taken still prints."""
        self._on_done = None
        self._process.kill()
        self._process.waitForFinished()

    def _report_no_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._on_done = None
            self.failed.emit(self._process.errorString())

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        on_done, self._on_done = self._on_done, None
        if not on_done:
            return
        if code == 0 and status == QProcess.ExitStatus.NormalExit:
            on_done()
        else:
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self.failed.emit(said.rpartition("lp: ")[2].strip())
