"""What next week's prep and tonight's pack hold."""

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import adventures, game_sessions, prep
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from tests.exchange.sources import bring_files
from tests.helpers import add, change, printed, text_of


@pytest.fixture
def quest(campaign):
    made = add(campaign, "adventure", "The Cliffs")
    add(campaign, "creature", "Harpy", "FOE-TEXT")
    add(campaign, "encounter", "Nest", "FIGHT-TEXT", foes=[{"who": "Harpy"}])
    change(campaign, add(campaign, "scene", "Beach", "PLAYED-TEXT", played=True), parent=made.id)
    change(campaign, add(campaign, "scene", "Ledge", "SCENE-TEXT", encounter="Nest"), parent=made.id)
    return made


def plan(campaign, *rows):
    with campaign.edit("Plan") as edit:
        return edit.set(game_sessions.plan(edit).id, {"prep": list(rows) or None})


@pytest.mark.parametrize(
    "row", [{"record": "The Cliffs"}, {"name": "Run [[The Cliffs]]"}, {"name": "the cliffs"}]
)
def test_an_adventure_in_the_prep_brings_its_unplayed_scenes_fights_and_foes(campaign, quest, row):
    plan(campaign, row)
    pack = text_of(printed(campaign, layout="pack", for_gm=True).pdf)
    assert all(words in pack for words in ("SCENE-TEXT", "FIGHT-TEXT", "FOE-TEXT"))
    assert "PLAYED-TEXT" not in pack


@pytest.mark.parametrize("when", ["during", "after", "by hand"])
def test_a_finished_adventure_is_not_next_weeks_prep(campaign, quest, when):
    to_do = [{"name": "Buy dice"}, {"name": "Pay the reward for [[The Cliffs]]"}]
    session = plan(campaign, {"record": "Ledge"}, {"record": "Nest"}, {"record": quest.id}, *to_do)
    game_sessions.start(campaign, None, [])
    if when == "during":
        adventures.finish(campaign, quest.id, [])
    elif when == "by hand":
        change(campaign, quest, {"progress": "Finished"})
    game_sessions.end(campaign, session.id)
    if when == "after":
        adventures.finish(campaign, quest.id, [])
    coming = game_sessions.next_planned(campaign)
    assert coming.fields["prep"] == prep.waiting(campaign, coming) == to_do
    assert "SCENE-TEXT" not in text_of(printed(campaign, layout="pack", for_gm=True).pdf)


OLD_SESSIONS = [
    {"Sessions/Session 07 - Ash.md": "We fought.", "Sessions/Session 08.md": ""},
    {"Sessions.csv": "Name,Number,Text\nSession 7,7,We fought.\nSession 8,8,We fled.\n"},
    {"Sessions.csv": "Name,Played on\nSession 7,2019-03-01\nSession 8,2019-03-08\n"},
]


@pytest.mark.parametrize("files", OLD_SESSIONS)
@pytest.mark.parametrize("has_plan", [True, False])
def test_imported_game_sessions_neither_start_nor_take_the_prep(campaign, files, has_plan):
    planned = plan(campaign) if has_plan else None
    bring_files(campaign, files, kind="session")
    started = game_sessions.start(campaign, None, [])
    assert started.name == (planned.name if planned else "Game session 9")
    change(campaign, started, {"prep": [{"name": "Buy dice"}]})
    game_sessions.end(campaign, started.id)
    assert game_sessions.next_planned(campaign).name == f"Game session {9 if planned else 10}"
    assert (
        "prep" not in records.find(campaign, "Session 8" if "Sessions.csv" in files else "Session 08").fields
    )


def test_a_planned_game_session_may_have_its_date_and_text_early(campaign):
    planned = change(campaign, plan(campaign), {"date": "Friday"}, body="Previously…")
    assert game_sessions.start(campaign, None, []).id == planned.id


def test_someone_whom_a_to_do_only_mentions_is_no_handout(campaign):
    add(campaign, "character", "The Duke", "DUKE-TEXT", shared=True)
    add(campaign, "note", "Letter", "LETTER-TEXT", shared=True)
    plan(campaign, {"name": "Have [[The Duke]] betray them"}, {"record": "Letter"})
    own, theirs = (text_of(file.pdf) for file in make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files)
    assert "DUKE-TEXT" in own
    assert "LETTER-TEXT" in theirs and "Duke" not in theirs


def test_a_played_scene_stays_behind_but_a_to_do_about_it_moves_on(campaign, quest):
    to_do = {"name": "Remind them of [[Beach]]"}
    game_sessions.end(campaign, plan(campaign, {"record": "Beach"}, to_do).id)
    assert game_sessions.next_planned(campaign).fields["prep"] == [to_do]


def test_a_row_whose_page_is_a_finished_adventure_stays_behind_and_it_prints_only_if_chosen(campaign, quest):
    quest = change(campaign, quest, body="QUEST-TEXT")
    run, pay = {"name": "Run it", "record": quest.id}, {"name": "Pay for [[The Cliffs]]"}
    session = plan(campaign, run, pay)
    game_sessions.start(campaign, None, [])
    adventures.finish(campaign, quest.id, [])
    game_sessions.end(campaign, session.id)
    assert campaign.record(session.id).fields["prep"] == [run]
    assert game_sessions.next_planned(campaign).fields["prep"] == [pay]
    assert "QUEST-TEXT" not in text_of(printed(campaign, layout="pack", for_gm=True).pdf)
    assert "QUEST-TEXT" in text_of(printed(campaign, quest, layout="pack", for_gm=True).pdf)


@pytest.mark.parametrize("system", ["pantheon", "agon-d6", "freeform"])
def test_the_pack_says_that_an_opponent_with_no_page_has_stand_in_figures(tmp_path, system):
    with Campaign.create(tmp_path / "Mol.pantheon", system) as campaign:
        plan(campaign, {"record": add(campaign, "encounter", "Quay", foes=[{"who": "Mol", "count": 2}]).id})
        pack = text_of(printed(campaign, layout="pack", for_gm=True).pdf)
        assert ("Mol 2 ☐" if system == "agon-d6" else "Mol 2 ____") in pack
        assert "has no page, so these are stand-in figures" in pack
        assert not campaign.read.count("creature")


def test_the_notes_of_an_evening_are_imported_as_a_played_game_session(campaign):
    played = ("Sessions/Session 7", "Sessions/08 The king", "Session 6 - Rats")
    others = ("Sessions/Ideas", "Sessions/Session 9 prep", "Prep/Session 10", "Session 0")
    bring_files(campaign, {f"{path}.md": "We met the king." for path in (*played, *others)})
    sessions = campaign.read.records(["session"])
    assert {session.name for session in sessions} == {path.split("/")[-1] for path in played}
    assert {game_sessions.state(campaign, session) for session in sessions} == {"Ended"}
    assert not any(session.shared for session in sessions)
