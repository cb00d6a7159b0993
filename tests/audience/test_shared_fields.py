"""No field reaches the players by default: someone has to have said that it may."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, Section, load_sheet, sheet_ids

REVIEWED = tomllib.loads(Path(__file__).with_name("shared_fields.toml").read_text("utf-8"))


def unclassed(sheet):
    """Those that are neither GM-only nor listed, and those that are listed but gone or GM-only."""
    shared = [field for field in sheet.fields.values() if not field.gm_only]
    columns = (
        f"{field.key}.{column.key}" for field in shared for column in field.columns if not column.gm_only
    )
    listed = f"{REVIEWED['every sheet']} {REVIEWED.get(sheet.id, '')}".split()
    return {*(field.key for field in shared), *columns} ^ set(listed)


@pytest.mark.parametrize("sheet_id", sorted(sheet_ids() - {SETTINGS_ID}))
def test_every_field_is_classed_as_shared_or_gm_only(sheet_id):
    assert unclassed(load_sheet(sheet_id)) == set(), "mark it gm_only, or list it in shared_fields.toml"


def test_a_new_field_or_column_is_caught():
    new = Field("weakness"), Field("plans", "table", columns=(Field("step"),)), Field("fate", gm_only=True)
    sheet = load_sheet("place")
    grown = replace(sheet, sections=(*sheet.sections, Section("facts", new)))
    assert unclassed(grown) == {"weakness", "plans", "plans.step"}


def test_of_the_campaigns_own_fields_only_the_named_ones_are_shared(campaign):
    fields = dict.fromkeys(load_sheet(SETTINGS_ID).fields, "x")
    settings = Record(SETTINGS_ID, SETTINGS_ID, SETTINGS_ID, fields=fields)
    assert PlayerFilter(campaign.read).settings(settings).fields.keys() == {"epoch", "team"}
