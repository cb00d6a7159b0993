"""Looks after the open campaign: backs it up, watches its file, and says when either needs the GM."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from pantheon_desktop.model.errors import DamagedError, FileError, UserError
from pantheon_desktop.model.permissions import can_reach
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.maintenance.dialog_recovery import DialogRecovery
from pantheon_desktop.ui.maintenance.field_recovery import FieldRecovery
from pantheon_desktop.ui.maintenance.notices import Choices, Notices

if TYPE_CHECKING:
    from collections.abc import Callable

    from pantheon_desktop.campaign.maintenance.backups import Backup
    from pantheon_desktop.ui.tasks.thread_task import ThreadTask

FIRST_BACKUP_MS = 15_000
BACKUP_MS = 10 * 60_000
WATCH_MS = 1000
LOST_WORK_MS = 500  # after the first paint, and before the first watch
STILL_HERE = "Nothing more is saved to it. Your work and your typing are still here."
OFFERED = "second place offered"


class FileMonitor(QObject):
    """Backs up the open campaign on a timer, watches its file, and shows notices about both."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.widget)
        self._context, self._campaign = context, context.campaign
        self.notices = Notices(context.middle)
        self._backing_up: ThreadTask | None = None  # Each is made when first needed, to spare the start.
        self._searching: ThreadTask | None = None
        self._warnings: dict[str, str] = {}
        self._backup_timer = timer(self, FIRST_BACKUP_MS, self.back_up)
        self._watch_timer = timer(self, WATCH_MS, self.check_file, repeats=True)
        self._lost_timer = timer(self, LOST_WORK_MS, self.look_for_lost_work)
        if not self._campaign.writable:
            why = self._campaign.store.why_read_only or "Its file or its folder is read-only."
            self.notices.show(
                "read only",
                "plain",
                f"This campaign is open for reading. {why}",
                self._save_elsewhere_choice("Work in a copy…"),
                "Dismiss",
            )
            return
        self._field_recovery = FieldRecovery(context.bridge, self.notices)
        QTimer.singleShot(0, self, self._field_recovery.offer)
        self._dialog_recovery = DialogRecovery(context, self.notices)
        QTimer.singleShot(0, self, self._dialog_recovery.offer)
        context.bridge.failed.connect(self.check_file)
        context.bridge.backup_wanted.connect(self.back_up)
        self._backup_timer.start()
        self._lost_timer.start()
        self._watch_timer.start()
        self._campaign.store.before_closing(self._close)

    def _save_elsewhere_choice(self, title: str) -> Choices:
        return {title: partial(self._context.run_command, "save_elsewhere")}

    @property
    def is_displaced(self) -> bool:
        """Whether the file has gone or been replaced, so that nothing more is saved to it."""
        return "file" in self.notices.shown

    def _new_task(self) -> ThreadTask:
        from pantheon_desktop.ui.tasks.thread_task import BACKUPS, ThreadTask

        return ThreadTask(self, BACKUPS)

    def _backup_call(self, reason: str) -> Callable[[], list[UserError | None]]:
        from pantheon_desktop.campaign.maintenance.backups import first_place, second_place
        from pantheon_desktop.ui.maintenance.backup_work import back_up

        return partial(back_up, self._campaign.path, reason, first_place(), second_place())

    @property
    def is_backing_up(self) -> bool:
        return self._backing_up is not None and self._backing_up.is_running

    def back_up(self) -> None:
        self._backup_timer.start(BACKUP_MS)
        self.check_file()
        if self.is_backing_up or self.is_displaced or self._campaign.store.is_lent:
            return

        def finish(errors: list[UserError | None]) -> None:
            self.check_file()
            if not errors[0]:
                forget()
            if not self.is_displaced:
                self._report_backup(errors)

        with suppress(UserError):
            forget = self._campaign.store.mark_for_backup()
            self._backing_up = self._backing_up or self._new_task()
            self._backing_up.start(finish, self._backup_call("working"))

    def look_for_lost_work(self) -> None:
        """Search the backups for work that the file lacks, on a thread, since the second place may be slow."""
        from pantheon_desktop.ui.maintenance.backup_work import find_lost_work

        self._searching = self._searching or self._new_task()
        self._searching.start(self._warn_of_lost_work, find_lost_work, self._campaign.path)

    def _warn_of_lost_work(self, backup: Backup | UserError | None) -> None:
        if backup is None or isinstance(backup, UserError):
            return
        from pantheon_desktop.campaign.maintenance import rollbacks
        from pantheon_desktop.ui.maintenance.backups_dialog import BackupsDialog

        path = self._campaign.path

        def carry_on() -> None:
            self.notices.hide("lost")
            self._context.bridge.run(rollbacks.acknowledge_lost_work, path)

        choices = {
            "Show that backup…": lambda: BackupsDialog(self._context.launcher, path, backup.path).open(),
            "Carry on with this file": carry_on,
        }
        self.notices.show("lost", "hurt", rollbacks.explain(path, backup), choices)

    def check_file(self) -> None:
        """Say so if the file has gone or been replaced, or has come back."""
        bridge = self._context.bridge
        try:
            self._campaign.store.verify()
        except FileError as error:
            choices = self._save_elsewhere_choice("Save my version elsewhere…")
            if can_reach(self._campaign.path):
                choices = {**choices, "Open the file as it is now": self._reopen_from_disk}
            self.notices.show("file", "hurt", f"{error} {STILL_HERE}", choices)
            bridge.saved.emit(False)
        else:
            if self.is_displaced:
                self.notices.hide("file")
                bridge.saved.emit(bridge.flush())
                bridge.status_message.emit("The campaign’s file is back, just as you left it.")

    def _reopen_from_disk(self) -> None:
        from pantheon_desktop.campaign.maintenance import rescuing

        context, path = self._context, self._campaign.path
        try:
            rescuing.move_among_backups(self._campaign)
        except UserError as error:
            context.bridge.failed.emit(f"Your version could not be kept first. {error}")
            return
        context.bridge.flush()
        context.launcher.reopen(path, "Your own version is kept in File ▸ Backups.")

    def _report_backup(self, errors: list[UserError | None]) -> None:
        first, *second = errors
        browse = {"Backups…": partial(self._context.run_command, "show_backups")}
        if isinstance(first, DamagedError):
            recover = {"Recover…": partial(self._context.launcher.recover, self._campaign.path, str(first))}
            self._set_warning("backup", f"{first} Your earlier backups are safe.", recover)
            return
        self._set_warning("backup", f"No backup could be made. {first}" if first else "", browse)
        failed = second[0] if second else None
        self._set_warning(
            "second", f"The second backup place has no new copy. {failed}" if failed else "", browse
        )
        if not second and not first and not preferences.settings().value(OFFERED) and self._is_good_moment():
            preferences.settings().setValue(OFFERED, True)
            text = (
                "Your campaign is backed up on this computer as you work. "
                "A second place, such as a USB drive or a synced folder, keeps it safe if the computer is lost."
            )
            self.notices.show(
                "offer", "plain", text, {"Choose a second place…": self.choose_second_place}, "No, thanks"
            )

    def _is_good_moment(self) -> bool:
        """Tell whether the GM has work to lose, and is not in the middle of a fight."""
        from pantheon_desktop.campaign.play import combat

        has_worked = self._campaign.journal.position() > self._campaign.opened_at
        return has_worked and not combat.load(self._campaign).fight.combatants

    def _set_warning(self, topic: str, text: str, choices: Choices) -> None:
        """Show or clear a warning.

        Once dismissed, it is not shown again until the campaign is next opened.
        """
        if not text:
            self.notices.hide(topic)
        elif self._warnings.get(topic) != text:
            self.notices.show(topic, "hurt" if topic == "backup" else "mixed", text, choices, "Dismiss")
        self._warnings[topic] = text

    def choose_second_place(self) -> None:
        from pantheon_desktop.ui.maintenance.backups_dialog import ask_for_second_place

        if self._context.bridge.run(ask_for_second_place, self._context.widget):
            self.second_place_changed()

    def second_place_changed(self) -> None:
        self.notices.hide("offer")
        self._set_warning("second", "", {})
        if self._campaign.writable:
            self.back_up()

    def _close(self) -> None:
        from pantheon_desktop.campaign.maintenance import backups, rescuing
        from pantheon_desktop.ui.tasks.thread_task import BACKUPS

        self._backup_timer.stop()
        self._watch_timer.stop()
        self._lost_timer.stop()
        for task in (self._backing_up, self._searching):
            if task:
                task.cancel()
        if self._campaign.path.suffix == backups.BACKUP_SUFFIX:
            return
        try:
            self._campaign.store.verify()
        except FileError:
            with suppress(UserError):
                rescuing.move_among_backups(self._campaign)
        else:
            BACKUPS.submit(self._backup_call("closing"))
