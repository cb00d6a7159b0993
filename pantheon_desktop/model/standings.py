"""Typed views of a character's standings with the gods, and of the promises made to them.

Both are stored as rows of a table field. A row may hold anything, so a value of the wrong type reads as absent.
"""

from typing import TypedDict

from msgspec import Struct

from pantheon_desktop.model.records import Fields, rows_field

STANDING_FIELD, PROMISES_FIELD = "standing", "promises"
OPEN, KEPT, BROKEN, KEPT_LATE, AMENDED = "Open", "Kept", "Broken", "Kept late", "Amended"


class Standing(Struct, frozen=True):
    """How one character stands with one god."""

    deity: str  # an id, except in a view for print, where it is a name
    value: int | None = None  # None while the god has not noticed them
    known: bool = False  # The player knows of the favour.
    pleaded_on: int | None = None  # the campaign's day of the last plea
    worshipped_on: int | None = None


class StandingChanges(TypedDict, total=False):
    """What a rite may store beside the value, by the row's own keys."""

    known: bool
    pleaded: int
    worshipped: int


class Promise(Struct, frozen=True):
    """What a character has pledged to a god."""

    deity: str
    pledge: str
    state: str
    session_id: str | None  # the game session in which it was made or last enlarged
    index: int  # among the character's promises


def _number(value: object) -> int | None:
    return value if type(value) is int else None


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _standing(row: Fields) -> Standing:
    return Standing(
        _text(row.get("deity")),
        _number(row.get("value")),
        bool(row.get("known")),
        _number(row.get("pleaded")),
        _number(row.get("worshipped")),
    )


def standings_in(fields: Fields) -> list[Standing]:
    """List a character's standings, leaving out any row that names no god."""
    return [standing for standing in map(_standing, rows_field(fields, STANDING_FIELD)) if standing.deity]


def standing_with(fields: Fields, deity_id: str) -> Standing:
    """Return a character's standing with one god, which is an empty one if there is no row."""
    rows = rows_field(fields, STANDING_FIELD)
    return next((_standing(row) for row in rows if row.get("deity") == deity_id), Standing(deity_id))


def promises_in(fields: Fields) -> list[Promise]:
    return [
        Promise(
            _text(row.get("deity")),
            str(row.get("pledge", "")),
            _text(row.get("state")),
            _text(row.get("session")) or None,
            index,
        )
        for index, row in enumerate(rows_field(fields, PROMISES_FIELD))
    ]
