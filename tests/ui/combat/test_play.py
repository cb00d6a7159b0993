import pytest
from PySide6.QtCore import QPoint

from pantheon_desktop.campaign.play import combat, standing
from pantheon_desktop.dice.sources import RandomDice
from tests.helpers import add, change


def roll_from_sheet(gm, name):
    rating = gm.find(name, gm.page)
    gm.click(rating, at=QPoint(rating.width() - 10, 12))


def fight_to_the_end(gm):
    for _ in range(400):
        if gm.window.combat.referee.is_decided():
            break
        gm.press("Return")
    gm.click("End")
    gm.click("End the fight", gm.dialog)
    assert gm.combatants() == [] and "round" in gm.campaign.read.log.latest(1)[0].text


def test_a_pantheon_fight_by_keyboard(gm):
    gm.sample("pantheon").open("Knives on the Tide Stair")
    gm.click("Start fight")
    dice = gm.window.dice
    attacker, target = dice.loaded.actor, dice.loaded.target
    gm.type(f"{dice.loaded.check.known + 6}\n")
    assert (
        f"{target.name} takes" in dice.effect.text() and gm.window.combat.referee.fight.turn != attacker.key
    )
    gm.press("Ctrl+Z")
    assert dice.loaded.actor.key == attacker.key
    gm.choose("Act", "Aim")
    assert any("Aiming" in line for line in gm.combatants())
    fight_to_the_end(gm)


def test_an_agon_fight_in_the_order_that_the_table_picks(gm):
    gm.sample("ionian-boar").open("Ambush in the canopy")
    gm.click("Start fight")
    gm.click_row(gm.window.combat.list, 3)
    gm.type("6 6 6 1 2 3\n")
    assert gm.combatants()[0].endswith("their turn")
    assert gm.combatants()[3:5] == ["Theron, Acted", "Children of the Forest ×4, Minor"]
    gm.choose("Harm", "Serious wound")
    assert gm.record("Kallisto").fields["serious_wounds"] == 1
    gm.window.dice.entry.setFocus()
    fight_to_the_end(gm)


def test_heal_offers_allies_and_the_gm_can_say_what_a_roll_is_for(gm):
    gm.sample("ionian-boar").open("The fight at the Moonpool")
    change(gm.campaign, gm.record("Theron"), {"light_wounds": 1})
    gm.click("Start fight")
    gm.choose("Act", "Heal")
    box = gm.window.dice.options.target
    assert box.currentText() == "Care for Theron"
    gm.type("7\n")
    assert gm.record("Theron").fields["light_wounds"] == 0 and "harm" not in gm.record("Arges").fields
    gm.choose("Act", "Orate")
    assert box.currentText() == "Plain test"
    box.setFocus()
    gm.press("Down")
    assert box.currentText() == "Attack Arges"
    gm.type("6\n")
    assert gm.record("Arges").fields["harm"] == 1


@pytest.mark.parametrize("command", ["hold_ceremony", "judge_act", "make_promise", "make_plea", "roll_wrath"])
def test_every_divine_dialog_offers_a_built_in_patron(gm, command):
    gm.sample("ionian-boar")
    add(gm.campaign, "character", "Nestor", player="P", patron="Hephaestus")
    gm.open("Nestor")
    gm.command(command)
    assert gm.dialog.god.currentText() == "Hephaestus"
    if command == "make_promise":
        gm.type("An anvil")
    gm.click("Roll", gm.dialog)
    assert standing.history(gm.campaign, gm.record("Nestor").id, gm.record("Hephaestus").id)


def test_a_freeform_fight_with_typed_initiative_and_a_stranger(gm):
    gm.blank("freeform")
    add(gm.campaign, "character", "Hero", player="P", rolls=[{"name": "Axe", "dice": "1d8+2"}])
    gm.choose("Add", "The party")
    gm.choose("Add", "Someone")
    gm.fill("Who", "Goblin", gm.dialog)
    gm.fill("Full hit points", "7\n", gm.dialog)
    gm.click_row(gm.window.combat.list, 1)
    gm.choose(gm.find("More", gm.window.combat), "Set initiative")
    gm.type("15\n")
    gm.click("Start")
    gm.type("3\n")
    assert gm.combatants() == ["Goblin, 7 of 7", "Hero, their turn, 7 of 10"]
    assert gm.record("Hero").fields["hit_points"] == 7
    fight_to_the_end(gm)


