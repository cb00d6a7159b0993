import pytest
from PIL import Image

from pantheon_desktop.campaign import records, search
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import (
    adventures,
    aftermath,
    combat,
    devotions,
    evening,
    game_sessions,
    rolls,
)
from pantheon_desktop.campaign.world import adventure_files
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.errors import UserError
from tests.helpers import add, change, fields_of, id_of, printed, text_of


def texts(campaign, session):
    return [entry.text for entry in campaign.read.log.during(session.id)][::-1]


def test_the_players_recap_holds_only_what_they_know(boar):
    session = game_sessions.start(boar, None, [id_of(boar, "Theron")])
    adventure = records.find(boar, "The Ionian Boar")
    adventures.mark_played(boar, id_of(boar, "3 The mountain"), True)
    change(
        boar,
        adventure,
        {"rumours": [row | {"heard": at == 3} for at, row in enumerate(adventure.fields["rumours"])]},
    )
    change(boar, records.find(boar, "The Moon Sickle"), shared=True)
    combat.start_encounter(boar, id_of(boar, "The fight at the Moonpool"), RandomDice())
    assert [c.name for c in combat.load(boar).standing("party")] == ["Theron"]
    aftermath.end_fight(boar, "Parley")
    devotions.act(boar, id_of(boar, "Theron"), id_of(boar, "Poseidon"), False, False, "", TypedDice([2, 3]))
    game_sessions.capture(boar, "MARK")
    game_sessions.end(boar, session.id)
    ended = change(boar, session, shared=True)
    for_players = text_of(printed(boar, ended).pdf)
    assert all(words in for_players for words in ("With Theron", "an angry god", "The Moon Sickle", "parley"))
    secrets = ("3 The mountain", "half true", "Moonpool", "Poseidon", "indifferent")
    assert all(words in ended.fields["gm_recap"] and words not in for_players for words in secrets)
    assert "MARK" in ended.fields["notes"] and "MARK" not in for_players
    assert game_sessions.appearances(boar, records.find(boar, "Arges"), 5) == [session.id]
    assert game_sessions.appearances(boar, records.find(boar, "Lykon"), 5) == []


def test_unused_prep_moves_on_and_reopening_keeps_an_edited_recap(boar):
    first = game_sessions.start(boar, None, [])
    adventures.mark_played(boar, id_of(boar, "1 Selinus"), True)
    game_sessions.end(boar, first.id)
    change(boar, first, body="In my own words.")
    game_sessions.start(boar, first.id, [])
    with pytest.raises(UserError, match="still running"):
        game_sessions.start(boar, None, [])
    game_sessions.end(boar, first.id)
    assert (
        len(fields_of(boar, "Game session 1")["prep"]),
        len(fields_of(boar, "Game session 2")["prep"]),
    ) == (1, 3)
    assert boar.record(first.id).body == "In my own words." and boar.read.count("session") == 2


def test_a_reveal_that_is_taken_back_leaves_the_recap_and_an_untouched_draft_is_refreshed(boar):
    session, adventure = game_sessions.start(boar, None, []), records.find(boar, "The Ionian Boar")
    for slip in (True, False):
        change(boar, records.find(boar, "Arges"), shared=slip)
        change(boar, adventure, {"rumours": [row | {"heard": slip} for row in adventure.fields["rumours"]]})
    game_sessions.write_entry(boar, session.id, "They landed", True)
    game_sessions.end(boar, session.id)
    game_sessions.start(boar, session.id, [])
    for glory in (1, 2):
        change(boar, records.find(boar, "Theron"), {"glory": glory})
    game_sessions.end(boar, session.id)
    assert (
        boar.record(session.id).body
        == "## What happened\n\n- They landed\n\n## Rewards\n\n- [[Theron]]: Glory +2"
    )


def test_a_forgotten_evening_is_entered_afterwards_and_renumbered(boar):
    played = game_sessions.start(boar, None, [])
    rolls.log_roll(boar, "Roll", "in session")
    game_sessions.end(boar, played.id)
    note = add(boar, "note", "Diary", "[[Game session 1]]")
    rolls.log_roll(boar, "Roll", "loose")
    with boar.edit("Plan") as edit:
        forgotten = game_sessions.plan(edit)
    game_sessions.adopt_loose_entries(boar, forgotten.id)
    game_sessions.renumber(boar, forgotten.id, 1)
    assert [boar.record(s.id).name for s in (forgotten, played)] == ["Game session 1", "Game session 2"]
    assert sorted(game_sessions.number(s) for s in boar.read.records(["session"])) == [1, 2, 3]
    assert (texts(boar, forgotten), texts(boar, played)) == (["loose"], ["in session"])
    assert boar.record(note.id).body == "[[Game session 2]]"


