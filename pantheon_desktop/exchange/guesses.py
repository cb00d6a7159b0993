"""The kind that a tag, folder or file name suggests, and the field that a column's title does."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.model.text import fold

# Where several are suggested the earliest wins, so a note tagged #Character and #Deity is a god.
_KIND_WORDS = {
    "deity": "deity god goddess divinity",
    "creature": "creature monster beast bestiary",
    "nation": "nation kingdom country empire realm government",
    "encounter": "encounter",
    "adventure": "adventure quest",
    "scene": "scene",
    "event": "event",
    "spell": "spell",
    "item": "item magicitem artifact artefact treasure relic equipment weapon",
    "character": "character npc pc player playercharacter person people hero villain",
    "place": "place location settlement city town village region district poi pointsofinterest dungeon continent",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
RANKS = {kind: at for at, kind in enumerate(_KIND_WORDS)}
_PART_WORDS = {
    "@name": "name",
    "@aliases": "aliases alias alsocalled aka",
    "@tags": "tags tag",
    "@parent": "parent inside",
    "@body": "text body description",
}
_PARTS = {word: part for part, words in _PART_WORDS.items() for word in words.split()}
_FIELD_WORDS = {
    "portrait": "art image img picture cover avatar photo token",
    "domains": "domain primarydomains",
    "species": "race ancestry",
    "government": "governmenttype",
    "type": "settlementtype poitype districttype locationtype itemtype",
    "player": "playedby",
    "armour": "armor",
    "hit_points": "hp",
}
TOTALS = ("total", "totals", "sum", "grandtotal")  # as the name in a last row
PICTURE_WORDS = ("portrait", *_FIELD_WORDS["portrait"].split())


@lru_cache(maxsize=4096)
def letters(title: str) -> str:
    """The same for "Military Power", "military_power" and "militaryPower"."""
    return re.sub(r"[\W_]+", "", fold(title))


def kind_named(words: str, kinds: Sequence[str]) -> str:
    """The kind for "01 Deities" or "#NPC"; empty if it names none."""
    word = letters(words).lstrip("0123456789") if words[:1].isdigit() else letters(words)
    own = {letters(kind): kind for kind in kinds if kind not in ("note", "table", "map", "session")}
    for singular in (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"):
        if kind := own.get(singular) or _KINDS.get(singular):
            return kind
    return ""


def targets(sheet: Sheet) -> dict[str, str]:
    """The field or part for each column title that has one, by its letters."""
    return _targets(sheet.id, len(sheet.sections))


@lru_cache(maxsize=256)
def _targets(sheet_id: str, sections: int) -> dict[str, str]:
    """A sheet of the GM's own has no sections until it is known."""
    sheet = load_sheet(sheet_id)
    found = {
        word: key for key, words in _FIELD_WORDS.items() if key in sheet.fields for word in words.split()
    }
    found |= {letters(sheet.body_title): "@body"} if sheet.body_title else {}
    fields = [field for field in sheet.fields.values() if field.type != "derived"]
    return (
        found | _PARTS | {letters(f.title): f.key for f in fields} | {letters(f.key): f.key for f in fields}
    )
