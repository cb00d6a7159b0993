import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.campaign import records, templates
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.model.errors import DamagedError, FileError
from pantheon_desktop.store import file
from pantheon_desktop.store.backups import copying, thinning
from tests.campaign.looking import assert_sound, history, visible
from tests.campaign.operations import Player
from tests.helpers import add
from tests.paths import FORMATS
from tests.store.test_file import run_sql, truncate, zero

FORMAT_1 = FORMATS / "1.pantheon"
NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


def test_a_backup_alone_brings_everything_to_a_new_laptop(boar, tmp_path, monkeypatch):
    for name in ("design_a_sheet", "use_a_template", "add_a_picture", "change_the_calendar", "fight"):
        Player(boar, 3).play(name)
    with boar.edit("Rule") as edit:
        edit.set("settings", {"agon.wounds": "worst"})
    carried = Path(
        shutil.copy(backups.back_up(boar.path, "asked").path, tmp_path / "carried.pantheon-backup")
    )
    monkeypatch.setenv("PANTHEON_DATA", str(tmp_path / "another laptop"))
    with Campaign.open(backups.restore(carried, tmp_path / "New.pantheon")) as restored:
        assert (visible(restored), history(restored)) == (visible(boar), history(boar))
        assert restored.designs and restored.rules.value("agon.wounds") == "worst"
        assert templates.available(restored) == templates.available(boar)
    assert_sound(restored.path)


def test_restoring_replaces_nothing_and_a_backup_is_never_written_to(boar):
    backup = backups.back_up(boar.path, "asked")
    with pytest.raises(FileError, match="already exists"):
        backups.restore(backup.path, boar.path)
    with Campaign.open(backup.path) as opened, pytest.raises(FileError, match="reading only"):
        add(opened, "note", "No")
    assert list(backup.path.parent.iterdir()) == [backup.path]


def test_an_unchanged_campaign_is_not_copied_again_but_more_typing_is(campaign):
    note = add(campaign, "note", "A")
    first = backups.back_up(campaign.path, "working")
    assert backups.back_up(campaign.path, "closing") == first
    with campaign.edit("Type", extends=campaign.journal.position()) as edit:
        records.update(edit, note.id, body="more")
    assert backups.back_up(campaign.path, "working") != first


@pytest.mark.parametrize(
    "spoil",
    [
        truncate,
        zero,
        lambda path: run_sql(path, "UPDATE records SET fields = '{\"a' WHERE name = 'Selene'"),
        lambda path: run_sql(path, "UPDATE pictures SET data = zeroblob(length(data))"),
        lambda path: run_sql(path, "DELETE FROM records WHERE id = 'settings'"),
    ],
)
def test_a_damaged_file_never_displaces_a_good_backup(boar, spoil):
    Player(boar, 1).play("add_a_picture")
    good = backups.back_up(boar.path, "working")
    add(boar, "note", "Later")
    boar.close()
    spoil(boar.path)
    for _ in range(thinning.LATEST + 1):
        with pytest.raises(DamagedError):
            backups.back_up(boar.path, "working")
    assert list(good.path.parent.iterdir()) == [good.path] and backups.newest_good(boar.path) == good


def test_a_backup_that_has_rotted_is_passed_over_and_made_again(boar):
    older = backups.back_up(boar.path, "working")
    add(boar, "note", "Later")
    rotten = backups.back_up(boar.path, "working")
    data = rotten.path.read_bytes()
    at = data.index(b"Kallisto of Tegea") // 4096 * 4096
    rotten.path.write_bytes(data[:at] + bytes(4096) + data[at + 4096 :])
    assert backups.newest_good(boar.path) == older
    assert copying.is_sound(backups.back_up(boar.path, "closing").path)


def test_a_new_campaign_of_the_same_name_thins_none_of_the_old_one_s(campaign):
    old = backups.back_up(campaign.path, "closing")
    campaign.close()
    campaign.path.unlink()
    assert backups.newest_good(campaign.path) == old
    with Campaign.create(campaign.path, "freeform") as new:
        for _ in range(thinning.LATEST + 3):
            backups.back_up(new.path, "asked")
    assert old.path.exists() and len(backups.of_file(new.path)) == thinning.LATEST


def test_a_renamed_file_still_finds_its_backups(campaign):
    made = backups.back_up(campaign.path, "closing")
    campaign.close()
    assert backups.of_file(campaign.path.rename(campaign.path.with_name("[New] name.pantheon"))) == [made]


def test_edits_go_on_during_a_backup_which_is_of_one_moment(boar):
    add(boar, "note", "Long", "word " * 200_000)
    steps, made = threading.Semaphore(0), []
    thread = threading.Thread(
        target=lambda: made.append(backups.back_up(boar.path, "working", lambda *_: steps.release()))
    )
    thread.start()
    for number in range(3):
        steps.acquire()
        add(boar, "note", f"During {number}")
    thread.join()
    assert_sound(made[0].path)


