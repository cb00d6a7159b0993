import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups, checking
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.cli.main import pantheon
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.store.backups import copying
from tests.campaign.looking import assert_sound, history, visible
from tests.campaign.operations import Player
from tests.helpers import add, change
from tests.paths import FORMATS
from tests.store.test_file import run_sql, truncate, zero

PAGE = 4096


def run(*arguments):
    return CliRunner().invoke(pantheon, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with create_sample(tmp_path_factory.mktemp("played") / "Boar.pantheon", "ionian-boar") as boar:
        player = Player(boar, 7)
        for name in (
            "fight",
            "award",
            "write",
            "design_a_sheet",
            "begin_or_end_a_session",
            "write_in_the_log",
        ):
            player.play(name)
        add(boar, "note", "Long", "".join(f"line {number}\n" for number in range(4000)))
        boar.marks.update({"printed": "today"})
        return boar.path, (visible(boar), history(boar))


@pytest.fixture
def played(original, tmp_path):
    """A closed campaign, with what it held."""
    return SimpleNamespace(path=Path(shutil.copy(original[0], tmp_path)), held=original[1])


def zero_pages(path, chosen):
    data = path.read_bytes()
    pages = (data[at : at + PAGE] for at in range(0, len(data), PAGE))
    path.write_bytes(
        b"".join(bytes(PAGE) if chosen(number, page) else page for number, page in enumerate(pages))
    )


def test_a_sound_campaign_passes_unchanged_even_while_it_is_open(boar):
    add(boar, "note", "Loose end", "[[Nowhere]]")
    before, result = boar.path.read_bytes(), run("check", boar.path)
    assert result.exit_code == 0 and "Links lead nowhere in “Loose end”" in result.output
    assert boar.path.read_bytes() == before


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM links",
        "DELETE FROM names WHERE key = 'selene'",
        "INSERT INTO names SELECT * FROM names",
        "DELETE FROM text_search",
        "UPDATE name_search SET name = 'wrong'",
        "DELETE FROM text_search_data WHERE id > 10",
        "DROP TABLE text_search",
        "DROP TABLE links",
        "DROP INDEX idx_changes_edit",
        "UPDATE records SET shelf = 'note', sort_key = ''",
    ],
)
def test_what_can_be_derived_is_rebuilt(played, sql):
    run_sql(played.path, sql)
    result = run("check", played.path)
    assert result.exit_code == 0 and "have been rebuilt" in result.output
    assert_sound(played.path)
    with Campaign.open(played.path) as mended:
        assert (visible(mended), history(mended)) == played.held
    assert "Arges" in run("search", played.path, "cyclops").output


STALE_SEARCH = [
    "DELETE FROM text_search_data WHERE id > 10",
    "UPDATE name_search_content SET c0 = 'wrong'",
    "DELETE FROM text_search_docsize",
    "DELETE FROM text_search_content",
]


@pytest.mark.parametrize("sql", STALE_SEARCH)
def test_a_stale_search_index_stops_no_backup(played, tmp_path, sql):
    run_sql(played.path, sql)
    backup = tmp_path / "backup.pantheon"
    with closing(sqlite3.connect(played.path)) as source:
        copying.copy(source, played.path, backup)
    assert copying.is_sound(backup)
    assert "have been rebuilt" in run("check", backup).output
    assert "Arges" in run("search", backup, "cyclops").output


@pytest.mark.parametrize("sql", STALE_SEARCH)
def test_a_stale_search_index_hides_no_damage(played, sql):
    run_sql(played.path, sql)
    run_sql(
        played.path,
        """PRAGMA writable_schema = ON;
           UPDATE sqlite_schema SET sql = 'CREATE INDEX idx_changes_edit ON changes (key)'
           WHERE name = 'idx_changes_edit'""",
    )
    with closing(sqlite3.connect(played.path)) as connection:
        assert copying.faults(connection) == ["Part of the file is scrambled or missing."]


