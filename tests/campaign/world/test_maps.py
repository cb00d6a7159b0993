import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import designs, merging, records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.campaign.world import adventure_files, maps, relation_graph
from pantheon_desktop.exchange.wiki.site import build
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import Scale, parse_length, path_length, pins_in, scale_of
from pantheon_desktop.model.sheets import Field
from tests.audience.world import known
from tests.campaign.test_designs import ship
from tests.helpers import add, change, fields_of, id_of, printed, text_of


def titles(campaign, name):
    return [pin.title for pin in maps.pins(campaign, records.find(campaign, name))]


@pytest.mark.parametrize(
    ("text", "length"),
    [("12", 12), ("2.5", 2.5), ("2,5", 2.5), ("1,200", 1200), ("1 200.5", 1200.5), (".5", 0.5)],
)
def test_a_distance_as_people_type_it(text, length):
    assert parse_length(text) == length


@pytest.mark.parametrize("text", ["", "0", "-3", "far", "1e9", "nan", "9" * 400])
def test_what_is_no_distance(text):
    with pytest.raises(UserError, match="number above zero"):
        parse_length(text)
    assert scale_of({"across": text}) is None


def test_measuring_allows_for_the_pictures_shape():
    assert path_length([(0, 0), (3000, 8000), (3000, 10_000)], 0.5) == pytest.approx(0.6)
    assert [Scale(1, "miles").show(length) for length in (1, 0.1234, 12.04, 1234.5)] == [
        "1 mile",
        "0.123 miles",
        "12 miles",
        "1,234 miles",
    ]


@given(st.floats(0.001, 1e9), st.floats(0.001, 2))
def test_the_scale_bar_is_round_and_nearly_fills_its_room(across, widths):
    length = Scale(across).bar(widths)
    assert 0.39 < length / (across * widths) < 1.001
    assert f"{length:.3e}"[:5] in ("1.000", "2.000", "5.000")


def test_odd_pins_are_brought_onto_the_map():
    (pin,) = pins_in({"pins": [7, {"label": "Here", "x": -5, "y": "far", "icon": ["?"]}]})
    assert (pin.x, pin.y, pin.icon) == (0, 5000, "dot")


def test_a_pin_follows_its_record_and_waits_while_it_is_in_the_trash(boar):
    selinus = records.find(boar, "Selinus")
    change(boar, selinus, name="New Selinus")
    assert "New Selinus" in titles(boar, "Map of Ion")
    change(boar, selinus, trashed=True)
    chart = records.find(boar, "Map of Ion")
    pins = maps.pins(boar, chart)
    assert len(pins) == 5
    maps.remove_pin(boar, chart.id, pins[0])
    change(boar, selinus, trashed=False)
    assert titles(boar, "Map of Ion")[:2] == ["New Selinus", "The Forest of Ion"]


def test_maps_nest_by_pin_or_by_place_and_a_loop_ends(boar):
    ion, town = records.find(boar, "Map of Ion"), records.find(boar, "Plan of Selinus")
    cellar = add(boar, "map", "Cellar")
    change(boar, town, parent=None)
    maps.add_pin(boar, town.id, (1, 1), cellar.id)
    maps.add_pin(boar, cellar.id, (1, 1), ion.id)
    assert [entry.name for entry in maps.outer_maps(boar, cellar)] == ["Map of Ion", "Plan of Selinus"]
    assert {pin.title: pin.inner for pin in maps.pins(boar, ion) if pin.inner} == {"Selinus": town.id}
    assert [(p.map.name, bool(p.pin)) for p in maps.pinnings(boar, id_of(boar, "Selinus"))] == [
        ("Plan of Selinus", False),
        ("Map of Ion", True),
    ]
    with pytest.raises(UserError, match="on itself"):
        maps.add_pin(boar, ion.id, (1, 1), ion.id)


def test_merged_maps_share_pins_only_if_they_share_a_picture(boar):
    ion, before = id_of(boar, "Map of Ion"), titles(boar, "Map of Ion")
    merging.merge(boar, id_of(boar, "Plan of Selinus"), ion)
    assert (titles(boar, "Map of Ion"), boar.record(ion).fields["across"]) == (before, "48")
    copy = records.duplicate(boar, ion)
    maps.add_pin(boar, copy.id, (5, 5), label="A wreck", secret=False)
    merging.merge(boar, copy.id, ion)
    assert titles(boar, "Map of Ion") == ["A wreck", *before]
    assert maps.pins(boar, boar.record(ion))[0].secret


