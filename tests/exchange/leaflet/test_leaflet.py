"""Leaflet blocks, as maps with pins."""

import json

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import Scale, pins_in, scale_of
from tests.exchange.players import players_get, share_everything, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, png, said, send
from tests.helpers import change

DATA = ".obsidian/plugins/obsidian-leaflet-plugin/data.json"


def block(*lines, image="[[coast.png]]", prefix=""):
    return "".join(
        f"{prefix}{line}\n" for line in ("```leaflet", "id: coast", f"image: {image}", *lines, "```")
    )


BOUNDS = "bounds: [[0, 0], [100, 200]]"
COAST = block(
    *(BOUNDS, "### bounds: [[0,0], [0, 0]]", "scale: 2.5", "unit: leagues ### for measuring"),
    *("marker: default, 75, 50, [[Ion, the port]]", "marker: cave,10,180,,A sea cave"),
    *("markerFolder: Ruins", "markerTag:", "  - [holy, old]", "markerFile: [[Mill]]"),
)
SAVED = {
    "id": "coast",
    "markers": [{"type": "Town", "loc": [50, 100], "link": "Mill#Cellar", "layer": "%5B%5Bcoast.png%5D%5D"}],
}
VAULT = {
    "Places/Coast.md": f"Cliffs.\n\n{COAST}",
    "Places/Ion, the port.md": "Busy.",
    "Ruins/Deep/Tower.md": "---\nlocation: [100, 0]\n---\n",
    "Shrine.md": "---\ntags: [holy/sea, old]\nlocation: [[0, 200], [20, 20]]\n---\n",
    "Chapel.md": "---\ntags: [holy]\nlocation: [1, 1]\n---\n",
    "Mill.md": "---\nmapmarkers:\n  - [flag, [40, 40], The weir]\n---\n",
    "art/coast.png": png(),
    DATA: json.dumps({"mapMarkers": [SAVED]}),
}


def maps(campaign):
    return [record for record in everything(campaign) if record.kind == "map"]


def pins(campaign, record):
    return {(pin.label or campaign.record(pin.record).name, pin.x, pin.y) for pin in pins_in(record.fields)}


def test_a_block_becomes_a_map_with_every_kind_of_marker(campaign):
    assert not said(bring_files(campaign, VAULT), "skipped")
    [made] = maps(campaign)
    assert (made.name, made.fields["place"]) == ("Map of Coast", records.find(campaign, "Coast").id)
    assert campaign.read.picture(made.fields["portrait"])[0] == png()
    assert scale_of(made.fields) == Scale(500, "leagues")
    assert pins(campaign, made) == {
        ("Ion, the port", 2500, 2500),
        ("A sea cave", 9000, 9000),
        ("Mill", 5000, 5000),
        ("Mill", 2000, 6000),
        ("Tower", 0, 0),
        ("Shrine", 10000, 10000),
        ("Shrine", 1000, 8000),
    }
    assert COAST in next(send(campaign, "markdown").rglob("Coast.md")).read_text()
    campaign.undo()
    assert not everything(campaign)


def test_without_bounds_the_picture_hangs_from_the_origin_at_the_zoom_before_the_last(campaign):
    text = block(
        "maxZoom: 3",
        "unit: feet",
        "marker: default, -0.5, 1.5,,Well",
        "marker: default, 5, 5,,Far",
        prefix="> ",
    )
    report = bring_files(campaign, {"A.md": f"> [!info]\n{text}", "coast.png": png()})
    [made] = maps(campaign)
    assert pins(campaign, made) == {("Well", 7500, 2500)} and scale_of(made.fields) == Scale(2, "feet")
    assert "Far" in said(report, "value")


def test_a_second_import_follows_the_vault_and_keeps_the_gms_pins(campaign):
    bring_files(campaign, VAULT)
    position = campaign.journal.position()
    bring_files(campaign, VAULT)
    assert campaign.journal.position() == position
    bring_files(campaign, {"Ruins/Deep/Tower.md": "---\nlocation: [50, 0]\n---\n"})
    [made] = maps(campaign)
    assert ("Tower", 0, 5000) in pins(campaign, made)
    bring(campaign, [campaign.path.parent / "Vault" / name for name in ("Places/Coast.md", "art/coast.png")])
    assert maps(campaign) == [made]
    change(campaign, made, {"pins": [{"label": "Mine", "x": 1, "y": 1}]})
    assert "Pins" in said(bring_files(campaign, VAULT), "kept")
    assert pins(campaign, *maps(campaign)) == {("Mine", 1, 1)}


def test_each_picture_is_one_map_and_what_is_not_read_is_named(campaign):
    layers = block(
        "  - [[coast.png]]",
        "  - [[deep.png]]",
        BOUNDS,
        "marker: x,0,0,,Pit,,,deep.png",
        "marker: x,0,0,,,,,old.png",
        image="",
    )
    files = {
        "A.md": layers,
        "B.md": block("geojson: roads.json"),
        "coast.png": png(),
        "deep.png": png("blue"),
    }
    files |= {"C.md": block(image="[[Placeholder.png]]"), "D.md": block(image="https://example.org/a.png")}
    report = said(bring_files(campaign, files | {"E.md": block(image=""), "Placeholder.png": png("white")}))
    assert {made.name: len(pins_in(made.fields)) for made in maps(campaign)} == {
        "coast (map)": 0,
        "deep (map)": 1,
    }
    assert all(words in report for words in ("GeoJSON", "on the web", "real world", "old.png"))


@pytest.mark.parametrize("share", [share_everything, share_one_by_one])
def test_players_get_no_secret_map_or_marker(campaign, share):
    def secret(image):
        return block(BOUNDS, "marker: x,9,9,[[Lair]]", "marker: x,8,8,,MARKER", image=image)

    files = {
        "A.md": block(
            BOUNDS, "marker: x,1,1,[[Ion]],MARKER", "marker: x,2,2,,MARKER", "marker: secret,3,3,[[Lair]]"
        ),
        "B.md": f"## GM Notes\n{secret('coast.png')}\n{secret('b.png')}",
        "C.md": f"---\ngm_only: true\n---\n{secret('c.png')}",
        "D.md": f"%%\n{secret('d.png')}%%",
        "Ion.md": "Busy.",
        "Lair.md": "Dark.",
    }
    colours = {"coast": "red", "b": "blue", "c": "green", "d": "white"}
    bring_files(campaign, files | {f"{name}.png": png(colour) for name, colour in colours.items()})
    share(campaign)
    assert "MARKER" not in players_get(campaign)
    shown = [pin.record for made in maps(campaign) for pin in pins_in(made.fields) if not pin.secret]
    assert shown == [records.find(campaign, "Ion").id] and len(maps(campaign)) == 4
    if share is share_everything:
        assert [made.name for made in maps(campaign) if made.shared] == ["Map of A"]


def test_the_plugins_file_alone_says_what_to_do(campaign):
    with pytest.raises(UserError, match="whole folder"):
        bring_files(campaign, {DATA: VAULT[DATA]})
