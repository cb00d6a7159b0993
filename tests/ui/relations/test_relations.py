import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from pantheon_desktop.campaign import relations
from pantheon_desktop.ui.relations import graph_picture, graph_view
from pantheon_desktop.ui.relations.footer import RelationsFooter
from tests.helpers import add, change
from tests.ui.driver import LEFT
from tests.ui.maps.test_maps import foot


def spoken(rows):
    return [row.spoken for row in rows.listing.rows]


def test_a_relation_is_added_changed_from_the_far_end_revealed_and_removed(gm):
    rows = foot(gm.sample("ionian-boar"), "Hermes").findChild(RelationsFooter).relations
    gm.press("Ctrl+Shift+L")
    gm.type("parent of")
    gm.press("Tab")
    gm.type("Nobody\n")
    assert gm.dialog.error.text() == "Nothing is called “Nobody”."
    gm.fill("With", "Eos\n", gm.dialog)
    assert spoken(rows) == ["Member of Olympians", "Parent of Eos, GM only", "Worshipped by Theron"]
    rows = foot(gm, "Eos").findChild(RelationsFooter).relations
    rows.setFocus()
    assert rows.value.source == gm.record("Hermes").id
    gm.press("F2")
    assert gm.dialog.type.text() == "Child of"
    gm.fill("Note", "<b>So he says\n", gm.dialog)
    rows.setFocus()
    gm.press("Space")
    gm.press("Up")
    gm.press("Up")
    gm.press("Return")
    assert spoken(rows)[0] == "Child of Hermes, <b>So he says"
    rows.setFocus()
    gm.press("Delete")
    assert "relations" not in gm.record("Hermes").fields


def test_the_graph_is_filtered_clicked_and_followed(gm):
    gm.sample("ionian-boar").open("Selene")
    gm.command("graph_around")
    page, eos = gm.page, gm.record("Eos").id
    gm.choose("All types", "Parent")
    assert [node.title for node in page.graph.nodes] == ["Eos", "Helios", "Hyperion", "Selene", "Theia"]
    at = page.view.to_screen(QPointF(*page.view.drawing.places[eos])).toPoint()
    gm.click(page.view, at=at)
    assert spoken(page.relations) == ["Child of Hyperion", "Child of Theia"]
    QTest.mouseDClick(page.view, LEFT, pos=at)
    assert gm.page.binding.record.id == eos
    gm.window.tabs.step(-1)
    gm.settle()
    gm.click("Around it")
    assert page.title.text() == "Around Eos"
    change(gm.campaign, gm.record("Eos"), trashed=True)
    assert not page.graph.nodes


@pytest.mark.parametrize("at_once", [60, 0])
def test_the_players_picture_is_the_same_whatever_the_secrets(gm, tmp_path, monkeypatch, at_once):
    for module in (graph_view, graph_picture):
        monkeypatch.setattr(module, "MOST_ARRANGED_AT_ONCE", at_once)
    gm.sample("pantheon").command("open_relations")

    def saved(item, name):
        gm.qtbot.waitUntil(lambda: bool(gm.page.view.drawing.places), timeout=20_000)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        gm.choose("Save a picture", item)
        gm.qtbot.waitUntil((path := tmp_path / f"{name}.png").exists, timeout=20_000)
        return path.read_bytes()

    first = saved("For the players", "first")
    spy = add(gm.campaign, "character", "Spy")
    with gm.campaign.edit("Plot") as edit:
        relations.add(edit, spy.id, gm.record("Wren").id, "Fears", secret=False)
        relations.add(edit, gm.record("Ketil").id, gm.record("Wren").id, "Loves")
    assert saved("For the players", "second") == first != saved("With my secrets", "mine")


def test_the_diplomacy_grid_reads_and_sets_stances(gm):
    gm.sample("pantheon").command("open_diplomacy")
    page = gm.page

    def cells(row, column):
        return page.model.index(row, column).data(), page.model.index(column, row).data()

    assert [cells(0, 1), cells(0, 2), cells(1, 3)] == [
        ("Rival", "Rival"),
        ("Ally (secret)",) * 2,
        ("Wary", ""),
    ]
    gm.click_row(page.grid, 1, 2)
    gm.click("Rival")
    assert cells(1, 2) == ("Rival (secret)",) * 2
    assert gm.record("Orrenhold").fields["rivals"][-1] == {
        "nation": gm.record("Pennywater").id,
        "secret": True,
    }
    gm.command("undo")
    gm.click("Another…")
    gm.type("vassal of\n")
    assert cells(1, 2) == ("Neutral, Vassal (secret)", "Neutral, Overlord (secret)")
