"""The foot of a record's page, which lists what the record is connected to."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.sheet.record_parts import footer_part_types


class Connections(QWidget):
    """A column of the parts that features have registered with `footer_part`."""

    def __init__(self, binding: Binding, offers_commands: bool = True) -> None:
        super().__init__()
        self._binding = binding
        self._parts = [part_type(binding, offers_commands) for part_type in footer_part_types()]
        self.setLayout(column(*self._parts))
        binding.bridge.changed.connect(self._refresh)

    def display(self) -> None:
        for part in self._parts:
            part.display()

    def _refresh(self, changes: ChangeSet) -> None:
        if not self.isVisible():
            return
        for part in self._parts:
            if part.is_outdated_by(changes) and self._binding.campaign.read.get(self._binding.record.id):
                part.display()
