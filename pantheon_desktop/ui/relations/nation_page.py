"""A nation, with its ruler, wars, Leaning, places and the story of its ratings."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent

from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.history.value_history import rating_changes
from pantheon_desktop.campaign.references import resolved
from pantheon_desktop.campaign.world import nations, regions
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import Region
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.text import signed
from pantheon_desktop.rules.contest.state import OURS, THEIRS
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.ui.common.region_map import RegionMap
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LinkLabel, caption, escape
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.text.html import coloured

MAP_SIZE = 270, 180
NARROW = 620  # pixels; a narrower page has no room for the map
MOST_AREAS, MOST_PLACES, MOST_EVENTS, MOST_VALUES = 12, 12, 6, 10
_OWN_TINT, _OTHER_TINT = "#e0ac1c", "#e9e4d4"  # Red and blue would be read as Leaning.
_LEANING = Field(storage.LEANING, "number", "Leaning")


def _link(record: Record) -> str:
    return f'<a href="{record_location(record.id)}">{escape(record.title)}</a>'


def _links(records: list[Record]) -> str:
    more = f" and {len(records) - MOST_PLACES} more" if records[MOST_PLACES:] else ""
    return ", ".join(map(_link, records[:MOST_PLACES])) + more


def _course(values: list[int]) -> str:
    shown = " → ".join(map(str, values[-MOST_VALUES:]))
    return f"… → {shown}" if values[MOST_VALUES:] else shown


class NationPage(RecordPage):
    """A nation's sheet, with what other records say of it. A part that has nothing to say is hidden."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.places, self.story = LinkLabel(bridge.go), LinkLabel(bridge.go)
        self._places_card, self._story_card = Card(), Card()
        put(self._places_card.body, caption("Places"), self.places, STRETCH)
        put(self._story_card.body, caption("The story of its ratings"), self.story, STRETCH)
        self._below = holder(row(self._places_card, self._story_card, spacing=12))
        self.foot.insertWidget(0, self._below)
        self._shown_for: object = None

    def sheet_to_show(self, record: Record) -> Sheet:
        """Leave out Leaning, which the page shows at its top."""
        sheet = super().sheet_to_show(record)
        sections = (
            replace(one, when="never") if [field.key for field in one.fields] == [storage.LEANING] else one
            for one in sheet.sections
        )
        return replace(sheet, sections=tuple(sections))

    def add_actions(self) -> None:
        go = self.bridge.go
        self.map = RegionMap("Where it lies")
        self.map.setFixedSize(*MAP_SIZE)
        self.map.picked.connect(self._open_region)
        self._has_map = False
        self.ruler, self.wars, self.schemes = LinkLabel(go), LinkLabel(go), LinkLabel(go)
        self.leaning = Label(ink="gm", wrap=True)
        less = Button("−", partial(self._lean, -1), hint="Lean toward the rivals")
        more = Button("+", partial(self._lean, 1), hint="Lean toward our team")
        line = row(less, more, self.leaning, spacing=6)
        line.setStretch(2, 1)
        self._leaning_line = holder(line)
        words = column(self.ruler, self.wars, self._leaning_line, self.schemes, STRETCH, spacing=8)
        self.overview = Card()
        both = row(words, self.map, spacing=16)
        both.setStretch(0, 1)
        put(self.overview.body, both)
        put(self.scroll_area.body, self.overview)

    def _open_region(self, region: Region) -> None:
        is_own = region.nation == self.binding.record.id
        if target := region.record if is_own else region.nation:
            self.bridge.go(record_location(target))

    def _lean(self, step: int) -> None:
        most = self.campaign.rules.number("contest.leaning")
        self.binding.set(_LEANING, min(max(storage.leaning(self.binding.record) + step, -most), most))

    def display(self, name: str) -> None:
        self._shown_for = None
        super().display(name)

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() != {self.binding.record.id}:
            self._shown_for = None
        super().refresh(changes)

    def update_own_parts(self) -> None:
        nation = resolved(self.campaign, self.binding.record)
        state = {key: value for key, value in nation.fields.items() if key != "trouble"}
        if state == self._shown_for:  # The GM is typing.
            return
        self._shown_for = state
        self._show_overview(nation)
        places, story = self._places_html(nation), self._story_html(nation)
        self.places.setText(places)
        self.story.setText(story)
        self._places_card.setVisible(bool(places))
        self._story_card.setVisible(bool(story))
        self._below.setVisible(bool(places or story))

    def _show_overview(self, nation: Record) -> None:
        in_contest = storage.is_started(self.campaign) or storage.LEANING in nation.fields
        self.ruler.set_text_or_hide(ruler := self._ruler_html(nation))
        self.wars.set_text_or_hide(wars := self._wars_html(nation))
        self.schemes.set_text_or_hide(self._schemes_html(nation) if in_contest else "")
        self._leaning_line.setVisible(in_contest)
        if in_contest:
            self.leaning.setText(self._leaning_words(nation))
        self._show_map(nation)
        self.overview.setVisible(bool(ruler or wars or in_contest or self._has_map))

    def _show_map(self, nation: Record) -> None:
        campaign, self._has_map = self.campaign, False
        if chart := regions.world_map(campaign, nation.id):
            world, found = chart
            if picture := campaign.read.thumbnail(str(world.fields.get("portrait"))):
                tints = {one.nation: _OWN_TINT if one.nation == nation.id else _OTHER_TINT for one in found}
                self.map.show_map(picture, found, tints)
                self._has_map = True
        self._fit_map()

    def _fit_map(self) -> None:
        self.map.setVisible(self._has_map and self.width() >= NARROW)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_map()

    def _ruler_html(self, nation: Record) -> str:
        ruler = self.campaign.read.get(str(nation.fields.get("ruler")))
        if not ruler or ruler.trashed:
            return ""
        status = ruler.fields.get("status")
        gone = coloured(f" ({escape(str(status).lower())})", "hurt") if status in DEPARTED else ""
        return (
            f"<b>Ruled by {_link(ruler)}</b>{gone}<br>{coloured(escape(nations.first_words(ruler)), 'muted')}"
        )

    def _wars_html(self, nation: Record) -> str:
        return "<br>".join(
            f"<b>{coloured('At war', 'hurt')} with {_link(self.campaign.record(war.defender))}</b>: "
            f"{war.won} won, {war.lost} lost, {war.undecided} undecided"
            for war in storage.wars_of(self.campaign, nation)
        )

    def _leaning_words(self, nation: Record) -> str:
        if not (value := storage.leaning(nation)):
            return "Leaning 0, neither way · GM only"
        team = storage.team(self.campaign, OURS if value > 0 else THEIRS)
        toward = team.title if team else "our team" if value > 0 else "the rivals"
        return f"Leaning {signed(value)}, toward {toward} · GM only"

    def _schemes_html(self, nation: Record) -> str:
        lines = []
        for scheme in race.schemes(self.campaign):
            if (clock := scheme.clock).against == nation.id:
                words = f": {clock.name}, {clock.count} of {clock.size}{' · secret' if clock.secret else ''}"
                lines.append(
                    f"Scheme of {_link(scheme.champion)}"
                    + coloured(escape(words), "gm" if clock.secret else "text")
                )
        return "<br>".join(lines)

    def _places_html(self, nation: Record) -> str:
        groups, lines = nations.places_of(self.campaign, nation), []
        for group in groups[:MOST_AREAS]:
            area = [f"<b>{_link(group.area)}</b>"] if group.area else []
            lines.append(": ".join(filter(None, (*area, _links(group.places)))))
        if rest := groups[MOST_AREAS:]:
            lines.append(f"and {sum(len(group.places) + bool(group.area) for group in rest)} more")
        return "<br>".join(lines)

    def _story_html(self, nation: Record) -> str:
        changes = rating_changes(self.campaign, nation)
        lines = [f"<b>{escape(title)}</b> {_course(values)}" for title, values in changes.items()]
        events = nations.events_in(self.campaign, nation)
        for event in events[:MOST_EVENTS]:
            lines.append(f"{coloured(escape(event.fields['date']), 'muted')} &nbsp;{_link(event)}")
        if earlier := events[MOST_EVENTS:]:
            lines.append(f'<a href="timeline">{len(earlier)} earlier, in the timeline</a>')
        return "<br>".join(lines)
