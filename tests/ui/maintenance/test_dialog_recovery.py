"""What is typed in a dialog outlives a crash."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tests.helpers import add, fields_of
from tests.ui.designer.test_designer import enter
from tests.ui.maintenance.test_safety import said


def crash(gm, once_noted):
    """Goes on in a copy of the file as it stood while the dialog was open."""
    gm.qtbot.waitUntil(lambda: once_noted in (gm.campaign.marks.get("dialog") or ""))
    copy = shutil.copy(gm.campaign.path, gm.campaign.path.with_stem(f"{gm.campaign.path.stem} again"))
    QDialog.done(gm.dialog, 0)
    assert not gm.campaign.marks.get("dialog") and gm.launcher.open_path(copy)
    return gm.ready()


def test_a_quick_note_survives_two_crashes(gm):
    gm.blank("pantheon").command("quick_note")
    gm.type("The ferryman <b>lies")
    crash(gm, "lies").click("Go on with it")
    crash(gm, "lies").click("Go on with it")
    gm.type(" twice\n")
    assert "lies twice" in gm.record("Inbox").body and said(gm.restart()) == ""


def test_pencil_marks_come_back_untaken(gm):
    gm.sample("ionian-boar").command("take_in_pencil")
    gm.click("Melanthe: Dying", gm.dialog)
    gm.fill("Theron: Glory", "+5", gm.dialog)
    crash(gm, "+5").click("Go on with it")
    assert gm.dialog.summary.text() == "Melanthe: Dying.  Theron: Glory 0 → 5."
    gm.click("Take them in", gm.dialog)
    assert fields_of(gm.campaign, "Theron")["glory"] == 5


def test_a_calendar_comes_back_and_still_carries_dates_over(gm):
    add(gm.blank("pantheon").campaign, "event", "Feast", date="3 March 5")
    gm.command("edit_calendar")
    enter(gm, gm.find("Months", gm.dialog), 2, {0: "Windmonth"})
    crash(gm, "Windmonth").click("Go on with it")
    gm.click("Use this calendar", gm.dialog)
    assert gm.record("Feast").fields["date"] == "3 Windmonth 5"


def test_a_design_comes_back_with_its_faults_and_its_renamings(gm):
    gm.blank("pantheon").command("design_kind")
    gm.type("Ship")
    enter(gm, gm.dialog.editors[0].rows, 0, {0: "Cargo", 1: "number", 3: "1d6 + Sails"})
    crash(gm, "Sails").click("Go on with it")
    assert gm.dialog.name.text() == "Ship" and "needs a number called Sails" in gm.dialog.error.text()
    enter(gm, gm.dialog.editors[0].rows, 0, {3: "1d6 + Cargo"})
    gm.click("Use this sheet", gm.dialog)
    add(gm.campaign, "ship", "Argo", cargo=7)
    gm.open("Argo")
    gm.command("design_sheet")
    enter(gm, gm.dialog.editors[0].rows, 0, {0: "Hold", 3: "2d6 + Hold"})
    crash(gm, "2d6").click("Go on with it")
    gm.click("Use this sheet", gm.dialog)
    assert gm.record("Argo").fields == {"hold": 7}


def test_any_other_dialog_offers_its_words_to_copy(gm):
    gm.sample("ionian-boar").open("Theron")
    gm.command("open_ledger")
    gm.fill("Reason", "Held the bridge", gm.dialog)
    assert "“Held the bridge”" in said(crash(gm, "bridge"))
    gm.click("Copy it")
    assert QApplication.clipboard().text() == "Held the bridge" and said(gm.restart()) == ""


@pytest.mark.parametrize("dialog", ["CaptureDialog", "PencilDialog", "CalendarDialog", "DesignerDialog"])
def test_a_strangers_mark_breaks_nothing(gm, dialog):
    contents = {"kind": 3, "sections": "x", "months": [4, {"name": [], "was": {}}], "moons": 1, "Note": [1]}
    campaign = gm.sample("ionian-boar").campaign
    campaign.marks.update({"dialog": json.dumps({"dialog": dialog, "title": "<b>", "contents": contents})})
    position = campaign.journal.position()
    gm.restart().click("Go on with it")
    assert type(gm.dialog).__name__ == dialog and gm.campaign.journal.position() == position
