"""Links that lead nowhere."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from pantheon_desktop.campaign import records, search
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.column_list import ColumnList, ColumnModel
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.list_view import RowDelegate
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.table_parts import ROW_HEIGHT, FlatHeader, paint_ruled_cell
from pantheon_desktop.ui.kit.widgets import Button, Label


def _place(link: search.BrokenLink) -> str:
    return "Home" if link.source.id == SETTINGS_ID else link.source.title


def _why(link: search.BrokenLink) -> str:
    if link.in_trash:
        return "It is in the trash"
    if link.namesakes:
        return f"{link.namesakes} records have this name. Choose one in the field"
    return "Nothing that fits the field has this name" if link.kinds else "Nothing has this name"


class BrokenLinksPage(Page):
    """Lists the broken links, and mends one by restoring or making its record."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        model = ColumnModel[search.BrokenLink](
            ["Link", "In", "Why"],
            lambda link: (link.name, _place(link), _why(link)),
            lambda link: (link.source.id, link.name),
        )
        self.list = ColumnList("Broken links", model, [220, 220], FlatHeader(self, 26, 8))
        self.list.setItemDelegate(RowDelegate(self.list, ROW_HEIGHT, self._paint_cell))
        self.list.setUniformRowHeights(True)
        unframe(self.list)
        self._about = Label(role="prose", ink="muted", wrap=True)
        self._show, self._mend = Button("Go to the link", self._go), Button("Mend", self._repair, "primary")
        self.list.activated.connect(lambda _: self._go())
        self.list.selectionModel().currentChanged.connect(lambda *_: self._update_buttons())
        top = row(Label("Broken links", "title"), STRETCH, self._show, self._mend, spacing=8)
        self.setLayout(column(top, self._about, self.list, spacing=10, margins=(26, 18, 26, 8)))

    @property
    def links(self) -> list[search.BrokenLink]:
        return self.list.listing.rows

    def _paint_cell(self, painter: QPainter, rect: QRect, index: Index) -> None:
        paint_ruled_cell(painter, rect, index.data(), self.list.selectionModel().isSelected(index))

    def display(self, name: str) -> None:
        self.list.listing.set_rows(search.broken_links(self.campaign))
        self._about.set_text_or_hide("" if self.links else "Every link leads somewhere.")
        if self.list.current is None:
            self.list.set_current(0)
        self._update_buttons()

    def refresh(self, changes: ChangeSet) -> None:
        in_fields = any(key.startswith("field:") for keys in changes.keys.values() for key in keys)
        if (in_fields and changes.keys.keys() != {FIGHT_ID}) or changes.touches(
            "name", "aliases", "trashed", "body"
        ):
            self.display("")

    def _kind_for(self, link: search.BrokenLink) -> str:
        return next((kind for kind in link.kinds if kind in self.campaign.kinds), "note")

    def _update_buttons(self) -> None:
        link = self.list.current
        what = self.campaign.shelves[self._kind_for(link) if link else "note"].singular
        article = "an" if what[0] in "aeiou" else "a"
        self._mend.setText("Restore it" if link and link.in_trash else f"Make it {article} {what}")
        self._mend.setVisible(bool(link and not link.namesakes))
        self._show.setVisible(bool(link))

    def _go(self) -> None:
        if link := self.list.current:
            self.bridge.go(record_location(link.source.id))

    def _repair(self) -> None:
        if (link := self.list.current) and link.in_trash:
            self.bridge.run(records.change_all, self.campaign, "Restore", [link.in_trash], trashed=False)
        elif link:
            self.bridge.run(
                search.create_for_link, self.campaign, self._kind_for(link), link.name, link.source.id
            )
