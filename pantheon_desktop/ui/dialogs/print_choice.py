"""The tree in which the GM ticks what to print."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.kinds import KINDS, SHELVES, SYSTEMS
from pantheon_desktop.model.sheets import sheet_for
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.theme import colours, font

BLANK = "blank:"
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PrintChoice(QTreeWidget):
    def __init__(self, campaign: Campaign, ticked: list[str]) -> None:
        super().__init__()
        self.items: dict[str, QTreeWidgetItem] = {}
        self._groups: list[QTreeWidgetItem] = []
        self._ticked = set(ticked)
        self.setAccessibleName("What to print")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 60)
        for shelf in SHELVES.values():
            if shelf.kind in KINDS and (entries := campaign.read.entries([shelf.id])):
                self._add_group(
                    shelf.title, [(e.id, e.title, "" if e.shared else "GM only") for e in entries]
                )
        systems = dict.fromkeys((campaign.system_id, *SYSTEMS))
        blanks = [
            *(("character", sheet_for("character", system)) for system in systems),
            ("nation", sheet_for("nation", "")),
        ]
        self._add_group(
            "Blank sheets", [(f"{BLANK}{kind}:{sheet.id}", sheet.title, "") for kind, sheet in blanks]
        )

    def _add_group(self, title: str, members: list[tuple[str, str, str]]) -> None:
        group = QTreeWidgetItem([title])
        group.setFont(0, font("strong"))
        for key, name, note in members:
            self.items[key] = item = QTreeWidgetItem(group, [name, note])
            item.setCheckState(0, _TICKED if key in self._ticked else _UNTICKED)
            item.setForeground(1, colours["gm"])
            item.setFont(1, font("small"))
        group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate | Qt.ItemFlag.ItemIsUserCheckable)
        self.addTopLevelItem(group)
        group.setExpanded(any(key in self._ticked for key, _, _ in members))
        self._groups.append(group)

    def ticked(self) -> list[str]:
        return [key for key, item in self.items.items() if item.checkState(0) == _TICKED]

    def filter(self, text: str) -> None:
        wanted = fold(text)
        for item in self.items.values():
            item.setHidden(wanted not in fold(item.text(0)))
        if wanted:
            self.expandAll()
