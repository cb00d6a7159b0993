"""Guessing a kind from a tag, folder or file name, and a field from a column's title."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from pantheon_desktop.exchange.pipeline.fields.kind_words import any_word, meaning_of, rank, singulars
from pantheon_desktop.model.field_words import FIELD_WORDS
from pantheon_desktop.model.field_words import title_key as title_key
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.systems import GAMES

_BROADER = {"deity": "character", "creature": "character", "nation": "faction"}  # whatever the folder
_PART_WORDS = {
    "@name": "name",
    "@aliases": "aliases alias alsocalled aka",
    "@tags": "tags tag",
    "@parent": "parent inside",
    "@body": "text body description",
}
_PARTS = {word: part for part, words in _PART_WORDS.items() for word in words.split()}
IN_FOLDER = "In the folder"  # starts the title of a group
TOTALS = ("total", "totals", "sum", "grandtotal")  # as the name in a last row
PICTURE_WORDS = ("portrait", *FIELD_WORDS["portrait"].split())


def kind_named(words: str, kinds: Sequence[str]) -> str:
    """Return the kind that words such as "01 Deities" or "#NPC" name, or ""."""
    own = {title_key(kind): kind for kind in kinds if kind not in ("note", "table", "map", "session")}
    if kind := next(filter(None, map(own.get, singulars(words))), ""):
        return kind
    kind = "character" if meaning_of(words) in ("hero", "npc") else meaning_of(words)
    return kind if kind in own.values() else ""


def kind_tagged(
    tags: Sequence[str], folders: Sequence[str], named: Callable[[str], str]
) -> tuple[str, str] | None:
    """Choose the tag or folder that says best what a note is: a title for its group, and the kind.

    In `character/odo-background` the last word names no kind, so the tag may only say what the note is about.
    """
    by_folder = [(f"{IN_FOLDER} {folder}", kind) for folder in reversed(folders) if (kind := named(folder))]
    nearest = by_folder[0][1] if by_folder else ""
    plain: list[tuple[str, str]] = []
    nested: list[tuple[str, str]] = []
    for tag in tags:
        parts = tag.split("/")
        found = [(f"Tagged {part}", kind) for part in parts if (kind := named(part))]
        (plain if named(parts[-1]) else nested).extend(found)
    broader = {_BROADER.get(kind) for _, kind in plain}
    plain = [pair for pair in plain if pair[1] not in broader]
    if nearest == "nation" and {kind for _, kind in plain} == {"faction"}:  # Vaults tag kingdoms so too.
        return by_folder[0]
    if plain:
        return min(plain, key=lambda pair: (pair[1] != nearest, rank(pair[1])))
    agreeing = [pair for pair in nested if pair[1] == nearest]
    own_folder = by_folder[:1] if folders and named(folders[-1]) else []
    return next(iter(agreeing or own_folder or nested or by_folder), None)


def _figure_pairs() -> list[tuple[str, str]]:
    """List each field that holds what is left, with the one that holds the full figure."""
    return [pair for game in GAMES.values() for pair in game.full_figures.items()]


def full_figures(guessed: Collection[str | None], sheet: Sheet) -> dict[str, str]:
    """Find the fields whose columns belong to another, because the file has none for that one."""
    return {part: full for part, full in _figure_pairs() if full in sheet.fields and full not in guessed}


def part_and_full(key: str, sheet: Sheet) -> tuple[str, str] | None:
    """Return the two fields that a figure such as 26/30 fills, if `key` is one of them."""
    return next((pair for pair in _figure_pairs() if key in pair and set(pair) <= sheet.fields.keys()), None)


def is_prep(words: str) -> bool:
    """Tell whether a name says that a note looks ahead to an evening."""
    return bool(re.search(rf"\b{any_word('prep')}", fold(words)))


def is_game_session(name: str, folders: Sequence[str]) -> bool:
    """Tell whether a note is one evening's account: "Session 7", or a numbered one under the folder Sessions."""
    if is_prep(" ".join((name, *folders[-1:]))):
        return False
    filed = [meaning_of(folder) in ("session", "log") for folder in folders]
    find = re.search if any(filed) else re.match
    is_numbered = find(rf"{any_word('session')}[\W_]{{0,3}}0*[1-9]", fold(name))
    return bool(is_numbered) or (any(filed[-1:]) and name[:1].isdigit())


def is_template(folders: Sequence[str]) -> bool:
    """Tell whether a note lies among a vault's blank forms."""
    return any(meaning_of(folder) == "templates" for folder in folders)


def targets(sheet: Sheet) -> dict[str, str]:
    """Return the field or part for each column title that has one, by its letters."""
    return _targets(sheet.id, len(sheet.sections))


@lru_cache(maxsize=256)
def _targets(sheet_id: str, sections: int) -> dict[str, str]:
    """Cache by the number of sections too, since a sheet of the GM's own has none until it is loaded."""
    sheet = load_sheet(sheet_id)
    known = [*FIELD_WORDS.items(), *(pair for game in GAMES.values() for pair in game.import_words.items())]
    found = {word: key for key, words in known if key in sheet.fields for word in words.split()}
    found |= {title_key(sheet.body_title): "@body"} if sheet.body_title else {}
    fields = [field for field in sheet.fields.values() if field.type != "derived"]
    return (
        found
        | _PARTS
        | {title_key(f.title): f.key for f in fields}
        | {title_key(f.key): f.key for f in fields}
    )
