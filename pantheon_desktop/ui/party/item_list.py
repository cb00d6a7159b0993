"""The items that someone holds, above their gear."""

from functools import partial

from PySide6.QtCore import QPoint

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import things
from pantheon_desktop.model.belongings import GEAR, HOLDER, KNOWN_HOLDER
from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.row_list import ListRow, RowList
from pantheon_desktop.ui.sheet.form import SectionCard

MOST_IN_VIEW = 12


class ItemList(RowList):
    """Opens each item, and hands it over from its menu."""

    def __init__(self, binding: Binding) -> None:
        super().__init__("Items", is_links=True)
        self._binding, self._bridge, self._campaign = binding, binding.bridge, binding.campaign
        self.opened.connect(self._open)
        self.menu_wanted.connect(self._menu)

    def _row(self, item: Record) -> ListRow:
        owner, worth = self._binding.record.id, int_field(item.fields, "worth")
        price = f"{worth:,} {things.coin_name(self._campaign).lower()}" if worth else ""
        notes = [self._binding.readable(item.fields.get("type")), price]
        if item.fields.get(HOLDER) != owner and not self._campaign.is_copy:
            notes = ["or so the players believe"]
        note = " · ".join(filter(None, notes))
        return ListRow(item.id, item.title, note=note, hidden=not things.is_known(item, owner))

    def display(self) -> None:
        owner = self._binding.record.id
        found = (*things.held_by(self._campaign, owner), *things.known_with(self._campaign, owner))
        items = {item.id: item for item in found}
        self.show_rows([*map(self._row, items.values())])
        self.setFixedHeight(min(len(items), MOST_IN_VIEW) * self.row_height)
        self.setVisible(bool(items))

    def _open(self, item_id: str) -> None:
        self._bridge.go(record_location(item_id))

    def _hand_over(self, item: Record, to: str) -> None:
        with self._campaign.edit(f"Hand over {item.title}") as edit:
            things.hand_over(edit, item.id, to)

    def _make_known(self, item: Record) -> None:
        with self._campaign.edit(f"Share {item.title}") as edit:
            records.update(edit, item.id, {KNOWN_HOLDER: self._binding.record.id}, shared=True)

    def _menu(self, item_id: str, point: QPoint) -> None:
        from pantheon_desktop.ui.party.hand_over_dialog import HandOverDialog, takers

        menu, run = popup_menu(self), self._bridge.run
        item, owner = self._campaign.record(item_id), self._binding.record
        add_item(menu, "Open\tEnter", partial(self._open, item_id))
        if self._campaign.writable and not self._campaign.is_copy:
            for name, taker in takers(self._campaign, owner):
                add_item(
                    menu,
                    f"To {name[:60].replace('The party', 'the party')}",
                    partial(run, self._hand_over, item, taker),
                )
            add_item(
                menu, "To someone else…", lambda: HandOverDialog(self.window(), self._campaign, item).open()
            )
            if not things.is_known(item, owner.id):
                menu.addSeparator()
                add_item(
                    menu, "Share it, and who has it, with the players", partial(run, self._make_known, item)
                )
        menu.popup(point)


def add_items(card: SectionCard) -> None:
    """List the record's items above its gear, if that is on this card."""
    keys = [field.key for field in card.section.fields]
    if GEAR in keys:
        card.extras.append(items := ItemList(card.binding))
        card.body.insertWidget(1 + keys.index(GEAR), items)
