"""Marks of secrecy that are pasted, or typed into a shared note."""

import pytest
from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.sheet.line import ValueEdit


@pytest.fixture
def note(gm):
    gm.blank("pantheon").press("Ctrl+N")
    gm.type("Mill\nTall.")
    yield gm
    QApplication.clipboard().clear()


def paste(gm, text, html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    QApplication.clipboard().setMimeData(data)
    gm.press("Ctrl+V")


def stored(gm):
    gm.window.bridge.flush()
    return gm.record("Mill").body


def said(gm):
    return gm.window.statusBar().currentMessage()


@pytest.mark.parametrize(
    ("text", "html"),
    [("## GM Notes\r\nMARK\r\n\r\nMARK", ""), ("MARK", '<section class="secret"><p>MARK</p></section>')],
)
def test_a_pasted_mark_is_a_secret_in_one_undo_step(note, text, html):
    paste(note, text, html)
    assert "is now a secret" in said(note)
    assert "MARK" in stored(note) and public_text(stored(note)) == "Tall."
    note.press("Ctrl+Z")
    assert stored(note) == "Tall."
    paste(note, text, html)
    note.type("Thin.")
    assert public_text(stored(note)) == "Tall.\n\nThin."


def test_a_mark_pasted_into_a_comment_does_not_open_it(note):
    note.type(" %%a%%")
    note.press("Left")
    note.press("Left")
    paste(note, " ||MARK|| ")
    assert public_text(stored(note)) == "Tall."


def test_sharing_hides_a_typed_section_and_says_so(note):
    note.type("\n## GM Notes\nMARK")
    note.press("Ctrl+Shift+S")
    assert public_text(stored(note)) == "Tall." and "“GM Notes” is now a secret" in said(note)
    assert note.page.body.source() == stored(note)


@pytest.mark.parametrize(
    "text",
    ["\n## GM Notes\nMARK\nMARK", " GM note: MARK MARK", "\n\nSecret: MARK\nMARK", "\n\nMore #secret MARK"],
)
def test_a_mark_typed_into_a_shared_note_never_reaches_players(note, text):
    note.press("Ctrl+Shift+S")
    for character in text:
        note.type(character)
        assert "MA" not in public_text(stored(note))
    assert public_text(stored(note)) == "Tall." and stored(note).count("MARK") == text.count("MARK")
    assert note.page.body.source() == stored(note)


def test_a_title_typed_into_a_shared_note_stays_open(note):
    note.press("Ctrl+Shift+S")
    note.press("Home")
    for character in "## The Secret Garden\n":
        note.type(character)
        stored(note)
    assert stored(note) == "## The Secret Garden\nTall."


@pytest.mark.parametrize("heading", ["## GM Notes", "GM Notes"])
@pytest.mark.parametrize("pauses", ["after each key", "between the paragraphs"])
def test_a_typed_secret_section_takes_more_paragraphs_until_a_third_enter(note, heading, pauses):
    note.press("Ctrl+Shift+S")
    first = f"\n\n{heading}\nMARK\n\n"
    for keys in [*(first if pauses == "after each key" else [first]), *"MARK\n\n\n"]:
        note.type(keys)
        assert "MA" not in public_text(stored(note))
    assert "Players can read what you type here" in said(note)
    note.type("Thin.")
    assert stored(note) == f"Tall.\n\n> [!secret]\n> {heading}\n> MARK\n>\n> MARK\n\nThin.".replace(
        "\n>\n", "\n> \n" if pauses == "after each key" else "\n>\n"
    )


@pytest.mark.parametrize("by_menu", [False, True])
def test_a_single_line_keeps_the_marks_of_pasted_html(note, by_menu):
    line = ValueEdit(note.window.bridge.campaign, Field("role"))
    data = QMimeData()
    data.setText("Cook and spy")
    data.setHtml('Cook <span class="secret">and spy</span>')
    QApplication.clipboard().setMimeData(data)
    if by_menu:
        line.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
        line.findChild(QAction, "edit-paste").trigger()
        line.findChild(QMenu).close()
    else:
        QTest.keySequence(line, QKeySequence.StandardKey.Paste)
    assert line.text() == "Cook %%and spy%%"
