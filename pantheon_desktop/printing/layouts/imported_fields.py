"""Fields that came from another program, under titles and in an order that a reader would give them."""

import re

from pantheon_desktop.model.common_words import parted
from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import show_value

_INNER_NUMBER = re.compile(r"(?<=[a-z]{3})([0-9]+)(?=[a-z]{3})")
_SCALES = (  # from the smallest
    *("building", "district", "settlement", "town", "city", "subregion", "province", "region", "country"),
    *("nation", "continent", "planet", "world", "starsystem", "galaxy", "plane"),
)


def _title(key: str) -> str:
    """Part a key that its author ran together. One with an underscore shows where its words meet."""
    words = (word for piece in _INNER_NUMBER.split(key) for word in parted(piece))
    return Field(key if "_" in key else "_".join(words)).title


def _items(value: object) -> list[str]:
    return [*dict.fromkeys(map(show_value, value if isinstance(value, list) else [value]))]


def _starts_first(keys: list[str]) -> list[str]:
    """Move each "end…" from its place in the alphabet to after its "start…"."""
    for end in [key for key in keys if key.startswith("end") and f"start{key[3:]}" in keys]:
        keys.remove(end)
        keys.insert(keys.index(f"start{end[3:]}") + 1, end)
    return keys


def titled_fields(fields: Fields) -> list[tuple[str, list[str]]]:
    """Return each field's title and items. A place's parents of several sizes are one address."""
    keys = {title_key(key): key for key in fields}
    parents = [keys[name] for scale in _SCALES if (name := f"parent{scale}") in keys]
    address = [*dict.fromkeys(item for key in parents for item in _items(fields[key]))] if parents[1:] else []
    said = set()
    if address and "location" in keys:
        said.add(keys["location"])
        address[:0] = [item for item in _items(fields[keys["location"]]) if item not in address]
    said.update(key for key in fields if key.startswith("parent") and {*_items(fields[key])} <= {*address})
    others = _starts_first([key for key in fields if key not in said])
    titled = [(_title(key), _items(fields[key])) for key in others]
    return [("Location", address), *titled] if address else titled
