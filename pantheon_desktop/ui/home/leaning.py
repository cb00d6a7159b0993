"""Which way each nation leans, on the map and in figures."""

from pantheon_desktop.campaign.contest import storage
from pantheon_desktop.campaign.world import regions
from pantheon_desktop.model.regions import Region
from pantheon_desktop.model.text import signed
from pantheon_desktop.ui.common.region_map import RegionMap
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, put
from pantheon_desktop.ui.kit.widgets import Card, Label, LinkLabel

# From the rivals' red to the players' blue. A map is light in either theme.
TINTS = ("#8f1408", "#c8452f", "#e8a08c", "#d8d4c8", "#8fbbe0", "#3a7fc8", "#123f8c")
MOST_NAMED = 12


def leaning_card(bridge: CampaignBridge) -> Card:
    campaign, card = bridge.campaign, Card()
    nations = campaign.read.records(["nation"])
    leanings = {nation.id: storage.leaning(nation) for nation in nations}
    put(card.body, Label("Leaning · blue is ours, red theirs", "caption", "muted", wrap=True))

    def open_nation(region: Region) -> None:
        if region.nation:
            bridge.go(record_location(region.nation))

    if chart := regions.world_map(campaign):
        world, lands = chart
        if picture := campaign.read.thumbnail(str(world.fields.get("portrait"))):
            view = RegionMap("The nations by Leaning")
            tints = {key: TINTS[min(max(value, -3), 3) + 3] for key, value in leanings.items()}
            notes = {key: f"Leaning {signed(value) if value else 0}" for key, value in leanings.items()}
            view.show_map(picture, lands, tints, notes)
            view.picked.connect(open_nation)
            view.setFixedHeight(210)
            put(card.body, view)
    for value in sorted(set(leanings.values()), reverse=True):
        links = [(record_location(one.id), one.title) for one in nations if leanings[one.id] == value]
        more = f" and {len(links) - MOST_NAMED} more" if links[MOST_NAMED:] else ""
        line = LinkLabel(bridge.go, "small")
        heading = f"{'Ours' if value > 0 else 'Theirs'} {signed(value)}" if value else "Neither way"
        line.show_links(links[:MOST_NAMED], f"{heading}: ", more)
        put(card.body, line)
    for war in storage.wars_among(nations)[:MOST_NAMED]:
        words = f"At war: {campaign.name_of(war.attacker)} and {campaign.name_of(war.defender)}"
        put(card.body, Label(words, "small", "hurt", True))
    put(card.body, STRETCH)
    return card
