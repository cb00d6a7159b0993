"""A sheet's values and rows as words, in which every roll is marked."""

import re
from collections.abc import Iterable, Iterator

from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.markup.blocks import Span
from pantheon_desktop.model.formulas import PLUS, SAVE
from pantheon_desktop.model.purposes import PURPOSE_COLUMN
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import USED, USES, Field
from pantheon_desktop.model.values import SECRET_ROW, show_field, show_value, split_words
from pantheon_desktop.rules.sheet_rolls import DAMAGE, TO_HIT

Words = list[Span]
# What a span's target starts with: before an action's key, before dice, and before the name of a record.
ROLLS_ACTION, ROLLS_DICE, NAMES_RECORD = "action:", "dice:", "record:"
GM_ONLY = " (GM only)"
DAMAGE_TYPE = "damage_type"  # a column of a table of actions
_BONUS = re.compile(
    r"[-+−–] ?[0-9]{1,3}(?= to hit)|(?<=Roll: )[-+−–][0-9]{1,3}|(?<!\S)[-+−][0-9]{1,3}\b(?= [\[(])"
)
_TABLE_ROW = re.compile(r"(?m)(?:^|\n)\|([^|\n]*+\|.*)")
_SQUEEZED = str.maketrans({"−": "-", "–": "-", " ": None, "\u00a0": None})

_Mark = tuple[int, int, str]  # a stretch of a text, and its target


def is_empty(value: object) -> bool:
    return value is False or value in (None, "", [])


def joined(texts: Iterable[Words], by: str) -> Words:
    return [span for text in texts if text for span in (Span(by), *text)][1:]


def _marked(text: str, marks: Iterable[_Mark]) -> Words:
    words, at = [], 0
    for start, end, target in sorted(marks):
        if start >= at:
            words += [Span(text[at:start]), Span(text[start:end], target=target)]
            at = end
    return [span for span in (*words, Span(text[at:])) if span.text]


def _dice_marks(text: str) -> list[_Mark]:
    return [(start, end, ROLLS_DICE + text[start:end]) for start, end in find_dice(text)]


def value_words(field: Field, value: object) -> Words:
    """Return a value as words, with its dice and the records that it names marked."""
    if field.refers:
        names = map(show_value, value if isinstance(value, list) else [value])
        return joined(([Span(name, target=NAMES_RECORD + name)] for name in names), ", ")
    text = show_field(field, value)
    return _marked(text, marks) if (marks := _dice_marks(text)) or not text else [Span(text)]


def _damage_target(row: Fields, key: str) -> str:
    return ROLLS_ACTION + (key if row.get(TO_HIT) is None else f"{key} damage")


def _damage_words(row: Fields, key: str) -> Words:
    """Return damage as in "2d10 + 6 piercing plus 1d8 acid"."""
    parts, types = show_value(row[DAMAGE]).split(PLUS), show_value(row.get(DAMAGE_TYPE))
    each = [word.strip() for word in types.split(",")]
    if len(each) != len(parts):
        each = [*[""] * (len(parts) - 1), types]
    target = _damage_target(row, key)
    pairs = zip(parts, each, strict=True)
    return joined(([Span(dice, target=target), Span(f" {kind}".rstrip())] for dice, kind in pairs), PLUS)


def _cell_words(column: Field, row: Fields, key: str) -> Words:
    value = row[column.key]
    if key and column.key == TO_HIT:
        return [Span(show_field(column, value), target=ROLLS_ACTION + key), Span(" to hit")]
    if key and column.key == DAMAGE and column.type == "roll":
        return _damage_words(row, key)
    if column.key == "count" and isinstance(value, int):
        return [Span(f"×{value}")]
    if value is True:
        return [Span(column.title.lower())]
    if isinstance(value, int | float):
        return [Span(f"{column.title.lower()}\u00a0{show_field(column, value)}")]
    if key and column.key == "dice":
        return [Span(show_value(value), target=ROLLS_ACTION + key)]
    return value_words(column, value)


def _details(columns: Iterable[Field], row: Fields, key: str) -> Iterator[Words]:
    """Yield each cell's words. The rules' own explanations are left out, as only a full sheet has room."""
    for column in columns:
        is_explanation = column.type == "derived" and column.quiet
        is_said = bool(key) and column.key == DAMAGE_TYPE and not is_empty(row.get(DAMAGE))
        if not (is_empty(row.get(column.key)) or is_explanation or is_said):
            yield _cell_words(column, row, key)


