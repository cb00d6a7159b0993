"""No name on a drawn map covers another, a sign, or what is painted there."""

import io
import zipfile
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from pantheon_desktop.campaign.world.drawn_maps import accept_map, preview_of
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.mapmaking.request import MapRequest, NationBrief
from pantheon_desktop.model.lettering import ornament_boxes
from pantheon_desktop.model.political_map import political_map
from pantheon_desktop.printing.pdf.lettering import Lettering
from pantheon_desktop.printing.pdf.shaping import width_of
from pantheon_desktop.ui.common.map_view import MapView
from tests.audience import outputs
from tests.helpers import add, change, printed, text_of


@pytest.fixture(scope="module", params=[6, 40])
def world(request):
    drawn = draw_map(MapRequest(request.param, 4, (NationBrief(),) * request.param))
    return drawn, *preview_of(drawn, [f"Nation {at}" for at in range(request.param)])


def collisions(names, pins, size):
    boxes = [box.adjusted(2, 2, -2, -2) for box in names]  # A box has some air in it.
    painted = [QRectF(*box) for box in ornament_boxes(pins, size)]
    assert len(painted) > 6
    return [(a, b) for a, b in combinations(boxes, 2) if a.intersects(b)] + [
        (a, b) for a in boxes for b in painted if a.intersects(b)
    ]


def test_on_paper_every_place_is_named_or_numbered_and_no_names_collide(world):
    _, pins, regions = world
    lettering = Lettering(pins, political_map(regions).names, 520, 373)
    names = [
        QRectF(x - width_of(words, style) / 2, y - style.size / 2, width_of(words, style), style.size)
        for x, y, words, style in lettering.words
        if not words.isdigit()
    ]
    assert collisions(names, pins, (520, 373)) == []
    written = {words for _, _, words, _ in lettering.words}
    assert [pin for pin in pins if pin.title not in written and pin not in lettering.numbered] == []
    nations = {region.nation_title.upper() for region in regions}
    assert nations - written <= {pin.title for pin in lettering.numbered}
    assert len(nations - written) <= len(nations) // 10
    assert len(lettering.numbered) < len(pins) / 4


def test_on_paper_a_nation_whose_name_has_no_room_is_numbered(world):
    _, pins, regions = world
    long = [
        replace(region, nation_title=f"{region.nation_title} of the Seven Free Marches") for region in regions
    ]
    lettering = Lettering(pins, political_map(long).names, 260, 186)
    found = {words for _, _, words, _ in lettering.words} | {pin.title for pin in lettering.numbered}
    assert {region.nation_title.upper() for region in long} <= found


@pytest.mark.parametrize("width", [700, 1800])
def test_in_the_window_no_names_collide(world, width, gm):
    drawn, pins, regions = world
    gm.qtbot.addWidget(view := MapView())
    view.resize(width, width)
    view.show_picture(b"", drawn.thumbnail)
    view.show_pins(pins)
    view.show_regions(regions)
    names = [QRectF(*placed[1:5]) for placed in view._place()[len(pins) :]]
    assert len(names) > (0.9 * len(pins) if width > 1000 else 20)
    names += [QRectF(left, top, pixmap.width(), pixmap.height()) for left, top, pixmap in view._names]
    assert collisions(names, pins, (view.bounds.size() * view.scale).toTuple()) == []


def test_print_and_the_wiki_follow_a_rename_and_leave_out_a_hidden_town(campaign):
    nation = add(campaign, "nation", "Orm", shared=True)
    drawn = draw_map(MapRequest(1, 1, (NationBrief(),)))
    world_map = campaign.record(accept_map(campaign, drawn, [nation.id], shared=True))
    renamed, hidden = (campaign.record(pin["record"]) for pin in world_map.fields["pins"][:2])
    change(campaign, renamed, name="<b>Newton")
    change(campaign, hidden, shared=False)
    with zipfile.ZipFile(io.BytesIO(outputs.exported("html", campaign)["out.zip"])) as wiki:
        (page,) = (wiki.read(name).decode() for name in wiki.namelist() if "known-world" in name)
    on_paper = text_of(printed(campaign, world_map).pdf)
    assert "&lt;b&gt;Newton</text>" in page
    assert "<b>Newton" in on_paper
    for text in (page, on_paper):
        assert hidden.name not in text
        assert renamed.name not in text
