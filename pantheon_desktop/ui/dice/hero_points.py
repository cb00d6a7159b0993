"""The button that spends a hero's points, such as Fate, on their last roll."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from pantheon_desktop.campaign.play.rolls import LoadedRoll
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import plain_tooltip


class HeroPointsButton(MenuButton):
    """Offers the ways to spend a point. It shows only after a roll of a hero who has such points."""

    reroll_wanted = Signal()
    boost_wanted = Signal(str)  # the reason, for the ledger

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__("", self._fill_ways)
        self._bridge, self._campaign = bridge, bridge.campaign
        self._roll: LoadedRoll | None = None

    def show_for(self, roll: LoadedRoll | None) -> None:
        self._roll = roll
        points = roll.hero_points if roll else None
        if points:
            self.setText(points.title)
            self.setAccessibleName(points.title)
            self.setToolTip(plain_tooltip(f"Spend {points.title} on this roll"))
        self.setVisible(bool(points))

    def ask_for_the_end(self, hero_id: str) -> None:
        """Ask how the hero's story ends, if their last point has retired them."""
        if self._campaign.record(hero_id).fields.get("status") == "Retired" and not self._campaign.is_copy:
            from pantheon_desktop.ui.common.ending_dialog import EndingDialog

            EndingDialog(self.window(), self._campaign, hero_id).open()

    def _fill_ways(self, menu: QMenu) -> None:
        from pantheon_desktop.campaign.play import ledgers

        if not (roll := self._roll) or not roll.own_record or not (points := roll.hero_points):
            return
        hero = self._campaign.record(roll.own_record)
        is_last = ledgers.points_left(self._campaign, hero, points) == 1
        warning = f" (this point retires {hero.title})" if is_last else ""
        add_item(menu, points.reroll + warning, self.reroll_wanted.emit)
        add_item(menu, points.boost + warning, partial(self.boost_wanted.emit, points.boost_reason))
        add_item(menu, points.favour + warning, partial(self._bridge.run, self._buy_favour, hero.id))

    def _buy_favour(self, hero_id: str) -> None:
        from pantheon_desktop.campaign.play import ledgers

        ledgers.buy_favour(self._campaign, hero_id)
        self.ask_for_the_end(hero_id)
