from fractions import Fraction

import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.screen_content import roll_of
from pantheon_desktop.audience.turn_order import TurnOrderTracker
from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import aftermath, blows, combat, initiative, rolls
from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.blows import Save, read_save
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.fight import Move
from pantheon_desktop.rules.fight_state import ALIKE, SIDES
from pantheon_desktop.rules.forecast import forecast
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from pantheon_desktop.rules.systems.freeform.routines import read_routine
from tests.d20 import use_d20_sheets
from tests.d20_fights import add_great_wyrm, add_heroes, add_imp, add_lair, attack, begin, in_order
from tests.helpers import add, change, fields_of


@pytest.fixture
def d20(tmp_path):
    with Campaign.create(tmp_path / "D20.pantheon", "freeform") as made:
        yield use_d20_sheets(made)


@pytest.fixture
def lair(d20):
    combat.start_encounter(d20, add_lair(d20).id, RandomDice(1))
    in_order(d20)
    return d20


def who(campaign, name):
    return next(c for c in combat.load(campaign).fight.combatants if c.name == name)


def turn(campaign):
    fight = combat.load(campaign).fight
    return fight.find(fight.turn).name


def loaded(campaign, actor=None, action=None, target=None, **options):
    move = combat.load(campaign).due_move()
    if actor:
        move = Move(who(campaign, actor).key, action, target and who(campaign, target).key)
    return rolls.load(campaign, move, Options(**options))


def call(campaign, total, *move):
    roll = loaded(campaign, *move)
    return rolls.settle(campaign, roll, roll.check.announced(total))


def house_rule(campaign, key, value):
    with campaign.edit("House rule") as edit:
        edit.set(SETTINGS_ID, {f"fights.{key}": value})


def log(campaign, count=1):
    return [entry.text for entry in campaign.read.log.latest(count)][::-1]


def test_a_hit_loads_its_damage_and_the_turn_passes_after_the_last_attack(lair):
    call(lair, 18, "Brannock", "actions:Axe", "Fen Wyrm")
    assert log(lair) == [
        "Brannock attacked Fen Wyrm with Axe and got 18: “Hit” (1d20 + 8, against armour class 18)"
    ]
    assert call(lair, 9) == "Fen Wyrm took 9 slashing damage and had 159 left"
    assert (turn(lair), loaded(lair).title) == ("Brannock", "Brannock, Axe")
    call(lair, 17)
    assert turn(lair) == "Isolde" and fields_of(lair, "Fen Wyrm")["hit_points"] == 159


@pytest.mark.parametrize(
    ("rule", "dice"),
    [("Double the dice", "2d12 + 4"), ("Double the total", "(1d12 + 4) × 2"), ("Nothing more", "1d12 + 4")],
)
def test_a_called_total_that_needs_a_twenty_is_critical(lair, rule, dice):
    house_rule(lair, "critical", rule)
    call(lair, 28, "Brannock", "actions:Axe", "Fen Wyrm")
    assert loaded(lair).check.dice_label == dice
    assert loaded(lair, grade="Ordinary").check.dice_label == "1d12 + 4"


@pytest.mark.parametrize("grade", ["Usual", "Advantage", "Disadvantage"])
@pytest.mark.parametrize("armour", [2, 18, 40])
def test_the_odds_of_an_attack_are_those_of_its_dice(lair, grade, armour):
    change(lair, lair.record(who(lair, "Fen Wyrm").record), {"armour_class": armour})
    check = loaded(lair, "Brannock", "actions:Axe", "Fen Wyrm", grade=grade, modifier=-1).check
    odds = {bar.label: bar.chance for bar in check.odds()}
    assert odds == procedure_odds(lambda dice: check.roll(dice).words)
    one = Fraction({2: 1, 18: 10, 40: 19}[armour], 20)
    assert odds["Miss"] == {"Usual": one, "Advantage": one**2, "Disadvantage": 1 - (1 - one) ** 2}[grade]


def test_conditions_give_an_edge_which_cancels_and_they_run_out(lair):
    def working(**options):
        return loaded(lair, "Brannock", "actions:Axe", "Fen Wyrm", **options).check.explanation()

    combat.add_condition(lair, who(lair, "Fen Wyrm").key, "Restrained", 1)
    assert working().startswith("2d20kh1 + 8 with advantage for Fen Wyrm being restrained")
    assert working(grade="Neither").startswith("1d20 + 8,")
    house_rule(
        lair,
        "conditions",
        [{"name": "Restrained", "attacked": "Advantage"}, {"name": "Muddy", "attacks": "Disadvantage"}],
    )
    combat.add_condition(lair, who(lair, "Brannock").key, "Muddy", None)
    assert working().startswith("1d20 + 8,")
    for _ in range(5):
        combat.next_turn(lair)
    assert log(lair) == ["“Restrained” ends for Fen Wyrm"]


