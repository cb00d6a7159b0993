"""What the real editor paints purple is exactly what players lose."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.markup.secrets import public_text, secret_spans
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.decorations import SECRET, painted_box
from pantheon_desktop.ui.text.find_bar import FindBar
from pantheon_desktop.ui.text.highlighter import utf16_length
from tests.helpers import add, change
from tests.markup.texts import WORD, random_text, words_in


@pytest.fixture
def note(gm):
    gm.blank("freeform")
    add(gm.campaign, "note", "N", shared=True)
    gm.open("N")

    def write(text):
        change(gm.campaign, gm.record("N"), body=text)
        gm.page.body.display()
        return gm.page.body

    return write


def lines_of(editor):
    return [editor.document().findBlockByNumber(at) for at in range(editor.document().blockCount())]


def painted(editor):
    purple = set()
    for line in lines_of(editor):
        washed = [part for part in line.layout().formats() if part.format.background() == colours["gm_wash"]]
        for word in WORD.finditer(line.text()):
            at = utf16_length(line.text()[: word.start()])
            if painted_box(line) == SECRET or any(0 <= at - part.start < part.length for part in washed):
                purple.add(word[0])
    return purple


def seen(gm):
    return words_in(player_view(gm.record("N"), gm.campaign.read).body)


def reveal_by_menu(editor, word):
    cursor = editor.document().find(word, 0, editor.document().FindFlag.FindWholeWords)
    editor.setTextCursor(cursor)
    editor.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "Reveal this secret").trigger()
    menu.close()


def test_purple_is_what_players_lose_as_a_text_is_opened_and_typed_in(gm, note):
    for seed in range(120):
        random = Random(seed)
        editor = note(text := random_text(random))
        assert painted(editor) == words_in(text) - seen(gm), text
        for _ in range(6):
            line = random.choice(lines_of(editor))
            cursor = QTextCursor(line)
            if random.random() < 0.3:
                cursor.movePosition(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(
                random.choice(["", "\n", "%% ", "> ", "[!secret] ", "[^a] ", "```\n", "--> ", "x "])
            )
            text = editor.source()
            assert painted(editor) == words_in(text) - words_in(public_text(text)), text
        gm.window.bridge.flush()


def test_a_right_click_reveals_only_the_block_under_it(gm, note):
    tried = 0
    for seed in range(90):
        random = Random(seed)
        text = random_text(random)
        if blocks := [words for start, end in secret_spans(text) if (words := words_in(text[start:end]))]:
            editor, chosen = note(text), random.choice(blocks)
            before = seen(gm)
            reveal_by_menu(editor, random.choice(sorted(chosen)))
            editor.display()
            gained = seen(gm) - before
            footnotes = words_in("".join(text.partition("]: ")[1:]))
            assert before <= seen(gm) and gained <= chosen | footnotes, text
            assert painted(editor) == words_in(text) - seen(gm), text
            tried += bool(gained)
    assert tried > 25


def test_reveal_in_the_reading_view_publishes_the_box_that_was_clicked(gm, note):
    note("> [!note]\n> Plain.\n> [!secret] W1\n\n> [!secret]\n> W2\n## W3\n> [!secret]\n> W4")
    gm.command("toggle_reading")
    reader = gm.page.text_box.reader
    link = reader.document().find(
        "Reveal", reader.document().find("W2"), reader.document().FindFlag.FindBackward
    )
    reader.anchorClicked.emit(QUrl(link.charFormat().anchorHref()))
    assert seen(gm) == {"W2"}


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2029"])
def test_typing_in_a_text_with_other_line_ends_publishes_nothing(gm, note, line_end):
    editor = note(f"W1{line_end}{line_end}> [!secret]{line_end}> W2{line_end}{line_end}W3")
    before = seen(gm)
    assert painted(editor) == {"W1", "W2", "W3"} - before
    gm.write(" x")
    gm.window.bridge.flush()
    assert seen(gm) == before


def test_a_click_finds_its_dice_below_windows_line_ends(gm, note):
    note("a\r\nb\r\nc\r\nHit: 5 (1d6 + 2).\r\n")
    gm.click(gm.page.body.viewport(), at=gm.point_of("1d6"))
    QApplication.activePopupWidget().close()
    assert gm.campaign.read.log.latest(1)[0].text.startswith("1d6 + 2: ")


def test_the_reading_view_keeps_two_tables_apart(gm, note):
    note("| a |\n|---|\n| 1 |\n\n| b | c |\n|---|---|\n| 2 | 3 |")
    gm.command("toggle_reading")
    assert [table.columns() for table in gm.page.text_box.reader.document().rootFrame().childFrames()] == [
        1,
        2,
    ]


def test_removing_a_box_or_a_caption_leaves_the_secret_beside_it(gm, note):
    editor = note("> [!note]\n> W1\n> [!secret] W2")
    editor.setFocus()
    cursor = editor.textCursor()
    cursor.setPosition(editor.source().index("W2"))
    editor.setTextCursor(cursor)
    gm.press("Backspace")
    editor.setTextCursor(editor.document().find("W1"))
    typing.unbox(editor)
    assert editor.source() == "W1\n> [!secret] W2"


@pytest.mark.parametrize("wanted", ["%", "--", "!", "gm", "^"])
def test_replacing_all_opens_no_secret(gm, note, wanted):
    note("W1 5% -- gm! ^ %%W2[^a]%% <!-- W3 --> ![[W4.png]]\n\n> [!gm note]\n> W5\n\n[^a]: W6")
    gm.command("find_in_text")
    bar = gm.page.findChild(FindBar)
    bar.wanted.setText(wanted)
    bar.replacement.setText("new")
    gm.click("All", bar)
    gm.window.bridge.flush()
    assert gm.record("N").body.count("new") == 1 and seen(gm) == {"W1"}
