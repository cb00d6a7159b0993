"""Starting the program, and moving from one window to the next."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.resources import resource
from pantheon_desktop.ui import preferences, theme


class Launcher(QObject):
    """Owns the one window on screen: the welcome page, or a campaign."""

    def __init__(self) -> None:
        super().__init__()
        self.window: QWidget | None = None
        self.apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)

    def apply_theme(self) -> None:
        theme.apply(str(preferences.settings().value("theme", "system")))

    def _replace(self, window: QWidget) -> None:
        previous, self.window = self.window, window
        window.show()
        if previous:
            previous.close()
            previous.deleteLater()

    def welcome(self) -> None:
        from pantheon_desktop.ui.welcome import Welcome

        self._replace(Welcome(self))

    def open_campaign(self, obtain: Callable[[], Campaign]) -> bool:
        from pantheon_desktop.ui.window import MainWindow

        campaign = None
        try:
            campaign = obtain()
            self._replace(MainWindow(campaign, self))
        except UserError as error:
            if campaign:
                campaign.close()
            if self.window is None:
                self.welcome()
            tell(self.window, "The campaign was not opened", str(error))
            return False
        preferences.remember(campaign.path)
        return True

    def open_path(self, path: Path) -> bool:
        return self.open_campaign(lambda: Campaign.open(path))

    def choose_file(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        folder = str(preferences.campaigns_folder())
        name, _ = QFileDialog.getOpenFileName(
            self.window, "Open a campaign", folder, "Campaigns (*.pantheon)"
        )
        if name:
            self.open_path(Path(name))

    def create(self, folder: Path, name: str, make: Callable[[Path], Campaign]) -> bool:
        def obtain() -> Campaign:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(f"The folder “{folder}” cannot be made: {error.strerror}.") from error
            return make(preferences.unused_path(folder, name))

        return self.open_campaign(obtain)

    def open_sample(self, sample_id: str) -> bool:
        from pantheon_desktop.campaign.samples import SAMPLES, create_sample

        title = SAMPLES[sample_id].title
        return self.create(preferences.campaigns_folder(), title, lambda path: create_sample(path, sample_id))

    def new_campaign(self) -> None:
        from pantheon_desktop.ui.dialogs.new_campaign import NewCampaignDialog

        NewCampaignDialog(self).open()

    def report_crash(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        import traceback

        if not isinstance(error, UserError):
            sys.__excepthook__(kind, error, trace)
        if isinstance(QApplication.activeModalWidget(), QMessageBox):
            return  # An error while painting would otherwise open one box after another.
        if isinstance(error, UserError):
            tell(self.window, "That did not work", str(error))
        else:
            advice = "The last action may not have finished. Everything saved before it is safe."
            tell(self.window, "Something went wrong", advice, "".join(traceback.format_exception(error)))


def tell(parent: QWidget | None, title: str, text: str, details: str = "") -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def run(path: Path | None) -> int:
    application = QApplication([sys.argv[0], *theme.STYLE_ARGUMENTS])
    application.setApplicationName("Pantheon Desktop")
    launcher = Launcher()
    sys.excepthook = launcher.report_crash
    if path:
        launcher.open_path(path)
    else:
        launcher.welcome()
    QTimer.singleShot(100, lambda: application.setWindowIcon(QIcon(str(resource("icon.svg")))))
    gc.freeze()
    gc.enable()
    return application.exec()
