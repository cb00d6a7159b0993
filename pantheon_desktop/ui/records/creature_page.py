"""A creature's page, which shows either its stat block or the sheet that it is made from."""

from pantheon_desktop.rules.stat_blocks import has_abilities
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.text.stat_block import StatBlockView


class CreaturePage(RecordPage):
    """A creature with traits or actions opens as its stat block, and any other as its sheet."""

    def add_actions(self) -> None:
        self._record, self._shows_block = "", False
        self.stat_block = StatBlockView(self.bridge, grows=True)
        self.stat_block.rolled.connect(self._roll)
        self._card = Card("page")
        put(self._card.body, self.stat_block)
        self.switch = Button("", self._switch, "link")
        put(self.scroll_area.body, row(STRETCH, self.switch), self._card)

    def _roll(self, action: str) -> None:
        self.binding.roll(action)

    def _switch(self) -> None:
        if self.bridge.flush():
            self._shows_block = not self._shows_block
            self.display(self._record)

    def display(self, name: str) -> None:
        if name != self._record:
            self._record, self._shows_block = (
                name,
                has_abilities(self.sheet, self.campaign.record(name).fields),
            )
        self.form.is_folded = self._shows_block
        super().display(name)

    def update_own_parts(self) -> None:
        self.switch.setText("Edit the sheet" if self._shows_block else "Show the stat block")
        self._card.setVisible(self._shows_block)
        if self._shows_block:
            self.stat_block.show_stats(self.sheet, self.binding.record.fields)
