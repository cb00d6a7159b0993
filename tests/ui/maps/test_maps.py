import io

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.ui.common import image_levels
from pantheon_desktop.ui.common.map_view import BROKEN
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME
from tests.helpers import change
from tests.ui.driver import LEFT

PLAIN = Qt.KeyboardModifier.NoModifier


def open_map(gm, name="Map of Ion"):
    view = gm.open(name).workspace.view
    gm.qtbot.waitUntil(lambda: not view.decoder.is_running)
    return view


@pytest.fixture
def view(gm):
    return open_map(gm.sample("ionian-boar"))


def pin(view, title):
    return next(pin for pin in view.pins if pin.title == title)


def head_of(view, title):
    found = pin(view, title)
    return view.to_screen(view.point_of((found.x, found.y))).toPoint() - QPoint(0, 20)


def drag(gm, view, start, shift):
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, start + shift)
    QTest.mouseRelease(view, LEFT, pos=start + shift)
    gm.settle()


def foot(gm, name):
    page = gm.open(name)
    page.scroll_to(9999)
    gm.qtbot.waitUntil(lambda: not page._links_timer.isActive())
    gm.settle()
    return page.connections


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(gm, view):
    at, scale = QPointF(200, 260), view.scale
    spot = view.spot_at(at)
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view, wheel)
    gm.qtbot.waitUntil(lambda: view.scale == pytest.approx(scale * 1.35**2))
    assert view.spot_at(at) == spot
    drag(gm, view, QPoint(20, 20), QPoint(40, 30))
    assert view.spot_at(at + QPointF(40, 30)) == spot
    open_map(gm, "Plan of Selinus")
    assert view.is_fitted and open_map(gm).spot_at(at + QPointF(40, 30)) == spot
    gm.click("Fit")
    assert view.scale == scale


