import pypdfium2
import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.audience.views import gm_view, player_view
from pantheon_desktop.campaign import merging, records, relation_rewrites
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.world import fog, maps, regions
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.exports import ExportRequest, export
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fog import WHOLE_MAP, FogShape, fog_in, is_covered
from pantheon_desktop.model.political_map import political_map
from pantheon_desktop.model.polygons import rectangle
from pantheon_desktop.model.region_corners import with_corner_added, with_corner_moved
from pantheon_desktop.model.regions import Region, regions_in
from pantheon_desktop.store.past import PastStore
from tests.audience.world import picture
from tests.helpers import add, change, id_of, pages_of, printed, text_of

STRIPS = {"Westmark": (1000, 4000), "Midmark": (4000, 6000), "Eastmark": (6000, 9000)}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "Marches.pantheon", "pantheon") as made:
        karth, ossory = (add(made, "nation", name, shared=True) for name in ("Karth", "Ossory"))
        chart = add(made, "map", "Chart", shared=True, portrait=keep_picture(made, picture(300, 200)))
        for name, (left, right) in STRIPS.items():
            place = add(made, "place", name, shared=True, nation=(ossory if left > 5000 else karth).id)
            regions.add_region(made, chart.id, Region(rectangle((left, 1000), (right, 9000)), place.id))
        yield made


def chart(campaign):
    return records.find(campaign, "Chart")


def shown(campaign):
    return regions.regions(campaign, chart(campaign))


def frontiers(found):
    return [line[0][0] for sort, line in political_map(found).lines if sort == "frontier"]


def players_regions(campaign):
    return regions_in(player_view(chart(campaign), campaign.read).fields)


def covered(campaign, *spots):
    return [is_covered(fog.fog_of(campaign, chart(campaign)), spot) for spot in spots]


def test_the_frontier_moves_when_a_province_changes_hands(campaign):
    assert frontiers(shown(campaign)) == [6000]
    change(campaign, records.find(campaign, "Midmark"), {"nation": id_of(campaign, "Ossory")})
    for found in (
        shown(campaign),
        players_regions(campaign),
        regions_in(gm_view(chart(campaign), campaign.read).fields),
    ):
        assert frontiers(found) == [4000]
    assert "OSSORY" in text_of(printed(campaign, chart(campaign)).pdf)
    campaign.undo()
    assert frontiers(shown(campaign)) == [6000]


def test_borders_and_fog_are_as_they_were_in_the_past(campaign):
    then = campaign.journal.position()
    change(campaign, records.find(campaign, "Midmark"), {"nation": id_of(campaign, "Ossory")})
    fog.set_all(campaign, chart(campaign).id, revealed=False)
    with Campaign(PastStore(campaign.read, then), is_copy=True) as past:
        assert frontiers(shown(past)) == [6000] and covered(past, (1, 1)) == [False]


def test_players_do_not_learn_a_hidden_nation_from_a_region(campaign):
    change(campaign, records.find(campaign, "Ossory"), shared=False)
    change(campaign, records.find(campaign, "Midmark"), {"kept_from_players": ["nation"]})
    assert [region.nation for region in players_regions(campaign)] == ["Karth", "", ""]


def test_regions_follow_renames_merges_and_the_trash(campaign):
    change(campaign, records.find(campaign, "Westmark"), name="Farmark")
    merging.merge(campaign, id_of(campaign, "Midmark"), id_of(campaign, "Farmark"))
    assert [region.title for region in shown(campaign)] == ["Farmark", "Farmark", "Eastmark"]
    change(campaign, records.find(campaign, "Eastmark"), trashed=True)
    printed_for_gm = regions_in(gm_view(chart(campaign), campaign.read).fields)
    assert len(shown(campaign)) == len(players_regions(campaign)) == len(printed_for_gm) == 2


def test_a_shared_corner_or_edge_moves_in_both_neighbours(campaign):
    moved = with_corner_moved(shown(campaign), (6000, 1000), (7000, 1000))
    regions.change_regions(campaign, chart(campaign).id, moved)
    bent = with_corner_added(shown(campaign), ((7000, 1000), (6000, 9000)), (8000, 5000))
    assert [region.title for region in bent] == ["Midmark", "Eastmark"]
    regions.change_regions(campaign, chart(campaign).id, bent)
    [frontier] = [line for sort, line in political_map(shown(campaign)).lines if sort == "frontier"]
    assert frontier == ((7000, 1000), (8000, 5000), (6000, 9000))


def test_corners_are_not_searched(campaign):
    assert campaign.read.select("SELECT 1 FROM text_search WHERE text_search MATCH '9000'") == []


