"""Reading dates as people write them, and reckoning with them."""

import re
from functools import cache

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.rules.calendar_arithmetic import CalendarArithmetic, Date

LONGEST_DATE = 200
REPEATS = ("Every year", "Every month", "Every week", "Each new moon", "Each full moon")
_YEAR = r"-?[0-9]{1,10}"
_NUMBERS = re.compile(rf"({_YEAR}) ?([-/.]) ?([0-9]{{1,3}}) ?\2 ?([0-9]{{1,10}})(?:[t ][0-9:.+z-]+)?")
_DAY = r"([0-9]{1,3})(?:st|nd|rd|th)?"
_DAY_AND_YEAR = re.compile(rf"(?:(?:the )?{_DAY} )?(?:of )?(?:year )?({_YEAR})")


def _plain(text: str) -> str:
    return " ".join(
        fold(text).replace("−", "-").replace("–", "-").replace(",", " ").replace(".", " ").split()
    )


@cache
def _month_names(calendar: CalendarArithmetic) -> dict[str, int]:
    """Return the longest first, with each beginning of three or four letters that only one month has."""
    whole = {_plain(month.name): at for at, month in enumerate(calendar.months, 1)}
    short = {
        name[:length]: at
        for name, at in whole.items()
        for length in (3, 4)
        if name[:length].isalpha() and sum(other.startswith(name[:length]) for other in whole) == 1
    }
    return dict(sorted((short | whole).items(), key=lambda pair: -len(pair[0])))


def _in_numbers(calendar: CalendarArithmetic, text: str, numbers: re.Match[str]) -> Date:
    first, second, third = int(numbers[1]), int(numbers[3]), int(numbers[4])
    orders = [Date(first, second, third), Date(third, second, first), Date(third, first, second)]
    possible = list(dict.fromkeys(date for date in orders if date.month and date.day and calendar.has(date)))
    if numbers[2] == "-" and (possible[:1] == orders[:1] or len(numbers[4]) < 3):
        return orders[0]
    if len(possible) > 1:
        readings = " or ".join(map(calendar.show, possible))
        raise UserError(f"“{text}” could be {readings}. Write the month’s name, or year-month-day.")
    return (possible or orders)[0]


def _take_era(calendar: CalendarArithmetic, words: str) -> tuple[str, int, int]:
    """Return the words without their era, and the origin and direction in which that counts its years."""
    for era in sorted(calendar.eras, key=lambda era: -len(era.name)):
        name = _plain(era.name)
        if words.endswith(f" before {name}"):
            return words.removesuffix(f" before {name}"), era.begins, -1
        if words.endswith(f" {name}"):
            return words.removesuffix(f" {name}").removesuffix(" of"), era.begins - 1, 1
    # A bare year is one of the latest era.
    return words, calendar.eras[-1].begins - 1 if calendar.eras else 0, 1


def _day_of(calendar: CalendarArithmetic, text: str, date: Date) -> Date:
    """Refuse a number that is too short for a year of these times, and no day of its month either."""
    if date.day and calendar.has(date):
        return date
    days, name = calendar.lengths(date.year)[date.month - 1], calendar.months[date.month - 1].name
    raise UserError(
        f"There is no “{text}”: {name} has {counted(days, 'day') if days else 'no days'} in "
        f"{calendar.show_year(date.year)}. Write a day like “{name} {days or 1}”, "
        f"or a year like “{name}, year {date.day}”."
    )


