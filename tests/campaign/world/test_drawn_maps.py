from contextlib import closing

import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.views import gm_view, player_view
from pantheon_desktop.campaign import merging, records
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.campaign.world import drawn_maps, maps, regions
from pantheon_desktop.campaign.world.map_requests import request_for
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.model.political_map import nation_tints
from pantheon_desktop.model.regions import region_at, regions_in, with_nations


@pytest.fixture
def add(campaign):
    def add(kind, name, fields=None, body="", shared=True, **parts):
        with campaign.edit("Add") as edit:
            return records.create(edit, kind, name, fields, body, shared=shared, **parts).id

    return add


def draw(campaign, ids, seed=1):
    return draw_map(request_for(campaign, ids, seed, 3))


def names(campaign):
    return sorted(entry.name for entry in campaign.read.summaries(["place", "map"]))


def test_a_map_with_its_places_borders_and_arms_is_one_undo_step(campaign, add):
    known = add("nation", "Orm")
    hidden = add("nation", "Vey", {"rivals": [{"nation": known}], "capital": "Old Vey"}, shared=False)
    drawn = draw(campaign, [known, hidden])
    record = campaign.record(drawn_maps.accept_map(campaign, drawn, [known, hidden], shared=True))
    lands, pins = regions.regions(campaign, record), maps.pins(campaign, record)
    assert (len(lands), len(pins)) == (len(drawn.provinces), len(drawn.places))
    for pin in pins:
        place, land = campaign.record(pin.record), region_at(lands, (pin.x, pin.y))
        assert (place.parent, place.fields["nation"]) == (land.record, land.nation)
        assert pin.hidden == land.hidden == (land.nation == hidden)
    capitals = [campaign.record(campaign.record(nation).fields["capital"]) for nation in (known, hidden)]
    assert capitals[1].name == "Old Vey"
    assert {pin.record for pin in pins if pin.icon == "castle"} == {capital.id for capital in capitals}
    assert all(campaign.record(nation).fields["portrait"] for nation in (known, hidden))
    campaign.undo()
    assert names(campaign) == []
    assert campaign.record(known).fields.keys().isdisjoint({"capital", "portrait", "blazon"})


def test_a_nations_own_places_go_on_the_map_and_drawing_again_adds_no_second_set(campaign, add):
    nation = add("nation", "Orm", body="A forest.")
    city = add("place", "Ormburg", {"type": "city", "nation": nation})
    add("place", "The Three Eels", parent=city)
    add("place", "Elsewhere", {"type": "Town"})
    first = drawn_maps.accept_map(campaign, draw(campaign, [nation]), [nation], shared=True)
    pinned = {pin.title for pin in maps.pins(campaign, campaign.record(first))}
    assert pinned & {"Ormburg", "The Three Eels", "Elsewhere"} == {"Ormburg"}
    assert campaign.record(nation).fields["capital"] == city
    before, arms = names(campaign), campaign.record(nation).fields["portrait"]
    again = draw(campaign, [nation], 2)
    second = drawn_maps.accept_map(campaign, again, [nation], True, replaces=drawn_maps.earlier_map(campaign))
    assert names(campaign) == before
    assert {pin.title for pin in maps.pins(campaign, campaign.record(second))} == pinned
    assert campaign.record(first).trashed
    assert campaign.record(nation).fields["portrait"] == arms


def test_a_capital_whose_name_two_places_share_is_the_nations_own(campaign, add):
    add("place", "Belin")
    own = add("place", "Belin", {"nation": "Orm"})
    nation = add("nation", "Orm", {"capital": "Belin"})
    (brief,) = request_for(campaign, [nation], 1, 3).nations
    assert [(place.id, place.is_capital) for place in brief.places] == [(own, True)]


def test_the_picture_tells_no_name_and_no_secret(campaign, add):
    nation = add("nation", "Orm", body="%%Under it lies a desert.%% Its forests are old.")
    add("place", "The Hidden City", {"type": "City", "nation": nation}, shared=False)
    request = request_for(campaign, [nation], 1, 3)
    (brief,) = request.nations
    (place,) = brief.places
    assert (brief.land, place.is_secret, place.is_capital) == ("forest", True, False)
    renamed = replace(request, nations=(replace(brief, places=(replace(place, name="Another name"),)),))
    assert draw_map(renamed).picture == draw_map(request).picture


