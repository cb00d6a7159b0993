"""A sheet's editors on values that are not in the campaign yet, for dialogs."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.dialogs.base import Dialog
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.sheet.binding import Binding
from pantheon_desktop.ui.widgets import timer

REVIEW_MS, LEAST_WIDTH = 120, 900


class LocalBinding(Binding):
    def __init__(
        self, session: Session, fields: Fields, changed: Callable[[], object], sheet: str = ""
    ) -> None:
        super().__init__(session, Record("", SETTINGS_ID, sheet).with_fields(fields))
        self._changed = changed

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        self.bind(self.record.with_fields({field.key: value}))
        self._changed()

    def roll(self, action: str) -> None:
        pass


class LocalDialog(Dialog):
    """A large dialog of such editors. It calls `review` soon after any of them changes."""

    def __init__(self, parent: QWidget, session: Session, title: str, verb: str, width: int) -> None:
        super().__init__(parent, title, verb, min(width, LEAST_WIDTH))
        self.session, self.campaign = session, session.campaign
        self._later = timer(self, REVIEW_MS, self.review)
        self.ok.setDefault(False)  # Enter finishes a line, not the dialog.
        self.resize(QSize(width, 660).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        session.failed.connect(self.error.tell)

    def changed(self) -> None:
        self._later.start()

    def review(self) -> None:
        pass

    def submit(self) -> None:
        self.session.flush()
        super().submit()

    def done(self, result: int) -> None:
        self.session.flush()  # The editors are about to go, so nothing may wait to be saved through them.
        super().done(result)
