"""A table's columns, as the GM types them: `Item, Count (number), Load (= Count * Weight, total)`."""

import re

from msgspec.structs import replace

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import LONG_COLUMN, Field, FieldType
from pantheon_desktop.model.text import fold, key_of
from pantheon_desktop.model.values import parse_decimal

_TYPES: dict[str, FieldType] = {
    "number": "number", "decimal": "decimal", "tick": "flag", "date": "date", "record": "reference", "dice": "roll",
}  # fmt: skip
_WORDS = {kind: word for word, kind in _TYPES.items()}
_START = "starts as "
_MARK = re.compile(
    rf"=.+|{_START}.+|{'|'.join((*_TYPES, 'signed', 'total', 'long'))}", re.IGNORECASE | re.DOTALL
)


def _split(text: str) -> list[str]:
    """Split at the commas and semicolons that are outside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(depth + (letter == "(") - (letter == ")"), 0)
        if letter in ",;" and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return list(dict.fromkeys(part.strip() for part in parts if part.strip()))


def _title_and_marks(text: str) -> tuple[str, list[str]]:
    """Brackets that hold anything else, as in "Weight (lb)", are part of the title."""
    for at in (at for at, letter in enumerate(text) if letter == "(" and text.endswith(")")):
        if (marks := _split(text[at + 1 : -1])) and all(map(_MARK.fullmatch, marks)):
            return text[:at].strip(), marks
    if "(=" in text:
        raise UserError(f"The column “{text}” needs its formula in brackets, as in Load (= Count * Weight).")
    return text, []


def describe_column(column: Field) -> str:
    marks = [_WORDS[column.type]] if column.type in _WORDS else []
    if column.formula:
        marks.append(f"= {column.formula}")
    if column.default is not None and column.type in ("number", "decimal"):
        marks.append(f"{_START}{column.default}")
    ticked = {"signed": column.signed, "total": column.total, "long": column.weight >= LONG_COLUMN}
    marks += [word for word, is_set in ticked.items() if is_set]
    return f"{column.title} ({', '.join(marks)})" if marks else column.title


def _marked(column: Field, title: str, marks: list[str]) -> Field:
    words = [fold(mark) for mark in marks]
    formula = next((mark[1:].strip() for mark in marks if mark.startswith("=")), "")
    start = next((word.removeprefix(_START) for word in words if word.startswith(_START)), "")
    unmarked = "text" if column.type in (*_WORDS, "derived") else column.type
    usual_weight = column.weight if column.weight < LONG_COLUMN else 4
    return replace(
        column,
        label=title,
        type=next((_TYPES[word] for word in words if word in _TYPES), "derived" if formula else unmarked),
        formula=formula,
        default=parse_decimal(start, title) if start else None,
        signed="signed" in words,
        total="total" in words,
        weight=max(column.weight, LONG_COLUMN) if "long" in words else usual_weight,
    )


def read_columns(name: str, details: str, old: tuple[Field, ...]) -> tuple[Field, ...]:
    """Parse a table's columns. A column keeps its key, and so its cells, when it is moved or renamed."""
    typed = [_title_and_marks(text) for text in _split(details) or [name]]
    titles, by_title = [title for title, _ in typed], {column.title: column for column in old}
    columns = []
    for at, (title, marks) in enumerate(typed):
        renamed = old[at] if len(old) == len(typed) and old[at].title not in titles else None
        column = by_title.get(title) or renamed or Field(key_of(title), weight=2 if at else 4)
        columns.append(_marked(column, title, marks))
    return tuple(columns)