def test_a_descending_defence_is_hit_from_the_roll_to_hit_zero(tmp_path):
    text = OLD_SCHOOL.read_text("utf-8").replace("main defence", "descending defence")
    (path := tmp_path / "down.pantheon-sheet").write_text(text, "utf-8")
    with Campaign.create(tmp_path / "Old.pantheon", "freeform") as old:
        designs.save(old, designs.read_file(path))
        rolled = [{"name": "Club to hit", "dice": "1d20"}, {"name": "Club damage", "dice": "1d10"}]
        begin(
            old,
            add(old, "creature", "Ogre", ac=5, rolls=rolled),
            add(old, "character", "Hild", player="P", armour_class=-1),
        )
        assert [loaded(old).check.announced(total).words for total in (19, 20)] == ["Miss", "Critical hit"]
        call(old, 19)
        assert loaded(old).check.explanation().endswith("against armour class 5, needing 14")
        call(old, 14)
        assert call(old, 4) == "Ogre took 4 damage" and turn(old) == "Ogre"


def test_a_routine_is_played_in_order_and_types_of_damage_count_apart(lair):
    in_order(lair, "Fen Wyrm")
    call(lair, 25, "Fen Wyrm", "actions:Bite", "Tobin")
    with pytest.raises(UserError, match="damage affect Tobin differently"):
        call(lair, 20)
    bite = loaded(lair)
    effect = rolls.settle(lair, bite, bite.check.roll(TypedDice([3, 4, 7])))
    assert effect == "Tobin took 16 piercing and acid damage (resistant to 7 acid) and had 54 left"
    for _ in range(2):
        assert loaded(lair).title == "Fen Wyrm, Claw"
        call(lair, 12)
    assert turn(lair) == "Brannock"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "It roars. It then makes three attacks: one with its bite and two with its claws.",
            "Bite Claw Claw",
        ),
        ("It makes two Claw attacks and one Bite attack.", "Bite Claw Claw"),
        ("It makes two melee attacks.", "any any"),
        ("It makes three melee attacks or two ranged attacks.", "any any any"),
        ("It bites twice.", "Bite Bite"),
        ("She can attack twice.", "any any"),
        ("It has advantage on attacks while a friend is near.", ""),
    ],
)
def test_a_turn_of_several_attacks_is_read_from_its_words(text, expected):
    routine = read_routine(text, [Action("b", "Bite"), Action("c", "Claws")])
    assert " ".join(a.label.rstrip("s") if a else "any" for a in routine) == expected


@pytest.mark.parametrize(
    ("cell", "save"),
    [
        ("DC 18 Dexterity, half", Save("Dexterity", 18, True)),
        ("wis dc13", Save("Wis", 13)),
        ("Save vs. Breath for half", Save("Breath", 20, True)),
        ("", None),
    ],
)
def test_a_save_is_read_as_people_write_it(cell, save):
    assert read_save(cell, 20) == save


def test_legendary_actions_come_between_turns_and_return(lair):
    call(lair, 25, "Fen Wyrm", "legendary_actions:Tail attack", "Isolde")
    assert log(lair)[0].count("Fen Wyrm had 2 legendary actions left") == 1
    assert call(lair, 12) == "Isolde took 12 bludgeoning damage and had 48 left"
    assert (turn(lair), loaded(lair).title) == ("Brannock", "Brannock, Axe")
    for _ in range(3):
        combat.perform(lair, who(lair, "Fen Wyrm").key, "legendary_actions:Sniff")
    assert log(lair) == ["Fen Wyrm used Sniff. Sniff was used with no legendary actions left"]
    for _ in range(4):
        combat.next_turn(lair)
    assert who(lair, "Fen Wyrm").legendary_spent == 0


def test_one_roll_reaches_several_each_by_their_save_and_is_undone_whole(lair):
    in_order(lair, "Fen Wyrm")
    combat.harm(lair, who(lair, "Isolde").key, "temporary", 5)
    before = combat.load(lair).fight
    saves = {
        who(lair, name).key: typed for name, typed in (("Brannock", "16"), ("Isolde", "n"), ("Tobin", ""))
    }
    order = blows.Order(
        saves, "41", "acid", Save("Dex", 16, True), "Prone", move=Move(before.turn, "actions:Mud")
    )
    blows.strike(lair, order, TypedDice([15]))
    assert log(lair)[0].split(". ") == [
        "Fen Wyrm used Mud on Brannock, Isolde and Tobin, for 41 (41 acid; Dex save against 16, for half)",
        "Brannock saved with 16, took 20 acid damage and had 70 left",
        "Isolde failed to save, became “Prone”, took 41 acid damage (5 of it from temporary hit points) "
        "and had 24 left",
        "Tobin failed to save with 15, became “Prone”, took 20 acid damage (resistant to 41 acid) and had 50 left",
        "Fen Wyrm had no uses left for Mud",
    ]
    assert turn(lair) == "Brannock"
    lair.undo()
    assert combat.load(lair).fight == before