def _in_words(calendar: CalendarArithmetic, text: str, this_year: int | None) -> Date | None:
    words, origin, direction = _take_era(calendar, _plain(text))
    longest = max(month.days + month.leap_days for month in calendar.months)
    if year := re.fullmatch(rf"(?:year )?({_YEAR})", words):
        return Date(origin + direction * int(year[1]))
    for name, month in _month_names(calendar).items():
        if name not in words:
            continue
        before, found, after = (part.strip() for part in f" {words} ".partition(f" {name} "))
        day = re.fullmatch(rf"(?:\D+ )?{_DAY}(?: of)?", before) if found else None
        if not found or (before and not day and before not in map(_plain, calendar.weekdays)):
            continue
        only_day = 1 if calendar.months[month - 1].days + calendar.months[month - 1].leap_days == 1 else 0
        if not after and this_year is not None:
            return Date(this_year, month, int(day[1]) if day else only_day)
        # Typed without an era, "March 14" is a day of this year, and "March 412" a month of that one.
        late_day = re.fullmatch(rf"(?:the )?{_DAY}", after) if not day and words == _plain(text) else None
        if late_day and this_year is not None:
            number = int(late_day[1])
            if len(after) <= 2 and abs(this_year - origin) >= 100:
                return _day_of(calendar, text, Date(this_year, month, number))
            if number and not only_day and (number <= longest or not after.isdecimal()):
                return Date(this_year, month, number)
        if (rest := _DAY_AND_YEAR.fullmatch(after)) and not (day and rest[1]):
            return Date(origin + direction * int(rest[2]), month, int(day[1] if day else rest[1] or only_day))
    return None


def parse_date(calendar: CalendarArithmetic, text: str, this_year: int | None = None) -> Date:
    """Read a date, or raise a UserError.

    Year-month-day in numbers ignores eras. A date in words may leave out its day, its month or its year.
    """
    text = text.strip()[:LONGEST_DATE]
    numbers = _NUMBERS.fullmatch(text.lower().replace("−", "-"))
    date = _in_numbers(calendar, text, numbers) if numbers else _in_words(calendar, text, this_year)
    if date is None:
        example = calendar.show(calendar.date(calendar.number(Date(412)) + 2))
        raise UserError(
            f"“{text}” is not a date in this calendar. Write it like “{example}”, or as a year alone."
        )
    if calendar.has(date) and not (numbers and 0 in (date.month, date.day)):
        return date
    if not calendar.has(Date(date.year)):
        raise UserError(f"“{text}” is more than a billion years away.")
    if not 1 <= date.month <= len(calendar.months):
        raise UserError(f"There is no “{text}”: the months are numbered 1 to {len(calendar.months)}.")
    days, name = calendar.lengths(date.year)[date.month - 1], calendar.months[date.month - 1].name
    raise UserError(
        f"There is no “{text}”: {name} has {days or 'no'} days in {calendar.show_year(date.year)}."
    )


def read_date(calendar: CalendarArithmetic, text: str) -> Date | None:
    """Read a date, or return None."""
    try:
        return parse_date(calendar, text)
    except UserError:
        return None


def age(born: Date, on: Date) -> int:
    years = on.year - born.year
    before_birthday = on.month and (on.month, on.day or born.day) < (born.month, born.day)
    return years - 1 if before_birthday else years


def falls_on(
    calendar: CalendarArithmetic, day: Date, first: Date, last: Date | None, repeats: object
) -> bool:
    """Tell whether an event falls on a day. One that repeats does so until `last`, and any other lasts until then."""
    if day < first:
        return False
    if last and Date(day.year, day.month if last.month else 0, day.day if last.day else 0) > last:
        return False
    if repeats in REPEATS[:2]:
        # A day that this year or month lacks is kept on its last day.
        wanted = min(first.day or 1, calendar.lengths(day.year)[day.month - 1])
        in_month = day.month == (first.month or 1) if repeats == REPEATS[0] else True
        skipped = repeats == REPEATS[1] and calendar.months[day.month - 1].extra
        return day.day == wanted and in_month and not skipped
    if repeats == REPEATS[2]:
        if (weekday := calendar.weekday(first)) is not None:
            return calendar.weekday(day) == weekday
        return (calendar.number(day) - calendar.number(first)) % 7 == 0
    if repeats in REPEATS[3:]:
        phase = 0 if repeats == REPEATS[3] else 4
        return any(calendar.phase(moon, calendar.number(day)) == phase for moon in calendar.moons[:1])
    return last is not None or calendar.number(day) == calendar.number(first)
