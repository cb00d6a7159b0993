"""The foot of a record: what it holds, when it appeared, and what mentions it."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import finding, sessions
from pantheon_desktop.ui.layouts import column
from pantheon_desktop.ui.session import at_record
from pantheon_desktop.ui.sheet.binding import Binding
from pantheon_desktop.ui.text.html import coloured
from pantheon_desktop.ui.widgets import LinkLabel, caption, escape

MOST_LINKS = 30
FIRST_MENTIONS = 8
MORE = "more"


class Connections(QWidget):
    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding = binding
        self._shown = "", FIRST_MENTIONS
        self.contains, self.appears = LinkLabel(binding.session.go), LinkLabel(binding.session.go)
        self.mentions, self._heading = LinkLabel(self._follow), caption("Mentioned in")
        self.setLayout(column(self.contains, self.appears, self._heading, self.mentions))

    def _follow(self, location: str) -> None:
        if location == MORE:
            self._shown = self._shown[0], self._shown[1] * 5
            self.display()
        else:
            self._binding.session.go(location)

    def display(self) -> None:
        record, campaign = self._binding.record, self._binding.campaign
        if self._shown[0] != record.id:
            self._shown = record.id, FIRST_MENTIONS
        children = [entry.id for entry in campaign.read.children(record.id, MOST_LINKS + 1)]
        appearances = sessions.appearances(campaign, record, 12)
        for label, heading, ids in (
            (self.contains, "Contains: ", children),
            (self.appears, "Last seen in: ", appearances),
        ):
            links = ((at_record(key), campaign.name_of(key)) for key in ids[:MOST_LINKS])
            label.show_links(links, heading, " and more" * (len(ids) > MOST_LINKS))
            label.setVisible(bool(ids))
        limit, keys = self._shown[1], set(campaign.read.targets_of(record))
        sources = campaign.read.backlinks(record, limit + 1)
        lines = [
            f'<a href="{at_record(source.id)}">{escape(source.title)}</a> &nbsp;'
            + coloured(escape(finding.backlink_context(campaign, source.id, record, keys)), "muted", 13)
            for source in sources[:limit]
        ]
        self.mentions.setText(
            "<br>".join(lines + [f'<a href="{MORE}">Show more…</a>'] * (len(sources) > limit))
        )
        self.mentions.setVisible(bool(sources))
        self._heading.setVisible(bool(sources))
