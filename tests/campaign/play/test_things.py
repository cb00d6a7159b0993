"""Items, gear, silver and the party's purse."""

from random import Random

import pytest

from pantheon_desktop.audience.player_filter import public_words
from pantheon_desktop.campaign import designs, merging, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.play import game_sessions, ledgers, pencil, things
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.values import SECRET_ROW
from tests.campaign.test_designs import OLD_SCHOOL
from tests.helpers import add, change, printed, text_of


def heroes(campaign):
    return [hero.id for hero in campaign.read.summaries(["party"])]


def silver(campaign, who):
    return campaign.record(who).fields.get("silver", 0)


def told(campaign, about):
    return [
        entry.data.get("public", entry.text)
        for entry in campaign.read.log.about(about, "thing")
        if entry.shared
    ]


def test_a_hidden_item_stays_hidden_in_a_heros_hands(boar):
    hero, sickle = heroes(boar)[0], records.find(boar, "The Moon Sickle")
    with boar.edit("Hand over") as edit:
        things.hand_over(edit, sickle.id, hero)
    assert [item.id for item in things.held_by(boar, hero)] == [sickle.id]
    assert not things.known_with(boar, hero) and not told(boar, sickle.id)


def test_players_learn_who_gets_a_shared_item_but_not_who_had_it(boar):
    hero, sickle = heroes(boar)[0], records.find(boar, "The Moon Sickle")
    with boar.edit("Hand over") as edit:
        records.update(edit, sickle.fields["holder"], shared=True)
        records.update(edit, sickle.id, shared=True)
        things.hand_over(edit, sickle.id, hero)
    assert told(boar, sickle.id) == [f"{boar.name_of(hero)} gets The Moon Sickle"]
    with boar.edit("A theft") as edit:
        things.hand_over(edit, sickle.id, records.find(boar, "The Silver Boar").id)
    assert "known_holder" not in boar.record(sickle.id).fields and len(told(boar, sickle.id)) == 1


def test_gear_moves_to_the_pack_which_is_made_on_first_use(boar):
    hero = heroes(boar)[0]
    assert things.party(boar) is None
    with boar.edit("Pack it") as edit:
        things.add_gear(edit, hero, "A coil of rope")
        things.give(edit, things.belongings(boar, boar.record(hero))[-1], things.PARTY)
    assert things.party(boar).fields["gear"] == [{"name": "A coil of rope"}]
    assert "A coil of rope" not in str(boar.record(hero).fields)


def test_no_payment_makes_or_loses_silver_or_overdraws(boar):
    chance, party = Random(1), heroes(boar)
    with boar.edit("Loot") as edit:
        things.add_silver(edit, things.PARTY, 103, "The hoard")
    purses = [*party, things.party(boar).id]
    total = sum(silver(boar, who) for who in purses)
    for _ in range(40):
        try:
            with boar.edit("Pay") as edit:
                if chance.random() < 0.2:
                    things.share_out(edit, party)
                else:
                    things.pay(edit, chance.choice(purses), chance.choice(purses), chance.randint(1, 40))
        except UserError:
            pass
        held = [silver(boar, who) for who in purses]
        assert sum(held) == total and min(held) >= 0


def test_any_number_is_awarded_with_its_reason_and_is_among_the_pencil_marks(campaign):
    fields = {"player": "A player", "stats": [{"name": "Arrows", "value": "12"}]}
    with campaign.edit("Make") as edit:
        hero = records.create(edit, "character", "Wren", fields, sheet="freeform-character").id
    ledgers.award(campaign, [hero], "stats:Arrows", -3, "Shot at the crows")
    assert campaign.record(hero).fields["stats"] == [{"name": "Arrows", "value": "9"}]
    assert ledgers.entries(campaign, hero)[0].data["reason"] == "Shot at the crows"
    assert {"stats:Arrows", "silver"} <= pencil.pencil_fields(campaign, campaign.record(hero)).keys()
    with pytest.raises(UserError, match="Wren has 0 Silver, so 5 cannot be taken off"):
        ledgers.award(campaign, [hero], "silver", -5, "A bribe")


def test_paper_follows_what_each_audience_knows(boar):
    hero, sickle = heroes(boar)[0], records.find(boar, "The Moon Sickle")
    with boar.edit("Loot") as edit:
        records.update(edit, sickle.id, shared=True)
        things.hand_over(edit, sickle.id, hero)
        things.hand_over(edit, records.find(boar, "The Silver Tusks").id, hero)
        things.add_silver(edit, hero, 1250, "The hoard")
    theirs = text_of(printed(boar, boar.record(hero)).pdf)
    assert "Silver 1250 The Moon Sickle" in theirs and "Tusks" not in theirs
    own = text_of(printed(boar, boar.record(hero), for_gm=True).pdf)
    assert "The Silver Tusks (GM only)" in own and own.count("The Moon Sickle") == 1
    change(boar, boar.record(sickle.id), {"holder": heroes(boar)[1]})  # a theft that nobody noticed
    assert text_of(printed(boar, boar.record(hero)).pdf) == theirs


def test_the_players_log_has_no_secret_gear_number_or_reason(campaign):
    fields = {
        "player": "A player",
        "gear": [{"name": "zqx vial", SECRET_ROW: True}, {"name": "A flask %%of zqx%%"}],
        "stats": [{"name": "zqx", "value": "1", SECRET_ROW: True}, {"name": "Arrows %%zqx%%", "value": "9"}],
    }
    with campaign.edit("Make") as edit:
        hero = records.create(edit, "character", "Wren", fields, sheet="freeform-character", shared=True).id
        for _ in range(2):
            things.give(edit, things.belongings(campaign, campaign.record(hero))[0], things.PARTY)
        for key in ledgers.numbers(campaign, campaign.record(hero)):
            ledgers.change(edit, hero, key, 1, "For the zqx")
    known = " ".join(map(public_words, campaign.read.log.latest()))
    assert "gets a flask" in known and "Arrows" in known and "zqx" not in known
    assert things.party(campaign).fields["gear"] == fields["gear"]


def test_things_follow_a_merge_and_the_past_keeps_them_where_they_were(boar):
    (first, second, *_), sickle = heroes(boar), records.find(boar, "The Moon Sickle")
    session = game_sessions.start(boar, None, heroes(boar))
    with boar.edit("Spoils") as edit:
        things.hand_over(edit, sickle.id, second)
        things.add_silver(edit, things.PARTY, 30, "Spoils")
    game_sessions.end(boar, session.id)
    with boar.edit("Share out") as edit:
        things.share_out(edit, [first, second])
    merging.merge(boar, second, first)
    assert sickle.id in [item.id for item in things.held_by(boar, first)]
    assert silver(boar, things.party(boar).id) == 0
    with past.as_of(boar, past.end_of(boar, session.id)) as then:
        assert [item.id for item in things.held_by(then, second)] == [sickle.id]
        assert silver(then, things.party(then).id) == 30


def test_the_purse_is_shared_out_in_the_heroes_own_money(tmp_path):
    old_school = Campaign.create(tmp_path / "Old.pantheon", "freeform")
    designs.save(old_school, designs.read_file(OLD_SCHOOL))
    hero = add(old_school, "character", "Brann", player="Someone")
    with old_school.edit("Spoils") as edit:
        things.add_silver(edit, things.PARTY, 30, "Spoils")
        things.share_out(edit, [hero.id])
        things.pay(edit, hero.id, things.PARTY, 4)
    assert things.coin_name(old_school) == "Gold" and old_school.record(hero.id).fields["gold"] == 26
    assert silver(old_school, things.party(old_school).id) == 4
    old_school.close()
