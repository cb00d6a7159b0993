import json
import shlex
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.cli.main import pantheon
from tests.helpers import text_of

ODDS = json.loads((Path(__file__).parent / "odds.json").read_text())


def run(line, ok=True):
    result = CliRunner().invoke(pantheon, shlex.split(line), catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result


def data(line):
    return json.loads(run(f"{line} --json").stdout)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new c.pantheon")


def test_add_show_edit_undo_redo():
    Path("body.md").write_bytes("\ufeffFrom [[Hélisse]]\r\n".encode())
    run("add c.pantheon Nation Hélisse --set 'Military Power=2' --set species=elf --share")
    run(
        "add c.pantheon character Ion --body-file body.md --set social_skills=4 --set luck=0 --set home_nation=hélisse"
    )
    run("edit c.pantheon hélisse --name Lyss --set wealth=6,0")
    ion, lyss = data("list c.pantheon")
    assert list(ion) == [
        "id",
        "kind",
        "name",
        "aliases",
        "tags",
        "shared",
        "fields",
        "body",
        "links",
        "backlinks",
    ]
    assert (ion["body"], ion["links"], ion["shared"]) == ("From [[Lyss]]\n", ["Lyss"], False)
    assert {"social_skills": 4, "luck": 0, "home_nation": "Lyss"}.items() <= ion["fields"].items()
    assert (lyss["fields"], lyss["backlinks"]) == (
        {"military_power": 2, "species": "Elf", "wealth": 6},
        ["Ion"],
    )
    assert "Edit Hélisse" in run("undo c.pantheon").stdout
    assert data(f"show c.pantheon {lyss['id']}")["name"] == "Hélisse"
    run("redo c.pantheon")
    assert "Wealth: 6" in run("show c.pantheon Lyss").stdout


def test_a_broken_rule_or_unknown_field_is_kept_with_a_note():
    notes = run("add c.pantheon nation Rich --set wealth=9 --set stabilty=2").stderr
    assert "the rules stop at 6" in notes and "Did you mean stability?" in notes
    assert data("show c.pantheon Rich")["fields"] == {"wealth": 9, "stabilty": "2"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new c.pantheon", "already exists"),
        ("new nowhere/c.pantheon", "cannot be made"),
        ("list missing.pantheon", "no campaign"),
        ("list .", "cannot be opened"),
        ("list c.pantheon --kind dragon", "no kind"),
        ("show c.pantheon Arg", "Did you mean"),
        ("show c.pantheon Arges", "by its id"),
        ("add c.pantheon note ' '", "needs a name"),
        ("add c.pantheon nation X --set wealth=lots", "whole number"),
        ("add c.pantheon nation X --set wealth", "FIELD=VALUE"),
        ("add c.pantheon character X --set status=asleep", "Active, Away"),
        ("add c.pantheon note X --body-file c.pantheon", "not UTF-8"),
        ("add c.pantheon note X --body-file none.md", "No such file"),
        ("add c.pantheon note \udcff", "not characters"),
        ("redo c.pantheon", "nothing to redo"),
        ("pdf c.pantheon -o x.pdf", "is shared"),
        ("pdf c.pantheon --gm -o c.pantheon", "its own name"),
        ("pdf c.pantheon --gm -o nowhere/x.pdf", "cannot be written"),
        ("generate c.pantheon nation --count 0", "from 1 to"),
        ("roll 2d6 --dice 1,2,3", "takes 2 dice"),
        ("roll 2d6+", "At the end"),
        ("odds test --attribute 3 --modifier=-3 --grade improbable", "--luck"),
        ("odds worship --house shrine --ceremony 2", "at most +1"),
        ("odds pool 5000", "at most"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_nothing(line, message):
    for _ in range(2):
        run("add c.pantheon creature Arges")
    before = Path("c.pantheon").read_bytes()
    result = run(line, ok=False)
    assert message in result.stderr and result.stdout == ""
    assert Path("c.pantheon").read_bytes() == before and [p.name for p in Path().iterdir()] == ["c.pantheon"]


def test_reading_works_and_writing_is_refused_while_a_window_is_open():
    with Campaign.open(Path("c.pantheon")):
        assert data("list c.pantheon") == []
        assert "another Pantheon window" in run("add c.pantheon note X", ok=False).stderr


def test_pdf_prints_what_is_shared_or_named_and_says_what_it_left_out():
    run("new b.pantheon --sample ionian-boar")
    assert "The Treetop Clans" in run("pdf b.pantheon --kind nation -o x.pdf").stderr
    assert "Treetop" not in text_of(Path("x.pdf").read_bytes())
    run("pdf b.pantheon Arges -o x.pdf")
    assert "courted the moon" in (text := text_of(Path("x.pdf").read_bytes())) and "never dared" not in text
    run("pdf b.pantheon Arges --gm -o x.pdf")
    assert "never dared" in text_of(Path("x.pdf").read_bytes())


@pytest.mark.parametrize(("locale", "width"), [("en_US.UTF-8", 612), ("el_GR.UTF-8", 595), ("C", 595)])
def test_paper_follows_the_locale(monkeypatch, locale, width):
    monkeypatch.setenv("LC_ALL", locale)
    run("pdf c.pantheon --blank -o x.pdf")
    with pypdfium2.PdfDocument("x.pdf") as document:
        assert round(document[0].get_width()) == width


@pytest.mark.parametrize("what", ["world", "nation --count 20", "character --count 20"])
def test_the_same_seed_generates_the_same(what):
    run("new d.pantheon")
    results = []
    for name in "cd":
        run(f"generate {name}.pantheon {what} --seed 7")
        results.append([record | {"id": ""} for record in data(f"list {name}.pantheon")])
    assert (
        results[0] == results[1] and len({record["name"] for record in results[0]}) == len(results[0]) >= 18
    )


def test_search():
    run("new b.pantheon --sample ionian-boar")
    assert data("search b.pantheon kalisto")[0]["name"] == "Kallisto of Tegea"
    assert [record["name"] for record in data("search b.pantheon 'kind:item moon sharp'")] == [
        "The Moon Sickle"
    ]
    assert "magically sharp" in run("search b.pantheon magically").stdout
    assert data("search b.pantheon ''") == []
    assert len(data("search b.pantheon -xyzzy")) == len(data("list b.pantheon"))


def test_roll():
    assert data("roll 4d6kh3+1 --dice 6,6,4,1") == {
        "expression": "4d6kh3+1",
        "total": 17,
        "dice": [6, 6, 4, 1],
        "dropped": [1],
    }
    assert data("roll 20d20 --seed 3") == data("roll 20d20 --seed 3") != data("roll 20d20 --seed 4")


@pytest.mark.parametrize("arguments", ODDS)
def test_exact_odds(arguments):
    assert data(f"odds {arguments}") == ODDS[arguments]


def test_commands_never_load_qt():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "pantheon_desktop",
        "pdf",
        "c.pantheon",
        "--blank",
        "-o",
        "x.pdf",
    ]
    imports = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert "reportlab" in imports and "PySide6" not in imports and "sqlite_utils" not in imports


@pytest.mark.parametrize(("typed", "wealth"), [("+2", 5), ("2", 2), ("-2", -2), ("=+2", 2), ("4+2", 6)])
def test_a_plus_adds_to_a_number_and_a_minus_is_its_sign(typed, wealth):
    run("add c.pantheon nation Karak --set wealth=3")
    run(f"edit c.pantheon Karak --set wealth={typed}")
    assert data("show c.pantheon Karak")["fields"]["wealth"] == wealth
