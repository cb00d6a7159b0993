"""A sheet's editors on values that are not in the campaign yet, for dialogs."""

from collections.abc import Callable
from typing import Any

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.sheet.binding import Binding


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
