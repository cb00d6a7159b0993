"""What is opened and closed again leaves nothing behind. The monkey's long run sees only the sum of this."""

import gc
import re
from collections import Counter

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.kit import sprites
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.shell.tabs import MOST_RECORD_PAGES
from pantheon_desktop.ui.shell.window import MainWindow
from tests.helpers import add, change
from tests.ui.shell.test_shell import LEAVE_THE_WINDOW, close_dialogs


def alive(gm):
    gc.collect()
    return Counter(
        type(one).__name__ for one in {*gm.window.findChildren(QObject), *QApplication.allWidgets()}
    )


def test_going_round_every_page_and_dialog_again_makes_no_more_objects(gm):
    gm.sample("ionian-boar")
    one_of_each = {record.sheet: f"record:{record.id}" for record in gm.campaign.read.records()}
    dialogs = [
        key
        for key, command in REGISTRY.items()
        if command.title.endswith("…") and key not in LEAVE_THE_WINDOW
    ]
    counts = []
    for _ in range(3):
        for location in (*one_of_each.values(), *PLACES, "shelf:party"):
            gm.window.bridge.go(location)
            gm.settle()
        for command in dialogs:
            gm.open("Kallisto")
            gm.command(command)
            close_dialogs(gm)
        counts.append(alive(gm))
    assert not (counts[1] - counts[0]) & (
        counts[2] - counts[1]
    )  # A late timer may add something, but only once.


def test_windows_on_a_copy_are_freed_when_they_close(gm):
    gm.sample("ionian-boar").open("Kallisto")
    game_sessions.end(gm.campaign, played := game_sessions.start(gm.campaign, None, []).id)
    counts = []
    for _ in range(4):
        gm.press("F12")
        gm.press("Shift+F12")
        gm.window.bridge.go(f"past:{played}")
        gm.window.findChild(MainWindow).close()
        gm.settle()
        gc.collect()
        counts.append(sum(isinstance(one, Campaign | CampaignBridge) for one in gc.get_objects()))
    assert counts[-1] <= counts[1]


def test_a_list_that_a_dialog_never_shows_is_freed(gm):
    gm.sample("ionian-boar")
    before = alive(gm)["Checklist"]
    Checklist("Suggestions", [])
    assert alive(gm)["Checklist"] == before


def test_a_field_keeps_no_list_of_suggestions_once_it_is_left(gm):
    gm.sample("ionian-boar").open("Kallisto")
    offered = 0
    for field in gm.page.findChildren(LineField):
        if field.suggests and field.isVisible():
            field.setFocus()
            gm.press("Down")
            if QApplication.activePopupWidget():
                offered += 1
                gm.press("Escape")
    gm.write("[[")
    gm.press("Escape")
    assert offered > 2 and alive(gm)["QCompleter"] == 1
    gm.page.name.setFocus()
    gm.settle()
    assert alive(gm)["QCompleter"] == 0


def test_only_the_pages_last_used_are_kept(gm):
    first = gm.sample("ionian-boar").open("Kallisto")
    for number in range(MOST_RECORD_PAGES + 5):
        record = change(gm.campaign, add(gm.campaign, "note", f"Sort {number}"), sheet=f"sort-{number}")
        assert gm.open(record.name).name.text() == record.name
        assert gm.open("Kallisto") is first
    assert len(gm.window.findChildren(RecordPage)) == MOST_RECORD_PAGES
    assert gm.open("Sort 0").name.text() == "Sort 0"


def test_the_manual_keeps_only_the_pictures_that_it_shows(gm):
    gm.blank("pantheon").window.bridge.go("manual:backups")
    gm.settle()
    document = gm.page.text.document()
    picture = QTextDocument.ResourceType.ImageResource, QUrl(re.search('src="(.*?)"', document.toHtml())[1])
    assert document.resource(*picture)
    gm.window.bridge.go("manual:file")
    assert not document.resource(*picture)


def test_a_web_that_is_left_keeps_no_sprites(gm):
    gm.sample("ionian-boar").window.bridge.go("relations")
    gm.settle()
    assert sprites.label.cache_info().currsize
    gm.open("Kallisto")
    assert not sprites.label.cache_info().currsize
