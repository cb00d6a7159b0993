"""What a roll is for. Only an attack or damage can harm, and only care can heal."""

from typing import Literal

Purpose = Literal["attack", "damage", "care", "test"]
PURPOSES: dict[Purpose, str] = {"attack": "Attack", "damage": "Damage", "care": "Care", "test": "Test"}
HOSTILE: tuple[Purpose, ...] = ("attack", "damage")
PURPOSE_COLUMN = "for"  # in a sheet's table of rolls


def read_purpose(text: object) -> Purpose | None:
    """Return the purpose that a cell names, in any letter case."""
    return next((purpose for purpose in PURPOSES if purpose == str(text).strip().lower()), None)
