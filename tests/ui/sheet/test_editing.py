import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import UNCLAIMED
from tests.helpers import add, change


@pytest.fixture
def notes(gm):
    gm.blank("pantheon")
    add(gm.campaign, "note", "A", "alpha")
    add(gm.campaign, "note", "B", "beta\u00a0\r\n")
    gm.open("A")
    return gm


def test_typing_goes_to_the_record_it_was_typed_in(notes):
    notes.write(" typed")
    notes.open("B")
    notes.restart()
    assert (notes.record("A").body, notes.record("B").body) == ("alpha typed", "beta\u00a0\r\n")


def test_quitting_at_once_keeps_a_half_typed_name_and_cell(gm):
    gm.sample("ionian-boar").open("Theron")
    gm.click_row(gm.find("Gear"), 3)
    gm.type("Net")
    gm.restart().fill("Name", "Thero")
    assert gm.restart().record("Thero").fields["gear"][-1] == {"name": "Net"}


def test_typing_saves_itself_and_is_one_undo_step(notes):
    for words in (" one", " two"):
        notes.write(words)
        assert notes.window.saved_label.text() == "Not saved yet"
        notes.qtbot.waitUntil(lambda: notes.window.saved_label.text() == "Saved")
    assert notes.record("A").body == "alpha one two"
    notes.press("Ctrl+Z")
    assert notes.page.body.source() == "alpha"
    notes.press("Ctrl+Y", on_mac="Ctrl+Shift+Z")
    assert notes.page.body.source() == "alpha one two"


def test_undo_keeps_to_the_focused_text_and_to_this_launch(notes):
    notes.write("!")
    notes.command("toggle_shared")
    notes.press("Ctrl+Z")
    assert (notes.record("A").body, notes.record("A").shared) == ("alpha", True)
    notes.restart().press("Ctrl+Z")
    assert notes.record("A").shared
    notes.command("history")
    notes.click("Undo this", notes.dialog)
    assert not notes.record("A").shared


def test_an_outside_change_patches_the_text_and_keeps_the_cursor(notes):
    change(notes.campaign, notes.record("B"), shared=True)
    notes.write(" 😀 [[B]] end")
    notes.window.bridge.flush()
    change(notes.campaign, notes.record("B"), name="Bravo")
    notes.type("!")
    assert notes.page.body.source() == "alpha 😀 [[Bravo]] end!"


def test_luck_0_is_kept(gm):
    gm.sample("pantheon").open("Wren")
    gm.find("Luck").setFocus()
    gm.type("0")
    assert gm.restart().record("Wren").fields["luck"] == 0


def test_after_an_emoji_highlighting_and_clicks_still_line_up(notes):
    add(notes.campaign, "note", "Target")
    notes.write("😀😀😀 [[Target]] tail")
    notes.window.navigator.setFocus()
    notes.settle()
    body = notes.page.body
    [underlined] = [
        span for span in body.document().firstBlock().layout().formats() if span.format.fontUnderline()
    ]
    assert (underlined.start, underlined.length) == (len("alpha") + 6 + len(" [["), len("Target"))
    assert body.stretch_under(notes.point_of("tail")) is None
    notes.click(body.viewport(), at=notes.point_of("Target"))
    assert notes.page.name.text() == "Target"


def test_lots_in_glory_and_a_nameless_character_are_both_shown(gm):
    gm.blank("agon-d6")
    add(gm.campaign, "character", "Odd", glory="lots", player="P", mood="<b>grim</b>")
    add(gm.campaign, "character", "", player="P")
    gm.restart().open("Odd")
    gm.qtbot.waitUntil(lambda: bool(gm.find("Show 1")))
    gm.click("Show 1")
    gm.click("Change")
    assert (gm.find("Glory").text(), gm.find("Mood").text()) == ("lots", "<b>grim</b>")
    assert "“lots”" in gm.page.notes.text()
    gm.navigate("Unnamed character")
    assert (gm.page.name.text(), gm.page.name.placeholderText()) == ("", "Unnamed character")


def test_a_bad_number_is_explained_and_changes_nothing(gm):
    gm.sample("ionian-boar").open("Theron")
    gm.fill("Glory", "heaps\n")
    assert "whole number, not “heaps”" in gm.window.banner.message.text() and gm.window.banner.isVisible()
    assert (gm.find("Glory").text(), gm.record("Theron").fields["glory"]) == ("0", 0)


