"""Game sessions in the order in which they were played."""

import datetime
import re
from collections import defaultdict

from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.model.text import sort_key

_SERIES = re.compile(r"(.*?)\W*\b(?:game )?session\W{0,3}[0-9]", re.IGNORECASE)


def _number(session: Record) -> int:
    return int_field(session.fields, "number")


def in_series(sessions: list[Record]) -> dict[str, list[Record]]:
    """Return the game sessions as played. Where two share a number, each group's are apart, under its name."""
    numbers = [number for number in map(_number, sessions) if number]
    has_groups = len(set(numbers)) < len(numbers)
    series = defaultdict(list)
    for session in sorted(
        sessions, key=lambda s: (not _number(s), _number(s), str(s.fields.get("date", "")))
    ):
        named = _SERIES.match(session.name) if has_groups else None
        series[named[1] if named else ""].append(session)
    return {name: series[name] for name in sorted(series, key=sort_key)}


def played_words(session: Record) -> str:
    """Return its number and date, as in "Game session 3 · played 4 May 2026", less what its title says."""
    written = str(session.fields.get("date", ""))
    try:
        day = datetime.date.fromisoformat(written)
        written = f"{day.day} {day:%B %Y}"
    except ValueError:
        pass  # It stays as the GM wrote it.
    number = f"Game session {_number(session)}" if _number(session) else "Game session"
    said = ["" if number == session.title else number, f"played {written}" if written else ""]
    return " · ".join(filter(None, said))
