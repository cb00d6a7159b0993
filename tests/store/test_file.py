import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from pantheon_desktop.campaign import attached_files, records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.campaign.world import fog, maps, regions
from pantheon_desktop.model.clocks import clocks_in
from pantheon_desktop.model.errors import FileError, InUseError
from pantheon_desktop.model.fog import is_covered
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.store import file, schema
from pantheon_desktop.store.file import FORMAT_VERSION
from pantheon_desktop.store.maintenance import checking
from tests.helpers import add, fields_of
from tests.paths import FORMATS, ROOT


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def truncate(path):
    path.write_bytes(path.read_bytes()[:20_000])


def zero(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + bytes(len(data) - 4096))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (
            lambda path: run_sql(path, "PRAGMA application_id = 7; PRAGMA journal_mode = WAL"),
            "not a Pantheon campaign",
        ),
        (lambda path: path.write_text("Dear diary"), "not a Pantheon campaign"),
        (lambda path: path.write_bytes(b""), "not a Pantheon campaign"),
        (lambda path: run_sql(path, "DROP TABLE records"), "damaged"),
        (
            lambda path: run_sql(
                path, "CREATE TRIGGER t AFTER INSERT ON edits BEGIN DELETE FROM records; END"
            ),
            "instructions",
        ),
        (
            lambda path: run_sql(path, "DROP TABLE bodies; CREATE VIEW bodies (id, text) AS SELECT 1, 2"),
            "instructions",
        ),
        (truncate, "damaged"),
        (zero, "damaged"),
    ],
)
def test_a_file_that_is_not_sound_is_refused_untouched(boar, spoil, message):
    boar.close()
    spoil(boar.path)
    before = boar.path.read_bytes()
    with pytest.raises(FileError, match=message):
        Campaign.open(boar.path)
    assert boar.path.read_bytes() == before
    assert [path.name for path in boar.path.parent.iterdir()] == [boar.path.name]


def test_one_writer_and_any_number_of_readers(campaign):
    with pytest.raises(InUseError):
        Campaign.open(campaign.path)
    with Campaign.open(campaign.path, write=False) as reader:
        add(campaign, "note", "Seen")
        assert records.find(reader, "Seen")
        with pytest.raises(FileError, match="reading only"):
            add(reader, "note", "Refused")