def test_a_closet_stays_hidden_when_its_room_is_revealed(campaign):
    key = chart(campaign).id
    regions.add_region(campaign, key, Region(rectangle((1500, 1500), (2000, 2000))))
    maps.add_pin(campaign, key, (1700, 1700), label="Gold", secret=False)
    maps.add_pin(campaign, key, (3000, 3000), label="Well", secret=False)
    fog.set_all(campaign, key, revealed=False)
    fog.set_region(campaign, key, shown(campaign)[0], revealed=True)
    assert covered(campaign, (1700, 1700), (3000, 3000), (5000, 3000)) == [True, False, True]
    known = PlayerFilter(campaign.read).record(chart(campaign)).fields
    assert [pin["label"] for pin in known["pins"]] == ["Well"] and "fog" not in known
    assert [region.title for region in players_regions(campaign)] == ["Westmark"]
    campaign.undo()
    assert covered(campaign, (3000, 3000)) == [True]


def test_fog_follows_a_region_that_is_reshaped_and_outlasts_it(campaign):
    key, east = chart(campaign).id, shown(campaign)[2]
    fog.set_region(campaign, key, east, revealed=False)
    regions.change_regions(
        campaign, key, [east := replace(east, points=rectangle((6000, 1000), (9900, 9000)))]
    )
    regions.remove_region(campaign, key, east)
    assert covered(campaign, (9500, 5000), (5000, 5000)) == [True, False]


def test_fog_stays_on_a_picture_through_copies_merges_and_the_trash(campaign):
    key, digest = chart(campaign).id, chart(campaign).fields["portrait"]
    fog.set_all(campaign, key, revealed=False)
    twin = records.duplicate(campaign, key)
    fog.set_region(campaign, key, shown(campaign)[0], revealed=True)
    assert covered(campaign, (3000, 3000), (5000, 3000)) == [False, True]
    seen = PlayerPictures(campaign.read).picture(digest)
    assert seen != campaign.read.picture(digest)
    merging.merge(campaign, twin.id, key)
    assert PlayerPictures(campaign.read).picture(digest) == seen
    change(campaign, campaign.record(key), trashed=True)
    assert PlayerPictures(campaign.read).picture(digest) == seen


def test_fog_stays_on_a_maps_former_picture_until_another_map_lifts_it(campaign):
    old = chart(campaign).fields["portrait"]
    fog.set_all(campaign, chart(campaign).id, revealed=False)
    change(campaign, chart(campaign), {"portrait": keep_picture(campaign, picture(600, 400))})
    assert PlayerPictures(campaign.read).picture(old) != campaign.read.picture(old)
    fog.set_all(campaign, add(campaign, "map", "Old chart", portrait=old).id, revealed=True)
    assert PlayerPictures(campaign.read).picture(old) == campaign.read.picture(old)
    assert covered(campaign, (1, 1)) == [True]


def test_an_adventure_is_passed_on_unexplored(campaign):
    fog.set_all(campaign, chart(campaign).id, revealed=False)
    fog.set_region(campaign, chart(campaign).id, shown(campaign)[0], revealed=True)
    passed = relation_rewrites.for_adventure_file(chart(campaign), [id_of(campaign, "Westmark")])
    assert fog_in(passed.fields) == (FogShape(WHOLE_MAP),) and len(regions_in(passed.fields)) == 1


@pytest.mark.parametrize("form", ["json", "markdown", "csv"])
def test_regions_and_fog_survive_export_and_import(campaign, tmp_path, form):
    fog.set_all(campaign, chart(campaign).id, revealed=False)
    fog.add_stroke(campaign, chart(campaign).id, FogShape(((100, 200),), True, (300, 450)))
    export(
        campaign, ExportRequest(form, out := tmp_path / ("out.json" if form == "json" else "out.zip"), False)
    )
    with Campaign.create(tmp_path / "Other.pantheon", "pantheon") as other:
        applying.apply(other, imports.prepare(other, [out], ImportChoices()))
        assert fog_in(chart(other).fields) == fog_in(chart(campaign).fields)
        assert [(r.title, r.nation_title, r.points) for r in shown(other)] == [
            (r.title, r.nation_title, r.points) for r in shown(campaign)
        ]


def test_a_battle_map_has_an_inch_to_the_square(campaign):
    with pytest.raises(UserError, match="Chart: the size of a square is not known"):
        printed(campaign, chart(campaign), layout="battle-map")
    maps.set_scale(campaign, chart(campaign).id, 105, "feet")
    pdf = printed(campaign, chart(campaign), layout="battle-map").pdf
    pages = pages_of(pdf)
    assert len(pages) == 6 and all(name in pages[0] for name in ("A1", "A2", "B1", "3 across, 2 down"))
    with pypdfium2.PdfDocument(pdf) as document:
        left, bottom, right, top = next(
            document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        ).get_bounds()
    assert (right - left, top - bottom) == pytest.approx((21 * 72, 14 * 72))
    maps.set_scale(campaign, chart(campaign).id, None, squares=900)
    with pytest.raises(UserError, match="the most is 300"):
        printed(campaign, chart(campaign), layout="battle-map")
