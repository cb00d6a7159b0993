"""Scores that repeat a pattern, such as Strength, Strength modifier, Wisdom, Wisdom modifier, as a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from pantheon_desktop.model.sheet_definitions import Field

MOST_ACROSS, MOST_PIPS = 5, 3


class ScoreGrid(NamedTuple):
    """Lines of fields. Each is named by its first, and the others by the headings."""

    headings: list[str]
    lines: list[list[Field]]


def _fits_a_cell(field: Field) -> bool:
    if field.type in ("rating", "tally"):
        return 0 < (field.max or 0) <= MOST_PIPS and not field.dice
    return field.type in ("number", "decimal", "derived", "flag")


def score_grid(fields: Sequence[Field]) -> ScoreGrid | None:
    """Return the fields as a grid, if there are several lines and each has the same endings after its name."""
    lines: list[list[Field]] = []
    for field in fields:
        if lines and field.title.casefold().startswith(f"{lines[-1][0].title} ".casefold()):
            lines[-1].append(field)
        else:
            lines.append([field])
    if len(lines) < 2 or not 1 < len(lines[0]) <= MOST_ACROSS:
        return None
    endings = {tuple(f.title[len(line[0].title) :].strip().casefold() for f in line) for line in lines}
    is_alike = len(endings) == 1 and len({field.gm_only for field in fields}) == 1
    if not is_alike or not all(map(_fits_a_cell, fields)):
        return None
    return ScoreGrid([ending.capitalize() for ending in endings.pop()], lines)
