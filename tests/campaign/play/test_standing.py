import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import devotions, game_sessions, rolls, standing
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.standings import AMENDED, BROKEN, KEPT, KEPT_LATE, OPEN
from pantheon_desktop.rules.divine.ceremony import Ceremony
from tests.helpers import add, change, id_of, printed, text_of


@pytest.fixture
def pair(boar):
    return id_of(boar, "Kallisto"), id_of(boar, "Artemis")


def test_favour_reaches_the_players_sheet_only_once_it_has_helped(boar, pair):
    hero, god = pair
    standing.set_by_hand(boar, hero, god, 15)
    assert "d8" not in text_of(printed(boar, boar.record(hero)).pdf)
    assert "A silver bow" in text_of(printed(boar, boar.record(hero)).pdf)
    devotions.plead(boar, [hero], god, True, TypedDice([5]))
    devotions.plead(boar, [hero], god, True, TypedDice([7, 1]))
    sheet = text_of(printed(boar, boar.record(hero)).pdf)
    assert "Artemis d6" in sheet and "14" not in sheet and "Selene" not in sheet
    standing.set_by_hand(boar, hero, god, 9)
    assert "favour" not in boar.record(hero).fields


def test_the_gms_copy_prints_the_grid(boar):
    party = boar.read.records(["party"])
    assert "Standing with the gods" not in text_of(printed(boar, *party).pdf)
    grid = text_of(printed(boar, *party, for_gm=True).pdf).partition("Standing with the gods")[2]
    assert "Kallisto of Tegea 13 favoured d4" in grid and "4 low esteem" in grid


def test_aid_goes_to_the_next_roll_and_a_new_day_forgives_the_plea(boar, pair):
    hero, god = pair
    devotions.plead(boar, [hero], god, True, TypedDice([4]))
    loaded = rolls.load(boar, rolls.SheetRoll(hero, "lore"))
    assert loaded.check.explanation() == "3 skill + 1 divine aid"
    rolls.settle(boar, loaded, loaded.check.announced(4))
    assert rolls.load(boar, rolls.SheetRoll(hero, "lore")).check.dice == 3
    assert standing.mortal(boar, boar.record(hero), god).pleaded_today
    clock.next_day(boar, sleep=False)
    assert not standing.mortal(boar, boar.record(hero), god).pleaded_today


def test_a_plea_outside_the_domains_rolls_nothing_and_does_not_count(boar, pair):
    before = boar.record(pair[0])
    devotions.plead(boar, [pair[0]], pair[1], False, TypedDice([]))
    assert boar.record(pair[0]) == before


def test_one_ceremony_counts_each_day_and_its_dice_are_kept(boar):
    hero, god, ceremony = id_of(boar, "Theron"), id_of(boar, "Selene"), Ceremony("Temple", 100, 1000, 16)
    devotions.hold_ceremony(boar, [hero], god, ceremony, TypedDice([6, 5]))
    assert (
        "already worshipped" in devotions.hold_ceremony(boar, [hero], god, ceremony, TypedDice([])).lines[0]
    )
    [event] = standing.history(boar, hero, god)
    assert (event.data["faces"], game_sessions.when(boar, event), event.data["story"]) == (
        [6, 5],
        "2 Boedromion 412",
        "unnoticed → 13, favoured d4",
    )


def test_either_god_listing_the_other_makes_them_opposed(boar):
    hero, selene, poseidon = (id_of(boar, name) for name in ("Theron", "Selene", "Poseidon"))
    standing.set_by_hand(boar, hero, selene, 13)
    devotions.hold_ceremony(boar, [hero], poseidon, Ceremony("Fane", 100, 1000, 16), TypedDice([6, 6]))
    assert standing.values(boar.record(hero))[poseidon] == 12


@pytest.mark.parametrize("amends", [KEPT_LATE, AMENDED])
def test_a_broken_promise_gives_disadvantage_until_amends_are_made(boar, pair, amends):
    def oathbroken():
        return standing.mortal(boar, boar.record(pair[0]), pair[1]).oathbroken

    devotions.close_promise(boar, *pair, BROKEN)
    devotions.promise(boar, *pair, "A white deer", False, False, TypedDice([3, 3, 6]))
    assert oathbroken()
    devotions.close_promise(boar, *pair, amends)
    assert not oathbroken()
    assert [pledge.text for pledge in standing.pledges_to(boar, pair[1])] == [
        "A silver bow for her shrine",
        "A white deer",
    ]


