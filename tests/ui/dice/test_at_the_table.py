"""Spells, fatigue, real dice and a hero's end, through the window."""

import pytest
from PySide6.QtCore import QPoint

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.campaign.play.rolls import SheetRoll
from tests.helpers import change

SPELLS = [
    {"name": "Ember", "effect": "Damage", "amount": 3},
    {"name": "Weed", "target": "A foe", "effect": "Entangled", "amount": 2},
    {"name": "Knit", "target": "Self", "effect": "Heal"},
]


def load(gm, name, action):
    gm.window.bridge.roll_wanted.emit(SheetRoll(gm.record(name).id, action))
    gm.settle()
    return gm.window.dice


def fight(gm):
    return combat.load(gm.campaign).fight


def test_spells_take_effect_and_tire_the_caster(gm):
    gm.sample("pantheon")
    change(gm.campaign, gm.record("Ginevra"), {"spells": SPELLS, "intellect": 6, "health": 1, "fatigue": 1})
    gm.open("Knives on the Tide Stair")
    gm.click("Start fight")
    dice = load(gm, "Ginevra", "spells:Ember")
    foe = dice.loaded.target
    gm.type("12\n")
    assert f"{foe.name} took 3 damage" in dice.effect.text()
    foe = load(gm, "Ginevra", "spells:Weed").loaded.target
    gm.type("12\n")
    assert [(c.name, c.turns) for c in fight(gm).find(foe.key).conditions] == [("Entangled", 2)]
    load(gm, "Ginevra", "spells:Knit")
    gm.type("12\n")
    assert [gm.record("Ginevra").fields[key] for key in ("health", "fatigue")] == [3, 4]
    assert "− 1 fatigue" in load(gm, "Ginevra", "agility").explanation.text()
    assert "fatigue" not in load(gm, "Ginevra", "will").explanation.text()


def test_fatigue_comes_of_magic_and_a_sleepless_night_and_sleep_clears_it(gm):
    gm.sample("pantheon")
    change(gm.campaign, gm.record("Wren"), {"spells": SPELLS})
    load(gm, "Wren", "spells:Ember")
    gm.press("Return")
    gm.command("next_day")
    gm.dialog.sleep.setChecked(False)
    gm.click(gm.dialog.ok)
    assert gm.record("Wren").fields["fatigue"] == 2
    gm.command("next_day")
    gm.click(gm.dialog.ok)
    assert "fatigue" not in gm.record("Wren").fields


def test_skills_say_what_they_are_for(gm):
    gm.sample("pantheon")
    assert "Locks, latches and traps" in load(gm, "Wren", "skills:Lockpicking").explanation.text()
    gm.sample("ionian-boar")
    assert "Track, stalk" in load(gm, "Kallisto", "hunt").explanation.text()


def test_real_dice_set_the_order_and_enter_goes_from_box_to_box(gm):
    gm.sample("pantheon").open("Knives on the Tide Stair")
    gm.click("Start fight")
    gm.command("roll_initiative")
    gm.type("1\n1\n6\n" + "1\n" * (len(gm.dialog.dice.boxes) - 3))
    first, *others = fight(gm).combatants
    assert (first.name, first.initiative, fight(gm).turn) == ("Wren Tolliver", 10, first.key)
    assert all(other.initiative == other.fields["wits"] + 1 for other in others)


def test_enter_goes_to_the_next_step_of_making_a_hero(gm):
    gm.blank("pantheon").command("guided_character")
    gm.fill("Real dice for Species", "3\n4\n5\n2\n3\n52\n")
    fields = gm.page.binding.record.fields
    assert [fields[key] for key in ("species", "age", "true_spirit")] == ["Elf", "Adult", "Justicar"]


@pytest.mark.parametrize(
    ("sample", "encounter"),
    [("ionian-boar", "The fight at the Moonpool"), ("pantheon", "Knives on the Tide Stair")],
)
def test_the_dock_keeps_its_controls_still(gm, sample, encounter):
    gm.sample(sample).open(encounter)
    gm.click("Start fight")
    dice, seen = gm.window.dice, set()
    controls = (dice.entry, dice.real_dice, dice.options.modifier, dice.options.aid, dice.odds, dice.result)
    for typed in ("", "999", "", "2d6+", "3d6", "", "", ""):
        dice.entry.clear()
        gm.type(f"{typed}\n")
        seen.add((dice.height(), *(control.mapTo(gm.window, QPoint()).toTuple() for control in controls)))
    assert len(seen) == 1


def test_the_last_point_of_fate_asks_for_the_heros_end(gm):
    gm.sample("ionian-boar")
    change(gm.campaign, gm.record("Kallisto"), {"fate": 9})
    dice = load(gm, "Kallisto", "heal")
    gm.type("6641\n")
    assert dice.result.outcome.result == 7
    gm.choose(gm.find("Fate", dice), "Add a 5")
    gm.type("She runs with Artemis. %%As a hind.%%")
    gm.click(gm.dialog.ok)
    assert gm.record("Kallisto").fields["ending"] == "She runs with Artemis. %%As a hind.%%"
    assert gm.campaign.read.log.latest(1)[0].text == "Kallisto of Tegea’s end: She runs with Artemis."


def test_no_night_passes_over_a_dying_hero(gm):
    gm.sample("ionian-boar")
    hero, day = gm.record("Theron"), gm.campaign.day
    change(gm.campaign, hero, {"dying": True})
    gm.command("next_day")
    gm.click(gm.dialog.ok)
    assert "Say what becomes of Theron" in gm.dialog.error.text() and gm.campaign.day == day
    gm.dialog.dying.choices[hero.id].setCurrentText("Dies")
    gm.click(gm.dialog.ok)
    assert (gm.record("Theron").fields["status"], gm.campaign.day) == ("Dead", day + 1)
    gm.command("undo")
    gm.command("until_dawn")
    gm.dialog.dying.choices[hero.id].setCurrentText("Is pulled back from death")
    gm.click(gm.dialog.ok)
    assert gm.record("Theron").fields["status"] == "Active" and "dying" not in gm.record("Theron").fields
