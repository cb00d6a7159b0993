"""`pantheon date`."""

from pathlib import Path

import click
from msgspec.structs import asdict

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.cli.common import file_argument, json_option, print_json, print_notices
from pantheon_desktop.rules.calendar import PHASES, TIMES
from pantheon_desktop.rules.dates import parse_date


@click.command("date")
@file_argument
@click.option(
    "--set", "wanted", metavar="YEAR-MONTH-DAY", help="Go to this date. The month’s name will do too."
)
@click.option("--advance", type=int, default=0, metavar="DAYS", help="Go on by so many days, or back.")
@click.option("--time", type=click.Choice(TIMES, case_sensitive=False))
@json_option
def date_command(file: Path, wanted: str | None, advance: int, time: str | None, as_json: bool) -> None:
    """Show or change the date in the campaign."""
    moves = wanted is not None or bool(advance or time)
    with Campaign.open(file, write=moves) as campaign:
        calendar = campaign.calendar
        if moves:
            campaign.notice_listeners.append(print_notices)
            start = campaign.today if wanted is None else parse_date(calendar, wanted, campaign.today.year)
            clock.go_to(campaign, calendar.number(start) + advance, time or "")
        if as_json:
            print_json(asdict(campaign.today))
            return
        moons = (
            f"{moon.name}: {PHASES[calendar.phase(moon, campaign.day)].lower()}" for moon in calendar.moons
        )
        date = calendar.show_with_weekday(campaign.today)
        click.echo(". ".join([f"{date}, {campaign.time_of_day.lower()}", *moons]))