def copy_while_locked(campaign, is_locked):
    """Copy the campaign, and have a writer hold it before each step for which `is_locked` says so."""
    steps = count()
    with closing(file.connect(campaign.path)) as source, closing(file.connect(campaign.path)) as writer:
        source.execute("PRAGMA busy_timeout = 0")

        def meddle(*_):
            writer.rollback()
            if is_locked(next(steps)):
                writer.execute("BEGIN EXCLUSIVE")

        copying.copy(source, campaign.path, target := campaign.path.with_stem("Copy"), meddle)
    return target


def test_a_backup_outlasts_any_number_of_short_edits_but_not_a_writer_that_never_ends(boar, monkeypatch):
    monkeypatch.setattr(copying, "PAGES_PER_STEP", 1)
    copy_while_locked(boar, lambda step: step < 60 and step % 2).unlink()
    monkeypatch.setattr(copying, "PATIENCE", 0.1)
    with pytest.raises(FileError, match="Another program"):
        copy_while_locked(boar, lambda step: True)


def test_the_second_place_gets_a_copy_and_is_never_made_up_when_its_drive_is_out(boar, tmp_path):
    backups.set_second_place(tmp_path / "USB")
    assert backups.back_up_everywhere(boar.path, "asked")[1] == "" and len(backups.of_file(boar.path)) == 2
    shutil.rmtree(tmp_path / "USB")
    made, trouble = backups.back_up_everywhere(boar.path, "asked")
    assert made.path.exists() and "cannot be reached" in trouble and not (tmp_path / "USB").exists()


def evenings(years, size):
    """Thinned after each backup, as in life: a game a week, and a backup every ten minutes of it."""
    kept = {}
    for week in range(52 * years, -1, -1):
        for minutes in range(0, 70, 10):
            kept[NOW - timedelta(weeks=week) + timedelta(minutes=minutes)] = size
            kept = dict.fromkeys(thinning.kept(list(kept.items())), size)
    return sorted((NOW + timedelta(hours=2) - time).days for time in kept)


def test_years_of_play_leave_backups_of_every_age():
    ages = evenings(3, 10**6)
    assert len(ages) < 30 and ages[:6] == [0] * 6 and ages[-1] > 730
    assert all(
        any(low <= age <= high for age in ages) for low, high in ((7, 7), (14, 28), (60, 120), (250, 365))
    )


def test_a_picture_heavy_campaign_keeps_fewer_but_still_of_several_ages():
    ages = evenings(2, 400 * 2**20)
    assert len(ages) == 5 and ages[0] == 0 and any(7 <= age <= 200 for age in ages) and ages[-1] > 365


@given(st.dictionaries(st.integers(-(10**6), 10**8), st.integers(0, 2**32), min_size=1, max_size=60))
def test_thinning_keeps_the_newest_and_stays_within_its_room(ages):
    sizes = {NOW - timedelta(seconds=age): size for age, size in ages.items()}
    kept = thinning.kept(list(sizes.items()))
    assert max(sizes) in kept and len(kept) >= min(len(sizes), thinning.FEWEST)
    assert len(kept) <= thinning.FEWEST or sum(map(sizes.get, kept)) <= thinning.ROOM


def test_an_older_file_is_backed_up_as_it_was_and_then_migrated(tmp_path):
    path = Path(shutil.copy(FORMAT_1, tmp_path))
    with Campaign.open(path, write=False) as reading:
        before = visible(reading), history(reading)
        reading.marks.update({"printed": "today"})
        assert (reading.marks.get("printed"), reading.marks.get("other")) == ("today", None)
    assert path.read_bytes() == FORMAT_1.read_bytes() and backups.all_backups() == []
    with Campaign.open(path) as migrated:
        assert (visible(migrated), history(migrated)) == before
        migrated.marks.update({"printed": "today"})
        migrated.undo()
        assert migrated.marks.get("printed") == "today"
    (backup,) = backups.of_file(path)
    assert (backup.reason, file.check_format(backup.path), file.check_format(path)) == (
        "upgrade",
        1,
        file.FORMAT_VERSION,
    )


def test_an_older_file_that_cannot_be_backed_up_opens_for_reading_and_says_why(tmp_path, data_folder):
    (data_folder / "Backups").write_text("in the way")
    path = Path(shutil.copy(FORMAT_1, tmp_path))
    with Campaign.open(path) as opened, pytest.raises(FileError, match="needs a backup"):
        add(opened, "note", "No")
    assert path.read_bytes() == FORMAT_1.read_bytes()


def test_a_file_that_another_tool_left_in_wal_mode_is_whole_by_itself_again(campaign, tmp_path):
    campaign.close()
    run_sql(campaign.path, "PRAGMA journal_mode = WAL")
    with Campaign.open(campaign.path) as opened:
        add(opened, "note", "Kept")
        copy = sqlite3.connect(shutil.copy(opened.path, tmp_path / "copy"))
    assert copy.execute("SELECT count(*) FROM records WHERE name = 'Kept'").fetchone() == (1,)
    copy.close()
