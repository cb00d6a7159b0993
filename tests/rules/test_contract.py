"""One suite that every rule system passes."""

import copy
import re

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign.play.roll_wording import sentence
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.sheets import load_sheet, sheet_for, sheet_ids
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.forecast import forecast
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.rulebook import PARTY_SKILLS, Rulebook, book, setting
from pantheon_desktop.rules.systems import GAMES, book_names, load_creator, load_system

RULES = Rulebook()


@pytest.fixture(params=[*GAMES, "lantern"])
def system(request, lantern):
    return load_system(request.param, RULES)


def someone(system, name, side, seed=0):
    made = load_creator(system.id, RULES, {}).generate(RandomDice(seed), {}).fields
    kind = "character" if side == "party" else "creature"
    return Combatant(0, name, side, sheet_for(kind, system.id).defaults() | (made if side == "party" else {}))


def lined_up(system, names="ABCD"):
    """Heroes in this order, with A to act, and an opponent who comes last."""
    referee = Referee(Fight(), system)
    for at, name in enumerate((*names, "Foe")):
        combatant = someone(system, name, "foes" if name == "Foe" else "party")
        combatant.initiative = 20 - at
        referee.join(combatant, RandomDice(0))
    referee.next_turn()
    return referee, {combatant.name: combatant for combatant in referee.fight.combatants}


def current(referee):
    return referee.fight.find(referee.fight.turn).name


def knock_out(referee, combatant):
    combatant.fields |= referee.system.smite(combatant.fields, 3)
    assert referee.is_out(combatant)


@pytest.mark.parametrize("removed", "AB")
def test_removing_someone_on_bs_turn_leaves_c_next(system, removed):
    referee, who = lined_up(system)
    referee.next_turn()
    referee.remove(who[removed])
    if removed == "A":
        assert current(referee) == "B"
        referee.next_turn()
    assert (current(referee), referee.fight.round) == ("C", 1)


def test_the_fallen_are_skipped_and_nothing_hangs_when_all_are(system):
    referee, who = lined_up(system, "AB")
    referee.next_turn()
    knock_out(referee, who["A"])
    referee.next_turn()
    if current(referee) == "Foe":
        referee.next_turn()
    assert (current(referee), referee.fight.round) == ("B", 2)
    knock_out(referee, who["B"])
    who["Foe"].gone = True
    referee.next_turn()
    assert (referee.fight.turn, referee.due_move()) == (None, None)


def test_joining_and_reordering_tick_nothing_and_repeat_no_one(system):
    referee, who = lined_up(system)
    referee.fight.add_condition(who["B"], "Dazed", 2)
    referee.next_turn()
    swift = someone(system, "Swift", "party")
    swift.initiative = 99
    referee.join(swift, RandomDice(0))
    referee.set_initiative(who["B"], -5)
    referee.move(who["A"], None)
    assert (current(referee), who["B"].conditions[0].turns) == ("B", 2)
    rest = []
    while (referee.next_turn(), referee.fight.round)[1] == 1:
        rest.append(current(referee))
    assert rest[:2] == ["C", "D"] and len(rest) == len(set(rest)) and not {"A", "B"} & set(rest)
    assert who["B"].conditions[0].turns == 1


def test_a_timed_condition_runs_out_even_on_those_who_take_no_turns(system):
    referee, who = lined_up(system, "A")
    referee.fight.add_condition(who["Foe"], "Dazed", 2)
    seen = set()
    while referee.fight.round < 4:
        referee.next_turn()
        seen.add((referee.fight.round, who["Foe"].has("Dazed")))
    assert (2, True) in seen and (3, True) not in seen


@pytest.mark.parametrize("seed", range(10))
def test_a_fight_plays_to_its_end_with_odds_that_add_up(system, seed):
    referee, dice = lined_up(system)[0], RandomDice(seed)
    for _ in range(300):
        if not (move := referee.due_move()):
            break
        actor, target = referee.fight.find(move.actor), referee.fight.find(move.target)
        check = system.prepare(actor, referee.action(actor, move.action), target, Options())
        assert sum(bar.chance for bar in check.odds()) == 1
        outcome = check.roll(dice)
        called = check.known + max(outcome.faces) if system.id == "pantheon" else outcome.result
        assert check.announced(called) == replace(outcome, faces=(), dropped=())
        referee.play(actor, referee.action(actor, move.action), target, outcome)
    assert referee.is_decided()


