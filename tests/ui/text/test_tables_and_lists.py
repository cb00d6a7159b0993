"""Tab, tables, hanging lists and sized pictures in the editor."""

import io
import random

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QDesktopServices, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.table_grid import grid_of, row_area
from tests.helpers import add

TABLE = "| Ware | Cost |\n|---|--:|\n| Rye 🌾 | 2 |"
LONG = "a long tale of the mill and its rats " * 8


@pytest.fixture
def editing(gm):
    def show(body, after=""):
        add(gm.campaign, "note", "Note", body)
        editor = gm.open("Note").body
        editor.setFocus()
        if after:
            editor.setTextCursor(editor.document().find(after))
            editor.moveCursor(QTextCursor.MoveOperation.Right)
        gm.settle()
        return editor

    gm.blank("pantheon")
    yield show
    QApplication.clipboard().clear()


def menu_choice(gm, editor, words):
    editor.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text().startswith(words))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    gm.settle()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- a\n- here\n  - c\n- d", "- a\n  - here\n    - c\n- d"),
        ("1. a\n2. here\n3. c", "1. a\n   1. here\n2. c"),
        ("- a\n\t- b\n- here", "- a\n\t- b\n\t- here"),
        ("> [!secret]\n> - a\n> - [ ] here", "> [!secret]\n> - a\n>   - [ ] here"),
    ],
)
def test_tab_nests_an_item_with_its_children_and_shift_tab_undoes_that(gm, editing, before, after):
    editor = editing(before, "here")
    gm.press("Tab")
    assert editor.source() == after
    if "\t" not in before:  # It can go no deeper than one below the item above.
        gm.press("Tab")
    assert editor.source() == after and editor.hasFocus()
    gm.press("Shift+Tab")
    assert editor.source() == before


def test_escape_leaves_and_tabbing_through_the_page_changes_nothing(gm, editing):
    editor = editing(TABLE, "Ware")
    gm.press("Esc")
    assert not editor.hasFocus()
    gm.press("Shift+Tab")
    assert editor.hasFocus()
    gm.press("Tab")
    assert not editor.hasFocus() and editor.source() == TABLE


def test_a_table_is_filled_in_with_tab_and_left_with_enter(gm, editing):
    editor = editing("Prices")
    gm.choose("Insert", "Table")
    gm.type("Ware\tCost\tRye meal\t2|3\tOats\t4\n\nDone")
    assert (
        editor.source().strip()
        == "Prices\n\n| Ware | Cost |\n|---|---|\n| Rye meal | 2\\|3 |\n| Oats | 4 |\n\nDone"
    )


def test_keys_never_break_a_row(gm, editing):
    editor = editing(f"Above\n\n{TABLE}", "Ware")
    for keys in ["Delete", "Right", "Backspace", "Down", "Home", "Left"]:
        gm.press(keys)
    gm.type("!")
    gm.press("Up")
    gm.press("Up")
    assert (
        editor.source() == "Above\n\n" + TABLE.replace("🌾", "🌾!") and editor.textCursor().blockNumber() == 1
    )


def test_a_wide_table_wraps_in_its_cells_and_takes_clicks_there(gm, editing):
    editor = editing(f"| Tale | Teller |\n|---|---|\n| {LONG}end | Old miller |\n\nBelow")
    end, teller, below = (gm.point_of(words) for words in ("end", "miller", "Below"))
    assert end.x() < teller.x() < editor.width() and teller.y() < end.y() < below.y()
    QTest.mouseDClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=teller)
    gm.type("baker")
    assert "| Old baker |" in editor.source() and not editor.horizontalScrollBar().value()


def test_rows_and_columns_by_menu_are_one_undo_step_each(gm, editing):
    boxed = "> [!secret]\n> " + TABLE.replace("\n", "\n> ")
    editor = editing(boxed, "Rye")
    menu_choice(gm, editor, "Add a column to the right")
    menu_choice(gm, editor, "Add a row above")
    assert editor.source().endswith(
        "> | Ware |  | Cost |\n> |---|---|--:|\n> |  |  |  |\n> | Rye 🌾 |  | 2 |"
    )
    menu_choice(gm, editor, "Remove this column")
    menu_choice(gm, editor, "Remove this row")
    assert editor.source() == "> [!secret]\n> |  | Cost |\n> |---|--:|\n> |  | 2 |"
    for _ in range(4):
        gm.press("Ctrl+Z")
    assert editor.source() == boxed


def test_removing_a_column_never_opens_a_secret(gm, editing):
    editor = editing("| a | b |\n|---|---|\n| here %%x | MARK |\n| MARK%% | d |\n\nOpen", "here")
    menu_choice(gm, editor, "Remove this column")
    assert "here" in editor.source() and "MARK" not in public_text(editor.source())


@pytest.mark.parametrize("mark", ["- ", "12. ", "- [ ] ", "- a\n  - ", "- a\n\t- ", "> - "])
def test_a_wrapped_item_hangs_under_its_first_word(gm, editing, mark):
    editor = editing(f"Above\n\n{mark}First {LONG}")
    start = editor.document().find("First")
    start.setPosition(start.selectionStart())
    below = QTextCursor(start)
    below.setPosition(start.block().position() + start.block().layout().lineAt(1).textStart())
    assert abs(editor.cursorRect(start).x() - editor.cursorRect(below).x()) <= 3
    assert not gm.window.bridge.is_unsaved(editor._save)


