"""A record's attached files, at the foot of its page."""

from functools import partial

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel, caption
from pantheon_desktop.ui.sheet.record_parts import FooterPart


class FilesFooter(FooterPart):
    """Links to the files, with those that players may have on a line of their own."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        self._lines = {shared: LinkLabel(binding.bridge.go) for shared in (False, True)}
        top = row(caption("Attached files"), STRETCH)
        if offers_commands and binding.campaign.writable:
            put(
                top,
                Button("Attach another…", partial(binding.bridge.command_wanted.emit, "attach_file"), "link"),
            )
        self.setLayout(column(top, *self._lines.values()))

    def is_outdated_by(self, changes: ChangeSet) -> bool:
        return ATTACHED_FILE in changes.shelves

    def display(self) -> None:
        children = self.binding.campaign.read.children(self.binding.record.id)
        files = [child for child in children if child.kind == ATTACHED_FILE]
        for shared, line in self._lines.items():
            links = [(record_location(file.id), file.title) for file in files if file.shared == shared]
            before = "Shared with players: " if shared else "GM only: "
            line.show_links(links, before if self.offers_commands else "")
            line.setVisible(bool(links))
        self.setVisible(bool(files))