def test_five_heroes_and_six_foes_fit_a_small_screen(gm):
    gm.sample("pantheon")
    for name in "DE":
        add(gm.campaign, "character", name, player="P")
    gm.open("Knives on the Tide Stair")
    gm.click("Start fight")
    combat.add_record(gm.campaign, gm.record("Hired bravo").id, RandomDice(), 2)
    dice, view = gm.window.dice, gm.window.combat.list
    gm.type(f"{dice.loaded.check.known + 6}\n")
    gm.click_row(view, next(at for at, line in enumerate(view.lines) if line.foe))
    assert (len(view.lines), view.verticalScrollBar().maximum()) == (11, 0)
    assert dice.chart.isHidden() and "succeeds" in dice.odds.text()
    assert gm.window.size().toTuple() == (1280, 690)


def test_a_roll_shows_its_sources_and_fate_warns_before_it_retires(gm):
    gm.sample("ionian-boar")
    change(gm.campaign, gm.record("Kallisto"), {"fate": 8, "light_wounds": 1})
    gm.open("Kallisto")
    roll_from_sheet(gm, "Aim")
    dice = gm.window.dice
    assert dice.explanation.text() == "5 skill + 1 trait + 1 patron − 1 wounds" and len(dice.chart.bars) == 9
    gm.type("2\n")
    gm.choose(gm.find("Fate", dice), "Add a 5")
    assert (dice.result.outcome.words, gm.record("Kallisto").fields["fate"]) == ("Yes, but", 9)
    gm.choose(gm.find("Fate", dice), "Reroll the pool (this point retires Kallisto")
    gm.type("7\n")
    assert gm.record("Kallisto").fields["status"] == "Retired" and gm.find("Ending")
    assert [entry.text for entry in gm.campaign.read.log.latest() if entry.topic == "roll"] == [
        "Kallisto of Tegea, Aim: 7 yes, and"
    ]


def test_a_graded_test_and_free_notation(gm):
    gm.sample("pantheon").open("Wren")
    roll_from_sheet(gm, "Strength")
    dice = gm.window.dice
    assert "falls to Ketil Plumbline" in dice.explanation.text()
    dice.options.modifier.setValue(-2)
    dice.options.grade.setFocus()
    gm.press("Down")
    dice.entry.setFocus()
    gm.type("8\n")  # Strength 2 and a 6: the modifier is the GM's to add
    assert "Luck test" in dice.effect.text()
    gm.type("6 3\n")
    assert dice.result.outcome.words == "Success"
    gm.type("2d6+\n")
    assert "At the end" in dice.effect.text()
    gm.type("3d1+4\n")
    assert gm.window.docks["Log"].widget().listing.rows[0] == "3d1+4: 7"


def test_glory_is_awarded_and_spent(gm):
    gm.sample("ionian-boar").command("award_party")
    gm.dialog.award.amount.setValue(4)
    gm.type("The tusks\n")
    gm.open("Theron")
    gm.click("Award or spend")
    gm.click("Spend", gm.dialog)
    assert [gm.record("Theron").fields[key] for key in ("insight", "glory")] == [3, 1]
    assert gm.dialog.entries.model().index(1, 2).data() == "The tusks"


def test_teamwork_over_two_turns(gm):
    gm.sample("pantheon").command("teamwork")
    dialog = gm.dialog
    gm.tick(dialog.helpers.model().index(1, 0))
    for faces, told in (("6 3", "Total 5: not yet"), ("4 5", "Total 6: not yet")):
        dialog.dice.setText(faces)
        gm.click(dialog.ok)
        assert told in dialog.story.text()
        gm.tick(dialog.helpers.model().index(2, 0))
    dialog.dice.setText("1")
    dialog.step_away("Wren Tolliver")
    assert "The effort fails" in gm.campaign.read.log.latest(1)[0].text


