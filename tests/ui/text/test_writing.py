import html
import json
import re

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from pantheon_desktop.ui.records.footer import MentionsFooter
from pantheon_desktop.ui.text.html import markdown_html
from tests.helpers import add, change, printed
from tests.paths import SAMPLES

COMMONMARK = SAMPLES / "commonmark-0.31.2.json"


@pytest.fixture
def note(gm):
    def show(body):
        add(gm.campaign, "note", "Note", body)
        return gm.open("Note")

    gm.blank("pantheon")
    return show


def menu_item(gm, text):
    next(a for a in QApplication.activePopupWidget().actions() if a.text().startswith(text)).trigger()
    QApplication.activePopupWidget().close()
    gm.settle()


@pytest.mark.skipif(not COMMONMARK.exists(), reason="the CommonMark examples are not in this repository")
def test_the_reading_view_loses_no_text_of_any_commonmark_example(gm):
    def letters(text):
        return "".join(re.findall(r"[^\W_]", text))

    document = QTextDocument()
    for example in json.loads(COMMONMARK.read_text("utf-8")):
        if example["example"] == 161:  # A fence straight after a tag, which is only text here, is a fence.
            continue
        if example["example"] == 590:  # It is an embed here.
            continue
        document.setHtml(markdown_html(example["markdown"], live=True))
        expected = letters(html.unescape(re.sub(r"<[^<>]*>", "", example["html"])))
        # Raw HTML is shown as it was typed, entities and all.
        readings = (
            iter(letters(text)) for text in (document.toPlainText(), html.unescape(document.toPlainText()))
        )
        assert any(all(letter in shown for letter in expected) for shown in readings), example


def test_the_reading_view_shows_a_page_whose_links_and_tasks_work(gm, note):
    add(gm.campaign, "place", "Ion", "# Top\n\n" + "words\n\n" * 80 + "## Port\n\n" + "boats\n\n" * 40)
    page = note("- [ ] Sail to [[Ion#Port|the port]]\n\n<img src='/etc/passwd'> ![x](file:///etc/passwd)")
    gm.press("Ctrl+E")
    reader = page.text_box.reader
    assert (
        reader.toPlainText() == "☐ Sail to the port\n<img src='/etc/passwd'> x" and not page.body.isVisible()
    )
    reader.anchorClicked.emit(QUrl("text:2:5"))
    assert gm.record("Note").body.startswith("- [x] Sail")
    cursor = reader.document().find("port")
    cursor.setPosition(cursor.selectionStart())
    gm.click(reader.viewport(), at=reader.cursorRect(cursor).center())
    assert gm.page.name.text() == "Ion" and gm.page.scroll_position() > 1500


def test_dice_and_tables_in_a_text_roll_and_freeze(gm, note):
    add(gm.campaign, "table", "Loot", rows=[{"name": "a ring"}])
    body = note("😀 Find 4d1+1 coins\n\nand [[Loot#roll]] too").body
    for words in ("4d1", "Loot"):
        gm.window.navigator.setFocus()
        gm.click(body.viewport(), at=gm.point_of(words))
        menu_item(gm, "Freeze")
    assert gm.record("Note").body == "😀 Find 5 coins\n\nand a ring too"
    assert [entry.text for entry in gm.campaign.read.log.latest()] == ["Loot: a ring", "4d1+1: 5"]


def test_completion_knows_aliases_and_headings_and_can_make_the_record(gm):
    gm.sample("ionian-boar").command("new_note")
    gm.type("Mine\n")
    gm.write("[[the cycl\n [[The Ionian Boar#what\n [[Quite New\n")
    assert gm.page.body.source() == "[[Arges|the cyclops]] [[The Ionian Boar#What is going on]] [[Quite New]]"
    assert gm.record("Quite New").kind == "note" and gm.page.name.text() == "Mine"
    gm.page.body._clicks.preview("[[Arges]]")
    assert "courted the moon" in QToolTip.text()
    QToolTip.hideText()


def test_completion_makes_a_namesake_of_the_trashed_without_taking_its_links(gm, note):
    mara = add(gm.campaign, "character", "Mara")
    body = note("[[Mara]] and ").body
    change(gm.campaign, mara, trashed=True)
    gm.write("[[Mara\n")
    gm.settle()
    assert body.source() == f"[[Mara^{mara.short_id}]] and [[Mara^{gm.record('Mara').short_id}]]"


def test_backlinks_show_their_context(gm, note):
    add(gm.campaign, "place", "Ion")
    note("Long ago.\n\nThey sailed to [[Ion]] by night.")
    gm.open("Ion")
    gm.qtbot.waitUntil(
        lambda: "They sailed to Ion by night." in gm.page.findChild(MentionsFooter).links.text()
    )


def test_lists_continue_and_a_table_lines_up(gm, note):
    body = note("").body
    gm.write("1. one\ntwo\n\n- [x] a\nb\n\n| a | bb |\n|---|---|\n| long cell | c |\n")
    gm.window.navigator.setFocus()
    gm.settle()
    assert body.source().startswith("1. one\n2. two\n\n- [x] a\n- [ ] b\n\n")
    ends = [body.cursorRect(body.document().find(words)).x() for words in ("a | ", "cell | ")]
    assert abs(ends[0] - ends[1]) <= 2


