"""What the shell's own parts may ask of the window and the launcher, beyond what a feature may."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.ui.core.context import CampaignOpener, Context

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.tabs import Tabs


class ShellLauncher(CampaignOpener, Protocol):
    """The launcher, as the windows that it owns see it."""

    def apply_theme(self) -> None: ...

    def welcome(self) -> None: ...

    def choose_file(self) -> None: ...

    def new_campaign(self) -> None: ...

    def open_sample(self, sample_id: str) -> bool: ...

    def show_backups(self, given: Path | None = None) -> None: ...

    def create(self, folder: Path, name: str, make: Callable[[Path], Campaign]) -> bool: ...


class ShellContext(Context, Protocol):
    """The main window, as its toolbar, navigator and palette see it."""

    pointed_at: str | None  # the record under an open context menu

    @property
    def tabs(self) -> "Tabs": ...
