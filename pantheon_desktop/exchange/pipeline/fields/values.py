"""A cell or a front matter value, read as what its field holds."""

import re
from collections.abc import Container
from typing import Any

from pantheon_desktop.campaign.records import parse_field
from pantheon_desktop.dice.in_text import is_expression
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.fields.attacks import read_attacks
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, OWN_FIELD, ImportColumn, ImportGroup
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.field_words import snake_key
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.model.values import parse_value, show_value
from pantheon_desktop.rules.dates import parse_date
from pantheon_desktop.rules.sheet_rolls import ROLLS

_NUMBER = re.compile(r"[-+−]?[0-9][0-9.,'’ \u00a0\u202f]*")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2}(?:([.,' ])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?E[-+][01][0-9]")
_DECIMAL = re.compile(r"([-+]?(?:0|[1-9][0-9]*))(?:[.,]([0-9]+))?")


def _ambiguous(text: str) -> UserError:
    return UserError(
        f"“{text}” could be thousands or decimals. Write it without the mark if it is thousands."
    )


def plain_number(text: str, separator: str) -> str:
    """Drop a number's thousands separators, and give it a decimal point. Other text is left alone."""
    if _EXPONENT.fullmatch(text):  # as a spreadsheet saves a number too wide for its column
        return f"{float(text.replace(',', '.')):.15g}"
    if not _NUMBER.fullmatch(text):
        return text
    bare = re.sub("[\u00a0\u202f’]", " ", text.replace("−", "-"))
    grouped, decimal = _GROUPED.fullmatch(bare), _DECIMAL.fullmatch(bare)
    # 1,234 is a thousand where commas also part the cells, and 1.234 is not. Elsewhere there is no telling.
    # A program that writes decimals with a point would hardly write 120.000, either.
    if grouped and decimal and (separator not in (",", "") or ("." in bare and bare.endswith("0"))):
        raise _ambiguous(text)
    if grouped and not (decimal and "." in bare):
        whole, fraction = grouped[1].replace(grouped[2], ""), grouped[3]
    elif decimal:
        whole, fraction = decimal.groups()
    else:
        return text
    return f"{whole.lstrip('+')}.{fraction or ''}".rstrip("0").rstrip(".")


def whole_number(text: str, separator: str) -> str:
    """Give a whole number plainly. Anything else stays as it was written, for the error to quote."""
    plain = plain_number(text, separator)
    if _GROUPED.fullmatch(text) and "." in plain and _DECIMAL.fullmatch(text):
        raise _ambiguous(text)
    return text if "." in plain else plain


def as_link(text: str) -> Link:
    match = WIKILINK.fullmatch(text.strip())
    return parse_link(match[1]) if match else Link(text.strip())


def _without_dice(text: str) -> str:
    """Take the figure from "3 (1d6)" or "1d6 (3)", where the dice only say how it was reached."""
    outside, _, inside = (part.strip() for part in text.strip().removesuffix(")").partition("("))
    if inside and is_expression(inside) != is_expression(outside):
        return outside if is_expression(inside) else inside
    return text


def read_value(batch: Batch, field: Field, text: str) -> Any:
    """Parse text as if the GM had typed it, except that a name may also be that of a record in this import."""

    def find(field: Field, name: str) -> str | None:
        found = batch.names.candidates(link := as_link(name), field.kinds)
        if len(found) > 1:
            raise UserError(f"{counted(len(found), 'record')} are called “{link.name}”.")
        return batch.names.reference(field, link, found[0]) if found else None

    if field.key == ROLLS and field.rolls and "|" not in text:
        return read_attacks(text)
    if field.type in NUMERIC:
        text = _without_dice(text)
    if field.type == "date" and text.strip():
        return batch.calendar.show(parse_date(batch.calendar, text, batch.today.year))
    if field.refers or field.type == "table":
        return parse_value(field, text, batch.campaign.rules.choices, find)
    return parse_field(batch.campaign, field, text)


def own_key(title: str, taken: Container[str]) -> str:
    """Make the key of a field that no sheet knows."""
    first = key = snake_key(title) or "column"
    number = 1
    while key in taken:
        key = f"{first}_{(number := number + 1)}"
    return key


def column_for(
    batch: Batch, group: ImportGroup, title: str, guess: str | None, known: Container[str], alone: bool = True
) -> ImportColumn:
    """Decide where a column goes, as the GM chose or else as guessed. With `alone`, no two go to one place."""
    if title not in group.columns:
        chosen = batch.choices.columns.get(group.title, {})
        target = chosen.get(title) or (guess if guess not in chosen.values() else None) or OWN_FIELD
        free = not alone or all(column.target != target for column in group.columns.values())
        fits = target == LEAVE_OUT or (free and (target in known or target in group.parts))
        group.columns[title] = ImportColumn(title, target if fits else OWN_FIELD)
    return group.columns[title]


def note_sample(column: ImportColumn, value: object) -> None:
    """Keep the column's first value, for the preview to show."""
    if not column.sample:
        column.sample = " ".join(show_value(value)[:200].split())


def clean_tags(tags: list[str]) -> list[str]:
    bare = (tag.strip().lstrip("#") for tag in tags)
    return list({fold(tag): tag for tag in bare if tag}.values())