def test_a_god_remembers_pledges_for_a_session_or_for_ever(boar, pair):
    assert standing.pledges_to(boar, pair[1])[0].remembered
    game_sessions.start(boar, None, [])
    assert not standing.pledges_to(boar, pair[1])[0].remembered
    change(boar, boar.settings_record, {"divine.promise_memory": "campaign"})
    assert standing.pledges_to(boar, pair[1])[0].remembered


def test_wrath_can_be_put_on_the_sheet(boar, pair):
    devotions.wrath(boar, *pair, 2, True, TypedDice([2, 3]))
    fields = boar.record(pair[0]).fields
    assert (fields["serious_wounds"], fields["afflictions"]) == (1, ["Blinded"])


def test_a_condition_lists_the_party_in_order(boar):
    met = standing.party_meeting(boar, records.find(boar, "The Moon Sickle"))
    assert [(hero.name, value) for hero, value in met] == [("Melanthe", 9)]


three = st.integers(0, 2)


class Devotions(RuleBasedStateMachine):
    @initialize(seed=st.integers())
    def begin(self, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.campaign = campaign = Campaign.create(Path(self.folder.name, "x.pantheon"), "pantheon")
        self.dice = RandomDice(seed)
        self.gods = [add(campaign, "deity", "A").id]
        self.gods += [add(campaign, "deity", name, rivals=[{"deity": self.gods[0]}]).id for name in "BC"]
        self.people = [
            add(campaign, "character", "P", charisma=score, cleric_of=self.gods[0]).id
            for score in (3, 10, 18)
        ]

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    def state(self):
        return self.campaign.read.records(), self.campaign.settings_record, self.campaign.read.log.latest()

    def do(self, operation, *arguments):
        """Whatever it is, it is one step that undo takes back exactly."""
        before = self.state()
        with suppress(UserError):
            operation(self.campaign, *arguments)
        if (after := self.state()) != before:
            self.campaign.undo()
            assert self.state() == before
            self.campaign.redo()
            assert self.state() == after

    @rule(god=three)
    def worship(self, god):
        self.do(
            devotions.hold_ceremony,
            self.people,
            self.gods[god],
            Ceremony("Grand temple", 10**4, 10**5, 18),
            self.dice,
        )

    @rule(who=three, god=three, pleasing=st.booleans(), extreme=st.booleans())
    def act(self, who, god, pleasing, extreme):
        self.do(devotions.act, self.people[who], self.gods[god], pleasing, extreme, "", self.dice)

    @rule(who=three, god=three)
    def plead(self, who, god):
        self.do(devotions.plead, self.people[who:], self.gods[god], True, self.dice)

    @rule(who=three, god=three, repeat=st.booleans())
    def promise(self, who, god, repeat):
        self.do(devotions.promise, self.people[who], self.gods[god], "Gold", False, repeat, self.dice)

    @rule(who=three, god=three, state=st.sampled_from([KEPT, BROKEN, KEPT_LATE, AMENDED]))
    def close(self, who, god, state):
        self.do(devotions.close_promise, self.people[who], self.gods[god], state)

    @rule(who=three, god=three)
    def wrath(self, who, god):
        self.do(devotions.wrath, self.people[who], self.gods[god], 1, True, self.dice)

    @rule(who=three, god=three, value=st.none() | st.integers(0, 18))
    def set_by_hand(self, who, god, value):
        self.do(standing.set_by_hand, self.people[who], self.gods[god], value)

    @rule()
    def next_day(self):
        self.do(clock.next_day, True)

    @invariant()
    def the_rules_hold(self):
        for person in map(self.campaign.record, self.people):
            values = standing.values(person)
            favoured = {god for god, value in values.items() if value >= 13}
            assert all(2 <= value <= 16 for value in values.values())
            assert self.gods[0] not in favoured or len(favoured) == 1
            assert all(len(standing.promises_to(person, god, OPEN)) <= 1 for god in self.gods)
            assert {row["deity"] for row in person.fields.get("favour", ())} <= favoured


TestDevotions = Devotions.TestCase
TestDevotions.settings = settings(max_examples=12, stateful_step_count=80)


def test_misshapen_rows_of_standing_are_passed_over(boar):
    hero, god = records.find(boar, "Kallisto"), id_of(boar, "Selene")
    odd = [
        {"deity": [1], "value": 3},
        {"deity": {}, "value": "lots", "known": True},
        {"value": 9, "known": True},
    ]
    hero = change(boar, hero, {"standing": [*odd, {"deity": god, "value": 4}]})
    assert standing.values(hero) == {god: 4}