def test_an_adventure_takes_its_maps_and_ties_but_not_the_whole_world(boar, tmp_path):
    designs.save(boar, ship(Field("oars", "number")))
    argo, stranger = add(boar, "ship", "Argo", oars=50), add(boar, "character", "A stranger")
    adventure = records.find(boar, "The Ionian Boar")
    cave = change(boar, add(boar, "map", "The cave"), parent=adventure.id)
    maps.add_pin(boar, cave.id, (1, 1), argo.id, secret=False)
    for outsider in (stranger.id, id_of(boar, "Theron")):
        maps.add_pin(boar, id_of(boar, "Map of Ion"), (1, 1), outsider)
        with boar.edit("Relate") as edit:
            relations.add(edit, id_of(boar, "Arges"), outsider, "Enemy", note="UNWANTED")
    adventure_files.save(boar, adventure.id, path := tmp_path / "Boar.pantheon-adventure")
    assert b"UNWANTED" not in path.read_bytes() and b"A stranger" not in path.read_bytes()
    with Campaign.create(tmp_path / "Other.pantheon", "agon-d6") as other:
        adventure_files.load(other, path)
        chart = records.find(other, "Map of Ion")
        assert "The Boar's Lair" in titles(other, chart.name) and "Theron" not in titles(other, chart.name)
        assert all(row["secret"] and row["record"] for row in chart.fields["pins"])
        assert other.read.picture(chart.fields["portrait"]) == boar.read.picture(chart.fields["portrait"])
        assert [(row["other"], row["secret"]) for row in fields_of(other, "Arges")["relations"]] == [
            (id_of(other, "Selene"), True)
        ]
        assert (titles(other, "The cave"), "ship" in other.kinds) == (["Argo"], True)


def test_secret_pins_and_relations_reach_no_players_output(boar):
    chart, selene, helios = (records.find(boar, name) for name in ("Map of Ion", "Selene", "Helios"))
    maps.add_pin(boar, chart.id, (9, 9), label="SEENPIN", secret=False)
    maps.add_pin(boar, chart.id, (9, 9), label="HUSHED")
    maps.add_pin(boar, chart.id, (9, 9), selene.id, "HUSHED")
    maps.add_pin(boar, chart.id, (9, 9), id_of(boar, "Arges"), "HUSHED", secret=False)
    with boar.edit("Relate") as edit:
        relations.add(edit, selene.id, helios.id, "Envies", note="SEENNOTE", secret=False)
        relations.add(edit, selene.id, helios.id, "HUSHED", note="HUSHED")
        relations.add(edit, helios.id, selene.id, "Rival", note="HUSHED")
        relations.add(edit, selene.id, id_of(boar, "Arges"), "HUSHED", secret=False)
        relations.add(edit, id_of(boar, "Arges"), helios.id, "HUSHED", secret=False)
    shown = [chart, selene, helios]
    shown += [change(boar, records.duplicate(boar, record.id), shared=True) for record in shown]
    copy = PlayersCampaign(boar)
    while not copy.fill():
        pass
    outputs = {
        "views": repr([player_view(boar.record(record.id), boar.read) for record in shown]),
        "wiki": repr(build(known(boar))),
        "window": repr(copy.read.records()),
        "pdf": text_of(printed(boar, *shown).pdf),
    }
    copy.close()
    for name, output in outputs.items():
        assert "hushed" not in output.lower(), name
        assert "SEENPIN" in output and "SEENNOTE" in output, name
    graph = repr(relation_graph.build_graph(boar, relation_graph.GraphOptions(selene.id), for_players=True))
    assert "Envies" in graph and "HUSHED" not in graph and "Arges" not in graph
    assert "HUSHED" in repr(relation_graph.build_graph(boar, relation_graph.GraphOptions(selene.id)))


def _encoded(size, kind, mode="RGB"):
    Image.new(mode, size).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"", "not a whole"),
        (lambda: b"<svg/>", "not a whole"),
        (lambda: _encoded((900, 900), "JPEG")[:5000], "not a whole"),
        (lambda: _encoded((900, 900), "PNG")[:-900], "not a whole"),
        (lambda: _encoded((10_000, 9_000), "PNG", "1"), "89 million pixels"),
    ],
)
def test_a_broken_or_oversized_picture_is_refused(tmp_path, content, reason):
    (path := tmp_path / "world.png").write_bytes(content())
    with pytest.raises(UserError, match=f"“world.png” .*{reason}"):
        maps.read_picture(path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "world.png").open("wb") as file:
        file.truncate(101 * 2**20)
    with pytest.raises(UserError, match="larger than 100 MB"):
        maps.read_picture(path)
