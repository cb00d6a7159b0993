"""Whether what depends on the hour or the moon holds now."""

from pantheon_desktop.campaign.world import timings
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.widgets import Label


class TimingLabel(Label):
    """The verdict under a record's condition. It follows the clock by itself, since a record's page does not."""

    def __init__(self, binding: Binding) -> None:
        super().__init__(role="strong", ink="gm", wrap=True)
        self._binding = binding
        binding.bridge.changed.connect(self._follow_clock)

    def _follow_clock(self, changes: ChangeSet) -> None:
        if self.isVisible() and SETTINGS_ID in changes.keys:
            self.display()

    def display(self) -> None:
        campaign, record = self._binding.campaign, self._binding.record
        timing = timings.of(campaign, record)
        self.set_text_or_hide(timings.verdict(campaign, record, timing) if timing else "")
