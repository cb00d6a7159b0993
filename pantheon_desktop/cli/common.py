"""What the commands share."""

from pathlib import Path

import click
import msgspec


def _warn_of_lost_work(context: click.Context, parameter: click.Parameter, file: Path) -> Path:
    from pantheon_desktop.campaign.maintenance import rollbacks

    if backup := rollbacks.lost_work(file):
        note(rollbacks.explain(file, backup))
        note(f'To get it back as a new file: pantheon restore "{backup.path}" NEW.pantheon')
    return file


file_argument = click.argument("file", type=click.Path(path_type=Path), callback=_warn_of_lost_work)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def note(message: str) -> None:
    click.echo(message, err=True)


def print_notices(notices: list[str]) -> None:
    """Say what an edit did unasked. It goes to standard error, so that JSON stays whole."""
    click.echo("\n".join(notices), err=True)
