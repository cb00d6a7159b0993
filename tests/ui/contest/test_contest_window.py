"""Clocks, the race on Home and the world's turn, with the mouse and the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel

from pantheon_desktop.campaign import clocks
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.play import adventures, game_sessions
from pantheon_desktop.campaign.world import turns
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.ui.core.bridge import HOME
from tests.campaign.contest.test_contest import start_contest
from tests.helpers import add, change


def home(gm):
    gm.window.bridge.go(HOME)
    gm.settle()
    return " ".join(label.text() for label in gm.page.findChildren(QLabel) if label.isVisible())


def end_a_session(gm):
    game_sessions.start(gm.campaign, None, [])
    gm.command("toggle_session")


def test_a_campaign_without_them_shows_neither_clocks_nor_a_turn(gm):
    words = home(gm.blank("freeform")).lower()
    assert "contest" not in words and "clock" not in words and "milestone" not in words
    end_a_session(gm)
    assert not gm.window.findChildren(QDialog)


def test_a_clock_is_added_ticked_and_turned_back(gm):
    add(gm.blank("freeform").campaign, "faction", "Guild")
    gm.open("Guild")
    gm.command("add_clock")
    gm.fill("Name", "The coup\n", gm.dialog)
    for _ in range(3):
        gm.click("The coup")
    gm.find("The coup").setFocus()
    gm.press("-")
    assert "2 of 4 · secret" in home(gm)
    gm.choose("More for The coup", "Share it")
    assert [(one.clock.count, one.clock.secret) for one in clocks.all_clocks(gm.campaign)] == [(2, False)]


def test_ending_a_session_offers_a_turn_to_change_and_accept(gm):
    start_contest(gm.blank("pantheon").campaign)
    end_a_session(gm)
    gm.click("Bless a nation", gm.dialog)
    gm.click("Roll the turn", gm.dialog)
    gm.click("Reroll scheme 0")
    gm.choose("Die 1 of scheme 0", "6")
    gm.click("Keep fortune 0")
    gm.choose("Change scheme 0", "Reword")
    gm.fill("The news of scheme 0", "The duke has a new hat.\n")
    gm.click("Accept the turn")
    body = gm.page.binding.record.body
    assert "> The duke has a new hat." in body and "Leaning is now +1" in body and "Wealth" not in body
    assert "Vex managed to buy the court in Ion" in home(gm)
    gm.command("undo")
    assert "managed to" not in home(gm) and gm.record("Ion").fields["nobility"] == 4


def test_old_milestones_carry_over_and_the_sixth_is_a_victory(gm):
    campaign = gm.blank("pantheon").campaign
    add(campaign, "nation", "Ion")
    add(campaign, "character", "Vex")
    change(campaign, campaign.settings_record, {"goal": "Find the bell", "progress": 3})
    assert "3 of 6 milestones" in home(gm)
    gm.click("Milestones reached")
    gm.click("Start the contest…")
    gm.tick(gm.row_named(gm.dialog.champions, "Vex"))
    gm.click("Start", gm.dialog)
    gm.choose(f"More for {race.schemes(campaign)[0].clock.name} in Ion", "The heroes have foiled it")
    assert "5 of 6 milestones" in home(gm) and "Victory" not in home(gm)
    gm.command("award_milestone")
    gm.fill("What it was", "Rang the bell\n", gm.dialog)
    assert "Victory" in home(gm) and "Rang the bell" in home(gm)


def test_a_scheme_and_then_the_threat_become_adventures_that_stop_them(gm):
    campaign = start_contest(gm.blank("pantheon").campaign)

    def accept_and_finish():
        gm.window.bridge.run(gm.page.accept)
        (made,) = (
            one for one in campaign.read.records(["adventure"]) if one.fields.get("progress") != "Finished"
        )
        assert made.title in home(gm)
        adventures.finish(campaign, made.id, [])

    home(gm)
    gm.choose("More for Buy the court in Ion", "Make an adventure")
    accept_and_finish()
    assert "Foiled Vex’s scheme to buy the court in Ion" in home(gm)
    turns.play_several(campaign, 100, RandomDice(1))
    assert "Last chance" in home(gm)
    gm.click("Make the last adventure")
    accept_and_finish()
    assert "Victory" in home(gm)


def test_a_campaign_with_nations_alone_gets_rolled_rivals_in_one_undo_step(gm):
    add(gm.blank("freeform").campaign, "nation", "Orm")
    gm.command("start_contest")
    gm.click("Start", gm.dialog)
    assert len(race.schemes(gm.campaign)) == 3
    gm.campaign.undo()
    assert not gm.campaign.read.count("character")


def test_finishing_an_adventure_says_that_it_foils_a_scheme(gm):
    campaign = start_contest(gm.blank("pantheon").campaign)
    add(campaign, "adventure", "Plot", foils=race.schemes(campaign)[0].champion.id)
    gm.open("Plot")
    gm.click("Finish…")
    assert any("foils the scheme of Vex" in label.text() for label in gm.dialog.findChildren(QLabel))


def test_home_needs_no_sideways_scrolling_whatever_the_names(gm):
    campaign = start_contest(gm.blank("pantheon").campaign)
    long = "of the Seven Free Marches Beyond the Winter Mountains and the Sea"
    plot = add(campaign, "adventure", "Plot", foils=race.schemes(campaign)[0].champion.id)
    add(campaign, "faction", "Guild", clocks=[{"name": f"The fall {long}", "size": 6}] * 3)
    add(campaign, "character", "Hero", player="Ann")
    race.begin_war(campaign, *(nation.id for nation in campaign.read.records(["nation"])))
    for record in campaign.read.records(["nation", "faction", "character", "party", plot.shelf]):
        change(campaign, record, name=f"{record.name} {long}")
    turns.play_several(campaign, 3, RandomDice(1))
    gm.window.resize(1280, 720)
    home(gm)
    assert gm.window.width() == 1280
    assert gm.page.scroll_area.horizontalScrollBar().maximum() == 0


def test_the_navigator_cannot_be_squeezed_out_of_use(gm):
    window = gm.blank("freeform").window
    window.resizeDocks([window.docks["Navigator"]], [70], Qt.Orientation.Horizontal)
    gm.settle()
    assert window.navigator.width() >= 170
