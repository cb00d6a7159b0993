"""Paying an adventure's goals."""

import pytest
from PySide6.QtWidgets import QLabel

from pantheon_desktop.campaign.play import things
from tests.helpers import add, fields_of


def open_goal(gm, **goal):
    gm.blank("pantheon")
    add(gm.campaign, "character", "Wren", player="Ann")
    add(gm.campaign, "item", "Key")
    add(gm.campaign, "adventure", "Heist", goals=[{"name": "Get in", **goal}])
    gm.open("Heist")
    gm.command("pay_goal")
    return gm.dialog


@pytest.mark.parametrize(
    ("goal", "picks"), [({}, 1), ({"prize": "A friend"}, 0), ({"prize": "A friend", "reward": 2}, 2)]
)
def test_a_goal_pays_what_it_says(gm, goal, picks):
    dialog = open_goal(gm, **goal)
    assert dialog.prize.isVisible() == ("prize" in goal) and not dialog.gives_items.isVisible()
    gm.click("Pay", dialog)
    assert fields_of(gm.campaign, "Wren").get("skill_picks", 0) == picks


@pytest.mark.parametrize("is_ticked", [False, True])
def test_an_item_that_a_goal_wins_reaches_the_party_only_if_the_gm_says_so(gm, is_ticked):
    dialog = open_goal(gm, prize="The [[Key]]")
    if is_ticked:
        gm.click(dialog.gives_items)
    gm.click("Pay", dialog)
    key, party = gm.record("Key"), things.party(gm.campaign)
    assert key.shared == bool(party and things.is_known(key, party.id)) == is_ticked
    gm.campaign.undo()
    assert not gm.record("Key").shared and not gm.record("Heist").fields["goals"][0].get("done")


def test_the_ledger_gives_a_goal_in_plain_words(gm):
    gm.click("Pay", open_goal(gm, name="Find the [[Key]]"))
    (entry,) = gm.campaign.read.log.about(gm.record("Wren").id, "ledger")
    assert entry.data["reason"] == "Find the Key"


def test_a_short_prize_is_not_broken_across_lines_on_the_evenings_page(gm):
    open_goal(gm, prize="The Swan Helmet").reject()
    gm.command("run_adventure")
    assert any("The\xa0Swan\xa0Helmet" in label.text() for label in gm.page.ticks.findChildren(QLabel))
