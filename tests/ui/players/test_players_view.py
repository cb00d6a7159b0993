import pytest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions, ledgers
from pantheon_desktop.campaign.players import players_campaign
from pantheon_desktop.campaign.players.player_edits import REFUSAL
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell.players import window
from tests.helpers import add, change, fields_of, id_of


def turn(gm):
    real = gm.campaign
    gm.press("F12")
    gm.qtbot.waitUntil(lambda: gm.window.is_filled)
    return real


def on_screen():
    return {widget for widget in QApplication.topLevelWidgets() if widget.isVisible()}


def test_one_key_hides_every_window_and_another_brings_them_back(gm):
    gm.sample("ionian-boar").open("Arges")
    gm.write(" Half a thought")
    gm.window.docks["Log"].setFloating(True)
    gm.command("history")
    before, widths = on_screen(), gm.window.navigator.width()
    turn(gm)
    assert on_screen() == {gm.window} and gm.window not in before
    gm.press("F12")
    assert gm.campaign.is_copy and gm.window.tabs.location == "record:settings"
    gm.press("Shift+F12")
    assert on_screen() == before and gm.window.navigator.width() == widths
    assert gm.page.binding.record.body.endswith("Half a thought")


def test_the_curtain_falls_before_anything_is_built(gm, monkeypatch):
    def fail(*_):
        shown.append(gm.window.grab().toImage())
        raise RuntimeError

    monkeypatch.setattr(players_campaign, "PlayersCampaign", fail)
    gm.sample("ionian-boar")
    shown = []
    for name in ("Arges", "The Silver Boar"):
        gm.open(name)
        with pytest.raises(RuntimeError):
            gm.window.run_command("turn_to_players")
        assert gm.window.grab().toImage() == shown[0] == shown[-1]
        gm.press("Shift+F12")
        assert gm.window.grab().toImage() != shown[0]


def test_making_a_hero_and_spending_glory(gm):
    gm.sample("ionian-boar")
    ledgers.award(gm.campaign, [id_of(gm.campaign, "Theron")], "glory", 40, "For not noticing the trap")
    real = turn(gm)
    gm.click("Spend for Theron")
    assert gm.dialog.entries.model().index(0, 2).data() == ""
    gm.click("Spend", gm.dialog)
    assert fields_of(real, "Theron")["glory"] == fields_of(gm.campaign, "Theron")["glory"] < 40
    gm.press("Escape")
    gm.click("Make a hero")
    gm.fill("Name", "Nea\n")
    gm.click("Roll the rest")
    gm.click("Finish")
    gm.page.find_text()
    gm.write("Born at sea. ")
    gm.window.bridge.flush()
    gm.write("Raised by seals.")
    gm.press("Shift+F12")
    hero = gm.record("Nea")
    assert gm.campaign is real
    assert (hero.shelf, hero.shared, hero.body) == ("party", True, "Born at sea. Raised by seals.")


def test_a_freeform_hero_is_made_on_their_sheet(gm):
    real = turn(gm.blank("freeform"))
    gm.press("Ctrl+G")
    gm.type("Nea\n")
    assert records.find(real, "Nea").shelf == "party"


def test_the_world_is_read_only_and_refused_typing_is_dropped(gm):
    gm.sample("ionian-boar")
    change(gm.campaign, gm.record("Theron"), body="Open %%shut%%")
    real = turn(gm)
    assert gm.open("Selene").body.isReadOnly() and gm.page.name.isReadOnly()
    gm.open("Theron").show_heading("")
    gm.write(" more")
    gm.press("Ctrl+1")
    assert (gm.window.banner.message.text(), gm.page.body.toPlainText()) == (REFUSAL, "Open")
    gm.press("Shift+F12")
    assert gm.campaign is real and gm.record("Theron").body == "Open %%shut%%"


def test_only_named_commands_run(gm):
    named = set(f"{window.READING} {window.WRITING}".split())
    assert named <= REGISTRY.keys()
    real = turn(gm.sample("ionian-boar"))
    gm.open("Theron")
    before = real.journal.position(), gm.window.tabs.location, on_screen()
    for command_id in REGISTRY.keys() - named:
        gm.window.run_command(command_id)
    for location in ("trash", "standing", "house-rules", f"past:{id_of(real, 'Game session 1')}"):
        gm.window.bridge.go(location)
    assert (real.journal.position(), gm.window.tabs.location, on_screen()) == before


def test_the_player_screen_stays_and_can_be_blanked(gm):
    gm.sample("ionian-boar").press("F7")
    screen = SCREEN_CONTROLLER.of(gm.window).screen
    turn(gm)
    gm.press("F9")
    assert screen.isVisible() and screen.is_blank


def test_closing_it_closes_the_campaign_and_shows_nothing(gm):
    path = turn(gm.sample("ionian-boar")).path
    gm.window.close()
    gm.settle()
    assert on_screen() == set()
    with Campaign.open(path) as reopened:
        assert reopened.writable


def test_in_the_past_it_shows_what_the_players_knew_then(gm):
    campaign = gm.sample("ionian-boar").campaign
    game_sessions.end(campaign, evening := game_sessions.start(campaign, None, []).id)
    change(campaign, gm.record("Arges"), shared=True)
    change(campaign, gm.record("Eos"), shared=False)
    before = on_screen() | {past := gm.window.open_past(evening)}
    past.run_command("turn_to_players")
    gm.qtbot.waitUntil(lambda: gm.window.is_filled)
    assert on_screen() == {gm.window}
    assert gm.campaign.read.named("Eos") and not gm.campaign.read.named("Arges")
    assert not gm.window.offers("guided_character")
    gm.press("Shift+F12")
    assert on_screen() == before and gm.campaign is campaign


def test_the_keys_that_hide_secrets_work_in_a_dialog_over_another(gm):
    gm.sample("ionian-boar").press("F7")
    screen = SCREEN_CONTROLLER.of(gm.window).screen
    gm.command("take_in_pencil")
    marks = gm.dialog
    gm.fill("Theron: Glory", "+5", marks)
    gm.press("Escape")
    question, before = QApplication.activeModalWidget(), on_screen()
    assert question.parentWidget() is marks
    gm.press("F9")
    assert screen.is_blank
    gm.press("F12")
    assert gm.campaign.is_copy and on_screen() == {gm.window, screen}
    gm.ready().press("Shift+F12")
    assert on_screen() == before and QApplication.activeModalWidget() is question


def test_the_keys_that_hide_secrets_work_in_the_palette(gm):
    gm.sample("ionian-boar").press("F7")
    screen = SCREEN_CONTROLLER.of(gm.window).screen
    gm.command("open_palette")
    assert QApplication.focusWidget() is gm.dialog.query
    gm.press("F9")
    assert screen.is_blank
    gm.press("F12")
    assert gm.campaign.is_copy and on_screen() == {gm.window, screen}


def test_a_character_who_is_only_a_story_shows_it_without_an_empty_sheet(gm):
    gm.blank("pantheon")
    odo = add(gm.campaign, "character", "Odo", "He keeps the mill.", shared=True)
    change(gm.campaign, odo, dict.fromkeys(odo.fields))
    turn(gm)
    page = gm.open("Odo")
    gm.qtbot.waitUntil(lambda: not page.form.isVisible())
    assert page.body.source() == "He keeps the mill."
