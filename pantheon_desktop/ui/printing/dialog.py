"""The print dialog."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import listed, shortened
from pantheon_desktop.printing.jobs import saving
from pantheon_desktop.printing.jobs.background import print_file
from pantheon_desktop.printing.jobs.catalogue import PdfFile, PrintResult
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, keep_room, row
from pantheon_desktop.ui.kit.widgets import Button, Label, plain_tooltip, spin, timer
from pantheon_desktop.ui.printing.layout_list import LayoutList
from pantheon_desktop.ui.printing.options import PrintOptions
from pantheon_desktop.ui.printing.preview import PrintPreview
from pantheon_desktop.ui.printing.printer import PrintSender, has_printer
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.worker import send_progress

SETTLE_MS = 120  # Ticking a group ticks each of its records in turn.
MOST_WARNINGS = 3
LONGEST_NOTE = 190


class PrintDialog(Dialog):
    """Chooses what to print, previews the PDF, and saves it or sends it to a printer."""

    closes_when_done = False

    def __init__(
        self, parent: QWidget, campaign: Campaign, layout: str, selected: list[str], shelf: str = ""
    ) -> None:
        super().__init__(parent, "Print", "Print…", 960)
        self._campaign = campaign
        self.run: PrintResult | None = None
        self._file, self._shown = 0, ""
        self.layouts, self.options = LayoutList(layout), PrintOptions(campaign, selected, shelf)
        self.choice, self.copy, self.preview = self.options.choice, self.options.copy, PrintPreview()
        self.notices = Label(role="small", ink="gm", wrap=True)
        self.save = Button("Save PDF…", lambda: self.attempt(self._save))
        side = holder(column(self.options, self.notices, spacing=8))
        side.setFixedWidth(330)
        pages = column(self.preview, *self._make_bars())
        pages.setStretch(0, 1)
        self.add(row(self.layouts, side, pages, spacing=16))
        self.buttons.insertWidget(2, self.save)
        self.cancel.setText("Close")
        self.resize(1240, 860)

        self.task = ProcessTask(self)
        self.task.progressed.connect(lambda done, total: self.progress.setValue(100 * done // total))
        self.task.failed.connect(self._fail)
        self.finished.connect(lambda _: self._cancel_typesetting())
        self.printer = PrintSender(self)
        self.printer.sent.connect(self._remember)
        self.printer.finished.connect(self.accept)
        self.printer.failed.connect(self._show_refusal)
        self.finished.connect(lambda _: self.printer.lp.cancel())
        self._timer = timer(self, SETTLE_MS, self._typeset)
        self.options.changed.connect(self._typeset_soon)
        self.preview.turned.connect(lambda step: self.page.setValue(self.page.value() + step))
        self.layouts.selectionModel().currentChanged.connect(
            lambda *_: self.options.show_layout(self.layouts.chosen)
        )
        self.options.show_layout(self.layouts.chosen)
        self._timer.start(0)

    def _make_bars(self) -> list[QWidget]:
        """Return the bars under the preview: for while pages are set, once they are, and if that was cancelled."""
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Setting the pages")
        self.progress.setTextVisible(False)
        self.progress.setFixedHeight(8)
        self.stop = Button("Cancel", lambda: self._fail("", "Cancelled. Nothing was written."))
        self._working = holder(
            row(Label("Setting the pages…", ink="muted"), self.progress, self.stop, spacing=12)
        )
        self._retry = Button("Try again", self._typeset_soon)
        keep_room(self._retry)
        self._stopped = holder(row(STRETCH, self._retry, STRETCH))
        self.page, self._of = spin("Page", 1, 1, 1), Label(ink="muted")
        self.page.setButtonSymbols(self.page.ButtonSymbols.NoButtons)
        self.page.setKeyboardTracking(False)
        self.page.setFixedWidth(46)
        self.page.valueChanged.connect(lambda _: self._turn())
        self._earlier = Button("←", self.page.stepDown, hint="Previous page")
        self._later = Button("→", self.page.stepUp, hint="Next page")
        self._file_buttons = [
            Button("Yours", lambda: self._show_file(0)),
            Button("The players’", lambda: self._show_file(1)),
        ]
        self._done = holder(
            row(
                *self._file_buttons,
                STRETCH,
                self._earlier,
                self.page,
                self._of,
                self._later,
                STRETCH,
                spacing=4,
            )
        )
        return [self._working, self._done, self._stopped]

    def _show_bar(self, shown: QWidget) -> None:
        for bar in sorted((self._working, self._done, self._stopped), key=lambda bar: bar is shown):
            bar.setVisible(bar is shown)
        self.ok.setEnabled(shown is self._done)
        self.save.setEnabled(shown is self._done)

    @property
    def printed(self) -> PdfFile | None:
        """The file on show."""
        return self.run.files[self._file] if self.run else None

    def _cancel_typesetting(self) -> None:
        self._timer.stop()
        self.task.cancel()
        self.run = None

    def _typeset_soon(self) -> None:
        """Drop the result and typeset again soon. Until then nothing can be saved or printed unseen."""
        self._cancel_typesetting()
        self.progress.setValue(0)
        self._show_bar(self._working)
        self._timer.start(SETTLE_MS)

    def _fail(self, error: str, message: str = "Nothing to show.") -> None:
        self._cancel_typesetting()
        self.error.set_text_or_hide(error)
        self.preview.show_page(b"", 0, message)
        self._retry.show()
        self._show_bar(self._stopped)

    def _show_notes(self, *more: str) -> None:
        notes = (*self.options.remarks(), *(self.run.notes if self.run else ()), *more)
        self.notices.set_text_or_hide("\n".join(shortened(note, LONGEST_NOTE) for note in notes))

    def _typeset(self) -> None:
        request = self.options.request()
        self._show_notes()
        self.error.set_text_or_hide("")
        if request.ids == () and not request.extras and request.layout not in ("pack", "screen", "primer"):
            self._fail("", "Tick something to print.")
            self._retry.hide()
        elif self._campaign.is_copy:  # It is in no file that another process could read.
            from pantheon_desktop.printing.jobs.run import gather, typeset

            try:
                self.task.start(self._show, typeset, gather(self._campaign, request), send_progress)
            except UserError as error:
                self._fail(str(error))
        else:
            self.task.start(self._show, print_file, self._campaign.path, request, send_progress)

    def _show(self, run: PrintResult) -> None:
        self.run = run
        warnings = [*dict.fromkeys(warning for file in run.files for warning in file.warnings)]
        lines = warnings[:MOST_WARNINGS]
        if len(warnings) > MOST_WARNINGS:
            lines.append(f"…and {len(warnings) - MOST_WARNINGS} more.")
        self.error.set_text_or_hide("\n".join(lines))
        self.error.setToolTip(plain_tooltip("\n".join(warnings[:40])))
        self._show_notes()
        for button in self._file_buttons:
            button.setVisible(len(run.files) > 1)
        self.save.setText("Save both PDFs…" if run.files[1:] else "Save PDF…")
        preferences.settings().setValue("paper", self.options.paper.currentData())
        same = self._shown == self.layouts.chosen.id
        self._shown = self.layouts.chosen.id
        if same:
            self._show_file(min(self._file, len(run.files) - 1), self.page.value())
        else:
            self._show_file(0)
        self._show_bar(self._done)

    def _show_file(self, at: int, page: int = 1) -> None:
        self._file = at
        for own, button in enumerate(self._file_buttons):
            button.is_current = own == at
            button.update()
        if printed := self.printed:
            self.page.setMaximum(printed.pages)
            self.page.setValue(page)
            self._turn()

    def _turn(self) -> None:
        if printed := self.printed:
            number = min(self.page.value(), printed.pages)
            self.preview.show_page(printed.pdf, number - 1)
            self._of.setText(f"of {printed.pages:,}")
            self._earlier.setEnabled(number > 1)
            self._later.setEnabled(number < printed.pages)

    def _remember(self, file: PdfFile) -> None:
        if file.marks:
            self._campaign.marks.update(file.marks)

    def _save(self) -> None:
        if not (run := self.run):
            return
        suggested = self._campaign.path.parent / f"{preferences.safe_file_name(run.files[0].name)}.pdf"
        name, _ = QFileDialog.getSaveFileName(self, "Save PDF", str(suggested), "PDF files (*.pdf)")
        if name:
            paths = saving.save(preferences.with_suffix(Path(name), ".pdf"), run.files)
            self._show_notes(f"Saved as {listed([path.name for path in paths])}", f"in {paths[0].parent}")
            self._remember(run.files[-1])

    def unsaved_input(self) -> dict[str, Any]:
        """Return nothing.

        Only a filter is typed here, and storing it would wait for the process that reads the file.
        """
        return {}

    def perform(self) -> None:
        if not self.run or not (printed := self.printed) or self.printer.lp.is_running:
            return
        if not has_printer():
            self.save.setFocus()
            raise UserError(
                "No printer is installed on this computer. Add one in your system’s settings, "
                f"or press “{self.save.text()}” to print somewhere else."
            )
        self.printer.send(self.run.files, printed, self.options.paper.currentData())
        if self.printer.lp.is_running:
            self._show_notes("Sending to the printer…")

    def _show_refusal(self, error: str) -> None:
        self._show_notes()
        self.error.set_text_or_hide(error)
