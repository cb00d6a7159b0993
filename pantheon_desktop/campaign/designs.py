"""Giving a kind of record a sheet of the GM's own, and passing that sheet on as a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import is_public
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.dice import notation
from pantheon_desktop.markup.links import WIKILINK, parse_link
from pantheon_desktop.model.designs import BARE, Design, build, check, read_design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.formula_plans import COUNTABLE
from pantheon_desktop.model.formula_renames import new_names, value_with_names
from pantheon_desktop.model.kinds import DESIGN, FACTION, KINDS
from pantheon_desktop.model.records import Record, as_rows, is_id
from pantheon_desktop.model.sheets import Field, load_sheet, sheet_for
from pantheon_desktop.model.values import SECRET_FIELDS, fits, parse_value, secret_fields, show_value
from pantheon_desktop.model.whole_files import write_bytes
from pantheon_desktop.rules.formulas import Calculation
from pantheon_desktop.rules.systems import game_title
from pantheon_desktop.store import field_queries

SUFFIX = ".pantheon-sheet"
LARGEST_FILE = 2**20
_MARK, _VERSION = "pantheon_sheet", 1


def current(campaign: Campaign, kind: str) -> Design:
    """Return the kind's design, or an empty one on its built-in sheet."""
    if kind in campaign.designs:
        return read_design(campaign.designs[kind].fields["design"])
    sheet = campaign.sheet_for(kind)
    return Design(kind, sheet.title, sheet.id)


def bases(campaign: Campaign, kind: str) -> list[str]:
    """Return the sheets that a design may build on. Most games' rules need their own."""
    if kind not in KINDS:
        return [BARE]
    if kind == FACTION:  # It may be the GM's own, from before there was one.
        return [FACTION, BARE]
    own = sheet_for(kind, campaign.system_id).id
    if campaign.game.allows_bare_sheets and kind in ("character", "creature"):
        return [own, f"{BARE}-{kind}"]
    return [own]


def check_for(campaign: Campaign, design: Design) -> Design:
    """Return the design, or raise a UserError if it cannot be used in this campaign."""
    if check(design).base not in bases(campaign, design.kind):
        game = game_title(load_sheet(design.base).system) or "another game"
        raise UserError(f"“{design.title}” is a sheet for a {game} campaign, and this is not one.")
    return design


def check_formulas(design: Design) -> None:
    """Raise a UserError that names the first formula or roll that cannot be worked out."""
    sheet = build("", design)
    trial = Calculation(sheet, {})
    for fault in trial.plan.faults.values():
        raise UserError(fault)
    trial.fields = {key: 1 for key, field in sheet.fields.items() if field.type in COUNTABLE}
    for field in design.fields:
        row = {column.key: 1 for column in field.columns}
        for dice in filter(None, (field.dice, "" if field.choices else field.rolled)):
            try:
                notation.parse(trial.roll(dice, field.key if row else "", row))
            except UserError as error:
                raise UserError(f"The roll of {field.title} cannot be made. {error}") from error


def as_references(campaign: Campaign, field: Field, value: Any, split: bool) -> Any:
    """Return the value as a list, with ids for its links where an id tells players no more than the link did."""

    def item(text: Any) -> Any:
        link = parse_link(match[1]) if (match := WIKILINK.fullmatch(str(text))) else None
        entry = campaign.read.resolve(link) if link else None
        return entry.id if entry and link and (field.gm_only or link.words == entry.name) else text

    if split and isinstance(value, str):
        value = parse_value(field, value, campaign.rules.choices, lambda _, name: _known(campaign, name))
    return [*map(item, value if isinstance(value, list) else [value])] if value is not None else []


def _known(campaign: Campaign, name: str) -> str | None:
    return name if campaign.read.named(name) else None


def _converted(campaign: Campaign, old: Field, new: Field, value: Any) -> Any:
    """Convert a value to the new field's type, if nothing is lost.

    Otherwise it stays, and the sheet points it out.
    """
    if new.type == "table" or isinstance(value, dict) or as_rows(value):
        return value
    if new.type == "references":
        return as_references(campaign, new, value, split=old.type in ("text", "prose"))
    if old.type == "references" and new.type == "reference" and isinstance(value, list):
        return value[0] if len(value) == 1 else value
    if new.type == "reference" and new.gm_only and isinstance(value, str):
        return as_references(campaign, new, value, split=False)[0]
    needs_reading = new.type in ("date", "reference") or is_id(value)
    if fits(new, value) and (old.type == new.type or not needs_reading):
        return value
    pointed_at = filter(is_id, value if isinstance(value, list) else [value])
    if not all(is_public(campaign.read.get(key)) for key in pointed_at):
        return value  # As words, a hidden record's name would reach players.
    try:
        parsed = records.parse_field(campaign, new, show_value(value, campaign.name_of), shared=True)
    except UserError:
        return value
    return value if parsed is None else parsed


