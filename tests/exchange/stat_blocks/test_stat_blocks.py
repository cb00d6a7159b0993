import json

import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.stat_blocks.actions import read_rolls
from pantheon_desktop.model.sheets import DESIGNS, load_sheet
from pantheon_desktop.model.values import extras, range_notes
from pantheon_desktop.rules.formulas import calculated
from tests.exchange.sources import bring, bring_files, everything, links_of, said
from tests.exchange.stat_blocks.bestiary import BITE, EMBERS, FENCE, KEYS, LEGACY, MARKDOWN, TEXTS, V3
from tests.paths import SAMPLES

HEADLESS = MARKDOWN[MARKDOWN.index("**Armor") :]
NEWT = {
    "stock": True,
    "size": "Large",
    "type": "beast",
    "alignment": "unaligned",
    "armour_class": 14,
    "armour": "baked scales",
    "max_hit_points": 30,
    "hit_dice": "4d10 + 8",
    "speed": "30 ft., climb 20 ft.",
    **{"strength": 16, "dexterity": 12, "constitution": 14, "intelligence": 3, "wisdom": 10, "charisma": 6},
    "constitution_save": 4,
    "skills": [{"name": "Stealth", "bonus": 3}],
    "immunities": ["fire"],
    "condition_immunities": ["frightened"],
    "senses": "darkvision 60 ft.",
    "passive_perception": 10,
    "challenge": 0.5,
    "experience": 100,
    "traits": [{"name": "Embers", "text": EMBERS}],
    "actions": [
        {"name": "Bite", "to_hit": 5, "damage": "1d8 + 3 plus 1d6", "damage_type": "piercing, fire"},
        {
            "name": "Cinders",
            "uses": "Recharge 5–6",
            "damage": "4d6",
            "damage_type": "fire",
            "save": "DC 12 Dexterity, half",
        },
    ],
}


@pytest.fixture
def freeform(tmp_path):
    with Campaign.create(tmp_path / "Any.pantheon", "freeform") as made:
        yield made


def creatures(campaign):
    return {record.name: record for record in campaign.read.records(["creature"])}


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize("pasted", [True, False])
def test_every_way_of_writing_a_block_gives_the_same_creature(freeform, form, pasted):
    name = {"json": "newts.json", "pdf": "copied.txt"}.get(form, "brew.md")
    text = TEXTS[form].replace("\n", "\r\n")

    def run():
        return bring(freeform, TEXTS[form]) if pasted else bring_files(freeform, {name: text})

    assert not said(run())
    [newt] = everything(freeform)
    fields = dict(newt.fields)
    assert fields.pop("initiative") in ("1d20 + Dexterity modifier", "1d20 + 1")
    assert form == "newer" or fields["actions"][0]["text"] == BITE
    fields["actions"] = [{k: v for k, v in row.items() if k != "text"} for row in fields["actions"]]
    assert (newt.name, newt.body, fields) == ("Kiln Newt", "", NEWT)
    assert freeform.sheet_for("creature").id == newt.sheet and run().count("unchanged") == 1
    freeform.undo()
    assert not everything(freeform) and not freeform.designs and not freeform.next_undo()


def test_another_games_campaign_keeps_its_own_sheet_for_new_creatures(tmp_path):
    with Campaign.create(tmp_path / "Own.pantheon", "pantheon") as campaign:
        bring(campaign, MARKDOWN)
    DESIGNS.clear()
    with Campaign.open(tmp_path / "Own.pantheon") as campaign:
        newt = records.find(campaign, "Kiln Newt")
        assert newt.sheet in DESIGNS and campaign.sheet_for("creature").id == "pantheon-creature"
        assert player_view(newt, campaign.read).fields.keys() == {"size", "type", "alignment"}


@pytest.mark.parametrize("block", [LEGACY, V3, FENCE, MARKDOWN])
def test_a_note_keeps_its_prose_and_links_to_its_creatures(freeform, block):
    second = block.replace("Kiln Newt", "Ash Newt")
    bring_files(freeform, {"The Kilns.md": f"Smoke rises.\n\n{block}\n\n{second}\n\n## Loot\nA pot."})
    body = records.find(freeform, "The Kilns").body
    assert body == "Smoke rises.\n\n[[Kiln Newt]]\n\n[[Ash Newt]]\n\n## Loot\nA pot."
    assert links_of(freeform, "The Kilns") == ["Kiln Newt", "Ash Newt"]
    assert len({str(record.fields) for record in creatures(freeform).values()}) == 1


