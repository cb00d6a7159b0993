from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from tests.helpers import add, change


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
    assert f"{target.name} took" in dice.effect.text() and gm.window.combat.referee.fight.turn != attacker.key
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


def test_a_forecast(gm):
    page = gm.sample("ionian-boar").open("The boar by night")
    gm.click("Forecast")
    gm.qtbot.waitUntil(page.results.isVisible, timeout=30_000)
    assert sum(bar.chance for bar in page.endings.bars) == 1 and len(page.falls.bars) == 4


def test_a_weapon_on_the_sheet_aims_at_the_target_in_a_fight_and_a_plan_finds_its_planner(gm):
    gm.sample("pantheon").command("plan_roll")
    assert gm.window.dice.loaded.title == "Ketil Plumbline, Plan Roll"
    gm.open("The lowest tide")
    gm.click("Start fight")
    gm.open("Wren")
    gm.click_row(gm.find("Weapons"), 1, 5)
    loaded = gm.window.dice.loaded
    assert (loaded.title, loaded.target.name) == ("Wren Tolliver, Dagger/Knife", "The Verdigris Warden")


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
