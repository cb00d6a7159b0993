"""A faction, with everyone who belongs to it."""

from pantheon_desktop.campaign import factions
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.factions import MEMBERS
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.kit.row_list import ListRow
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.relations.relation_list import RelationList
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.record_page import RecordPage

MOST_IN_VIEW = 14


class MemberList(RelationList):
    """The members who joined from their own sheets. The faction's own table holds the rest."""

    def __init__(self, binding: Binding) -> None:
        super().__init__(binding.bridge, MOST_IN_VIEW)
        self._binding = binding
        self.setAccessibleName("Members from their own sheets")
        self.total = Label(role="small", ink="muted")

    def _row(self, member: factions.Member) -> ListRow:
        record, campaign = member.record, self._binding.campaign
        fallen = factions.why_not_standing(campaign, record) if record.kind == "character" else ""
        about = " · ".join(filter(None, (plain_words(member.relation.note), *self._allegiance(record))))
        lead = fallen or campaign.shelves[record.shelf].singular.capitalize()
        tone = "hurt" if fallen else "muted"
        return ListRow(member.relation, record.title, "", lead, about, member.relation.secret, tone)

    def _allegiance(self, record: Record) -> list[str]:
        """Say whom they serve, by the fields that their sheet marks so."""
        return [
            f"{field.title} {self._binding.readable(record.fields[key])}"
            for key, field in load_sheet(record.sheet).fields.items()
            if field.relation == "Serves" and field.type == "reference" and key in record.fields
        ]

    def display(self) -> None:
        faction = self._binding.record
        members = factions.members(self._binding.campaign, faction)
        joined = [m for m in members if (m.relation.source, m.relation.key) != (faction.id, MEMBERS)]
        joined.sort(key=lambda member: (member.record.kind != "deity", member.record.kind))
        total = len(joined) + len(rows_field(faction.fields, MEMBERS))
        self.total.setText(counted(total, "member") if total else "")
        self._end = faction.id
        self.show_rows([*map(self._row, joined)])
        self.setFixedHeight(min(len(joined), MOST_IN_VIEW) * self.row_height)
        self.setVisible(bool(joined))


class FactionPage(RecordPage):
    """A faction's page, which also lists the members who joined from their own sheets."""

    def decorate(self, card: SectionCard) -> None:
        super().decorate(card)
        if card.section.fields[0].key == MEMBERS:
            self.members = MemberList(self.binding)
            card.extras.append(self.members)
            put(card.top, self.members.total)
            card.body.insertWidget(1, self.members)
