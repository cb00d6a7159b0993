"""A record's clocks on its page."""

from pantheon_desktop.campaign import clocks
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.common.clock_list import ClockList
from pantheon_desktop.ui.core.binding import Binding


class ClocksField(ClockList):
    """The editor of the table of clocks."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__(binding.bridge)
        self.binding, self.field = binding, field

    def display(self) -> None:
        self.show_clocks(clocks.of_record(self.binding.record))
