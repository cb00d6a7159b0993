"""What a note's tags, folders and name say beyond its kind: that it is a hero, or an evening that was played."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pantheon_desktop.exchange.pipeline.fields.guesses import is_prep, title_key
from pantheon_desktop.exchange.pipeline.fields.kind_words import any_word, meaning_of
from pantheon_desktop.model.records import UNCLAIMED, Fields
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import show_value

_STATUSES = {
    "retired": "Retired",
    "former": "Retired",
    "dead": "Dead",
    "deceased": "Dead",
    "inactive": "Away",
}
_UNPLAYED = ("planned", "planning", "prep", "upcoming", "scheduled", "unplayed")
_NUMBER_WORDS = ("sessionnumber", "sessionnum", "sessionno", "session", "number")


def _word(label: str) -> str:
    """Reduce "#PC", "01 Players" and "Session Notes" to one spelling each."""
    return title_key(label).lstrip("0123456789").removesuffix("s")


def _words(labels: Sequence[str]) -> list[str]:
    """Return the last word of each tag or folder. In `player/handouts` the first says only what it is about."""
    return [_word(label.rpartition("/")[2]) for label in labels]


def _meanings(labels: Sequence[str]) -> set[str]:
    return {meaning_of(label.rpartition("/")[2]) for label in labels}


def names_game_session(labels: Sequence[str]) -> bool:
    """Tell whether one of these tags or types says that a note is a game session."""
    return not _meanings(labels).isdisjoint(("session", "log"))


def hero_fields(labels: Sequence[str], folders: Sequence[str]) -> Fields:
    """Return what makes a character a hero, if its tags, type or folders say that a player runs it."""
    words = _words([*labels, *folders])
    if "npc" in _meanings(labels) or "hero" not in _meanings([*labels, *folders]):
        return {}
    status = next((_STATUSES[word] for word in words if word in _STATUSES), None)
    return {"player": UNCLAIMED} | ({"status": status} if status else {})


def game_session_fields(name: str, labels: Sequence[str], values: Mapping[str, Any], body: str) -> Fields:
    """Return a game session's number, and that it has ended, as far as its note tells."""
    if not body.strip():  # With a number, an old stub would be taken for the next game session.
        return {}
    given = {title_key(key): show_value(value).strip() for key, value in values.items()}
    numbers = [given.get(word, "") for word in _NUMBER_WORDS]
    after_word = rf"{any_word('session')}[\W_]{{0,3}}([0-9]{{1,3}})(?![0-9])"
    if in_name := re.search(rf"{after_word}|^([0-9]{{1,3}})(?![0-9]|[-./][0-9])", fold(name)):
        numbers.append(in_name[1] or in_name[2])
    number = next((int(text) for text in numbers if re.fullmatch("[0-9]{1,4}", text)), None)
    states = _words([*labels, given.get("status", ""), given.get("sessionstatus", "")])
    is_played = not is_prep(name) and not any(word in _UNPLAYED for word in states)
    return ({} if number is None else {"number": number}) | ({"ended": True} if is_played else {})
