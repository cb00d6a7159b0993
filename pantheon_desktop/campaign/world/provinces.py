"""The provinces that a war can move, as the campaign's maps give them."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world import regions
from pantheon_desktop.model.borders import touching
from pantheon_desktop.model.maps import pins_in
from pantheon_desktop.model.polygons import contains
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.regions import NATION
from pantheon_desktop.rules.contest.state import Contest, Province


def add_provinces(campaign: Campaign, contest: Contest) -> None:
    """Tell the contest which nations are neighbours, and which provinces each holds."""
    named = (nation.fields.get("capital") for nation in campaign.read.several(contest.nations))
    capitals = {capital for capital in named if is_id(capital)}
    around_capitals = {place for capital in capitals for place in records.ancestry(campaign, capital)}
    for map_record in regions.maps_with_regions(campaign):
        held = [
            region for region in regions.regions(campaign, map_record) if region.nation in contest.nations
        ]
        spots = [(pin.x, pin.y) for pin in pins_in(map_record.fields) if pin.record in capitals]
        for region in held:
            province = contest.provinces.setdefault(region.record, Province(region.record, region.nation))
            # A region that stands for a whole nation has its capital in it too.
            if region.record in (*around_capitals, region.nation) or any(
                contains(region.points, s) for s in spots
            ):
                province.is_capital = True
        for pair in touching(held):
            for one, other in (pair, pair[::-1]):
                contest.provinces[one.record].touches.append(other.record)
                if one.nation != other.nation:
                    contest.nations[one.nation].neighbours.append(other.nation)


def cede(edit: Edit, province_id: str, loser: str, winner: str) -> None:
    """Give a province to the winner, with the loser's places inside it."""
    edit.set(province_id, {NATION: winner})
    for place in edit.campaign.read.referring("place", NATION, loser):
        if province_id in records.ancestry(edit.campaign, place.id):
            edit.set(place.id, {NATION: winner})
