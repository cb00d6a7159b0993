"""Backups follow the campaign through a move, a copy, a wrong clock and a sync tool's rollback."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups, purging, rollbacks
from pantheon_desktop.cli.main import pantheon
from pantheon_desktop.store import file
from pantheon_desktop.store.backups import backup_files, thinning
from tests.helpers import add
from tests.paths import FORMATS
from tests.store.test_file import truncate

FORMAT_2 = FORMATS / "2.pantheon"


def play(path, *names):
    """Add notes, with a backup after each. Gives the last."""
    with Campaign.open(path) as campaign:
        for name in names:
            add(campaign, "note", name)
            made, _ = backups.back_up_everywhere(path, "working")
    return made


def notes_in(backup):
    with Campaign.open(backup.path, write=False) as campaign:
        return [note.name for note in campaign.read.summaries(["note"])]


def far_away(path, name):
    """Too far from every other for them to be seen from there."""
    folder = path.parent / name / "a" / "b"
    folder.mkdir(parents=True)
    return folder / path.name


def rename(path):
    return path.rename(path.with_name("New [name].pantheon"))


def move(path):
    return path.rename(far_away(path, "moved"))


def move_to_another_drive(path):
    moved = Path(shutil.copy(path, far_away(path, "drive")))
    path.unlink()
    return moved


MOVES = pytest.mark.parametrize("relocate", [rename, move, move_to_another_drive])


@pytest.fixture
def path(campaign):
    campaign.close()
    return campaign.path


@MOVES
def test_backups_follow_a_file_however_often_it_moves(path, relocate):
    made = [play(path, "One")]
    for name, step in (("Two", relocate), ("Three", move_to_another_drive), ("Four", move)):
        path = step(path)
        assert backups.of_file(path) == made
        made.insert(0, play(path, name))
    assert backups.of_file(path) == made and rollbacks.lost_work(path) is None


@MOVES
@pytest.mark.parametrize("purged_before", [False, True])
def test_a_purge_replaces_the_backups_from_before_a_move(
    path, relocate, purged_before, tmp_path, data_folder
):
    backups.set_second_place(tmp_path / "USB")
    play(path, "Zqsecret")
    path = relocate(path)
    with Campaign.open(path) as campaign:
        secret = records.find(campaign, "Zqsecret").id
        records.change_all(campaign, "Trash", [secret], trashed=True)
        until = campaign.journal.position()
    if purged_before:
        purging.purge_history(path, until, False, False)
    assert "One new backup" in purging.purge_trash(path, [secret], True, inherited_too=True)
    left = [*data_folder.rglob("*.pantheon-backup"), *tmp_path.rglob("*.pantheon-backup")]
    assert len(left) == 2 and not any(b"Zqsecret" in backup.read_bytes() for backup in left)


@pytest.mark.parametrize("relocate", [lambda path: path, rename, move])
@pytest.mark.parametrize("copy_first", [False, True])
def test_a_copy_for_another_group_has_its_own(path, relocate, copy_first):
    shared = play(path, "Before")
    path = relocate(path)
    copy = Path(shutil.copy(path, far_away(path, "Tuesday")))
    last = {
        one: play(one, name) for one, name in [(path, "Ours"), (copy, "Theirs")][:: -1 if copy_first else 1]
    }
    assert backups.of_file(path) == [last[path], shared] and backups.of_file(copy) == [last[copy]]
    purging.purge_history(copy, 1, False, True)
    again = path.rename(path.with_name("Again.pantheon"))
    assert backups.of_file(again) == [last[path], shared]
    truncate(again)
    assert notes_in(backups.newest_good(again)) == ["Before", "Ours"]


def test_a_copy_beside_a_renamed_original_never_takes_its_backups(path):
    shared = play(path, "Before")
    path = rename(path)
    copy = Path(shutil.copy(path, path.with_name("Copy.pantheon")))
    purging.purge_history(copy, 1, False, True)
    assert backups.of_file(path) == [shared]


def test_a_copy_opened_before_its_far_moved_original_leaves_their_backups_when_it_purges(path):
    shared = play(path, "Before")
    copy = Path(shutil.copy(path, far_away(path, "Tuesday")))
    path = move(path)
    play(copy, "Theirs")
    assert backups.inherited(copy) == [shared]
    assert str(shared.path.parent) in purging.purge_history(copy, 1, False, True)
    assert backups.of_file(path) == [shared]


def test_a_copy_does_not_inherit_from_a_group_that_played_on_and_is_gone(path):
    copy = Path(shutil.copy(path, far_away(path, "Tuesday")))
    play(path, "Ours")
    path.unlink()
    assert backups.newest_good(copy) is None


def test_two_groups_that_swap_file_names_keep_their_backups(path):
    copy = Path(shutil.copy(path, path.with_name("Copy.pantheon")))
    ours, theirs = play(path, "Ours"), play(copy, "Theirs")
    spare = rename(path)
    copy.rename(path), spare.rename(copy)
    assert rollbacks.lost_work(copy) is None and rollbacks.lost_work(path) is None
    assert (backups.of_file(copy), backups.of_file(path)) == ([ours], [theirs])


def test_a_copy_put_where_the_original_was_starts_afresh(path):
    first = play(path, "Before")
    moved = move(path)
    second = play(moved, "After")
    shutil.copy(moved, path)
    assert backups.of_file(path) == [] and play(path, "Theirs").key != first.key
    assert backups.of_file(moved) == [second, first]


@pytest.mark.parametrize("relocate", [lambda path: path, rename, move_to_another_drive])
def test_backups_of_format_2_are_found_and_replaced(tmp_path, relocate):
    path = Path(shutil.copy(FORMAT_2, tmp_path / "Old.pantheon")).resolve()
    with closing(sqlite3.connect(path)) as db:
        key = f"{backup_files.tag(path)}-{backup_files.tag(file.birth(db))}"
    (folder := backups.first_place() / f"Old {key}").mkdir(parents=True)
    old = Path(shutil.copy(path, folder / "Old 2026-05-01 20.00.00 UTC closing.pantheon-backup"))
    path = relocate(path)
    assert [backup.path for backup in backups.of_file(path)] == [old]
    play(path, "New")
    assert [backup.reason for backup in backups.of_file(path)] == ["working", "upgrade", "closing"]
    assert rollbacks.lost_work(path) is None
    purging.purge_history(path, 1, False, True, inherited_too=True)
    assert [backup.reason for backup in backups.all_backups()] == ["purged"]


@pytest.mark.parametrize("wrong_by", [365, -365, -9000])
def test_one_backup_under_a_wrong_clock_changes_nothing(campaign, monkeypatch, wrong_by):
    start = datetime(2030, 1, 5, 19, tzinfo=UTC)

    def back_up_at(moment):
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda _: moment)})
        monkeypatch.setattr(backup_files, "datetime", clock)
        return backups.back_up(campaign.path, "asked")

    first = back_up_at(start - timedelta(days=7))
    assert back_up_at(start + timedelta(days=wrong_by)) == backups.newest_good(campaign.path)
    assert first.path.exists()
    for week in range(20):
        for minutes in (0, 10, 20):
            last = back_up_at(start + timedelta(weeks=week, minutes=minutes))
    kept = backups.of_file(campaign.path)
    assert 13 <= len(kept) <= 18 and kept[0] == last and last.at == start + timedelta(weeks=19, minutes=20)
    assert {backup.at.month for backup in kept if backup.at.year == 2030} == {1, 2, 3, 4, 5}


def write_over(path, older):
    shutil.copy(older, path)


def swap_in(path, older):
    older.replace(path)


def keep_as_conflict(path, older):
    path.rename(path.with_stem("Conflicted copy"))
    older.replace(path)


@pytest.mark.parametrize("roll_back", [write_over, swap_in, keep_as_conflict])
@pytest.mark.parametrize("edits_unnoticed", [0, 1, 3])
def test_work_lost_to_a_rollback_is_noticed_and_its_backup_kept(path, roll_back, edits_unnoticed, tmp_path):
    backups.set_second_place(tmp_path / "USB")
    play(path, "Old")
    older = Path(shutil.copy(path, tmp_path / "older"))
    play(path, "Lost")
    roll_back(path, older)
    with Campaign.open(path) as campaign:
        for _ in range(edits_unnoticed):
            add(campaign, "note", "Lost", "again")
    play(path, *(f"New {at}" for at in range(thinning.LATEST + 2)))
    lost = rollbacks.lost_work(path)
    assert notes_in(lost) == ["Lost", "Old"]
    result = CliRunner().invoke(pantheon, ["backup", str(path), "--list"])
    assert "lacks work that it once had" in result.stderr and result.stdout.count("Holds missing work") == 2
    rollbacks.acknowledge_lost_work(path)
    play(path := move(path), "Later")
    assert rollbacks.lost_work(path) is None and lost in backups.of_file(path)


def test_undo_more_typing_and_purges_are_no_rollback(campaign):
    note = add(campaign, "note", "A")
    for typed in ("a", "ab"):
        backups.back_up(campaign.path, "working")
        with campaign.edit("Type", extends=campaign.journal.position()) as edit:
            records.update(edit, note.id, body=typed)
        assert rollbacks.lost_work(campaign.path) is None
    campaign.undo()
    backups.back_up(campaign.path, "working")
    until = campaign.journal.position()
    campaign.close()
    purging.purge_history(campaign.path, until, True, False)
    assert rollbacks.lost_work(campaign.path) is None


def test_nothing_is_said_once_the_newer_file_is_back(path):
    older = path.read_bytes()
    play(path, "New")
    newer = path.read_bytes()
    path.write_bytes(older)
    assert rollbacks.lost_work(path)
    path.write_bytes(newer)
    assert rollbacks.lost_work(path) is None