def test_a_forecast(gm):
    page = gm.sample("ionian-boar").open("The boar by night")
    gm.click("Forecast")
    gm.qtbot.waitUntil(page.results.isVisible, timeout=30_000)
    assert sum(bar.chance for bar in page.endings.bars) == 1 and len(page.falls.bars) == 4


def test_from_nothing_to_a_world_and_its_champions(gm):
    gm.launcher.welcome()
    gm.click("New campaign")
    gm.type("Winter: part 1\n")
    gm.ready().click("Make a world")
    gm.page.players.setValue(2)
    gm.settle()
    gm.fill("Name of god 0", "Own God")
    gm.fill("Player 1", "First seat")
    before = dict(gm.page.world)
    gm.click("Reroll unlocked")
    assert gm.page.world["god 0"] == before["god 0"] and gm.page.world != before
    gm.click("Accept this world")
    assert (gm.window.tabs.bar.count(), gm.page.name.text()) == (3, "Own God’s champion")
    real = gm.campaign
    gm.press("F12")
    assert gm.ready().campaign is not real and gm.page.name.text() == "Own God’s champion"
    gm.fill("Real dice for Species", "4\n")
    gm.click("Lock Species")
    gm.click("Finish")
    assert gm.dialog.heading.text() == "This hero is not complete" and not real.read.records(["party"])
    gm.click("Roll the rest", gm.dialog)
    gm.click("Finish")
    gm.press("Shift+F12")
    gm.open(real.read.records(["party"])[0].name)
    [hero] = gm.campaign.read.records(["party"])
    assert (hero.fields["species"], hero.fields["player"], hero.fields["god"]) == (
        "Dwarf",
        "First seat",
        gm.record("Own God").id,
    )
    assert gm.page.sheet.id == "pantheon-character" and "champion" not in hero.name


def test_an_agon_hero_step_by_step(gm):
    gm.blank("agon-d6").press("Ctrl+G")
    gm.fill("Take a die from", "grace\n")
    assert "rule broken" in gm.page.summary.text()
    gm.fill("And give it to", "might\n")
    gm.fill("One die to", "Might\n")
    gm.click("Finish")
    gm.click("Finish anyway", gm.dialog)
    assert (gm.find("Grace").number, gm.find("Might").number) == (2, 5)


def test_house_rules_change_the_game_and_the_reference(gm):
    gm.sample("pantheon").navigate("House rules")
    gm.fill("Health for each point of Endurance", "3\n")
    weapons = gm.page.settings["pantheon.weapons"]
    gm.click(weapons.unfold)
    gm.click_row(weapons.editor, weapons.editor.model().rowCount() - 1)
    gm.type("Oar\n")
    gm.restart().open("Wren")
    assert gm.find("Health").text() == "6" and gm.campaign.rules.row("pantheon.weapons", "oar")
    gm.press("F1")
    assert "Health for each point of Endurance (house rule): 3" in gm.page.text.toPlainText()
    gm.navigate("House rules")
    gm.click(gm.page.settings["pantheon.health_factor"].reset)
    assert gm.campaign.rules.number("pantheon.health_factor") == 2


def test_an_offence_from_the_grid_leads_to_wrath_and_to_a_pleased_rival(gm):
    gm.sample("ionian-boar").navigate("Standing with the gods")
    page = gm.page
    selene = [god.name for god in page.model.gods].index("Selene")
    gm.click_row(page.grid, 0, selene)
    gm.click("Act", page)
    act = gm.dialog
    act.kind.setCurrentText("Displeasing")
    assert [bar.label for bar in act.chart.bars] == ["2", "3", "4", "5", "6", "7", "9"]
    gm.fill("Real dice", "1 1\n", act)
    gm.click("Roll the wrath…", act)
    gm.fill("Real dice", "2 3\n", gm.dialog)
    gm.click("Done", gm.dialog)
    gm.click("This may please Poseidon…", act)
    gm.fill("Real dice", "6 5\n", gm.dialog)
    kallisto = gm.record("Kallisto")
    assert standing.values(kallisto)[gm.record("Poseidon").id] == 10 and kallisto.fields["afflictions"] == [
        "Branded"
    ]
    assert page.model.index(0, selene).data() == "2 scorned"
    assert "2 Boedromion 412 · dice 1 1" in page.story.toPlainText()


