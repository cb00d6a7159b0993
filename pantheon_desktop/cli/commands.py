"""The subcommands, by name. Reading this list loads neither click nor any of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from click import Command


def _records() -> "list[Command]":
    from pantheon_desktop.cli import records

    return [
        records.new_command,
        records.list_command,
        records.show_command,
        records.add_command,
        records.edit_command,
        records.undo_command,
        records.redo_command,
        records.search_command,
    ]


def _check() -> "list[Command]":
    from pantheon_desktop.cli import check

    return [check.check_command, check.backup_command, check.restore_command, check.salvage_command]


def _pdf() -> "list[Command]":
    from pantheon_desktop.cli import pdf

    return [pdf.pdf_command]


def _date() -> "list[Command]":
    from pantheon_desktop.cli import date

    return [date.date_command]


def _exchange() -> "list[Command]":
    from pantheon_desktop.cli import exchange

    return [exchange.import_command, exchange.export_command]


def _generate() -> "list[Command]":
    from pantheon_desktop.cli import generate

    return [generate.generate_command]


def _turn() -> "list[Command]":
    from pantheon_desktop.cli import turn

    return [turn.turn_command]


def _dice() -> "list[Command]":
    from pantheon_desktop.cli import dice

    return [dice.roll_command, dice.odds_command]


# Each command, and what loads it with the rest of its module. Only the one that runs is loaded.
COMMANDS: "dict[str, Callable[[], list[Command]]]" = {
    **dict.fromkeys(("new", "list", "show", "add", "edit", "undo", "redo", "search"), _records),
    **dict.fromkeys(("check", "backup", "restore", "salvage"), _check),
    "pdf": _pdf,
    "date": _date,
    **dict.fromkeys(("import", "export"), _exchange),
    "generate": _generate,
    "turn": _turn,
    **dict.fromkeys(("roll", "odds"), _dice),
}
