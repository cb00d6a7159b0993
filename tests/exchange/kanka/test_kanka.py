"""Kanka's campaign export."""

import hashlib
import json
import re

import pytest

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import merging, records
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.maps import pins_in
from tests.exchange.kanka.exports import ADMIN, EXPORT, entity
from tests.exchange.players import players_get, share_everything, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, links_of, png, said, write, zipped


def bring_export(campaign, files=EXPORT, name="coast_1.zip", **choices):
    return bring(campaign, write(campaign.path.parent, {name: zipped(files)}) / name, **choices)


@pytest.fixture
def named(campaign):
    return lambda name: records.find(campaign, name)


def test_each_entity_becomes_a_record_of_its_kind(campaign):
    report = bring_export(campaign)
    assert not said(report, "skipped")
    kinds = {record.name: record.kind for record in everything(campaign)}
    assert kinds == {
        **dict.fromkeys(("Mara", "HUSH the spy"), "character"),
        **dict.fromkeys(("Ion", "The Coast"), "place"),
        **dict.fromkeys(("Pilots", "Voss"), "faction"),
        **dict.fromkeys(("sailor", "Selkie", "Tides", "Ages", "Argo", "Log"), "note"),
        **{"Lamp": "item", "Chart": "map", "The lost lamp": "adventure", "The flood": "event"},
        "HUSH13.pdf": "attached-file",
    }
    campaign.undo()
    assert not everything(campaign)


def test_a_character_has_its_text_fields_picture_and_ties(campaign, named):
    report = bring_export(campaign)
    mara = named("Mara")
    assert public_text(mara.body).startswith("Lives in Ion, works for the guild and fears a stranger")
    assert "and 3. See , Youth and (unknown item)." in public_text(mara.body)
    assert "## Appearance\n\n- Hair: Grey" in mara.body and "## Youth\n\nBorn at sea." in mara.body
    assert {"Ion", "Pilots", "Lamp", "HUSH the spy"} <= set(links_of(campaign, "Mara"))
    assert "item 99, which is not in the export" in said(report, "link")
    fields = mara.fields
    assert (fields["title"], fields["boats"], fields["charisma"], fields["status"]) == (
        "Pilot",
        3,
        14,
        "Dead",
    )
    assert fields["portrait"] == hashlib.sha256(png("green")).hexdigest() and mara.tags == ("sailor",)
    assert {"other": named("The Coast").id, "type": "Loves"} in fields["relations"]
    assert named("Ion").parent == named("The Coast").id and named("Ion").fields["type"] == "Port"
    assert named("Pilots").fields["members"][0] == {"who": mara.id, "role": "Pilot"}
    assert named("Pilots").fields["seat"] == named("Ion").id and named("HUSH13.pdf").parent == mara.id
    assert named("The flood").fields["kanka_date"] == "Long ago" and "Date" in said(report, "value")


def test_markers_are_counted_from_the_bottom_left(campaign, named):
    bring_export(campaign)
    chart = named("Chart").fields
    first, *others = pins_in(chart)
    assert (first.record, first.x, first.y, first.icon) == (named("Ion").id, 2500, 2500, "port")
    assert [pin.secret for pin in (first, *others)] == [False, True, True, True]
    assert chart["regions"] == [{"label": "Marsh", "points": "0,10000 0,0 10000,0"}]


def test_a_map_without_a_size_takes_its_pictures(campaign, named):
    markers = [{"name": "Well", "latitude": 2, "longitude": 2}]
    bring_export(
        campaign,
        entity("maps", 1, "Yard", own={"markers": markers}, image_path="w/a.png") | {"w/a.png": png()},
    )
    assert [(pin.x, pin.y) for pin in pins_in(named("Yard").fields)] == [(2500, 7500)]


def test_nothing_private_is_lost_and_none_of_it_reaches_players(campaign):
    bring_export(campaign)
    private = set(re.findall("(?:HUSH|Hidden)[0-9]+", str(EXPORT)))
    assert set(re.findall("(?:HUSH|Hidden)[0-9]+", str(everything(campaign)))) == private
    share_everything(campaign)
    got = players_get(campaign)
    assert "Born at sea" in got and not re.search("HUSH|Hidden[0-9]|7,?654,?321", got)
    seen = [PlayerFilter(campaign.read).record(record) for record in everything(campaign)]
    assert hashlib.sha256(png("black")).hexdigest() not in str(seen)
    assert not next(record for record in seen if record.name == "Voss").fields


def test_a_private_entity_that_is_shared_by_itself_gives_only_its_name(campaign, named):
    bring_export(campaign)
    share_one_by_one(campaign)
    spy = PlayerFilter(campaign.read).record(named("HUSH the spy"))
    assert (spy.shared, spy.body, spy.fields) == (True, "", {})
    seen = [PlayerFilter(campaign.read).record(record) for record in everything(campaign)]
    assert not re.search(f"HUSH|{spy.id}", str([(record.body, record.fields) for record in seen]))


