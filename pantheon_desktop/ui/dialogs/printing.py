"""The print dialog."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.documents.binder import PrintOptions, blank_view, omissions, paper_for, print_job
from pantheon_desktop.model import records
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.output import save_pdf
from pantheon_desktop.ui import preferences
from pantheon_desktop.ui.dialogs.base import Dialog, labelled
from pantheon_desktop.ui.dialogs.print_choice import BLANK, PrintChoice
from pantheon_desktop.ui.dialogs.print_preview import Preview, send_to_printer
from pantheon_desktop.ui.jobs import Job
from pantheon_desktop.ui.layouts import STRETCH, column, holder, row
from pantheon_desktop.ui.widgets import Button, Entry, Label, combo, timer

if TYPE_CHECKING:
    from pantheon_desktop.printing.pdf import Printed

SETTLE_MS = 120  # Ticking a group ticks each of its records in turn.


class PrintDialog(Dialog):
    closes_when_done = False

    def __init__(
        self, parent: QWidget, campaign: Campaign, ticked: list[str], passed_over: list[records.Entry]
    ) -> None:
        super().__init__(parent, "Print", "Print…", 860)
        self._campaign, self._passed_over = campaign, passed_over
        self.printed: Printed | None = None
        self._page = 0
        self._notes: list[str] = []
        self.choice, self.preview = PrintChoice(campaign, ticked), Preview()
        search = Entry("Filter", "Filter")
        self.copy = combo("Copy", (("For players", False), ("For the GM, with secrets", True)))
        paper = preferences.settings().value("paper") or paper_for(QLocale.system().name())
        self.paper = combo("Paper", (("A4", "a4"), ("US Letter", "letter")), paper)
        self.pencil = QCheckBox("Leave wounds and Health blank, for pencil")
        self.pencil.setChecked(True)
        self.fresh_leaf = QCheckBox("Start each on a fresh leaf, for two-sided printing")
        self.notices, self._position = Label(role="small", ink="gm", wrap=True), Label(ink="muted")
        self._earlier = Button("←", lambda: self._turn(-1), hint="Previous page")
        self._later = Button("→", lambda: self._turn(1), hint="Next page")
        self.save = Button("Save PDF…", lambda: self.attempt(self._save))
        options = row(labelled("Copy", self.copy), labelled("Paper", self.paper), spacing=10)
        options.setStretch(0, 2)
        options.setStretch(1, 1)
        side = holder(
            column(search, self.choice, options, self.pencil, self.fresh_leaf, self.notices, spacing=8)
        )
        side.setFixedWidth(350)
        pages = column(
            self.preview, row(STRETCH, self._earlier, self._position, self._later, STRETCH, spacing=12)
        )
        pages.setStretch(0, 1)
        self.add(row(side, pages, spacing=18))
        self.buttons.insertWidget(2, self.save)
        self.cancel.setText("Close")
        self.resize(960, min(self.screen().availableSize().height() - 50, 840))

        self.job = Job(self)
        self.job.progressed.connect(
            lambda done, total: self._position.setText(f"Setting {done + 1:,} of {total:,}…")
        )
        self.job.finished.connect(self._show)
        self.job.failed.connect(self.error.tell)
        self.finished.connect(self._stop)
        self._timer = timer(self, SETTLE_MS, self._typeset)
        search.textChanged.connect(self.choice.filter)
        changes = (self.choice.itemChanged, self.copy.currentIndexChanged, self.paper.currentIndexChanged)
        for signal in (*changes, self.pencil.toggled, self.fresh_leaf.toggled):
            signal.connect(lambda *_: self._outdate())
        self._outdate()
        self._timer.start(0)

    def _stop(self) -> None:
        self._timer.stop()
        self.job.cancel()

    def _outdate(self) -> None:
        """What is saved or printed is always what the preview shows, so nothing is until it catches up."""
        self.job.cancel()
        self.printed = None
        for button in (self.ok, self.save, self._earlier, self._later):
            button.setEnabled(False)
        self._timer.start(SETTLE_MS)

    def _typeset(self) -> None:
        campaign, ticked = self._campaign, self.choice.ticked()
        chosen = [campaign.record(key) for key in ticked if not key.startswith(BLANK)]
        blanks = [blank_view(*key.split(":")[1:]) for key in ticked if key.startswith(BLANK)]
        options = PrintOptions(
            self.copy.currentData(),
            self.paper.currentData(),
            not self.pencil.isChecked(),
            self.fresh_leaf.isChecked(),
        )
        self._notes = [] if options.for_gm else omissions(chosen, campaign.read)
        unshared = [record.title for record in chosen if not record.shared and not options.for_gm]
        self._notes[:0] = [f"Not shared, but printed because you ticked them: {listed(unshared, 6)}."] * bool(
            unshared
        )
        if left_out := [entry.title for entry in self._passed_over if entry.id not in ticked]:
            self._notes.insert(0, f"Not ticked, because they are not shared: {listed(left_out, 6)}.")
        self.notices.tell("\n".join(self._notes))
        self.error.tell("")
        self._position.clear()
        if not ticked:
            self.preview.show_page(b"", 0, "Tick something to print.")
            return
        job = print_job(campaign.title, campaign.settings, campaign.read, chosen, options, blanks)
        self.job.start("pantheon_desktop.printing.pdf:render", job)

    def _show(self, printed: "Printed") -> None:
        self.printed = printed
        self.error.tell(
            "\n".join(printed.warnings[:4])
            + f"\n…and {len(printed.warnings) - 4} more." * (len(printed.warnings) > 4)
        )
        self.ok.setEnabled(True)
        self.save.setEnabled(True)
        preferences.settings().setValue("paper", self.paper.currentData())
        self._turn(0)

    def _turn(self, step: int) -> None:
        if printed := self.printed:
            self._page = min(max(self._page + step, 0), printed.pages - 1)
            self.preview.show_page(printed.pdf, self._page)
            self._position.setText(f"Page {self._page + 1:,} of {printed.pages:,}")
            self._earlier.setEnabled(self._page > 0)
            self._later.setEnabled(self._page < printed.pages - 1)

    def _save(self) -> None:
        whose = "GM’s copy" if self.copy.currentData() else "players"
        suggested = (
            self._campaign.path.parent / f"{preferences.safe_file_name(self._campaign.title)} ({whose}).pdf"
        )
        name, _ = QFileDialog.getSaveFileName(self, "Save PDF", str(suggested), "PDF files (*.pdf)")
        if name and self.printed:
            path = preferences.with_suffix(Path(name), ".pdf")
            save_pdf(path, self.printed.pdf)
            self.notices.tell("\n".join([*self._notes, f"Saved as {path}"]))

    def perform(self) -> None:
        if not (printed := self.printed):
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        sizes = QPageSize.PageSizeId
        printer.setPageSize(QPageSize(sizes.A4 if self.paper.currentData() == "a4" else sizes.Letter))
        printer.setDocName(self._campaign.title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, printed.pages)
        if dialog.exec():
            send_to_printer(printer, printed.pdf, printed.pages)
            self.accept()