def test_a_picture_is_sized_and_opened_large(gm, editing):
    Image.new("RGB", (900, 450), "green").save(data := io.BytesIO(), "PNG")
    digest = keep_picture(gm.campaign, data.getvalue())
    editor = editing(f"![](picture:{digest})", "picture")
    usual = editor.height()
    menu_choice(gm, editor, "Small")
    assert public_text(editor.source()) == f"![160](picture:{digest})" and editor.height() < usual - 100
    assert [(block.type, block.width) for block in parse_blocks(editor.source())] == [("picture", 160)]
    menu_choice(gm, editor, "Open large")
    assert gm.dialog.picture.width() > 500
    gm.dialog.close()
    gm.command("toggle_reading")
    assert 80 < editor.parentWidget().reader.height() < 140


@pytest.mark.parametrize(
    ("keys", "pasted"), [("Ctrl+V", "Tall.\n\n## Mill\n\n**Old**"), ("Ctrl+Shift+V", "Tall.Mill\nOld")]
)
def test_a_paste_keeps_its_shape_unless_shift_is_held(gm, editing, keys, pasted):
    editor, data = editing("Tall.", "Tall."), QMimeData()
    data.setText("Mill\nOld")
    data.setHtml("<h2>Mill</h2><p><b>Old</b></p>")
    QApplication.clipboard().setMimeData(data)
    gm.press(keys)
    assert editor.source() == pasted


def test_a_web_link_shows_its_words_and_opens_on_a_click(gm, editing, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    editor = editing("Above\n\nSee [the mill](https://example.org/a_(b)) now", "Above")
    assert gm.point_of("now").x() - gm.point_of("mill").x() < 60
    gm.click(editor.viewport(), at=gm.point_of("mill"))
    assert opened == ["https://example.org/a_(b)"]


@pytest.mark.parametrize("seed", range(3))
def test_random_keys_leave_the_shapes_as_a_fresh_look_would_have_them(gm, editing, seed):
    editor, chance = editing(f"- a\n- b\n\n{TABLE}\n| {LONG} |\n\n> {TABLE}", "Rye"), random.Random(seed)
    keys = (
        "Up Down Left Right Home End Tab Shift+Tab Return Backspace Delete Shift+Up Shift+Right | - a Ctrl+Z"
    )

    def shapes():
        blocks = map(editor.document().findBlockByNumber, range(editor.document().blockCount()))
        return [(line.text(), grid_of(line), line.blockFormat().leftMargin()) for line in blocks]

    for _ in range(120):
        editor.setFocus()
        gm.press(chance.choice(keys.split()))
        before = shapes()
        editor._shapes.arrange()
        assert before == shapes()


def test_the_backslash_before_a_pipe_in_a_cell_is_a_mark(editing, gm):
    editing(TABLE.replace("Rye 🌾", "a \\| b"))
    styles = gm.page.findChild(MarkdownEditor).highlighter.lines[2].line_styles
    assert [(style.start, style.end) for style in styles if style.kind == "mark"] == [(4, 5)]


def test_a_long_tables_columns_wait_for_a_pause_and_the_line_being_typed_stays_put(gm, editing):
    rows = [f"| {at} | {LONG[:100]} | {'HERE' if at == 30 else 'x'} |" for at in range(60)]
    editor = editing("\n".join(["| Roll | Tale | Place |", "|---|---|---|", *rows]), "HERE")
    row, first = editor.textCursor().block(), editor.document().findBlockByNumber(2)
    columns, height = grid_of(row), row.blockFormat().lineHeight()
    QTest.keyClicks(editor, " is where the miller keeps all of his grain")
    assert grid_of(row) == grid_of(first) == columns and row.blockFormat().lineHeight() > height

    def place_on_screen():
        return editor.mapToGlobal(row_area(editor, row).topLeft())

    place, top = place_on_screen(), row_area(editor, row).top()
    gm.qtbot.waitUntil(lambda: grid_of(first) != columns)
    gm.settle()
    assert grid_of(row) == grid_of(first) and row_area(editor, row).top() > top
    assert place_on_screen() == place


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_in_a_long_table_end_in_the_shapes_of_a_fresh_look(gm, editing, seed):
    editor, chance = editing(TABLE + "\n| Oats | 1 |" * 20 + "\n\nEnd", "Rye"), random.Random(seed)
    keys = "Up Down Left Right Home End Tab Return Backspace Backspace Delete | - W W W Space Ctrl+Z"

    def shapes():
        blocks = map(editor.document().findBlockByNumber, range(editor.document().blockCount()))
        return [(line.text(), grid_of(line), line.blockFormat().lineHeight()) for line in blocks]

    for _ in range(30):
        for key in chance.choices(keys.split(), k=5):
            editor.setFocus()
            gm.press(key)
        editor._shapes._fit_columns()
        before = shapes()
        editor._shapes.arrange()
        assert before == shapes()