def test_a_dropped_record_is_a_secret_pin_until_it_is_revealed(gm, view):
    data, at = QMimeData(), QPoint(150, 200)
    data.setData(RECORD_MIME, gm.record("Theron").id.encode())
    for kind, point in ((QDragEnterEvent, at), (QDropEvent, QPointF(at))):
        QApplication.sendEvent(view, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    gm.settle()
    dropped = view.chosen
    assert (dropped.title, dropped.secret, (dropped.x, dropped.y)) == (
        "Theron",
        True,
        view.spot_at(QPointF(at)),
    )
    gm.click("Reveal", gm.page.workspace.panel)
    assert not view.chosen.hidden
    assert (
        gm.campaign.read.log.about(gm.record("Map of Ion").id, "secret")[0].text
        == "They found Theron on Map of Ion"
    )


def test_only_the_chosen_pin_can_be_dragged(gm, view):
    before = pin(view, "The Mountain")
    drag(gm, view, head_of(view, "The Mountain"), QPoint(30, 0))
    assert pin(view, "The Mountain") == before
    gm.click(view, at=head_of(view, "The Mountain"))
    drag(gm, view, head_of(view, "The Mountain"), QPoint(30, 0))
    assert (view.chosen.x, view.chosen.y) == (round(before.x + 30 / view.scale), before.y)
    gm.command("undo")
    assert view.chosen == before


def test_pins_by_the_keyboard_alone(gm, view):
    view.setFocus()
    gm.type("\nThe Wreck")
    gm.click("Make it a new place", gm.dialog)
    assert gm.record("The Wreck").parent == gm.record("Ion").id
    assert (view.chosen.x, view.chosen.y) == (5000, 5000)
    view.setFocus()
    gm.press("Shift+Right")
    assert pin(view, "The Wreck").x > 5000
    gm.press("Ctrl+F")
    gm.type("lair\n")
    gm.press("F2")
    gm.fill("Label", "A cave\n", gm.dialog)
    assert (view.chosen.title, view.chosen.record) == ("A cave", gm.record("The Boar's Lair").id)
    gm.fill("Find a pin", "cave\n")
    gm.press("Delete")
    assert view.chosen is None and len(view.pins) == 6
    gm.fill("Find a pin", "selinus\n\n")
    assert gm.page.binding.record.name == "Plan of Selinus"
    assert "Map of Ion" in gm.page.breadcrumbs.text()


def test_measuring_and_setting_the_scale_by_a_known_distance(gm, view):
    gm.click("Measure")
    for title in ("Selinus", "The Mountain"):
        gm.click(view, at=head_of(view, title))
    assert gm.page.workspace.status.text() == "21.8 miles"
    gm.click("Scale…")
    gm.fill("Distance", "none\n", gm.dialog)
    assert "number above zero" in gm.dialog.error.text()
    gm.fill("Unit", "days", gm.dialog)
    gm.press("Tab")
    gm.fill("Distance", "1,5\n", gm.dialog)
    assert gm.page.workspace.status.text() == "1.5 days"


def test_a_place_shows_where_it_is_pinned_and_leads_there(gm):
    gm.click("On Map of Ion", foot(gm.sample("ionian-boar"), "The Moonpool"))
    assert gm.page.workspace.view.chosen.title == "The Moonpool"


def test_a_new_map_refuses_a_broken_picture_and_takes_a_sound_one(gm, tmp_path, monkeypatch):
    gm.blank("freeform").command("new_map")
    gm.type("Vale\n")
    workspace, path = gm.page.workspace, tmp_path / "vale.png"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    path.write_bytes(b"not a picture")
    gm.click("Choose a picture…")
    gm.qtbot.waitUntil(gm.window.banner.isVisible, timeout=20_000)
    assert "“vale.png” is not a whole" in gm.window.banner.message.text()
    assert "portrait" not in gm.record("Vale").fields
    Image.new("RGB", (1500, 700), "red").save(path)
    gm.click("Choose a picture…")
    gm.qtbot.waitUntil(
        lambda: [level.width() for level in workspace.view.levels] == [1500, 750, 375], timeout=20_000
    )
    assert workspace.view.grab().toImage().pixelColor(workspace.view.middle.toPoint()).name() == "#ff0000"


def test_a_map_that_is_not_showing_is_not_decoded(gm, view, monkeypatch):
    gm.command("new_tab")
    decoded = []
    monkeypatch.setattr(image_levels.PictureDecoder, "decode", lambda _, data: decoded.append(data))
    gm.restart().window.tabs.prepare(gm.record("Map of Ion").id)
    assert not decoded
    gm.open("Map of Ion")
    assert len(decoded) == 1


@pytest.mark.parametrize(
    ("mode", "kind", "colour"),
    [
        ("RGBA", "PNG", "#ffffff"),
        ("P", "GIF", "#000000"),
        ("L", "JPEG", "#000000"),
        ("CMYK", "TIFF", "#ffffff"),
    ],
)
def test_any_picture_is_decoded_on_white(mode, kind, colour):
    Image.new(mode, (70, 130)).save(data := io.BytesIO(), kind)
    (level,) = image_levels.decode(data.getvalue(), lambda: True)
    assert level.pixelColor(69, 129).name() == colour


def test_a_picture_that_is_missing_or_damaged_in_the_file_says_so(gm, view):
    with gm.campaign.edit("Damage") as edit:
        edit.add_picture("bad", b"not a picture", b"nor this")
    for digest in ("bad", "gone"):
        change(gm.campaign, gm.record("Map of Ion"), {"portrait": digest})
        gm.qtbot.waitUntil(lambda: not view.decoder.is_running)
        assert (view.message, len(gm.page.workspace.panel.list.listing.rows)) == (BROKEN, 6)


def test_a_photograph_is_turned_upright():
    (exif := Image.Exif())[0x0112] = 6
    Image.new("RGB", (300, 100)).save(data := io.BytesIO(), "JPEG", exif=exif)
    assert image_levels.decode(data.getvalue(), lambda: True)[0].size().toTuple() == (100, 300)
