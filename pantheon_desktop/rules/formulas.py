"""Dice notation that names a sheet's numbers, such as `1d20 + Strength`."""

import re

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import NUMERIC, Sheet
from pantheon_desktop.model.text import key_of
from pantheon_desktop.rules.checks import MissingNumber

# A name begins with a letter, unless it is a die such as d6, or part of a pool such as 4d6 kh3.
_NAME = re.compile(r"(?:^|(?<=[-+*/(−–×÷]))\s*(?![dD](?:[0-9%]|\b))([^\W\d_][^-+*/()−–×÷]*)")
_WORDS = re.compile(r"\w(?:[\w ]|\b-\b){0,200}")
MOST_HYPHENS = 4


def numbers_on(sheet: Sheet, fields: Fields) -> dict[str, int | None]:
    """Return a sheet's numbers, by key and by label.

    An empty one is 0, unless the sheet starts it higher: then it is None.
    """
    numbers: dict[str, int | None] = {}
    for field in sheet.fields.values():
        if field.type in NUMERIC:
            value = fields.get(field.key)
            if type(value) is not int:
                value = None if field.default else 0
            numbers[key_of(field.title)] = numbers[field.key] = value
    return numbers


def _join_names(run: str, fields: Fields) -> str:
    """Turn the hyphens in a name that the sheet has, such as Hand-to-hand, into spaces. Any other is a minus."""
    parts, names = run.split("-"), []
    while parts:
        starts = (parts[:end] for end in range(MOST_HYPHENS + 1, 1, -1))
        name = next((start for start in starts if key_of(" ".join(start)) in fields), parts[:1])
        is_subtraction = all(key_of(part) in fields or part.strip().isdigit() for part in name)
        names.append(("-" if is_subtraction else " ").join(name))
        del parts[: len(name)]
    return "-".join(names)


def with_numbers(expression: str, fields: Fields) -> str:
    """Replace the names in an expression with their numbers. May raise MissingNumber."""

    def number(name: re.Match[str]) -> str:
        value = fields.get(key_of(name[1]))
        if type(value) is not int:
            raise MissingNumber(
                f"“{expression}” needs a number called {name[1].strip()}, and the sheet has none."
            )
        return name[0].replace(name[1].strip(), str(value))

    joined = _WORDS.sub(lambda run: _join_names(run[0], fields), expression)
    return re.sub(r"\+ ?-", "- ", _NAME.sub(number, joined))
