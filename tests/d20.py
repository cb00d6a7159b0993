"""A d20 campaign's sheets, with a hero and a creature that fill them."""

from pantheon_desktop.campaign import designs
from pantheon_desktop.rules.systems.freeform import D20_CHARACTER, D20_CREATURE
from tests.helpers import add


def use_d20_sheets(campaign):
    for path in (D20_CHARACTER, D20_CREATURE):
        designs.save(campaign, designs.read_file(path))
    return campaign


def add_ranger(campaign, **fields):
    hit = "Dexterity modifier + Proficiency bonus"
    usual = {
        "player": "Ines", "class": "Ranger", "level": 5, "ancestry": "Elf", "background": "Guide",
        "strength": 8, "dexterity": 17, "constitution": 14, "wisdom": 15, "max_hit_points": 44, "gold": 62,
        "dexterity_trained": True, "strength_trained": True, "stealth_training": 2, "perception_training": 1,
        "spell_modifier": 2, "languages": ["Common", "Elvish"], "senses": "Sees 60 feet in the dark",
        "actions": [
            {"name": "Longbow", "to_hit": hit, "damage": "1d8 + Dexterity modifier", "damage_type": "piercing"},
            {"name": "Club", "to_hit": "Strength modifier", "damage": "1d4 + Strength modifier", "text": "Light."},
        ],
        "traits": [
            {"name": "Second breath", "uses": "2/short rest", "used": 1, "text": "Shake off one fright or charm."},
            {"name": "Trail sense", "uses": "1/day", "used": 1, "text": "Learn what passed here since dawn."},
        ],
        "gear": [
            {"name": "Longbow", "weight": 2},
            {"name": "Arrows", "count": 20, "weight": 0.05},
            {"name": "Torch", "count": 5, "weight": 1.5},
        ],
        "spells": [{"name": "Thorn burst", "level": 1, "damage": "2d6", "save": "DC 13 Dexterity, half"}],
        "spell_slots": [{"name": "First", "uses": "4/day"}, {"name": "Second", "uses": "2/day"}],
    }  # fmt: skip
    return add(campaign, "character", "Maren Ashdown", **usual | fields)


def add_wyrm(campaign, **fields):
    breath = (
        "It spews a line of scalding mud, 60 feet long. The ground there is hard going until it is cleared, "
        "and anyone who fails the save is stuck fast until their next turn ends."
    )
    usual = {
        "size": "Huge", "type": "Dragon", "armour_class": 18, "armour": "caked scales", "challenge": 11,
        "max_hit_points": 168, "hit_dice": "16d12 + 64", "speed": "40 ft., swim 40 ft.", "strength": 22,
        "dexterity": 9, "constitution": 19, "constitution_save": 8, "immunities": ["acid"], "legendary_uses": 3,
        "skills": [{"name": "Stealth", "bonus": 3}], "senses": "Feels movement in water within 60 feet",
        "traits": [{"name": "Stubborn", "uses": "3/day", "text": "It may turn a failed save into a success."}],
        "actions": [
            {"name": "Flurry", "text": "It bites twice."},
            {"name": "Bite", "to_hit": 10, "damage": "2d10 + 6 plus 1d8", "damage_type": "piercing, acid"},
            {"name": "Mud", "damage": "10d8", "save": "DC 16 Dexterity, half", "uses": "Recharge 5–6", "text": breath},
        ],
        "legendary_actions": [{"name": "Thrash", "damage": "2d6 + 6", "uses": "Costs 2", "text": "All within reach."}],
    }  # fmt: skip
    return add(campaign, "creature", "Fen Wyrm", **usual | fields)
