"""A record's relations as they read from its side, and all that can be done to one."""

from functools import partial

from PySide6.QtCore import QPoint

from pantheon_desktop.campaign import relations
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.relations import Relation
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.keys import with_change_key
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.row_list import ListRow, RowList


class RelationList(RowList):
    """The list of one record's relations, which opens, changes, reveals and removes them."""

    def __init__(self, bridge: CampaignBridge, most_rows: int, is_narrow: bool = False) -> None:
        super().__init__("Relations", is_links=True, is_narrow=is_narrow)
        self._bridge, self._campaign, self._most_rows = bridge, bridge.campaign, most_rows
        self._end = ""
        self.opened.connect(self._open)
        self.change_wanted.connect(self.change)
        self.removal_wanted.connect(lambda relation: bridge.run(self._remove, relation))
        self.menu_wanted.connect(self._menu)

    def show_relations(self, end: str, found: list[Relation]) -> None:
        at = self.currentIndex().row() if end == self._end else -1
        self._end = end
        names = relations.entries(self._campaign, (relation.far_end(end) for relation in found))
        rows = []
        for relation in found:
            far = relation.far_end(end)
            name, lead = names[far].title if far in names else far, relation.words(relation.source == end)
            title = name if lead else relation.describe(name, outward=False)
            tone = "muted" if relation.tone == "plain" else relation.tone
            rows.append(ListRow(relation, title, "", lead, plain_words(relation.note), relation.secret, tone))
        self.show_rows(sorted(rows, key=lambda row: (row.lead, sort_key(row.title))))
        self.setCurrentIndex(self.listing.index(min(at, len(rows) - 1)))
        self.setFixedHeight(min(len(rows), self._most_rows) * self.row_height)
        self.setVisible(bool(rows))

    def _open(self, relation: Relation) -> None:
        if is_id(far := relation.far_end(self._end)):
            self._bridge.go(record_location(far))

    def change(self, relation: Relation, end: str = "") -> None:
        """Open the dialog for a relation or, if a field makes it, go to that field's record."""
        from pantheon_desktop.ui.relations.dialog import RelationDialog

        if relation.row is None:
            self._bridge.status_message.emit(
                f"{relations.field_of(self._campaign, relation)} makes this relation."
            )
            self._bridge.go(record_location(relation.source))
        elif self._bridge.flush():
            RelationDialog(self, self._campaign, end or self._end, relation).open()

    def _remove(self, relation: Relation) -> None:
        with self._campaign.edit(f"Remove {relations.sentence(self._campaign, relation)}") as edit:
            relations.remove(edit, relation)

    def _reveal(self, relation: Relation) -> None:
        from pantheon_desktop.ui.common.reveal import reveal_row

        assert relation.row is not None
        reveal_row(self, self._bridge, relation.source, relation.key, relation.row, relation.secret)

    def _menu(self, relation: Relation, point: QPoint) -> None:
        menu, run = popup_menu(self), self._bridge.run
        if is_id(far := relation.far_end(self._end)):
            add_item(menu, f"Open {self._campaign.name_of(far)[:60]}\tEnter", partial(self._open, relation))
        if self._campaign.writable and relation.row is None:
            add_item(menu, with_change_key("Change it on its sheet"), partial(self.change, relation))
        elif self._campaign.writable:
            add_item(menu, with_change_key("Change…"), partial(self.change, relation))
            add_item(
                menu,
                "Reveal to the players" if relation.secret else "Make secret",
                partial(run, self._reveal, relation),
            )
            add_item(menu, "Remove\tDelete", partial(run, self._remove, relation))
        menu.popup(point)
