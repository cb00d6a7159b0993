"""A record's age, on the card that holds its date of birth."""

from pantheon_desktop.campaign.world.events import age_of
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.widgets import Label


class AgeLabel(Label):
    """Says how old the record is on the campaign's present day."""

    def __init__(self, binding: Binding) -> None:
        super().__init__(role="small", ink="muted")
        self._binding = binding

    def display(self) -> None:
        self.setText(age_of(self._binding.campaign, self._binding.record))
