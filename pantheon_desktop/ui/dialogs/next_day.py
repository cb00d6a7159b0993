"""Beginning the next day, with or without a night's sleep."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign import devotions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.ui.dialogs.base import Dialog
from pantheon_desktop.ui.widgets import Label


class NextDayDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(
            parent, campaign.calendar.show(campaign.calendar.date(campaign.day + 1)), "Begin the day", 380
        )
        self._campaign = campaign
        self.sleep = QCheckBox("The party had a night’s sleep")
        self.sleep.setChecked(True)
        effects = [campaign.system.sleep_does, "The gods hear the day’s first plea afresh." * campaign.divine]
        self.add(self.sleep, Label(" ".join(filter(None, effects)), "small", "muted", wrap=True))

    def perform(self) -> None:
        devotions.next_day(self._campaign, self.sleep.isChecked())
