"""The keys by which the rows of a sheet's tables are rolled, such as "weapons:Spear"."""

from collections import Counter

from pantheon_desktop.model.records import Fields, rows_field


def row_keys(field_key: str, table: list[Fields], name: str = "name") -> list[str]:
    """Return each row's action key. Rows of one name are numbered, so that each rolls its own dice."""
    seen, keys = Counter[str](), []
    for row in table:
        key = f"{field_key}:{row.get(name, '')}"
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
    return keys


def keyed_rows(fields: Fields, field_key: str, name: str = "name") -> dict[str, Fields]:
    """Return the rows that have a name, by action key."""
    table = rows_field(fields, field_key)
    return {
        key: row for key, row in zip(row_keys(field_key, table, name), table, strict=True) if row.get(name)
    }
