"""Beginning the next day, with or without a night's sleep."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.ui.calendar.dying_dialog import DyingHeroes
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.widgets import Label


class NextDayDialog(Dialog):
    """Begins the next day, and asks whether the party slept."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(
            parent, campaign.calendar.show(campaign.calendar.date(campaign.day + 1)), "Begin the day", 380
        )
        self._campaign = campaign
        self.sleep = QCheckBox("The party had a night’s sleep")
        self.sleep.setChecked(True)
        effects = [f"{does} Everyone else rests anyway."] if (does := campaign.system.sleep_does) else []
        if campaign.divine:
            effects.append("The gods hear the day’s first plea afresh.")
        self.dying = DyingHeroes(campaign)
        if self.dying.choices:
            self.add(self.dying)
        self.add(self.sleep, Label(" ".join(effects), "small", "muted", wrap=True))

    def perform(self) -> None:
        clock.next_day(self._campaign, self.sleep.isChecked(), self.dying.decide)
