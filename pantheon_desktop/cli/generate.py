"""`pantheon generate`."""

from pathlib import Path

import click

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import generate
from pantheon_desktop.cli.common import file_argument, seed_option
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.systems import roll_world
from pantheon_desktop.rules.worlds import MOST_NATIONS, MOST_PLAYERS


@click.command("generate")
@file_argument
@click.argument("what", type=click.Choice(["world", "nation", "character", "villain"], case_sensitive=False))
@click.option(
    "--count", type=int, help="How many: one unless given. For a world, its nations: five unless given."
)
@click.option(
    "--players", type=click.IntRange(1, MOST_PLAYERS), default=4, help="A world's gods on each team."
)
@click.option("--share", is_flag=True, help="Share a world's nations, gods and goal.")
@seed_option
def generate_command(
    file: Path, what: str, count: int | None, players: int, share: bool, seed: int | None
) -> None:
    """Roll a world, nations or characters into a campaign, as one undo step."""
    dice = RandomDice(seed)
    if count is None:
        count = 5 if what == "world" else 1
    with Campaign.open(file) as campaign:
        if what == "world":
            if not 1 <= count <= MOST_NATIONS:
                raise UserError(f"A world has from 1 to {MOST_NATIONS} nations, not {count}.")
            world = roll_world(campaign.rules, campaign.system_id, dice, players, count, {})
            generate.accept_world(campaign, world, share, None)
            lines = [f"{key.rstrip(' 0123456789').capitalize()}: {part.name}" for key, part in world.items()]
        elif what == "nation":
            lines = [record.name for record in generate.nations(campaign, count, dice)]
        else:
            lines = [record.name for record in generate.characters(campaign, count, dice, what == "villain")]
    click.echo("\n".join(lines))
