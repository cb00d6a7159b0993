"""What holds only at some times of day, or under some moons."""

from collections.abc import Mapping

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.calendar import PHASES, TIMES, Calendar, Moon

TIME_FIELD, MOON_FIELD, EFFECT_FIELD = "holds_at", "holds_moon", "holds_effect"
WHICH_MOON_FIELD = "holds_which_moon"
HOURS = {time: (time,) for time in TIMES} | {
    "Dawn to dusk": TIMES[:2],
    "Dusk to dawn": TIMES[2:],
    "Twilight": (TIMES[0], TIMES[2]),
}
MOONS = {
    "Any but the new moon": PHASES[1:],
    "Waxing": PHASES[1:4],
    "Waning": PHASES[5:],
    "Crescent": (PHASES[1], PHASES[7]),
} | {phase: (phase,) for phase in PHASES}
_MOST_DAYS = 2000


class Timing(Struct, frozen=True):
    """Whether a condition holds, and the next day and time at which that changes, if it does."""

    holds: bool
    day: int | None = None
    time: str = ""


def _chosen(options: Mapping[str, tuple[str, ...]], value: object) -> tuple[str, ...]:
    return next((own for name, own in options.items() if fold(name) == fold(str(value))), ())


def condition(hour: str, moon: str, effect: str) -> Fields:
    """Return the fields for a condition that is given in words. Words that name no hour or phase are left out."""
    fields: Fields = {
        key: name
        for key, options, words in ((TIME_FIELD, HOURS, hour), (MOON_FIELD, MOONS, moon))
        for name in options
        if fold(name) == fold(words)
    }
    return fields and fields | {EFFECT_FIELD: effect}


def needs_a_moon(fields: Fields) -> bool:
    return bool(_chosen(MOONS, fields.get(MOON_FIELD)))


def moon_of(fields: Fields, calendar: Calendar) -> Moon | None:
    """Return the moon that the record names, or else the first. It is None if the calendar has no such moon."""
    name = fold(str(fields.get(WHICH_MOON_FIELD, "")))
    return next((moon for moon in calendar.moons if name in ("", fold(moon.name))), None)


def timing(fields: Fields, calendar: Calendar, day: int, time: str) -> Timing | None:
    """Judge a record's condition. Return None if it has none."""
    times, phases = _chosen(HOURS, fields.get(TIME_FIELD)), _chosen(MOONS, fields.get(MOON_FIELD))
    if not (times or phases):
        return None
    moon = moon_of(fields, calendar)
    if phases and not moon:
        return Timing(False)

    def holds(step: int) -> bool:
        on, at = divmod(step, len(TIMES))
        if times and TIMES[at] not in times:
            return False
        return not (phases and moon) or PHASES[calendar.phase(moon, on)] in phases

    start = day * len(TIMES) + TIMES.index(time)
    now = holds(start)
    for step in range(start + 1, start + _MOST_DAYS * len(TIMES)):
        if holds(step) != now:
            return Timing(now, step // len(TIMES), TIMES[step % len(TIMES)])
    return Timing(now)
