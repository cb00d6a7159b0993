"""A list of monsters, as GMs keep one."""

import pytest

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.pipeline.fields.attacks import read_attacks
from pantheon_desktop.exchange.pipeline.fields.values import own_key
from pantheon_desktop.model.sheet_definitions import Field
from tests.exchange.sources import bring_files
from tests.helpers import fields_of

MONSTERS = """Name,HD,AC,HP,Attacks
Mire Rat,1/2,12,3 (1d6),Bite +2 (1d4+1)
Ogre,4+1,15,26/30,Club|1d10+2
Hag,3,9,2d8 (9),By spell
"""


def test_hit_points_and_attacks_reach_the_sheet(tmp_path):
    with Campaign.create(tmp_path / "Old.pantheon", "freeform") as campaign:
        bring_files(campaign, {"monsters.csv": MONSTERS})
        rat, ogre, hag = (fields_of(campaign, name) for name in ("Mire Rat", "Ogre", "Hag"))
    bite = [{"name": "Bite to hit", "dice": "1d20+2"}, {"name": "Bite damage", "dice": "1d4+1"}]
    assert (rat["max_hit_points"], rat["rolls"], rat["hd"]) == (3, bite, "1/2")
    assert (ogre["hit_points"], ogre["max_hit_points"]) == (26, 30)
    assert ogre["rolls"] == [{"name": "Club", "dice": "1d10+2"}] and "attacks" not in ogre
    assert (hag["max_hit_points"], hag["rolls"]) == (9, [{"name": "By spell"}])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2 × claw (1d4), 1 × bite (1d8 + poison)", "2 × claw|1d4; 1 × bite (+ poison)|1d8"),
        ("Bite: +4 to hit, 1d6+2 piercing", "Bite to hit|1d20+4; Bite damage (piercing)|1d6+2"),
        ("Spear 1d6 or sling (1d4, far)", "Spear|1d6; sling (far)|1d4"),
        ("1d8", "Damage|1d8"),
        ("Sword (1d8 or 1d10)", "Sword (1d8 or 1d10)"),
    ],
)
def test_attacks_are_read_as_bestiaries_write_them(text, rows):
    assert "; ".join("|".join(row.values()) for row in read_attacks(text)) == rows


def test_a_heading_of_two_letters_keeps_its_capitals():
    titles = ["AC", "HD", "XP", "Max MP", "Morale", "No Appearing", "To Hit"]
    assert [Field(own_key(title, ())).title for title in titles] == titles
