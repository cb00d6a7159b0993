"""A field that holds several records: their names as links, and a line that adds another."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import references
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import LinkLabel, escape
from pantheon_desktop.ui.sheet.line import ValueEdit

_REMOVE = "remove:"


def anchor(location: str, words: str, ink: str) -> str:
    """Return the HTML of a link in one of the theme's colours."""
    style = f"text-decoration: none; color: {colours[ink].name()}"
    return f'<a href="{location}" style="{style}">{escape(words)}</a>'


class _AddLine(ValueEdit):
    """Takes a name, or several with commas between, and adds them to the field."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__(binding.campaign, field)
        self._binding = binding
        self.setAccessibleName(f"Add to {field.title}")
        self.setPlaceholderText("Add…")
        self.setFrame(False)
        self.textEdited.connect(lambda: binding.bridge.typed(self._save, autosave=False))
        self.returnPressed.connect(self.picked)

    def picked(self) -> None:
        self._binding.bridge.typed(self._save, autosave=False)
        self._binding.bridge.flush()

    def _save(self) -> None:
        binding = self._binding
        self.on_shared_record = binding.record.shared
        try:
            added = self.parsed()
        except UserError as error:
            binding.bridge.failed.emit(str(error))
            return
        held, items = _items(binding.stored(self.field)), _items(added)
        if self.field.key not in load_sheet(binding.record.sheet).fields:  # There, only a link is followed.
            read, record = self.campaign.read, self.campaign.record
            items = [link_for(read, record(item)).source() if is_id(item) else item for item in items]
        if new := [item for item in items if item not in held]:
            binding.save(self.field, [*held, *new])
        self.clear()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason and self._binding.bridge.is_unsaved(self._save):
            self._binding.bridge.flush()


def _items(value: object) -> list[object]:
    return [*value] if isinstance(value, list) else [] if value is None else [value]


class RecordListField(QWidget):
    """The editor of a field of several records."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        self.binding, self.field = binding, field
        self.names = LinkLabel(self._follow)
        self.names.setAccessibleName(field.title)
        self.names.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.adding = _AddLine(binding, field)
        self.setLayout(column(self.names, self.adding, spacing=2, margins=(2, 2, 0, 0)))
        if not binding.campaign.writable:
            self.adding.hide()

    def _follow(self, location: str) -> None:
        if not location.startswith(_REMOVE):
            self.binding.bridge.go(location)
        elif self.binding.bridge.flush():
            items, gone = _items(self.binding.stored(self.field)), int(location.removeprefix(_REMOVE))
            self.binding.set(self.field, [item for at, item in enumerate(items) if at != gone] or None)

    def _name(self, at: int, item: object) -> str:
        campaign, words = self.binding.campaign, self.binding.readable(item)
        linked = (campaign.read.resolve(link) for link in find_links(str(item)))
        if target := references.target_id(campaign, self.field, item) or next(
            (e.id for e in linked if e), None
        ):
            name = anchor(record_location(target), words, "accent")
        else:
            name = f'<span style="color: {colours["mixed"].name()}">{escape(words)}</span>'
        return f"{name}&nbsp;{anchor(f'{_REMOVE}{at}', '×', 'muted')}" if campaign.writable else name

    def display(self) -> None:
        items = _items(self.binding.stored(self.field))
        self.names.set_text_or_hide(" &nbsp; ".join(self._name(*pair) for pair in enumerate(items)))
