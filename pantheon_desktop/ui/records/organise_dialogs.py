"""Changing records' kind, and filing them in a folder."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import browsing, kind_changes
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.model.values import FOLDER, secret_fields, show_value
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.pickers import ComboBox
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.records.dialogs import subject
from pantheon_desktop.ui.sheet.line import ValueEdit

MOST_PREVIEWED = 200  # records


class KindDialog(Dialog):
    """Asks what the chosen records are to become, and says where their fields will go."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, chosen: list[Record]) -> None:
        super().__init__(parent, f"Change the kind of {subject(chosen)}", "Change", 480)
        self._bridge, self._chosen, campaign = bridge, chosen, bridge.campaign
        self.kind = ComboBox()
        self.kind.setAccessibleName("New kind")
        self.kind.setMaxVisibleItems(20)
        for kind in campaign.kinds:
            if any(record.kind != kind for record in chosen):
                self.kind.addItem(campaign.shelves[kind].singular.capitalize(), kind)
        self.effect = Label(wrap=True)
        promise = "Nothing is lost. Links, pins and relations hold, and changing back restores the sheet."
        self.add(labelled("New kind", self.kind), self.effect, Label(promise, "small", "muted", wrap=True))
        self.kind.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        campaign, kind = self._bridge.campaign, self.kind.currentData()
        leaving: set[str] = set()
        hidden: set[str] = set()
        for record in (record for record in self._chosen[:MOST_PREVIEWED] if record.kind != kind):
            new = kind_changes.as_kind(campaign, record, kind)
            old_fields, new_fields = load_sheet(record.sheet).fields, load_sheet(new.sheet).fields
            leaving |= {old_fields[k].title for k in record.fields if k in old_fields and k not in new_fields}
            gained = set(secret_fields(new.fields)).difference(secret_fields(record.fields))
            hidden |= {new_fields[key].title for key in gained if key in new_fields}
        lines = {"Kept under Other fields": leaving, "On the new sheet, but still kept from players": hidden}
        self.effect.set_text_or_hide(
            "\n".join(f"{what}: {listed(sorted(titles), 6)}." for what, titles in lines.items() if titles)
        )

    def perform(self) -> None:
        campaign, kind = self._bridge.campaign, self.kind.currentData()
        changed = kind_changes.change_kind(campaign, [record.id for record in self._chosen], kind)
        self._bridge.status_message.emit(f"Changed the kind of {counted(len(changed), 'record')}.")


class FolderDialog(Dialog):
    """Asks for a folder, old or new, for the chosen records."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, chosen: list[Record]) -> None:
        super().__init__(parent, f"Move {subject(chosen)} to a folder", "Move", 520)
        self._campaign, self._ids = bridge.campaign, [record.id for record in chosen]
        known = tuple(branch.path for branch in browsing.tree(self._campaign.read, "folder").walk())
        self.folder = ValueEdit(self._campaign, Field(FOLDER, "choice", hint="No folder", choices=known))
        self.folder.setText(show_value(chosen[0].fields.get(FOLDER)))
        self.folder.selectAll()
        about = (
            "A new name makes a new folder. World/Towns is a folder inside another. Players see no folders."
        )
        self.add(labelled("Folder", self.folder), Label(about, "small", "muted", wrap=True))

    def perform(self) -> None:
        browsing.move_to_folder(self._campaign, self._ids, self.folder.text())
