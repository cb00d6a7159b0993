import re

import pytest

from pantheon_desktop.campaign.play import attendance, game_sessions, pencil, rolls
from pantheon_desktop.campaign.world.adventure_setting import read_setting
from pantheon_desktop.model.records import UNCLAIMED
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from tests.helpers import add, change, text_of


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


@pytest.mark.parametrize(
    ("layout", "ticked", "expected"),
    [
        ("pack", (), [{"04", "07"}] * 2),
        ("pack", (2,), [{"02", "04", "07"}] * 2),
        ("screen", (), [{"04", "07"}]),
    ],
)
def test_paper_for_the_table_has_those_who_came_last_time(campaign, layout, ticked, expected):
    heroes = [change(campaign, hero, shared=True) for hero in add_heroes(campaign, 11)]
    play(campaign, [heroes[4], heroes[7]])
    add(campaign, "deity", "Hera")  # The GM's screen has a row for each hero's standing.
    with campaign.edit("Keep standings") as edit:
        edit.set_settings(divine=True)
    request = PrintRequest(layout, tuple(heroes[at].id for at in ticked), for_gm=True)
    texts = (text_of(file.pdf) for file in make_pdfs(campaign, request).files)
    assert [set(re.findall(r"(?i)hero (\d\d)", text)) for text in texts] == expected


def test_those_at_the_table_take_its_tests_and_size_its_adventures(campaign):
    heroes = add_heroes(campaign, 11)
    change(campaign, heroes[0], {"wits": 6})
    change(campaign, heroes[7], {"wits": 5})
    play(campaign, here := [heroes[4], heroes[7], heroes[8]])
    assert [hero.title for hero in rolls.best_placed(campaign, "wits")] == ["Hero 07"]
    assert read_setting(campaign, is_plot=True).heroes == 3
    assert pencil.pencilled_sheets(campaign)[:3] == [campaign.record(hero.id) for hero in here]
