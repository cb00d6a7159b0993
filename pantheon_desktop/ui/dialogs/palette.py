"""Ctrl+K: go to a record by name, or run a command."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem

from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.commands import REGISTRY
from pantheon_desktop.ui.session import at_record
from pantheon_desktop.ui.theme import colours
from pantheon_desktop.ui.widgets import Entry, column, unframe

if TYPE_CHECKING:
    from pantheon_desktop.ui.window import MainWindow


class Palette(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._commands = [command for command in REGISTRY.values() if command.is_available(window)]
        self._actions: list[Callable[[], object]] = []
        self.setWindowTitle("Find a record or run a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 420)
        self.query = Entry("Name or command", "Type a name or a command")
        self.results = results = QTreeWidget()
        results.setAccessibleName("Results")
        results.setColumnCount(2)
        results.setHeaderHidden(True)
        results.setRootIsDecorated(False)
        unframe(results)
        results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        results.header().setStretchLastSection(False)
        results.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        results.setColumnWidth(1, 130)
        self.setLayout(column(self.query, results, spacing=8, margins=(12, 12, 12, 12)))
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._choose)
        results.clicked.connect(self._choose)
        self._search("")

    def _search(self, text: str) -> None:
        window, wanted = self._window, fold(text)
        entries = window.campaign.read.matching(text, limit=20) if wanted else []
        found = [
            (entry.title, entry.kind, partial(window.session.go, at_record(entry.id))) for entry in entries
        ]
        shelves = (shelf for shelf in SHELVES.values() if wanted and wanted in fold(shelf.title))
        found += [
            (shelf.title, "table", partial(window.session.go, f"shelf:{shelf.id}")) for shelf in shelves
        ]
        for command in self._commands:
            if all(word in fold(command.title) for word in wanted.split()):
                keys = QKeySequence(command.keys.partition("; ")[0]).toString(
                    QKeySequence.SequenceFormat.NativeText
                )
                found.append(
                    (
                        command.title,
                        keys or command.menu.partition("/")[0],
                        partial(window.run_command, command.id),
                    )
                )
        self._actions = [action for _, _, action in found]
        self.results.clear()
        for title, detail, _ in found:
            QTreeWidgetItem(self.results, [title, detail]).setForeground(1, colours["muted"])
        self.results.setCurrentIndex(self.results.model().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.results.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        if (index := self.results.currentIndex()).isValid():
            action = self._actions[index.row()]
            self.accept()
            action()