def test_a_ceremony_a_promise_and_a_plea_whose_aid_reaches_the_dock(gm):
    gm.sample("ionian-boar").open("Selene")
    gm.choose("More", "Hold a ceremony")
    assert (
        gm.dialog.house.currentText() == "Temple of Selene (temple)"
        and "+2 would take" in gm.dialog.advice.text()
    )
    gm.fill("Real dice", "6 6  1 1  1 1 1  1 1\n", gm.dialog)
    gm.press("Return")
    assert standing.values(gm.record("Kallisto"))[gm.record("Selene").id] == 13
    gm.open("Kallisto")
    gm.click("Promise…")
    gm.click("Keep it", gm.dialog)
    gm.press("Return")
    assert gm.find("Promises").model().index(0, 2).data() == "Kept"
    gm.open("Wolves on the scree")
    gm.click("Start fight")
    gm.command("make_plea")
    gm.dialog.god.setCurrentText("Selene")
    gm.fill("Real dice", "3\n", gm.dialog)
    gm.press("Return")
    assert "+ 1 divine aid" in gm.window.dice.explanation.text()
    gm.click("Next day")
    gm.press("Return")
    assert gm.campaign.stamp == {"date": "3 Boedromion 412"}


def test_a_weapon_on_the_sheet_aims_at_the_target_in_a_fight_and_a_plan_finds_its_planner(gm):
    gm.sample("pantheon").command("plan_roll")
    assert gm.window.dice.loaded.title == "Ketil Plumbline, Plan Roll"
    gm.open("The lowest tide")
    gm.click("Start fight")
    gm.open("Wren")
    gm.click_row(gm.find("Weapons"), 1, 5)
    loaded = gm.window.dice.loaded
    assert (loaded.title, loaded.target.name) == ("Wren Tolliver, Dagger/Knife", "The Verdigris Warden")


def test_slips_at_the_dice_box_cost_nothing(gm):
    gm.sample("ionian-boar").open("The fight at the Moonpool")
    gm.click("Start fight")
    dice = gm.window.dice
    gm.type("17\n")
    assert "cannot give 17" in dice.effect.text()
    gm.type("4\n9")
    gm.press("Ctrl+Z")
    assert (dice.entry.text(), gm.record("Kallisto").fields["light_wounds"]) == ("", 1)
    gm.choose(gm.find("Fate", dice), "Reroll")
    gm.type("6")
    assert "Kallisto" in dice.heading.title


def test_the_dead_take_no_turns(gm):
    gm.sample("ionian-boar").open("The fight at the Moonpool")
    gm.click("Start fight")
    change(gm.campaign, gm.record("Lykon"), {"status": "Dead"})
    gm.click("Next")
    assert gm.combatants()[1:3] == ["Lykon the Quiet, Dead", "Melanthe, their turn"]


def test_half_a_name_adds_the_match_to_the_fight_and_not_a_stranger(gm):
    gm.sample("ionian-boar").command("add_combatant")
    gm.settle()
    gm.type("Arg\n")
    gm.click("Add", gm.dialog)
    assert [who.name for who in gm.window.combat.referee.fight.combatants] == ["Arges"]
    gm.command("add_combatant")
    gm.type("Arg")
    for key in ("Down", "Return"):
        gm.press(key)
    gm.click("Add", gm.dialog)
    assert {who.name for who in gm.window.combat.referee.fight.combatants} == {"Arges", "Arg"}


def test_the_keyboard_keeps_its_place_on_pages_that_are_made_afresh(gm):
    gm.blank("pantheon")
    gm.find("Epoch, for rolled names").setFocus()
    gm.press("Tab")
    assert gm.find("Make a world").hasFocus()
    gm.press("Space")
    gm.find("Reroll god 1").setFocus()
    names = {gm.page.world["god 1"].name}
    for _ in range(5):
        gm.press("Space")
        names.add(gm.page.world["god 1"].name)
    assert gm.find("Reroll god 1").hasFocus() and len(names) > 2
