"""Marks of secrecy that are pasted, or typed into a shared note."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from pantheon_desktop.markup.secrets import public_text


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
