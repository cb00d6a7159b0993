import os

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu, QMessageBox

from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.shell.palette import Palette
from tests.helpers import add

LEAVE_THE_WINDOW = (
    "open_campaign",
    "show_folder",
    "save_adventure",
    "load_adventure",
    "welcome",
    "quit_program",
    "turn_to_players",
)


def close_dialogs(gm):
    for dialog in gm.window.findChildren(QDialog):
        dialog.reject()
    gm.settle()


@pytest.mark.parametrize("start", [*GAMES, "sample ionian-boar", "sample pantheon"])
def test_every_command_runs_and_can_be_undone_with_every_model_sound(gm, start):
    gm.sample(start.removeprefix("sample ")) if start.startswith("sample") else gm.blank(start)
    before = gm.campaign.read.records()
    for location in ("standing", "shelf:party"):
        gm.window.bridge.go(location)
    testers = gm.window.findChildren(QAbstractItemModelTester)
    assert len(testers) >= 4
    for command in REGISTRY:
        if command not in LEAVE_THE_WINDOW:
            gm.command(command)
            close_dialogs(gm)
    while gm.campaign.next_undo():
        gm.campaign.undo()
        gm.settle()
    assert gm.campaign.read.records() == before


@pytest.mark.parametrize("sample", ["ionian-boar", "pantheon"])
def test_every_page_fits_1280_pixels_and_merely_looking_changes_nothing(gm, sample):
    gm.sample(sample)
    position = gm.campaign.journal.position()
    records = (record_location(record.id) for record in gm.campaign.read.records())
    for location in (*records, *PLACES, *(f"shelf:{shelf}" for shelf in SHELVES), "record:settings"):
        gm.window.bridge.go(location)
        gm.settle()
        assert gm.window.tabs.location == location and gm.window.width() == 1280
        assert (
            gm.window.tabs.bar.visibleRegion().boundingRect().height()
            > 30
            < gm.page.mapTo(gm.window.tabs, QPoint()).y()
        )
        if paper := getattr(gm.page, "paper", None):
            assert paper.horizontalScrollBar().maximum() == 0, location
    gm.command("theme_dark")
    assert gm.window.bridge.flush() and gm.campaign.journal.position() == position


def test_a_sheet_still_fits_beside_a_pinned_record(gm):
    gm.sample("ionian-boar").open("Arges")
    gm.command("pin")
    assert gm.open("Theron").scroll_area.horizontalScrollBar().maximum() == 0
    assert "courted the moon" in gm.window.pinned.reader.toPlainText()


def test_menus_hold_every_command_and_no_shortcut_is_used_twice(gm):
    gm.sample("ionian-boar")
    for menu in gm.window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
    menus = gm.window.menuBar().findChildren(QMenu)
    titles = {menu.title() for menu in menus}
    offered = [action for menu in menus for action in menu.actions() if action.text() not in titles | {""}]
    keys = [key.toString() for action in offered for key in action.shortcuts()]
    assert len(offered) == len(REGISTRY) and len(keys) == len(set(keys)) and all(keys)


def test_the_gms_text_is_never_read_as_markup(gm):
    name = "<img src=x> R&D <b>"
    gm.blank("pantheon")
    add(gm.campaign, "character", name, "[[Target]]", player=name, true_spirit=name)
    add(gm.campaign, "note", "Target")
    for location in (record_location(gm.record("Target").id), "record:settings"):
        gm.window.bridge.go(location)
        gm.settle()
        gm.qtbot.wait(100)
        rich = [
            label.text()
            for label in gm.page.findChildren(QLabel)
            if label.textFormat() != Qt.TextFormat.PlainText
        ]
        assert any("&lt;img" in text for text in rich) and not any("<img" in text for text in rich)


def test_a_file_that_cannot_be_opened_leaves_the_welcome_page_with_a_message(gm, tmp_path):
    (tmp_path / "Diary.pantheon").write_text("Dear diary")
    assert not gm.launcher.open_path(tmp_path / "Diary.pantheon")
    assert "not a Pantheon campaign" in gm.window.findChild(QMessageBox).text() and gm.find("New campaign")


def test_each_sample_is_a_fresh_copy_and_recent_ones_are_listed(gm):
    first = gm.sample("ionian-boar").campaign.path
    assert gm.sample("ionian-boar").campaign.path.name == "The Ionian Boar 2.pantheon"
    gm.command("welcome")
    gm.click("The Ionian Boar 2")
    assert gm.campaign.path != first and first.exists()


def test_a_recent_campaign_on_a_server_that_is_off_is_left_out(gm, tmp_path, monkeypatch):
    def stat(path, real=os.stat, **options):
        if "Server" in str(path):
            raise OSError(22, "The specified network name is no longer available")
        return real(path, **options)

    near = gm.blank("pantheon").campaign.path
    preferences.remember(tmp_path / "Server" / "Far.pantheon")
    monkeypatch.setattr(os, "stat", stat)
    gm.command("welcome")
    assert preferences.recent() == [near]


def test_a_read_only_campaign_can_be_read(gm, monkeypatch):
    gm.sample("ionian-boar")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert gm.restart().open("Theron").body.isReadOnly() and gm.window.saved_label.text() == "Read only"
    gm.command("toggle_shared")
    assert "reading only" in gm.window.banner.message.text()


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_text_has_enough_contrast(gm, choice):
    def luminance(name):
        channels = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in theme.colours[name].getRgbF()[:3]
        )
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) + 0.05

    theme.apply(choice)
    assert QApplication.palette().base().color() == theme.colours["page"]
    pairs = [
        (ink, paper)
        for ink in ("text", "muted", "accent", "gm", "hurt")
        for paper in ("page", "window", "bar")
    ]
    pairs += [(tone, f"{tone}_wash") for tone in ("plain", "good", "mixed", "hurt", "gm")] + [
        ("on_accent", "accent")
    ]
    for pair in pairs:
        assert max(map(luminance, pair)) / min(map(luminance, pair)) >= 4.5, pair


def test_the_tabs_show_from_the_start(gm):
    bar = gm.sample("ionian-boar").window.tabs.bar
    assert bar.height() >= bar.tabSizeHint(0).height()


def test_keys_typed_before_the_palette_has_the_focus_reach_it_and_not_the_note(gm):
    gm.blank("freeform")
    add(gm.campaign, "note", "Mill", "Rats")
    body = gm.open("Mill").body
    body.setFocus()
    gm.window.run_command("open_palette")
    palette = gm.window.findChild(Palette)
    QTest.keyClicks(body, "Mil")
    assert (palette.query.text(), body.source()) == ("Mil", "Rats")
    QTest.keyClick(body, Qt.Key.Key_Escape)
    assert not palette.isVisible()
    QTest.keyClicks(body, "x")
    assert "x" in body.source()
