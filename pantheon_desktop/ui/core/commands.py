"""The one list of commands, which feeds menus, shortcuts, the palette and the shortcut reference."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit import keys as keyboard

MENUS = ("File", "Edit", "Go", "World", "Play", "Players", "View", "Help")
Handler = Callable[[Context], object]
Test = Callable[[Context], bool]


class Command(Struct, frozen=True):
    """Something the GM can run from a menu, a shortcut or the palette."""

    id: str
    menu: str  # a name in MENUS, or "Menu/Submenu"
    title: str
    run: Handler
    keys: str = ""  # alternatives are separated by "; "
    applies: Test | None = None
    checked: Test | None = None
    live_title: Callable[[Context], str] | None = None
    separated: bool = False  # from the command above it
    saves_first: bool = True
    mac_keys: str = ""  # in place of `keys`, where a Mac's custom differs
    standard_key: QKeySequence.StandardKey | None = None
    hides: bool = False  # It leaves the menu while it does not apply, rather than turn grey.

    def listed_keys(self, on_mac: bool) -> list[str]:
        """Return the keys for a Mac or for the other systems, the one to show first."""
        keys = (self.mac_keys if on_mac else "") or self.keys
        listed = keys.split("; ") if keys else []
        if on_mac:  # There, a function key needs Fn.
            listed.sort(key=lambda key: bool(re.search(r"F\d", key)))
        return listed

    def shortcuts(self) -> list[QKeySequence]:
        """Return the keys for this system, with Qt's standard key if they lack it.

        Only the first standard key is taken. The others include Backspace on Windows, and ⌘← and ⌘Tab on a Mac.
        """
        shortcuts = [QKeySequence(keys) for keys in self.listed_keys(keyboard.IS_MAC)]
        if self.standard_key is not None:
            shortcuts += [
                key for key in QKeySequence.keyBindings(self.standard_key)[:1] if key not in shortcuts
            ]
        return shortcuts

    def has_key(self, event: QKeyEvent) -> bool:
        """Tell whether a key is one of its shortcuts, with or without Shift, which some keyboards need for digits."""
        ignored = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        return QKeySequence((event.modifiers() & ~ignored).value | event.key()) in self.shortcuts()

    @property
    def shown_keys(self) -> str:
        """The first shortcut, as this platform writes it."""
        return keyboard.in_local_spelling(self.listed_keys(keyboard.IS_MAC)[0]) if self.keys else ""

    @property
    def all_shown_keys(self) -> str:
        """Every listed shortcut, as this platform writes it."""
        return keyboard.in_local_spelling(" or ".join(self.listed_keys(keyboard.IS_MAC)))

    def title_in(self, context: Context) -> str:
        """Return the title as it reads now in this window."""
        return self.live_title(context) if self.live_title else self.title

    def is_available(self, context: Context) -> bool:
        return context.offers(self.id) and (self.applies is None or self.applies(context))


REGISTRY: dict[str, Command] = {}


def register(command: Command) -> None:
    assert command.id not in REGISTRY, command.id
    REGISTRY[command.id] = command


def arrange(run_starts: Sequence[str]) -> None:
    """Put the registry in order. A command that is not named stays behind the one registered before it."""
    runs: dict[str, list[Command]] = {command_id: [] for command_id in run_starts}
    run: list[Command] | None = None
    for registered in REGISTRY.values():
        run = runs.get(registered.id, run)
        assert run is not None, registered.id
        run.append(registered)
    assert all(runs.values()), [command_id for command_id in runs if not runs[command_id]]
    REGISTRY.clear()
    REGISTRY.update({registered.id: registered for run in runs.values() for registered in run})


def command(
    menu: str,
    title: str,
    keys: str = "",
    *,
    applies: Test | None = None,
    checked: Test | None = None,
    live_title: Callable[[Context], str] | None = None,
    separated: bool = False,
    saves_first: bool = True,
    mac_keys: str = "",
    standard_key: QKeySequence.StandardKey | None = None,
    hides: bool = False,
) -> Callable[[Handler], Handler]:
    """Register a function as a command. Its name is the command's id."""

    def decorate(run: Handler) -> Handler:
        register(
            Command(
                run.__name__,
                menu,
                title,
                run,
                keys,
                applies,
                checked,
                live_title,
                separated,
                saves_first,
                mac_keys,
                standard_key,
                hides,
            )
        )
        return run

    return decorate