@pytest.mark.parametrize(
    "typed",
    [{"amount": "lots"}, {"amount": ""}, {"targets": {}}, {"targets": {1: "maybe"}, "save": Save("Dex", 9)}],
)
def test_a_bad_order_changes_nothing(lair, typed):
    before = lair.journal.position()
    with pytest.raises(UserError):
        blows.strike(lair, replace(blows.Order({1: ""}, "5"), **typed), RandomDice(1))
    assert lair.journal.position() == before


@pytest.mark.parametrize(
    ("fields", "kind", "left"),
    [
        ({"immunities": ["Fire"]}, "fire", 50),
        ({"vulnerabilities": ["fire"]}, "Fire", 28),
        ({"vulnerabilities": ["fire"], "resistances": ["all"]}, "fire", 40),
        ({"resistances": ["piercing and slashing from nonmagical attacks"]}, "slashing", 45),
        ({"resistances": ["piercing and slashing from nonmagical attacks"]}, "magical slashing", 39),
        ({"immunities": ["fire"]}, "", 39),
        ({"hit_points": 45}, "healing", 50),
    ],
)
def test_types_of_damage(d20, fields, kind, left):
    begin(d20, add_imp(d20, max_hit_points=50, **fields))
    blows.strike(d20, blows.Order({1: ""}, "11", kind), RandomDice())
    assert who(d20, "Bog imp").fields["hit_points"] == left


@pytest.mark.parametrize(("face", "left"), [(4, "no uses left"), (5, "1 use left")])
def test_a_spent_action_is_rolled_for_as_the_turn_begins(d20, face, left):
    begin(d20, add_great_wyrm(d20), add_heroes(d20)[0])
    call(d20, 30, "Fen Wyrm", "actions:Mud", "Brannock")
    with combat.step(d20, "Next") as (_, referee):
        referee.dice = TypedDice([face])
        referee.next_turn()
    wyrm = who(d20, "Fen Wyrm")
    assert d20.system.uses_note(wyrm, d20.system.action(wyrm, "actions:Mud")) == left
    assert log(d20)[0].endswith(f"(die {face}, needing 5)")


def test_a_healing_spell_takes_a_slot_and_raises_the_fallen(lair):
    combat.harm(lair, who(lair, "Isolde").key, "damage", 99)
    assert (
        call(lair, 6, "Tobin", "spells:Mending word", "Isolde")
        == "Isolde healed 6, to 6. Tobin had 5 slots left for Mending word"
    )
    assert fields_of(lair, "Tobin")["spell_slots"][0]["used"] == 1


@pytest.mark.parametrize(("grouping", "rolls_made"), [(ALIKE, 6), (SIDES, 2)])
def test_a_group_shares_one_roll_for_initiative(lair, grouping, rolls_made):
    initiative.roll_again(lair, grouping, dice := TypedDice([3, 5, 7, 9, 1, 20][:rolls_made]))
    dice.finish()
    combat.add_record(lair, who(lair, "Bog imp 1").record, RandomDice(5))
    referee = combat.load(lair)
    assert len({c.initiative for c in referee.fight.combatants if c.name.startswith("Bog imp")}) == 1
    assert len(initiative.throwers(referee)) == rolls_made


def test_players_see_no_defence_or_hit_points_and_the_recap_says_who_felled_whom(lair):
    call(lair, 21, "Brannock", "actions:Axe", "Fen Wyrm")
    call(lair, 9)
    imps = {who(lair, f"Bog imp {n}").key: "n" for n in (1, 2)}
    move = Move(who(lair, "Isolde").key, "spells:Blaze")
    blows.strike(lair, blows.Order(imps, "30", "fire", Save("Dex", 12, True), move=move), RandomDice())
    shown = [roll_of(entry, lair.read) for entry in lair.read.log.latest(3)]
    seen = repr(shown) + repr(
        [t for t in TurnOrderTracker().follow(combat.load(lair), lair.read).turns if t.foe]
    )
    assert [roll.result for roll in shown] == [30, 9, 21]
    assert not any(secret in seen for secret in ("18", "159", "168", "Wyrm", "imp"))
    aftermath.end_fight(lair, "Parley")
    told = next(entry for entry in lair.read.log.latest(20) if entry.topic == "outcome")
    assert "Isolde brought down Bog imp ×2." in told.text
    assert "Isolde brought down 2 foes." in told.data["public"]


