import re

from PySide6.QtCore import QUrl

from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.play.rolls import FreeRoll
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.sheet_rolls import sheet_actions
from pantheon_desktop.rules.systems.freeform import D20_CREATURE
from pantheon_desktop.ui.text.stat_block import StatBlockView
from tests.exchange.sources import bring
from tests.exchange.stat_blocks.bestiary import MARKDOWN

NEWT = {
    "size": "Large",
    "type": "<b>beast</b>",
    "armour_class": 14,
    "armour": "scales",
    "hit_points": 20,
    "max_hit_points": 30,
    "dexterity": 14,
    "skills": [{"name": "Stealth", "bonus": 4}],
    "traits": [{"name": "Embers", "text": "Whoever touches it takes 1d4 fire damage."}],
    "actions": [
        {"name": "Bite", "to_hit": 5, "damage": "1d8 + 3 plus 1d6", "damage_type": "piercing, fire"},
        {"name": "Tail", "to_hit": 5, "damage": "2d4", "text": "+5 to hit. Hit: 5 (2d4) damage."},
    ],
}


def test_every_roll_can_be_clicked_and_no_text_is_markup(gm):
    gm.blank("freeform")
    designs.save(gm.campaign, designs.read_file(D20_CREATURE))
    sheet, view = gm.campaign.sheet_for("creature"), StatBlockView(gm.window.bridge)
    view.show_stats(sheet, NEWT, "Kiln Newt")
    text = view.toPlainText().replace("\u00a0", " ")
    for words in (
        "Large · <b>beast</b>",
        "Hit points 20/30 · Armour class 14 (scales)",
        "Bite. +5 to hit, 1d8 + 3 piercing plus 1d6 fire.",
        "Tail. +5 to hit. Hit: 5 (2d4) damage.",
    ):
        assert words in text
    assert "Proficiency" not in text and "Strength" not in text
    keys, loose = [], []
    view.rolled.connect(keys.append)
    gm.window.bridge.roll_wanted.connect(loose.append)
    for address in re.findall('href="([^"]+)"', view.toHtml()):
        view.anchorClicked.emit(QUrl(address))
    known = {a.key for a in sheet_actions(Combatant(1, "Newt", "foes", NEWT, sheet=sheet.id))}
    assert {key for key in known if ":" in key or "dexterity" in key} == set(keys)
    assert loose == [FreeRoll("1d4")]


def test_a_pasted_creature_opens_as_its_stat_block_and_can_be_edited(gm):
    gm.blank("freeform")
    bring(gm.campaign, MARKDOWN)
    gm.open("Kiln Newt")
    assert gm.page.stat_block.isVisible() and not gm.page.form.cards
    wanted = []
    gm.window.bridge.roll_wanted.connect(wanted.append)
    gm.page.stat_block.rolled.emit("actions:Bite")
    assert [request.action for request in wanted] == ["actions:Bite"]
    gm.click(gm.page.switch)
    gm.fill("Armour class", "17")
    gm.click(gm.page.switch)
    assert "17 (baked scales)" in gm.page.stat_block.toPlainText() and not gm.page.form.isVisible()


def test_a_row_without_dice_is_a_link_only_where_a_fight_offers_it(gm):
    gm.blank("freeform")
    designs.save(gm.campaign, designs.read_file(D20_CREATURE))
    sheet, view = gm.campaign.sheet_for("creature"), StatBlockView(gm.window.bridge)
    fields, keys = {"actions": [{"name": "Glare", "save": "DC 9 Wisdom"}, {"name": "Sulk"}]}, []
    view.rolled.connect(keys.append)
    view.show_stats(sheet, fields, "Newt", {"actions:Glare"})
    for address in re.findall('href="([^"]+)"', view.toHtml()):
        view.anchorClicked.emit(QUrl(address))
    assert keys == ["actions:Glare"] and "Glare. DC 9 Wisdom." in view.toPlainText()