def hidden_keys(campaign: Campaign, kind: str) -> set[str]:
    """Return the keys of hidden values that players would see if the kind's sheet gained a plain field for them.

    They are a shared record's, or were once in a GM-only field.
    """
    sheet = campaign.sheet_for(kind)
    earlier = (load_sheet(entry.id) for entry in campaign.read.summaries([DESIGN]))
    marked = {f.key for own in earlier if own.kind == kind for f in own.fields.values() if f.gm_only}
    held = {
        key for key, shared in field_queries.keys_on_sheet(campaign.read, sheet.id) if shared or key in marked
    }
    return {key for key in held if key not in sheet.fields or sheet.fields[key].gm_only}


def moved_to_sheet(campaign: Campaign, record: Record, sheet_id: str, renamed: Mapping[str, str]) -> Record:
    """Return the record on another sheet, with its values renamed and converted."""
    old, new = load_sheet(record.sheet).fields, load_sheet(sheet_id).fields
    keys = {key: renamed.get(key, key) for key in record.fields}
    # A rename must not write over a value that has that name already.
    while clashing := [key for key, to in keys.items() if key != to == keys.get(to)]:
        keys |= {key: key for key in clashing}
    fields = {
        to: _converted(campaign, old.get(key) or Field(key), new[to], record.fields[key])
        if to in new
        else record.fields[key]
        for key, to in keys.items()
    }
    if names := new_names(new.values(), renamed):
        fields = {key: value_with_names(new[key], v, names) if key in new else v for key, v in fields.items()}
    if secret := secret_fields(record.fields):
        fields[SECRET_FIELDS] = [keys.get(key, key) for key in secret]
    return replace(record, sheet=sheet_id, fields=fields)


def adopt(edit: Edit, design: Design, renamed: Mapping[str, str] = {}) -> int:
    """Move the kind's records to the sheet, and return how many. `renamed` maps old keys to new."""
    campaign = edit.campaign
    check_formulas(check_for(campaign, design))
    was, built_in = campaign.sheet_for(design.kind).id, load_sheet(design.base)
    is_own = design.base.startswith(BARE) or design.sections or design.title != built_in.title
    if previous := campaign.designs.get(design.kind):
        edit.set(previous.id, {"current": None})
    sheet_id = edit.put(design.as_record()).id if is_own else design.base
    moving = campaign.read.on_sheet(was) if was != sheet_id else []
    for record in moving:
        edit.rewrite(record, moved_to_sheet(campaign, record, sheet_id, renamed))
    return len(moving)


def save(campaign: Campaign, design: Design, renamed: Mapping[str, str] = {}) -> None:
    with campaign.edit(f"Change the sheet for {design.title}") as edit:
        adopt(edit, design, renamed)


def remove_kind(campaign: Campaign, kind: str) -> None:
    if kind not in campaign.designs or not (shelf := campaign.shelves.get(kind)):
        raise UserError("The campaign has no such kind, so there is nothing to remove.")
    if campaign.read.on_sheet(campaign.designs[kind].id):
        raise UserError(
            f"There are still {shelf.title}, perhaps in the trash or as a template, so the kind stays."
        )
    with campaign.edit(f"Remove the kind {shelf.title}") as edit:
        edit.set(campaign.designs[kind].id, {"current": None})


def write_file(design: Design, path: Path) -> None:
    data = msgspec.json.encode({_MARK: _VERSION} | msgspec.to_builtins(check(design)))
    write_bytes(path, msgspec.json.format(data) + b"\n")


def read_file(path: Path) -> Design:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UserError(f"“{path.name}” is over 1 MB, which is too large for a sheet.")
        data = msgspec.json.decode(path.read_text("utf-8-sig"))
    except OSError as error:
        raise UserError(f"“{path}” cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"“{path.name}” is not a sheet as the designer saves them: {error}.") from error
    version = data.pop(_MARK, None) if isinstance(data, dict) else None
    if version != _VERSION:
        newer = type(version) is int and version > _VERSION
        raise UserError(f"“{path.name}” {'needs a newer Pantheon Desktop' if newer else 'is not a sheet'}.")
    return read_design(data)