def test_the_forecast_rolls_against_the_defence(d20):
    def victories(armour):
        change(d20, imp, {"armour_class": armour})
        return (
            forecast(combat.forecast_combatants(d20, duel), "freeform", {}, 1, 300).endings["Victory"] / 300
        )

    add(
        d20,
        "character",
        "Odo",
        player="P",
        max_hit_points=1,
        initiative="30",
        actions=[attack("Jab", 0, "9", "")],
    )
    imp = add_imp(d20, actions=[{"name": "Glare", "damage": "5"}])
    duel = add(d20, "encounter", "Duel", foes=[{"who": imp.id}])
    assert [victories(armour) for armour in (2, 11, 30)] == pytest.approx([0.95, 0.5, 0.05], abs=0.07)


def test_the_forecast_spends_uses_and_leaves_the_sheets_alone(d20):
    cast = combat.forecast_combatants(d20, add_lair(d20))
    before = repr(cast)
    whole = forecast(cast, "freeform", {}, 1, 40)
    assert repr(cast) == before
    cast[4].fields |= {"legendary_uses": 0, "actions": cast[4].fields["actions"][1:3]}
    assert forecast(cast, "freeform", {}, 1, 40).endings["Victory"] > whole.endings["Victory"] + 10


@pytest.mark.parametrize("table", ["actions", "bonus_actions"])
def test_in_a_forecast_someone_with_nothing_left_to_use_waits(d20, table):
    add(d20, "character", "Odo", player="P", max_hit_points=9, actions=[attack("Jab", 0, "0", "")])
    imp = add_imp(d20, **{"actions": [], table: [{"name": "Spit", "damage": "5", "uses": "1/day"}]})
    cast = combat.forecast_combatants(d20, add(d20, "encounter", "Duel", foes=[{"who": imp.id}]))
    assert forecast(cast, "freeform", {}, 1, 3).endings["Stalemate"] == 3


def test_a_condition_can_ask_for_a_save_when_hurt_and_a_fall_out_of_turn_passes_the_turn(lair):
    combat.add_condition(lair, who(lair, "Brannock").key, "Concentrating", None)
    for damage, ending in ((10, "They must save to keep their spell"), (99, "and went down")):
        call(lair, 25, "Fen Wyrm", "legendary_actions:Tail attack", "Brannock")
        assert call(lair, damage).endswith(ending)
    assert turn(lair) == "Isolde"


def test_the_strongest_attack_that_costs_nothing_is_loaded_first(d20):
    once = attack("Smite", 5, "9d8", "radiant") | {"uses": "1/day"}
    actions = [attack("Fist", 5, "1", ""), once, attack("Rapier", 5, "1d8 + 3", "")]
    begin(d20, add(d20, "character", "Hugh", player="P", actions=actions), add_imp(d20))
    assert loaded(d20).action.label == "Rapier"


@pytest.mark.parametrize(
    ("left", "stock", "count", "starts_with"),
    [(0, None, 3, 37), (7, None, 2, 37), (0, True, 1, 37), (7, True, 2, 7), (7, None, 1, 7)],
)
def test_one_of_many_does_not_bear_the_wounds_of_another(d20, left, stock, count, starts_with):
    wolf = add(d20, "creature", "Wolf", max_hit_points=37, hit_points=left, stock=stock)
    combat.add_record(d20, wolf.id, RandomDice(1), count)
    referee = combat.load(d20)
    assert [referee.system.status(c).meter for c in referee.fight.combatants] == [(starts_with, 37)] * count
    assert fields_of(d20, "Wolf")["hit_points"] == left


def test_an_imported_hero_rolls_the_sheets_initiative_or_calls_a_total(d20):
    for name, dexterity in (("Ann", 18), ("Bo", None)):
        hero = add(d20, "character", name, player="P")
        change(d20, hero, {"initiative": None, "dexterity": dexterity})
    combat.add_party(d20, RandomDice(1))
    ann, bo = who(d20, "Ann"), who(d20, "Bo")
    assert (ann.initiative is None, bo.initiative is None) == (False, True)
    with pytest.raises(UserError, match="“high” is no initiative for Bo"):
        initiative.use_real_dice(d20, {bo.key: "high"})
    initiative.use_real_dice(d20, {ann.key: "10", bo.key: "23"})
    initiative_of = {c.name: c.initiative for c in combat.load(d20).fight.combatants}
    assert list(initiative_of.items()) == [("Bo", 23), ("Ann", 14)]
    initiative.roll_again(d20, "", RandomDice(1))
    assert who(d20, "Bo").initiative == 23
