"""The menu bar, built from the command registry."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pantheon_desktop.ui.actions import campaign, editing, going, play, world  # noqa: F401
from pantheon_desktop.ui.commands import MENUS, REGISTRY, Command
from pantheon_desktop.ui.widgets import add_item, literal

if TYPE_CHECKING:
    from pantheon_desktop.ui.window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._actions: list[tuple[Command, QAction]] = []
        self._menus = {name: window.menuBar().addMenu(f"&{name}") for name in MENUS}
        for menu in self._menus.values():
            menu.aboutToShow.connect(self._update)
            menu.aboutToHide.connect(self._release)
        for command in REGISTRY.values():
            self._add(command)

    def _add(self, command: Command) -> None:
        if command.menu not in self._menus:
            parent, title = command.menu.split("/")
            self._menus[command.menu] = self._menus[parent].addMenu(title)
        menu = self._menus[command.menu]
        if command.separated:
            menu.addSeparator()
        action = menu.addAction(command.title)
        action.setCheckable(command.checked is not None)
        if command.keys:
            action.setShortcuts(QKeySequence.listFromString(command.keys))
        action.triggered.connect(lambda: self._window.run_command(command.id))
        self._actions.append((command, action))

    def _update(self) -> None:
        self._window.session.flush()
        for command, action in self._actions:
            action.setEnabled(command.is_available(self._window))
            if command.checked:
                action.setChecked(command.checked(self._window))
            if command.live_title:
                action.setText(literal(command.live_title(self._window)))

    def _release(self) -> None:
        """A shortcut checks for itself whether it applies, so no action stays disabled."""
        for _, action in self._actions:
            action.setEnabled(True)


def offer(menu: QMenu, window: "MainWindow", *ids: str) -> None:
    """Put the commands that apply into a context menu. An empty id is a separator."""
    for command_id in ids:
        if not command_id:
            menu.addSeparator()
        elif (command := REGISTRY[command_id]).is_available(window):
            title = command.live_title(window) if command.live_title else command.title
            add_item(menu, title, partial(window.run_command, command_id))
