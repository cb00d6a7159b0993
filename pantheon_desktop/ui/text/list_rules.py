"""One rule in the dialog of a live list: a field, a test and a value."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.choices import title_of, usual_values
from pantheon_desktop.campaign.live.rules import (
    LINK_FIELDS,
    TESTS,
    THIS_PAGE,
    WORDS,
    WRITTEN,
    Rule,
    rule_of,
    takes_value,
    terms_of,
)
from pantheon_desktop.markup.query import Term
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import Button, LineEdit, combo, refill

MOST_OFFERED = 20
_FIRST = [("Choose a field", ""), *LINK_FIELDS]
_LAST = [("Name", "name"), ("Shared", "shared"), ("A word in it", WORDS), ("A written query", WRITTEN)]


class RuleRow(QWidget):
    """Shows a term, or the text of a query that could not be read. Left alone, it gives the same term back."""

    changed = Signal()
    removed = Signal(object)

    def __init__(
        self, campaign: Campaign, term: Term | str, fields: list[tuple[str, str]], shelves: list[str]
    ) -> None:
        super().__init__()
        self._campaign, self._term = campaign, term
        self._first = rule = (
            Rule(WRITTEN if term else "", value=term) if isinstance(term, str) else rule_of(term)
        )
        self.field, self.test = (
            combo("Field", [("", rule.field)]),
            combo("Test", [(t, t) for t in TESTS], rule.test),
        )
        self.field.setFixedWidth(180)
        self.test.setFixedWidth(140)
        self.value = LineEdit("Value", "One, or several with “or” between")
        self.value.setText(rule.value)
        self._choose = MenuButton("Choose", self._fill_values, "link")
        remove = Button("×", self._remove, "link", "Remove this rule")
        self.setLayout(row(self.field, self.test, self.value, self._choose, remove))
        self.offer(fields, shelves)
        for signal in (self.field.currentIndexChanged, self.test.currentIndexChanged, self.value.textChanged):
            signal.connect(self._changed)
        self._changed()

    def offer(self, fields: list[tuple[str, str]], shelves: list[str]) -> None:
        """Offer these fields, each a title and a key, and the values that they have on these shelves."""
        self._shelves, chosen, offers = shelves, self.field.currentData(), [*_FIRST, *fields, *_LAST]
        if all(key != chosen for _, key in offers):
            offers.append((title_of(chosen), chosen))
        self.field.blockSignals(True)
        refill(self.field, offers, chosen)
        self.field.blockSignals(False)

    def _remove(self) -> None:
        self.removed.emit(self)

    def _changed(self) -> None:
        field = self.field.currentData()
        self.test.setEnabled(field != WRITTEN)
        self.value.setEnabled(field == WRITTEN or takes_value(self.test.currentData()))
        self._choose.setEnabled(self.value.isEnabled() and field not in ("", WORDS, WRITTEN))
        self.changed.emit()

    def _fill_values(self, menu: QMenu) -> None:
        values = usual_values(self._campaign, self._shelves, self.field.currentData())
        fitting = [value for value in values if fold(self.value.text()) in fold(value)]
        for value in (
            THIS_PAGE,
            *(fitting if fitting != [self.value.text()] and fitting else values)[:MOST_OFFERED],
        ):
            add_item(menu, value, partial(self.value.setText, value))

    def terms(self) -> tuple[Term, ...]:
        rule = Rule(self.field.currentData(), self.test.currentData(), self.value.text())
        if rule == self._first and not isinstance(self._term, str):
            return (self._term,)
        return terms_of(self._campaign, rule)
