"""Formulas that are typed into a record's cells, and results that leave the campaign."""

import csv
import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.cli.records import edit_command, show_command
from pantheon_desktop.model.formula_renames import value_with_names
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.rules.reading import read_sheet
from tests.d20 import add_ranger, use_d20_sheets
from tests.exchange.sources import bring, send


@pytest.fixture
def d20(tmp_path):
    with Campaign.create(tmp_path / "Fens.pantheon", "freeform") as campaign:
        design = designs.current(use_d20_sheets(campaign), "character")
        curse = Field("curse", type="number", gm_only=True)
        doom = Field("doom", type="derived", formula="Curse * 1111")
        designs.save(
            campaign, replace(design, sections=(*design.sections, Section("ratings", (curse, doom))))
        )
        yield campaign


@pytest.mark.parametrize("name", ["Curse", "doom", "sum(Gear, Curse)", "Old debt"])
def test_players_get_no_roll_that_names_what_they_cannot_see(d20, name):
    row = {
        "name": "Axe",
        "to_hit": "Level",
        "damage": f"1d6 plus 1d4 + {name}",
        "save": f"DC ({name}) Wisdom",
    }
    hero = add_ranger(d20, curse=3, old_debt=2, initiative=f"1d20 - {name}", actions=[row])
    seen = PlayerFilter(d20.read).record(hero).fields
    assert "initiative" not in seen and seen["actions"] == [{"name": "Axe", "to_hit": "Level"}]


def test_a_saves_difficulty_is_shown_by_its_result_and_follows_a_rename(d20):
    spells = [{"name": "Blaze", "save": "DC (Spell save DC) Dexterity, half"}]
    sheet = load_sheet((hero := add_ranger(d20, spells=spells)).sheet)
    assert read_sheet(sheet, hero.fields, d20.rules).fields["spells"][0]["save"] == "DC 13 Dexterity, half"
    [row] = value_with_names(sheet.fields["spells"], spells, {"spell_save_dc": "Power", "dexterity": "Grace"})
    assert row["save"] == "DC (Power) Dexterity, half"


@pytest.mark.parametrize("for_players", [False, True])
def test_a_spreadsheet_has_the_results_and_they_do_not_come_back(d20, for_players):
    hero = add_ranger(d20, curse=3, shared=True)
    out = send(d20, "csv", "heroes.csv", kind="character", players=for_players)
    [row] = csv.DictReader(out.read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["Strength modifier (calculated)"], row["Armour class (calculated)"]) == ("-1", "13")
    assert row.get("Doom (calculated)") == (None if for_players else "3333")
    out.write_text(out.read_text("utf-8-sig").replace("Guide", "Scout"), "utf-8-sig")
    bring(d20, out)
    assert d20.record(hero.id).fields == hero.fields | ({} if for_players else {"background": "Scout"})


def test_show_has_the_results_and_set_takes_the_name_on_the_sheet(tmp_path):
    with Campaign.create(path := tmp_path / "Own.pantheon", "freeform") as campaign:
        add_ranger(use_d20_sheets(campaign))

    def run(command, *more):
        return CliRunner().invoke(command, [str(path), "Maren Ashdown", *more]).output

    run(edit_command, "--set", "Full hit points=50")
    assert "  Weight carried: 10.5\n" in run(show_command) and "Longbow | 6 | 1d8 + 3" in run(show_command)
    shown = json.loads(run(show_command, "--json"))
    assert (shown["calculated"]["stealth"], shown["fields"]["max_hit_points"]) == (9, 50)
    assert "stealth" not in shown["fields"]
