import pytest

from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat, resting, rolls
from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.designs import Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from tests.campaign.test_designs import ship
from tests.d20 import add_ranger, add_wyrm, use_d20_sheets
from tests.helpers import add, pages_of, printed, text_of


@pytest.fixture
def d20(tmp_path):
    with Campaign.create(tmp_path / "Fens.pantheon", "freeform") as campaign:
        yield use_d20_sheets(campaign)


def found(campaign, query):
    return [entry.name for entry in campaign.read.search.everything(query)]


def test_calculated_fields_sort_and_filter(d20):
    ranger, ox = add_ranger(d20), add_ranger(d20, dexterity=6, armour_class=18, gear=[{"weight": 10.25}])
    assert d20.read.table("party", "", "stealth", False) == [ox.id, ranger.id]
    assert d20.read.table("party", "", "armour_class", False) == [ranger.id, ox.id]
    assert d20.read.table("party", "weight_carried>10.3", "name", False) == [ranger.id]
    assert d20.read.table("party", "dexterity_modifier<0", "name", False) == [ox.id]
    add_wyrm(d20)
    assert found(d20, "kind:creature dexterity_save:-1 challenge>0.5") == ["Fen Wyrm"]


def test_a_live_list_shows_results_as_the_sheet_does(d20):
    add_wyrm(d20, challenge=0.25)
    note = add(
        d20,
        "note",
        "Foes",
        "%%live-list kind:creature strength_modifier>5 show:strength_modifier,challenge %%",
    )
    assert "Fen Wyrm +6 1/4" in text_of(printed(d20, note, for_gm=True).pdf)


def test_rows_and_fields_roll(d20):
    wyrm = add_wyrm(d20)
    wanted = {
        "dexterity_save": "1d20 − 1", "constitution_save": "1d20 + 8", "skills:Stealth": "1d20 + 3",
        "actions:Bite": "1d20 + 10", "actions:Mud": "10d8",
    }  # fmt: skip
    assert {key: rolls.load(d20, rolls.SheetRoll(wyrm.id, key)).check.dice_label for key in wanted} == wanted


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_sheet_fits_two_pages_and_shows_its_results(d20, paper):
    hero = pages_of(printed(d20, add_ranger(d20), paper=paper).pdf)
    creature = pages_of(printed(d20, add_wyrm(d20), for_gm=True, paper=paper).pdf)
    assert len(hero) == 2 and len(creature) <= 2
    for words in ("Strength 8 −1 +2", "Stealth +9", "Club −1 1d4 − 1", "Total 10.5"):
        assert words in " ".join(hero)
    assert "Arrows ×20" in text_of(printed(d20, layout="party").pdf)


@pytest.mark.parametrize("is_old_school", [False, True])
def test_a_rolled_character_has_rolled_scores(d20, is_old_school):
    if is_old_school:
        designs.save(d20, designs.read_file(OLD_SCHOOL))
    made = [record.fields for record in generate.characters(d20, 20, RandomDice(1))]
    scores = {fields["strength"] for fields in made}
    assert len(scores) > 5 and scores <= set(range(3, 19))
    assert is_old_school or all(f["max_hit_points"] == 8 + (f["constitution"] - 10) // 2 for f in made)


def test_uses_come_back_each_round_and_with_sleep(d20):
    traits = [{"name": "Parry", "uses": "1/round", "used": 1}, {"name": "Luck", "uses": "1/day", "used": 1}]
    hero = add_ranger(d20, traits=traits, hit_dice_left=1)
    combat.add_party(d20, RandomDice(1))
    combat.next_turn(d20)
    assert [row.get("used") for row in d20.record(hero.id).fields["traits"]] == [None, 1]
    with d20.edit("Sleep") as edit:
        resting.pass_nights(edit, 1, True)
    fields = d20.record(hero.id).fields
    assert "used" not in fields["traits"][1] and "hit_dice_left" not in fields


def test_what_is_calculated_from_a_secret_is_one(campaign):
    formulas = {"speed": "Oars - Leak", "days": "600 / Speed", "crew": "Oars * 3", "cargo": "sum(Hold, Tons)"}
    fields = [Field("oars", "number", default=1), Field("leak", "number", gm_only=True)]
    fields += [Field(key, "derived", formula=formula) for key, formula in formulas.items()]
    hold = Field("hold", "table", columns=(Field("name"), Field("tons", "number")))
    sections = (Section("facts", tuple(fields)), Section("table", (hold,)))
    designs.save(campaign, Design("ship", "Ship", "bare", "", sections))
    rows = [{"name": "Wine", "tons": 11}, {"name": "Fleece", "tons": 700, "secret": True}]
    argo = add(campaign, "ship", "Argo", shared=True, oars=53, leak=13, hold=rows)
    seen, all_of_it = (text_of(printed(campaign, argo, for_gm=for_gm).pdf) for for_gm in (False, True))
    assert all(figure in all_of_it for figure in ("40", "15 ", "159", "711"))
    assert "159" in seen and not any(word in seen for word in ("SPEED", "DAYS", "40", "711"))
    kept = add(campaign, "ship", "Paralus", shared=True, oars=53, kept_from_players=["oars"])
    assert "159" not in text_of(printed(campaign, kept).pdf) and not player_view(kept, campaign.read).fields


def test_a_circle_is_refused_but_a_sheet_stored_with_one_still_opens(campaign):
    design = ship(
        Field("hen", "derived", formula="Egg"), Field("egg", "derived", formula="Hen"), Field("flag")
    )
    with pytest.raises(UserError, match=r"Hen needs Egg|Egg needs Hen"):
        designs.save(campaign, design)
    with campaign.edit("Import") as edit:
        edit.put(design.as_record())
    argo = add(campaign, "ship", "Argo", flag="A ram")
    assert "goes in a circle" in read_sheet(load_sheet(argo.sheet), argo.fields, campaign.rules).notes[0]
    assert "A ram" in text_of(printed(campaign, argo, for_gm=True).pdf)
