"""A record's relations, at the foot of its page."""

from functools import partial

from pantheon_desktop.campaign import relations
from pantheon_desktop.model.factions import MEMBERS, member_in
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.relations import relation_fields
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.widgets import Button, caption
from pantheon_desktop.ui.relations.relation_list import RelationList
from pantheon_desktop.ui.sheet.record_parts import FooterPart

MOST_RELATIONS = 12  # in view


class RelationsFooter(FooterPart):
    """Lists the relations, and offers to add one or to draw them."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        command = binding.bridge.command_wanted.emit
        self.relations = RelationList(binding.bridge, MOST_RELATIONS)
        self._add = Button("Add a relation…", partial(command, "add_relation"), "link")
        self._graph = Button(
            "Graph", partial(command, "graph_around"), "link", "Draw the relations around this"
        )
        self.setLayout(column(row(caption("Relations"), self._add, self._graph, STRETCH), self.relations))

    def is_outdated_by(self, changes: ChangeSet) -> bool:
        """Show a relation at once, whichever end holds it."""
        fields = relation_fields(load_sheet(self.binding.record.sheet))
        return changes.touches("trashed", *(f"field:{field.key}" for field in fields))

    def display(self) -> None:
        record, campaign = self.binding.record, self.binding.campaign
        found = relations.of(campaign, record.id)
        lists_members = record.kind == FACTION and MEMBERS in load_sheet(record.sheet).fields
        others = [relation for relation in found if not (lists_members and member_in(relation, record.id))]
        self.relations.show_relations(record.id, others)
        can_add = campaign.writable and record.kind in campaign.kinds and not record.trashed
        self._add.setVisible(self.offers_commands and can_add)
        self._graph.setVisible(self.offers_commands and bool(found))
        self.setVisible(can_add or bool(found))