def test_the_lock_dies_with_its_process_and_half_an_edit_is_rolled_back(campaign):
    campaign.close()
    script = """if True:
        import sys, pathlib
        from pantheon_desktop.campaign import campaign, records
        with campaign.Campaign.open(pathlib.Path(sys.argv[1])).edit("Half") as edit:
            records.create(edit, "note", "Half", body="x" * 4_000_000)
            print(flush=True)
            input()
    """
    with subprocess.Popen(
        [sys.executable, "-c", script, campaign.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        with pytest.raises(InUseError):
            Campaign.open(campaign.path)
        writer.kill()
    with Campaign.open(campaign.path) as reopened:
        assert reopened.read.records() == []


def test_a_copy_of_the_open_file_is_a_whole_campaign(campaign, tmp_path):
    add(campaign, "note", "Kept", "every word")
    with Campaign.open(Path(shutil.copy(campaign.path, tmp_path / "Cópy #1 100%.pantheon"))) as copy:
        assert records.find(copy, "Kept").body == "every word"


def test_a_read_only_file_opens_for_reading(campaign, monkeypatch):
    campaign.close()
    monkeypatch.setattr(os, "access", lambda *_: False)  # File modes do not stop root.
    with Campaign.open(campaign.path) as opened:
        assert not opened.writable and opened.read.records() == []


def test_a_campaign_in_a_folder_that_takes_no_new_files_opens_for_reading(campaign, monkeypatch):
    def denied(*_):
        raise PermissionError(13, "Access is denied")

    campaign.close()
    monkeypatch.setattr(os, "open", denied)  # `os.access` goes on saying yes, as it does on Windows.
    with Campaign.open(campaign.path) as opened:
        assert not opened.writable and opened.read.records() == []


@pytest.mark.skipif(os.name == "nt", reason="Windows would look for the server; the next test is its own")
def test_sqlite_is_given_a_network_path_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = PureWindowsPath(r"\\nas\games\Łódź #1 100%.pantheon")  # Here, that is just an odd name for a file.
    sqlite3.connect(file.uri(path, "mode=rwc"), uri=True).close()
    assert [made.name for made in tmp_path.iterdir()] == [str(path)]


def test_a_path_that_begins_like_a_server_s_serves_for_everything(tmp_path):
    prefix = "\\\\?\\" if os.name == "nt" else "/"
    path = Path(prefix + shutil.copy(FORMATS / "1.pantheon", tmp_path))
    with Campaign.open(path, write=False) as older:
        assert older.read.thumbnail(fields_of(older, "Kallisto")["portrait"])
    with Campaign.open(path) as opened, past.as_of(opened, 1) as then:
        assert then.read.named("Theron")
    assert backups.contents(backups.back_up(path, "asked").path).pictures


def test_no_sql_numbers_its_placeholders():
    """Python 3.12.0 to 3.12.3 take them for named ones, and warn."""
    sources = (ROOT / "pantheon_desktop" / "store").rglob("*.py")
    assert [path.name for path in sources if re.search(r"\?\d", path.read_text("utf-8"))] == []


def test_a_failed_write_changes_nothing(campaign):
    campaign.read.connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(FileError, match="is full"):
        add(campaign, "note", "Too much", "x" * 100_000)
    assert campaign.read.records() == [] and campaign.next_undo() is None


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_campaign_saved_in_each_format_opens_whole(tmp_path, version):
    path = Path(shutil.copy(FORMATS / f"{version}.pantheon", tmp_path))
    with Campaign.open(path) as saved:
        assert fields_of(saved, "Kallisto")["light_wounds"] == 1
        assert saved.read.thumbnail(fields_of(saved, "Kallisto")["portrait"])
        assert combat.load(saved).fight.name == "The fight at the Moonpool"
        assert saved.rules.value("agon.wounds") == "worst"
        while saved.next_undo():
            saved.undo()
        assert "light_wounds" not in fields_of(saved, "Kallisto")
        assert records.find(saved, "Theron").body.startswith("He has won")


def test_format_3_keeps_its_factions_and_the_patches_in_its_journal(tmp_path):
    path = Path(shutil.copy(FORMATS / "3.pantheon", tmp_path))
    with Campaign.open(path) as saved:
        assert fields_of(saved, "Crew of the Argo")["members"] == [{"who": records.find(saved, "Theron").id}]
        assert fields_of(saved, "Oar names")["rows"][20] == {"name": "Splinter"}
        saved.undo()
        assert fields_of(saved, "Oar names")["rows"][20] == {"name": "Oar 20"}


def test_format_4_keeps_its_attached_file_ruler_clock_region_and_fog(tmp_path):
    with Campaign.open(Path(shutil.copy(FORMATS / "4.pantheon", tmp_path))) as saved:
        (attached,) = saved.read.records([ATTACHED_FILE])
        assert b"".join(attached_files.open_contents(saved, attached).parts()).startswith(b"Fifty oars")
        clans, chart = records.find(saved, "The Treetop Clans"), saved.read.records(["map"])[0]
        assert clans.fields["ruler"] == records.find(saved, "Theron").id
        assert [(clock.name, clock.count) for clock in clocks_in(clans.fields)] == [("The felling", 2)]
        assert [region.record for region in regions.regions(saved, chart)] == [clans.id]
        layers = fog.fog_of(saved, chart)
        assert is_covered(layers, (8000, 8000)) and not is_covered(layers, (2000, 2000))


@pytest.mark.parametrize("version", [2, 3, 4])
def test_formats_from_2_keep_their_map_calendar_relations_own_sheet_and_marks(tmp_path, version):
    path = Path(shutil.copy(FORMATS / f"{version}.pantheon", tmp_path))
    with Campaign.open(path) as saved:
        chart, ship = saved.read.records(["map"])[0], records.find(saved, "Argo")
        assert saved.read.picture(chart.fields["portrait"]) and maps.pins(saved, chart)[-1].label == "Wreck"
        assert (ship.fields["crew"], saved.sheet_for("ship").fields["crew"].type) == (50, "number")
        assert [relations.sentence(saved, one) for one in relations.of(saved, ship.id)] == [
            "Theron: captain Argo"
        ]
        assert (
            saved.calendar.show(saved.today)
            == records.find(saved, "The launch").fields["date"]
            == "12 Pyanepsion 412"
        )
        assert saved.marks.get("printed") == "yes" and [entry.name for entry in saved.read.trash()] == [
            "Torn page"
        ]
        with past.as_of(saved, past.moments(saved)[0].position) as then:
            assert not then.read.named("Argo")


@pytest.mark.parametrize("write", [True, False])
@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_has_its_indexes_derived_again_even_when_only_read(tmp_path, version, write):
    path = Path(shutil.copy(FORMATS / f"{version}.pantheon", tmp_path))
    run_sql(path, "UPDATE records SET sort_key = '', words = ''; DELETE FROM names; DELETE FROM text_search")
    before = path.read_bytes()
    with Campaign.open(path, write) as saved:
        assert checking.indexes_match(saved.read, checking.index_rows(schema.all_records(saved.read)))
        assert saved.read.thumbnail(fields_of(saved, "Kallisto")["portrait"])
        with past.as_of(saved, 1) as then:
            assert "light_wounds" not in fields_of(then, "Kallisto")
            assert then.read.named("Theron")
    assert (path.read_bytes() == before) != write


def test_looking_at_the_open_file_does_not_drop_its_writer_s_lock(campaign):
    """On POSIX, closing any descriptor of a file drops every lock that the process has on it."""
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with campaign.edit("Half") as edit:
        records.create(edit, "note", "Half")
        backups.back_up(campaign.path, "working")
        backups.of_file(campaign.path)
        Campaign.open(campaign.path, write=False).close()
        other = subprocess.run([sys.executable, "-c", script, campaign.path], capture_output=True, text=True)
    assert "database is locked" in other.stderr


def test_a_save_asks_the_disk_itself_to_flush(tmp_path):
    """Only a Mac acts on this, but SQLite keeps the setting everywhere."""
    Campaign.create(path := tmp_path / "flushed.pantheon", "pantheon").close()
    with closing(file.connect(path)) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
