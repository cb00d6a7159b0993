import re

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLabel

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import attendance, evening, game_sessions, party_skills
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.ui.game_sessions.log_dock import LogDock
from tests.helpers import add, change


def run_the_boar(gm):
    gm.sample("ionian-boar").open("The Ionian Boar")
    gm.press("Ctrl+Shift+A")
    return gm.page


def words_on(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_the_page_fits_beside_the_docks_and_the_next_scene_is_one_click(gm):
    page = run_the_boar(gm)
    assert page.title.text() == "1 Selinus" and "You round the point" in page.text.reader.toPlainText()
    gm.click("Play this scene")
    assert gm.campaign.session_id and gm.record("1 Selinus").fields["played"]
    gm.click("Next scene")
    gm.click("Start fight")
    assert page.title.text() == "2 The forest" and not page.fight.isVisible()
    assert gm.window.size().toTuple() == (1280, 690)
    for part in (page.onward, page.text, page.ticks, page.party):
        assert page.rect().contains(QRect(part.mapTo(page, QPoint()), part.size()))
    for column in (page.text, page.ticks):
        assert column.widget().width() <= column.viewport().width()


def test_a_scene_can_be_read_without_playing_it_and_undo_goes_back_a_scene(gm):
    page = run_the_boar(gm)
    gm.click("Play this scene")
    gm.choose("Scenes", "3 The mountain")
    assert "Usually follows 2 The forest" in words_on(page.text)
    assert not gm.record("3 The mountain").fields.get("played")
    gm.click("Play this scene")
    gm.click("Next scene")
    gm.click("Next scene")
    assert page.title.text() == "2 The forest" and page.onward.text() == "Finish…"
    gm.command("undo")
    assert page.title.text() == "4 The lair and home"
    assert gm.restart().page.title.text() == "4 The lair and home"


@pytest.mark.parametrize("sample", ["ionian-boar", "pantheon"])
def test_every_skill_of_every_hero_is_loaded_in_four_keys(gm, sample):
    gm.sample(sample).press("Ctrl+Shift+A")
    heroes = gm.page.party.picker.heroes
    skills = party_skills.of(gm.campaign, heroes)
    assert len(skills) > 15
    for turn, skill in enumerate(skills):
        able = [at for at, attempt in enumerate(skill.attempts) if attempt]
        at = able[turn % len(able)]
        gm.press("F5")
        gm.type(f"{skill.code}{at + 1}")
        loaded = gm.window.dice.loaded
        assert loaded.own_record == heroes[at].id and skill.name.endswith(loaded.check.title)
        assert gm.window.dice.entry.hasFocus()


def test_enter_loads_the_best_and_wounds_change_who_that_is(gm):
    picker = run_the_boar(gm).party.picker
    gm.press("F5")
    gm.type("hunt")
    assert picker.hint.text().startswith("Hunt: Kallisto of Tegea is best")
    gm.type("\n")
    assert gm.window.dice.loaded.title == "Kallisto of Tegea, Hunt" and not picker.isVisible()
    change(gm.campaign, gm.record("Theron"), {"hunt": 6})
    change(gm.campaign, gm.record("Kallisto"), {"serious_wounds": 2})
    gm.press("F5")
    gm.type("hu\n")
    assert gm.window.dice.loaded.title == "Theron, Hunt"
    gm.press("F5")
    gm.type("hu9")
    assert picker.hint.text() == "There is no hero number 9."


def test_rumours_and_goals_are_ticked_in_place_and_the_recap_follows(gm):
    page = run_the_boar(gm)
    gm.click("Play this scene")
    adventure = gm.record("The Ionian Boar")
    rumour = gm.find("Selene lights the squid for us. No moon, no supper.")
    assert rumour.visibleRegion().isEmpty()
    gm.click("Rumours", page)
    place = rumour.mapTo(page, QPoint())
    gm.click(rumour)
    assert not rumour.visibleRegion().isEmpty() and rumour.mapTo(page, QPoint()) == place
    goal = gm.find(plain_words(adventure.fields["goals"][0]["name"]))
    gm.click(goal)
    gm.dialog.reject()
    assert not goal.isChecked()
    gm.click(goal)
    gm.click("Pay", gm.dialog)
    assert goal.isChecked() and gm.campaign.record(adventure.id).fields["goals"][0]["done"]
    gm.click("End session")
    assert gm.page is page and "• They heard: Selene lights" in page.text.reader.toPlainText()
    gm.click("Read the players’")
    assert "no supper" in page.text.reader.toPlainText() and "(true)" not in page.text.reader.toPlainText()


def test_the_page_outlives_its_scenes_and_its_adventure(gm):
    gm.blank("freeform")
    adventure = add(gm.campaign, "adventure", "<b>Bare</b>")
    gm.press("Ctrl+Shift+A")
    assert gm.page.where.text() == "No scenes yet" and "no party yet" in words_on(gm.page)
    scene = add(gm.campaign, "scene", "Only", cast=[{"who": "<i>Nobody", "wants": "<u>out"}])
    change(gm.campaign, scene, parent=adventure.id)
    gm.settle()
    assert "&lt;i&gt;Nobody" in words_on(gm.page) and "&lt;u&gt;out" in words_on(gm.page)
    records.change_all(gm.campaign, "Trash", [adventure.id], trashed=True)
    assert gm.page.title.text() == "No adventure to run"


def test_what_is_put_on_the_player_screen_is_in_the_recap(gm):
    run_the_boar(gm)
    gm.click("Play this scene")
    gm.open("Map of Ion")
    gm.command("show_to_players")
    gm.command("toggle_session")
    assert "They were shown [[Map of Ion]]" in gm.record("Game session 1").body


def test_the_past_shows_the_evening_and_refuses_to_play_it(gm):
    run_the_boar(gm)
    gm.click("Play this scene")
    gm.click("End session")
    gm.click("Start session")
    gm.press("Return")
    gm.click("Play this scene")
    gm.click("Next scene")
    gm.window.bridge.go(f"past:{gm.record('Game session 1').id}")
    then = gm.window.findChild(type(gm.window))
    then.run_command("run_adventure")
    then.tabs.page.onward.click()
    assert then.tabs.page.title.text() == "1 Selinus" and not then.campaign.session_id
    then.close()


def test_the_map_of_the_scenes_place_is_worked_on_without_leaving_the_page(gm):
    page = run_the_boar(gm)
    gm.click("Map", page)
    shown = gm.campaign.record(page.selection()[0])
    assert shown.kind == "map" and not page.text.isVisible()
    gm.click("Fog", page)
    gm.click("Hide all", page)
    assert gm.page is page and page.map.page.binding.record == gm.campaign.record(shown.id) != shown
    assert gm.window.size().toTuple() == (1280, 690)
    gm.click("Back to the scene")
    assert page.text.isVisible() and page.selection() == [page.scene.id]
    gm.click("Map", page)
    for one in gm.campaign.read.records(["map"]):
        change(gm.campaign, one, trashed=True)
    gm.settle()
    assert page.text.isVisible() and not page.map_button.isVisible()


def test_the_adventures_own_text_is_read_there_too(gm):
    page = run_the_boar(gm)
    gm.choose("Scenes", "The adventure’s own text")
    assert page.text.reader.binding.record.id == page.adventure.id
    gm.click("Play this scene")
    assert page.title.text() == "1 Selinus"


def test_things_and_silver_change_hands_there(gm):
    page = run_the_boar(gm)
    lamp = add(gm.campaign, "item", "Lamp", holder=page.text.resolved(page.scene).fields["place"])
    gm.command("use_purse")
    gm.dialog.reject()
    gm.choose("At the table", "Hand over")
    gm.dialog.what.setCurrentText("Selinus: Lamp")
    gm.dialog.to.setCurrentText(gm.record("Lykon").title)
    gm.click("Hand over", gm.dialog)
    assert gm.campaign.record(lamp.id).fields["holder"] == gm.record("Lykon").id and gm.page is page


def test_the_players_recap_names_hidden_scenes_only_when_asked(gm):
    gm.blank("agon-d6")
    adventure = add(gm.campaign, "adventure", "Errand", clues=[{"name": f"Ask [[Ione]] {n}"} for n in "abc"])
    for order, name in enumerate(("Ambush", "Betrayal", "Crossing"), 1):
        change(gm.campaign, add(gm.campaign, "scene", name, order=order), parent=adventure.id)
    gm.open("Errand")
    gm.command("run_adventure")
    for at in range(3):
        gm.click(gm.page.onward)
        evening.mark_heard(gm.campaign, adventure.id, "clues", at, True)
    assert gm.window.findChild(LogDock).model().index(0, 0).data() == "They heard: Ask Ione c"
    session = gm.campaign.session_id
    game_sessions.end(gm.campaign, session)
    gm.settle()
    gm.click("Read the players’")
    assert re.findall("## (.*)", gm.campaign.record(session).body) == ["What happened"]
    gm.click("Name the scenes, even those that are not shared")
    assert re.findall("## (.*)", gm.campaign.record(session).body) == ["Ambush", "Betrayal", "Crossing"]


def test_dice_that_were_refused_are_not_left_for_the_next_roll(gm):
    run_the_boar(gm)
    gm.choose("Scenes", "2 The forest")
    gm.press("F5")
    gm.type("hu2")
    entry = gm.window.focusWidget()
    gm.type("1 1 1 1 1 1 1 1 1 1 1 1 1 1")
    gm.press("Return")
    assert entry.text()
    gm.click("Start fight")
    assert not entry.text()


def test_unticking_one_clue_after_a_rename_takes_back_only_that(boar):
    ione = add(boar, "character", "Ione")
    clues = [{"name": "[[Ione]] lies"}, {"name": "[[Ione]] has the key"}]
    adventure, session = add(boar, "adventure", "Errand", clues=clues), game_sessions.start(boar, None, [])
    for at in range(2):
        evening.mark_heard(boar, adventure.id, "clues", at, True)
    change(boar, ione, name="The Traitor")
    evening.mark_heard(boar, adventure.id, "clues", 0, False)
    game_sessions.end(boar, session.id)
    recap = boar.record(session.id).body
    assert "Ione has the key" in recap and "lies" not in recap and "Traitor" not in recap


def test_the_play_menu_fits_a_small_screen_in_one_column(gm):
    gm.sample("ionian-boar")
    menu = next(action.menu() for action in gm.window.menuBar().actions() if action.text() == "&Play")
    menu.aboutToShow.emit()
    assert (
        300 < menu.sizeHint().height() < 720
        and len({menu.actionGeometry(a).x() for a in menu.actions()}) == 1
    )


def test_a_way_through_finds_its_skill_on_the_sheet_of_another_game():
    skills = [party_skills.PartySkill(name, "", ()) for name in ("Climb", "Dexterity modifier", "Stealth")]
    found = [party_skills.named_in(skills, approach) for approach in ("Sneak", "Throw", "Climb", "Reason")]
    assert [skill and skill.name for skill in found] == ["Stealth", "Dexterity modifier", "Climb", None]


def test_a_map_that_is_shared_as_it_is_shown_is_told_once(gm):
    gm.blank("freeform").command("toggle_session")
    gm.click("Start", gm.dialog)
    add(gm.campaign, "map", "Barrow")
    gm.open("Barrow")
    gm.command("show_to_players")
    gm.click("Share and show", gm.dialog)
    gm.command("toggle_session")
    assert gm.record("Game session 1").body == "## What happened\n\n- They learned of [[Barrow]]"


def test_a_scene_that_is_shown_as_it_is_played_is_only_a_heading(gm):
    scene = add(gm.blank("freeform").campaign, "scene", "Supper")
    evening.begin_scene(gm.campaign, scene.id)
    gm.open("Supper")
    gm.command("show_to_players")
    gm.click("Share and show", gm.dialog)
    gm.command("toggle_session")
    recaps = gm.record("Game session 1")
    assert recaps.body == recaps.fields["gm_recap"] == "## [[Supper]]"


def test_a_few_of_many_heroes_are_soon_ticked_and_the_unshared_are_pointed_out(gm):
    gm.blank("freeform")
    heroes = [add(gm.campaign, "character", f"Hero {n:02}", shared=n != 2, player="P") for n in range(30)]
    gm.command("toggle_session")
    dialog = gm.dialog
    gm.click("Untick all", dialog)
    assert not dialog.unnamed.text()
    for name in ("Hero 01", "Hero 02"):
        gm.tick(gm.row_named(dialog.present, name))
    assert dialog.unnamed.text().endswith("will not name them: Hero 02.")
    gm.click("Start", dialog)
    assert attendance.present(gm.campaign) == [hero.id for hero in heroes[1:3]]


def test_a_result_says_whose_it_is_once_another_roll_is_loaded(gm):
    gm.sample("ionian-boar").command("run_adventure")
    gm.press("F5")
    gm.type("hu2")
    gm.type("5\n")
    gm.press("F5")
    gm.type("or1")
    assert "The last roll: Lykon the Quiet, Hunt" in gm.window.dice.effect.text()


def test_the_recap_of_an_unfinished_adventure_leads_back_to_its_scene(gm):
    page = run_the_boar(gm)
    gm.click("Play this scene")
    stopped = page.title.text()
    gm.click("End session")
    assert page.title.text() != stopped
    gm.click("To the scene")
    assert (page.title.text(), page.onward.text(), gm.campaign.session_id) == (
        stopped,
        "Play this scene",
        None,
    )


def test_a_deadly_fight_says_so_beside_its_button(gm):
    page = run_the_boar(gm)
    assert not page.difficulty.isVisible()
    gm.choose("Scenes", "2 The forest")
    word, encounter = page.difficulty.word, gm.campaign.record(page.scene.fields["encounter"])
    gm.qtbot.waitUntil(lambda: word.text() in ("Easy", "Fair"), timeout=30_000)
    change(gm.campaign, encounter, {"foes": [{"who": gm.record("Arges").id, "count": 6}]})
    gm.qtbot.waitUntil(lambda: word.text() == "Deadly", timeout=60_000)
    assert word.isVisible() and "the party wins" in word.toolTip()
    gm.click("Start fight")
    assert not word.isVisible()
