"""Check Campaign, and the ways out of a damaged file."""

from __future__ import annotations

from pathlib import Path

from pantheon_desktop.campaign.maintenance import backups, checking
from pantheon_desktop.campaign.maintenance.backups import Backup
from pantheon_desktop.campaign.maintenance.checking import CheckReport
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.context import CampaignOpener, Context
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.kit.widgets import Button, Label
from pantheon_desktop.ui.maintenance.widgets import FindingsList, TaskDialog, beside


class CheckDialog(TaskDialog):
    """Checks the campaign's file, rebuilds stale indexes, and shows the findings."""

    def __init__(self, context: Context, report: CheckReport | None = None) -> None:
        super().__init__(context.widget, "Check the campaign", "", 560)
        self._context, self._report = context, CheckReport()
        self.sentences = FindingsList(self)
        self._links = Button("Show the broken links", self._show_links, "link")
        self._links.hide()
        self.buttons.insertWidget(0, self._links)
        self.add(self.sentences)
        if report:
            self._show(report)
        else:
            self.heading.setText("Checking the file, its links, pictures and search…")
            self.run_task(self._examined, checking.examine, context.campaign.path)

    def _examined(self, report: CheckReport) -> None:
        launcher, campaign = self._context.launcher, self._context.campaign
        if report.stale and campaign.writable:
            launcher.run_on_closed_file(
                campaign.path,
                "Rebuilding the indexes…",
                lambda context, mended: CheckDialog(context, mended).open(),
                checking.repair_indexes,
                campaign.path,
            )
        else:
            self._show(report)

    def _show(self, report: CheckReport) -> None:
        self._report = report
        title = "The campaign is sound" if report.is_sound else "The campaign needs attention"
        self.heading.setText("The campaign is damaged" if report.damaged else title)
        self.sentences.show_report(report)
        self._links.setVisible(report.broken_links)
        self.ok.setText("Recover…")
        self.ok.setVisible(not report.is_sound)

    def _show_links(self) -> None:
        self.accept()
        self._context.bridge.go("broken-links")

    def perform(self) -> None:
        self.accept()
        why = " ".join(sentence for tone, sentence in self._report.lines if tone == "hurt")
        self._context.launcher.recover(self._context.campaign.path, why)


class RecoveryDialog(TaskDialog):
    """Offers to restore a damaged campaign from a backup, or to salvage it."""

    def __init__(self, launcher: CampaignOpener, path: Path, why: str) -> None:
        super().__init__(launcher.window, f"Recover “{path.stem}”", "", 600)
        self._launcher, self._path = launcher, path
        self._backup: Backup | None = None
        self._made: Path | None = None
        self.why = Label(f"{why} Either way out makes a new file, so you can try both.".strip(), wrap=True)
        self.restore = Tile("Restore the newest good backup", "Looking for one…", self._restore)
        self.salvage = Tile(
            "Salvage what is readable",
            "It keeps your newest work, and fills gaps from a backup if it can.",
            self._salvage,
        )
        self.sentences = FindingsList(self)
        self.add(self.why, self.restore, self.salvage, self.sentences)
        self.run_task(self._found, backups.newest_good, path)

    def show_state(self) -> None:
        super().show_state()
        self.restore.setEnabled(bool(self._backup) and not self.task.is_running)
        self.salvage.setEnabled(not self.task.is_running)

    def _found(self, backup: Backup | None) -> None:
        self._backup = backup
        detail = "This computer has none of this file."
        if backup:
            try:
                detail = f"{backups.when(backup)}, with {backups.in_numbers(backups.contents(backup.path))}."
            except UserError as error:
                detail = str(error)
        self.restore.set_detail(detail)
        self.show_state()
        (self.restore if backup else self.salvage).setFocus()

    def _restore(self) -> None:
        if self._backup:
            target = beside(self._path, f"{self._path.stem} (restored)")
            self.run_task(self._open, backups.restore, self._backup.path, target)

    def _salvage(self) -> None:
        self._made = beside(self._path, f"{self._path.stem} (salvaged)")
        self.run_task(self._salvaged, checking.salvage, self._path, self._made)

    def _salvaged(self, report: CheckReport) -> None:
        self.why.hide()
        self.salvage.hide()
        self.sentences.show_report(report)
        self.ok.setText("Open the salvaged campaign")
        self.ok.show()
        self.ok.setFocus()

    def _open(self, made: Path) -> None:
        self.accept()
        self._launcher.open_path(
            made, f"This is a new file, “{made.name}”. The damaged one was left as it is."
        )

    def perform(self) -> None:
        if self._made:
            self._open(self._made)
