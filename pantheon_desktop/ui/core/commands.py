"""The one list of commands, which feeds menus, shortcuts, the palette and the shortcut reference."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtGui import QKeySequence

from pantheon_desktop.ui.core.context import Context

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

    @property
    def shown_keys(self) -> str:
        """The first shortcut, as this platform writes it."""
        return QKeySequence(self.keys.partition("; ")[0]).toString(QKeySequence.SequenceFormat.NativeText)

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
