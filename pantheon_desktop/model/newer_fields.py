"""Built-in fields that are newer than a GM's own field of the same name.

Players never see a value that no sheet defines, so a new built-in field must not take one over.
"""

from functools import cache

from pantheon_desktop.model.sheet_definitions import built_in_sheet
from pantheon_desktop.resource_files import read_toml_file, resource


@cache
def _older_keys() -> dict[str, str]:
    return read_toml_file(resource("format_3_fields.toml"))


@cache
def newer_keys(sheet_id: str) -> frozenset[str]:
    """Return the keys that a built-in sheet has gained since format 3."""
    if sheet_id not in _older_keys():
        return frozenset()
    return frozenset(built_in_sheet(sheet_id).fields).difference(_older_keys()[sheet_id].split())
