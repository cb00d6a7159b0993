import random

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import party_skills
from pantheon_desktop.campaign.play.party_skills import PartySkill
from tests.helpers import add


def test_any_names_get_codes_that_each_find_their_own_skill():
    dice = random.Random(1)
    for _ in range(50):
        names = ["".join(dice.choices("abÉ剣 1", k=dice.randint(1, 4))) for _ in range(dice.randint(1, 80))]
        skills = [PartySkill(*pair, ()) for pair in zip(names, party_skills.codes_for(names), strict=True)]
        assert all(len(s.code) == 2 and party_skills.matching(skills, s.code)[0] is s for s in skills)


def test_dice_notation_is_ranked_by_its_average_and_only_its_owners_roll_it(tmp_path):
    with Campaign.create(tmp_path / "Other.pantheon", "freeform") as campaign:
        heroes = [
            add(campaign, "character", name, player="P", rolls=[{"name": skill, "dice": dice}])
            for name, skill, dice in (
                ("A", "Stealth", "1d20+1"),
                ("B", "stealth", "3d6+2"),
                ("C", "Lore", "1d6"),
            )
        ]
        lore, stealth = party_skills.of(campaign, heroes)
    assert (stealth.best, stealth.attempts[2], lore.best) == ([1], None, [2])
    assert party_skills.named_in([lore, stealth], "Stealth or Lore") is stealth
    assert party_skills.named_in([lore, stealth], "Stealth (Lore)") is lore


def test_anyone_tries_a_skill_that_nobody_has_but_not_a_spell_or_anothers_weapon(bell):
    heroes = bell.read.records(["party"])
    skills = {skill.name: skill for skill in party_skills.of(bell, heroes)}
    had = {row["name"] for hero in heroes for row in hero.fields["skills"]}
    untrained = [row["name"] for row in bell.rules.rows("pantheon.skills") if row["type"] == "General"]
    assert set(untrained) - had and all(all(skills[name].attempts) for name in untrained)
    assert [sum(map(bool, skills[name].attempts)) for name in ("Spell: Elemental Magic", "Rapier")] == [1, 1]
