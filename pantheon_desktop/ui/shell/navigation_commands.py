"""The commands that work the tabs, the docks and the look of the window."""

from functools import partial

from PySide6.QtGui import QKeySequence

from pantheon_desktop import __version__
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import HOME
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.docks import DOCKS
from pantheon_desktop.ui.shell import text_size
from pantheon_desktop.ui.shell.window import main_window


@command("Go", "Search or run a command…", "Ctrl+K")
def open_palette(context: Context) -> None:
    from pantheon_desktop.ui.shell.palette import Palette

    palette = Palette(main_window(context))
    palette.show()
    palette.activateWindow()


def _toggle_dock(name: str, context: Context) -> None:
    context.docks[name].setVisible(context.docks[name].isHidden())


def _dock_is_shown(name: str, context: Context) -> bool:
    return not context.docks[name].isHidden()


def _set_theme(choice: str, context: Context) -> None:
    preferences.settings().setValue("theme", choice)
    main_window(context).launcher.apply_theme()


def _theme_is(choice: str, context: Context) -> bool:
    return bool(preferences.settings().value("theme", "system") == choice)


def _text_size_is(size: int, context: Context) -> bool:
    return text_size.chosen() == size


def _set_text_size(size: int, context: Context) -> None:
    from pantheon_desktop.ui.kit.dialog import Dialog
    from pantheon_desktop.ui.kit.widgets import Label

    def restart() -> None:
        if context.widget.close():
            text_size.restart_with(size, context.campaign.path)

    dialog = Dialog(context.widget, f"Text at {size}%", "Reopen the window")
    dialog.add(Label("The window closes and opens again, where you were. Everything is saved.", wrap=True))
    dialog.accepted.connect(restart)
    dialog.open()


def _about(context: Context) -> None:
    from pantheon_desktop.ui.kit.dialog import Dialog
    from pantheon_desktop.ui.kit.widgets import Label

    text = (
        f"Version {__version__}, under the MIT licence.\n\n"
        "Pantheon is a game by rossatdi. AGON D6 is a variant of John Harper’s AGON, on an engine by Pierre DeHall. "
        "Standing with the gods follows the essay “Set & Setting X: Polytheism & Religion Revisited”.\n\n"
        "Built with Qt for Python (LGPL 3), and set in EB Garamond and Source Sans (SIL Open Font License)."
    )
    dialog = Dialog(context.widget, "Pantheon Desktop", "")
    dialog.add(Label(text, wrap=True))
    dialog.open()


for _command in (
    Command(
        "go_back",
        "Go",
        "Back",
        lambda context: main_window(context).tabs.step(-1),
        "Alt+Left; Back",
        lambda context: main_window(context).tabs.can_step(-1),
        mac_keys="Ctrl+[; Back",
        standard_key=QKeySequence.StandardKey.Back,
        separated=True,
    ),
    Command(
        "go_forward",
        "Go",
        "Forward",
        lambda context: main_window(context).tabs.step(1),
        "Alt+Right; Forward",
        lambda context: main_window(context).tabs.can_step(1),
        mac_keys="Ctrl+]; Forward",
        standard_key=QKeySequence.StandardKey.Forward,
    ),
    Command(
        "go_home", "Go", "Home", lambda context: context.bridge.go(HOME), "Alt+Home", mac_keys="Ctrl+Shift+H"
    ),
    Command("go_trash", "Go", "Trash", lambda context: context.bridge.go("trash")),
    Command(
        "go_navigator",
        "Go",
        "The navigator",
        lambda context: main_window(context).navigator.setFocus(),
        "Ctrl+1",
    ),
    Command("go_page", "Go", "The page", lambda context: context.tabs.page.focus_first(), "Ctrl+2"),
    Command(
        "new_tab",
        "Go",
        "New tab",
        lambda context: main_window(context).tabs.add_tab(),
        "Ctrl+T",
        separated=True,
    ),
    Command(
        "close_tab",
        "Go",
        "Close tab",
        lambda context: main_window(context).tabs.close_tab(main_window(context).tabs.bar.currentIndex()),
        "Ctrl+W",
        standard_key=QKeySequence.StandardKey.Close,
    ),
    Command(
        "next_tab",
        "Go",
        "Next tab",
        lambda context: main_window(context).tabs.cycle(1),
        "Ctrl+Tab; Ctrl+PgDown",
        mac_keys="Ctrl+}; Meta+Tab; Ctrl+Alt+Right",
        standard_key=QKeySequence.StandardKey.NextChild,
    ),
    Command(
        "previous_tab",
        "Go",
        "Previous tab",
        lambda context: main_window(context).tabs.cycle(-1),
        "Ctrl+Shift+Tab; Ctrl+PgUp",
        mac_keys="Ctrl+{; Meta+Shift+Tab; Ctrl+Alt+Left",
    ),
    *(
        Command(
            f"show_{name.lower()}",
            "View",
            name,
            partial(_toggle_dock, name),
            checked=partial(_dock_is_shown, name),
        )
        for name in ("Navigator", *DOCKS)
    ),
    Command(
        "reset_layout",
        "View",
        "Reset the layout",
        lambda context: context.widget.restoreState(main_window(context).default_layout),
    ),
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
            applies=lambda context: not context.campaign.is_copy,
            checked=partial(_text_size_is, size),
        )
        for size in text_size.SIZES
    ),
    Command("about", "Help", "About Pantheon Desktop", _about, separated=True),
):
    register(_command)
