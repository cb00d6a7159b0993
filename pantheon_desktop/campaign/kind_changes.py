"""Changing a record's kind. Its values stay as they are, and players never gain one by it."""

import zlib
from typing import Any

import msgspec
from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fog import FOG
from pantheon_desktop.model.former_kinds import FORMER_KINDS, FormerKind, former_kinds, stored
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.values import SECRET_FIELDS, fits, secret_fields


def _checksum(value: Any) -> int:
    return zlib.crc32(msgspec.json.encode(value, order="deterministic"))


def _shown(sheet: Sheet, key: str, value: Any) -> set[str]:
    """Return what of a value a sheet lets players see: "" for the value, and the keys of a table's cells."""
    field = sheet.fields.get(key)
    if not field or field.gm_only or (isinstance(value, list | dict) and not fits(field, value)):
        return set()
    used = {name for row in as_rows(value) for name in row}
    return {"", *(column.key for column in field.columns if column.key in used and not column.gm_only)}


def _gains(record: Record, old: Sheet, new: Sheet) -> list[str]:
    """List the keys of the values that the new sheet shows more of than the old."""
    return sorted(k for k, v in record.fields.items() if _shown(new, k, v) - _shown(old, k, v))


def as_kind(campaign: Campaign, record: Record, kind: str) -> Record:
    """Return the record on the sheet of another kind."""
    history, old, new = former_kinds(record.fields), load_sheet(record.sheet), campaign.sheet_for(kind)
    secret = before = secret_fields(record.fields)
    back_to = next((at for at, former in enumerate(history) if former.kind == kind), None)
    if back_to is None:
        hidden = [key for key in _gains(record, old, new) if key not in secret]
        public = {key: _checksum(value) for key, value in record.fields.items() if _shown(old, key, value)}
        is_usual = old.id == campaign.sheet_for(record.kind).id
        history.append(FormerKind(record.kind, old.id, is_usual, record.shared, public, tuple(hidden)))
    else:
        former = history[back_to]
        new = new if former.was_usual_sheet else load_sheet(former.sheet)
        then = load_sheet(former.sheet)
        added = {key for later in history[back_to:] for key in later.hidden}
        lifted = added.intersection(secret)
        secret = [key for key in secret if key not in added]
        del history[back_to:]

        def was_public(key: str, value: Any) -> bool:
            # Sharing hides marks such as "GM Notes", but only in the fields that the sheet then showed.
            is_same = former.public.get(key) == _checksum(value) and (former.was_shared or not record.shared)
            return is_same and _shown(new, key, value) <= _shown(then, key, value)

        gains = {*_gains(record, old, new), *lifted}
        hidden = [
            key
            for key, value in record.fields.items()
            if key in gains and key not in secret and _shown(new, key, value) and not was_public(key, value)
        ]
    changes = {FORMER_KINDS: stored(history)}
    if [*secret, *hidden] != before:
        changes[SECRET_FIELDS] = [*secret, *hidden] or None
    return replace(record, kind=kind, sheet=new.id).with_fields(changes)


def _check(campaign: Campaign, chosen: list[Record]) -> None:
    fighting = {combatant.record for combatant in combat.load(campaign).fight.combatants}
    running = campaign.session_id
    for record in chosen:
        if record.kind not in campaign.kinds:
            raise UserError(f"{record.title} is a {record.kind}, which cannot become another kind.")
        if record.id in fighting:
            raise UserError(f"{record.title} is in the fight. End it, or remove them, first.")
        if record.id == running:
            raise UserError(f"{record.title} is running. End it first.")
        if record.kind == "map" and record.fields.get(FOG):
            raise UserError(f"{record.title} has fog, which only a map can keep over its picture.")


def change_kind(campaign: Campaign, ids: list[str], kind: str) -> list[Record]:
    """Change the kind of these records as one undo step, and return those that changed."""
    kind = campaign.check_kind(kind)
    chosen = [record for record in campaign.read.several(ids) if record.kind != kind]
    _check(campaign, chosen)
    if not chosen:
        return []
    what = chosen[0].title if len(chosen) == 1 else counted(len(chosen), "record")
    with campaign.edit(f"Change the kind of {what}") as edit:
        edit.links_references = False  # A name that became an id could not become the same words again.
        return [edit.put(as_kind(campaign, record, kind)) for record in chosen]