def test_enter_and_paste_stay_inside_a_secret(notes):
    notes.click("Secret")
    notes.type("first\nsecond ")
    pasted = QMimeData()
    pasted.setText("third\n\nfourth")
    notes.page.body.insertFromMimeData(pasted)
    notes.type("\n\nopen")
    assert public_text(notes.page.body.source()).split() == ["alpha", "open"]
    notes.page.body.setTextCursor(notes.page.body.document().find("second"))
    notes.page.body.moveCursor(QTextCursor.MoveOperation.StartOfBlock)
    notes.type("\n\n")
    assert public_text(notes.page.body.source()).split() == ["alpha", "open"]


def test_a_failed_write_keeps_the_typing_on_screen_until_it_can_be_saved(notes, monkeypatch):
    notes.campaign.read.connection.execute("PRAGMA query_only = ON")
    notes.write(" precious")
    notes.open("B")
    assert (
        notes.page.body.source() == "alpha precious"
        and "still on screen" in notes.window.banner.message.text()
    )
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Cancel)
    assert not notes.window.close()
    notes.campaign.read.connection.execute("PRAGMA query_only = OFF")
    notes.click("Try again")
    assert notes.record("A").body == "alpha precious" and not notes.window.banner.isVisible()


def test_typing_that_cannot_be_saved_can_be_discarded(notes):
    notes.campaign.read.connection.execute("PRAGMA query_only = ON")
    notes.write(" doomed")
    notes.fill("Name", "Doomed\n")
    notes.click("Discard typing")
    assert (notes.page.body.source(), notes.page.name.text()) == ("alpha", "A")


def test_duplicate_tag_nest_trash_and_restore(notes):
    notes.press("Ctrl+D")
    notes.fill("Tags", "one, two\n")
    notes.fill("Inside", "B\n")
    copy = notes.record("A (copy)")
    assert (copy.body, copy.tags, copy.parent) == ("alpha", ("one", "two"), notes.record("B").id)
    notes.choose("More", "Move to the trash")
    assert "A (copy)" not in [row.title for row in notes.window.navigator.listing.rows]
    notes.navigate("Trash")
    notes.click("Restore")
    assert notes.record("A (copy)") == copy


def test_tabs_remember_their_own_way_back(notes):
    notes.open("B")
    notes.press("Ctrl+T")
    notes.open("A")
    notes.press("Ctrl+W")
    notes.press("Alt+Left", on_mac="Ctrl+[")
    assert notes.page.name.text() == "A"
    notes.press("Alt+Right", on_mac="Ctrl+]")
    notes.window.navigator.setFocus()
    notes.press("Ctrl+Z")  # B was the last thing made
    assert notes.page.name.text() == "A"


def test_a_paper_character_can_be_typed_straight_in(gm):
    gm.blank("pantheon").command("new_party")
    gm.type("Typed")
    gm.find("Strength").setFocus()
    gm.type("423345231")
    fields = gm.record("Typed").fields
    assert [fields[key] for key in ("strength", "endurance", "intellect", "will", "wits", "luck")] == [
        4,
        2,
        4,
        5,
        3,
        1,
    ]


def test_choices_come_from_a_list_and_a_weapon_fills_itself_in(gm):
    gm.sample("pantheon").open("Wren")
    gm.fill("Champion of", "lum")
    gm.press("Down")
    gm.press("Return")
    weapons = gm.find("Weapons")
    gm.click_row(weapons, 2)
    gm.type("halb")
    gm.press("Down")
    gm.press("Return")
    gm.window.navigator.setFocus()
    assert gm.record("Wren").fields["god"] == gm.record("Lumara").id
    assert [weapons.model().index(2, at).data() for at in range(5)] == [
        "Halberd",
        "Strength",
        "Polearms",
        "4",
        "2",
    ]


def test_a_portrait(gm, tmp_path, monkeypatch):
    Image.new("RGB", (90, 120), "navy").save(tmp_path / "face.png")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "face.png"), ""))
    portrait = gm.sample("ionian-boar").open("Theron").parts[0]
    gm.choose(portrait, "Choose a picture")
    assert portrait.pixmap.height() == 120


def test_the_table_sorts_filters_and_edits(gm):
    gm.sample("pantheon").navigate("Nations")
    view, model = gm.page.view, gm.page.model
    wealth = [field.key for field in model.columns].index("wealth")
    view.sortByColumn(wealth, Qt.SortOrder.DescendingOrder)
    assert [model.index(at, 0).data() for at in (0, 4)] == ["Serevane", "Gharuun"]
    gm.fill("Filter", "dwarf")
    gm.click_row(view, 0, wealth)
    gm.type("2")
    QApplication.processEvents()
    gm.press("Return")
    assert (model.rowCount(), model.index(0, wealth).data(), gm.record("Orrenhold").fields["wealth"]) == (
        1,
        "2",
        2,
    )
    gm.click_row(view, 0)
    assert gm.page.name.text() == "Orrenhold"