def test_a_later_export_updates_the_same_records_and_hides_what_became_private(campaign, named):
    count = len(bring_export(campaign).lines)
    assert bring_export(campaign, name="coast_2.zip").count("unchanged") == count
    share_everything(campaign)
    later = EXPORT | entity("locations", 3, "New Ion", "<p>A lair.</p>", True, parent_id=4)
    report = bring_export(campaign, later, "coast_3.zip")
    assert len(everything(campaign)) == count and "no longer shared" in said(report, "secret")
    assert "Ion" not in players_get(campaign)


def test_mirrored_relations_are_one_unless_one_side_is_private(campaign, named):
    def side(number, **more):
        rows = [
            {"id": number, "mirror_id": 3 - number, "target_id": 3 - number, "relation": "Friend"},
            {"id": number + 2, "mirror_id": 5 - number, "target_id": 3 - number, "relation": "Rival", **more},
        ]
        return entity("characters", number, f"Twin {number}", relationships=rows)

    bring_export(campaign, side(1) | side(2, **ADMIN))
    first, second = named("Twin 1"), named("Twin 2")
    assert first.fields["relations"] == [
        {"other": second.id, "type": "Friend", "mutual": True},
        {"other": second.id, "type": "Rival"},
    ]
    assert second.fields["relations"] == [{"other": first.id, "type": "Rival", "secret": True}]


def test_an_older_export_keeps_its_texts_beside_the_entity(campaign, named):
    def old(number, name, **own):
        notes = [{"name": "Truth", "entry": "HUSH", "visibility": "admin"}]
        common = {"id": number + 50, "entity_id": number, "type": "location", "is_private": 0, "notes": notes}
        return json.dumps({"id": number, "name": name, "entry": "<p>Wet.</p>", "entity": common, **own})

    bring_files(
        campaign, {"locations/a.json": old(1, "Fen"), "locations/b.json": old(2, "Hut", parent_location_id=1)}
    )
    hut = named("Hut")
    assert (hut.kind, hut.parent, public_text(hut.body)) == ("place", named("Fen").id, "Wet.")
    assert "HUSH" in hut.body and not hut.fields


@pytest.mark.parametrize("kind", ["-", "note", "character"])
def test_groups_may_be_left_out_or_given_another_kind(campaign, kind):
    titles = ("characters", "locations", "maps", "organisations")
    bring_export(campaign, kinds={f"Kanka’s {title}": kind for title in titles})
    share_everything(campaign)
    assert "HUSH" not in players_get(campaign)


def test_numbers_that_another_program_has_given_a_point_read_the_same(campaign):
    count = len(bring_export(campaign).lines)
    texts = {name: text for name, text in EXPORT.items() if name.endswith(".json")}
    rewritten = {name: json.dumps(json.loads(text, parse_int=float)) for name, text in texts.items()}
    assert bring_export(campaign, EXPORT | rewritten).count("unchanged") == count


def test_a_gallerys_unused_pictures_are_kept_by_their_names(campaign):
    gallery = {
        "gallery/a.json": '{"name": "Old harbour", "ext": "png", "visibility_id": 1}',
        "gallery/b.json": '{"name": "HUSH", "ext": "png", "visibility_id": 2}',
        "gallery/a.png": png("pink"),
        "gallery/b.png": png("grey"),
    }
    assert not said(bring_export(campaign, EXPORT | gallery), "skipped")
    tags = {record.name: record.tags for record in everything(campaign)}
    assert (tags["Old harbour.png"], tags["HUSH.png"]) == ((), ("gm-only",))
    again = bring_export(campaign, EXPORT | gallery, "coast_2.zip")
    assert {line.outcome for line in again.lines} == {"unchanged"}


def test_a_players_character_is_a_hero(campaign, named):
    cast = entity("characters", 1, "Ione", type="Player Character") | entity(
        "characters", 2, "Odo", type="NPC", own={"type": "PC"}
    )
    bring_export(campaign, cast)
    assert (named("Ione").shelf, named("Ione").shared, named("Odo").shelf) == ("party", False, "character")


COAST = {
    **entity("locations", 1, "Quay"),
    **entity("locations", 2, "Pier"),
    **entity("locations", 3, "Shed", "<p>By [location:1].</p>", own={"location_id": 101}),
    **entity("events", 4, "Wreck", own={"location_id": 101}),
    **entity("characters", 5, "Odo", relationships=[{"id": 1, "target_id": 1, "relation": "Owns"}]),
}


@pytest.mark.parametrize("is_merged", [False, True])
def test_importing_again_leaves_what_points_at_a_trashed_or_merged_record(campaign, named, is_merged):
    bring_export(campaign, COAST)
    if is_merged:
        merging.merge(campaign, named("Quay").id, named("Pier").id)
    else:
        records.change_all(campaign, "Trash", [named("Quay").id], trashed=True)
    before = everything(campaign)
    report = bring_export(campaign, COAST)
    assert everything(campaign) == before
    assert "differs" not in said(report)
