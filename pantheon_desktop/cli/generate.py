"""`pantheon generate`."""

from pathlib import Path

import click

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import generate
from pantheon_desktop.cli.common import file_argument, seed_option
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.worlds import MOST_NATIONS, MOST_PLAYERS, WorldRequest, kind_of


def _make_world(campaign: Campaign, dice: Dice, players: int, nations: int, share: bool) -> list[str]:
    from pantheon_desktop.campaign.world import new_worlds
    from pantheon_desktop.mapmaking.maps import draw_map

    if not 1 <= nations <= MOST_NATIONS:
        raise UserError(f"A world has from 1 to {MOST_NATIONS} nations, not {nations}.")
    names = campaign.read.all_names()
    world = generate.roll_world(campaign, dice, WorldRequest(players, nations, names=names))
    drawn = draw_map(generate.world_generator(campaign).map_request(world, names))
    options = new_worlds.WorldOptions(
        share, starts_contest=campaign.game.starts_with_world, has_adventure=True
    )
    new_worlds.accept_world(campaign, world, drawn, options)
    return [f"{kind_of(key).capitalize()}: {part.name}" for key, part in world.items() if key != "map"]


@click.command("generate")
@file_argument
@click.argument(
    "what", type=click.Choice(["world", "nation", "character", "villain", "adventure"], case_sensitive=False)
)
@click.option(
    "--count", type=int, help="How many: one unless given. For a world, its nations: five unless given."
)
@click.option(
    "--players", type=click.IntRange(1, MOST_PLAYERS), default=4, help="A world's gods on each team."
)
@click.option("--share", is_flag=True, help="Share a world's map, nations, gods, history and goal.")
@click.option("--dice", "faces", default="", help="A nation's real dice: the d66, then the seven ratings.")
@seed_option
def generate_command(
    file: Path, what: str, count: int | None, players: int, share: bool, faces: str, seed: int | None
) -> None:
    """Roll a world, nations, characters or adventures into a campaign, as one undo step."""
    if faces and what != "nation":
        raise UserError("Only a nation takes --dice.")
    dice = RandomDice(seed)
    if count is None:
        count = 5 if what == "world" else 1
    with Campaign.open(file) as campaign:
        if what == "world":
            lines = _make_world(campaign, dice, players, count, share)
        elif what == "adventure":
            from pantheon_desktop.campaign.world import adventure_making

            lines = [record.name for record in adventure_making.generate(campaign, count, dice)]
        elif what == "nation":
            lines = [record.name for record in generate.nations(campaign, count, dice, faces)]
        else:
            lines = [record.name for record in generate.characters(campaign, count, dice, what == "villain")]
    click.echo("\n".join(lines))
