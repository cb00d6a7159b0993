"""The world's turn as pure rules, and its balance over many seeded contests."""

from copy import deepcopy
from functools import cache
from random import Random
from statistics import mean, median, pstdev

import pytest

from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.rules.contest import state
from pantheon_desktop.rules.contest.results import BLESS, HINDER, REVEAL, Choices, Miracle, Test
from pantheon_desktop.rules.contest.state import RATINGS, Contest, Nation, Province, Rival, Scheme, War
from pantheon_desktop.rules.contest.turn import play_turn
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_creator
from pantheon_desktop.rules.systems.pantheon.checks import TestCheck

RULES, CALM = Rulebook(), Rulebook({"contest.fortunes": 0})
ATTRIBUTES = [kind.attribute for kind in state.scheme_kinds(RULES)]


@cache
def villains():
    creator = load_creator("pantheon", RULES, {})
    rolled = (creator.generate(RandomDice(seed), {}, villain=True).fields for seed in range(100))
    return [{key: fields[key] for key in ATTRIBUTES} for fields in rolled]


def rolled_contest(seed, rivals):
    random, dice = Random(seed), RandomDice(f"schemes {seed}")
    nations = {name: Nation(name, {key: random.randint(1, 6) for key in RATINGS}) for name in "ABCDE"}
    champions = [Rival(str(at), random.choice(villains())) for at in range(rivals)]
    contest = Contest(nations, {rival.id: rival for rival in champions})
    for rival in champions:
        rival.scheme = state.roll_scheme(contest, RULES, dice)
    return contest


def played_out(seed, rivals, foil_every=0, hinders=False):
    contest, dice = rolled_contest(seed, rivals), RandomDice(f"foils {seed}")

    def fullest():
        return max(contest.rivals.values(), key=lambda rival: rival.scheme.count)

    while max(contest.ours, contest.theirs) < 6:
        if foil_every and (contest.turn + 1) % foil_every == 0:  # in the game session before that turn
            state.foil(contest, fullest(), RULES, dice)
        miracle = Miracle(HINDER, fullest().id) if hinders else None
        play_turn(contest, RULES, Choices(f"{seed} {contest.turn}", miracle))
    return contest


@pytest.mark.parametrize(("rivals", "turn"), [(1, 30), (2, 20), (3, 14), (5, 15), (10, 19)])
def test_unopposed_rivals_win_when_the_balance_says(rivals, turn):
    turns = sorted(played_out(seed, rivals).turn for seed in range(120))
    assert median(turns) == pytest.approx(turn, abs=2)
    if rivals in (3, 5):
        assert (turns[12], turns[108]) == pytest.approx((10, 20), abs=2)


@pytest.mark.parametrize(
    ("every", "hinders", "share"),
    [(3, False, 0.91), (4, False, 0.24), (5, False, 0.06), (3, True, 0.99), (4, True, 0.58), (5, True, 0.26)],
)
def test_heroes_win_as_often_as_the_balance_says(every, hinders, share):
    wins = [played_out(seed, 3, every, hinders).ours == 6 for seed in range(150)]
    assert mean(wins) == pytest.approx(share, abs=0.1)


def test_the_world_keeps_its_variety():
    ratings = []
    for seed in range(60):
        contest = rolled_contest(seed, 3)
        for turn in range(30):
            play_turn(contest, RULES, Choices(f"{seed} {turn}"))
        ratings += [value for nation in contest.nations.values() for value in nation.ratings.values()]
        assert all(abs(nation.leaning) <= 3 for nation in contest.nations.values())
    assert (mean(ratings), pstdev(ratings)) == pytest.approx((3.3, 1.5), abs=0.15)
    assert (min(ratings), max(ratings)) == (1, 6)


def test_the_test_is_the_games_own():
    for score in range(-4, 10):
        for face in range(1, 7):
            own = TestCheck("", (("Score", score),)).roll(TypedDice([face]))
            assert Test((("score", score),), face).succeeds == (own.tone == "good")


