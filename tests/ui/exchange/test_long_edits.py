"""An import, and the undoing of a large one, are written by another process while the window reads a backup."""

import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.exchange.background import import_into
from pantheon_desktop.model.errors import InUseError, UserError
from pantheon_desktop.store import journal
from pantheon_desktop.store.maintenance.rescue import rescue
from pantheon_desktop.ui.exchange import import_dialog
from pantheon_desktop.ui.maintenance.file_monitor import FileMonitor
from tests.campaign.looking import assert_sound
from tests.exchange.sources import bring_files, everything, write
from tests.ui.exchange.test_exchange import VAULT, wait

MANY = {f"{number}.md": "word " * 2000 for number in range(2000)}  # more than SQLite keeps in memory


def previewed(gm, folder, files):
    gm.command("import_files")
    dialog = gm.dialog
    dialog.begin([write(folder / "Vault", files)])
    wait(gm, dialog.ok.isEnabled)
    return dialog


def imported(gm, folder):
    dialog = previewed(gm, folder, VAULT)
    gm.click(dialog.ok)
    wait(gm, lambda: dialog.is_done)
    gm.click("Done", dialog)


def add_note(campaign, name):
    with campaign.edit(f"Add {name}") as edit:
        records.create(edit, "note", name)


def names(campaign):
    return sorted(record.name for record in campaign.read.records())


def is_locked(path):
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("SELECT count(*) FROM records")
        except sqlite3.OperationalError:
            return True
    return False


def test_the_window_reads_on_during_the_writing_and_a_kill_then_changes_nothing(gm, tmp_path):
    campaign = gm.blank("pantheon").campaign
    add_note(campaign, "Mine")
    dialog = previewed(gm, tmp_path, MANY)
    dialog.ok.click()
    gm.qtbot.waitUntil(lambda: campaign.store.is_lent, timeout=60_000)
    while not is_locked(campaign.path):
        assert multiprocessing.active_children()
    assert names(campaign) == ["Mine"]
    for child in multiprocessing.active_children():
        child.kill()
    with pytest.raises(UserError, match="still being saved"):
        add_note(campaign, "Too early")
    wait(gm, dialog.error.isVisible)
    assert "Nothing was changed" in dialog.error.text() and names(campaign) == ["Mine"]
    with pytest.raises(InUseError):
        Campaign.open(campaign.path)
    gm.click("Preview again", dialog)
    wait(gm, dialog.ok.isEnabled)
    with gm.qtbot.waitSignal(dialog.accepted, timeout=60_000):
        gm.click("Import", dialog)
    assert campaign.read.count("note") == len(MANY) + 1


def import_and_die(*arguments):
    import_into(*arguments)
    os._exit(1)


def test_an_import_that_is_saved_counts_though_its_process_dies_before_saying_so(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(import_dialog, "import_into", import_and_die)
    campaign = gm.blank("pantheon").campaign
    assert not campaign.read.search.names("heron")
    imported(gm, tmp_path)
    assert [found.name for found in campaign.read.search.names("heron")] == ["Theron"]
    add_note(campaign, "Mine")
    assert not gm.window.findChild(FileMonitor).is_displaced
    assert campaign.undo().label == "Add Mine" and campaign.undo().label == "Import Vault"
    assert not names(campaign)


def test_a_cancel_that_comes_too_late_still_shows_what_was_imported(gm, tmp_path):
    campaign, said = gm.blank("pantheon").campaign, []
    dialog = previewed(gm, tmp_path, VAULT)
    gm.window.bridge.backup_wanted.connect(dialog.reject)
    gm.window.bridge.status_message.connect(said.append)
    dialog.ok.click()
    wait(gm, lambda: any("Undo takes it back" in message for message in said))
    assert "Theron" in names(campaign) and dialog.isVisible()


def test_closing_during_the_writing_leaves_a_whole_file(gm, tmp_path):
    campaign = gm.blank("pantheon").campaign
    add_note(campaign, "Mine")
    previewed(gm, tmp_path, MANY).ok.click()
    gm.qtbot.waitUntil(lambda: campaign.store.is_lent, timeout=60_000)
    while not is_locked(campaign.path):
        assert multiprocessing.active_children()
    gm.window.close()
    assert not multiprocessing.active_children()
    with Campaign.open(Path(shutil.copy(campaign.path, tmp_path / "Copy.pantheon"))) as copy:
        assert copy.read.count("note") in (1, len(MANY) + 1)
    assert_sound(copy.path)
    assert "displaced" not in {backup.reason for backup in backups.of_file(campaign.path)}


def test_a_backup_that_lacks_the_last_edit_is_not_read_in_place_of_the_file(gm):
    campaign = gm.blank("pantheon").campaign
    backup = backups.back_up(campaign.path, "working")
    add_note(campaign, "Mine")
    with pytest.raises(UserError, match="edited meanwhile"):
        campaign.store.lend(backup.path)
    add_note(campaign, "More")
    assert names(campaign) == ["Mine", "More"]


def test_an_edit_after_the_preview_refuses_the_import(gm, tmp_path):
    campaign = gm.blank("pantheon").campaign
    dialog = previewed(gm, tmp_path, VAULT)
    add_note(campaign, "Mine")
    gm.click(dialog.ok)
    wait(gm, dialog.error.isVisible)
    assert "has changed since this preview" in dialog.error.text()
    add_note(campaign, "More")
    assert names(campaign) == ["Mine", "More"]


def test_imported_names_are_found_at_once(gm, tmp_path):
    search = gm.blank("pantheon").campaign.read.search
    assert not search.names("heron")
    imported(gm, tmp_path)
    assert [found.name for found in search.names("heron")] == ["Theron"]


def test_a_large_step_is_undone_and_redone_in_another_process(gm, monkeypatch):
    monkeypatch.setattr(journal, "LONG_EDIT", 5)
    bring_files(campaign := gm.blank("pantheon").campaign, VAULT)
    whole = everything(campaign)
    monkeypatch.setattr(Campaign, "replay", None)
    for command, expected in (("undo", False), ("redo", True)):
        gm.command(command)
        wait(gm, lambda: not QApplication.activeModalWidget())
        assert bool(everything(campaign)) == expected
    assert everything(campaign) == whole


def test_a_large_step_is_undone_though_no_backup_can_be_made(gm, monkeypatch):
    monkeypatch.setattr(journal, "LONG_EDIT", 5)
    bring_files(campaign := gm.blank("pantheon").campaign, VAULT)
    backups.first_place().parent.mkdir(parents=True, exist_ok=True)
    backups.first_place().write_text("A file where the folder should be")
    gm.command("undo")
    wait(gm, lambda: not QApplication.activeModalWidget())
    assert not everything(campaign)


@pytest.mark.parametrize("is_backed_up", [True, False])
def test_a_file_lost_after_an_import_is_rescued_or_said_to_lack_it(gm, tmp_path, is_backed_up):
    campaign = gm.blank("pantheon").campaign
    imported(gm, tmp_path)
    wait(gm, lambda: not gm.window.findChild(FileMonitor).is_backing_up)
    gm.navigate("Home")
    add_note(campaign, "Undone")
    add_note(campaign, "Kept")
    campaign.replay(campaign.journal.history(2)[1])
    expected = names(campaign) if is_backed_up else ["Kept"]
    kept = [one.path for one in backups.of_file(campaign.path) if is_backed_up or one.reason == "import"]
    campaign.path.write_bytes(bytes(4096))
    assert rescue(campaign.store, tmp_path / "Saved.pantheon", kept) == is_backed_up
    assert names(campaign) == expected
