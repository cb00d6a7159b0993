import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions, pencil
from pantheon_desktop.cli.main import pantheon
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from pantheon_desktop.printing.jobs.saving import save
from tests.helpers import add, change, fields_of, id_of, printed, text_of
from tests.printing.proofs import bookmarks_of


def run(line, ok=True):
    result = CliRunner().invoke(pantheon, shlex.split(line), catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result


def test_a_pack_is_the_gms_pages_and_the_players_apart(boar):
    first = records.find(boar, "Game session 1")
    game_sessions.end(boar, first.id)
    change(boar, first, {"gm_recap": "GMRECAP"}, body="They landed.", shared=True)
    letter, plot = (
        add(boar, "note", "A letter", "Dear all %%forged%%", shared=True),
        add(boar, "note", "Plot", "HIDDEN"),
    )
    prep = [
        {"name": "Climb", "record": id_of(boar, "3 The mountain")},
        {"record": letter.id},
        {"record": plot.id},
    ]
    change(boar, game_sessions.next_planned(boar), {"prep": prep})
    made = make_pdfs(boar, PrintRequest("pack", for_gm=True))
    gms, theirs = (text_of(file.pdf) for file in made.files)
    wanted = (
        "GMRECAP",
        "They landed.",
        "Climb",
        "HIDDEN",
        "A giant kneels",
        "Mountain wolves ×",
        "Toughness 6",
        "The party",
    )
    assert [words for words in wanted if words not in gms] == [] and "You round the point" not in gms
    assert gms.index("You wake on deck") < gms.index(
        "A giant kneels"
    )  # The adventure comes before its scenes.
    assert [title for title, _, _ in bookmarks_of(made.files[1].pdf)][:3] == [
        "The story so far",
        "A letter",
        "Kallisto of Tegea",
    ]
    assert not any(words in theirs for words in ("GMRECAP", "HIDDEN", "forged", "giant", "Climb"))
    assert made.files[1].pdf == printed(boar, layout="pack").pdf and "not shared: Plot" in made.notes[0]


def test_what_the_gm_adds_to_their_pages_is_handed_out_only_if_shared(boar):
    made = make_pdfs(
        boar, PrintRequest("pack", (id_of(boar, "The Moon Sickle"), id_of(boar, "Hermes")), for_gm=True)
    )
    gms, theirs = ([title for title, _, _ in bookmarks_of(file.pdf)] for file in made.files)
    assert "The Moon Sickle" in gms and "The Moon Sickle" not in theirs and "Hermes" in theirs


def test_only_lasting_changes_bring_a_sheet_back(boar):
    boar.marks.update(printed(boar, *boar.read.records(["party"]), ink_wounds=True).marks)
    kallisto, lykon, theron = (records.find(boar, name) for name in ("Kallisto", "Lykon", "Theron"))
    change(
        boar, kallisto, {"light_wounds": 2, "standing": []}, body=kallisto.body + "\n\n> [!secret]\n> Doomed"
    )
    with pytest.raises(UserError, match="Unchanged since they were printed: Kallisto"):
        printed(boar, layout="pack")
    change(boar, lykon, {"glory": 3})
    assert [title for title, _, _ in bookmarks_of(printed(boar, layout="pack").pdf)] == ["Lykon the Quiet"]
    boar.undo()
    assert [title for title, _, _ in bookmarks_of(printed(boar, theron, layout="pack").pdf)] == ["Theron"]


def test_neither_file_is_written_unless_both_can_be(boar, tmp_path):
    files = make_pdfs(boar, PrintRequest("pack", for_gm=True)).files
    (tmp_path / "out").mkdir()
    (old := tmp_path / "out" / "x.pdf").write_text("last week's")
    (tmp_path / "out" / "x (players).pdf").mkdir()
    with pytest.raises(UserError, match=r"players.*cannot be written"):
        save(old, files)
    assert old.read_text() == "last week's" and len(list(old.parent.iterdir())) == 2


def test_the_command_prints_every_layout_and_a_pack_remembers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new b.pantheon --sample ionian-boar")
    before = Path("b.pantheon").read_bytes()
    assert "size of a square" in run("pdf b.pantheon --layout battle-map -o x.pdf", ok=False).output
    for layout in LAYOUTS.keys() - {"pack", "sheets", "battle-map"}:
        run(f"pdf b.pantheon --layout {layout} -o x.pdf")
        assert "Arges" not in (text := text_of(Path("x.pdf").read_bytes())) and "GM’s copy" not in text
    assert Path("b.pantheon").read_bytes() == before
    assert (
        "goes with --layout sheets" in run("pdf b.pantheon --blank --layout book -o x.pdf", ok=False).stderr
    )
    with Campaign.open(Path("b.pantheon")):
        assert "could not be noted" in run("pdf b.pantheon --layout pack -o x.pdf").stderr
    assert (
        "4 pages for the players to t (players).pdf"
        in run("pdf b.pantheon --layout pack --gm -o t.pdf").stdout
    )
    assert "Arges" in text_of(Path("t.pdf").read_bytes())
    assert (
        "Unchanged" in run("pdf b.pantheon --layout pack -o y.pdf", ok=False).stderr
        and not Path("y.pdf").exists()
    )


def test_pencil_marks_are_new_values_or_changes_and_one_undo(bell):
    hero = records.find(bell, "Ginevra Falier")
    marks = pencil.pencil_fields(bell, hero)
    typed = {
        "health": "−2",
        "skill_picks": "+1",
        "wits": " 5 ",
        "will": "4",
        "down": "yes",
        "gear": "Rope; A key",
        "luck": "",
        "skills": "swords 3; Riding 1;",
    }
    changes = [found for key, text in typed.items() if (found := pencil.read(bell, marks[key], text))]
    assert "Health 6 → 4" in pencil.describe(changes) and "Will" not in pencil.describe(changes)
    pencil.apply_changes(bell, changes)
    now = fields_of(bell, "Ginevra Falier")
    assert (now["health"], now["skill_picks"], now["wits"], now["down"]) == (4, 1, 5, True)
    assert now["gear"] == [*hero.fields["gear"], {"name": "Rope"}, {"name": "A key"}]
    levels = {row["name"]: row.get("level", 1) for row in now["skills"]}
    assert levels == {"Swords": 3, "Persuasion": 1, "Acrobatics": 1, "Riding": 1} and len(now["skills"]) == 4
    assert bell.read.log.about(hero.id, "ledger")[0].data["reason"] == pencil.REASON
    bell.undo()
    assert bell.record(hero.id) == hero
    for text, complaint in (("-9", "Ginevra Falier: Health cannot be -3"), ("lots", "whole number")):
        with pytest.raises(UserError, match=complaint):
            pencil.read(bell, marks["health"], text)


def test_unhurt_agon_foes_print_with_boxes_and_without_harm_or_turns(tmp_path):
    with Campaign.create(tmp_path / "own.pantheon", "agon-d6") as campaign:
        foes = add(campaign, "creature", "Skiron", toughness=4), add(campaign, "character", "Kleon")
        fight = add(campaign, "encounter", "Cove", foes=[{"who": foe.id, "count": 1} for foe in foes])
        add(campaign, "character", "Ianthe", player="Sam", shared=True)
        add(campaign, "session", "Tonight", number=1, prep=[{"record": fight.id}])
        text = text_of(make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files[0].pdf)
    assert "Toughness 4" in text and "Harm taken" not in text
    assert "Foe Harm" in text and "____" not in text


def test_a_pack_counts_minor_foes_on_one_line_and_names_rewards_and_costs(tmp_path):
    with Campaign.create(tmp_path / "own.pantheon", "agon-d6") as campaign:
        harpies = add(campaign, "creature", "Harpies", minor=True)
        giants = add(campaign, "creature", "Giant", toughness=4)
        foes = [{"who": harpies.id, "count": 10}, {"who": giants.id, "count": 2}]
        pages = (
            add(campaign, "encounter", "Cliff", foes=foes),
            add(campaign, "adventure", "Quest", goals=[{"name": "Land", "reward": 5}]),
            add(campaign, "scene", "Quay", ways=[{"name": "Talk", "test": "Orate", "cost": "Stones"}]),
        )
        add(campaign, "session", "Tonight", number=1, prep=[{"record": page.id} for page in pages])
        text = text_of(make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files[0].pdf)
    assert "Harpies ×10" in text and "Harpies 1" not in text and "Giant 2" in text
    assert "Goal Glory Done Land 5" in text
    assert "Without a fight Roll If it goes badly Talk Orate Stones" in text


def test_one_of_an_agon_cast_is_no_hero_and_has_statistics_only_once_one_is_set(tmp_path):
    with Campaign.create(tmp_path / "own.pantheon", "agon-d6") as campaign:
        kleon = add(campaign, "character", "Kleon", "A harbour master.")
        scene = add(campaign, "scene", "Quay", cast=[{"who": kleon.id}])
        add(campaign, "session", "Tonight", number=1, prep=[{"record": scene.id}])
        before = text_of(make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files[0].pdf)
        change(campaign, kleon, {"legend": 12})
        after = text_of(make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files[0].pdf)
    assert "A harbour master." in before and "hero" not in before.lower()
    assert "Wrestle" not in before and "Wrestle" in after
