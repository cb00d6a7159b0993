import pytest

from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import adventure_files
from tests.helpers import add


@pytest.mark.parametrize(
    ("type_name", "mutual", "on_the_god", "on_the_hag"),
    [
        ("Parent", False, "Parent of", "Child of"),
        ("Enemy", True, "Enemy of", "Enemy of"),
        ("Enemy", False, "Enemy of", "Seen as an enemy by"),
        ("Teaches / Pupil of", False, "Teaches", "Pupil of"),
        ("Envies", False, "Envies", "Related to"),
    ],
)
def test_a_relation_from_a_god_who_is_already_at_home_arrives(
    campaign, tmp_path, type_name, mutual, on_the_god, on_the_hag
):
    god, hag = add(campaign, "deity", "Sol"), add(campaign, "creature", "Hag")
    with campaign.edit("Relate") as edit:
        relations.add(edit, god.id, hag.id, type_name, mutual, "Of old", secret=False)
    quest = add(campaign, "adventure", "Quest", "[[Sol]] and [[Hag]]")
    adventure_files.save(campaign, quest.id, path := tmp_path / "Quest.pantheon-adventure")
    with Campaign.create(tmp_path / "Other.pantheon", "freeform") as other:
        own = add(other, "deity", "Sol")
        adventure_files.load(other, path)
        (found,) = relations.of(other, own.id)
        assert (found.far_end(own.id), found.note, found.secret) == (hag.id, "Of old", True)
        assert [found.words(found.source == end) for end in (own.id, hag.id)] == [on_the_god, on_the_hag]
        assert records.find(other, "Sol") == own
