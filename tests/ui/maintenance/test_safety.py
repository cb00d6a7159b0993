"""Backups, recovery and purging, as a GM meets them."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QTableView

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.error_log import log_path
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.ui.shell.window import MainWindow
from pantheon_desktop.ui.tasks.thread_task import BACKUPS
from tests.helpers import add
from tests.store.test_disks import (
    MEDDLINGS,
    lose_the_drive,
    moves_an_open_file,
    no_file_beyond,
    swap,
    write_over,
)
from tests.store.test_file import run_sql, truncate
from tests.ui.test_access import faults

PATIENCE = 60_000


@pytest.fixture
def notes(gm):
    add(gm.blank("pantheon").campaign, "note", "Ion", "saved")
    gm.open("Ion")
    return gm


def backed_up(gm):
    gm.launcher.file_monitor.back_up()
    gm.qtbot.waitUntil(lambda: not gm.launcher.file_monitor.is_backing_up, timeout=PATIENCE)
    gm.settle()


def said(gm):
    return " ".join(notice.message.text() for notice in gm.launcher.file_monitor.notices.shown.values())


def finished(gm):
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: not dialog.task.is_running, timeout=PATIENCE)
    gm.settle()
    assert not list(faults(dialog))
    return dialog


def next_window(gm, action):
    before = gm.window
    action()
    gm.qtbot.waitUntil(
        lambda: gm.window is not before and isinstance(gm.window, MainWindow), timeout=PATIENCE
    )
    gm.ready()


def body_in(path):
    with Campaign.open(path, write=False) as campaign:
        return records.find(campaign, "Ion").body


def test_backups_are_made_off_the_ui_thread_while_working_and_on_closing(notes, monkeypatch):
    threads, back_up = [], backups.back_up
    monkeypatch.setattr(
        backups, "back_up", lambda *a, **k: threads.append(threading.current_thread()) or back_up(*a, **k)
    )
    backed_up(notes)
    notes.write(" and more")
    path = notes.campaign.path
    notes.launcher.welcome()
    notes.qtbot.waitUntil(BACKUPS.is_idle, timeout=PATIENCE)
    assert [(b.reason, body_in(b.path)) for b in backups.of_file(path)] == [
        ("closing", "saved and more"),
        ("working", "saved"),
    ]
    assert len(threads) == 2 and threading.main_thread() not in threads


def test_restoring_with_unsaved_typing_keeps_both_through_a_restart(notes):
    backed_up(notes)
    original = notes.campaign.path
    notes.write(" then typed")
    notes.command("show_backups")
    assert "1\N{NO-BREAK SPACE}note" in notes.dialog.holds.text() and "Add Ion" in notes.dialog.latest.text()
    next_window(notes, lambda: notes.click("Restore as a new copy"))
    notes.restart()
    assert notes.campaign.path != original and notes.record("Ion").body == "saved"
    assert body_in(original) == "saved then typed"


def test_opening_a_backup_file_offers_a_copy_of_it(notes, tmp_path):
    carried = tmp_path / "From the old laptop.pantheon-backup"
    shutil.copy(backups.back_up(notes.campaign.path, "asked").path, carried)
    notes.launcher.welcome()
    notes.launcher.open_path(carried)
    next_window(notes, notes.dialog.submit)
    assert notes.campaign.writable and notes.record("Ion").body == "saved"


def test_a_second_place_is_offered_only_after_the_fight(notes):
    combat.add_record(notes.campaign, add(notes.campaign, "character", "Ari").id, RandomDice(1))
    backed_up(notes)
    assert said(notes) == ""
    notes.campaign.undo()
    backed_up(notes)
    assert "A second place" in said(notes)


def test_a_second_place_is_offered_once_and_missed_aloud(notes, tmp_path, monkeypatch):
    backed_up(notes)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "USB"))
    notes.click("Choose a second place…")
    backed_up(notes)
    assert said(notes) == "" and len(list((tmp_path / "USB").rglob("*.pantheon-backup"))) == 1
    shutil.rmtree(tmp_path / "USB")
    backed_up(notes)
    assert "cannot be reached" in said(notes)
    notes.click("Backups…")
    notes.click("Stop using it")
    notes.click("Close")
    notes.write("x")
    backed_up(notes)
    assert said(notes) == ""


def test_damage_that_a_backup_finds_is_told_at_once(notes):
    run_sql(notes.campaign.path, "INSERT INTO pictures VALUES ('a', x'00', x'00')")
    backed_up(notes)
    assert "is damaged" in said(notes) and notes.find("Recover…") and backups.all_backups() == []


@pytest.mark.parametrize("meddle", MEDDLINGS)
def test_typing_outlives_its_file(notes, meddle, tmp_path, monkeypatch):
    def as_in_the_program(kind, error, trace, failing=sys.excepthook):
        (notes.launcher.report_crash if isinstance(error, FileError) else failing)(kind, error, trace)

    monkeypatch.setattr(sys, "excepthook", as_in_the_program)  # A page may try to read the lost file.
    backed_up(notes)
    add(notes.campaign, "note", "After the backup")
    path = notes.campaign.path
    meddle(notes.campaign)
    left = path.exists() and path.read_bytes()
    if meddle is lose_the_drive:
        QTimer.singleShot(0, notes.window.tabs.reload)
    notes.qtbot.waitUntil(lambda: notes.launcher.file_monitor.is_displaced, timeout=PATIENCE)
    assert not notes.window.findChildren(QDialog)
    assert ("replaced" if path.exists() else "no longer there") in said(notes)
    notes.write(" precious")
    assert not notes.window.bridge.flush()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Mine"), ""))
    next_window(notes, lambda: notes.click("Save my version elsewhere…"))
    assert notes.campaign.path.name == "Mine.pantheon" and notes.record("After the backup")
    assert notes.record("Ion").body == "saved precious" and (path.exists() and path.read_bytes()) == left


@pytest.mark.parametrize("sync", [pytest.param(swap, marks=moves_an_open_file), write_over])
def test_taking_the_synced_file_sets_the_gm_s_own_version_aside(notes, sync):
    if sync is write_over:  # Their own version can then be had only from a backup.
        backed_up(notes)
    sync(notes.campaign)
    notes.write(" precious")
    notes.launcher.file_monitor.check_file()
    notes.settle()
    next_window(notes, lambda: notes.click("Open the file as it is now"))
    assert notes.record("Theirs") and notes.record("Ion").body == "saved"
    assert [body_in(b.path) for b in backups.of_file(notes.campaign.path) if b.reason == "displaced"] == [
        "saved precious"
    ]


def test_a_file_that_went_back_in_time_says_so_until_the_gm_carries_on(notes):
    path = notes.campaign.path
    older = path.read_bytes()
    notes.write(" precious")
    notes.launcher.welcome()
    notes.qtbot.waitUntil(BACKUPS.is_idle, timeout=PATIENCE)
    path.write_bytes(older)
    next_window(notes, lambda: notes.launcher.open_path(path))
    notes.qtbot.waitUntil(lambda: "lacks work that it once had" in said(notes), timeout=PATIENCE)
    backed_up(notes)
    notes.click("Show that backup…")
    assert (
        notes.dialog.list.currentIndex().row(),
        notes.dialog.list.currentIndex().siblingAtColumn(1).data(),
    ) == (
        1,
        "Holds missing work",
    )
    notes.dialog.reject()
    notes.click("Carry on with this file")
    assert "lacks work" not in said(notes) and backups.lost_work(path) is None
    assert body_in(backups.of_file(path)[1].path) == "saved precious"


def test_a_full_disk_keeps_the_typing_and_offers_another_place(notes, tmp_path, monkeypatch):
    notes.page.body.insertPlainText("word " * 20_000)
    with no_file_beyond(notes.campaign.path.stat().st_size):
        assert not notes.window.bridge.flush()
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Cancel)
    notes.campaign.store.verify()
    notes.campaign.read.connection.execute("PRAGMA max_page_count = 1")
    window = notes.window
    assert not notes.launcher.open_sample("pantheon") and notes.window is window
    notes.settle()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Roomy.pantheon"), ""))
    next_window(notes, lambda: notes.click("Save elsewhere…"))
    assert notes.record("Ion").body.count("word") == 20_000


def test_a_half_typed_name_comes_back_after_a_crash(notes, tmp_path):
    notes.fill("Name", "Ion the Brave")
    notes.qtbot.waitUntil(lambda: bool(notes.campaign.marks.get("typing")))
    crashed = shutil.copy(notes.campaign.path, tmp_path / "Crashed.pantheon")
    assert notes.window.bridge.flush() and not notes.campaign.marks.get("typing")
    notes.launcher.open_path(crashed)
    notes.ready().click("Put it back")
    assert notes.record("Ion the Brave") and said(notes.restart()) == ""


@pytest.mark.parametrize("way", ["Restore the newest good backup", "Salvage what is readable"])
def test_a_damaged_file_offers_two_ways_out(notes, way):
    path = notes.campaign.path
    notes.launcher.welcome()
    notes.qtbot.waitUntil(BACKUPS.is_idle, timeout=PATIENCE)
    path.write_bytes(path.read_bytes()[:-4096]) if way.startswith("Salvage") else truncate(path)
    damaged = path.read_bytes()
    assert not notes.launcher.open_path(path)
    assert "1 record" in finished(notes).restore.detail
    if way.startswith("Salvage"):
        notes.click(way)
        finished(notes)
        way = "Open the salvaged campaign"
    next_window(notes, lambda: notes.click(way))
    assert notes.record("Ion").body == "saved" and path.read_bytes() == damaged


def test_check_rebuilds_the_indexes_and_says_so(notes):
    run_sql(notes.campaign.path, "DELETE FROM names")
    next_window(notes, lambda: notes.command("check_campaign"))
    assert "have been rebuilt" in notes.dialog.sentences.texts[0] and notes.record("Ion")


def test_the_trash_is_purged_only_after_the_gm_has_read_what_goes(notes):
    notes.command("trash")
    notes.window.bridge.go("trash")
    notes.click("Empty the trash…")
    assert notes.dialog.sentences.texts[0].startswith("Ion, with all its text")
    notes.press("Return")
    assert notes.campaign.read.trash()
    notes.click("Purge…")
    next_window(notes, lambda: notes.click("Purge for good"))
    assert said(notes) == "Purged 1 record." and b"saved" not in notes.campaign.path.read_bytes()


def test_an_unexpected_error_is_shown_once_and_logged_without_campaign_text(notes, monkeypatch, capsys):
    def fail(edit, record_id, **parts):
        try:
            raise KeyError(parts["body"])
        except KeyError as error:
            raise ValueError(notes.record("Ion")) from error

    with monkeypatch.context() as broken:
        broken.delenv("PANTHEON_DEBUG", raising=False)
        broken.setattr(sys, "excepthook", notes.launcher.report_crash)
        broken.setattr(records, "update", fail)
        notes.write(" zqsecret")
        assert not notes.window.bridge.flush()
        notes.settle()
        notes.click("Copy the details")
        notes.click("Carry on")
        notes.click("Try again")
    logged, copied = log_path().read_text("utf-8"), QApplication.clipboard().text()
    assert logged.count("Caused by KeyError") == 1 and copied in logged and "in fail" in copied
    assert (
        "zqsecret" not in logged + capsys.readouterr().err and str(notes.campaign.path.parent) not in logged
    )
    notes.click("Try again")
    assert notes.record("Ion").body == "saved zqsecret"


@pytest.mark.parametrize("twice", [False, True])
def test_enter_in_a_cell_is_done_before_anything_else_can_close_the_cell(gm, twice):
    """Qt would finish it in a queued call, and warn if by then the editor had gone."""
    gm.sample("ionian-boar").open("Selene")
    gm.qtbot.waitUntil(
        lambda: any(view.accessibleName() == "Rivals" for view in gm.page.findChildren(QTableView))
    )
    gm.click_row(gm.find("Rivals"), 1)
    gm.type("Zq")
    editor = QApplication.focusWidget()
    for _ in range(1 + twice):
        QTest.keyClick(editor, Qt.Key.Key_Return)
    assert gm.window.bridge.flush()
    gm.settle()
    assert "Zq" in str(gm.record("Selene").fields["rivals"])
