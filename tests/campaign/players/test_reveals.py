import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.play import game_sessions, recaps
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.model.errors import UserError
from tests.helpers import add, change


@pytest.fixture
def recap(campaign):
    evening = game_sessions.start(campaign, None, [])
    return lambda: recaps.draft(campaign, campaign.record(evening.id))[1]


def seen(campaign, record):
    return player_view(campaign.record(record.id), campaign.read)


def waiting(campaign, record):
    return reveals.secrets_of(campaign, campaign.record(record.id))


def test_a_block_is_revealed_in_place_and_reaches_the_recap(campaign, recap):
    add(campaign, "character", "Spy")
    body = "A\n\n> [!secret]\n> [[Spy|Someone]] dug **it** %%why%%\n\nB\n\n> [!secret]\n> Later"
    well = add(campaign, "place", "Well", body, shared=True)
    reveals.reveal(campaign, waiting(campaign, well)[0])
    assert seen(campaign, well).body == "A\n\nSomeone dug **it**\n\nB"
    assert recap() == "## What happened\n\n- Someone dug it"
    assert [secret.words for secret in waiting(campaign, well)] == ["Later"]
    campaign.undo()
    assert (campaign.record(well.id).body, recap()) == (body, "")


def test_a_block_inside_a_comment_tells_the_players_nothing(campaign, recap):
    note = add(campaign, "note", "N", "%%\n\n> [!secret]\n> MARK\n\n%%", shared=True)
    reveals.reveal(campaign, waiting(campaign, note)[0])
    assert recap() == ""


def test_a_clue_is_logged_without_its_truth(campaign, recap):
    quest = add(campaign, "adventure", "Quest", clues=[{"name": "Wet boots", "truth": "False"}])
    reveals.reveal(campaign, *waiting(campaign, quest))
    assert recap().endswith("- They heard: Wet boots")
    assert waiting(campaign, quest) == []


def test_a_pin_is_revealed_and_can_be_taken_back(campaign, recap):
    cave = add(campaign, "place", "Cave", shared=True)
    chart = add(
        campaign, "map", "Chart", shared=True, pins=[{"record": cave.id, "x": 1, "y": 2, "secret": True}]
    )
    reveals.reveal(campaign, *waiting(campaign, chart))
    assert seen(campaign, chart).fields["pins"] == [{"record": "Cave", "x": 1, "y": 2}]
    assert recap().endswith("- They found [[Cave]] on [[Chart]]")
    reveals.reveal_row(campaign, chart.id, "pins", 0, revealed=False)
    assert (seen(campaign, chart).fields, recap()) == ({}, "")


def test_a_pin_on_something_unshared_waits_for_it(campaign, recap):
    cave = add(campaign, "place", "Cave")
    chart = add(
        campaign, "map", "Chart", shared=True, pins=[{"record": cave.id, "label": "X", "secret": True}]
    )
    assert "once Cave is shared" in reveals.reveal_row(campaign, chart.id, "pins", 0)
    assert (seen(campaign, chart).fields, recap()) == ({}, "")
    assert campaign.read.log.latest(1)[0].text == "They found Cave, X on Chart"


@pytest.mark.parametrize("secret", [True, False])
def test_a_pin_can_be_revealed_with_its_record_in_one_step(campaign, recap, secret):
    cave = add(campaign, "place", "Cave")
    chart = add(
        campaign, "map", "Chart", shared=True, pins=[{"record": cave.id, "x": 1, "y": 2, "secret": secret}]
    )
    assert reveals.unshared_subject(campaign, chart, "pins", 0) == cave
    reveals.reveal(campaign, *waiting(campaign, chart), share=True)
    assert seen(campaign, chart).fields["pins"] == [{"record": "Cave", "x": 1, "y": 2}]
    assert recap().endswith("- They found Cave on [[Chart]]") and not waiting(campaign, chart)
    campaign.undo()
    assert (campaign.record(cave.id), seen(campaign, chart).fields, recap()) == (cave, {}, "")


