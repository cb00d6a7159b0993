import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.world import fog, regions
from pantheon_desktop.model.fog import is_covered
from pantheon_desktop.model.fogged_picture import FOG_COLOUR, with_fog
from pantheon_desktop.model.polygons import rectangle
from pantheon_desktop.model.regions import Region
from pantheon_desktop.ui.common.image_levels import decode
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from tests.audience.world import picture
from tests.helpers import add
from tests.ui.driver import LEFT
from tests.ui.maps.test_maps import drag, open_map


@pytest.fixture
def view(gm):
    gm.blank("pantheon")
    add(gm.campaign, "map", "Crypt", shared=True, portrait=keep_picture(gm.campaign, picture(2101, 1403)))
    return open_map(gm, "Crypt")


def at(view, x, y):
    return view.to_screen(view.point_of((x, y))).toPoint()


def add_rooms(gm):
    for left, right in ((1000, 5000), (5000, 9000)):
        regions.add_region(gm.campaign, gm.record("Crypt").id, Region(rectangle((left, 2000), (right, 8000))))


def screen_of(gm):
    screen = SCREEN_CONTROLLER.of(gm.window).screen
    gm.qtbot.waitUntil(lambda: not screen.map.decoder.is_running)
    return screen


def test_regions_are_drawn_named_reshaped_and_removed(gm, view):
    gm.click("Regions")
    drag(gm, view, at(view, 1000, 2000), at(view, 5000, 8000) - at(view, 1000, 2000))
    [hall] = view.regions
    gm.click("Polygon")
    for spot in ((5030, 2030), (9000, 5000), (4970, 7970), (5030, 2030)):
        gm.click(view, at=at(view, *spot))
    assert view.regions[1].points[::2] == hall.points[1:3]  # They snapped.
    gm.click("Adjust")
    QTest.mouseDClick(view, LEFT, pos=at(view, 3000, 5000))
    gm.settle()
    gm.fill("Label", "Hall", gm.dialog)
    gm.dialog.colour.setCurrentIndex(1)
    gm.click("Save", gm.dialog)
    assert [name.words for name in view.political.names] == ["HALL"]
    gm.click(view, at=at(view, 3000, 5000))
    drag(gm, view, at(view, *hall.points[1]), QPoint(30, -20))
    assert view.regions[0].points[1] == view.regions[1].points[0] != hall.points[1]
    drag(gm, view, at(view, 1000, 5000), QPoint(-25, 0))
    assert len(view.regions[0].points) == 5
    view.setFocus()
    gm.press("Delete")
    assert len(view.regions) == 1
    gm.command("undo")
    assert view.regions[0].title == "Hall"
    gm.press("Escape")
    assert view.tool is None and gm.page.workspace.panel.isVisible()


def test_a_click_or_the_brush_reveals_on_the_player_screen(gm, view):
    add_rooms(gm)
    gm.click("Fog")
    gm.click("Hide all")
    gm.click("Show players")
    screen = screen_of(gm)

    def is_fog(x, y):
        level = screen.map.levels[0]
        return (
            level.pixelColor(x * level.width() // 10_000, y * level.height() // 10_000).getRgb()[:3]
            == FOG_COLOUR
        )

    gm.click(view, at=at(view, 3000, 5000))
    assert (is_fog(3000, 5000), is_fog(7000, 5000)) == (False, True)
    gm.click("Brush away")
    drag(gm, view, at(view, 6000, 5000), at(view, 8000, 5000) - at(view, 6000, 5000))
    assert (is_fog(7000, 5000), is_fog(7000, 7500)) == (False, True)
    crypt = gm.record("Crypt")
    afresh = with_fog(gm.campaign.read.picture(crypt.fields["portrait"])[0], fog.fog_of(gm.campaign, crypt))
    assert screen.map.levels == decode(afresh, lambda: True)
    gm.command("undo")
    assert is_fog(7000, 5000)
    gm.click("By region")
    gm.click(view, at=at(view, 3000, 5000))
    assert is_fog(3000, 5000) and is_covered(view.overlay.fog, (3000, 5000))


def test_a_room_becomes_a_place(gm, view):
    add_rooms(gm)
    gm.click("Regions")
    gm.click(view, at=at(view, 7000, 5000))
    gm.click("Change…")
    gm.fill("Label", "Ossuary", gm.dialog)
    gm.click("Make it a new place", gm.dialog)
    assert (view.regions[1].record, view.regions[1].hidden) == (gm.record("Ossuary").id, True)


def test_fog_laid_while_the_screen_decodes_is_not_missed(gm, view):
    add_rooms(gm)
    key, controller = gm.record("Crypt").id, SCREEN_CONTROLLER.of(gm.window)
    fog.set_region(gm.campaign, key, view.regions[0], revealed=False)
    controller.show(key)
    fog.set_all(gm.campaign, key, revealed=False)
    assert controller.screen.map.levels == []
    assert screen_of(gm).map.levels[0].pixelColor(1500, 700).getRgb()[:3] == FOG_COLOUR


def test_the_player_screen_follows_only_while_it_is_steered(gm, view):
    gm.click("Steer")
    shown = screen_of(gm).map
    view.look_at(view.point_of((3000, 6000)), view.scale * 4)
    gm.settle()
    assert shown.spot_at(shown.middle) == pytest.approx((3000, 6000), abs=30)
    assert shown.whole.width() > 2 * shown.width()
    gm.click("Steer")
    view.fit()
    assert shown.spot_at(shown.middle) == pytest.approx((3000, 6000), abs=30)
    gm.click("Steer")
    assert shown.whole.width() == pytest.approx(shown.width(), abs=2)


def test_the_gms_recap_tells_of_the_named_rooms_that_stay_revealed(gm, view):
    for left, name in ((1000, "Hall"), (4000, "Vault"), (7000, "")):
        room = Region(rectangle((left, 2000), (left + 2500, 8000)), label=name)
        regions.add_region(gm.campaign, gm.record("Crypt").id, room)
    gm.command("toggle_session")
    gm.click("Start", gm.dialog)
    gm.click("Fog")
    gm.click("Hide all")
    for x in (2000, 5000, 8000, 5000):
        gm.click(view, at=at(view, x, 5000))
    gm.command("toggle_session")
    session = gm.record("Game session 1")
    assert (session.fields["gm_recap"], session.body) == ("## What happened\n\n- They reached Hall", "")


@pytest.mark.parametrize(
    ("tool", "clicks"),
    [
        ("Rectangle", [(5050, 4000), (9000, 6000)]),
        ("Rectangle", [(9000, 1000), (5050, 9000)]),  # Neither corner is near the hall.
        ("Polygon", [(5050, 4000), (9000, 5000), (5050, 6000), (5050, 4000)]),
    ],
)
def test_no_fog_stays_between_a_room_and_one_drawn_against_its_wall(gm, view, tool, clicks):
    crypt = gm.record("Crypt").id
    regions.add_region(gm.campaign, crypt, Region(rectangle((1000, 2000), (5000, 8000))))
    gm.click("Regions")
    gm.click(tool)
    for spot in clicks:
        gm.click(view, at=at(view, *spot))
    assert min(x for x, _ in view.regions[1].points) == 5000
    fog.set_all(gm.campaign, crypt, revealed=False)
    for room in view.regions:
        fog.set_region(gm.campaign, crypt, room, revealed=True)
    shown = decode(with_fog(picture(2101, 1403), fog.fog_of(gm.campaign, gm.record("Crypt"))), lambda: True)[
        0
    ]
    assert FOG_COLOUR not in {shown.pixelColor(x, 700).getRgb()[:3] for x in range(1000, 1100)}
