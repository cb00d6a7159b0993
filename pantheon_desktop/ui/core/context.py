"""What a command, a dialog or a dock may ask of the window that it serves."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ParamSpec, Protocol, TypeVar

from PySide6.QtWidgets import QBoxLayout, QDockWidget, QMainWindow, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import Page

P = ParamSpec("P")
T = TypeVar("T")


class PageArea(Protocol):
    """The tabs in the middle of the window."""

    @property
    def location(self) -> str: ...

    @property
    def page(self) -> Page: ...

    def setFocus(self) -> None: ...


class CampaignOpener(Protocol):
    """Opens, closes and replaces the campaign on screen."""

    window: QWidget | None

    def open_path(self, path: Path, news: str = "") -> bool:
        """Open a campaign or a backup. `news` is for the GM to read once it is open."""

    def reopen(self, path: Path, news: str) -> None:
        """Close the campaign, then open this one."""

    def run_on_closed_file(
        self,
        path: Path,
        doing: str,
        on_done: "Callable[[Context, T], object]",
        function: Callable[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Close the campaign, call `function` in another process, and call `on_done` in the reopened window."""

    def run_on_closed_file_and_report(
        self, path: Path, doing: str, function: Callable[P, str], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Close the campaign, call `function` in another process, and show its result in the reopened window."""

    def recover(self, path: Path, why: str) -> None:
        """Offer the ways out of a damaged file."""

    def backup_place_changed(self) -> None:
        """Back up the open campaign, if there is one, to the newly chosen place."""


class Context(Protocol):
    """One window on one campaign, as a feature sees it."""

    bridge: CampaignBridge
    middle: QBoxLayout  # the column that holds the tabs, and any notices above and below them
    services: dict[object, Any]  # Read it through a `Service`, which knows the type.

    @property
    def campaign(self) -> Campaign: ...

    @property
    def widget(self) -> QMainWindow:
        """The parent for dialogs."""

    @property
    def tabs(self) -> PageArea: ...

    @property
    def docks(self) -> Mapping[str, QDockWidget]: ...

    @property
    def launcher(self) -> CampaignOpener: ...

    def selection(self) -> list[Record]:
        """Return the records that a command acts on."""

    def live_selection(self, *kinds: str) -> list[Record]:
        """Return those that are not in the trash, and are of these kinds if any are given."""

    def selected_ids(self, *kinds: str) -> list[str]:
        """Return the ids of the `live_selection`."""

    def offers(self, command_id: str) -> bool:
        """Say whether this window has the command at all. The players' window has few."""

    def run_command(self, command_id: str) -> None:
        """Run a command, if it applies."""

    def pin(self, record_id: str) -> None:
        """Show a record beside the page."""
