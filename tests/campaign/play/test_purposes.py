"""A roll knows what it is for, in every system, and no rule makes up a number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import (
    aftermath,
    combat,
    devotions,
    game_sessions,
    gods,
    ledgers,
    recaps,
    rolls,
    standing,
)
from pantheon_desktop.campaign.world import clock, drafts
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.contract import OWED_TEST
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.ceremony import Ceremony
from pantheon_desktop.rules.fight import Move
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.purposes import guess_purpose
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_system
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from tests.helpers import add, change, fields_of, id_of, printed, text_of, thrown


@pytest.fixture
def agon(tmp_path):
    with Campaign.create(tmp_path / "Agon.pantheon", "agon-d6") as made:
        yield made


@pytest.fixture
def old_school(tmp_path):
    with Campaign.create(tmp_path / "Old.pantheon", "freeform") as made:
        designs.save(made, designs.read_file(OLD_SCHOOL))
        yield made


def begin(campaign, *fighters):
    """Start a fight in which they act in this order."""
    with combat.step(campaign, "Begin") as (_, referee):
        for record in fighters:
            combat.join_record(referee, record, RandomDice(0))
        for combatant in sorted(referee.fight.combatants, key=lambda c: c.key):
            referee.set_initiative(combatant, 20 - combatant.key)
        referee.next_turn()


def click(campaign, record, key, options=None, **changes):
    move = replace(combat.load(campaign).move_from_sheet(record.id, key), **changes)
    return rolls.load(campaign, move, options)


def call(campaign, loaded, total):
    return rolls.settle(campaign, loaded, loaded.check.announced(total))


def due(campaign):
    return rolls.load(campaign, combat.load(campaign).due_move())


def turn(campaign):
    fight = combat.load(campaign).fight
    return fight.find(fight.turn).name


def emptied(campaign, record):
    """As an import leaves someone of whom it knows only the name."""
    return change(campaign, record, {key: None for key in record.fields if key != "player"})


@pytest.mark.parametrize("skill", ["heal", "orate", "music", "shield", "insight"])
@pytest.mark.parametrize("result", [1, 2, 4, 6, 7, 9])
def test_in_agon_only_an_attack_harms_anyone(agon, skill, result):
    hero, ally = (add(agon, "character", name, player="P", **{skill: 4}) for name in ("Hero", "Ally"))
    foe = add(agon, "creature", "Harpy", toughness=1)
    begin(agon, hero, ally, foe)
    call(agon, click(agon, hero, skill), result)
    assert [agon.record(who.id) for who in (hero, ally, foe)] == [hero, ally, foe]
    assert turn(agon) == "Ally" and not combat.load(agon).is_decided()


def test_agon_heal_tends_the_wounded_ally_and_the_gm_can_call_orate_an_attack(agon):
    hero, ally = (
        add(agon, "character", "Hero", player="P"),
        add(agon, "character", "Ally", player="P", light_wounds=2),
    )
    begin(agon, hero, ally, add(agon, "creature", "Giant"))
    healing = click(agon, hero, "heal")
    assert healing.target.name == "Ally"
    call(agon, healing, 7)
    assert fields_of(agon, "Ally")["light_wounds"] == 0
    call(agon, click(agon, ally, "orate", purpose="attack", target=3), 7)
    assert fields_of(agon, "Giant")["harm"] == 2


@pytest.mark.parametrize(
    ("name", "dice", "purpose"),
    [
        ("Bite to hit", "1d20+11", "attack"),
        ("Bite", "d20 + 11", "attack"),
        ("Attack", "2d6+1", "attack"),
        ("Bite damage", "2d10+6", "damage"),
        ("Claws", "1d6", "damage"),
        ("Frostfang", "1d8+2", "damage"),
        ("Sneak attack", "3d6", "damage"),
        ("Fireball (save for half)", "8d6", "damage"),
        ("Dégâts", "1d6", "damage"),
        ("Cure light wounds", "1d6+1", "care"),
        ("Potion of healing", "2d4+2", "care"),
        ("Heal check", "1d20+3", "test"),
        ("Save vs. poison", "1d20", "test"),
        ("Fire save", "2d6", "test"),
        ("Damage resistance", "1d4", "test"),
        ("Hit dice", "4d8", "test"),
        ("Morale", "2d6", "test"),
        ("Haggle", "2d6+1", "test"),
        ("Potion", "2d4+2", "test"),
        ("Bless", "1d4", "test"),
        ("Bless weapon", "1d4", "test"),
        ("Guidance", "1d4", "test"),
        ("Sleep", "2d8", "test"),
        ("Protection from fire", "1d8", "test"),
        ("Excalibur", "1d10", "test"),
        ("Excalibur", "1d10 + Damage bonus", "damage"),
        ("Cause light wounds", "1d6+1", "damage"),
        ("Burning hands", "3d6", "damage"),
        ("Cone of cold", "8d8", "damage"),
        ("Pincers", "2d4", "damage"),
        ("Breath", "4d6", "damage"),
        ("Breath", "1d20+5", "test"),
        ("Pick pockets", "d%", "test"),
    ],
)
def test_a_rows_name_and_dice_tell_its_purpose(name, dice, purpose):
    assert guess_purpose(name, dice, among_attacks=True) == purpose


@given(st.text(), st.sampled_from(["1d20", "d20+11", "2d20kh1 + Strength", "1D100", "d%"]), st.booleans())
def test_no_name_makes_a_d20_deal_damage(name, dice, among_attacks):
    assert guess_purpose(name, dice, among_attacks) in ("attack", "test")


def test_in_an_old_school_fight_the_clicked_roll_is_made_and_only_damage_is_dealt(old_school):
    table = [
        {"name": "Claw damage", "dice": "1d4"},
        {"name": "Bite to hit", "dice": "1d20+11"},
        {"name": "Bite damage", "dice": "2d10"},
    ]
    hero = add(old_school, "character", "Brand", player="P", rolls=table)
    begin(old_school, hero, add(old_school, "creature", "Ogre", max_hit_points=30))
    save = click(old_school, hero, "poison")
    assert (save.check.dice_label, save.target) == ("1d20 + 8", None)
    call(old_school, save, 21)
    call(old_school, click(old_school, hero, "rolls:Bite to hit"), 27)
    assert "hit_points" not in fields_of(old_school, "Ogre") and due(old_school).title == "Brand, Bite damage"
    call(old_school, due(old_school), 9)
    assert (fields_of(old_school, "Ogre")["hit_points"], turn(old_school)) == (21, "Ogre")
    combat.next_turn(old_school)
    assert due(old_school).title == "Brand, Bite to hit"


def test_a_turn_begins_with_the_roll_to_hit_even_after_a_turn_that_skipped_it(old_school):
    hero = add(old_school, "character", "Hild", player="P", damage_bonus=1)
    begin(old_school, hero, add(old_school, "creature", "Ogre", max_hit_points=30))
    assert call(old_school, due(old_school), 17) == "At Ogre"
    assert due(old_school).title == "Hild, Weapon damage" and "hit_points" not in fields_of(
        old_school, "Ogre"
    )
    assert [due(old_school).check.doubt(n) for n in (2, 7, 8)] == ["", "", "1d6 + 1 cannot make 8."]
    combat.next_turn(old_school)
    combat.next_turn(old_school)
    call(old_school, click(old_school, hero, "rolls:Weapon damage"), 5)
    combat.next_turn(old_school)
    assert due(old_school).title == "Hild, Attack bonus"


@pytest.mark.parametrize(
    "given", [{"ac": 15}, {"armour_class": 15}, {"stats": [{"name": "AC", "value": "15"}]}]
)
def test_an_attack_shows_the_armour_class_wherever_the_page_has_it(old_school, given):
    begin(
        old_school,
        add(old_school, "character", "Hild", player="P"),
        add(old_school, "creature", "Ogre", **given),
    )
    check = due(old_school).check
    assert check.explanation().endswith("against armour class 15")
    assert [check.announced(total).words for total in (14, 15)] == ["Miss", "Hit"]


def test_the_gm_judges_an_attack_where_no_sheet_names_a_defence(tmp_path):
    with Campaign.create(tmp_path / "Plain.pantheon", "freeform") as plain:
        hero = add(plain, "character", "Hild", player="P", rolls=[{"name": "Axe to hit", "dice": "1d20"}])
        begin(plain, hero, add(plain, "creature", "Ogre", ac=15))
        assert call(plain, due(plain), 3) == "At Ogre, armour class 15"
        assert (turn(plain), due(plain).action.purpose) == ("Hild", "damage")


def test_a_draft_joins_a_repeated_skill_at_once(campaign):
    with campaign.edit("Begin") as edit:
        draft = drafts.begin(edit)
    assert change(campaign, draft, {"skills": [{"name": "Bows"}] * 3}).fields["skills"] == [
        {"name": "Bows", "level": 3}
    ]


def test_the_sheet_can_state_a_purpose_and_namesakes_roll_their_own_dice(old_school):
    table = [
        {"name": "Doom", "dice": "1d20", "for": "Damage"},
        {"name": "Doom", "dice": "1d8", "for": "care"},
    ]
    hero = add(old_school, "character", "Brand", player="P", rolls=table, hit_points=3)
    assert [column.title for column in load_sheet(hero.sheet).fields["rolls"].columns] == [
        "Name",
        "Dice",
        "For",
    ]
    begin(old_school, hero, add(old_school, "creature", "Ogre", max_hit_points=30))
    assert call(old_school, click(old_school, hero, "rolls:Doom#2"), 5) == "Brand healed 5, to 8"
    assert call(old_school, click(old_school, hero, "rolls:Doom", Options(2)), 5) == "Ogre took 7 damage"


@pytest.mark.parametrize(("purpose", "health"), [(None, None), ("damage", 2)])
def test_a_designed_roll_in_a_pantheon_fight_is_its_own_dice(campaign, purpose, health):
    field = Field("venom", "number", rolls=True, dice="1d4 + Venom", purpose=purpose)
    designs.save(
        campaign, replace(designs.current(campaign, "character"), sections=(Section("ratings", (field,)),))
    )
    hero = add(campaign, "character", "Hero", player="P", venom=1)
    begin(campaign, hero, add(campaign, "creature", "Wolf"))
    loaded = click(campaign, hero, "venom")
    call(campaign, loaded, 4)
    assert (loaded.check.dice_label, fields_of(campaign, "Wolf").get("health")) == ("1d4 + 1", health)


@pytest.mark.parametrize(("called", "words", "damage"), [(7, "Miss", 0), (9, "Hit", 3), (11, "Hit", 3)])
def test_the_player_calls_the_total_that_their_sheet_gives(campaign, called, words, damage):
    axes = {"skills": [{"name": "Axes", "level": 1}], "weapons": [{"name": "War Axe"}]}
    hero = add(campaign, "character", "Hero", player="P", strength=4, **axes)
    begin(campaign, hero, add(campaign, "creature", "Wolf", agility=4))
    outcome = due(campaign).check.announced(called)
    assert (outcome.result, outcome.words, outcome.damage) == (called, words, damage)


@given(st.integers(1, 6), st.integers(0, 9), st.integers(-4, 4), st.integers(0, 3), st.integers(1, 6))
def test_a_called_total_is_the_sheet_and_the_die_whatever_the_gm_adds(
    rating, agility, modifier, earlier, face
):
    system = load_system("pantheon", Rulebook())
    secret = [{"name": "Brawling", "level": 2, "secret": True}]
    hero = Combatant(
        1, "", "party", {"strength": rating, "will": rating, "skills": secret}, tests_made=earlier
    )
    foe = Combatant(2, "", "foes", {"agility": agility})
    for action, target in (("weapons:Unarmed", foe), ("strength", None), (OWED_TEST, None)):
        check = system.check(hero, action, target, Options(modifier))
        assert check.announced(rating + face) == replace(check.roll(TypedDice([face])), faces=())


def test_a_skill_picked_twice_has_two_levels(campaign):
    picks = [{"name": "Axes"}, {"name": "Stealth"}, {"name": "axes", "level": 1}]
    with campaign.edit("Begin") as edit:
        draft = drafts.begin(edit, {"skills": picks, "strength": 3, "weapons": [{"name": "War Axe"}]})
    hero = drafts.finish(campaign, draft.id)
    assert hero.fields["skills"] == [{"name": "Axes", "level": 2}, {"name": "Stealth"}]
    twice = change(campaign, hero, {"skills": picks})
    assert rolls.score(campaign, twice.id, "weapons:War Axe") == 5


@pytest.mark.parametrize("strength", [1, 2, 3])
def test_every_weapon_deals_what_the_sheet_says(strength):
    rules, sheet = Rulebook(), load_sheet("pantheon-character")
    table = [{"name": row["name"]} for row in rules.rows("pantheon.weapons")]
    table += [{"name": "Longbow", "damage": 5}, {"name": "Elf bow", "family": "Bows"}]
    hero = Combatant(1, "", "party", sheet.defaults() | {"strength": strength, "weapons": table})
    system = load_system("pantheon", rules)
    shown = read_sheet(sheet, hero.fields, rules).fields["weapons"]
    for row, action in zip(shown, system.actions(hero.fields), strict=False):
        check = system.check(hero, action.key, None, Options())
        assert (check.known, check.roll(TypedDice([6])).damage) == (row["attack"], row["damage"]), row


def test_a_weak_archers_bow_is_weak_on_paper(campaign):
    hero = add(campaign, "character", "Wren", player="P", strength=2, wits=4, weapons=[{"name": "Longbow"}])
    assert "Longbow Wits Bows 2 4" in text_of(printed(campaign, hero).pdf)
    for layout in ("party", "cards"):
        assert "damage 2, attack 4" in text_of(printed(campaign, hero, layout=layout).pdf)


@pytest.mark.parametrize("by_calendar", [False, True])
def test_everyone_but_the_dead_rests_as_the_nights_pass(campaign, by_calendar):
    rival = add(campaign, "character", "Rival", health=0, down=True)
    wolf = add(campaign, "creature", "Wolf", health=0, down=True, large=True, endurance=5)
    dead = add(campaign, "character", "Corpse", health=0, down=True, status="Dead")
    for step in [3] if by_calendar else [1, 1, 1]:
        clock.go_to(campaign, campaign.day + step) if by_calendar else clock.next_day(campaign, sleep=False)
    assert campaign.record(rival.id) == rival.with_fields({"health": None, "down": None})
    assert campaign.record(wolf.id) == wolf.with_fields({"health": 15, "down": None})
    assert campaign.record(dead.id) == dead


def test_agon_opponents_mend_unless_slain_and_a_sleepless_party_does_not(agon):
    add(agon, "character", "Hero", player="P", light_wounds=1)
    add(agon, "character", "Rival", harm=3)
    add(agon, "creature", "Boar", harm=2)
    add(agon, "creature", "Slain", harm=3)
    clock.next_day(agon, sleep=False)
    assert [fields_of(agon, name)["harm"] for name in ("Rival", "Boar", "Slain")] == [2, 1, 3]
    assert fields_of(agon, "Hero")["light_wounds"] == 1


@pytest.mark.parametrize(
    "rite",
    [
        lambda c, hero, dice: devotions.plead(c, [hero], "Zeus", True, dice),
        lambda c, hero, dice: devotions.act(c, hero, "Zeus", True, False, "", dice),
        lambda c, hero, dice: devotions.promise(c, hero, "Zeus", "A bull", False, False, dice),
        lambda c, hero, dice: devotions.hold_ceremony(
            c, [hero], "Zeus", Ceremony("Shrine", 10, 100, 13), dice
        ),
        lambda c, hero, dice: devotions.wrath(c, hero, "Zeus", 0, True, dice),
    ],
)
def test_a_built_in_patron_gets_a_record_with_the_first_rite(agon, rite):
    hero = add(agon, "character", "Hero", player="P", patron="Zeus")
    assert gods.choices(agon) == [("Zeus", "Zeus")]
    rite(agon, hero.id, RandomDice(3))
    zeus = agon.record(id_of(agon, "Zeus"))
    assert gods.choices(agon) == [("Zeus", zeus.id)] and zeus.shared and "kings" in zeus.fields["domains"]
    assert fields_of(agon, "Hero")["patron"] == zeus.id and standing.history(agon, hero.id, zeus.id)
    assert "1 patron" in rolls.load(agon, rolls.SheetRoll(hero.id, "orate")).check.explanation()
    agon.undo()
    assert agon.record(hero.id) == hero and not agon.read.count("deity")


def test_a_patron_who_gets_a_record_by_hand_still_gives_their_dice(agon):
    hero = add(agon, "character", "Hero", player="P", patron="Zeus")
    zeus = add(agon, "deity", "Zeus", shared=True)
    assert fields_of(agon, "Hero")["patron"] == zeus.id
    assert rolls.load(agon, rolls.SheetRoll(hero.id, "orate")).check.dice_label == "4d6"


@pytest.mark.parametrize("adjustment", [-2, 0, 2])
@pytest.mark.parametrize(("pleasing", "face", "value"), [(True, 1, 5), (False, 6, 9)])
def test_the_unnoticed_get_exactly_5_and_9(adjustment, pleasing, face, value):
    with thrown(face, face) as dice:
        assert (
            procedures.act(procedures.Mortal(None, adjustment), pleasing, False, Rulebook(), dice).value
            == value
        )


@pytest.mark.parametrize(("speaker", "following"), [("A", ["B", "C"]), ("B", ["A", "C"])])
def test_a_promise_spends_the_turn_even_one_that_is_still_to_come(campaign, speaker, following):
    god = add(campaign, "deity", "Sol")
    begin(
        campaign,
        *(add(campaign, "character", name, player="P") for name in "ABC"),
        add(campaign, "creature", "Wolf"),
    )
    devotions.promise(campaign, id_of(campaign, speaker), god.id, "A bull", False, False, RandomDice(1))
    first = turn(campaign)
    combat.next_turn(campaign)
    assert [first, turn(campaign)] == following and fields_of(campaign, speaker)["promises"]


def test_a_fight_ends_in_the_round_of_its_last_blow(agon):
    hero = add(agon, "character", "Hero", player="P")
    begin(agon, hero, add(agon, "creature", "Giant"))
    for result in (3, 3, 3, 3, 8):
        call(agon, due(agon), result)
    aftermath.end_fight(agon, "Victory")
    assert "after 5 rounds" in agon.read.log.latest(1)[0].text


@pytest.mark.parametrize(("called", "round_after"), [(4, 1), (9, 2)])
def test_a_will_test_belongs_to_the_round_of_the_blow(campaign, called, round_after):
    wolf = add(campaign, "creature", "Wolf", health=1)
    begin(campaign, wolf, add(campaign, "character", "Hero", player="P"))
    combat.next_turn(campaign)
    call(campaign, due(campaign), 9)
    call(campaign, due(campaign), called)
    assert combat.load(campaign).fight.round == round_after


@pytest.mark.parametrize(
    ("system", "key", "lack"),
    [
        ("pantheon", "wits", "no Wits"),
        ("agon-d6", "lore", "no dice in Lore"),
        ("freeform", "wisdom", "Wisdom"),
    ],
)
def test_empty_ratings_are_named_and_never_made_up(tmp_path, system, key, lack):
    with Campaign.create(tmp_path / "Empty.pantheon", system) as campaign:
        if system == "freeform":
            designs.save(campaign, designs.read_file(OLD_SCHOOL))
        hero = emptied(campaign, add(campaign, "character", "Odo", player="P"))
        foe = emptied(campaign, add(campaign, "creature", "Troll"))
        with pytest.raises(UserError, match=lack):
            rolls.load(campaign, rolls.SheetRoll(hero.id, key)).check.roll(RandomDice(1))
        with pytest.raises(UserError, match="Odo has no"):
            combat.forecast_combatants(campaign, add(campaign, "encounter", "Bog", foes=[{"who": foe.id}]))
        begin(campaign, hero, foe)
        referee = combat.load(campaign)
        odo = referee.fight.find(1)
        assert referee.system.status(odo).meter is None
        assert all(rolls.load(campaign, Move(1, a.key, 2)) for a in referee.system.actions_of(odo) if a.rolls)
        if system != "agon-d6":
            combat.harm(campaign, 2, "damage", 50)
            clock.next_day(campaign, sleep=True)
            assert campaign.record(foe.id) == foe and not combat.load(campaign).is_decided()
            assert read_sheet(load_sheet(foe.sheet), foe.fields, campaign.rules).fields == {}


def test_hit_points_alone_are_also_the_most(old_school):
    troll = add(old_school, "creature", "Troll", hit_points=22, max_hit_points=None)
    begin(old_school, troll)
    combat.harm(old_school, 1, "damage", 5)
    referee = combat.load(old_school)
    assert referee.system.status(referee.fight.find(1)).meter == (17, 22)


def test_what_was_spent_is_no_reward(agon):
    rich, poor = (add(agon, "character", name, player="P", glory=9) for name in ("Rich", "Poor"))
    session = game_sessions.start(agon, None, [])
    ledgers.award(agon, [rich.id], "glory", 2, "The tusks")
    ledgers.buy_favour(agon, rich.id)
    ledgers.buy(agon, poor.id, agon.system.advances(poor.fields)[0])
    for version in recaps.draft(agon, agon.record(session.id)):
        assert version.endswith(
            "## Rewards\n\n- [[Rich]]: Glory +2\n\n## Spent\n\n- [[Rich]]: Fate 1\n- [[Poor]]: Glory 4"
        )
