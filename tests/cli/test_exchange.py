import shutil
from pathlib import Path

import pytest

from tests.cli.test_commands import data, run
from tests.paths import SPREADSHEETS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SPREADSHEETS / "nations.csv", tmp_path)
    run("new a.pantheon")


def test_a_document_is_split_at_the_level_asked_for_and_so_again():
    Path("Coast.html").write_text("<h1>Places</h1><h2>Ion</h2><h3>Quay</h3><p>Nets.</p>")
    assert data("import a.pantheon Coast.html --dry-run")["added"] == 1
    assert data("import a.pantheon Coast.html --split 2")["added"] == 3
    assert data("import a.pantheon Coast.html")["unchanged"] == 3


def test_a_dry_run_reports_and_an_import_backs_up_first(data_folder):
    before = Path("a.pantheon").read_bytes()
    preview = data("import a.pantheon nations.csv --dry-run")
    assert (preview["added"], preview["records"][0]["kind"], preview["report"]) == (3, "nation", [])
    assert Path("a.pantheon").read_bytes() == before and not list(data_folder.rglob("*import*"))
    assert run("import a.pantheon nations.csv --kind place").stdout.endswith("Added 3 records.\n")
    assert len(data("list a.pantheon --kind place")) == 3 and list(data_folder.rglob("*import*"))
    run("undo a.pantheon")
    assert data("list a.pantheon") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import a.pantheon missing.csv", "cannot be read"),
        ("import a.pantheon a.pantheon", "export it as JSON"),
        ("import a.pantheon nations.csv --kind realm", "There is no kind"),
        ("export a.pantheon out --format json --players", "no players’ form"),
        ("export a.pantheon out.csv --format csv --kind nation", "there is no nation yet"),
        ("export a.pantheon . --format markdown", "holds files that no export wrote"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(line, cause):
    before = Path("a.pantheon").read_bytes()
    assert cause in run(line, ok=False).stderr
    assert Path("a.pantheon").read_bytes() == before and not list(Path().glob("out*"))


def test_html_is_always_for_players():
    run("add a.pantheon note Open --share")
    run("add a.pantheon note Hidden")
    assert run("export a.pantheon site --format html").stdout.startswith("Wrote 1 record")
    assert "Hidden" not in Path("site/index.html").read_text("utf-8")