def test_a_correction_keeps_its_place_and_can_be_undone(boar):
    session = game_sessions.start(boar, None, [])
    for text in ("one", "tow", "three"):
        game_sessions.write_entry(boar, session.id, text, True)
    for text in ("twoo", "two"):
        game_sessions.write_entry(boar, session.id, text, True, boar.read.log.during(session.id)[1])
    game_sessions.write_entry(boar, session.id, "", False, boar.read.log.during(session.id)[2])
    assert texts(boar, session) == ["two", "three"]
    for _ in range(3):
        boar.undo()
    assert texts(boar, session) == ["one", "tow", "three"]


def test_scenes_run_in_any_order_and_dependencies_only_advise(boar):
    last = records.find(boar, "4 The lair and home")
    adventures.mark_played(boar, id_of(boar, "3 The mountain"), True)
    assert adventures.advice(boar, last) == ["Usually follows 2 The forest, for the way to the lair."]
    adventures.move_scene(boar, last.id, -1)
    assert [scene.name[0] for scene in adventures.scenes(boar, last.parent)] == list("1243")


def test_in_pantheon_a_goal_pays_skill_picks(bell):
    adventures.pay_goal(bell, id_of(bell, "The Drowned Bell"), 1, 1, [id_of(bell, "Wren")])
    adventures.finish(bell, id_of(bell, "The Drowned Bell"), [id_of(bell, "Wren")])
    assert (fields_of(bell, "Wren")["skill_picks"], fields_of(bell, "Ketil").get("skill_picks")) == (1, None)
    assert "legend" not in fields_of(bell, "Wren")


def test_an_adventure_travels_without_heroes_or_progress_and_finds_the_gods_at_home(boar, tmp_path):
    adventure, path = id_of(boar, "The Ionian Boar"), tmp_path / "boar.pantheon-adventure"
    Image.new("RGB", (9, 9)).save(tmp_path / "map.png")
    digest = keep_picture(boar, tmp_path / "map.png")
    change(
        boar,
        records.find(boar, "1 Selinus"),
        body=f"[[Theron]] meets [[Selene]] and [[Arges]].\n\n{picture_source(digest)}",
    )
    change(boar, records.find(boar, "Arges"), {"harm": 2})
    adventures.mark_played(boar, id_of(boar, "1 Selinus"), True)
    adventures.pay_goal(boar, adventure, 0, 3, [])
    adventure_files.save(boar, adventure, path)
    assert b"festivals" not in path.read_bytes()

    with Campaign.create(tmp_path / "Other.pantheon", "agon-d6") as other:
        own, namesake = add(other, "deity", "selene", "Mine."), add(other, "creature", "Arges")
        diary = add(other, "note", "Diary", "[[Arges]]")
        before = other.read.records()
        loaded = adventure_files.load(other, path)
        arrived, scene = other.record(adventure), records.find(other, "1 Selinus")
        assert (loaded.matched, arrived.fields["set_by"], other.record(own.id)) == (["selene"], own.id, own)
        assert not any(goal.get("done") for goal in arrived.fields["goals"]) and "played" not in scene.fields
        assert other.read.count("party") == 0 and not any(record.shared for record in other.read.records())
        assert scene.body.startswith("Theron meets [[selene|Selene]] and [[Arges^") and other.read.thumbnail(
            digest
        )
        assert [entry.id for entry in other.read.backlinks(namesake)] == [diary.id]
        assert len(adventures.open_goals(other)) == 4
        assert "harm" not in other.record(id_of(boar, "Arges")).fields
        assert {link.source.kind for link in search.broken_links(other)} <= {"deity", "place"}
        with pytest.raises(UserError, match="already"):
            adventure_files.load(other, path)
        with pytest.raises(UserError, match="whole campaign"):
            adventure_files.load(other, boar.path)
        other.undo()
        assert other.read.records() == before


def test_the_players_recap_does_not_begin_with_later(campaign):
    town, adventure = add(campaign, "place", "Ford", shared=True), add(campaign, "adventure", "Heist")
    for name, fields in (("Arrival", {"place": town.id}), ("Vault", {})):
        scene = change(campaign, add(campaign, "scene", name, **fields), parent=adventure.id)
        evening.begin_scene(campaign, scene.id)
    adventures.finish(campaign, adventure.id, [])
    game_sessions.end(campaign, played := campaign.session_id)
    assert "## What happened\n\n- The adventure is finished" in campaign.record(played).body