@pytest.mark.parametrize(
    "keys",
    [
        ("Home", "Shift+End", "Delete"),
        ("Home", "Backspace"),
        ("End", "Shift+Home", "Delete"),
        ("Up", "Up", "Home", "Right", "Right", "Right", "Right", "Right", "X"),
        ("Up", "Up", "End", "Backspace"),
        ("Read aloud",),
        ("Secret",),
    ],
)
def test_no_edit_in_the_middle_of_a_secret_publishes_the_rest(notes, keys):
    notes.click("Secret")
    notes.type("MARK one\nMARK two\nMARK three")
    notes.page.body.setTextCursor(notes.page.body.document().find("two"))
    for key in keys:
        notes.click(key) if key in ("Read aloud", "Secret") else notes.press(key)
    assert public_text(notes.page.body.source()) == "alpha" and "three" in notes.page.body.source()


def test_undo_after_trashing_brings_the_record_back_even_from_inside_a_text(notes):
    notes.write("!")
    notes.press("Ctrl+Shift+Delete", on_mac="Ctrl+Shift+Backspace")
    notes.press("Ctrl+Z")
    assert notes.record("A").body == "alpha!"


def test_enter_keeps_what_was_typed_unless_a_suggestion_was_picked(gm):
    gm.sample("pantheon").open("Wren")
    gm.click_row(gm.find("Weapons"), 2)
    gm.type("Sword\n")
    assert gm.record("Wren").fields["weapons"][2] == {"name": "Sword"}


def test_a_click_on_blank_space_in_a_table_shares_nothing(gm):
    gm.sample("ionian-boar").navigate("Items")
    before, viewport = gm.campaign.read.records(["item"]), gm.page.view.viewport()
    gm.click(viewport, at=QPoint(viewport.width() - 5, 15))
    assert gm.campaign.read.records(["item"]) == before
    gm.click_row(gm.page.view, 0, len(gm.page.model.columns) - 1)
    assert gm.campaign.read.records(["item"])[0].shared != before[0].shared


def test_the_page_follows_the_row_that_is_being_typed(gm):
    gm.sample("ionian-boar").open("Theron")
    gear = gm.find("Gear")
    gm.click_row(gear, gear.model().rowCount() - 1)
    for number in range(30):
        gm.type(f"Rope {number}\n")
    window = gm.page.scroll_area.viewport()
    cell = gear.viewport().mapTo(window, gear.visualRect(gear.currentIndex()).center())
    assert len(gm.record("Theron").fields["gear"]) > 30 and window.rect().contains(cell)


def test_a_click_beyond_a_tables_last_column_selects_the_row_and_shares_nothing(gm):
    gm.blank("pantheon")
    made = [add(gm.campaign, "note", name) for name in ("A", "B")]
    gm.navigate("Notes")
    view = gm.page.view
    beyond = QPoint(view.viewport().width() - 3, view.rowViewportPosition(1) + 5)
    assert view.columnAt(beyond.x()) < 0
    gm.click(view.viewport(), at=beyond)
    assert gm.page.selection() == [made[1].id] and not gm.record("B").shared


@pytest.mark.parametrize("by_key", [False, True])
def test_secret_boxes_the_paragraph_that_the_cursor_is_in(notes, by_key):
    notes.write("\n\nHe is the thief\n\nomega")
    cursor = notes.page.body.document().find("is the")
    cursor.clearSelection()
    notes.page.body.setTextCursor(cursor)
    if by_key:
        notes.find("Secret").setFocus()
        notes.press("Space")
    else:
        notes.click("Secret")
    assert notes.page.body.source() == "alpha\n\n> [!secret]\n> He is the thief\n\nomega"


@pytest.mark.parametrize(("player", "selected"), [(UNCLAIMED, UNCLAIMED), ("Ana", "")])
def test_a_click_selects_a_dummy_value_for_typing_over(gm, player, selected):
    gm.blank("pantheon")
    add(gm.campaign, "character", "Ion", player=player)
    gm.open("Ion")
    gm.click(line := gm.find("Player"))
    assert line.selectedText() == selected