def test_a_relation_is_revealed_from_either_end(campaign, recap):
    zeus, athena = (add(campaign, "deity", name, shared=True) for name in ("Zeus", "Athena"))
    with campaign.edit("Relate") as edit:
        relations.add(edit, zeus.id, athena.id, "Parent")
    reveals.reveal(campaign, *waiting(campaign, athena))
    assert seen(campaign, zeus).fields["relations"] == [{"other": "Athena", "type": "Parent"}]
    assert recap().endswith("They learned of [[Zeus]]: parent of [[Athena]]")


def test_hiding_a_rivalry_hides_both_its_rows(campaign):
    ares = add(campaign, "deity", "Ares", shared=True)
    athena = add(campaign, "deity", "Athena", shared=True, rivals=[{"deity": ares.id}])
    change(campaign, ares, {"rivals": [{"deity": athena.id}]})
    reveals.reveal_row(campaign, ares.id, "rivals", 0, revealed=False)
    assert seen(campaign, ares).fields == seen(campaign, athena).fields == {}


def test_what_cannot_be_revealed_says_why(campaign):
    wolf = add(campaign, "creature", "Wolf", "Plain", tactics="> [!secret]\n> x", skills=[{"name": "Bite"}])
    for attempt, why in (
        (lambda: reveals.reveal_block(campaign, wolf.id, reveals.BODY, 2), "no secret"),
        (lambda: reveals.reveal_block(campaign, wolf.id, "tactics", 2), "GM’s alone"),
        (lambda: reveals.reveal_row(campaign, wolf.id, "skills", 0), "GM’s alone"),
        (lambda: reveals.reveal_row(campaign, wolf.id, "relations", 0), "no longer there"),
    ):
        with pytest.raises(UserError, match=why):
            attempt()
    assert records.find(campaign, "Wolf") == wolf


TAKING_BACK = {
    "made secret again": lambda campaign, well: change(campaign, well, body="> [!secret]\n> Odo dug it"),
    "commented out": lambda campaign, well: change(campaign, well, body="%%Odo%% dug it"),
    "edited away": lambda campaign, well: change(campaign, well, body="It is deep"),
    "hidden": lambda campaign, well: change(campaign, well, shared=False),
    "trashed": lambda campaign, well: change(campaign, well, trashed=True),
    "undone": lambda campaign, well: campaign.undo(),
}


@pytest.mark.parametrize("how", TAKING_BACK)
def test_a_reveal_that_is_taken_back_is_not_in_the_players_recap(campaign, how):
    well = add(campaign, "place", "Well", "> [!secret]\n> Odo dug it", shared=True)
    evening = game_sessions.start(campaign, None, [])
    reveals.reveal(campaign, *waiting(campaign, well))
    TAKING_BACK[how](campaign, campaign.record(well.id))
    game_sessions.end(campaign, evening.id)
    assert campaign.record(evening.id).body == ""


def test_the_recap_quotes_once_what_is_still_revealed_and_no_hidden_new_name(campaign, recap):
    odo = add(campaign, "character", "Odo")
    well = add(campaign, "place", "Well", "> [!secret]\n> [[Odo]] dug it.\n> He lies.")
    reveals.reveal(campaign, *waiting(campaign, well))
    change(
        campaign, campaign.record(well.id), body="> [!secret]\n> [[Odo]] dug it.\n\n> [!secret]\n> He lies."
    )
    reveals.reveal(campaign, waiting(campaign, well)[0])
    assert recap() == "## What happened\n\n- Odo dug it."
    change(campaign, odo, name="Otho")
    assert recap().endswith("- Odo dug it.")


@pytest.mark.parametrize("how", ["removed", "ticked secret", "its record hidden", "its map trashed"])
def test_a_pin_that_is_taken_back_is_not_in_the_players_recap(campaign, how):
    cave = add(campaign, "place", "Cave", shared=True)
    pin = {"record": cave.id, "x": 1, "y": 2, "secret": True}
    chart = add(campaign, "map", "Chart", shared=True, pins=[pin])
    evening = game_sessions.start(campaign, None, [])
    reveals.reveal(campaign, *waiting(campaign, chart))
    if how == "its record hidden":
        change(campaign, cave, shared=False)
    elif how == "its map trashed":
        change(campaign, campaign.record(chart.id), trashed=True)
    else:
        change(campaign, campaign.record(chart.id), {"pins": None if how == "removed" else [pin]})
    assert recaps.draft(campaign, campaign.record(evening.id))[1] == ""
