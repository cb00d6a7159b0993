"""Changing only what lies under fog changes no output for players."""

import io
import random
import shutil

import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFilter

from pantheon_desktop.audience import player_maps
from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.campaign.world import fog, maps, regions
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.model.fog import WHOLE_MAP, FogShape, is_covered
from pantheon_desktop.model.fogged_picture import FOG_COLOUR, with_fog
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.polygons import rectangle
from pantheon_desktop.model.regions import Region
from tests.audience.outputs import FILES, WINDOWS, differences, markers_in
from tests.audience.planting import OPEN, mark, set_the_table
from tests.audience.test_secrets import files_of, window_of
from tests.audience.world import picture
from tests.ui.conftest import gm, qapp_args  # noqa: F401

WEST = Region(rectangle((0, 0), (5130, SPAN)), label="West")


def encoded(image, form, **options):
    image.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def explore(campaign, other):
    """Put one JPEG on the map, on every portrait and in every text, with its east under fog."""
    image = Image.open(io.BytesIO(picture(300, 200)))
    if other:
        ImageDraw.Draw(image).rectangle((154, 0, 300, 200), "red")
    chart = records.find(campaign, f"{OPEN} map")
    old, new = chart.fields["portrait"], keep_picture(campaign, encoded(image, "JPEG"))
    with campaign.edit("Use it everywhere") as edit:
        for record in campaign.read.records():
            face = (
                {"portrait": new} if record.fields.get("portrait") == old or record.shelf == "party" else {}
            )
            edit.put(replace(record, body=record.body.replace(old, new)).with_fields(face))
    fog.set_all(campaign, chart.id, revealed=False)
    fog.set_region(campaign, chart.id, WEST, revealed=True)
    if other:
        maps.add_pin(campaign, chart.id, (5200, 300), label=mark("pin"), secret=False)
        maps.add_pin(
            campaign, chart.id, (9000, 9000), records.find(campaign, f"{OPEN} deity").id, secret=False
        )
        for corners in (rectangle((5130, 0), (SPAN, 5000)), rectangle((4000, 7000), (7000, 8000))):
            regions.add_region(campaign, chart.id, Region(corners, label=mark("row"), colour="Red"))


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    before, after = (tmp_path_factory.mktemp(state) / "Campaign.pantheon" for state in ("before", "after"))
    with create_sample(before, "pantheon") as campaign:
        set_the_table(campaign)
    shutil.copy(before, after)
    for path in (before, after):
        with Campaign.open(path) as campaign:
            explore(campaign, path == after)
    return before, after


@pytest.mark.parametrize("name", FILES)
def test_files(states, name):
    before, after = (files_of(FILES[name], path) for path in states)
    assert markers_in(after) == set()
    assert differences(before, after) == []


@pytest.mark.parametrize("name", WINDOWS)
def test_windows(states, name, gm):  # noqa: F811
    before, after = (window_of(WINDOWS[name], path, gm) for path in states)
    assert markers_in(after) == set()
    assert differences(before, after) == []


def test_the_players_copy_reads_only_fogged_pictures(states):
    def pictures(campaign):
        digest, copy = records.find(campaign, f"{OPEN} map").fields["portrait"], PlayersCampaign(campaign)
        found = copy.read.picture(digest), copy.read.thumbnail(digest)
        copy.close()
        return found

    before, after = (files_of(pictures, path) for path in states)
    assert before == after and all(before)


@pytest.mark.parametrize("name", ["pdf battle-map", "pdf cards", "export html"])
def test_the_proof_fails_when_pictures_pass_without_fog(states, name, monkeypatch):
    monkeypatch.setattr(PlayerPictures, "picture", lambda self, digest: self._reader.picture(digest))
    monkeypatch.setattr(player_maps, "_thumbnails", {})
    assert differences(*(files_of(FILES[name], path) for path in states))


def random_fog(chance):
    def spot():
        return chance.randrange(SPAN), chance.randrange(SPAN)

    shapes = [FogShape(WHOLE_MAP)] if chance.random() < 0.5 else []
    for _ in range(4):
        radius = chance.randrange(100, 900)
        brush = (radius, round(radius * 131 / 93)) if chance.random() < 0.5 else None
        shapes.append(FogShape(tuple(spot() for _ in range(4)), chance.random() < 0.5, brush))
    return (tuple(shapes),)


@pytest.mark.parametrize("seed", range(24))
def test_no_pixel_under_fog_leaves_a_trace(seed):
    chance, size = random.Random(seed), (131, 93)
    covering, plain = random_fog(chance), Image.frombytes("RGB", size, chance.randbytes(131 * 93 * 3))
    hidden = Image.new("L", size)
    for x in range(size[0]):
        for y in range(size[1]):
            if is_covered(covering, ((x + 0.5) * SPAN / size[0], (y + 0.5) * SPAN / size[1])):
                hidden.putpixel((x, y), 255)
    without_hairlines = hidden.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.MaxFilter(3))
    changed = Image.composite(Image.new("RGB", size, "red"), plain, without_hairlines)
    exif = Image.Exif()
    exif[0x0112], undo = chance.choice(
        [
            (1, None),
            (3, Image.Transpose.ROTATE_180),
            (6, Image.Transpose.ROTATE_90),
            (8, Image.Transpose.ROTATE_270),
        ]
    )
    form, options = [("PNG", {}), ("JPEG", {"subsampling": 0}), ("JPEG", {})][seed % 3]
    one, other = (
        with_fog(encoded(image.transpose(undo) if undo else image, form, exif=exif, **options), covering)
        for image in (plain, changed)
    )
    assert one == other


def test_what_is_clear_keeps_its_pixels():
    original = picture(400, 300)
    shown = Image.open(io.BytesIO(with_fog(original, ((FogShape(WHOLE_MAP), FogShape(WEST.points, True)),))))
    assert (
        shown.crop((0, 0, 200, 300)).tobytes()
        == Image.open(io.BytesIO(original)).crop((0, 0, 200, 300)).tobytes()
    )
    assert shown.crop((205, 0, 400, 300)).getcolors() == [(195 * 300, FOG_COLOUR)]
