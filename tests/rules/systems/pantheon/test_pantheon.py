"""The worked examples of Pantheon, and its rulings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet, sheet_for
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.contract import OWED_TEST
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_creator, load_system
from pantheon_desktop.rules.systems.pantheon import attributes, statistics
from pantheon_desktop.rules.systems.pantheon.checks import TestCheck, who_may_try
from pantheon_desktop.rules.systems.pantheon.teamwork import Effort, team_odds
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES
from pantheon_desktop.rules.systems.pantheon.world_nations import roll_nation
from pantheon_desktop.rules.worlds import Taken
from tests.helpers import thrown

RULES = Rulebook()
SYSTEM = load_system("pantheon", RULES)
CREATOR = load_creator("pantheon", RULES, {})


def person(side="party", **fields):
    return Combatant(0, side, side, sheet_for("character", "pantheon").defaults() | fields)


@pytest.mark.parametrize(
    ("score", "grade", "luck", "faces", "words"),
    [
        (3, "Unlikely", 0, [4], "Success"),
        (3, "Impossible", 0, [3], "Failure"),
        (6, "Unlikely", 0, [1], "Success"),
        (0, "Unlikely", 0, [6], "Success"),
        (0, "Unlikely", 0, [5], "Failure"),
        (0, "Improbable", 2, [6, 5], "Success"),
        (0, "Improbable", 2, [6, 4], "Failure"),
        (0, "Improbable", 2, [5], "Failure"),
        (0, "Improbable", 0, [6], "Failure"),
        (-2, "Impossible", 2, [], "Impossible"),
    ],
)
def test_tests(score, grade, luck, faces, words):
    with thrown(*faces) as dice:
        assert TestCheck("", [("", score)], grade, luck).roll(dice).words == words


def test_an_announced_total_is_enough_and_an_impossible_one_is_refused():
    check = TestCheck("", [("", 3)])
    assert (check.announced(7).words, check.announced(6).words) == ("Success", "Failure")
    with pytest.raises(UserError, match="from 4 to 9"):
        check.announced(77)


def test_who_may_try():
    assert who_may_try({"first": 3 + 2, "second": 4, "third": 5}) == ["first", "third"]


def test_teamwork_in_one_turn():
    effort = Effort("Lead", 4, 5)
    with thrown(6, 4, 2, 3) as dice:
        effort.begin({"A": 3, "B": 3, "C": 4}, dice)
    assert (effort.total, effort.done) == (7, True)


def test_teamwork_over_several_turns():
    effort = Effort("Lead", 4, 5)
    effort.begin({"A": 3}, TypedDice([6, 4]))
    with thrown(2, 4) as dice:  # 4 + 1 helper + 2 keeps it up, with no penalty
        effort.carry_on({"B": 3}, dice)
    assert effort.done
    abandoned = Effort("Lead", 4, 5)
    abandoned.begin({"A": 3}, TypedDice([6, 1]))
    abandoned.leave("A", TypedDice([2]))
    assert abandoned.broken


@given(st.integers(1, 6), st.integers(0, 6), st.lists(st.integers(0, 7), max_size=2))
def test_team_odds_agree_with_the_roller(lead, penalty, helpers):
    def attempt(dice):
        effort = Effort("", lead, penalty)
        effort.begin({str(at): score for at, score in enumerate(helpers)}, dice)
        return "success" if effort.done else "failure"

    assert team_odds(lead, -penalty, helpers) == procedure_odds(attempt)


def test_a_nation_from_d66():
    fields = roll_nation(RULES, RandomDice(1), Taken(), "55").fields
    assert (fields["species"], fields["government"]) == ("Halfling", "Thalassocratic Empire")


def test_species_age_and_gender():
    draft = {}
    with thrown(4, 5, 5) as dice:
        for step in ("species", "age", "gender"):
            draft |= CREATOR.roll(step, draft, dice)
    assert draft == {"species": "Dwarf", "age": "Mature", "gender": "Male"}


def test_a_rolled_true_spirit_overrides_and_a_chosen_one_must_fit():
    draft = {"age": "Mature", "class": "Working", "background": "Stable family"}
    assert CREATOR.roll("true_spirit", draft, TypedDice([2, 1])) == {
        "true_spirit": "Young Heir",
        "age": "Youth",
        "class": "Upper",
    }
    assert CREATOR.roll("true_spirit", draft, TypedDice([2, 2]))["background"] == "Tragic past"
    assert not CREATOR.review("true_spirit", draft | {"true_spirit": "Young Heir"}).legal


def test_paired_attributes():
    with thrown(5, 3, 1, 2, 2) as dice:
        assert attributes.roll("Paired", dice) == {
            **{"intellect": 4, "will": 4, "strength": 3, "endurance": 3},
            **{"wits": 3, "social_skills": 3, "agility": 2, "coordination": 2, "luck": 2},
        }


def test_species_adjustments_and_their_house_rules():
    elf = {"species": "Elf", "endurance": 2, "wits": 4, "agility": 3}
    assert attributes.adjusted(elf, RULES) == {"endurance": 2, "wits": 5, "agility": 4}
    assert attributes.adjusted(elf, Rulebook({"pantheon.creation_floor": "1"}))["endurance"] == 1
    dwarf = elf | {"species": "Dwarf"}
    assert attributes.adjusted(dwarf, RULES)["agility"] == 4
    assert attributes.adjusted(dwarf, Rulebook({"pantheon.dwarf_agility": "-1"}))["agility"] == 2


def test_luck_0_must_be_confirmed_and_a_rolled_set_is_kept():
    draft = dict(zip(ATTRIBUTES, (4, 4, 3, 3, 3, 3, 3, 3, 0), strict=True)) | {"method": "Points"}
    assert not attributes.review(draft).legal
    assert attributes.review(draft | {"luckless": True}).legal
    rolled = attributes.roll("Rolled", TypedDice([1, 3, 2, 2, 2, 2, 2, 2, 1]))
    assert not attributes.review(rolled).may_roll
    assert attributes.review(rolled | {"strength": 4, "endurance": 2}).legal
    assert attributes.review(rolled | {"strength": 4}).text == "Still to place: 2."


@given(st.integers(), st.sampled_from(["Rolled", "Points", "Paired"]), st.integers(1, 6))
def test_every_generated_character_is_legal(seed, method, epoch):
    creator = load_creator("pantheon", RULES, {"epoch": RULES.rolled("pantheon.epochs", epoch)["name"]})
    draft = creator.roll_all({"method": method}, RandomDice(seed))
    assert all(
        creator.review(step, draft).done and creator.review(step, draft).legal for step in creator.steps
    )
    low, high = {"Rolled": (17, 35), "Points": (26, 26), "Paired": (25, 27)}[method]
    assert low <= sum(draft[key] for key in ATTRIBUTES) <= high
    fields = creator.finish(draft)
    assert all(2 <= fields[key] <= 5 for key in attributes.EIGHT)
    levels = [row["level"] for row in fields["skills"]]
    assert sum(levels) == 4 and max(levels) <= 2
    assert fields["species"] != "Orc" or fields["gender"] == "Male"
    weapon = RULES.row("pantheon.weapons", fields["weapons"][0]["name"])
    assert weapon["from"] <= epoch <= weapon["to"]
    assert SYSTEM.read(fields, "character").notes == []


def test_the_lists_are_as_long_as_the_rules_say():
    general = [row["attribute"] for row in RULES.rows("pantheon.skills") if row["type"] == "General"]
    assert sorted(general) == sorted([label for label in ATTRIBUTES.values() if label != "Luck"] * 6)
    for table in ("nations", "spirits", "villains"):
        assert [row["roll"] for row in RULES.rows(f"pantheon.{table}")] == [
            t * 10 + u for t in range(1, 7) for u in range(1, 7)
        ]
    for weapon in RULES.rows("pantheon.weapons"):
        assert RULES.row("pantheon.skills", weapon["family"]) and RULES.row("pantheon.sizes", weapon["size"])


@pytest.mark.parametrize(("face", "damage"), [(6, 3), (3, 2), (2, 0)])
def test_a_rapier_against_a_shield_and_armour(face, damage):
    fencer = person(coordination=4, skills=[{"name": "Swords", "level": 2}], weapons=[{"name": "Rapier"}])
    check = SYSTEM.check(
        fencer, "weapons:Rapier", person("foes", agility=3, shield=True, armour=1), Options()
    )
    assert check.roll(TypedDice([face])).damage == damage


@pytest.mark.parametrize(
    ("fields", "prone", "defence"),
    [
        ({"agility": 5}, False, 2),
        ({"agility": 5, "shield": True}, True, 1),
        ({"agility": 5, "large": True}, False, 0),
        ({"agility": 2, "weapons": [{"name": "Rapier"}, {"name": "Buckler"}]}, False, 2),
        ({"agility": 2, "shield": True, "weapons": [{"name": "Halberd"}]}, False, 1),
    ],
)
def test_defence(fields, prone, defence):
    assert statistics.defence(fields, RULES, prone=prone) == defence


@pytest.mark.parametrize(
    ("weapon", "strength", "armour", "damage"),
    [
        ("Unarmed", 3, 0, 2),
        ("Knife", 3, 2, 1),
        ("Longbow", 2, 0, 2),
        ("Longbow", 3, 0, 3),
        ("Musket", 1, 0, 4),
        ("Cannon", 3, 1, 7),
    ],
)
def test_damage(weapon, strength, armour, damage):
    attacker = person(strength=strength, weapons=[{"name": weapon}])
    check = SYSTEM.check(attacker, f"weapons:{weapon}", person("foes", armour=armour), Options())
    assert check.roll(TypedDice([6])).damage == damage


def duel(**fields):
    referee = Referee(Fight(), SYSTEM)
    hero, foe = person(**fields), person("foes")
    referee.join(hero, TypedDice([6]))
    referee.join(foe, TypedDice([1]))
    referee.next_turn()
    return referee, hero, foe


def test_aim_helps_one_ranged_attack_and_is_lost_on_another_full_action():
    referee, hero, foe = duel(weapons=[{"name": "Pistol"}])

    def score(weapon):
        return SYSTEM.check(hero, f"weapons:{weapon}", foe, Options()).score

    for action in ("aim", "aim", "move"):
        referee.play(hero, referee.action(hero, action), None, None)
    assert (score("Pistol"), score("Unarmed")) == (3, 2)
    referee.play(hero, referee.action(hero, "sprint"), None, None)
    assert score("Pistol") == 2


def test_healing_nothing_does_not_cancel_a_will_test():
    referee, hero, _ = duel(endurance=2, will=4)
    SYSTEM.harm(hero, "damage", 9)
    SYSTEM.harm(hero, "heal", 0)
    assert referee.due_move().action == OWED_TEST


def test_will_at_0_health_gets_harder_with_each_hit_and_turn():
    referee, hero, _ = duel(endurance=2, will=4)

    def stay_up(face):
        assert referee.due_move().action == OWED_TEST
        check = SYSTEM.check(hero, OWED_TEST, None, Options())
        referee.play(hero, referee.action(hero, OWED_TEST), None, check.roll(TypedDice([face])))
        return check.score

    SYSTEM.harm(hero, "damage", 9)
    assert (hero.fields["health"], stay_up(3)) == (0, 4)
    SYSTEM.harm(hero, "damage", 1)
    assert stay_up(4) == 3
    referee.next_turn()
    referee.next_turn()
    assert stay_up(4) == 2
    assert referee.is_out(hero) and referee.fight.turn != hero.key
    assert SYSTEM.rest(hero.fields, long=False) == {"health": 2, "down": None, "fatigue": None}


def test_initiative_ties_go_to_wits_and_then_to_the_first_to_join():
    referee = Referee(Fight(), SYSTEM)
    for name, wits, face in (("slow", 2, 5), ("first", 4, 3), ("second", 4, 3)):
        referee.join(Combatant(0, name, "foes", {"wits": wits}), TypedDice([face]))
    assert [c.name for c in referee.fight.combatants] == ["first", "second", "slow"]
    assert (
        load_system("pantheon", Rulebook({"pantheon.initiative": "wits"})).initiative(
            {"wits": 4}, TypedDice([])
        )
        == 4
    )


def test_rolling_the_rest_leaves_what_was_entered_by_hand():
    assert CREATOR.roll_all({"strength": 1}, RandomDice(1), only_gaps=True)["strength"] == 1


def test_a_villains_archetype_is_in_no_field_that_players_see():
    villain = CREATOR.generate(RandomDice(1), {}, villain=True)
    assert [key for key, value in villain.fields.items() if value == villain.fields["archetype"]] == [
        "archetype"
    ]
    assert load_sheet("pantheon-character").fields["archetype"].gm_only
