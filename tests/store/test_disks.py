"""A disk that fills, a drive that goes, and a sync tool that meddles."""

import os
import shutil
import signal
from contextlib import contextmanager, suppress

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups, rescuing
from pantheon_desktop.model.errors import FileError, MovedError, UnwritableError
from tests.campaign.looking import assert_sound, history, visible
from tests.campaign.operations import Player
from tests.helpers import add

moves_an_open_file = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move an open campaign")


@contextmanager
def no_file_beyond(size):
    """The system itself refuses the writes, part of the way through, as on a full disk."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size to lower")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def theirs(campaign):
    """The same campaign, as another computer has changed it."""
    path = campaign.path.with_name("theirs")
    shutil.copy(campaign.path, path)
    with Campaign.open(path) as other:
        add(other, "note", "Theirs")
    return path


def swap(campaign):
    theirs(campaign).replace(campaign.path)


def write_over(campaign):
    campaign.path.write_bytes(theirs(campaign).read_bytes())


def remove(campaign):
    campaign.path.unlink()


def lose_the_drive(campaign):
    """Nothing more can be read, even through the file that is already open."""
    os.truncate(campaign.path, 0)
    with suppress(PermissionError):  # Windows keeps the name while the file is open.
        campaign.path.unlink()


MEDDLINGS = [
    pytest.param(swap, marks=moves_an_open_file),
    write_over,
    pytest.param(remove, marks=moves_an_open_file),
    lose_the_drive,
]


def test_a_full_disk_changes_nothing_and_work_goes_on_when_there_is_room(boar):
    before = visible(boar)
    with no_file_beyond(boar.path.stat().st_size + 8192):
        with pytest.raises(UnwritableError, match=r"room|full"):
            add(boar, "note", "Too much", "word " * 50_000)
        assert visible(boar) == before
    add(boar, "note", "Fits now", "word " * 50_000)
    assert_sound(boar.path)


def test_a_backup_that_does_not_fit_leaves_the_earlier_ones_and_no_scraps(boar):
    good = backups.back_up(boar.path, "working")
    add(boar, "note", "Later")
    with no_file_beyond(100_000), pytest.raises(UnwritableError, match=r"room|full"):
        backups.back_up(boar.path, "working")
    assert list(good.path.parent.iterdir()) == [good.path]


@pytest.mark.parametrize("meddle", MEDDLINGS)
def test_nothing_is_written_to_a_meddled_file_and_every_edit_is_rescued(boar, meddle, tmp_path):
    note, player, path = add(boar, "note", "Typed"), Player(boar, 5), boar.path
    with boar.edit("Type") as edit:
        records.update(edit, note.id, body="half")
    forget = boar.store.mark_for_backup()
    backups.back_up(path, "working")
    forget()
    with boar.edit("Type", extends=boar.journal.position()) as edit:
        records.update(edit, note.id, body="half a sentence")
    for name in ("add_a_picture", "fight", "fight", "write_in_the_log", "award", "design_a_sheet", "rename"):
        player.play(name)
    boar.undo()
    ours = visible(boar), history(boar)
    meddle(boar)
    left = path.exists() and path.read_bytes()
    with pytest.raises(MovedError):
        add(boar, "note", "Refused")
    assert rescuing.move(boar, tmp_path / "Elsewhere" / "Rescued.pantheon")
    assert (visible(boar), history(boar)) == ours
    add(boar, "note", "Goes on")
    assert (path.exists() and path.read_bytes()) == left
    assert_sound(tmp_path / "Elsewhere" / "Rescued.pantheon")


def test_a_lost_drive_with_no_backup_yet_says_so(boar, tmp_path):
    lose_the_drive(boar)
    with pytest.raises(FileError, match="has no backup yet"):
        rescuing.move(boar, tmp_path / "Rescued.pantheon")


def test_a_rescue_from_a_backup_that_is_too_old_admits_it(boar, tmp_path):
    backups.back_up(boar.path, "closing")
    add(boar, "note", "Made on another computer")
    boar.close()
    with Campaign.open(boar.path) as campaign:
        add(campaign, "note", "Today")
        lose_the_drive(campaign)
        assert not rescuing.move(campaign, tmp_path / "Rescued.pantheon")
        assert campaign.read.named("Today")


@pytest.mark.skipif(os.name != "nt", reason="other systems allow it")
@pytest.mark.parametrize("meddle", [swap, remove])
def test_windows_lets_nobody_take_the_open_file_away(boar, meddle):
    with pytest.raises(PermissionError):
        meddle(boar)
    add(boar, "note", "Goes on")
    assert_sound(boar.path)


def assert_taken_up_again(campaign):
    add(campaign, "note", "Goes on")
    with Campaign.open(campaign.path, write=False) as reader:
        assert reader.read.named("Goes on")
    with pytest.raises(FileError, match="another Pantheon window"):
        Campaign.open(campaign.path)


def test_a_file_that_is_only_touched_is_taken_up_again(boar):
    os.utime(boar.path, (1, 1))
    assert_taken_up_again(boar)


@moves_an_open_file
def test_a_file_that_comes_back_the_same_is_taken_up_again(boar):
    away = boar.path.rename(boar.path.with_name("away"))
    with pytest.raises(MovedError, match="no longer there"):
        add(boar, "note", "Refused")
    shutil.copy(away, boar.path)
    assert_taken_up_again(boar)