def test_merged_nations_and_provinces_keep_their_land_and_the_past_keeps_its_borders(campaign, add):
    orm, vey = add("nation", "Orm"), add("nation", "Vey")
    map_id = drawn_maps.accept_map(campaign, draw(campaign, [orm, vey]), [orm, vey], shared=True)

    def lands(of):
        return regions.regions(of, of.record(map_id))

    before, pins = lands(campaign), len(maps.pins(campaign, campaign.record(map_id)))
    game_sessions.start(campaign, None, [])
    session_id = campaign.session_id
    game_sessions.end(campaign, session_id)
    merging.merge(campaign, vey, orm)
    merging.merge(campaign, before[0].record, before[1].record)
    after = lands(campaign)
    assert [land.points for land in after] == [land.points for land in before]
    assert {land.nation for land in after} == {orm} and after[0].record == before[1].record
    assert len(maps.pins(campaign, campaign.record(map_id))) == pins
    with closing(past.as_of(campaign, past.end_of(campaign, session_id))) as then:
        assert lands(then) == before


def test_tints_outlast_a_rename_and_a_merge_which_leaves_one_castle_to_a_nation(campaign, add):
    ids = [add("nation", name) for name in ("Orm", "Vey", "Ash", "Dun", "Kell", "Morrow")]
    map_id = drawn_maps.accept_map(campaign, draw(campaign, ids), ids, shared=True)

    def tints():
        return nation_tints(regions.regions(campaign, campaign.record(map_id)))

    def castles():
        return {pin.record for pin in maps.pins(campaign, campaign.record(map_id)) if pin.icon == "castle"}

    before, capitals = tints(), [campaign.record(key).fields["capital"] for key in ids]
    assert len(set(before.values())) == 6
    with campaign.edit("Rename") as edit:
        for at, key in enumerate(ids):
            records.update(edit, key, name=f"Land {9 - at}")
    merging.merge(campaign, ids[0], ids[1])
    assert tints() == {key: before[key] for key in ids[1:]}
    assert (
        nation_tints(regions_in(with_nations(campaign.record(map_id).fields, campaign.read.get))) == tints()
    )
    assert castles() == set(capitals[1:]) and "tint" not in campaign.record(ids[1]).body
    campaign.undo()
    assert (tints(), castles()) == (before, set(capitals))


def test_the_title_is_the_worlds_name_if_it_can_be_set(campaign, add):
    orm = add("nation", "Orm")
    plain = draw(campaign, [orm])
    map_id = drawn_maps.accept_map(campaign, plain, [orm], shared=True)
    with campaign.edit("Rename") as edit:
        records.update(edit, map_id, name="Anwold")
    assert request_for(campaign, [orm], 1, 3).title == "Anwold"
    named, foreign = (draw_map(replace(plain.request, title=title)) for title in ("Anwold", "世界"))
    assert named.picture != plain.picture == foreign.picture
    assert named.places == plain.places


@pytest.mark.parametrize("is_known", [True, False])
def test_the_castle_follows_a_new_capital_if_the_players_can_read_of_it(campaign, add, is_known):
    orm = add("nation", "Orm")
    map_id = drawn_maps.accept_map(campaign, draw(campaign, [orm]), [orm], shared=True)

    def signs():
        return {pin.record: pin.icon for pin in maps.pins(campaign, campaign.record(map_id))}

    def move_to(place):
        with campaign.edit("Move") as edit:
            records.update(edit, orm, {"capital": place}, shared=is_known)

    before, old = signs(), campaign.record(orm).fields["capital"]
    new = next(place for place in before if place != old)
    move_to(new)
    assert signs() == (before | {old: "town", new: "castle"} if is_known else before)
    move_to(old)
    assert signs() == before


def test_the_players_map_has_the_gms_tints_after_a_rename(campaign, add):
    ids = [add("nation", name) for name in ("Orm", "Vey", "Ash")]
    map_id = drawn_maps.accept_map(campaign, draw(campaign, ids), ids, shared=True)
    with campaign.edit("Rename") as edit:
        for at, key in enumerate(ids):
            records.update(edit, key, name=f"Land {at}")
    gms, theirs = (view(campaign.record(map_id), campaign.read).fields for view in (gm_view, player_view))
    assert nation_tints(regions_in(theirs)) == nation_tints(regions_in(gms))
