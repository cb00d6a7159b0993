"""Links that lead nowhere."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from pantheon_desktop.campaign import records, search
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.ui.core.bridge import CampaignBridge, at_record
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.ruled_rows import RuledRows
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.table_parts import FlatHeader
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
    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.links: list[search.BrokenLink] = []
        self.list = QTreeWidget()
        self.list.setAccessibleName("Broken links")
        self.list.setHeader(FlatHeader(self.list, 26, 8))
        self.list.header().setStretchLastSection(True)
        self.list.setItemDelegate(RuledRows(self))
        self.list.setHeaderLabels(["Link", "In", "Why"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.header().setDefaultSectionSize(220)
        unframe(self.list)
        self._about = Label(role="prose", ink="muted", wrap=True)
        self._show, self._mend = Button("Go to the link", self._go), Button("Mend", self._repair, "primary")
        self.list.activated.connect(lambda _: self._go())
        self.list.currentItemChanged.connect(lambda *_: self._offer())
        top = row(Label("Broken links", "title"), STRETCH, self._show, self._mend, spacing=8)
        self.setLayout(column(top, self._about, self.list, spacing=10, margins=(26, 18, 26, 8)))

    def display(self, name: str) -> None:
        self.list.clear()
        self.links = search.broken_links(self.campaign)
        for link in self.links:
            QTreeWidgetItem(self.list, [link.name, _place(link), _why(link)])
        self._about.tell("" if self.links else "Every link leads somewhere.")
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._offer()

    def refresh(self, changes: ChangeSet) -> None:
        in_fields = any(key.startswith("field:") for keys in changes.keys.values() for key in keys)
        if (in_fields and changes.keys.keys() != {FIGHT_ID}) or changes.touches(
            "name", "aliases", "trashed", "body"
        ):
            self.display("")

    def _chosen(self) -> search.BrokenLink | None:
        index = self.list.currentIndex()
        return self.links[index.row()] if index.isValid() else None

    def _kind_for(self, link: search.BrokenLink) -> str:
        return next((kind for kind in link.kinds if kind in self.campaign.kinds), "note")

    def _offer(self) -> None:
        link = self._chosen()
        what = self.campaign.shelves[self._kind_for(link) if link else "note"].singular
        article = "an" if what[0] in "aeiou" else "a"
        self._mend.setText("Restore it" if link and link.in_trash else f"Make it {article} {what}")
        self._mend.setVisible(bool(link and not link.namesakes))
        self._show.setVisible(bool(link))

    def _go(self) -> None:
        if link := self._chosen():
            self.bridge.go(at_record(link.source.id))

    def _repair(self) -> None:
        if (link := self._chosen()) and link.in_trash:
            self.bridge.run(records.change_all, self.campaign, "Restore", [link.in_trash], trashed=False)
        elif link:
            self.bridge.run(
                search.create_for_link, self.campaign, self._kind_for(link), link.name, link.source.id
            )
