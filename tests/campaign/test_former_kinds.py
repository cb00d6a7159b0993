"""A record whose kind has changed keeps fields that its new sheet lacks, and may lack those that it has."""

from pantheon_desktop.campaign import kind_changes, relations
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.campaign.world.map_requests import request_for
from tests.helpers import add


def test_a_former_kinds_relation_is_no_secret_to_reveal(campaign):
    holder = add(campaign, "character", "Mara", shared=True)
    lamp = add(campaign, "item", "Lamp", shared=True, holder=holder.id)
    kind_changes.change_kind(campaign, [lamp.id], "place")
    assert [relation.key for relation in relations.of(campaign, holder.id)] == ["holder"]
    assert reveals.secrets_of(campaign, campaign.record(holder.id)) == []


def test_a_map_or_a_nation_that_was_an_item_needs_no_place_or_blazon(campaign):
    holder, chart = add(campaign, "character", "Mara"), add(campaign, "map", "Coast")
    for kind in ("map", "nation"):
        changed = add(campaign, "item", f"Old {kind}", holder=holder.id)
        kind_changes.change_kind(campaign, [changed.id], kind)
    assert maps.pins(campaign, chart) == []
    assert request_for(campaign, [changed.id], 1, 3).blazons == frozenset()
