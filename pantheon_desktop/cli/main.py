"""The `pantheon` command and its subcommands."""

from typing import Any

import click

from pantheon_desktop import __version__
from pantheon_desktop.cli.commands import COMMANDS
from pantheon_desktop.model.errors import UserError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return next(command for command in COMMANDS[cmd_name]() if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def pantheon() -> None:
    """A campaign manager for tabletop game masters.

    `pantheon` alone opens the window, and `pantheon FILE` opens that campaign in it.
    """
