from contextlib import closing

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import ledgers, rolls
from pantheon_desktop.campaign.players.player_edits import REFUSAL
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.campaign.world import drafts
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from tests.audience.world import picture
from tests.helpers import add, change, fields_of, id_of


@pytest.fixture
def turned():
    made = []

    def turn(campaign):
        made.append(copy := PlayersCampaign(campaign))
        assert copy.fill()
        return copy

    yield turn
    for copy in made:
        copy.close()


def test_it_fills_a_little_at_a_time(campaign):
    with campaign.edit("Many") as edit:
        for number in range(100):
            records.create(edit, "note", f"Note {number}", shared=number % 2 == 0)
    with closing(PlayersCampaign(campaign)) as copy:
        counts = []
        while not copy.fill(0):
            counts.append(copy.read.count("note"))
        assert (counts, copy.read.count("note"), copy.next_undo()) == ([20, 40], 50, None)


def test_a_purchase_keeps_the_secrets_in_the_same_table(bell, turned):
    hero = bell.read.records(["party"])[0]
    skills = [row | {"why": "unknown cell"} for row in hero.fields["skills"]]
    skills.append({"name": "Poison", "level": 3, "secret": True})
    before = change(bell, hero, {"skills": skills, "skill_picks": 5}, body="Open %%shut%%", tags=("doomed",))
    copy = turned(bell)
    seen = copy.record(hero.id)
    advance = next(a for a in copy.system.advances(seen.fields) if skills[0]["name"] in a.label)
    ledgers.buy(copy, hero.id, advance)
    raised = [skills[0] | {"level": skills[0]["level"] + 1}, *skills[1:]]
    assert bell.record(hero.id) == before.with_fields({"skills": raised, "skill_picks": 5 - advance.price})
    assert ledgers.entries(bell, hero.id)[0].data["reason"] == advance.label
    copy.undo()
    assert (bell.record(hero.id), copy.record(hero.id)) == (before, seen)


@pytest.mark.parametrize("sample", ["boar", "bell"])
def test_a_draft_survives_turning_back_and_becomes_a_real_hero(sample, request, turned):
    real = request.getfixturevalue(sample)
    with (copy := turned(real)).edit("Begin") as edit:
        draft = drafts.begin(edit, name="Nea")
    drafts.lock(copy, draft.id, "name", True)
    drafts.roll_all(copy := turned(real), draft.id, RandomDice(), only_gaps=False)
    hero = drafts.finish(copy, draft.id)
    assert (real.record(draft.id), hero.name, hero.shelf, hero.shared) == (hero, "Nea", "party", True)


def test_fate_spent_on_a_roll_replaces_it_in_the_real_log(boar, turned):
    copy = turned(boar)
    loaded = rolls.load(copy, rolls.SheetRoll(id_of(copy, "Theron"), "aim"))
    rolls.settle(copy, loaded, loaded.check.announced(2))
    rolls.settle(copy, loaded, loaded.check.announced(6), ("Rerolled",), (copy.journal.position(),))
    assert [entry.data["result"] for entry in boar.read.log.latest() if entry.topic == "roll"] == [6]
    assert fields_of(boar, "Theron")["fate"] == 1


def test_a_portrait_reaches_the_real_file(boar, turned):
    digest = keep_picture(copy := turned(boar), picture(30, 20))
    change(copy, records.find(copy, "Theron"), {"portrait": digest})
    assert (
        boar.read.thumbnail(fields_of(boar, "Theron")["portrait"]) == copy.read.thumbnail(digest) is not None
    )


@pytest.mark.parametrize(
    "attempt",
    [
        lambda copy: add(copy, "note", "Mine"),
        lambda copy: change(copy, records.find(copy, "Selene"), body="Defaced"),
        lambda copy: change(copy, copy.settings_record, {"divine": False}),
        lambda copy: change(copy, records.find(copy, "Theron"), trashed=True),
        lambda copy: change(copy, records.find(copy, "Theron"), shared=False),
        lambda copy: change(copy, records.find(copy, "Theron"), body="This would lose the comment"),
        lambda copy: change(copy, records.find(copy, "Theron"), {"patron": id_of(copy, "Eos")}),
        lambda copy: change(copy, records.find(copy, "Theron"), {"gear": None}),
    ],
)
def test_all_else_is_refused_in_both(boar, turned, attempt):
    secrets = {"patron": id_of(boar, "Poseidon"), "gear": [{"name": "Ring %%cursed%%"}]}
    change(boar, records.find(boar, "Theron"), secrets, body="Open %%shut%%")
    copy = turned(boar)
    before = boar.journal.position(), copy.read.records()
    with pytest.raises(UserError, match=REFUSAL):
        attempt(copy)
    assert (boar.journal.position(), copy.read.records()) == before