def test_a_note_about_one_creature_is_that_creature_and_a_person_links_to_theirs(freeform):
    secret = "> [!secret]\n> " + FENCE.replace("Kiln Newt", "Odo").replace("\n", "\n> ")
    files = {"Kiln Newt.md": f"Shy.\n\n{FENCE}", "Odo.md": f"---\ntags: [npc]\n---\nA potter.\n\n{secret}"}
    bring_files(freeform, files)
    assert creatures(freeform).keys() == {"Kiln Newt", "Odo (stat block)"}
    assert creatures(freeform)["Kiln Newt"].body == "Shy."
    odo = records.find(freeform, "Odo")
    assert "stat block" in odo.body and player_view(odo, freeform.read).body.strip() == "A potter."


def test_what_is_not_understood_is_kept_and_nothing_is_invented(freeform):
    fence = "```statblock\nname: Eel\nac: lots\nmorale: 7\nskills: Work-3\nstats: [9,9,9,9,9,9]\nrites:\n"
    fence += "  - name: Coil\n    desc: It waits.\n    cost: 2\n```"
    report = bring_files(freeform, {"Eel.md": fence, "Bad.md": "```statblock\nname: [\n```"})
    assert {row["name"]: row["text"] for row in records.find(freeform, "Eel").fields.pop("traits")} == {
        "Ac": "lots",
        "Morale": "7",
        "Skills": "Work-3",
        "Stats": "Str 9, Dex 9, Con 9, Int 9, Wis 9, Cha 9",
        "Rites: Coil": "It waits.\nCost: 2",
    }
    assert records.find(freeform, "Eel").fields.keys() <= {"traits"}
    assert "name: [" in records.find(freeform, "Bad").body
    assert "Morale" in said(report, "note") and "not valid YAML" in said(report, "value")


def test_an_action_may_be_a_pair_with_links_in_it(freeform):
    fence = "```statblock\nac: 9\nlanguages: [[Eelish]], [[Fish]]\n"
    fence += "actions:\n- [Coil, It waits, and casts [[Fog]].]\n```"
    bring_files(freeform, {"Eel.md": fence})
    (action,) = records.find(freeform, "Eel").fields["actions"]
    assert (action["name"], action["text"]) == ("Coil", "It waits, and casts Fog.")


def test_a_few_figures_in_a_note_are_no_stat_block(freeform):
    bring_files(freeform, {"Door.md": (text := "The door\n\nAC 15\nHP 18\n\nIt sticks.")})
    assert [record.body for record in everything(freeform)] == [text]


def test_a_library_by_ids_and_a_page_of_results_are_read(freeform):
    library = {"Creatures.a1": json.dumps(KEYS), "Settings": "{}"}
    page = {"count": 1, "results": [KEYS | {"name": "Ash Newt"}]}
    bring_files(freeform, {"a.json": json.dumps(library), "b.json": json.dumps(page)})
    assert creatures(freeform).keys() == {"Kiln Newt", "Ash Newt"}


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("Hit: 1 piercing damage plus 3 (1d6) poison damage.", "1 plus 1d6"),
        ("Hit: 1 (1d4 − 1) cold damage.", "1d4 - 1"),
        ("Hit: 4 (1d8) cold damage, or 5 (1d10) cold damage if used with two hands.", "1d8"),
        (
            "Hit: 4 (1d8) cold damage, or 5 (1d10) cold damage with two hands, plus 2 (1d4) fire damage.",
            "1d8 plus 1d4",
        ),
        ("Hit: 4 (1d8) cold damage, plus 2 (1d4) cold damage if the target is wet.", "1d8"),
        ("Hit: 4 (1d8) cold damage, and a DC 9 Wisdom saving throw or take 7 (2d6) fire damage.", "1d8"),
        ("Hit: The target makes a DC 9 Wisdom saving throw or takes 7 (2d6) fire damage.", None),
    ],
)
def test_only_the_damage_that_every_hit_does_is_rolled(text, damage):
    cells = read_rolls(f"Melee Weapon Attack: −1 to hit, reach 5 ft. {text}")
    assert (cells["to_hit"], cells.get("damage")) == (-1, damage)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The samples are not part of the project.")
def test_three_programs_creatures_come_out_alike(tmp_path):
    shapes = []
    for path in (SAMPLES / "statblocks").glob("*.json"):
        with Campaign.create(tmp_path / f"{path.stem}.pantheon", "freeform") as campaign:
            bring(campaign, path)
            shapes.append(creatures(campaign))
    assert len(shapes) == 3
    for record in (record for shape in shapes for record in shape.values()):
        sheet = load_sheet(record.sheet)
        assert not extras(sheet, record.fields) and not range_notes(sheet, record.fields)

    def played(record):
        """Leave out what only one of the files says."""
        fields = calculated(load_sheet(record.sheet), record.fields)
        named = [row for row in fields.get("legendary_actions", []) if "name" in row]
        return fields | {"legendary_actions": named, "legendary_uses": None, "experience": None}

    for name in ("Goblin", "Mage", "Adult Black Dragon"):
        first, *others = (played(shape[name]) for shape in shapes)
        assert others == [first, first] and any("to_hit" in row for row in first["actions"])