def duel(kind="Buy the court", count=0, leaning=0, **ratings):
    nations = {"A": Nation("A", ratings, leaning), "B": Nation("B", {}), "C": Nation("C", {})}
    return Contest(nations, {"vex": Rival("vex", {"social_skills": 4}, Scheme(kind, "A", 4, count))})


def results(contest, rules=CALM, **choices):
    return [step.result for step in play_turn(contest, rules, Choices(1, **choices))]


@pytest.mark.parametrize(("leaning", "score"), [(0, 2), (1, 2), (3, 1), (-1, 2), (-3, 3)])
def test_half_the_leaning_counts_toward_zero(leaning, score):
    assert results(duel(leaning=leaning, nobility=5))[0].test.score == score


def test_each_miracle():
    assert results(duel(nobility=5), miracle=Miracle(HINDER, "vex"))[1].test.score == 0
    results(contest := duel(), miracle=Miracle(REVEAL, "vex"))
    assert contest.rivals["vex"].scheme.known
    results(contest := duel(leaning=3), miracle=Miracle(BLESS, "A"))
    results(contest, miracle=Miracle(BLESS, "B"))
    assert [nation.leaning for nation in contest.nations.values()] == [3, 1, 0]


def test_a_full_clock_lands_and_another_scheme_begins():
    contest = duel("Empty the treasury", 3, wealth=4)
    (landed,) = results(contest, faces={"scheme 0": (6,)})
    assert (landed.change, contest.nations["A"].leaning, contest.theirs) == ((4, 3), -1, 1)
    assert contest.rivals["vex"].scheme.count == 0


def test_war_comes_with_a_rival_before_a_neighbour():
    for rivals, enemy in ((["C"], "C"), ([], "B")):
        contest = duel("Set neighbours at odds", 3)
        contest.nations["A"].rivals, contest.nations["A"].neighbours = rivals, ["B"]
        assert results(contest, faces={"scheme 0": (6,)})[0].enemy == enemy


def at_war():
    provinces = [
        Province("seat", "B", True, ["home"]),
        Province("march", "B", False, ["home"]),
        Province("far", "B", False, ["seat"]),
        Province("home", "A", True, ["seat", "march"]),
    ]
    return Contest(duel().nations, {}, [War("A", "B")], {one.id: one for one in provinces})


def test_a_second_defeat_costs_a_border_province_and_never_the_capital():
    contest = at_war()
    first, second = (results(contest, faces={"war 0 1": (6, 1)})[0] for _ in range(2))
    assert (first.end, second.end, second.border, contest.wars) == ("battle", "peace", ("march",), [])
    assert (contest.provinces["march"].nation, contest.nations["B"].ratings) == ("A", {"stability": 1})


def test_a_third_undecided_turn_brings_a_truce():
    contest = at_war()
    ends = [results(contest, faces={"war 0 1": faces})[0].end for faces in ((6, 6), (1, 6), (1, 1), (6, 6))]
    assert ends == ["undecided", "battle", "undecided", "truce"]


@pytest.mark.parametrize("is_wipe_out", [False, True])
def test_a_fallen_champion_is_replaced_on_the_third_turn(is_wipe_out):
    contest = duel()
    contest.is_wipe_out, contest.rivals["vex"].has_fallen = is_wipe_out, True
    changes = [[result.change for result in results(contest)] for _ in range(3)]
    assert changes == [["falls"], [], [] if is_wipe_out else ["replaced"]]


@pytest.mark.parametrize("seed", range(10))
def test_dropping_everything_changes_nothing_and_a_reroll_leaves_other_dice(seed):
    before = rolled_contest(seed, 5)
    before.turn, before.wars = 9, [War("A", "B", 1, 1, 2)]
    steps = play_turn(deepcopy(before), RULES, choices := Choices(seed))
    choices.reroll(steps[0].key)
    again = play_turn(deepcopy(before), RULES, choices)
    assert [step.result.test.face for step in again[1:3]] == [step.result.test.face for step in steps[1:3]]
    choices.dropped = {step.key for step in steps}
    play_turn(after := deepcopy(before), RULES, choices)
    before.turn += 1
    assert after == before
