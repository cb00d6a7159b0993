"""One creature of our own, in every way that people write a stat block."""

import json

BITE = (
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
    "Hit: 7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage."
)
BREATH = (
    "Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 14 (4d6) fire damage on a "
    "failed save, or half as much damage on a successful one."
)
EMBERS = "The newt glows in the dark."
_LINES = f"""## Kiln Newt
*Large beast, unaligned*
___
@**Armor Class**~14 (baked scales)
@**Hit Points**~30 (4d10 + 8)
@**Speed**~30 ft., climb 20 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|16 (+3)|12 (+1)|14 (+2)|3 (-4)|10 (+0)|6 (−2)|
___
@**Saving Throws**~Con +4
@**Skills**~Stealth +3
@**Damage Immunities**~fire
@**Condition Immunities**~frightened
@**Senses**~darkvision 60 ft., passive Perception 10
@**Languages**~—
@**Challenge**~1/2 (100 XP)
___
***Embers.*** {EMBERS}

### Actions
***Bite.*** {BITE.replace("Melee Weapon Attack:", "*Melee Weapon Attack:*")}

***Cinders (Recharge 5-6).*** {BREATH}"""
MARKDOWN = _LINES.replace("@", "").replace("~", " ")
LEGACY = "___\n> " + _LINES.replace("@", "- ").replace("~", " ").replace("\n", "\n> ")
V3 = "{{monster,frame\n" + _LINES.replace("@", "").replace("~", " :: ").replace("\n\n", "\n:\n") + "\n}}"
FROM_A_PDF = """KILN NEWT
Large beast, unaligned
Armor Class 14 (baked scales)
Hit Points 30 (4d10 + 8)
Speed 30 ft., climb 20 ft.
STR
16 (+3)
DEX
12 (+1)
CON
14 (+2)
INT
3 (−4)
WIS
10 (+0)
CHA
6 (−2)
Saving Throws Con +4
Skills Stealth +3
Damage Immunities ﬁre
Condition Immunities frightened
Senses darkvision 60 ft., passive Perception
10
Languages —
Challenge 1/2 (100 XP)
Embers. The newt glows in the dark.
ACTIONS
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target.
Hit: 7 (1d8 + 3) pierc-
ing damage plus 3 (1d6) fire damage.
Cinders (Recharge 5–6). Each creature in a 15-
foot cone must make a DC 12
Dexterity saving throw, taking 14 (4d6) fire damage on a
failed save, or half as much damage on a successful one."""
NEWER = f"""Kiln Newt
Large Beast, Unaligned
AC 14 (baked scales) Initiative +1 (11)
HP 30 (4d10 + 8)
Speed 30 ft., climb 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 12 +1 +1 Con 14 +2 +4
Int 3 −4 −4 Wis 10 +0 +0 Cha 6 −2 −2
Skills Stealth +3
Immunities Fire; Frightened
Senses darkvision 60 ft.; Passive Perception 10
Languages None
CR 1/2 (XP 100)
Traits
Embers. {EMBERS}
Actions
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage plus 3 (1d6) Fire damage.
Cinders (Recharge 5–6). Dexterity Saving Throw: DC 12, each creature in a 15-foot
Cone. Failure: 14 (4d6) Fire damage. Success: Half damage."""
KEYS = {
    "name": "Kiln Newt",
    "size": "Large",
    "type": "beast",
    "alignment": "unaligned",
    "ac": "14 (baked scales)",
    "hp": 30,
    "hit_dice": "4d10+8",
    "speed": "30 ft., climb 20 ft.",
    "stats": [16, 12, 14, 3, 10, 6],
    "saves": [{"constitution": 4}],
    "skillsaves": [{"stealth": 3}],
    "damage_immunities": "fire",
    "condition_immunities": "frightened",
    "senses": "darkvision 60 ft., passive Perception 10",
    "cr": "1/2",
    "xp": 100,
    "traits": [{"name": "Embers", "desc": EMBERS}],
    "actions": [{"name": "Bite", "desc": BITE}, {"name": "Cinders (Recharge 5-6)", "desc": BREATH}],
}
FENCE = "```statblock\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in KEYS.items()) + "```"
JSON = json.dumps([KEYS])
TEXTS = {
    "markdown": MARKDOWN,
    "legacy": LEGACY,
    "v3": V3,
    "pdf": FROM_A_PDF,
    "newer": NEWER,
    "fence": FENCE,
    "json": JSON,
}