@pytest.mark.parametrize(
    "text", [f"{MARKDOWN}\n\n#### GM Notes\nOne.\n\n> Two.", f"## GM Notes\n{HEADLESS}\n\n> Two."]
)
def test_a_heading_that_keeps_a_secret_is_never_taken_into_a_block(freeform, text):
    bring_files(freeform, {"Kiln Newt.md": f"Shy.\n\n{text}"})
    [newt] = everything(freeform)
    assert newt.fields["strength"] == 16 and "Two." in newt.body
    assert player_view(newt, freeform.read).body.strip() == "Shy."


def test_a_wrapped_list_homebrewerys_minus_and_a_closing_description(freeform):
    wrapped = TEXTS["pdf"].replace("Con +4", "Con +4,\nCha\n+1").replace("KILN", "ASH")
    brewed = TEXTS["newer"].replace("−4 −4", "--4 --1") + "\n\n**Newts** live in kilns."
    bring_files(freeform, {"a.txt": wrapped, "Kiln Newt.md": brewed})
    ash, kiln = (creatures(freeform)[name] for name in ("Ash Newt", "Kiln Newt"))
    assert (ash.fields["charisma"], ash.fields["charisma_save"]) == (6, 1)
    assert (kiln.fields["intelligence_save"], kiln.body) == (-1, "**Newts** live in kilns.")


def test_whole_numbers_with_a_point_and_hard_spaces_are_read(freeform):
    pointed = json.dumps(json.loads(json.dumps(KEYS), parse_int=float))
    bring_files(freeform, {"a.json": pointed, "b.md": FENCE.replace("Kiln", "Ash").replace(": ", ":\u00a0")})
    ash, kiln = (creatures(freeform)[name].fields for name in ("Ash Newt", "Kiln Newt"))
    assert ash == kiln and kiln["strength"] == 16


def test_blocks_that_are_left_out_stay_in_their_note(freeform):
    bring_files(freeform, {"The Kilns.md": f"Smoke.\n\n{MARKDOWN}"}, kinds={"Stat blocks": "-"})
    assert [record.body for record in everything(freeform)] == [f"Smoke.\n\n{MARKDOWN}"]
    assert not freeform.designs


def test_traits_under_headings_of_their_own_do_not_cut_off_the_actions(freeform):
    bring(freeform, MARKDOWN.replace("***Embers.*** ", "### Embers\n"))
    [newt] = everything(freeform)
    assert newt.fields["traits"] == NEWT["traits"] and newt.fields["actions"][0]["to_hit"] == 5


@pytest.mark.parametrize(
    ("after", "save"),
    [
        (". The target must succeed on a DC 12 Strength saving throw or fall prone.", "DC 12 Strength"),
        (
            ", and a DC 11 Constitution saving throw, taking 9 (2d8) poison damage, or half as much damage.",
            "DC 11 Constitution, 2d8 poison, half",
        ),
    ],
)
def test_a_save_that_follows_a_hit_is_read_with_its_own_dice(after, save):
    cells = read_rolls(f"Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) piercing damage{after}")
    assert cells == {"to_hit": 5, "damage": "1d8 + 3", "damage_type": "piercing", "save": save}


@pytest.mark.parametrize("pasted", [True, False])
@pytest.mark.parametrize("form", ["markdown", "pdf"])
def test_prose_after_an_unframed_block_is_its_description(freeform, form, pasted):
    more, lore = "The target also glows.", "They nest under kilns.\n\nNobody has seen an egg."
    text = f"{TEXTS[form].rstrip()}\n\n{more}\n\n{lore}\n"
    bring(freeform, text) if pasted else bring_files(freeform, {"Kiln Newt.md": text})
    [newt] = everything(freeform)
    assert newt.body == lore and newt.fields["actions"][-1]["text"].endswith(more)


@pytest.mark.parametrize("fence", ["", "```statblock\ncreature: Kiln Newt\n```\n"])
def test_a_block_in_front_matter_is_read(freeform, fence):
    keys = FENCE.split("```statblock\n")[1].split("```")[0]
    note = f"---\nstatblock: true\ntags: [pest]\ncssclasses: wide\n{keys}---\n{fence}It hisses.\n"
    bring_files(freeform, {"Kiln Newt.md": note})
    [newt] = everything(freeform)
    assert (newt.kind, newt.tags, newt.body.strip()) == ("creature", ("pest",), "It hisses.")
    assert all(newt.fields[key] == NEWT[key] for key in ("armour_class", "strength", "traits", "type"))
    assert newt.fields["actions"][0]["to_hit"] == 5 and "ac" not in newt.fields
