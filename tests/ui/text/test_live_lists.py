import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLabel

from pantheon_desktop.markup.live import list_source
from pantheon_desktop.ui.text.live_panels import ROW
from tests.helpers import add, change


@pytest.fixture
def realm(gm):
    campaign = gm.blank("pantheon").campaign
    nation = add(campaign, "nation", "Ys", "Drowned. See [[Boba]].")
    for name, kind in (("Boba", "Town"), ("Lair", "Ruin")):
        add(campaign, "place", name, nation=nation.id, type=kind)
    return nation


def pick(gm, name, text, within):
    box = gm.find(name, within)
    assert box.findText(text) >= 0
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def live_line(gm):
    """The rectangle of the first line that shows something below it."""
    document = gm.page.body.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    block = next(block for block in blocks if block.blockFormat().bottomMargin())
    return document.documentLayout().blockBoundingRect(block).toRect(), block.blockFormat().bottomMargin()


def test_a_list_is_built_in_the_dialog_changed_and_undone(gm, realm):
    add(gm.campaign, "note", "Index", "Intro")
    gm.open("Index")
    gm.choose("Insert", "Live list")
    pick(gm, "List", "Places", gm.dialog)
    pick(gm, "Field", "Nation", gm.dialog)
    gm.fill("Value", "Ys", gm.dialog)
    pick(gm, "Add a column", "Type", gm.dialog)
    gm.qtbot.waitUntil(lambda: gm.dialog.preview.rows.result.titles == ("Name", "Type"))
    gm.click("Add", gm.dialog)
    first = f"Intro\n\n{list_source('kind=place nation:[[Ys]] show:type')}\n"
    assert gm.record("Index").body == first
    line, _ = live_line(gm)
    gm.click(gm.page.body.viewport(), at=QPoint(gm.page.body.width() - 40, line.center().y()))
    assert gm.find("Value", gm.dialog).text() == "Ys"
    pick(gm, "Direction", "Falling, Z to A", gm.dialog)
    gm.click("Save", gm.dialog)
    assert "sort:-name" in gm.record("Index").body
    gm.command("undo")
    assert gm.record("Index").body == gm.page.body.source() == first


def test_a_list_grows_with_the_campaign_and_its_names_are_links(gm, realm):
    note = add(gm.campaign, "note", "Index", list_source("kind:place"))
    gm.open("Index")
    line, height = live_line(gm)
    assert gm.page.body.height() > line.bottom() + height
    add(gm.campaign, "place", "Zed")
    gm.qtbot.waitUntil(lambda: live_line(gm)[1] == height + ROW)
    gm.write("\nMore")
    last = gm.page.body.document().lastBlock()
    assert last.text() == "More" and not last.blockFormat().bottomMargin()
    gm.click(gm.page.body.viewport(), at=QPoint(22, live_line(gm)[0].bottom() + 2 * ROW + 10))
    assert gm.page.binding.record.name == "Zed"
    assert gm.campaign.record(note.id).body == list_source("kind:place") + "\nMore"


def test_an_embed_is_inserted_and_read_with_lists_that_stay_current(gm, realm):
    add(gm.campaign, "note", "Index", list_source("kind:place") + "\n" + list_source("(level>3"))
    gm.open("Index")
    gm.choose("Insert", "Another note")
    gm.type("Ys\n")
    gm.page.body.moveCursor(QTextCursor.MoveOperation.Start)
    gm.command("toggle_reading")
    reader = gm.page.text_box.reader
    assert "\n![[Ys]]" in gm.record("Index").body
    assert all(words in reader.toPlainText() for words in ("Lair", "Drowned", "never closed"))
    change(gm.campaign, realm, body="Risen.")
    gm.qtbot.waitUntil(lambda: "Risen" in reader.toPlainText())
    cursor = reader.document().find("Lair")
    cursor.setPosition(cursor.selectionStart() + 2)
    gm.click(reader.viewport(), at=reader.cursorRect(cursor).center())
    assert gm.page.binding.record.name == "Lair"


def test_a_tables_columns_filter_and_order_are_saved_as_a_view(gm, realm):
    for name, depth in (("Cave", 3), ("Pit", 20)):
        add(gm.campaign, "place", name, depth=depth, owner="[[Ys]]")
    gm.window.bridge.go("shelf:place")
    gm.settle()
    model = gm.page.model

    def table():
        return [
            [model.index(row, at).data() for at in (0, len(model.columns) - 1)]
            for row in range(len(model.ids))
        ]

    gm.fill("Filter", "depht>1")
    assert "no record has a field called “depht”" in model.problem
    gm.fill("Filter", "depth>1")
    gm.choose("Columns", "Owner")
    assert table() == [["Cave", "Ys"], ["Pit", "Ys"]]
    gm.choose("Columns", "Depth")
    gm.page.view.sortByColumn(len(model.columns) - 1, Qt.SortOrder.DescendingOrder)
    gm.choose("Views", "Save this view")
    gm.type("Deep\n")
    gm.choose("Views", "Everything")
    assert len(table()) == 4
    gm.choose("Views", "Deep")
    assert table() == [["Pit", "20"], ["Cave", "3"]] and gm.page.filter.text() == "depth>1"


def test_home_gives_the_words_of_an_imported_game_session_and_not_its_code(gm):
    body = "%%plugin\n" + "`INPUT[text:title]`\n" * 50 + "%%\n\n%%live-list tag:x %%\n\n---\nThey sailed."
    add(gm.blank("freeform").campaign, "session", "Session 1", body, number=1, ended=True)
    gm.restart().navigate("Home")
    assert "They sailed." in [label.text() for label in gm.page.findChildren(QLabel)]
