"""Tonight's pack for a made world, from one evening to the next."""

import pytest

from pantheon_desktop.campaign.play import adventures, evening, game_sessions
from pantheon_desktop.campaign.world import generate, turns
from pantheon_desktop.campaign.world.new_worlds import WorldOptions, accept_world
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from pantheon_desktop.rules.worlds import WorldRequest
from tests.helpers import add, change, printed, text_of


@pytest.fixture
def scenes(campaign):
    add(campaign, "character", "Wren", player="Ann")
    world = generate.roll_world(campaign, RandomDice(1), WorldRequest(3, 3, {}, ()))
    accept_world(campaign, world, None, WorldOptions(True, (), True, True))
    return adventures.scenes(campaign, campaign.read.records(["adventure"])[0].id)


def pack(campaign):
    return [text_of(file.pdf) for file in make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files]


def play_evening(campaign, *scenes):
    for scene in scenes:
        evening.begin_scene(campaign, scene.id)
    game_sessions.end(campaign, campaign.session_id)


def test_the_gm_gets_the_pages_of_the_cast_and_the_treasure_and_the_players_do_not(campaign, scenes):
    informant = campaign.record(scenes[1].fields["cast"][0]["who"])
    add(campaign, "item", "Crown")
    change(campaign, campaign.record(scenes[0].parent), {"goals": [{"name": "Win", "prize": "[[Crown]]"}]})
    for at, record in enumerate([informant, *campaign.read.records(["item"])]):
        change(campaign, record, body=f"About{at}", shared=True)
    gms, theirs = pack(campaign)
    assert all(f"About{at}" in gms for at in range(4)) and "About" not in theirs


def test_the_next_pack_goes_on_from_the_scene_where_play_stopped(campaign, scenes):
    for at, scene in enumerate(scenes):
        change(campaign, scene, body=f"Text{at}")
    play_evening(campaign, *scenes[:2])
    assert [at for at in range(5) if f"Text{at}" in pack(campaign)[0]] == [1, 2, 3, 4]


def test_the_news_is_printed_for_the_one_evening_that_follows_it(campaign, scenes):
    play_evening(campaign, scenes[0])
    turns.play_several(campaign, 1, RandomDice(1))
    assert "News of turn 1" in pack(campaign)[0]
    play_evening(campaign, scenes[1])
    assert "News of turn 1" not in pack(campaign)[0]


def test_no_attribute_is_broken_across_lines_on_a_heros_sheet(campaign):
    skill = {"name": "Sleight of Hand", "attribute": "Coordination", "level": 1}
    hero = add(campaign, "character", "Wren", player="Ann", skills=[skill])
    assert "Sleight of Hand Coordination 1" in text_of(printed(campaign, hero).pdf)


def test_a_column_of_a_sheet_widens_for_a_word_that_it_would_split(campaign):
    skill = {"name": "Thaumaturgicalinvestigation", "attribute": "Wits", "level": 1}
    hero = add(campaign, "character", "Wren", player="Ann", skills=[skill])
    assert "Thaumaturgicalinvestigation Wits 1" in text_of(printed(campaign, hero).pdf)
