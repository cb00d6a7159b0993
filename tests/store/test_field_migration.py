"""Format 2 had no ruler or wars on a nation's sheet, so a GM's own values of those names were never shown."""

import shutil
from pathlib import Path

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance.checking import examine
from tests.exchange.sources import bring, bring_files, said, send
from tests.helpers import add, fields_of
from tests.paths import FORMATS

MOVED = {"other_ruler": "a lich, in truth", "other_other_wars": "three", "other_wars": "none"}


def assert_moved_aside(campaign):
    karth = records.find(campaign, "Karth")
    assert karth.shared and MOVED.items() <= karth.fields.items()
    assert "lich" not in str(PlayerFilter(campaign.read).record(karth))


def test_an_upgrade_keeps_them_from_players_and_their_edits_can_be_undone(tmp_path):
    path = Path(shutil.copy(FORMATS / "other-fields.pantheon", tmp_path))
    with Campaign.open(path) as campaign:
        assert_moved_aside(campaign)
        campaign.undo()
        assert fields_of(campaign, "Karth")["other_ruler"] == "a boy"
    assert examine(path).is_sound


def test_an_older_json_export_keeps_them_from_players(campaign):
    bring(campaign, FORMATS / "other-fields.json")
    assert_moved_aside(campaign)


def test_a_ruler_in_an_export_of_today_stays_the_ruler(campaign, tmp_path):
    add(campaign, "nation", "Karth", ruler="Odo")
    with Campaign.create(tmp_path / "second.pantheon", "pantheon") as second:
        bring(second, send(campaign, "json", "out.json"))
        assert fields_of(second, "Karth")["ruler"] == "Odo"


def test_importing_again_after_an_upgrade_fills_the_new_field(tmp_path):
    """The campaign is of format 3, and imported these notes. Bo's value was then changed in it."""
    notes = {f"NPCs/{name}.md": "---\norganization: '[[Eels]]'\n---\nRows.\n" for name in ("Ann", "Bo")}
    with Campaign.open(Path(shutil.copy(FORMATS / "imported-members.pantheon", tmp_path))) as campaign:
        report = bring_files(campaign, notes | {"Factions/Eels.md": "A guild.\n"})
        ann, bo = fields_of(campaign, "Ann"), fields_of(campaign, "Bo")
        assert ann["organization"] == [records.find(campaign, "Eels").id] and "other_organization" not in ann
        assert bo["other_organization"] == "Owls"
        assert "Bo was edited" in str(said(report, "kept")) and "Ann" not in str(said(report, "kept"))
