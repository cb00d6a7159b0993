import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication, QFileDialog, QListView, QTableView, QTreeView

from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.maintenance import file_monitor
from pantheon_desktop.ui.shell.app import Launcher
from tests.ui.driver import Gm


@pytest.fixture(autouse=True)
def file_dialogs_are_cancelled(monkeypatch):
    """One that a test did not expect would otherwise wait for ever."""
    for name, nothing in (
        ("getOpenFileName", ("", "")),
        ("getOpenFileNames", ([], "")),
        ("getSaveFileName", ("", "")),
        ("getExistingDirectory", ""),
    ):
        monkeypatch.setattr(QFileDialog, name, lambda *_, nothing=nothing, **__: nothing)


@pytest.fixture(autouse=True)
def models_are_tested(monkeypatch):
    """Qt's model tester watches every model that a view is given. Its warnings fail the test."""
    for view_class in (QListView, QTableView, QTreeView):

        def set_model(view, model, original=view_class.setModel):
            original(view, model)
            QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)

        monkeypatch.setattr(view_class, "setModel", set_model)


@pytest.fixture(scope="session")
def qapp_args():
    return ["pantheon", *theme.STYLE_ARGUMENTS]


@pytest.fixture
def gm(qtbot, tmp_path, monkeypatch):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr(preferences, "campaigns_folder", lambda: tmp_path / "Documents")
    # Or a test that is slow enough would meet the first backup, and its notice.
    monkeypatch.setattr(file_monitor, "FIRST_BACKUP_MS", file_monitor.BACKUP_MS)
    driver = Gm(qtbot, Launcher())
    yield driver
    if window := driver.launcher.window:
        if hasattr(window, "bridge"):
            window.bridge.discard()
        window.close()
        window.deleteLater()
    driver.launcher.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
