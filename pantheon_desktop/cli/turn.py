"""`pantheon turn`."""

from pathlib import Path

import click

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.world import turns
from pantheon_desktop.cli.common import file_argument, json_option, print_json, print_notices, seed_option
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.rules.contest.state import OURS, THEIRS

MOST_TURNS = 1000
_WINNERS = {race.VICTORY: OURS, race.LAST_CHANCE: THEIRS, race.DEFEAT: THEIRS}


@click.command("turn")
@file_argument
@click.option("--count", type=click.IntRange(1, MOST_TURNS), default=1, help="How many: one unless given.")
@seed_option
@json_option
def turn_command(file: Path, count: int, seed: int | None, as_json: bool) -> None:
    """Play and accept the world’s turns, with no miracle, as one undo step."""
    with Campaign.open(file) as campaign:
        campaign.notice_listeners.append(print_notices)
        told = turns.play_several(campaign, count, RandomDice(seed))
        contest, outcome = storage.load(campaign), race.outcome(campaign)
    news = [plain_words(one.news) for one in told if one.news]
    if as_json:
        standing = {"turn": contest.turn, "ours": contest.ours, "theirs": contest.theirs}
        print_json(standing | {"winner": _WINNERS.get(outcome), "news": news})
        return
    score = (
        f"After turn {contest.turn}, the players’ team has {contest.ours} and the rivals {contest.theirs}."
    )
    click.echo("\n".join([*news, f"{score} {race.VERDICTS.get(outcome, '')}".strip()]))
