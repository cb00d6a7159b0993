import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import (
    adventures,
    aftermath,
    combat,
    devotions,
    evening,
    game_sessions,
    recaps,
    rolls,
    things,
)
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.history import FIGHT_SCOPE
from tests.helpers import add, change, fields_of, id_of


def key_of(campaign, name):
    return next(c.key for c in combat.load(campaign).fight.combatants if c.name.startswith(name))


def drafts(campaign):
    return recaps.draft(campaign, campaign.record(campaign.session_id))


@pytest.fixture
def moonpool(boar):
    """Arges is dead, and Theron is dying."""
    evening.begin_scene(boar, id_of(boar, "3 The mountain"))
    combat.start_encounter(boar, id_of(boar, "The fight at the Moonpool"), RandomDice(1))
    combat.harm(boar, key_of(boar, "Theron"), "dying")
    combat.harm(boar, key_of(boar, "Arges"), "kill")
    return boar


def test_no_hero_dies_unless_the_gm_says_so(moonpool):
    aftermath.end_fight(moonpool, "Victory")
    assert fields_of(moonpool, "Theron")["dying"] and fields_of(moonpool, "Theron").get("status") != "Dead"
    assert "[[Theron]] fell, and lay dying. Arges died." in drafts(moonpool)[0]


def test_fates_and_spoils_are_one_undo_step(moonpool):
    before = moonpool.read.records(["party", "creature", "character"])
    spoils = aftermath.Spoils(id_of(moonpool, "Melanthe"), gear=["The cyclops’s eye"], silver=12)
    aftermath.end_fight(moonpool, "Victory", {key_of(moonpool, "Theron"): aftermath.KILLED}, spoils)
    assert fields_of(moonpool, "Theron")["status"] == "Dead"
    assert things.belongings(moonpool, records.find(moonpool, "Melanthe"))[-1].title == "The cyclops’s eye"
    for recap in drafts(moonpool):
        assert "[[Theron]] died" in recap and "gets The cyclops’s eye" in recap and "Silver +12" in recap
    moonpool.undo(FIGHT_SCOPE)
    assert moonpool.read.records(["party", "creature", "character"]) == before
    assert combat.load(moonpool).fight.round and "died" not in drafts(moonpool)[0]


def test_the_saved_and_the_spared_can_recover(moonpool):
    fates = {key_of(moonpool, "Theron"): aftermath.SAVED, key_of(moonpool, "Arges"): "Spared"}
    aftermath.end_fight(moonpool, "Victory", fates)
    arges = records.find(moonpool, "Arges")
    assert not fields_of(moonpool, "Theron").get("dying") and moonpool.system.recovers(
        arges.fields, arges.kind
    )


@pytest.mark.parametrize("names_foes", [False, True])
def test_players_learn_no_hidden_foe_and_a_name_only_if_the_gm_says_so(boar, names_foes):
    evening.begin_scene(boar, id_of(boar, "2 The forest"))
    combat.start_encounter(boar, id_of(boar, "Ambush in the canopy"), RandomDice(1))
    combat.harm(boar, key_of(boar, "Children"), "fell", 3)
    combat.harm(boar, key_of(boar, "Children"), "reinforce", 2)
    aftermath.end_fight(boar, "Parley", names_foes=names_foes)
    for_gm, for_players = drafts(boar)
    assert "Children of the Forest ×3 died" in for_gm and "Eldest" in for_gm
    assert "Eldest" not in for_players and "Ambush" not in for_players and "[[Children" not in for_players
    assert ("Children of the Forest ×10" if names_foes else "They fought 10 foes") in for_players


def test_the_recap_tells_scenes_in_the_order_played_with_what_happened_in_each(boar):
    adventure = id_of(boar, "The Ionian Boar")
    evening.begin_scene(boar, id_of(boar, "3 The mountain"))
    evening.mark_heard(boar, adventure, "clues", 1, True)
    evening.note_shown(boar, id_of(boar, "Arges"), picture_only=True)
    evening.begin_scene(boar, id_of(boar, "1 Selinus"))
    for _ in range(2):
        evening.note_shown(boar, id_of(boar, "Map of Ion"), picture_only=False)
    adventures.pay_goal(boar, adventure, 0, 3, [id_of(boar, "Theron")])
    for_gm, for_players = drafts(boar)
    told = [
        "## [[3 The mountain]]",
        "They heard",
        "a picture of",
        "## [[1 Selinus]]",
        "[[Map of Ion]]",
        "Achieved",
    ]
    assert sorted(told, key=for_gm.index) == told
    assert "picture" not in for_players and "3 The mountain" not in for_players
    assert for_players.count("They were shown [[Map of Ion]]") == 1 and "## [[Selinus]]" in for_players
    change(boar, records.find(boar, "Map of Ion"), shared=False)
    assert "Map of Ion" not in drafts(boar)[1]


