"""A random table, with its Roll button."""

from pantheon_desktop.campaign.play import random_tables
from pantheon_desktop.dice.sources import typed_or_random
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit
from pantheon_desktop.ui.sheet.record_page import RecordPage

_ADVICE = (
    "Use ranges, weights or neither. Dice in a result are rolled, and so is a [[link]] to another table."
)


class RandomTablePage(RecordPage):
    """A random table's page, which rolls on it and shows the result."""

    def add_actions(self) -> None:
        self.dice, self.result = LineEdit("Real dice", "or real dice"), Label(role="heading", wrap=True)
        self.dice.setFixedWidth(110)
        self.dice.returnPressed.connect(self._roll)
        put(
            self.scroll_area.body,
            row(Button("Roll", self._roll, "primary"), self.dice, STRETCH),
            self.result,
            Label(_ADVICE, "small", "muted", wrap=True),
        )

    def display(self, name: str) -> None:
        self.result.set_text_or_hide("")
        super().display(name)

    def _roll(self) -> None:
        def roll() -> None:
            self.result.set_text_or_hide(
                plain_words(
                    random_tables.roll_record(
                        self.campaign, self.binding.record.id, typed_or_random(self.dice.text())
                    )
                )
            )
            self.dice.clear()

        self.bridge.run(roll)
