"""Every drawn map is sound, and agrees with the words that it was drawn from."""

import io
import os
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageStat

from pantheon_desktop.mapmaking.geography import Geography, spot_of
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.mapmaking.naming import Namer
from pantheon_desktop.mapmaking.request import ERAS, LANDS, MapRequest, NationBrief, OwnPlace, land_in
from pantheon_desktop.model.borders import touching
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.polygons import contains
from pantheon_desktop.model.regions import Region

COUNTS = (1, 2, 3, 6, 6, 9, 14, 40)
SEEDS = range(int(os.environ.get("MAP_RUNS", len(COUNTS))))


def request_of(seed):
    random, count = Random(seed), COUNTS[seed % len(COUNTS)]
    nations = tuple(
        NationBrief(
            random.choice((*LANDS, "islands", "")),
            random.choice(("", "Human", "Elf", "Dwarf", "Halfling", "Orc")),
            ((at + random.randrange(1, count)) % count,) if count > 1 else (),
        )
        for at in range(count)
    )
    return MapRequest(seed, seed % 6 + 1, nations)


@cache
def world_of(seed):
    request = request_of(seed)
    geography = Geography(request)
    namer = Namer(request, geography)
    return geography, namer.places(), namer.provinces()


@pytest.mark.parametrize("seed", SEEDS)
def test_each_nation_has_land_with_a_capital_and_a_holy_place_on_it(seed):
    geography, places, provinces = world_of(seed)
    everyone = list(range(len(geography.nations)))
    assert sorted(place.nation for place in places if place.is_capital) == everyone
    assert sorted(place.nation for place in places if place.type == "Holy place") == everyone
    for place in places:
        holders = [at for at, province in enumerate(provinces) if contains(province.outline, place.spot)]
        assert holders == [place.province]
        assert provinces[place.province].nation == place.nation


@pytest.mark.parametrize("seed", SEEDS)
def test_no_town_or_road_is_in_the_water_and_ports_are_beside_it(seed):
    geography, places, _ = world_of(seed)
    dry = geography.territory.land - geography.terrain.lakes
    assert dry.issuperset([site.cell for site in geography.sites])
    assert all(dry.issuperset(road) for road in geography.roads)
    assert all(geography.terrain.inland[site.cell] == 1 for site in geography.sites if site.type == "Port")
    assert len({place.spot for place in places}) == len(places)


@pytest.mark.parametrize("seed", SEEDS)
def test_rivers_run_downhill_to_the_sea_or_another_river(seed):
    terrain = world_of(seed)[0].terrain
    for at, river in enumerate(terrain.rivers):
        heights = [terrain.height.get(cell, -99) for cell in river]
        assert heights == sorted(heights, reverse=True)
        assert river[-1] not in terrain.land or any(river[-1] in other for other in terrain.rivers[:at])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_land_agrees_with_the_words(seed):
    geography, _, provinces = world_of(seed)
    terrain = geography.terrain
    regions = [Region(province.outline, nation=province.nation) for province in provinces]
    bordering = {frozenset((one.nation, other.nation)) for one, other in touching(regions)}
    coastal = {nation for cell, nation in terrain.nation.items() if terrain.inland[cell] == 1}
    for at, nation in enumerate(geography.nations):
        home = terrain.homes[at]
        covers = {terrain.cover[cell] for cell in home}
        wanted = {
            "mountains": "mountain",
            "lakes": "lake",
            "forest": "forest",
            "desert": "desert",
            "marsh": "marsh",
        }
        if nation.land in wanted:
            assert wanted[nation.land] in covers
        if nation.land == "valley":
            assert terrain.wet.intersection(home)
        if nation.land == "coast":
            assert at in coastal
        if nation.land == "islands":
            assert len(geography.mesh.pieces(home)) > 1
            assert not any(at in pair for pair in bordering)
        for rival in nation.rivals:
            assert frozenset((at, rival)) in bordering or {at, rival} <= coastal


