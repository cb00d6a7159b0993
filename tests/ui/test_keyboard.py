"""What a GM does by keyboard alone."""

import pytest
import shiboken6
from PySide6.QtWidgets import QApplication, QLineEdit

from pantheon_desktop.campaign.play import combat, scene_writing
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import column, holder
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel
from tests.helpers import add
from tests.ui.test_plain_campaign import menu_items


def is_fighting(gm):
    return bool(combat.load(gm.campaign).fight.round)


def test_enter_on_cancel_cancels_and_elsewhere_accepts(gm):
    gm.sample("ionian-boar").open("The fight at the Moonpool")
    gm.command("start_encounter")
    gm.command("end_fight")
    (dialog := gm.dialog).cancel.setFocus()
    dialog.rejected.connect(lambda: rejected.append(True))
    rejected = []
    gm.press("Return")
    assert rejected and is_fighting(gm)
    gm.command("end_fight")
    gm.press("Return")
    assert not is_fighting(gm)


def test_a_dialog_never_opens_on_a_lesser_button(gm):
    done = []
    dialog = Dialog(gm.blank("freeform").window, "Title", "Go")
    dialog.add(Button("Other", lambda: done.append("other")))
    dialog.accepted.connect(lambda: done.append("accepted"))
    dialog.open()
    gm.settle()
    gm.press("Return")
    assert done == ["accepted"]


def test_enter_at_the_end_of_a_sentence_presses_nothing(qtbot):
    pressed = []
    qtbot.addWidget(button := Button("Press", lambda: pressed.append(True)))
    qtbot.keyClick(button, "\r")
    qtbot.keyClicks(button, "word")
    qtbot.keyClick(button, "\r")
    assert pressed == [True]


@pytest.mark.parametrize("before", ["", "See "])
@pytest.mark.parametrize("links", [1, 2])
def test_tab_and_shift_tab_pass_through_links(gm, qtbot, before, links):
    first, label, last = QLineEdit(), LinkLabel(print), QLineEdit()
    label.show_links([("home", "Home")] * links, before)
    dialog = Dialog(gm.blank("freeform").window, "Title", "Go")
    dialog.add(holder(column(first, label, last)))
    dialog.open()
    gm.settle()
    for key, end in (("Tab", last), ("Shift+Tab", first)) * 2:
        stops = []
        while not end.hasFocus() and len(stops) < 5:
            gm.press(key)
            stops.append(QApplication.focusWidget())
            assert end.hasFocus() or label.selectedText() == "Home"
        assert stops == [label] * links + [end]


def test_a_new_hero_is_named_at_once_and_a_player_replaces_unclaimed(gm):
    gm.blank("agon-d6").press("Ctrl+G")
    gm.type("Ianthe\n")
    gm.click("Player")
    gm.type("Sam\n")
    assert gm.page.binding.record.name == "Ianthe" and gm.page.binding.record.fields["player"] == "Sam"


def test_scenes_are_played_and_fights_started_by_key(gm):
    assert "The adventure" not in menu_items(gm.blank("agon-d6"), "Play")
    add(gm.campaign, "character", "Ianthe", player="Sam")
    quest = add(gm.campaign, "adventure", "Quest")
    scene_writing.add_scene(gm.campaign, quest.id, "Road")
    scene_writing.add_foes(gm.campaign, scene_writing.add_scene(gm.campaign, quest.id, "Cave").id, "3 hounds")
    gm.press("Ctrl+Shift+A")
    gm.press("Ctrl+Shift+T")
    assert not is_fighting(gm)
    for name in ("Road", "Cave"):
        gm.press("Ctrl+Shift+C")
        assert gm.page.title.text() == name and gm.record(name).fields["played"]
    gm.press("Ctrl+Shift+T")
    assert is_fighting(gm)


def test_choices_that_begin_with_what_is_typed_come_first_and_none_looks_chosen(gm):
    add(gm.blank("agon-d6").campaign, "adventure", "Quest", rumours=[{"name": "Wolves"}])
    gm.open("Quest")
    gm.click_row(gm.find("Rumours", gm.page), 0, 2)
    gm.type("f")
    assert not QApplication.activePopupWidget().currentIndex().isValid()
    gm.press("Down")
    gm.press("Return")
    gm.press("Return")
    assert gm.record("Quest").fields["rumours"][0]["truth"] == "False"


def long_scene(gm):
    add(gm.blank("agon-d6").campaign, "character", "Ianthe", player="Sam")
    add(gm.campaign, "scene", "Road", "[[Ianthe]] sets out." + "\n\nA mile." * 60 + "\n\nHome, [[Ianthe]].")
    gm.open("Road")
    gm.press("Ctrl+Shift+A")
    return gm.page.text.reader, gm.page.text.verticalScrollBar()


def test_a_long_scene_is_read_to_its_end_by_key(gm):
    reader, bar = long_scene(gm)
    gm.press("PgDown")
    assert (first := bar.value()) > 200
    reader.setFocus()
    gm.press("PgDown")
    assert (second := bar.value()) > first + 200
    gm.press("Up")
    assert first < bar.value() < second


def test_tab_keeps_a_texts_links_in_sight_and_shift_tab_leaves_them(gm):
    reader, bar = long_scene(gm)
    reader.setFocus()
    gm.press("Tab")
    gm.press("Tab")
    assert reader.hasFocus() and bar.value() > bar.maximum() - 100
    gm.press("Shift+Tab")
    assert reader.hasFocus() and bar.value() < 100
    gm.press("Shift+Tab")
    assert not reader.hasFocus()


def test_a_proposed_adventure_takes_the_cursor(gm):
    gm.blank("agon-d6").command("make_adventure")
    assert gm.page.isAncestorOf(QApplication.focusWidget())


def test_no_rumour_is_reached_and_ticked_out_of_sight(gm):
    add(
        gm.blank("agon-d6").campaign, "adventure", "Quest", rumours=[{"name": f"Tale {n}"} for n in range(40)]
    )
    gm.press("Ctrl+Shift+A")
    for key in ("Shift+Tab", "Ctrl+Return"):
        gm.press(key)
        assert gm.page.ticks.isAncestorOf(box := QApplication.focusWidget())
        assert not box.visibleRegion().isEmpty()
    assert gm.record("Quest").fields["rumours"][-1]["heard"]


def test_the_palette_opens_a_record_though_the_field_that_it_began_in_is_gone(gm):
    note = add(gm.blank("agon-d6").campaign, "note", "Weir")
    field = QLineEdit(gm.page)
    field.show()
    field.setFocus()
    gm.press("Ctrl+K")
    shiboken6.delete(field)
    gm.type("Weir\n")
    assert gm.window.tabs.location == record_location(note.id)


@pytest.mark.parametrize("name", ["Melanthe", "Selinus", "Map of Ion", "The Ionian Boar"])
def test_a_stray_key_changes_no_record_that_the_palette_has_opened(gm, name):
    gm.sample("ionian-boar").window.navigator.setFocus()
    before = gm.campaign.journal.position()
    gm.press("Ctrl+K")
    gm.type(f"{name}\n")
    gm.type("q")
    gm.press("Tab")
    assert gm.page.isAncestorOf(QApplication.focusWidget())
    assert gm.window.bridge.flush() and gm.campaign.journal.position() == before
