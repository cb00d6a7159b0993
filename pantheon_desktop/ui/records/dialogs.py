"""Tagging, moving, merging, linking and capturing."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import merging, records, search
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.values import split_words
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit
from pantheon_desktop.ui.sheet.line import ValueEdit


def subject(chosen: list[Record]) -> str:
    return chosen[0].title if len(chosen) == 1 else counted(len(chosen), "record")


class TagDialog(Dialog):
    """Adds tags to the chosen records, or removes them."""

    def __init__(self, parent: QWidget, campaign: Campaign, chosen: list[Record]) -> None:
        super().__init__(parent, f"Tag {subject(chosen)}", "Add")
        self._campaign, self._ids = campaign, [record.id for record in chosen]
        self.tags = LineEdit("Tags", "One or more, with commas between")
        self.add(self.tags)
        self.buttons.insertWidget(2, Button("Remove", lambda: self.finish_with(lambda: self._tag(False))))

    def _tag(self, wanted: bool) -> None:
        if not (tags := split_words(self.tags.text())):
            raise UserError("Type a tag first.")
        records.tag_all(self._campaign, self._ids, tags, wanted)

    def perform(self) -> None:
        self._tag(True)


class PickDialog(Dialog):
    """Asks for one record, or for none."""

    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        title: str,
        verb: str,
        field: Field,
        use: Callable[[str | None], object],
    ) -> None:
        super().__init__(parent, title, verb, 480)
        self._use = use
        self.choice = ValueEdit(campaign, field)
        self.add(labelled(field.title, self.choice))

    def perform(self) -> None:
        if (chosen := self.choice.parsed()) and not is_id(chosen):
            raise UserError(f"Nothing of that kind is called “{chosen}”.")
        self._use(chosen)


def move_dialog(parent: QWidget, campaign: Campaign, chosen: list[Record]) -> Dialog:
    def move(target: str | None) -> None:
        records.change_all(campaign, "Move", [record.id for record in chosen], parent=target)

    field = Field("inside", "reference", hint="Leave empty for the top level")
    return PickDialog(parent, campaign, f"Move {subject(chosen)}", "Move", field, move)


def merge_dialog(parent: QWidget, bridge: CampaignBridge, record: Record) -> Dialog:
    def merge(target: str | None) -> None:
        if not target:
            raise UserError("Choose the record to keep.")
        merging.merge(bridge.campaign, record.id, target)
        bridge.go(record_location(target))

    dialog = PickDialog(
        parent,
        bridge.campaign,
        f"Merge {record.title}",
        "Merge",
        Field("into", "reference", kinds=(record.kind,)),
        merge,
    )
    about = (
        "Its text, fields and names go to that one, and links follow. What players had not seen stays secret."
    )
    dialog.add(Label(about, "small", "muted", wrap=True))
    return dialog


class SuggestionsDialog(Dialog):
    """Lists the names that could be links, and links the ticked ones."""

    def __init__(self, parent: QWidget, campaign: Campaign, record: Record) -> None:
        self.found = search.suggestions(campaign, record)
        super().__init__(parent, "Suggested links", "Link the ticked" if self.found else "", 760)
        self._campaign = campaign
        lines = [
            (
                f"{s.target.title if s.source.id == record.id else 'In ' + s.source.title}:  {s.context}",
                str(at),
            )
            for at, s in enumerate(self.found)
        ]
        self.list = Checklist("Suggestions", lines, (key for _, key in lines))
        self.list.setFixedHeight(min(22 * len(lines) + 8, 400))
        about = (
            f"Names in this text that are not linked, and texts that mention {record.title} without a link."
        )
        if lines:
            self.add(Label(about, ink="muted", wrap=True), self.list)
        else:
            self.add(Label(f"{about} There are none.", ink="muted", wrap=True))

    def perform(self) -> None:
        search.accept_suggestions(self._campaign, [self.found[int(key)] for key in self.list.ticked()])


class CaptureDialog(Dialog):
    """Takes a quick note without leaving the page."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "Quick note", "Note it", 560)
        self._bridge = bridge
        running = bridge.campaign.session_id
        self.text = LineEdit("Note", "What you must not forget")
        where = (
            f"your notes for {bridge.campaign.name_of(running)}"
            if running
            else f"the note “{game_sessions.INBOX}”"
        )
        self.add(self.text, Label(f"It goes into {where}, and you stay where you are.", "small", "muted"))

    def perform(self) -> None:
        self._bridge.status_message.emit(
            f"Noted in {game_sessions.capture(self._bridge.campaign, self.text.text())}."
        )
