"""A folder of numbered notes under "Adventures" is one adventure, and they are its scenes."""

import pytest

from pantheon_desktop.campaign.play.adventures import scenes
from tests.exchange.players import players_get, share_everything
from tests.exchange.sources import bring_files, everything

VAULT = {
    "Adventures/1. The Mill/1. Arrival.md": "Rain.",
    "Adventures/1. The Mill/2. The Mill.md": "Flour.",
    "Adventures/1. The Mill/10. Home.md": "Bed.",
    "Adventures/1. The Mill/Loot.md": "Rope.",
    "Adventures/The Fen/Chapter 1.md": "Mud.",
    "Adventures/The Fen/Chapter 2.md": "Eels.",
}


def outline(campaign):
    adventures = (record for record in everything(campaign) if record.kind == "adventure")
    return {record.name: [scene.name for scene in scenes(campaign, record.id)] for record in adventures}


def test_the_folder_is_the_adventure_and_a_second_import_changes_nothing(campaign):
    bring_files(campaign, VAULT)
    assert outline(campaign) == {
        "1. The Mill": ["1. Arrival", "2. The Mill", "10. Home", "Loot"],
        "The Fen": ["Chapter 1", "Chapter 2"],
    }
    assert {line.outcome for line in bring_files(campaign, VAULT).lines} == {"unchanged"}
    bring_files(campaign, {"Adventures/The Fen/Chapter 3.md": "Frogs."})
    assert outline(campaign)["The Fen"] == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert len(everything(campaign)) == 9


@pytest.mark.parametrize("path", ["Adventures/The Fen/The Fen.md", "Adventures/The Fen.md"])
def test_a_note_of_the_folders_name_is_the_adventure(campaign, path):
    bring_files(campaign, VAULT | {path: "Wet."})
    (fen,) = (record for record in everything(campaign) if record.name == "The Fen")
    assert fen.body == "Wet." and outline(campaign)["The Fen"] == ["Chapter 1", "Chapter 2"]


@pytest.mark.parametrize(
    "folder", ["Quests", "Quests/Completed", "Quests/Side quests", "Adventures/Season 2"]
)
def test_numbered_notes_in_a_folder_that_only_sorts_them_are_adventures(campaign, folder):
    bring_files(campaign, {f"{folder}/1 Wolves.md": "Howl.", f"{folder}/2 Sheep.md": "Bleat."})
    assert outline(campaign) == {"1 Wolves": [], "2 Sheep": []}


def test_chapters_that_the_gm_makes_adventures_get_none_around_them_and_stay_so(campaign):
    bring_files(campaign, VAULT, kinds={"Chapters of adventures": "adventure"})
    bring_files(campaign, VAULT)
    assert len(outline(campaign)) == len(everything(campaign)) == len(VAULT)


def test_an_adventure_in_the_gms_folder_is_kept_from_players(campaign):
    bring_files(campaign, {f"GM only/{path}": text for path, text in VAULT.items()} | {"Inn.md": "Ale."})
    share_everything(campaign)
    seen = players_get(campaign)
    assert "Ale." in seen and "The Fen" not in seen and "Eels" not in seen
