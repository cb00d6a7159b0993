import pytest

from pantheon_desktop.campaign.play import attendance, game_sessions
from pantheon_desktop.model.records import UNCLAIMED
from tests.helpers import add, change


def add_heroes(campaign, count):
    return [add(campaign, "character", f"Hero {n:02}", player=UNCLAIMED) for n in range(count)]


def play(campaign, heroes):
    game_sessions.end(campaign, game_sessions.start(campaign, None, [hero.id for hero in heroes]).id)


@pytest.mark.parametrize(("count", "expected"), [(10, range(10)), (11, (4, 7))])
def test_only_of_too_many_heroes_are_last_times_expected_again(campaign, count, expected):
    heroes = add_heroes(campaign, count)
    play(campaign, [heroes[4], heroes[7]])
    assert attendance.present(campaign) == [heroes[at].id for at in expected]


def test_before_the_first_evening_those_with_a_player_stand_for_many(campaign):
    heroes = add_heroes(campaign, 12)
    assert len(attendance.present(campaign)) == 12
    change(campaign, heroes[9], {"player": "Sam"})
    assert attendance.present(campaign) == [heroes[9].id]
    assert [hero.title for hero in attendance.present_first(campaign)[:2]] == ["Hero 09", "Hero 00"]
