"""The foot of the evening's page: the heroes at the table, and the box that loads their skills."""

from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from pantheon_desktop.campaign.play import attendance, rolls
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.contract import Badge
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.adventures.running.skill_picker import SkillPicker
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import clear, column
from pantheon_desktop.ui.kit.widgets import Button, Label, plain_tooltip

ACROSS, MOST_HEROES = 6, 12


class HeroTile(Button):
    """A hero's number, name and state. Pressing it opens their sheet."""

    def __init__(self, bridge: CampaignBridge, hero: Record, number: int) -> None:
        super().__init__(hero.title, partial(bridge.go, record_location(hero.id)))
        campaign = bridge.campaign
        reading = read_sheet(load_sheet(hero.sheet), hero.fields, campaign.rules)
        status = (campaign.system_for(hero) or campaign.system).status(rolls.as_combatant(hero))
        state = ["{} of {}".format(*status.meter)] if status.meter else []
        details = campaign.game.summary(hero.fields, reading, campaign.name_of)
        badges: list[Badge] = reading.badges or status.badges
        self._title = f"{number}  {hero.title}"
        self._is_hurt = any(badge.tone == "hurt" for badge in badges) or bool(
            status.meter and status.meter[0] < status.meter[1]
        )
        state = [words for words in state if not any(words in badge.text for badge in badges)]
        self.state = " · ".join([*(badge.text for badge in badges), *state, *details])
        self.setAccessibleDescription(self.state)
        self.setToolTip(plain_tooltip(f"{hero.title}. {self.state}"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(44)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), self.rect()
        paint.box(
            painter, rect, "selected" if self.underMouse() else "", "accent" if self.hasFocus() else "line"
        )
        paint.text(painter, rect.adjusted(8, 3, -6, -20), self._title, "strong")
        paint.text(
            painter, rect.adjusted(8, 22, -6, -3), self.state, "small", "hurt" if self._is_hurt else "muted"
        )


class PartyStrip(QWidget):
    """A tile for each hero who is present."""

    def __init__(self, bridge: CampaignBridge, page: QWidget) -> None:
        super().__init__()
        self._bridge = bridge
        self.picker = SkillPicker(bridge, page)
        self._shown: list[Record] | None = None
        self._tiles = QGridLayout()
        self._tiles.setSpacing(6)
        self.setLayout(column(self._tiles))

    def display(self) -> None:
        campaign = self._bridge.campaign
        heroes = [campaign.record(hero) for hero in attendance.present(campaign)[:MOST_HEROES]]
        self.picker.show_heroes(heroes)
        if heroes == self._shown:
            return
        self._shown = heroes
        clear(self._tiles)
        for at, hero in enumerate(heroes):
            self._tiles.addWidget(HeroTile(self._bridge, hero, at + 1), *divmod(at, ACROSS))
        if not heroes:
            empty = "There is no party yet. A hero joins it once their sheet names a player."
            self._tiles.addWidget(Label(empty, ink="muted", wrap=True))
