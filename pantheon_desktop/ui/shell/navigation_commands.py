"""The Go, View and Help menus."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop import __version__
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.kit import preferences
from pantheon_desktop.ui.shell import text_size
from pantheon_desktop.ui.shell.tabs import HOME

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


@command("Go", "Search or run a command…", "Ctrl+K")
def open_palette(window: MainWindow) -> None:
    from pantheon_desktop.ui.shell.palette import Palette

    palette = Palette(window)
    palette.show()
    palette.activateWindow()


def _toggle_dock(name: str, window: MainWindow) -> None:
    window.docks[name].setVisible(window.docks[name].isHidden())


def _dock_is_shown(name: str, window: MainWindow) -> bool:
    return not window.docks[name].isHidden()


def _set_theme(choice: str, window: MainWindow) -> None:
    preferences.settings().setValue("theme", choice)
    window.launcher.apply_theme()


def _theme_is(choice: str, window: MainWindow) -> bool:
    return bool(preferences.settings().value("theme", "system") == choice)


def _text_size_is(size: int, window: MainWindow) -> bool:
    return text_size.chosen() == size


def _set_text_size(size: int, window: MainWindow) -> None:
    from pantheon_desktop.ui.kit.dialog import Dialog
    from pantheon_desktop.ui.kit.widgets import Label

    def restart() -> None:
        if window.close():
            text_size.restart_with(size, window.campaign.path)

    dialog = Dialog(window, f"Text at {size}%", "Reopen the window")
    dialog.add(Label("The window closes and opens again, where you were. Everything is saved.", wrap=True))
    dialog.accepted.connect(restart)
    dialog.open()


def _about(window: MainWindow) -> None:
    from pantheon_desktop.ui.kit.dialog import Dialog
    from pantheon_desktop.ui.kit.widgets import Label

    text = (
        f"Version {__version__}, under the MIT licence.\n\n"
        "Pantheon is a game by rossatdi. AGON D6 is a variant of John Harper’s AGON, on an engine by Pierre DeHall. "
        "Standing with the gods follows the essay “Set & Setting X: Polytheism & Religion Revisited”.\n\n"
        "Built with Qt for Python (LGPL 3), and set in EB Garamond and Source Sans (SIL Open Font License)."
    )
    dialog = Dialog(window, "Pantheon Desktop", "")
    dialog.add(Label(text, wrap=True))
    dialog.open()


for _command in (
    Command(
        "go_back",
        "Go",
        "Back",
        lambda w: w.tabs.step(-1),
        "Alt+Left; Back",
        lambda w: w.tabs.can_step(-1),
        separated=True,
    ),
    Command(
        "go_forward",
        "Go",
        "Forward",
        lambda w: w.tabs.step(1),
        "Alt+Right; Forward",
        lambda w: w.tabs.can_step(1),
    ),
    Command("go_home", "Go", "Home", lambda w: w.bridge.go(HOME), "Alt+Home"),
    Command("go_trash", "Go", "Trash", lambda w: w.bridge.go("trash")),
    Command("go_navigator", "Go", "The navigator", lambda w: w.navigator.setFocus(), "Ctrl+1"),
    Command("go_page", "Go", "The page", lambda w: w.tabs.page.focus_first(), "Ctrl+2"),
    Command("go_combat", "Go", "The combatants", lambda w: w.combat.list.setFocus(), "Ctrl+3"),
    Command("new_tab", "Go", "New tab", lambda w: w.tabs.add_tab(), "Ctrl+T", separated=True),
    Command("close_tab", "Go", "Close tab", lambda w: w.tabs.close_tab(w.tabs.bar.currentIndex()), "Ctrl+W"),
    Command("next_tab", "Go", "Next tab", lambda w: w.tabs.cycle(1), "Ctrl+Tab; Ctrl+PgDown"),
    Command("previous_tab", "Go", "Previous tab", lambda w: w.tabs.cycle(-1), "Ctrl+Shift+Tab; Ctrl+PgUp"),
    *(
        Command(
            f"show_{name.lower()}",
            "View",
            name,
            partial(_toggle_dock, name),
            checked=partial(_dock_is_shown, name),
        )
        for name in ("Navigator", "Combat", "Dice", "Log")
    ),
    Command("reset_layout", "View", "Reset the layout", lambda w: w.restoreState(w.default_layout)),
    *(
        Command(
            f"theme_{key}",
            "View",
            title,
            partial(_set_theme, key),
            checked=partial(_theme_is, key),
            separated=key == "system",
        )
        for key, title in (
            ("system", "Theme of the system"),
            ("light", "Light theme"),
            ("dark", "Dark theme"),
        )
    ),
    *(
        Command(
            f"text_size_{size}",
            "View/Text size",
            f"Text at {size}%",
            partial(_set_text_size, size),
            applies=lambda window: not window.campaign.is_copy,
            checked=partial(_text_size_is, size),
        )
        for size in text_size.SIZES
    ),
    Command("manual", "Help", "Manual", lambda w: w.bridge.go("manual", True), "Shift+F1"),
    Command(
        "first_evening", "Help", "Your first evening", lambda w: w.bridge.go("manual:first-evening", True)
    ),
    Command("reference", "Help", "Rules reference", lambda w: w.bridge.go("reference", True), "F1"),
    Command("shortcuts", "Help", "Shortcuts", lambda w: w.bridge.go("shortcuts", True)),
    Command("about", "Help", "About Pantheon Desktop", _about, separated=True),
):
    register(_command)