def test_indexes_are_not_rebuilt_under_an_open_window(boar):
    run_sql(boar.path, "DELETE FROM links")
    result = run("check", boar.path)
    assert (
        result.exit_code == 1
        and "need rebuilding" in result.output
        and "another Pantheon window" in result.output
    )


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (truncate, "scrambled or missing"),
        (zero, "scrambled or missing"),
        (lambda path: zero_pages(path, lambda number, _: number == 0), "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (
            lambda path: run_sql(path, "UPDATE records SET fields = '[' WHERE name = 'Selene'"),
            "records cannot be read",
        ),
        (lambda path: run_sql(path, "UPDATE records SET tags = '[1]' WHERE name = 'Selene'"), "is damaged"),
        (
            lambda path: run_sql(path, "UPDATE records SET name = NULL WHERE name = 'Selene'"),
            "cannot be read",
        ),
        (lambda path: run_sql(path, "UPDATE pictures SET data = x'00'"), "pictures are spoilt"),
        (lambda path: run_sql(path, "DELETE FROM pictures"), "A picture is missing from"),
        (lambda path: run_sql(path, "DROP TABLE log"), "is damaged"),
    ],
)
def test_damage_is_named_and_the_newest_good_backup_is_offered(played, spoil, said, tmp_path):
    run("backup", played.path)
    spoil(played.path)
    before, result = played.path.read_bytes(), run("check", played.path)
    assert result.exit_code == 1 and said in result.output and "pantheon restore" in result.output
    assert played.path.read_bytes() == before
    assert run("restore", played.path, tmp_path / "New.pantheon").exit_code == 0
    with Campaign.open(tmp_path / "New.pantheon") as restored:
        assert (visible(restored), history(restored)) == played.held


def salvaged(path):
    before, target = path.read_bytes(), path.with_name("Salvaged.pantheon")
    report = checking.salvage(path, target)
    assert path.read_bytes() == before
    assert_sound(target)
    return Campaign.open(target), " ".join(line for _, line in report.lines)


def test_a_file_that_lost_its_first_page_is_salvaged_whole(played):
    zero_pages(played.path, lambda number, _: number == 0)
    campaign, _ = salvaged(played.path)
    with campaign:
        assert (visible(campaign), history(campaign)) == played.held and campaign.marks.get(
            "printed"
        ) == "today"


def test_a_record_whose_row_is_gone_is_pieced_together_from_its_history(played):
    run_sql(played.path, "UPDATE records SET fields = '{' WHERE name = 'Selene'; DELETE FROM bodies")
    campaign, said = salvaged(played.path)
    with campaign:
        assert visible(campaign) == played.held[0] and "Pieced together from history" in said


def test_newer_work_is_kept_and_gaps_are_filled_from_a_backup(played):
    backups.back_up(played.path, "closing")
    with Campaign.open(played.path) as campaign:
        change(campaign, records.find(campaign, "Theron"), body="Newer than any backup")
    run_sql(
        played.path, "DELETE FROM changes; DELETE FROM pictures; DELETE FROM records WHERE name = 'Selene'"
    )
    campaign, said = salvaged(played.path)
    with campaign:
        selene = records.find(campaign, "Selene")
        assert (
            selene == played.held[0][0][selene.id]
            and records.find(campaign, "Theron").body == "Newer than any backup"
        )
        assert (
            "newest good backup: “Selene”" in said
            and "Some history was lost" in said
            and "picture" not in said
        )


@pytest.mark.parametrize("seed", range(int(os.environ.get("DAMAGE_RUNS", 6))))
def test_any_damage_is_met_with_a_sentence_and_a_salvage_that_passes_the_check(played, seed):
    random, data = Random(seed), bytearray(played.path.read_bytes())
    if seed % 3 == 0:
        del data[random.randrange(len(data) // 2, len(data)) :]
    for _ in range(random.randint(1, 12) * (seed % 3)):
        at, size = random.randrange(100, len(data) - PAGE), random.choice((1, 8, 512, PAGE))
        data[at : at + size] = random.randbytes(size) if seed % 3 == 1 else bytes(size)
    played.path.write_bytes(data)
    assert checking.examine(played.path).lines
    campaign, _ = salvaged(played.path)
    with campaign:
        assert campaign.read.records()
        while campaign.next_undo():
            campaign.undo()


def test_nothing_is_made_of_a_file_that_holds_nothing(tmp_path):
    for content in (b"", Random(1).randbytes(PAGE * 9)):
        (tmp_path / "Noise.pantheon").write_bytes(content)
        with pytest.raises(FileError, match="Nothing"):
            checking.salvage(tmp_path / "Noise.pantheon", tmp_path / "New.pantheon")
    assert [path.name for path in tmp_path.iterdir()] == ["Noise.pantheon"]


def test_a_saved_campaign_of_every_format_passes_the_check(tmp_path):
    for saved in (FORMATS).glob("*.pantheon"):
        assert run("check", shutil.copy(saved, tmp_path)).exit_code == 0


def test_salvaging_an_older_file_gives_what_upgrading_it_would(tmp_path):
    path = Path(shutil.copy(FORMATS / "2.pantheon", tmp_path))
    backups.back_up(path, "closing")
    checking.salvage(path, tmp_path / "Salvaged.pantheon")
    with Campaign.open(path) as upgraded, Campaign.open(tmp_path / "Salvaged.pantheon") as salvaged:
        teams = [[one.name for one in own.read.summaries(["faction"])] for own in (upgraded, salvaged)]
        assert teams[0] and teams[0] == teams[1]
    assert_sound(salvaged.path)