def test_every_action_and_harm_works_and_long_care_mends_it(system):
    referee, who = lined_up(system)
    hero = who["A"]
    for action in system.actions(hero.fields):
        outcome = (
            system.check(hero, action.key, None, Options()).roll(RandomDice(1)) if action.rolls else None
        )
        referee.play(hero, action, None, outcome)
    for combatant in (hero, who["Foe"]):
        assert all(system.harm(combatant, harm.key, 1) for harm in system.harms(combatant))
    knock_out(referee, hero)
    assert hero.fields.keys() <= sheet_for("character", system.id).fields.keys()
    hero.fields = {
        k: v for k, v in (hero.fields | system.rest(hero.fields, long=True)).items() if v is not None
    }
    assert not referee.is_out(hero) and system.read(hero.fields, "character").badges == []


@pytest.mark.parametrize("odd", ["lots", -3, 10**9, 1.5, True, [], ["x"], [{"name": 3}], {"a": 1}])
@pytest.mark.parametrize("kind", ["character", "creature"])
def test_no_odd_value_stops_a_sheet_from_being_read(system, kind, odd):
    sheet = sheet_for(kind, system.id)
    fields = dict.fromkeys(sheet.fields, odd)
    assert read_sheet(sheet, fields, RULES).notes
    assert system.actions(fields) and system.status(Combatant(0, "", "party", fields))


def test_a_forecast_is_seeded_and_favours_the_many(system):
    heroes = [someone(system, str(seed), "party", seed) for seed in range(4)]
    foes = [someone(system, "Foe", "foes") for _ in range(8)]
    easy, hard = (
        forecast([*heroes[:count], *foes[: 9 - 2 * count]], system.id, {}, seed=1) for count in (4, 1)
    )
    assert easy == forecast([*heroes, foes[0]], system.id, {}, seed=1)
    assert sum(easy.endings.values()) == sum(easy.lengths.values()) == 1000
    assert easy.endings["Victory"] > 950 and hard.endings["Victory"] < 800
    assert hard.falls == [("0", hard.endings["Defeat"])]


def test_every_sheet_and_rule_loads_and_offers_its_choices(lantern):
    settings = [
        setting(f"{name}.{field.key}")
        for name in book_names()
        for rule in book(name).rules
        for field in rule.settings
    ]
    fields = [*settings, *(field for sheet in sheet_ids() for field in load_sheet(sheet).fields.values())]
    for field in (*fields, *(column for table in fields for column in table.columns)):
        needs_list = field.closed or field.choices_from not in ("", PARTY_SKILLS)
        assert RULES.choices(field) or not needs_list, field.key


def test_a_house_rule_that_cannot_be_used_gives_way_to_the_ruling():
    rules = Rulebook({"agon.wounds": "some", "agon.toughness": "tough", "pantheon.nations": [{"roll": 11}]})
    assert (rules.value("agon.wounds"), rules.number("agon.toughness")) == ("sum", 3)
    assert rules.rolled("pantheon.nations", 11)["name"] == "Market-led Democracy"


def test_nothing_that_is_told_of_a_fight_takes_a_plural_name_for_one_person(system):
    told = []
    for seed in range(10):
        referee, dice = lined_up(system)[0], RandomDice(seed)
        for one in referee.fight.combatants:
            one.name = "The Twins"
            told += [system.harm(copy.deepcopy(one), harm.key, 1) for harm in system.harms(one)]
            unrolled = (action for action in system.actions_of(one) if not action.rolls)
            told += [
                system.settle(referee.fight, copy.deepcopy(one), action, None, None) for action in unrolled
            ]
        while move := referee.due_move():
            actor, target = referee.fight.find(move.actor), referee.fight.find(move.target)
            action = referee.action(actor, move.action)
            check = system.prepare(actor, action, target, Options())
            effect = referee.play(actor, action, target, outcome := check.roll(dice))
            told.append(
                sentence(actor.name, "them" if target else "", action.purpose, check, outcome, effect)
            )
    verbs = set(re.findall(r"The Twins (\w+)", " | ".join(told)))
    assert len(verbs) > 1 and not [verb for verb in verbs if verb.endswith("s")]
