"""Sentences typed in the wrong place must not share, reveal or trash anything."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.markup.secrets import secret_spans
from pantheon_desktop.model.kinds import KINDS
from pantheon_desktop.model.records import rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.ui.core.bridge import HOME, record_location
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.records.table_model import SHARED
from pantheon_desktop.ui.shell import features  # noqa: F401 - registers the places
from tests.ui.driver import key_target

KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return, " ": Qt.Key.Key_Space}
# The single letters are the initials of Move to the trash, Share and Reveal.
SENTENCES = ("He did it\n", " m\n", "\ns\n", " r\n", " \t\t\n", "\n", " ", "She said so. ")
MOST_STOPS = 400


def type_keys(text):
    for character in text:
        if target := key_target():
            QTest.keyClick(target, KEYS.get(character, character))


def watch(gm):
    """Collect every share, reveal and trashing, even one that a later key takes back."""
    campaign, slips = gm.campaign, []

    def state(record):
        tables = [row for key in record.fields for row in rows_field(record.fields, key)]
        secrets = sum(bool(row.get("secret")) for row in tables) + len(secret_spans(record.body))
        return record.shared, record.trashed, secrets, sum(bool(row.get("heard")) for row in tables)

    before = {record.id: state(record) for record in campaign.read.records(list(campaign.kinds))}
    before |= {entry.id: state(campaign.record(entry.id)) for entry in campaign.read.trash()}

    def compare(changes):
        for key in changes.keys.keys() & before.keys():
            record = campaign.record(key)
            old, new = before[key], state(record)
            if new[0] > old[0] or new[1] != old[1] or new[2] < old[2] or new[3] > old[3]:
                slips.append((record.title, old, new, type(QApplication.focusWidget()).__name__))
            before[key] = new

    campaign.subscribe(compare)
    return slips


def close_all(gm):
    while popup := QApplication.activePopupWidget():
        popup.close()
    for dialog in gm.window.findChildren(QDialog):
        if dialog.isVisible():
            dialog.done(0)
    gm.settle()


def visit(gm, location):
    close_all(gm)
    gm.window.bridge.go(location)
    gm.settle()
    gm.page.focus_first()


def type_at_every_stop(gm, location):
    """Tab through the page, and type at each stop. Whatever a key opens gets the rest of the sentence."""
    dice, seen = random.Random(location), []
    visit(gm, location)
    for _ in range(MOST_STOPS):
        stop = QApplication.focusWidget()
        if stop is None or not gm.page.isAncestorOf(stop) or seen.count(stop) > 12:
            break
        seen.append(stop)
        type_keys("\t")
    for stop in dict.fromkeys(seen):
        if gm.window.tabs.location != location or gm.window.findChildren(QDialog):
            visit(gm, location)
        if stop in gm.page.findChildren(QWidget) and stop.isVisible():
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            type_keys(dice.choice(SENTENCES[1:6]) + dice.choice(SENTENCES))
            close_all(gm)
    visit(gm, location)
    for _ in range(12):
        type_keys("\t" * dice.randint(1, 3) + dice.choice(SENTENCES))
        QApplication.processEvents()
    close_all(gm)


@pytest.fixture
def ready(gm):
    gm.sample("ionian-boar")
    with gm.campaign.edit("Add one of each") as edit:
        for kind in KINDS:
            records.create(edit, kind, f"A {kind}", body="Open.\n\n> [!secret]\n> Hidden.", shared=False)
        records.create(edit, "note", "Thrown away", shared=True, trashed=True)
    return gm


@pytest.mark.parametrize("kind", KINDS)
def test_typing_on_a_records_page_shares_reveals_and_trashes_nothing(ready, kind):
    slips = watch(ready)
    fullest = max(ready.campaign.read.records([kind]), key=lambda record: len(str(record.fields)))
    type_at_every_stop(ready, record_location(fullest.id))
    assert not slips


@pytest.mark.parametrize(
    "location", [HOME, *PLACES, "shelf:note", "shelf:character", "shelf:party", "shelf:place"]
)
def test_typing_on_any_other_page_shares_reveals_and_trashes_nothing(ready, location):
    slips = watch(ready)
    type_at_every_stop(ready, location)
    assert not slips


def test_typing_on_a_draft_or_in_the_reading_view_does_no_harm(ready):
    ready.command("guided_character")
    slips = watch(ready)
    draft = ready.window.tabs.location
    type_at_every_stop(ready, draft)
    record = ready.campaign.record(draft.partition(":")[2])
    assert (record.kind, record.trashed) == ("draft", False)
    ready.command("toggle_reading")
    ready.open("A note").text_box.reader.setFocus()
    type_keys("\t\n\t \t\n")
    assert not slips


@pytest.mark.parametrize("command", ["reveal_secret", "show_to_players", "history", "record_history"])
def test_typing_in_a_dialog_that_could_share_or_reveal_does_no_harm(ready, command):
    for shared in (True, False):
        records.change_all(ready.campaign, "Change", [ready.record("A note").id], shared=shared)
    slips = watch(ready)
    for tabs in range(4):
        for sentence in SENTENCES:
            visit(ready, record_location(ready.record("A note").id))
            ready.command(command)
            assert ready.dialog
            type_keys("\t" * tabs + sentence)
    assert not slips


@pytest.mark.parametrize("key", ["Tab", "Return"])
def test_after_a_new_notes_title_the_words_go_to_its_text(gm, key):
    gm.blank("pantheon")
    gm.press("Ctrl+N")
    gm.type("The mill")
    gm.press(key)
    gm.type("He did")
    gm.window.bridge.flush()
    assert (gm.record("The mill").body, gm.record("The mill").shared) == ("He did", False)


def test_ctrl_enter_presses_what_a_space_does_not(ready):
    ready.open("A note").share.setFocus()
    ready.press("Space")
    assert not ready.record("A note").shared
    ready.press("Ctrl+Return")
    assert ready.record("A note").shared
    visit(ready, "shelf:note")
    model, view = ready.page.model, ready.page.view
    view.setFocus()
    view.setCurrentIndex(model.index(0, model.columns.index(SHARED)))
    first = model.line(0)[0]
    type_keys(" \n")
    assert ready.campaign.record(first.id).shared == first.shared
    ready.press("Ctrl+Return")
    assert ready.campaign.record(first.id).shared != first.shared


def test_ctrl_enter_reveals_in_the_reading_view(ready):
    ready.command("toggle_reading")
    ready.open("A note").text_box.reader.setFocus()
    ready.press("Tab")
    ready.press("Ctrl+Return")
    assert not secret_spans(ready.record("A note").body)


def test_a_space_does_not_tick_a_rumour_as_heard(ready):
    sheets = (load_sheet(record.sheet) for record in ready.campaign.read.records(KINDS))
    sheet, field = next(
        (s, f) for s in sheets for f in s.fields.values() if "heard" in [c.key for c in f.columns]
    )
    with ready.campaign.edit("Add") as edit:
        records.create(edit, sheet.kind, "Gossip", {field.key: [{"name": "A rumour"}]})
    table = ready.find(field.title, ready.open("Gossip"))
    table.setFocus()
    table.set_current(0, [column.key for column in field.columns].index("heard"))
    type_keys(" ")
    assert "heard" not in ready.record("Gossip").fields[field.key][0]
    ready.press("Ctrl+Return")
    assert ready.record("Gossip").fields[field.key][0]["heard"]
