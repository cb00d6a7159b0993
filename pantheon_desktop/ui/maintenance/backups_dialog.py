"""The backups on this computer: what each holds, and restoring one as a new copy."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QLocale, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.campaign.maintenance.backups import Backup, BackupContents
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.core.context import CampaignOpener
from pantheon_desktop.ui.kit.column_list import ColumnList, ColumnModel
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.table_parts import ROW_HEIGHT, FlatHeader
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption, combo, refill
from pantheon_desktop.ui.maintenance.widgets import TaskDialog, beside

COLUMNS = {"When": 164, "Why": 150, "Holds": 84, "Size": 66, "Where": 60}


class BackupRow(Struct, frozen=True):
    """One backup, with what it holds and the text of its cells."""

    backup: Backup
    contents: BackupContents | str  # or why it cannot be read
    cells: tuple[str, ...]


class BackupModel(ColumnModel[BackupRow]):
    """The rows of the list of backups."""

    def __init__(self) -> None:
        super().__init__(list(COLUMNS), attrgetter("cells"), attrgetter("backup.path"))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return QSize(0, ROW_HEIGHT) if role == Qt.ItemDataRole.SizeHintRole else super().data(index, role)


def ask_for_second_place(parent: QWidget) -> bool:
    """Ask for a second folder for backups and store it. Return whether one was chosen."""
    name = QFileDialog.getExistingDirectory(parent, "A second place for backups", str(Path.home()))
    if name:
        backups.set_second_place(Path(name))
    return bool(name)


class BackupsDialog(TaskDialog):
    """Lists the backups of each campaign, makes one, or restores one as a new file."""

    def __init__(self, launcher: CampaignOpener, path: Path | None = None, given: Path | None = None) -> None:
        """Open on the backups of the campaign at `path`, with the backup `given` chosen."""
        super().__init__(launcher.window, "Backups", "Restore as a new copy", 930)
        self._launcher, self._path, self._given = launcher, path, given
        self._groups: list[list[Backup]] = []
        self.cancel.setText("Close")
        self.campaigns = combo("Campaign", [])
        self.campaigns.setMinimumWidth(280)
        self.campaigns.activated.connect(self._list_backups)
        self.list = ColumnList("Backups", BackupModel(), list(COLUMNS.values()), FlatHeader(self, 26, 4))
        self.list.setMinimumSize(560, 300)
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.second = Label(ink="muted", wrap=True)
        self._stop = Button(
            "Stop using it", lambda: self._change_place(lambda: backups.set_second_place(None)), "link"
        )
        self._choose = Button(
            "Choose…",
            lambda: self._change_place(lambda: ask_for_second_place(self)),
            "link",
            "Choose a second place",
        )
        self._now = Button("Back up now", self._back_up)
        about = Label("Restoring makes a new file and opens it. Your campaign stays as it is.", ink="muted")
        middle = row(self.list, self._make_card(), spacing=14)
        middle.setStretch(0, 1)
        place = row(self.second, self._choose, self._stop)
        place.setStretch(0, 1)
        self.add(row(about, STRETCH, self.campaigns), middle, place)
        self.body.setStretch(1, 1)
        self.buttons.insertWidget(0, self._now)
        self.buttons.insertWidget(1, Button("Open a backup file…", self._open_file))
        self.buttons.insertWidget(2, Button("Show the folder", self._show_folder, "link"))
        self._now.setVisible(path is not None)
        self._load_campaigns()
        self.list.setFocus()

    def _make_card(self) -> Card:
        card = Card("page")
        card.setFixedWidth(300)
        self.title, self.holds = Label(role="heading", wrap=True), Label(wrap=True)
        self._latest_caption, self.latest = (
            caption("Its last edits"),
            Label(role="small", ink="muted", wrap=True),
        )
        put(card.body, self.title, self.holds, Label(), self._latest_caption, self.latest, STRETCH)
        return card

    def _load_campaigns(self) -> None:
        named: list[tuple[str, list[Backup]]] = []
        own = backups.of_file(self._path) if self._path else []
        if self._given and self._given not in (backup.path for backup in own):
            named.append((f"The file “{shortened(self._given.name, 40)}”", [backups.as_backup(self._given)]))
        if self._path:
            named.append((f"This campaign: {self._path.stem}", own))
        others: dict[str, list[Backup]] = {}
        for backup in backups.all_backups():
            if backup not in own:
                others.setdefault(backup.key, []).append(backup)
        for group in map(backups.newest_first, others.values()):
            named.append((f"{group[0].name} ({backups.when(group[0])})", group))
        self._groups = [group for _, group in named]
        refill(self.campaigns, [(name, at) for at, (name, _) in enumerate(named)])
        self.campaigns.setVisible(bool(named))
        second = backups.second_place()
        reachable = second is not None and backups.is_reachable(second)
        self.second.setText(
            f"Second place: {second}{'' if reachable else ' cannot be reached now.'}"
            if second
            else "There is no second place. A USB drive or a synced folder would outlast this computer."
        )
        self.second.set_ink("hurt" if second and not reachable else "muted")
        self._stop.setVisible(second is not None)
        self._list_backups()

    def _list_backups(self) -> None:
        rows = []
        place_names = {backups.first_place(): "Here", backups.second_place(): "Second"}
        group = self._groups[self.campaigns.currentIndex()] if self._groups else []
        for backup, why in backups.reasons(group).items():
            try:
                held: BackupContents | str = backups.contents(backup.path)
            except UserError as error:
                held = str(error)
            where = place_names.get(backup.path.parent.parent, "")
            size = QLocale().formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
            holds = "Unreadable" if isinstance(held, str) else backups.in_numbers(held).partition(" and ")[0]
            rows.append(BackupRow(backup, held, (backups.when(backup), why, holds, size, where)))
        self.list.listing.set_rows(rows)
        chosen = next((at for at, backup in enumerate(group) if backup.path == self._given), 0)
        self.list.set_current(chosen)
        self._describe()

    def _describe(self) -> None:
        current, latest = self.list.current, []
        if current is None:
            title, holds = "No backups yet", "One is made as you work, and whenever you close a campaign."
        elif isinstance(held := current.contents, str):
            title, holds = "It cannot be restored", held
        else:
            title, holds = held.title or current.backup.name, f"{backups.in_words(held)}."
            latest = [
                f"{time.strftime('%d %b, %H:%M', time.localtime(s.at))}  {shortened(s.label, 60)}"
                for s in held.latest
            ]
        self.title.setText(shortened(title, 80))
        self.holds.setText(re.sub("(?<=[0-9]) ", "\N{NO-BREAK SPACE}", holds))
        self.latest.setText("\n".join(latest))
        self._latest_caption.setVisible(bool(latest))
        self.show_state()

    def show_state(self) -> None:
        super().show_state()
        current = self.list.current
        self.ok.setEnabled(
            not self.task.is_running and current is not None and not isinstance(current.contents, str)
        )
        self._now.setEnabled(not self.task.is_running)

    def _back_up(self) -> None:
        def show(result: tuple[Backup, str]) -> None:
            self._given = None
            self._load_campaigns()
            self.error.set_text_or_hide(f"The second place has no new copy. {result[1]}" if result[1] else "")

        if self._path:
            self.run_task(show, backups.back_up_everywhere, self._path, "asked")

    def _change_place(self, change: Callable[[], object]) -> None:
        if self.attempt(change):
            self._load_campaigns()
            self._launcher.backup_place_changed()

    def _open_file(self) -> None:
        start = str(backups.second_place() or Path.home())
        name, _ = QFileDialog.getOpenFileName(
            self, "Open a backup", start, f"Backups (*{backups.BACKUP_SUFFIX})"
        )
        if name:
            self._given = Path(name)
            self._load_campaigns()

    def _show_folder(self) -> None:
        current = self.list.current
        QDesktopServices.openUrl(
            QUrl.fromLocalFile(current.backup.path.parent if current else backups.first_place().parent)
        )

    def perform(self) -> None:
        if not (current := self.list.current):
            return
        backup, local = current.backup, current.backup.at.astimezone()

        def open_copy(made: Path) -> None:
            self.accept()
            self._launcher.open_path(
                made, f"This is a new file, “{made.name}”, as of {backups.when(backup)}."
            )

        name = f"{backup.name.partition(' (from ')[0]} (from {local.day} {local:%b %Y})"
        self.run_task(open_copy, backups.restore, backup.path, beside(self._path, name))
