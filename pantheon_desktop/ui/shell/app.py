"""Starting the program, and moving from one window to the next."""

import linecache
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from pantheon_desktop import garbage_collection
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance.opening import BACKUP_SUFFIX, is_slow_to_upgrade
from pantheon_desktop.model.errors import DamagedError, FileError, UserError
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.shell import text_size
from pantheon_desktop.ui.shell.application import Application

if TYPE_CHECKING:
    from pantheon_desktop.ui.core.context import Context
    from pantheon_desktop.ui.maintenance.file_monitor import FileMonitor
    from pantheon_desktop.ui.maintenance.progress_window import ProgressWindow

P = ParamSpec("P")
T = TypeVar("T")

REPEAT_AFTER = 60  # seconds before the same unexpected error is shown again


class Launcher(QObject):
    """The owner of the one window on screen: the welcome page, or a campaign."""

    def __init__(self) -> None:
        super().__init__()
        self.window: QWidget | None = None
        self.file_monitor: FileMonitor | None = None
        self._path: Path | None = None  # of the campaign that is open
        self._progress_window: ProgressWindow | None = None
        self._reported: dict[str, float] = {}
        self._pending_errors: list[
            tuple[BaseException, str]
        ] = []  # each with its details, if it was unexpected
        self.apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)
        timer(self, garbage_collection.INTERVAL_MS, garbage_collection.collect_if_due, repeats=True).start()

    def apply_theme(self) -> None:
        theme.apply(str(preferences.settings().value("theme", "system")))

    def _replace(self, window: QWidget) -> bool:
        """Show a window in place of the current one. Return False if the GM stays, to keep unsaved typing."""
        previous, self.window = self.window, window
        window.show()
        if previous and not previous.close():
            self.window = previous
            window.close()
            window.deleteLater()
            return False
        if previous:
            previous.deleteLater()
        self.file_monitor = self._path = None
        return True

    def welcome(self) -> None:
        from pantheon_desktop.ui.shell.welcome import Welcome

        self._replace(Welcome(self))

    def open_campaign(self, obtain: Callable[[], Campaign], path: Path | None = None) -> bool:
        """Show the campaign that `obtain` returns, or say why not. With `path`, offer to recover a damaged file."""
        import pantheon_desktop.ui.shell.features  # noqa: F401
        from pantheon_desktop.ui.maintenance.file_monitor import FileMonitor
        from pantheon_desktop.ui.shell.window import MainWindow

        _drop_sources()
        campaign = None
        try:
            campaign = obtain()
            if not self._replace(window := MainWindow(campaign, self)):
                return False
        except Exception as error:
            if campaign:
                campaign.close()
            if self.window is None or self.window is self._progress_window:
                self.welcome()
            if path and isinstance(error, DamagedError):
                self.recover(path, str(error))
            elif isinstance(error, UserError):
                show_warning(self.window, "The campaign was not opened", str(error))
            else:
                sys.excepthook(type(error), error, error.__traceback__)
            return False
        self._path = campaign.path
        self.file_monitor = FileMonitor(window)
        preferences.remember(campaign.path)
        return True

    def open_path(self, path: Path, news: str = "") -> bool:
        """Open a campaign or a backup, and return whether a campaign is now shown. `news` is shown in it."""
        if path.suffix == BACKUP_SUFFIX:
            self.show_backups(path)
        elif not news and is_slow_to_upgrade(path):
            from pantheon_desktop.campaign.maintenance.backups import upgrade

            self.run_on_closed_file_and_report(
                path, "Backing up the campaign, and bringing its file up to date…", upgrade, path
            )
        elif self.open_campaign(lambda: Campaign.open(path), path):
            if news and self.file_monitor:
                self.file_monitor.notices.show("news", "plain", news, {}, "Dismiss")
            return True
        return False

    def _show_progress_window(self, doing: str) -> "ProgressWindow | None":
        """Close the campaign, and leave a window so that the program goes on."""
        from pantheon_desktop.ui.maintenance.progress_window import ProgressWindow

        self._progress_window = ProgressWindow(doing, self.window)
        return self._progress_window if self._replace(self._progress_window) else None

    def reopen(self, path: Path, news: str) -> None:
        if self._show_progress_window("Opening…"):
            self.open_path(path, news)

    def run_on_closed_file(
        self,
        path: Path,
        doing: str,
        on_done: "Callable[[Context, T], object]",
        function: Callable[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Close the campaign, call `function` in another process, and call `on_done` in the reopened window."""

        def finish(result: T) -> None:
            if self.open_path(path):
                on_done(cast("Context", self.window), result)

        self._work_on_closed_file(path, doing, finish, partial(function, *args, **kwargs))

    def run_on_closed_file_and_report(
        self, path: Path, doing: str, function: Callable[P, str], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Close the campaign, call `function` in another process, and show its result in the reopened window."""
        self._work_on_closed_file(
            path, doing, lambda news: self.open_path(path, news), partial(function, *args, **kwargs)
        )

    def _work_on_closed_file(
        self, path: Path, doing: str, on_done: Callable[[T], object], work: Callable[[], T]
    ) -> None:
        if working := self._show_progress_window(doing):
            working.task.failed.connect(lambda why: self.open_path(path, why))
            working.start(on_done, work)

    def recover(self, path: Path, why: str) -> None:
        from pantheon_desktop.ui.maintenance.check_dialogs import RecoveryDialog

        RecoveryDialog(self, path, why).open()

    def backup_place_changed(self) -> None:
        if self.file_monitor:
            self.file_monitor.second_place_changed()

    def show_backups(self, given: Path | None = None) -> None:
        from pantheon_desktop.ui.maintenance.backups_dialog import BackupsDialog

        if self.window is None:
            self.welcome()
        BackupsDialog(self, None, given).open()

    def open_unless_shown(self, path: Path) -> None:
        with suppress(OSError):
            if self._path and self._path.samefile(path):  # A Mac ignores letter case, and `resolve` does not.
                return
        self.open_path(path)

    def choose_file(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        folder = str(preferences.campaigns_folder())
        name, _ = QFileDialog.getOpenFileName(
            self.window, "Open a campaign", folder, f"Campaigns and backups (*.pantheon *{BACKUP_SUFFIX})"
        )
        if name:
            self.open_path(Path(name))

    def create(self, folder: Path, name: str, make: Callable[[Path], Campaign]) -> bool:
        """Make a campaign file under an unused name in `folder`, and open it."""

        def obtain() -> Campaign:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(f"The folder “{folder}” cannot be made: {error.strerror}.") from error
            return make(preferences.unused_path(folder, name))

        return self.open_campaign(obtain)

    def open_sample(self, sample_id: str) -> bool:
        from pantheon_desktop.campaign.world.samples import SAMPLES, create_sample

        title = SAMPLES[sample_id].title
        return self.create(preferences.campaigns_folder(), title, lambda path: create_sample(path, sample_id))

    def new_campaign(self) -> None:
        from pantheon_desktop.ui.shell.new_campaign import NewCampaignDialog

        NewCampaignDialog(self).open()

    def report_crash(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Log an uncaught error and show it later, since this may be called in the middle of painting."""
        from traceback import clear_frames

        from pantheon_desktop.model.error_log import describe, log_error

        clear_frames(trace)  # A painter that outlived its paint event would crash Qt.
        if isinstance(error, FileError) and self.file_monitor:
            self.file_monitor.check_file()
            if self.file_monitor.is_displaced:
                return  # The window says so.
        details, now = "", time.monotonic()
        if not isinstance(error, UserError) or isinstance(error, DamagedError):
            # An error while painting comes again and again, and must leave the GM a way to go on.
            details = describe(error)
            if details in self._reported and now - self._reported[details] < REPEAT_AFTER:
                return
            self._reported[details] = now
            log_error(error)
        self._pending_errors.append((error, details))
        QTimer.singleShot(0, self, self._show_error)

    def _show_error(self) -> None:
        from PySide6.QtWidgets import QMessageBox

        from pantheon_desktop.ui.maintenance.crash_dialog import CrashDialog

        error, details = self._pending_errors.pop(0)
        if isinstance(QApplication.activeModalWidget(), QMessageBox | CrashDialog):
            return
        if not details:
            show_warning(self.window, "That did not work", str(error))
        elif isinstance(error, DamagedError) and self._path:
            self.recover(self._path, str(error))
        else:
            CrashDialog(self.window, details).open()


def _drop_sources() -> None:
    """Free the source of each module that PySide6's import hook has read, so that the next step reuses the room."""
    linecache.clearcache()


def show_warning(parent: QWidget | None, title: str, text: str) -> None:
    """Open a warning box with plain text."""
    from PySide6.QtWidgets import QMessageBox

    box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def run(path: Path | None) -> int:
    """Run the program on a campaign, or on the welcome page, and return its exit code."""
    _drop_sources()
    with text_size.applied():
        application = Application()
    launcher = Launcher()
    application.file_wanted.connect(launcher.open_unless_shown)
    sys.excepthook = launcher.report_crash
    if path:
        launcher.open_path(path)
    else:
        launcher.welcome()
    QTimer.singleShot(100, application.show_icon)
    _drop_sources()
    garbage_collection.keep_all_so_far()
    return application.exec()
