"""The base classes of the pages that tabs show."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import activate_layouts, column
from pantheon_desktop.ui.kit.scrolling import PageScrollArea


class Page(QWidget):
    """Something a tab can show. One page serves every location of its sort, so it is made once."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__()
        self.bridge, self.campaign = bridge, bridge.campaign
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)

    def display(self, name: str) -> None:
        """Show the location. Only the visible page hears of changes, so this must read everything afresh."""

    def refresh(self, changes: ChangeSet) -> None:
        """Update the visible page after the campaign has changed."""

    def open_new(self, made: Record | None) -> None:
        """Go to a record that has just been made, ready to name it."""
        if made:
            self.bridge.go(record_location(made.id))
            self.bridge.command_wanted.emit("go_page")

    def selection(self) -> list[str]:
        """Return the ids of the records that commands act on."""
        return []

    def listed_ids(self) -> list[str]:
        """Return the rows of a table, as they are filtered and sorted."""
        return []

    def show_heading(self, words: str) -> None:
        """Scroll to a heading in the page's text, if it has one."""

    def picture_for_players(self) -> bytes:
        """Return what the page has to put on the player screen, if that is a picture of its own making."""
        return b""

    def find_text(self) -> None:
        """Open the page's find bar, or the palette if it has none."""
        self.bridge.command_wanted.emit("open_palette")

    def focus_first(self) -> None:
        self.setFocus()
        self.focusNextChild()

    def focus_to_read(self) -> None:
        """Take the cursor to where a stray key changes nothing."""
        self.focus_first()

    def scroll_position(self) -> int:
        return 0

    def scroll_to(self, position: int) -> None:
        pass


class ScrollingPage(Page):
    """A page whose contents scroll as one column."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.scroll_area = PageScrollArea()
        self.frame = column(self.scroll_area, spacing=0)
        self.setLayout(self.frame)

    def scroll_position(self) -> int:
        return self.scroll_area.verticalScrollBar().value()

    def scroll_to(self, position: int) -> None:
        activate_layouts(self)  # This also spares the page a repaint for each level of layout.
        self.scroll_area.verticalScrollBar().setValue(position)
