"""Steps that would lose typing or show the players something new."""

from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from tests.helpers import fields_of


def test_a_pin_says_that_it_needs_its_place_shared(gm):
    gm.sample("ionian-boar").open("Map of Ion")
    gm.press("F6")
    pins = [gm.dialog.list.model().index(at).data() for at in range(gm.dialog.list.model().rowCount())]
    assert len(pins) == 4 and not gm.dialog.ok.isEnabled()
    gm.press("Return")
    gm.click_row(gm.dialog.list, pins.index("Pin  ·  The Moonpool"))
    assert "once The Moonpool is shared" in gm.dialog.said.text()
    gm.click("Share and reveal", gm.dialog)
    gm.press("Return")
    assert gm.record("The Moonpool").shared and gm.dialog.list.model().rowCount() == 3


def test_escape_does_not_throw_pencil_marks_away(gm):
    gm.sample("ionian-boar").command("take_in_pencil")
    grid = gm.dialog
    gm.fill("Theron: Glory", "+5", grid)
    gm.press("Escape")
    assert isinstance(QApplication.activeModalWidget(), ConfirmDialog)
    gm.press("Return")
    assert fields_of(gm.campaign, "Theron")["glory"] == 5 and not QApplication.activeModalWidget()


def test_players_are_not_shown_the_gms_folders(gm, monkeypatch):
    opened = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *parts: opened.append(parts) or ("", ""))
    gm.sample("ionian-boar").open("Theron")
    gm.press("F12")
    gm.ready().choose("Insert", "Picture…")
    assert not opened and "Ask the GM" in gm.window.banner.message.text()


def test_the_table_is_not_shown_the_rival_champions(gm):
    gm.blank("pantheon").command("make_world")

    def names():
        return {entry.text() for entry in gm.page.findChildren(QLineEdit) if entry.isVisible()}

    villain = gm.page.world["champion 0"].name
    assert villain not in names() and gm.page.world["god 0"].name in names()
    gm.click("Show them")
    assert villain in names()


def test_turning_to_the_players_keeps_the_marks_and_asks_nothing(gm):
    gm.sample("ionian-boar").command("take_in_pencil")
    grid = gm.dialog
    gm.fill("Theron: Glory", "+5", grid)
    gm.press("F12")
    assert not any(
        isinstance(top, ConfirmDialog) and top.isVisible() for top in QApplication.topLevelWidgets()
    )
    gm.ready().press("Shift+F12")
    gm.click("Take them in", grid)
    assert fields_of(gm.campaign, "Theron")["glory"] == 5
