"""The menu bar, built from the command registry."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from pantheon_desktop.ui.core.commands import MENUS, REGISTRY, Command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit import keys
from pantheon_desktop.ui.kit.menus import add_item
from pantheon_desktop.ui.kit.widgets import escape_mnemonics

# A Mac shows these in the application's menu. Left to itself, Qt would guess from each title.
_ROLES = {"about": QAction.MenuRole.AboutRole, "quit_program": QAction.MenuRole.QuitRole}


class Menus:
    """The menu bar. Commands with shortcuts get their actions at once, and the rest when a menu is first opened."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._actions: dict[str, QAction] = {}
        # One connection for all, since each costs the start a little.
        self._group = QActionGroup(context.widget)
        self._group.setExclusive(False)
        self._group.triggered.connect(lambda action: context.run_command(action.data()))
        context.widget.setMenuBar(bar := QMenuBar())
        self._commands = [command for command in REGISTRY.values() if context.offers(command.id)]
        used = {command.menu.partition("/")[0] for command in self._commands}
        self._menus = {name: QMenu(f"&{name}", bar) for name in MENUS if name in used}
        for name, menu in self._menus.items():
            bar.addMenu(menu)
            menu.aboutToShow.connect(partial(self._prepare, name))
            menu.aboutToHide.connect(self._release)
        if keys.IS_MAC:  # Cocoa hides an empty menu, which then could never be opened.
            for name in used:
                self._fill(name)
        context.widget.addActions([self._action(command) for command in self._commands if command.keys])

    def _action(self, command: Command) -> QAction:
        if command.id not in self._actions:
            self._actions[command.id] = action = QAction(self._group)
            action.setText(command.title)  # Passed to the constructor, it would make PySide6 load QIcon.
            action.setCheckable(command.checked is not None)
            action.setShortcuts(command.shortcuts())
            action.setMenuRole(_ROLES.get(command.id, QAction.MenuRole.NoRole))
            action.setData(command.id)
        return self._actions[command.id]

    def _commands_in(self, name: str) -> list[Command]:
        commands = [command for command in self._commands if command.menu.partition("/")[0] == name]
        return sorted(commands, key=lambda command: command.id == "quit_program")

    def _prepare(self, name: str) -> None:
        """Bring a menu up to date as it opens. A submenu with nothing to choose is left out."""
        self._context.bridge.flush()
        if self._menus[name].isEmpty():
            self._fill(name)
        in_use = set()
        for command in self._commands_in(name):
            action = self._action(command)
            action.setEnabled(is_available := command.is_available(self._context))
            action.setVisible(is_available or not command.hides)
            if command.checked:
                action.setChecked(command.checked(self._context))
            if command.live_title:
                action.setText(escape_mnemonics(command.live_title(self._context)))
            if is_available:
                in_use.add(command.menu)
        for path, submenu in self._menus.items():
            if path.startswith(f"{name}/"):
                submenu.menuAction().setVisible(path in in_use)

    def _fill(self, name: str) -> None:
        for command in self._commands_in(name):
            if command.menu not in self._menus:
                self._menus[command.menu] = self._menus[name].addMenu(command.menu.partition("/")[2])
                self._menus[command.menu].menuAction().setMenuRole(QAction.MenuRole.NoRole)
            if command.separated:
                self._menus[command.menu].addSeparator()
            self._menus[command.menu].addAction(self._action(command))

    def _release(self) -> None:
        """Enable every action again, since a shortcut checks for itself whether it applies."""
        for action in self._actions.values():
            action.setVisible(True)
            action.setEnabled(True)
        for menu in self._menus.values():
            menu.menuAction().setVisible(True)


def offer(menu: QMenu, context: Context, *ids: str) -> None:
    """Put the commands that apply into a context menu. An empty id is a separator."""
    for command_id in ids:
        if not command_id:
            menu.addSeparator()
        elif (command := REGISTRY[command_id]).is_available(context):
            add_item(menu, command.title_in(context), partial(context.run_command, command_id))
