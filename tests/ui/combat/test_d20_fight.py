import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import aftermath, combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.belongings import HOLDER
from tests.audience.world import picture
from tests.d20 import use_d20_sheets
from tests.d20_fights import add_imp, add_lair, in_order
from tests.helpers import add, change
from tests.ui.driver import LEFT


@pytest.fixture
def lair(gm):
    gm.blank("freeform")
    add_lair(use_d20_sheets(gm.campaign))
    gm.open("The sunken lair")
    gm.click("Start fight")
    in_order(gm.campaign, "Maren Ashdown", "Isolde", "Fen Wyrm", "Brannock", "Tobin")
    choose(gm, "Fen Wyrm")
    gm.window.combat.list.choose(fight(gm).turn)
    return gm


def fight(gm):
    return gm.window.combat.referee.fight


def who(gm, name):
    return next(c for c in fight(gm).combatants if c.name == name)


def turn(gm):
    return fight(gm).find(fight(gm).turn).name


def choose(gm, name):
    gm.click_row(gm.window.combat.list, fight(gm).combatants.index(who(gm, name)))


def click_roll(gm, after, words):
    """Click the first such words that follow a name in the stat block."""
    block = gm.window.combat.pane.block
    cursor = block.document().find(words, block.document().find(after))
    cursor.setPosition(cursor.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
    block.setTextCursor(cursor)
    block.ensureCursorVisible()
    QTest.mouseClick(block.viewport(), LEFT, pos=block.cursorRect(cursor).center())
    gm.settle()


@pytest.mark.parametrize(("is_die", "keys", "left"), [(False, "19\n11\n", 157), (True, "13\n5\n", 160)])
def test_an_ordinary_attack_with_real_dice_takes_at_most_six_keys(lair, is_die, keys, left):
    lair.window.dice.real_dice.setChecked(is_die)
    lair.type(keys)
    assert len(keys) <= 6
    assert (lair.record("Fen Wyrm").fields["hit_points"], turn(lair)) == (left, "Isolde")


def test_undo_takes_back_the_damage_and_then_the_hit(lair):
    dice = lair.window.dice
    lair.type("266\n")
    assert "cannot make 266" in dice.effect.text()
    lair.type("26\n")
    assert (dice.loaded.check.dice_label, dice.options.grade.currentText()) == ("2d8 + 3", "Critical")
    lair.type("15\n")
    lair.press("Ctrl+Z")
    assert dice.loaded.check.dice_label == "2d8 + 3" and "hit_points" not in lair.record("Fen Wyrm").fields
    lair.press("Ctrl+Z")
    assert dice.loaded.title == "Maren Ashdown, Longbow"


def test_a_wyrm_and_six_imps_against_four_heroes_for_three_rounds(lair):
    gm, dock, dice = lair, lair.window.combat, lair.window.dice
    controls = [
        dock.list,
        dock.next,
        dock.pane,
        dice.entry,
        *(gm.find(name, dock) for name in ("Act", "Harm")),
    ]

    def places():
        return [QRect(widget.mapTo(gm.window, QPoint()), widget.size()) for widget in controls]

    first = places()
    assert gm.window.minimumSizeHint().width() <= 1280 and gm.window.height() == 690
    gm.type("19\n11\n")

    # An area spell, from the stat block. Five imps fall, and the wyrm's save halves it.
    click_roll(gm, "Blaze", "8d6")
    gm.type("24")
    gm.click("Tick all: Opponents", gm.dialog)
    gm.click("Bog imp 6", gm.dialog)
    gm.fill("Save of Fen Wyrm", "15", gm.dialog)
    gm.click("Apply", gm.dialog)
    assert sum("Down" in line for line in gm.combatants()) == 5
    assert gm.record("Fen Wyrm").fields["hit_points"] == 145
    assert gm.record("Isolde").fields["spell_slots"][1]["used"] == 1

    gm.choose("Act", "Mud (1 use left)")
    gm.type("40")
    gm.click("Tobin", gm.dialog)
    gm.fill("Save of Brannock", "y\n3\n", gm.dialog)
    assert [gm.record(name).fields["hit_points"] for name in ("Brannock", "Tobin")] == [70, 50]

    # A legendary action, out of turn.
    assert turn(gm) == "Brannock"
    choose(gm, "Fen Wyrm")
    gm.choose("Act", "Tail attack (3 legendary actions left)")
    choose(gm, "Isolde")
    gm.type("20\n14\n")
    assert gm.record("Isolde").fields["hit_points"] == 46 and "2 legendary" in gm.combatants()[2]
    assert dice.loaded.title == "Brannock, Axe"

    choose(gm, "Fen Wyrm")
    gm.choose(gm.find("More", dock), "Add a condition")
    gm.type("Restrained")
    gm.dialog.turns.setValue(1)
    gm.click("Add", gm.dialog)
    assert dock.pane.conditions.text().startswith("Restrained, for 1 more turn. Bound")
    assert "with advantage" in dice.explanation.text()

    dice.entry.setFocus()
    while fight(gm).round <= 3:
        gm.type("\n" if dice.loaded.actor.side == "party" or dice.loaded.actor.landed else "16\n")
        assert places() == first and not dock.referee.is_decided()
    told = [entry.text for entry in gm.campaign.read.log.latest(200)]
    assert {"Round 3 begins", "“Restrained” ends for Fen Wyrm"} <= set(told)
    assert sum(text.startswith("Fen Wyrm attacked") and "Claw" in text for text in told) == 4
    assert any("Fen Wyrm’s Mud" in text and "recharge" in text for text in told)


def test_the_stat_block_comes_with_a_defence_and_goes_with_the_fight(lair):
    pane = lair.window.combat.pane
    assert pane.isVisible() and "Longbow" in pane.block.toPlainText()
    change(lair.campaign, lair.record("Maren Ashdown"), name="Maren the Grey")
    lair.settle()
    assert pane.block.toPlainText().startswith("Maren the Grey")
    click_roll(lair, "Club", "1d4")
    assert lair.window.dice.loaded.title == "Maren the Grey, Club damage"
    lair.command("end_fight")
    lair.click("End the fight", lair.dialog)
    assert not pane.isVisible() and not combat.load(lair.campaign).fight.combatants
    lair.sample("pantheon").command("add_party")
    assert not lair.window.combat.pane.isVisible()


def test_a_roar_offers_its_condition_and_leaves_the_attacks_to_come(lair):
    actions = [
        {"name": "Fury", "text": "It can use its Roar. It then makes two attacks."},
        {"name": "Roar", "save": "DC 14 Wisdom", "text": "Those who fail are frightened."},
        {"name": "Bite", "to_hit": 10, "damage": "2d10"},
    ]
    change(lair.campaign, lair.record("Fen Wyrm"), {"actions": actions})
    in_order(lair.campaign, "Fen Wyrm")
    lair.choose("Act", "Roar")
    lair.fill("Save of Tobin", "14", lair.dialog)
    lair.fill("Save of Isolde", "13", lair.dialog)
    lair.click("Apply", lair.dialog)
    assert [c.name for c in fight(lair).combatants if c.has("Frightened")] == ["Isolde"]
    assert lair.window.dice.loaded.title == "Fen Wyrm, Bite"


def test_the_list_of_conditions_is_among_the_house_rules_which_fit_the_window(gm):
    gm.blank("freeform").navigate("House rules")
    gm.click("d20 fights")
    gm.click("Show and edit the 17 rows")
    assert gm.page.settings["fights.conditions"].editor.isVisible()
    assert gm.page.scroll_area.horizontalScrollBar().maximum() == 0


def test_a_stranger_is_given_a_defence_to_hit(lair):
    lair.command("add_combatant")
    lair.dialog.who.setText("Toad")
    lair.dialog.figures["armour_class"].setValue(12)
    lair.click("Add", lair.dialog)
    choose(lair, "Toad")
    assert lair.window.dice.explanation.text().endswith("against armour class 12")


def arm(gm, name, **action):
    change(gm.campaign, gm.record(name), {"actions": [{"name": "Sting", "to_hit": 5} | action]})
    gm.settle()
    choose(gm, name)
    click_roll(gm, "Attacks", "Sting")
    choose(gm, "Fen Wyrm")


def test_a_save_that_rides_on_an_attack_is_asked_for_after_the_damage_and_takes_no_turn(lair):
    text = "If this fells them, they are paralysed. On a failed save they are poisoned."
    arm(lair, "Maren Ashdown", damage="1d8", save="DC 11 Constitution, 2d8 poison, half", text=text)
    lair.type("20\n")
    assert QApplication.activeModalWidget() is None
    lair.type("6\n")
    dialog = QApplication.activeModalWidget()
    assert (dialog.amount.text(), dialog.kinds.text(), dialog.difficulty.value()) == ("2d8", "poison", 11)
    assert dialog.condition.currentText() == "Poisoned"
    dialog.amount.setText("9")
    lair.type("11\n")
    assert (lair.record("Fen Wyrm").fields["hit_points"], turn(lair)) == (168 - 6 - 4, "Isolde")
    assert who(lair, "Fen Wyrm").conditions == []


@pytest.mark.parametrize(("total", "is_asked"), [("20", True), ("9", False)])
def test_an_attack_without_damage_asks_for_its_save_only_on_a_hit(lair, total, is_asked):
    arm(lair, "Maren Ashdown", save="DC 12 Strength")
    lair.type(f"{total}\n")
    assert (QApplication.activeModalWidget() is not None) == is_asked


def test_a_spell_without_dice_is_cast_by_its_name(lair):
    change(lair.campaign, lair.record("Isolde"), {"spells": [{"name": "Veil", "level": 1}]})
    choose(lair, "Isolde")
    click_roll(lair, "Spells", "Veil")
    assert lair.record("Isolde").fields["spell_slots"][0]["used"] == 1


def test_no_page_scrolls_sideways_beside_the_stat_block(lair):
    lair.window.resize(1280, 720)
    kinds = ("note", "place", "deity", "nation", "item", "adventure", "faction", "session")
    for name in ("The sunken lair", "Isolde", "Fen Wyrm", *(add(lair.campaign, k, k).name for k in kinds)):
        lair.open(name)
        assert lair.window.tabs.page.scroll_area.horizontalScrollBar().maximum() == 0, name
    lair.press("Alt+Home")
    assert lair.window.tabs.page.scroll_area.horizontalScrollBar().maximum() == 0


def test_enter_goes_from_an_area_spells_total_to_the_opponents(lair):
    choose(lair, "Isolde")
    click_roll(lair, "Spells", "Blaze")
    lair.type("28\n ")
    ticks = QApplication.activeModalWidget().ticks
    assert {c.side for c in fight(lair).combatants if ticks[c.key].isChecked()} == {"foes"}


def test_an_encounter_is_not_forecast_again_for_a_blow_but_is_for_other_foes(lair, monkeypatch):
    forecast, played = lair.window.tabs.page.forecast, []
    monkeypatch.setattr(forecast.task, "start", lambda *given: played.append(given))
    forecast.play()
    lair.window.dice.entry.setFocus()
    lair.type("19\n11\n")
    forecast._timer.timeout.emit()
    assert len(played) == 1 and lair.record("Fen Wyrm").fields["hit_points"] == 157
    change(lair.campaign, lair.record("The sunken lair"), {"foes": [{"who": lair.record("Fen Wyrm").id}]})
    forecast._timer.timeout.emit()
    assert len(played) == 2


def test_a_total_that_was_refused_does_not_wait_for_the_next_turn(lair):
    lair.type("99\n")
    lair.press("Ctrl+J")
    assert (turn(lair), lair.window.dice.entry.text()) == ("Isolde", "")


def test_the_block_names_decimals_and_leaves_out_spent_temporary_hit_points(lair):
    change(lair.campaign, lair.record("Maren Ashdown"), {"temporary_hit_points": 0})
    lair.settle()
    text = lair.window.combat.pane.block.toPlainText()
    assert "Torch (×5, weight 1.5, load 7.5)" in text and "Temporary" not in text


@pytest.mark.parametrize(
    ("keys", "name"), [("Pois\n\n", "Poisoned"), ("prone\n", "Prone"), ("Hexed\n", "Hexed")]
)
def test_half_a_conditions_name_gives_the_whole(lair, keys, name):
    lair.choose(lair.find("More", lair.window.combat), "Add a condition")
    lair.type(keys)
    assert [condition.name for condition in who(lair, "Maren Ashdown").conditions] == [name]


def test_beside_the_stat_block_a_map_has_its_pages_width_and_its_whole_title(lair):
    name = "The Barrow of the Drowned King"
    add(lair.campaign, "map", name, portrait=keep_picture(lair.campaign, picture(600, 400)))
    page = lair.open(name)
    lair.click("Fog")
    assert page.workspace.view.width() == page.width() < 460
    assert page.heading.fontMetrics().horizontalAdvance(name) < page.heading.width()
    assert all(b.width() >= b.sizeHint().width() for b in map(lair.find, ("Reveal all", "Options")))
    lair.choose("Options", "List of regions")
    assert page.workspace.bar.panel.isVisible()


def test_a_maps_list_comes_back_when_the_fight_ends(lair):
    add(lair.campaign, "map", "Barrow", portrait=keep_picture(lair.campaign, picture(600, 400)))
    panel = lair.open("Barrow").workspace.panel
    assert not panel.isVisible()
    aftermath.end_fight(lair.campaign, "Victory")
    lair.settle()
    assert panel.isVisible()


def test_the_dock_asks_for_an_initiative_that_no_sheet_gives(gm):
    gm.blank("freeform")
    add_lair(use_d20_sheets(gm.campaign))
    change(gm.campaign, gm.record("Tobin"), {"initiative": None, "dexterity": None})
    gm.open("The sunken lair")
    gm.click("Start fight")
    gm.click(ask := gm.find("Type the missing initiative…", gm.window.combat))
    gm.type("40")
    gm.click("Set the order", gm.dialog)
    assert not ask.isVisible()
    gm.click("Start", gm.window.combat)
    assert (turn(gm), who(gm, "Tobin").initiative) == ("Tobin", 40)


@pytest.mark.parametrize(("typed", "left"), [("14\n", 40), ("20\n14\n", 26), ("27\n66\n", 0)])
def test_a_hero_with_no_attacks_on_the_sheet_calls_a_total_and_then_damage(gm, typed, left):
    use_d20_sheets(gm.blank("freeform").campaign)
    ann = add(gm.campaign, "character", "Ann", player="P", max_hit_points=9)
    change(gm.campaign, ann, {"actions": None})
    ogre = add(gm.campaign, "creature", "Ogre", armour_class=15, max_hit_points=40)
    for record in (ann, ogre):
        combat.add_record(gm.campaign, record.id, RandomDice(1))
    gm.command("next_turn")
    in_order(gm.campaign, "Ann", "Ogre")
    gm.settle()
    gm.type(typed)
    assert who(gm, "Ogre").fields.get("hit_points", 40) == left
    assert not left or turn(gm) == "Ogre"
    assert not any("ritical" in entry.text for entry in gm.campaign.read.log.latest(5))


def test_beside_the_stat_block_a_hurt_heros_page_fits_with_their_whole_name(lair):
    name = "Aldros Maerin of the Ashgate"
    add(lair.campaign, "character", name, shared=True, player="P", max_hit_points=28, hit_points=12)
    page = lair.open(name)
    assert page.name.fontMetrics().horizontalAdvance(name) < page.name.width() < page.width() < 460
    assert page.scroll_area.horizontalScrollBar().maximum() == 0


def test_the_fallen_give_their_experience_and_an_item_that_one_of_many_held(gm):
    campaign = use_d20_sheets(gm.blank("freeform").campaign)
    heroes = [add(campaign, "character", name, player="P", max_hit_points=9) for name in ("Ann", "Bo")]
    imp = add_imp(campaign, experience=55)
    add(campaign, "item", "Crown", **{HOLDER: imp.id})
    combat.add_party(campaign, RandomDice(1))
    combat.add_record(campaign, imp.id, RandomDice(1), 4)
    gm.command("next_turn")
    for key in (3, 4, 5):
        combat.harm(campaign, key, "damage", 7)
    gm.command("end_fight")
    gm.tick(gm.row_named(gm.dialog.taken, "Crown, from Bog imp"))
    gm.dialog.awards.setChecked(True)
    gm.click("End the fight", gm.dialog)
    assert [campaign.record(hero.id).fields["experience"] for hero in heroes] == [82, 82]
    assert gm.record("Crown").fields[HOLDER] == gm.record("The party").id
    gm.command("award_party")
    assert [gm.dialog.award.what.itemText(at) for at in range(3)] == ["Experience", "Gold", "Level"]


def test_a_click_on_a_number_lets_it_be_typed_over(gm):
    add(use_d20_sheets(gm.blank("freeform").campaign), "character", "Ann", armour_class=12)
    gm.open("Ann")
    gm.click("Armour class")
    gm.type("16\n")
    assert gm.record("Ann").fields["armour_class"] == 16
