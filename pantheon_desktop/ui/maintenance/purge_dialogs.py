"""The two purges. Each says what will be lost before it does anything."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtWidgets import QCheckBox

from pantheon_desktop.campaign.maintenance import backups, purging
from pantheon_desktop.campaign.maintenance.checking import CheckReport
from pantheon_desktop.model.text import counted, listed, shortened
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.widgets import Label, combo
from pantheon_desktop.ui.maintenance.widgets import FindingsList

P = ParamSpec("P")

DAY = 86_400
AGES = {
    "Older than two years": 730,
    "Older than a year": 365,
    "Older than three months": 91,
    "Older than a month": 30,
    "All of it": 0,
}


def _list_titles(titles: list[str] | tuple[str, ...]) -> str:
    return listed([shortened(title, 60) or "…" for title in titles], 6)


def _count_log_entries(count: int) -> str:
    return counted(count, "log entry", "log entries")


class _PurgeDialog(Dialog):
    closes_when_done = False

    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context.widget, title, "Purge for good", 560)
        self._context = context
        self.sentences = FindingsList(self)
        self.backups_too = QCheckBox("Also replace all of this campaign’s backups with one new one")
        self._inherited = len(backups.inherited(context.campaign.path))
        self.inherited_too = QCheckBox(
            f"And the {counted(self._inherited, 'backup')} from before it was moved here"
        )
        self._about_backups = Label(ink="muted", wrap=True)
        self.inherited_too.toggled.connect(self._explain_backups)
        self.backups_too.toggled.connect(self._explain_backups)
        self._explain_backups()
        self.ok.setDefault(False)  # Enter must not be enough.
        self.cancel.setDefault(True)

    def _explain_backups(self) -> None:
        self.inherited_too.setEnabled(self.backups_too.isChecked())
        if not self.backups_too.isChecked():
            words = "This cannot be undone. Backups made before now will still hold it all."
        elif self._inherited and not self.inherited_too.isChecked():
            words = (
                "This cannot be undone. The backups from before the move will still hold it all. "
                "Leave them if another copy of this campaign is in use, since they may be its only ones."
            )
        else:
            words = (
                "This cannot be undone, and no backup will bring it back. "
                "Copies that you made yourself are not touched."
            )
        self._about_backups.setText(words)

    def _backup_choices(self) -> tuple[bool, bool]:
        return self.backups_too.isChecked(), self.inherited_too.isChecked()

    def _finish_layout(self) -> None:
        self.add(self.sentences, self.backups_too, self.inherited_too, self._about_backups)
        self.inherited_too.setVisible(bool(self._inherited))
        self.cancel.setFocus()

    def _purge(
        self, function: Callable[Concatenate[Path, P], str], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.accept()
        path = self._context.campaign.path
        self._context.launcher.run_on_closed_file_and_report(
            path, "Purging…", function, path, *args, **kwargs
        )


class PurgeTrashDialog(_PurgeDialog):
    """Deletes trashed records for good, with their history."""

    def __init__(self, context: Context, ids: list[str]) -> None:
        loss = purging.loss_of_records(context.campaign.read, set(ids))
        super().__init__(context, f"Purge {counted(len(ids), 'record')} from the trash")
        self._ids, their = ids, "its" if len(ids) == 1 else "their"
        titles = {entry.id: entry.title for entry in context.campaign.read.trash()}
        named, edits = _list_titles([titles[key] for key in ids]), counted(loss.edits, "edit")
        lines = [
            (
                "hurt",
                f"{named}, with all {their} text and the pictures that nothing else uses.",
            ),
            (
                "hurt",
                f"{their.capitalize()} part in {edits} of the history, and in views of past game sessions.",
            ),
        ]
        if going := loss.log_entries - loss.reworded:
            lines.append(("hurt", f"{_count_log_entries(going)} about {'it' if len(ids) == 1 else 'them'}."))
        if loss.reworded:
            others = counted(loss.reworded, "other log entry", "other log entries")
            names = "Its name" if len(ids) == 1 else "Their names"
            lines.append(("hurt", f"{names} in {others}, where “(purged)” will stand."))
        if loss.pointing:
            lines.append(
                ("hurt", f"Relations, pins, standings and other references in {_list_titles(loss.pointing)}.")
            )
        lines.append(("good", "Words that you wrote in other records stay. Links there will lead nowhere."))
        self.sentences.show_report(CheckReport(lines))
        self.add(Label("These will be lost:"))
        self._finish_layout()

    def perform(self) -> None:
        self._purge(purging.purge_trash, self._ids, *self._backup_choices())


class PurgeHistoryDialog(_PurgeDialog):
    """Deletes the edits older than a chosen age and, if asked, the log of that time."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Purge old history")
        self._until = 0
        self.age = combo("History to purge", AGES.items(), 365)
        self.log_too = QCheckBox("Also the log of that time")
        self.age.currentIndexChanged.connect(self._count)
        self.log_too.toggled.connect(self._count)
        self.add(labelled("History to purge", self.age), self.log_too)
        self._finish_layout()
        self._count()

    def _count(self) -> None:
        read, days = self._context.campaign.read, self.age.currentData()
        self._until = purging.last_edit_before(read, time.time() - days * DAY if days else float("inf"))
        loss = purging.loss_of_history(read, self._until)
        log_entries = loss.log_entries if self.log_too.isChecked() else 0
        lines = [("good", "Nothing in the history is that old.")]
        if loss.edits or log_entries:
            lines = [
                (
                    "hurt",
                    f"{counted(loss.edits, 'edit')} can no longer be undone, nor the campaign seen as it was then.",
                ),
                ("hurt", "Earlier wordings of your texts go, and pictures that only the past used."),
                (
                    "hurt",
                    f"{_count_log_entries(log_entries)}: rolls, notes, and the reasons for Glory and standing.",
                )
                if log_entries
                else ("good", "The log stays, but for entries that you undid or corrected."),
                ("good", "Every record stays as it is now, and so does the trash."),
            ]
        self.sentences.show_report(CheckReport(lines))
        self.ok.setEnabled(len(lines) > 1)

    def perform(self) -> None:
        self._purge(purging.purge_history, self._until, self.log_too.isChecked(), *self._backup_choices())
