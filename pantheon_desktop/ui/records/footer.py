"""What a record holds and what mentions it, at the foot of its page."""

from pantheon_desktop.campaign import relation_rewrites, search
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.widgets import LinkLabel, caption, escape, timer
from pantheon_desktop.ui.sheet.record_parts import FooterPart, LinksFooter
from pantheon_desktop.ui.text.html import coloured

MOST_CHILDREN = 30
FIRST_MENTIONS = 8
RETRY_MS = 100
_SHOW_MORE = "more"


class ContentsFooter(LinksFooter):
    """Links to the records that are inside this one."""

    def display(self) -> None:
        campaign = self.binding.campaign
        children = campaign.read.children(self.binding.record.id, MOST_CHILDREN + 1)
        ids = [entry.id for entry in children if entry.kind != ATTACHED_FILE]  # Those have their own list.
        links = ((record_location(key), campaign.name_of(key)) for key in ids[:MOST_CHILDREN])
        self.links.show_links(links, "Contains: ", " and more" if len(ids) > MOST_CHILDREN else "")
        self.setVisible(bool(ids))


class MentionsFooter(FooterPart):
    """Lists the records that link to this one, each with the words around its link."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        self._record_id, self._limit = "", FIRST_MENTIONS
        self.links = LinkLabel(self._follow)
        self.setLayout(column(caption("Mentioned in"), self.links))
        self._retry = timer(self, RETRY_MS, self.display)

    def _follow(self, location: str) -> None:
        if location == _SHOW_MORE:
            self._limit *= 5
            self.display()
        else:
            self.binding.bridge.go(location)

    def display(self) -> None:
        record, campaign = self.binding.record, self.binding.campaign
        if not campaign.read.links_are_ready:
            self.hide()
            self._retry.start()
            return
        if record.id != self._record_id:
            self._record_id, self._limit = record.id, FIRST_MENTIONS
        targets = set(campaign.read.targets_of(record))
        sources = campaign.read.backlinks(record, self._limit + 1)
        lines = []
        for source in sources[: self._limit]:
            context = search.backlink_context(campaign, source.id, record, targets)
            if context.lower() not in relation_rewrites.LOOSE:  # Pins and relations have their own lists.
                link = f'<a href="{record_location(source.id)}">{escape(source.title)}</a>'
                lines.append(f"{link} &nbsp;{coloured(escape(context), 'muted', 13)}")
        if len(sources) > self._limit:
            lines.append(f'<a href="{_SHOW_MORE}">Show more…</a>')
        self.links.setText("<br>".join(lines))
        self.setVisible(bool(lines))
