"""Checking, backing up, restoring and salvaging."""

from pathlib import Path

import click

from pantheon_desktop.campaign.maintenance import backups, checking
from pantheon_desktop.cli.common import file_argument, note
from pantheon_desktop.model.errors import FileError

new_argument = click.argument("new", type=click.Path(path_type=Path))


def _print(report: checking.CheckReport) -> None:
    for _, sentence in report.lines:
        click.echo(sentence)


@click.command("check")
@file_argument
def check_command(file: Path) -> None:
    """Test the file, its links, pictures and search index. Exits non-zero on damage."""
    report = checking.examine(file)
    if report.stale:
        try:
            report = checking.repair_indexes(file)
        except FileError:
            _print(report)
            raise
    _print(report)
    if not report.is_sound:
        backup = backups.newest_good(file)
        restoring = (
            f"`pantheon restore` makes a new file from the backup of {backups.when(backup)}" if backup else ""
        )
        salvaging = "`pantheon salvage` puts what is readable in a new file"
        raise FileError(f"“{file.name}” is damaged. {', and '.join(filter(None, (restoring, salvaging)))}.")


@click.command("backup")
@file_argument
@click.option("--list", "only_list", is_flag=True, help="List its backups instead, newest first.")
def backup_command(file: Path, only_list: bool) -> None:
    """Make a verified backup now, and print where it is."""
    if only_list:
        for backup, why in backups.reasons(backups.of_file(file)).items():
            click.echo(f"{backups.when(backup)}\t{why}\t{backup.path}")
        return
    made, trouble = backups.back_up_everywhere(file, "asked")
    click.echo(made.path)
    if trouble:
        note(f"The second backup place has no copy. {trouble}")


@click.command("restore")
@file_argument
@new_argument
def restore_command(file: Path, new: Path) -> None:
    """Make NEW from a backup FILE, or from the newest good backup of a campaign FILE."""
    if file.suffix != backups.BACKUP_SUFFIX:
        if not (backup := backups.newest_good(file)):
            raise FileError(f"This computer has no good backup of “{file}”.")
        file = backup.path
    backups.restore(file, new)
    click.echo(f"“{new}” is a copy of “{file.name}”, with {backups.in_words(backups.contents(new))}.")


@click.command("salvage")
@file_argument
@new_argument
def salvage_command(file: Path, new: Path) -> None:
    """Put whatever is readable in a damaged FILE into NEW."""
    _print(checking.salvage(file, new))
