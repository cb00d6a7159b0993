"""The key of a record's own field, when the key that it would have is taken."""

from collections.abc import Container


def other_key(key: str) -> str:
    """Return the first key to try in place of this one: `other_ruler` for `ruler`."""
    return f"other_{key}"


def free_key(key: str, taken: Container[str], reserved: Container[str] = ()) -> str:
    """Return the key itself if it is free, and otherwise the first `other_key` that is."""
    while key in taken or key in reserved:
        key = other_key(key)
    return key
