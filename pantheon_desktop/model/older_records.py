"""Format 4: move a record's other fields out of the way of built-in fields that are newer than it."""

from collections.abc import Container
from functools import cache

from msgspec.structs import replace

from pantheon_desktop.model.designs import read_design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.newer_fields import newer_keys
from pantheon_desktop.model.other_keys import free_key, other_key
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import DESIGNS


def _keys_taken(sheet_id: str) -> frozenset[str]:
    return _keys_taken_on_design(sheet_id) if sheet_id in DESIGNS else newer_keys(sheet_id)


@cache
def _keys_taken_on_design(sheet_id: str) -> frozenset[str]:
    try:
        design = read_design(DESIGNS[sheet_id])
    except UserError:
        return frozenset()
    return newer_keys(design.base).difference(field.key for field in design.fields)


def new_keys(sheet_id: str, used: Container[str]) -> dict[str, str]:
    """Choose a free key, such as `other_ruler`, for each key in use that the sheet has since taken."""
    return {key: free_key(key, used) for key in sorted(_keys_taken(sheet_id)) if key in used}


def moved_keys(record: Record) -> dict[str, str]:
    """Return the keys that `new_keys` may have given to a record's fields, by the keys that they had."""
    return {key: other_key(key) for key in _keys_taken(record.sheet) if other_key(key) in record.fields}


def with_keys(record: Record, moves: dict[str, str]) -> Record:
    return replace(record, fields={moves.get(key, key): value for key, value in record.fields.items()})