def test_a_roll_is_logged_with_who_what_the_result_and_the_dice(boar):
    game_sessions.start(boar, None, [])
    loaded = rolls.load(boar, rolls.SheetRoll(id_of(boar, "Theron"), "hunt"))
    rolls.settle(boar, loaded, loaded.check.roll(TypedDice([6, 2])))
    assert boar.read.log.latest(1)[0].text == "Theron rolled Hunt and got 6: “Yes” (2 skill; dice 6 2)"


def test_players_are_told_of_a_promise_but_not_its_secret_or_what_the_god_thought(boar):
    evening.begin_scene(boar, id_of(boar, "1 Selinus"))
    theron, selene = id_of(boar, "Theron"), id_of(boar, "Selene")
    devotions.promise(boar, theron, selene, "A white ram (the best) %%stolen%%", False, False, RandomDice(1))
    for_gm, for_players = drafts(boar)
    assert "stolen" in for_gm and "## The gods" in for_gm
    assert "[[Theron]] made a promise to [[Selene]]: A white ram (the best)" in for_players
    assert "stolen" not in for_players and "The gods" not in for_players


def test_foes_who_all_met_one_fate_are_not_listed_twice(boar):
    evening.begin_scene(boar, id_of(boar, "2 The forest"))
    combat.start_encounter(boar, id_of(boar, "Ambush in the canopy"), RandomDice(1))
    combat.harm(boar, key_of(boar, "Children"), "fell", 8)
    aftermath.end_fight(boar, "Victory", {key_of(boar, "Children"): "Captured"})
    assert "They fought 8 foes, and won after 1 round. All the foes ended up captive." in drafts(boar)[1]


def test_a_fight_that_the_evening_breaks_off_in_is_in_the_recaps_once_and_goes_on(moonpool):
    session = moonpool.session_id
    for _ in range(2):
        game_sessions.end(moonpool, session)
        for_gm, for_players = moonpool.record(session).fields["gm_recap"], moonpool.record(session).body
        assert for_gm.count("were still fighting after 1 round") == 1
        assert "Arges" in for_gm.split("They fought")[1]
        assert "were still fighting" in for_players and "Arges" not in for_players
        game_sessions.start(moonpool, session, [])
    assert combat.load(moonpool).fight.round == 1


def test_foes_of_one_kind_are_named_once_and_loot_reads_as_a_sentence(campaign):
    add(campaign, "character", "Wren", player="Ann")
    carters = add(campaign, "creature", "The Carters")
    fight = add(campaign, "encounter", "Yard", foes=[{"who": carters.id, "count": 3}])
    combat.start_encounter(campaign, fight.id, RandomDice(1))
    for number in "123":
        combat.harm(campaign, key_of(campaign, f"The Carters {number}"), "down")
    fates = {key_of(campaign, "The Carters 3"): "Captured"}
    aftermath.end_fight(campaign, "Victory", fates, aftermath.Spoils(gear=["A shovel"]))
    loot, told = (entry.text for entry in campaign.read.log.latest() if entry.topic in ("thing", "outcome"))
    assert told.endswith("The Carters ×3, and won after 1 round. 2 foes died. One foe ended up captive.")
    assert loot == "The party gets a shovel"


@pytest.mark.parametrize(
    ("fate", "told"),
    [
        ("Killed", "died"),
        ("Captured", "ended up captive"),
        ("Spared", "received mercy"),
        ("Left lying", "lay where they fell"),
    ],
)
def test_a_fate_reads_well_after_a_plural_name(moonpool, fate, told):
    key = key_of(moonpool, "Arges")
    change(moonpool, records.find(moonpool, "Arges"), name="The Drowned Men")
    aftermath.end_fight(moonpool, "Victory", {key: fate})
    assert f"The Drowned Men {told}." in drafts(moonpool)[0]
