"""A sheet's editors on values that are not in the campaign yet, for dialogs."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.widgets import timer

REVIEW_MS, LEAST_WIDTH = 120, 900


class UnsavedBinding(Binding):
    """A binding that keeps its values in memory, and calls `changed` in place of saving."""

    def __init__(
        self, bridge: CampaignBridge, fields: Fields, changed: Callable[[], object], sheet: str = ""
    ) -> None:
        super().__init__(bridge, Record("", SETTINGS_ID, sheet).with_fields(fields))
        self._changed = changed

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        self.bind(self.record.with_fields({field.key: value}))
        self._changed()

    def roll(self, action: str) -> None:
        pass


class UnsavedSheetDialog(Dialog):
    """A large dialog of editors on `LocalBinding`s. It calls `review` soon after any of them changes."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, title: str, verb: str, width: int) -> None:
        super().__init__(parent, title, verb, min(width, LEAST_WIDTH))
        self.bridge, self.campaign = bridge, bridge.campaign
        self.is_changed = False
        self._later = timer(self, REVIEW_MS, self.review)
        self.ok.setDefault(False)  # Enter finishes a line, not the dialog.
        self.resize(width, 660)
        bridge.failed.connect(self._refuse)

    def changed(self) -> None:
        """Note an edit, and schedule a `review`."""
        self.is_changed = True
        self._later.start()

    def _refuse(self, reason: str) -> None:
        """Show an error. A pending review runs first, since it would wipe the message."""
        if self._later.isActive():
            self._later.stop()
            self.review()
        self.error.set_text_or_hide(reason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Refuse Esc once there are changes: it also leaves a cell, and one press too many would lose them."""
        if event.key() == Qt.Key.Key_Escape and self.bridge.flush() and self.is_changed:
            self._refuse(f"Your changes are not in use yet. Press {self.ok.text()}, or Cancel to drop them.")
        else:
            super().keyPressEvent(event)

    def review(self) -> None:
        """Check the values and update what depends on them. Subclasses override this."""

    def submit(self) -> None:
        self.bridge.flush()
        super().submit()

    def done(self, result: int) -> None:
        self.bridge.flush()  # The editors are about to go, so nothing may wait to be saved through them.
        super().done(result)
