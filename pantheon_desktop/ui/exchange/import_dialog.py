"""File ▸ Import: choose, preview, apply, and read the report."""

from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QStackedWidget

from pantheon_desktop.exchange.background import import_into
from pantheon_desktop.exchange.formats import READERS
from pantheon_desktop.exchange.pipeline.planning.overview import ImportOverview
from pantheon_desktop.exchange.pipeline.report import ON_CLASH, ImportChoices
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.whole_files import write_bytes
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.long_edit_task import LongEditTask
from pantheon_desktop.ui.core.preferences import last_folder
from pantheon_desktop.ui.exchange.preview import REPORT, ImportPreview
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.drag_data import dropped_paths
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.progress_bar import ThinProgressBar
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption, combo
from pantheon_desktop.worker import pause, send_progress

_FILES = f"Files that can be imported (*.zip {' '.join(f'*.{ending}' for ending in READERS)});;All files (*)"
_PROMISE = (
    "You see what will be made before anything changes. It all arrives unshared, and one Undo takes it back."
)
_EXAMPLE = "d6 On the coast road\n1-3 A pedlar with a lame mule\n4-5 2d4 wolves\n6 A god in disguise"


class ImportDialog(Dialog):
    """Takes files or pasted text, previews what they will make, and imports them as one edit."""

    closes_when_done = False

    def __init__(self, context: Context, sources: list[Path] | None = None) -> None:
        super().__init__(context.widget, "Import", "Preview", 900)
        self._bridge, self._campaign = context.bridge, context.campaign
        self._sources: list[Path] | str = []
        self._choices = ImportChoices()
        self.plan: ImportOverview | None = None
        self.is_done = self._is_cancelling = False
        self.meter, self.status = ThinProgressBar(), Label(_PROMISE, wrap=True)
        self._task = LongEditTask(self, self._bridge)
        self._task.progressed.connect(self.meter.show_progress)
        self._task.paused.connect(self._show_plan)
        self._task.writing_began.connect(lambda: self._show_busy("Importing…"))
        self._task.saved.connect(self._show_outcome)
        self._task.failed.connect(self._fail)
        self.preview = ImportPreview(self._campaign, self._choices)
        self.preview.adjusted.connect(self._read)
        put(self.preview.report.top, Button("Save the report…", self._save_report, "link"))
        self.on_clash = combo("Where they differ", [(words, key) for key, words in ON_CLASH.items()])
        self.on_clash.setFixedWidth(260)
        self.on_clash.activated.connect(self._choose_on_clash)
        self._clashes = holder(row(Label("Where they differ", ink="muted"), self.on_clash))
        self._clashes.hide()
        self.buttons.insertWidget(0, self._clashes)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._chooser())
        self._pages.addWidget(self.preview)
        self.resize(900, 580)
        self.add(self._pages, self.meter, self.status)
        self.body.setStretch(0, 1)
        self.ok.setEnabled(False)
        self.setAcceptDrops(True)
        if sources:
            self.begin(sources)

    def _chooser(self) -> Card:
        self.pasted = QPlainTextEdit()
        self.pasted.setAccessibleName("A random table or a stat block")
        self.pasted.setPlaceholderText(_EXAMPLE)
        self.pasted.setTabChangesFocus(True)
        self.pasted.setAcceptDrops(False)
        self.pasted.textChanged.connect(lambda: self.ok.setEnabled(bool(self.pasted.toPlainText().strip())))
        unframe(self.pasted)
        paste_card, page = Card("page"), Card(outline="")
        put(paste_card.body, self.pasted)
        tiles = column(
            caption("From files"),
            Tile("A folder…", "An Obsidian vault, or any folder of notes", self._choose_folder, 70),
            Tile(
                "Documents, or a ZIP…",
                "Word, HTML, Markdown, Notion and Kanka",
                self._choose_files,
                70,
            ),
            Tile("Spreadsheets…", "CSV, TSV or XLSX, and Azgaar’s exports", self._choose_files, 70),
            Tile("JSON…", "Creatures, calendars, Foundry, or a Pantheon export", self._choose_files, 70),
            Label("Or drop any of these on the window.", ink="muted"),
            STRETCH,
            spacing=8,
        )
        page.body.setContentsMargins(0, 0, 0, 0)
        put(
            page.body,
            halves := row(
                tiles,
                column(caption("Or paste a random table or a stat block"), paste_card, spacing=8),
                spacing=22,
            ),
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        return page

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Import a folder", last_folder("import")):
            self.begin([Path(name)])

    def _choose_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Import", last_folder("import"), _FILES)[0]:
            self.begin([*map(Path, names)])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)) and not self._pages.currentIndex())

    def dropEvent(self, event: QDropEvent) -> None:
        self.begin(dropped_paths(event))

    def begin(self, sources: list[Path] | str) -> None:
        """Start reading these files, or this pasted text, for the preview."""
        self._sources = sources
        if isinstance(sources, list):
            preferences.settings().setValue("folders/import", str(sources[0].parent))
            self.heading.setText(
                f"Import {counted(len(sources), 'file') if sources[1:] else sources[0].name}"
            )
        self._read()

    def _show_busy(self, doing: str) -> None:
        self.ok.setEnabled(False)
        self.error.set_text_or_hide("")
        self.status.setText(doing)
        self.meter.show_progress(0, 1)

    def _read(self) -> None:
        self._show_busy("Reading…")
        self._task.start(
            import_into, self._campaign.path, self._sources, self._choices, send_progress, pause, pause
        )

    def _choose_on_clash(self) -> None:
        self._choices.on_clash = self.on_clash.currentData()
        self._read()

    def _show_plan(self, plan: ImportOverview) -> None:
        self.plan = plan
        self.preview.display(plan)
        if not self._pages.currentIndex():
            self._pages.setCurrentIndex(1)
            self.preview.groups.setFocus()
        self._clashes.setVisible(plan.differs or self._choices.on_clash != "keep")
        self.ok.setText("Import")
        self._show_idle()

    def _summary(self) -> str:
        if self.plan is None:
            return _PROMISE
        return self.plan.summary_after if self.is_done else self.plan.summary_before

    def _show_idle(self) -> None:
        self.meter.hide()
        self.preview.setEnabled(True)
        self._clashes.setEnabled(True)
        self.status.setText(self._summary())
        self.ok.setEnabled(not self.plan.is_empty if self.plan else bool(self.pasted.toPlainText().strip()))

    def _fail(self, why: str) -> None:
        if self._is_cancelling:
            self._bridge.status_message.emit("The import was cancelled. Nothing was changed.")
            self.reject()
            return
        self._show_idle()
        self.error.set_text_or_hide(why)
        if self.plan is None:
            self.heading.setText("Import")
        else:  # The plan has gone with its process.
            self.ok.setText("Preview again")
            self.ok.setEnabled(True)

    def perform(self) -> None:
        if self.is_done:
            self.accept()
        elif self.plan is None:
            self.begin(self.pasted.toPlainText())
        elif not self._task.is_running:
            self._read()
        else:
            self._show_busy("Backing up the campaign…")
            self.preview.setEnabled(False)
            self._clashes.setEnabled(False)
            self._task.resume()

    def _show_outcome(self) -> None:
        plan = self.plan
        assert plan
        self.is_done = True
        self._show_idle()
        self._bridge.status_message.emit(f"{plan.summary_after} Undo takes it back.")
        if made := {shelf: n for shelf, n in plan.shelves.items() if shelf in self._campaign.shelves}:
            fullest = max(made, key=made.__getitem__)
            is_one = sum(made.values()) == 1
            self._bridge.go(record_location(plan.first_ids[fullest]) if is_one else f"shelf:{fullest}")
        if not plan.notice_counts:
            self.accept()
            return
        self.heading.setText(self.heading.text().replace("Import", "Imported", 1))
        self.preview.display(plan, done=True)
        self.preview.show_page(REPORT)
        self._clashes.hide()
        self.cancel.hide()
        self.ok.setText("Done")
        self.ok.setFocus()

    def _save_report(self) -> None:
        def save() -> None:
            assert self.plan
            text = f"{self._summary()}\n\n{self.plan.report_text}\n"
            write_bytes(Path(name), text.encode())

        suggested = str(self._campaign.path.with_name("Import report.txt"))
        if name := QFileDialog.getSaveFileName(self, "Save the report", suggested, "Text (*.txt)")[0]:
            self.attempt(save)

    def done(self, result: int) -> None:
        self._task.cancel()
        if self._task.is_writing:  # The dialog stays until the other process has put the file back.
            self._is_cancelling = True
            self.status.setText("Cancelling…")
        else:
            super().done(result)
