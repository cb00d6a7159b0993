"""Browsing, changing a kind and joining a field, through the window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from tests.helpers import add, change
from tests.ui.driver import LEFT


def titles(gm):
    return [row.title for row in gm.window.navigator.listing.rows]


def test_a_long_shelf_stays_folded_until_its_arrow_is_pressed(gm):
    gm.blank("pantheon")
    with gm.campaign.edit("Add") as edit:
        for at in range(20):
            records.create(edit, "place", f"Town {at}")
    before = titles(gm)
    gm.open("Town 3")
    gm.navigate("Places")
    assert titles(gm) == before
    gm.window.navigator.setFocus()
    gm.press("Right")
    assert "Town 3" in titles(gm)


def test_folders_and_tags_are_offered_once_there_are_any(gm):
    gm.blank("pantheon")
    change(gm.campaign, add(gm.campaign, "note", "Ion"), tags=("npc/drow",))
    gm.open("Ion")
    gm.command("move_to_folder")
    gm.type("World/Towns\n")
    gm.qtbot.waitUntil(lambda: bool(gm.find("Folders")))
    for button, top, below in (("Folders", "World", "Towns"), ("Tags", "npc", "drow")):
        gm.click(button, gm.window.navigator)
        gm.navigate(top)
        gm.navigate(below)
        assert titles(gm) == ["Home", button, top, below, "Ion"]
    gm.campaign.undo()
    gm.campaign.undo()
    gm.qtbot.waitUntil(lambda: "Notes" in titles(gm))


def test_a_note_changes_kind_and_its_field_joins_the_sheet(gm):
    gm.blank("pantheon")
    kanda, boba = add(gm.campaign, "place", "Kanda"), add(gm.campaign, "place", "Boba")
    add(gm.campaign, "note", "Owls", haunts=["[[Kanda]]"], motto={"says": "See [[Boba|it]]"})
    gm.open("Owls")
    gm.command("change_kind")
    gm.dialog.kind.setCurrentText("Faction")
    gm.click("Change", gm.dialog)
    assert gm.record("Owls").kind == "faction"
    gm.click("Show 2")
    others = gm.find("Other fields")
    assert "Kanda" in others.text() and "[[" not in others.text()
    others.linkActivated.emit("join:haunts")
    gm.settle()
    gm.fill("Add to Haunts", "Boba\n")
    assert gm.record("Owls").fields["haunts"] == [kanda.id, boba.id]
    gm.find("Haunts").linkActivated.emit("remove:0")
    assert gm.record("Owls").fields["haunts"] == [boba.id]


def test_a_double_click_on_a_name_presses_nothing_on_its_page(gm, monkeypatch):
    monkeypatch.setattr(QApplication, "doubleClickInterval", lambda: 60_000)
    add(gm.blank("freeform").campaign, "note", "Ambush", "Goblins wait in the ditch. " * 60)
    gm.navigate("Notes")
    view = gm.page.view
    point = view.viewport().mapTo(gm.window, view.visualRect(view.model().index(0, 0)).center())
    QTest.mouseDClick(gm.window.windowHandle(), LEFT, pos=point)
    gm.settle()
    body = gm.page.body
    assert body.isAncestorOf(gm.window.childAt(point)) and not body.textCursor().hasSelection()
