"""Beside a map: its pins as a list, and a card for the chosen one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.opening import opening
from pantheon_desktop.model.maps import Pin
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import fold, shortened
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.row_list import ListRow, RowList
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LineEdit

WIDTH = 206
EXCERPT = 130
NO_PINS = "Drag a record here from the navigator, or double-click the map."


class PinPanel(QWidget):
    """The searchable list of a map's pins, and the card of the chosen one."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._pins: list[Pin] = []
        self._fogged: set[int] = set()
        self.filter = LineEdit("Find a pin", "Find a pin")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._list)
        self.list = RowList("Pins")
        self.filter.returnPressed.connect(self._go_to_first)
        self._empty = Label(ink="muted", wrap=True)
        self.title, self.state = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.excerpt = Label(role="small", ink="muted", wrap=True)
        self.open, self.enter = Button("Open", look="link"), Button("Its map", look="link")
        self.reveal, self.more = deliberate(Button("Reveal", look="link")), Button("More", look="link")
        self.more.arrow = "down"
        self.card = Card("page")
        self.card.body.setContentsMargins(10, 8, 6, 6)
        links = row(self.open, self.enter, self.reveal, STRETCH, self.more, spacing=0)
        put(self.card.body, self.title, self.state, self.excerpt, links)
        layout = column(self.filter, self._empty, self.list, self.card, margins=(8, 0, 8, 8))
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)

    def show_pins(self, pins: list[Pin], fogged: set[int]) -> None:
        """List the pins. `fogged` has the rows of those under fog."""
        self._pins, self._fogged = pins, fogged
        self._list()

    def _list(self) -> None:
        words, chosen = fold(self.filter.text()).split(), self.list.value
        found = [pin for pin in self._pins if all(word in fold(pin.title) for word in words)]
        self.list.show_rows(
            [
                ListRow(
                    pin, pin.title or "Unnamed pin", pin.icon, hidden=pin.hidden or pin.row in self._fogged
                )
                for pin in found
            ]
        )
        self.list.point_at(chosen)
        self._empty.set_text_or_hide("" if found else "No pin has that name." if self._pins else NO_PINS)

    def _go_to_first(self) -> None:
        if self.list.listing.rows:
            self.list.setCurrentIndex(self.list.listing.index(0))
            self.list.setFocus(Qt.FocusReason.TabFocusReason)

    def describe(self, map_record: Record, pin: Pin | None) -> None:
        """Show this pin's card, or none."""
        self.list.point_at(pin)
        self.card.setVisible(pin is not None)
        if pin is None:
            return
        record = self._campaign.read.get(pin.record)
        self.title.setText(shortened(pin.title, 80) if " " in pin.title[:80] else pin.title[:80])
        if pin.secret:
            state = "A secret pin"
        elif record and pin.hidden:
            state = "Hidden until its record is shared"
        elif pin.row in self._fogged:
            state = "Hidden until its fog is lifted"
        else:
            state = "Players can see it" if map_record.shared else "Hidden until the map is shared"
        self.state.setText(state)
        self.state.set_ink(
            "gm" if pin.hidden or pin.row in self._fogged or not map_record.shared else "muted"
        )
        self.excerpt.set_text_or_hide(shortened(opening(record.body), EXCERPT) if record else "")
        self.open.setVisible(record is not None and record.id != pin.inner)
        self.enter.setVisible(bool(pin.inner))
        self.reveal.setVisible(self._campaign.writable and pin.hidden)
