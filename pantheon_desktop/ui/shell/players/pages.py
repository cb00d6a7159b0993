"""The pages of the window that is turned to the players. Their campaign has no secrets; these only tidy up."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF

from pantheon_desktop.campaign.play import ledgers
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign, public_sheet
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.maps import Pin, pins_in, scale_of
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.regions import titled_regions
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.creation.draft_page import DraftPage
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LinkLabel, caption
from pantheon_desktop.ui.party.item_list import add_items
from pantheon_desktop.ui.sheet.connections import Connections
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.record_page import RecordPage

MOST_HEROES = 30


class _HeroBinding(Binding):
    """A binding that saves through the part of the campaign that players may edit."""

    def __init__(self, bridge: CampaignBridge, record: Record) -> None:
        super().__init__(bridge, record)
        assert isinstance(self.campaign, PlayersCampaign)
        self.campaign = self.campaign.for_heroes()


class SharedPage(RecordPage):
    """A shared record's page, for reading."""

    has_own_parts = False
    folds_blank_sheet = True

    def sheet_to_show(self, record: Record) -> Sheet:
        return public_sheet(load_sheet(record.sheet))

    def decorate(self, card: SectionCard) -> None:
        add_items(card)

    def add_footer(self) -> None:
        self.body.setPlaceholderText("")
        self.connections = Connections(self.binding, offers_commands=False)
        put(self.foot, self.connections)

    def selection(self) -> list[str]:
        return [self.binding.record.id]

    def update_own_parts(self) -> None:
        self.name.setPlaceholderText(self.binding.record.title)


class HeroPage(SharedPage):
    """A hero's page, which players may edit."""

    binding_type = _HeroBinding

    def decorate(self, card: SectionCard) -> None:
        super().decorate(card)
        if any(field.key == self.campaign.system.currency for field in card.section.fields):
            put(card.top, Button("Spend…", partial(self._command, "open_ledger"), "link"))


class HeroDraftPage(DraftPage):
    """The page on which a player makes a hero."""

    binding_type = _HeroBinding


class _Map(MapView):
    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.setFixedHeight(440)

    def click(self, point: QPointF) -> None:
        if (pin := self.pin_at(point)) and is_id(pin.record):
            self._bridge.go(record_location(pin.record))


class SharedMapPage(SharedPage):
    """A shared map's page, with its pins as links."""

    def add_actions(self) -> None:
        self.map, self._picture = _Map(self.bridge), ""
        self._key = LinkLabel(self.bridge.go)
        put(self.scroll_area.body, self.map, self._key)

    def _titled(self, pin: Pin) -> Pin:
        return replace(pin, title=flattened(pin.label) or self.binding.readable(pin.record))

    def update_own_parts(self) -> None:
        super().update_own_parts()
        fields = self.binding.record.fields
        if (picture := str(fields.get("portrait", ""))) != self._picture:
            self._picture = picture
            self.map.show_picture(*(self.campaign.read.picture(picture) or (b"", b"")))
        pins = [self._titled(pin) for pin in pins_in(fields)]
        self.map.setVisible(bool(picture))
        self.map.show_regions(titled_regions(fields, self.binding.readable))
        self.map.show_pins(pins, scale_of(fields))
        self._key.show_links((record_location(pin.record), pin.title) for pin in pins if is_id(pin.record))


class SharedFilePage(SharedPage):
    """A shared file's page, on which a PDF can be read."""

    def add_actions(self) -> None:
        from pantheon_desktop.ui.files.viewer import FileViewer

        self.viewer = FileViewer(self.bridge, self.binding.record)
        self.viewer.setFixedHeight(500)
        put(self.scroll_area.body, self.viewer)

    def update_own_parts(self) -> None:
        super().update_own_parts()
        self.viewer.display(self.binding.record)

    def show_heading(self, words: str) -> None:
        if not self.viewer.go_to(words):
            super().show_heading(words)


class PlayersHome(ScrollingPage):
    """The players' home page, which lists the party."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._heroes = column(spacing=10)
        make = Button("Make a hero", partial(bridge.command_wanted.emit, "guided_character"), "primary")
        make.setEnabled(isinstance(self.campaign, PlayersCampaign) and self.campaign.for_heroes().writable)
        intro = Label(
            "All that the heroes know of the world is in the list, and can be searched.",
            ink="muted",
            wrap=True,
        )
        heading = row(caption("The party"), STRETCH, make, margins=(0, 10, 0, 0))
        put(
            self.scroll_area.body,
            Label(self.campaign.title, "title", wrap=True),
            intro,
            heading,
            self._heroes,
            STRETCH,
        )

    def _spend(self, hero_id: str) -> None:
        self.bridge.go(record_location(hero_id))
        self.bridge.command_wanted.emit("open_ledger")

    def _card(self, hero: Record) -> Card:
        card, name = Card(), LinkLabel(self.bridge.go, "heading")
        name.show_links([(record_location(hero.id), hero.title)])
        line = row(name)
        line.setStretch(0, 1)
        if field := load_sheet(hero.sheet).fields.get(self.campaign.system.currency):
            funds = f"{field.title}: {ledgers.balance(self.campaign, hero, field.key)}"
            spend = Button("Spend…", partial(self._spend, hero.id))
            spend.setAccessibleName(f"Spend for {hero.title}")
            put(line, Label(funds, ink="muted"), spend)
        put(card.body, line)
        if story := shortened(flattened(hero.body[:600]), 200):
            put(card.body, Label(story, ink="muted", wrap=True))
        return card

    def display(self, name: str) -> None:
        clear(self._heroes)
        heroes = self.campaign.read.records(["party"])[:MOST_HEROES]
        put(self._heroes, *map(self._card, heroes))
        if not heroes:
            put(self._heroes, Label("No heroes yet.", ink="muted"))

    def refresh(self, changes: ChangeSet) -> None:
        if "party" in changes.shelves:
            self.display("")
