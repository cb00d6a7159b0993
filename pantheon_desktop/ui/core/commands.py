"""The one list of commands, which feeds menus, shortcuts, the palette and the shortcut reference."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow

MENUS = ("File", "Edit", "Go", "World", "Play", "Players", "View", "Help")
Handler = Callable[["MainWindow"], object]
Test = Callable[["MainWindow"], bool]


class Command(Struct, frozen=True):
    id: str
    menu: str  # a name in MENUS, or "Menu/Submenu"
    title: str
    run: Handler
    keys: str = ""  # alternatives are separated by "; "
    applies: Test | None = None
    checked: Test | None = None
    live_title: Callable[["MainWindow"], str] | None = None
    separated: bool = False  # from the command above it
    saves_first: bool = True

    @property
    def shown_keys(self) -> str:
        """The first shortcut, as this platform writes it."""
        return QKeySequence(self.keys.partition("; ")[0]).toString(QKeySequence.SequenceFormat.NativeText)

    def title_in(self, window: "MainWindow") -> str:
        return self.live_title(window) if self.live_title else self.title

    def is_available(self, window: "MainWindow") -> bool:
        return window.offers(self.id) and (self.applies is None or self.applies(window))


REGISTRY: dict[str, Command] = {}


def register(command: Command) -> None:
    assert command.id not in REGISTRY, command.id
    REGISTRY[command.id] = command


def command(
    menu: str,
    title: str,
    keys: str = "",
    *,
    applies: Test | None = None,
    checked: Test | None = None,
    live_title: Callable[["MainWindow"], str] | None = None,
    separated: bool = False,
    saves_first: bool = True,
) -> Callable[[Handler], Handler]:
    """Register a function as a command. Its name is the command's id."""

    def decorate(run: Handler) -> Handler:
        register(
            Command(
                run.__name__, menu, title, run, keys, applies, checked, live_title, separated, saves_first
            )
        )
        return run

    return decorate