def test_a_pasted_picture_shows_and_prints_unless_it_is_secret(gm, note):
    body = note("Look:").body
    image, data = QImage(300, 200, QImage.Format.Format_RGB32), QMimeData()
    image.fill(Qt.GlobalColor.darkGreen)
    data.setImageData(image)
    gm.click("Secret")
    body.insertFromMimeData(data)
    gm.window.bridge.flush()
    assert body.height() > 250 and b"DCTDecode" not in printed(gm.campaign, gm.record("Note")).pdf
    assert b"DCTDecode" in printed(gm.campaign, gm.record("Note"), for_gm=True).pdf


def test_replace_leaves_the_secret_marker_alone_and_is_one_undo_step(gm, note):
    text = "A Secret door.\n\n> [!secret]\n> The secret word."
    note(text)
    gm.press("Ctrl+F")
    gm.type("secret")
    gm.fill("Replace with", "hidden")
    gm.click("All")
    assert gm.page.body.source() == "A hidden door.\n\n> [!secret]\n> The hidden word."
    gm.campaign.undo()
    assert gm.page.body.source() == text


def test_the_outline_jumps_and_a_tab_keeps_its_place(gm, note):
    page = note("words\n\n" * 90 + "## Far down\n\n" + "more\n\n" * 40)
    gm.choose("Outline", "Far down")
    place = page.scroll_position()
    add(gm.campaign, "note", "Other")
    gm.press("Ctrl+T")
    gm.open("Other")
    gm.press("Ctrl+Tab", on_mac="Ctrl+}")
    assert gm.page.scroll_position() == place > 3000


def test_the_palette_searches_pins_and_runs_commands(gm):
    gm.sample("ionian-boar").open("Theron")
    gm.press("Ctrl+Shift+B")
    gm.press("Ctrl+K")
    palette = gm.dialog
    assert [(r.title, r.detail) for r in palette.results.rows[:1]] == [("Theron", "favourite character")]
    gm.type("courted")
    assert "He courted the moon" in palette.snippet(palette.results.rows[0])
    gm.press("Shift+Return")
    assert gm.window.pinned.title.text() == "Arges" and gm.page.name.text() == "Theron"
    gm.press("Ctrl+K")
    gm.type("broken li\n")
    assert gm.window.tabs.location == "broken-links" and gm.page.links == []


def test_bulk_changes_templates_merging_and_capture(gm):
    gm.sample("ionian-boar").navigate("Items")
    gm.page.view.selectAll()
    gm.command("tag")
    gm.type("loot\n")
    gm.command("move")
    gm.type("Selinus\n")
    items = gm.campaign.read.records(["item"])
    assert [(item.tags, item.parent) for item in items] == [(("loot",), gm.record("Selinus").id)] * 2
    gm.open("The Silver Tusks")
    gm.press("F4")
    gm.type("Buy torches\n")
    assert gm.record("Inbox").body == "- [ ] Buy torches" and gm.page.name.text() == "The Silver Tusks"
    gm.choose("More", "Merge into")
    gm.type("The Moon Sickle\n")
    assert gm.page.name.text() == "The Moon Sickle" and "strong hero" in gm.page.body.source()
    gm.choose("More", "Save as a template")
    gm.click("New")
    popup = QApplication.activePopupWidget()
    next(
        a for menu in popup.findChildren(type(popup)) for a in menu.actions() if a.text().startswith("Like")
    ).trigger()
    popup.close()
    assert gm.page.name.text() == "" and "strong hero" in gm.page.body.source()


def test_commenting_out_a_comment_hides_both_and_bold_toggles(gm, note):
    body = note("Kind. %%MARK%% Figs.").body
    body.selectAll()
    gm.choose("Insert", "A comment")
    assert body.source() == "%%Kind. MARK Figs.%%"
    body.setTextCursor(body.document().find("Kind. "))
    gm.press("Ctrl+B")
    assert body.source() == "%%**Kind.** MARK Figs.%%"
    gm.press("Ctrl+B")
    assert body.source() == "%%Kind. MARK Figs.%%"


def test_the_reading_view_comes_and_goes_without_moving_the_typing_elsewhere(gm, note):
    note("Text")
    gm.write("!")
    gm.press("Ctrl+E")
    gm.press("Ctrl+E")
    gm.type("?")
    assert gm.page.body.source() == "Text!?"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("start session", "Start a game session…"),
        ("start h", "Start here"),
        ("gods", "Gods"),
        ("trash", "Trash"),
    ],
)
def test_the_palette_puts_first_what_is_named_by_every_word(gm, typed, first):
    gm.sample("ionian-boar").press("Ctrl+K")
    gm.type(typed)
    assert gm.dialog.results.rows[0].title == first


def test_home_shows_the_last_recap_as_a_list(gm):
    gm.blank("freeform")
    add(
        gm.campaign,
        "session",
        "Game session 1",
        body="## What happened\n\n- They ran - and hid",
        number=1,
        ended=True,
    )
    gm.command("go_home")
    gm.window.tabs.reload()
    assert "• They ran - and hid" in [label.text() for label in gm.page.findChildren(QLabel)]
