"""File ▸ Export."""

from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFileDialog

from pantheon_desktop.exchange.background import export_campaign
from pantheon_desktop.exchange.formats import FORMATS, ExportRequest
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.whole_files import discard_drafts
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.preferences import last_folder
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.progress_bar import ThinProgressBar
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.kit.widgets import Label, combo
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.worker import send_progress

_AUDIENCES = (("You: everything", False), ("Players: only what is shared", True))
_WARNINGS = {
    False: "It holds your secrets, so keep it to yourself.",
    True: "Hidden records, secrets, comments and GM-only fields stay behind.",
}


class ExportDialog(Dialog):
    """Exports the campaign in a chosen format or, given `shelf` and `ids`, the rows of the table in view."""

    closes_when_done = False

    def __init__(
        self, context: Context, form: str = "markdown", shelf: str = "", ids: list[str] | None = None
    ) -> None:
        campaign = context.campaign
        rows = f"{counted(len(ids), 'row')} of {campaign.shelves[shelf].title}" if ids else ""
        super().__init__(context.widget, f"Export {rows} as CSV" if rows else "Export", "Export…", 560)
        self._bridge, self._campaign, self._shelf, self._ids = context.bridge, campaign, shelf, ids
        self._out: Path | None = None
        self.forms = QButtonGroup(self)
        for at, (key, about) in enumerate(FORMATS.items()):
            self.add(tile := Tile(about.title, about.about, self._update, 62))
            tile.setCheckable(True)
            tile.setChecked(key == form)
            tile.setVisible(not rows)
            self.forms.addButton(tile, at)
        self.audience = combo("For", _AUDIENCES)
        self.audience.activated.connect(self._update)
        titles = {kind: campaign.shelves[kind].title for kind in campaign.kinds} | {"character": "Characters"}
        present = [
            (title, k) for k, title in titles.items() if campaign.read.summaries(campaign.shelves_of([k]), 1)
        ]
        self.kind = combo("Records", [("Every kind", ""), *present])
        self.kind.activated.connect(self._update)
        self.zipped = QCheckBox("As one ZIP file")
        self.warning, self.meter = Label(wrap=True), ThinProgressBar()
        self.add(
            row(labelled("For", self.audience), kinds := holder(labelled("Records", self.kind)), spacing=12)
        )
        kinds.setVisible(not rows)
        self.add(self.warning, self.meter)
        self.buttons.insertWidget(0, self.zipped)
        self._task = ProcessTask(self)
        self._task.progressed.connect(self.meter.show_progress)
        self._task.failed.connect(self._fail)
        self._chosen_audience = 0
        self._update()

    @property
    def _form(self) -> str:
        return list(FORMATS)[self.forms.checkedId()]

    def _request(self, out: Path) -> ExportRequest:
        kind = self._campaign.shelves[self._shelf].kind if self._shelf else self.kind.currentData()
        return ExportRequest(self._form, out, self.audience.currentData(), kind, self._ids)

    def _update(self) -> None:
        about = FORMATS[self._form]
        if self.audience.isEnabled():
            self._chosen_audience = self.audience.currentIndex()
        self.audience.setEnabled(about.for_gm and about.for_players)
        if self.audience.isEnabled():
            self.audience.setCurrentIndex(self._chosen_audience)
        else:
            self.audience.setCurrentIndex(1 if about.for_players else 0)
        self.warning.setText(_WARNINGS[self.audience.currentData()])
        self.warning.set_ink("muted" if self.audience.currentData() else "gm")
        self.zipped.setVisible(not self._request(Path()).ending)

    def _ask_where(self) -> Path | None:
        request, folder = self._request(Path()), Path(last_folder("export"))
        shelf = self._campaign.shelves.get(self._shelf or request.kind)
        what = (
            shelf.title
            if shelf
            else {"markdown": "notes", "csv": "tables", "html": "website"}.get(self._form, "")
        )
        audience = " for players" if request.players else ""
        name = preferences.safe_file_name(f"{self._campaign.title} {what}{audience}")
        if ending := request.ending or (".zip" if self.zipped.isChecked() else ""):
            pattern = f"{ending[1:].upper()} (*{ending})"
            chosen = QFileDialog.getSaveFileName(self, "Export", str(folder / f"{name}{ending}"), pattern)[0]
            return preferences.with_suffix(Path(chosen), ending) if chosen else None
        chosen = QFileDialog.getExistingDirectory(self, f"Where to put the folder “{name}”", str(folder))
        return (Path(chosen) if Path(chosen).name == name else Path(chosen) / name) if chosen else None

    def perform(self) -> None:
        if out := self._ask_where():
            self._out = out
            preferences.settings().setValue("folders/export", str(out.parent))
            self.ok.setEnabled(False)
            self.meter.show_progress(0, 1)
            self._task.start(
                self._finish, export_campaign, self._campaign.path, self._request(out), send_progress
            )

    def _finish(self, count: int) -> None:
        self._bridge.status_message.emit(f"Exported {counted(count, 'record')} to {self._out}")
        self.accept()

    def _fail(self, why: str) -> None:
        if self._out:
            discard_drafts(self._out)
        self.meter.hide()
        self.ok.setEnabled(True)
        self.error.set_text_or_hide(why)

    def done(self, result: int) -> None:
        if self._task.is_running and self._out:
            self._task.cancel()
            discard_drafts(self._out)
        super().done(result)