def _secrecy(row: Fields) -> Words:
    return [Span(GM_ONLY, italic=True)] if row.get(SECRET_ROW) else []


def row_words(field: Field, row: Fields, key: str = "") -> Words:
    """Write a row as in "Sabre (Swords, damage 3)" or "Stealth +6". With its action's `key`, it can be rolled."""
    first, *others = field.columns
    key = key if field.rolls or field.dice else ""
    words = value_words(first, row.get(first.key))
    if len(others) == 1 and others[0].signed and not is_empty(bonus := row.get(others[0].key)):
        figure = Span(show_field(others[0], bonus), target=ROLLS_ACTION + key if key else "")
        return [*words, Span("\u00a0"), figure, *_secrecy(row)]
    if key and not any(column.key in (TO_HIT, "dice") for column in others):
        words = [Span(show_value(row.get(first.key)), target=ROLLS_ACTION + key)]
    if details := joined(
        _details((c for c in others if not (key and c.key == PURPOSE_COLUMN)), row, key), ", "
    ):
        words += [Span(" ("), *details, Span(")")]
    return words + _secrecy(row)


def spell_words(field: Field, row: Fields, key: str) -> Words:
    """Write all of a spell but its name and uses, where its table has no text."""
    columns = (column for column in field.columns[1:] if column.key not in (USES, USED))
    details = joined(_details(columns, row, key if field.rolls or field.dice else ""), ", ")
    if details and not details[0].target:
        details[0] = Span(details[0].text[:1].upper() + details[0].text[1:])
    return ([*details, Span(".")] if details else []) + _secrecy(row)


def _same(one: object, other: object) -> bool:
    return str(one).translate(_SQUEEZED).lstrip("+") == str(other).translate(_SQUEEZED).lstrip("+")


def _row_as_line(row: re.Match[str]) -> str:
    """Write a row of a table in an ability's text as "1: The first result"."""
    first, *others = (cell.strip() for cell in row[1].rstrip().removesuffix("|").split("|"))
    return f"\n{first}: {', '.join(others)}" if row[1].strip("-:| ") else ""


def action_words(field: Field, row: Fields, key: str) -> Words:
    """Write all of an action but its name and uses. Numbers that its text states are marked there, not repeated."""
    _, *columns, last = field.columns
    key = key if field.rolls or field.dice else ""
    text = _TABLE_ROW.sub(_row_as_line, show_value(row.get(last.key)))
    marks, said = _dice_marks(text), {USES, USED}
    if key and (bonus := next((b for b in _BONUS.finditer(text) if _same(b[0], row.get(TO_HIT))), None)):
        marks.append((*bonus.span(), ROLLS_ACTION + key))
        said.add(TO_HIT)
    if key and not is_empty(row.get(DAMAGE)):
        parts, found = show_value(row[DAMAGE]).split(PLUS), list[_Mark]()
        flat = [(*number.span(), "") for number in re.finditer(r"\b[0-9]{1,4}(?= \w{1,20} damage)", text)]
        for part in parts:
            found += [m for m in marks + flat if m not in found and _same(text[m[0] : m[1]], part)][:1]
        if len(found) == len(parts):
            marks = [m for m in marks if m not in found] + [(*m[:2], _damage_target(row, key)) for m in found]
            said.add(DAMAGE)
    save = re.findall(r"[0-9]+|\w{4,}", show_value(row.get(SAVE)))
    if all(word.casefold() in text.casefold() for word in save):
        said.add(SAVE)
    if any(kind.casefold() not in text.casefold() for kind in split_words(show_value(row.get(DAMAGE_TYPE)))):
        said.discard(DAMAGE)
    details = joined(_details((column for column in columns if column.key not in said), row, key), ", ")
    if key and field.dice and all(column.key != TO_HIT for column in columns):
        details = joined([[Span("Roll", target=ROLLS_ACTION + key)], details], ", ")
    return joined([[*details, Span(".")] if details else [], _marked(text, marks)], " ") + _secrecy(row)
