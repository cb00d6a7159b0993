"""Commands that make campaigns, and read and change their records."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, BinaryIO

import click

from pantheon_desktop.campaign import links, records, search
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world.samples import SAMPLES, create_sample
from pantheon_desktop.cli.common import file_argument, json_option, note, print_json
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.sheets import NUMERIC, Field, Sheet, load_sheet
from pantheon_desktop.model.text import key_of
from pantheon_desktop.model.values import map_values, parse_change, range_notes, show_value, split_words
from pantheon_desktop.rules.systems import DEFAULT_GAME, GAMES


def _readable_fields(campaign: Campaign, record: Record) -> Fields:
    def name(field: Field, value: str) -> str:
        return show_value(value, campaign.name_of) if field.refers else value

    return map_values(load_sheet(record.sheet), record.fields, name)


def _calculated_fields(campaign: Campaign, record: Record) -> Fields:
    """Return the fields that formulas fill in or change, as the sheet shows them."""
    sheet, stored = load_sheet(record.sheet), _readable_fields(campaign, record)
    if not sheet.calculates:
        return {}
    from pantheon_desktop.rules.formulas import Calculation

    return {
        key: value for key, value in Calculation(sheet, stored).shown().items() if value != stored.get(key)
    }


def _as_json(campaign: Campaign, record: Record) -> dict[str, Any]:
    return {
        **{part: getattr(record, part) for part in ("id", "kind", "name", "aliases", "tags", "shared")},
        "fields": _readable_fields(campaign, record),
        **({"calculated": found} if (found := _calculated_fields(campaign, record)) else {}),
        "body": record.body,
        "links": [entry.name for entry in links.outgoing(campaign.read, record)],
        "backlinks": [entry.name for entry in campaign.read.backlinks(record)],
    }


@click.command("new")
@file_argument
@click.option(
    "--system",
    type=click.Choice(list(GAMES), case_sensitive=False),
    help=f"{GAMES[DEFAULT_GAME].title} unless given.",
)
@click.option("--sample", type=click.Choice(list(SAMPLES), case_sensitive=False))
def new_command(file: Path, system: str | None, sample: str | None) -> None:
    """Make a campaign. An existing file is never overwritten."""
    if sample and system not in (None, SAMPLES[sample].system):
        raise UserError(f"The sample {sample} is for {SAMPLES[sample].system}, not {system}.")
    with create_sample(file, sample) if sample else Campaign.create(file, system or DEFAULT_GAME):
        click.echo(f"Made {file}")


@click.command("list")
@file_argument
@click.option("--kind")
@json_option
def list_command(file: Path, kind: str | None, as_json: bool) -> None:
    """List the records."""
    with Campaign.open(file, write=False) as campaign:
        found = campaign.read.records(campaign.shelves_of([campaign.check_kind(kind)]) if kind else ())
        _print_all(campaign, found, as_json, lambda _: "")


def _print_all(
    campaign: Campaign, found: list[Record], as_json: bool, detail: Callable[[Record], str]
) -> None:
    if as_json:
        print_json([_as_json(campaign, record) for record in found])
    elif found:
        click.echo(
            "\n".join(f"{record.id}  {record.kind:<10} {record.title}{detail(record)}" for record in found)
        )


@click.command("search", context_settings={"ignore_unknown_options": True})
@file_argument
@click.argument("query")
@click.option("--limit", type=click.IntRange(1), help="Show only the best few.")
@json_option
def search_command(file: Path, query: str, limit: int | None, as_json: bool) -> None:
    """Search names, aliases, fields and text, best first. Takes "phrases", kind:place, level>3 and -tag:boss."""
    with Campaign.open(file, write=False) as campaign:
        found = [campaign.record(entry.id) for entry in campaign.read.search.everything(query, limit or -1)]
        _print_all(
            campaign, found, as_json, lambda record: f"  {search.search_snippet(campaign, record.id, query)}"
        )


@click.command("show")
@file_argument
@click.argument("name")
@json_option
def show_command(file: Path, name: str, as_json: bool) -> None:
    """Show one record, secrets and all."""
    with Campaign.open(file, write=False) as campaign:
        record = records.find(campaign, name)
        shown = _as_json(campaign, record)
    if as_json:
        print_json(shown)
        return
    click.echo(f"{record.title} ({record.kind}, {'shared' if record.shared else 'GM only'}, {record.id})")
    known, values = load_sheet(record.sheet).fields, shown["fields"] | shown.get("calculated", {})
    for key in (key for key in known | values if key in values):
        value, field = values[key], known.get(key) or Field(key)
        if field.columns and isinstance(value, list) and all(isinstance(row, dict) for row in value):
            value = "; ".join(
                " | ".join(show_value(row[c.key]) for c in field.columns if c.key in row) for row in value
            )
        click.echo(f"  {field.title}: {show_value(value)}")
    for part in ("aliases", "tags", "links", "backlinks"):
        if shown[part]:
            click.echo(f"  {part.title()}: {', '.join(shown[part])}")
    if record.body:
        click.echo(f"\n{record.body}")


def _change_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--body-file", type=click.File("rb"), help="Markdown in UTF-8, or - for standard input."
        ),
        click.option(
            "--set",
            "assignments",
            multiple=True,
            metavar="FIELD=VALUE",
            help="No value clears it; +5 adds to a number.",
        ),
        click.option("--tags", help="Replace the tags, separated by commas."),
        click.option("--aliases", help="Replace the aliases, separated by commas."),
        click.option("--parent", help="The record to nest it under."),
        click.option("--share/--hide", "shared", default=None, help="Whether players may see it."),
    ):
        command = option(command)
    return command


def _parse_assignments(
    edit: Edit, sheet: Sheet, assignments: tuple[str, ...], shared: bool, current: Fields
) -> Fields:
    fields: Fields = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        key = "_".join(name.lower().replace("-", " ").split())
        if key not in sheet.fields:  # It may be the name that the sheet shows.
            key = next((field.key for field in sheet.fields.values() if key_of(field.title) == key), key)
        if not equals or not key:
            raise UserError(f"--set needs FIELD=VALUE, not “{assignment}”.")
        field = sheet.fields.get(key) or Field(key)
        if field.locked:
            raise UserError(f"{field.title} has its own procedure. Change it in the window.")
        if field.type == "picture" and text:
            from pantheon_desktop.campaign.pictures import add_picture

            fields[key] = add_picture(edit, Path(text))
        elif field.type in NUMERIC and text.strip():
            # Scripts set negative numbers, so here only a plus changes the value that is there.
            adds = text.lstrip().startswith("+")
            fields[key] = parse_change(field, text, (current | fields).get(key) if adds else None)
        else:
            fields[key] = records.parse_field(edit.campaign, field, text, shared)
    return fields


def _parts(campaign: Campaign, body_file: BinaryIO | None, **given: Any) -> dict[str, Any]:
    parts = {part: value for part, value in given.items() if value is not None}
    for part in parts.keys() & {"tags", "aliases"}:
        parts[part] = tuple(split_words(parts[part]))
    if "parent" in parts:
        parts["parent"] = records.find(campaign, parts["parent"]).id if parts["parent"] else None
    if "name" in parts and not parts["name"].strip():
        raise UserError("A record needs a name.")
    if body_file:
        data = body_file.read(records.MAX_BODY * 4 + 1)
        if len(data) > records.MAX_BODY * 4:
            raise UserError(f"{body_file.name} is too long: a record holds {records.MAX_BODY:,} characters.")
        try:
            parts["body"] = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            raise UserError(f"{body_file.name} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    return parts


def _advise(edit: Edit, record: Record, fields: Fields) -> None:
    for notice in edit.notices:
        note(f"Note: {notice}")
    sheet = load_sheet(record.sheet)
    for key in (key for key, value in fields.items() if key not in sheet.fields and value is not None):
        near = get_close_matches(key, sheet.fields, 1)
        note(
            f"Note: the sheet has no “{key}”, so it is kept as a GM-only extra."
            + "".join(f" Did you mean {n}?" for n in near)
        )
    for message in range_notes(sheet, {key: value for key, value in fields.items() if value is not None}):
        note(f"Note: {message}")


@click.command("add")
@file_argument
@click.argument("kind")
@click.argument("name")
@_change_options
def add_command(file: Path, kind: str, assignments: tuple[str, ...], **given: Any) -> None:
    """Add a record."""
    with Campaign.open(file) as campaign, campaign.edit(f"Add {given['name']}") as edit:
        kind = campaign.check_kind(kind)
        fields = _parse_assignments(edit, campaign.sheet_for(kind), assignments, bool(given["shared"]), {})
        record = records.create(edit, kind, fields=fields, **_parts(campaign, **given))
    _advise(edit, record, fields)
    click.echo(f"Added {record.title} ({record.id})")


@click.command("edit")
@file_argument
@click.argument("target", metavar="NAME")
@click.option("--name", help="A new name. Links follow it.")
@_change_options
def edit_command(file: Path, target: str, assignments: tuple[str, ...], **given: Any) -> None:
    """Change a record."""
    with Campaign.open(file) as campaign:
        record, parts = records.find(campaign, target), _parts(campaign, **given)
        if not parts and not assignments:
            raise UserError("Say what to change: --name, --body-file, --set, --share or --hide.")
        with campaign.edit(f"Edit {record.title}") as edit:
            shared = record.shared or bool(given["shared"])
            sheet = load_sheet(record.sheet)
            current = record.fields
            if any(
                "+" in assignment for assignment in assignments
            ):  # It may add to a value that the rules give.
                from pantheon_desktop.rules.reading import read_sheet

                current = read_sheet(sheet, record.fields, campaign.rules).fields
            fields = _parse_assignments(edit, sheet, assignments, shared, current)
            record = records.update(edit, record.id, fields, typed=True, **parts)
    _advise(edit, record, fields)
    click.echo(f"Changed {record.title}")


@click.command("undo")
@file_argument
def undo_command(file: Path) -> None:
    """Undo the latest edit, wherever it was made."""
    with Campaign.open(file) as campaign:
        click.echo(f"Undid: {campaign.undo().label}")


@click.command("redo")
@file_argument
def redo_command(file: Path) -> None:
    """Redo the edit last undone."""
    with Campaign.open(file) as campaign:
        click.echo(f"Redid: {campaign.redo().label}")
