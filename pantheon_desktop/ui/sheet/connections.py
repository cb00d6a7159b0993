"""The foot of a record: its relations, where it is pinned, what it holds, when it appeared, and what mentions it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import relation_rewrites, relations, search
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.factions import MEMBERS, member_in
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.relations import relation_fields
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, holder, put, row
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel, caption, escape
from pantheon_desktop.ui.relations.relation_list import RelationList
from pantheon_desktop.ui.text.html import coloured

MOST_LINKS = 30
FIRST_MENTIONS = 8
MOST_RELATIONS = 12  # in view
MOST_LOCATORS = 3
MORE = "more"


class Connections(QWidget):
    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding = binding
        self._shown = "", FIRST_MENTIONS
        self.contains, self.appears = LinkLabel(binding.bridge.go), LinkLabel(binding.bridge.go)
        self.mentions, self._heading = LinkLabel(self._follow), caption("Mentioned in")
        self.relations = RelationList(binding.bridge, MOST_RELATIONS)
        command = binding.bridge.command_wanted.emit
        self._add = Button("Add a relation…", partial(command, "add_relation"), "link")
        self._graph = Button(
            "Graph", partial(command, "graph_around"), "link", "Draw the relations around this"
        )
        self._pinnings: list[maps.PinOnMap] = []
        self._on_maps, self._locators, self.other_maps = (
            caption("On the map"),
            row(),
            LinkLabel(binding.bridge.go),
        )
        self._related = holder(row(caption("Relations"), self._add, self._graph, STRETCH))
        space = (self._related, self.relations, self._on_maps, self._locators, self.other_maps)
        self.setLayout(column(*space, self.contains, self.appears, self._heading, self.mentions))
        binding.bridge.changed.connect(self._refresh)

    def _refresh(self, changes: ChangeSet) -> None:
        """A relation shows at once, whichever end holds it. The page asks for the rest in its own time."""
        record = self._binding.record
        keys = (f"field:{field.key}" for field in relation_fields(load_sheet(record.sheet)))
        if (
            self.isVisible()
            and changes.touches("trashed", *keys)
            and self._binding.campaign.read.get(record.id)
        ):
            self._show_space()

    def _follow(self, location: str) -> None:
        if location == MORE:
            self._shown = self._shown[0], self._shown[1] * 5
            self.display()
        else:
            self._binding.bridge.go(location)

    def _show_space(self) -> None:
        record, campaign, bridge = self._binding.record, self._binding.campaign, self._binding.bridge
        found = relations.of(campaign, record.id)
        on_page = record.kind == FACTION and MEMBERS in load_sheet(record.sheet).fields
        others_only = [relation for relation in found if not (on_page and member_in(relation, record.id))]
        self.relations.show_relations(record.id, others_only)
        self._add.setVisible(
            can_add := campaign.writable and record.kind in campaign.kinds and not record.trashed
        )
        self._related.setVisible(can_add or bool(found))
        self._graph.setVisible(bool(found))
        if (pinnings := maps.pinnings(campaign, record.id)) != self._pinnings:
            from pantheon_desktop.ui.maps.locator import Locator

            self._pinnings = pinnings
            clear(self._locators)
            put(self._locators, *(Locator(bridge, pinning) for pinning in pinnings[:MOST_LOCATORS]), STRETCH)
        others = {at_record(pinning.map.id): pinning.map.title for pinning in pinnings[MOST_LOCATORS:]}
        self.other_maps.show_links(others.items(), "Also on: ")
        self.other_maps.setVisible(bool(others))
        self._on_maps.setVisible(bool(pinnings))

    def display(self) -> None:
        self._show_space()
        record, campaign = self._binding.record, self._binding.campaign
        if self._shown[0] != record.id:
            self._shown = record.id, FIRST_MENTIONS
        children = [entry.id for entry in campaign.read.children(record.id, MOST_LINKS + 1)]
        appearances = game_sessions.appearances(campaign, record, 12)
        for label, heading, ids in (
            (self.contains, "Contains: ", children),
            (self.appears, "Last seen in: ", appearances),
        ):
            links = ((at_record(key), campaign.name_of(key)) for key in ids[:MOST_LINKS])
            label.show_links(links, heading, " and more" * (len(ids) > MOST_LINKS))
            label.setVisible(bool(ids))
        limit, keys = self._shown[1], set(campaign.read.targets_of(record))
        sources = campaign.read.backlinks(record, limit + 1)
        contexts = (
            (source, search.backlink_context(campaign, source.id, record, keys)) for source in sources[:limit]
        )
        lines = [
            f'<a href="{at_record(source.id)}">{escape(source.title)}</a> &nbsp;'
            + coloured(escape(context), "muted", 13)
            for source, context in contexts
            if context.lower()
            not in relation_rewrites.LOOSE  # Pins and relations have their own lists above.
        ]
        self.mentions.setText(
            "<br>".join(lines + [f'<a href="{MORE}">Show more…</a>'] * (len(sources) > limit))
        )
        self.mentions.setVisible(bool(self.mentions.text()))
        self._heading.setVisible(bool(self.mentions.text()))
