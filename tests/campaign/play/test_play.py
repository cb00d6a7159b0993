import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat, ledgers, rolls
from pantheon_desktop.campaign.world import clock, drafts
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from tests.helpers import add, change, fields_of, id_of


def start(campaign, name):
    combat.start_encounter(campaign, id_of(campaign, name), RandomDice(1))


def announce(campaign, result):
    loaded = rolls.load(campaign, combat.load(campaign).due_move())
    return rolls.settle(campaign, loaded, loaded.check.announced(result))


def test_harm_writes_through_and_the_fight_survives_quitting(boar):
    start(boar, "The fight at the Moonpool")
    announce(boar, 7)
    announce(boar, 2)
    before = combat.load(boar).fight
    boar.close()
    with Campaign.open(boar.path) as reopened:
        assert combat.load(reopened).fight == before and before.find(before.turn).name == "Melanthe"
        assert (fields_of(reopened, "Arges")["harm"], fields_of(reopened, "Lykon")["serious_wounds"]) == (
            2,
            1,
        )


def test_an_encounter_is_not_loaded_twice_and_a_second_one_does_not_double_the_party(boar):
    start(boar, "Ambush in the canopy")
    with pytest.raises(UserError, match="already in the fight"):
        start(boar, "Ambush in the canopy")
    start(boar, "The boar by night")
    assert len(combat.load(boar).fight.combatants) == 7


def test_stock_creatures_are_numbered_and_leave_their_sheet_unhurt(bell):
    start(bell, "Knives on the Tide Stair")
    combat.add_record(bell, id_of(bell, "Hired bravo"), RandomDice(1))
    bravos = {c.name: c.key for c in combat.load(bell).fight.combatants if c.side == "foes"}
    assert len(bravos) == 5
    combat.harm(bell, bravos["Hired bravo 2"], "damage", 3)
    assert [c.name for c in combat.load(bell).fight.combatants if "health" in c.fields] == ["Hired bravo 2"]
    assert "health" not in fields_of(bell, "Hired bravo")


def test_stepping_back_over_a_passed_turn_returns_its_penalty(boar):
    def penalised():
        return combat.load(boar).fight.combatants[0].has("−1 next")

    start(boar, "The boar by night")
    announce(boar, 5)
    for _ in range(3):
        combat.next_turn(boar)
    assert penalised()
    combat.next_turn(boar)
    assert not penalised()
    boar.undo("fight")
    assert penalised()


def test_redo_never_rerolls(bell):
    start(bell, "The lowest tide")
    loaded = rolls.load(bell, combat.load(bell).due_move())
    rolls.settle(bell, loaded, loaded.check.roll(RandomDice()))
    after = combat.load(bell).fight, bell.read.log.latest()
    bell.undo()
    bell.redo()
    assert (combat.load(bell).fight, bell.read.log.latest()) == after


def test_the_last_point_of_fate_works_and_then_the_hero_retires(boar):
    change(boar, records.find(boar, "Kallisto"), {"fate": 9})
    start(boar, "The fight at the Moonpool")
    loaded = rolls.load(boar, combat.load(boar).due_move())
    rolls.settle(boar, loaded, loaded.check.announced(2))
    told = rolls.settle(boar, loaded, loaded.check.announced(8), ("Rerolled",), (boar.journal.position(),))
    fields = fields_of(boar, "Kallisto")
    assert (fields["fate"], fields["status"], fields.get("serious_wounds")) == (10, "Retired", None)
    assert "Arges took a wound, 4 Toughness left" in told and "retires" in told
    assert "Kallisto of Tegea" not in [hero.name for hero in combat.load(boar).standing("party")]
    boar.undo()
    assert (
        fields_of(boar, "Kallisto")["serious_wounds"] == 1
        and "attacked Arges with Aim and got 2: “No, and”" in boar.read.log.latest(1)[0].text
    )


def test_glory_buys_dice_at_the_new_number_and_the_ledger_says_why(boar):
    hero = id_of(boar, "Kallisto")
    ledgers.award(boar, [hero], "glory", 10, "The tusks")

    def raise_might():
        ledgers.buy(
            boar,
            hero,
            next(a for a in boar.system.advances(boar.record(hero).fields) if "might" in a.changes),
        )

    raise_might()
    raise_might()
    assert (boar.record(hero).fields["might"], boar.record(hero).fields["glory"]) == (5, 1)
    with pytest.raises(UserError, match="costs 6"):
        raise_might()
    assert [(e.data["change"], e.data["reason"]) for e in ledgers.entries(boar, hero)] == [
        (-5, "Might 4 → 5"),
        (-4, "Might 3 → 4"),
        (10, "The tusks"),
    ]


def test_a_night_clears_light_wounds_only(boar):
    change(boar, records.find(boar, "Theron"), {"light_wounds": 2, "serious_wounds": 1})
    clock.next_day(boar, sleep=True)
    fields = fields_of(boar, "Theron")
    assert (boar.today.day, fields.get("light_wounds"), fields["serious_wounds"]) == (3, None, 1)


def test_the_best_in_the_party_is_named(bell):
    loaded = rolls.load(bell, rolls.SheetRoll(id_of(bell, "Ketil"), "skills:Stealth"))
    assert rolls.rivals_for_the_roll(bell, loaded) == ["Ginevra Falier", "Wren Tolliver"]


def test_a_locked_step_survives_rerolls_and_wrong_dice_change_nothing(campaign):
    with campaign.edit("Begin") as edit:
        draft = drafts.begin(edit).id
    with pytest.raises(UserError, match="not 2"):
        drafts.roll_step(campaign, draft, "species", TypedDice([4, 4]))
    drafts.roll_step(campaign, draft, "species", TypedDice([4]))
    drafts.lock(campaign, draft, "species", True)
    for seed in range(5):
        drafts.roll_all(campaign, draft, RandomDice(seed), only_gaps=False)
    base, hero = campaign.record(draft).fields, drafts.finish(campaign, draft)
    assert (hero.fields["species"], hero.fields["endurance"], hero.shelf) == (
        "Dwarf",
        base["endurance"] + 1,
        "party",
    )
    assert hero.shared and hero.name and "locked" not in hero.fields


def test_the_dock_and_the_log_say_why_a_seven_missed(campaign):
    add(
        campaign,
        "character",
        "Wren",
        player="Ann",
        wits=6,
        strength=3,
        weapons=[{"name": "Club", "lead": "Strength"}],
    )
    rat = add(campaign, "creature", "Rat", wits=0, agility=2)
    add(campaign, "encounter", "Cellar", foes=[{"who": rat.id}])
    start(campaign, "Cellar")
    assert announce(campaign, 7) == "Got 7, or 6 after Defence"
    assert "and got 7, or 6 after Defence: “Miss”" in campaign.read.log.latest(1)[0].text