@pytest.mark.parametrize("seed", SEEDS)
def test_no_name_or_sentence_repeats(seed):
    _, places, provinces = world_of(seed)
    everything = (*places, *provinces)
    sentences = [part for place in everything for part in place.text.rstrip(".").split(". ") if part]
    for words in ([place.name for place in everything], sentences):
        assert [word for word, count in Counter(words).items() if count > 1] == []
    if len(request_of(seed).nations) <= 14:
        assert all(place.text for place in everything)


def test_the_same_seed_gives_the_same_map_in_another_process():
    request = MapRequest(7, 3, (NationBrief("islands", rivals=(1,)), NationBrief(wants_arms=True)))
    script = (
        "import pickle, sys; from pantheon_desktop.mapmaking.maps import draw_map;"
        "pickle.dump(draw_map(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(request), capture_output=True, check=True
    )
    assert pickle.loads(run.stdout) == draw_map(request)
    assert Geography(request).borders != Geography(MapRequest(8, 3, request.nations)).borders


@pytest.mark.parametrize("era", ERAS)
def test_in_grey_the_sea_is_darker_than_open_land(era):
    request = MapRequest(era, era, (NationBrief("plain"), NationBrief("grass"), NationBrief("desert")))
    drawn = draw_map(request)
    grey = Image.open(io.BytesIO(drawn.thumbnail)).convert("L")
    land = Image.new("1", grey.size)
    for province in drawn.provinces:
        ImageDraw.Draw(land).polygon(
            [(x * grey.width / SPAN, y * grey.height / SPAN) for x, y in province.outline], 1
        )
    open_sea = grey.crop((17, 20, 22, grey.height - 20))
    assert ImageStat.Stat(grey, land).median[0] - ImageStat.Stat(open_sea).median[0] >= 25


def test_no_road_leads_to_a_secret_town():
    places = tuple(OwnPlace(str(at), f"Town {at}", "Town", is_secret=at == 0) for at in range(6))
    geography = Geography(MapRequest(1, 1, (NationBrief("plain", places=places),)))
    ends = {cell for road in geography.roads for cell in (road[0], road[-1])}
    reached = {cell for road in geography.roads for cell in road}
    secret, *others = (site.cell for site in geography.sites if site.own)
    assert secret not in ends
    assert reached.issuperset(others)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_roads_and_fields_also_lead_to_nameless_hamlets_so_they_do_not_betray_a_town_hidden_later(seed):
    geography = Geography(request_of(seed))
    hamlets = {site.cell for site in geography.hamlets}
    reached = {cell for road in geography.roads for cell in road}
    assert hamlets.isdisjoint(site.cell for site in geography.sites)
    assert hamlets <= {site.cell for site in geography.painted_towns}
    assert len(hamlets & reached) >= len(geography.painted_towns) / 6


@pytest.mark.parametrize("seed", range(12))
def test_water_that_land_encloses_is_not_painted_as_an_island(seed):
    geography = Geography(MapRequest(seed, 1, (NationBrief("islands"), NationBrief("marsh"), NationBrief())))
    coasts = [tuple(map(spot_of, coast)) for coast in geography.coasts]
    assert not [one for one in coasts for other in coasts if one != other and contains(other, one[0])]


def test_sixty_crowded_nations_fit_and_more_are_refused():
    kinds = ["Province"] * 9 + ["Port", "Village", "Lair", ""] * 5
    nations = tuple(
        NationBrief(
            LANDS[at % len(LANDS)],
            places=tuple(OwnPlace(f"{at} {k}", "", kind) for k, kind in enumerate(kinds)),
        )
        for at in range(60)
    )
    assert all(Geography(MapRequest(1, 1, nations)).terrain.homes)
    with pytest.raises(UserError, match="1 to 60 nations, not 61"):
        draw_map(MapRequest(1, 1, (*nations, NationBrief())))


@pytest.mark.parametrize(
    ("words", "land"),
    [
        ("A chain of volcanic ISLANDS", "islands"),
        ("A plain strewn with ruins", "ruins"),
        ("Forests below the mountains", "forest"),
        ("Its people complain of the bayonet", ""),
    ],
)
def test_the_land_is_read_from_a_description(words, land):
    assert land_in(words) == land
