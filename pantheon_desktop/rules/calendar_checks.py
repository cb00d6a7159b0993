"""What a calendar must be like for every day to have exactly one date."""

from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.calendar_arithmetic import LAST_YEAR, CalendarArithmetic, Leap

MOST_MONTHS, MOST_DAYS, MOST_WEEKDAYS, MOST_ERAS, MOST_MOONS, LONGEST_CYCLE = 100, 400, 30, 100, 12, 10_000
LONGEST_NAME = 60


def _leap_fault(leap: Leap) -> str:
    if not 1 <= leap.cycle <= LONGEST_CYCLE or not all(
        0 <= n <= LONGEST_CYCLE for n in (leap.unless, leap.yet)
    ):
        return f"The numbers in a leap rule run from 1 to {LONGEST_CYCLE:,}."
    if len(set(leap.years)) < len(leap.years) or not all(1 <= year <= leap.cycle for year in leap.years):
        return f"The leap years of a cycle of {leap.cycle} are different numbers from 1 to {leap.cycle}."
    if leap.unless and (leap.unless % leap.cycle or leap.cycle not in leap.years):
        return f"Years divisible by {leap.unless} are not all leap years, so they cannot be an exception."
    if leap.yet and (not leap.unless or leap.yet % leap.unless):
        return f"Years divisible by {leap.yet} are not among the exceptions, so they cannot be brought back."
    return ""


def calendar_problem(calendar: CalendarArithmetic) -> str:
    """Say what is wrong with a calendar, in a sentence for the GM, or return ""."""
    months, eras, moons = calendar.months, calendar.eras, calendar.moons
    for things, most, what in (
        (months, MOST_MONTHS, "months"),
        (calendar.weekdays, MOST_WEEKDAYS, "weekdays"),
        (eras, MOST_ERAS, "eras"),
        (moons, MOST_MOONS, "moons"),
    ):
        if len(things) > most:
            return f"A calendar has at most {most} {what}."
    names = [*(month.name for month in months), *(era.name for era in eras)]
    if any(len(name) > LONGEST_NAME for name in (*names, *calendar.weekdays, *(moon.name for moon in moons))):
        return f"A name in a calendar has at most {LONGEST_NAME} characters."
    keys = [fold(name).replace(".", "").replace(",", "") for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key[:1].isalpha():
            return f"The name of a month or an era begins with a letter, and “{name}” does not."
        if keys.count(key) > 1:
            return f"Two months or eras are called “{name}”, so a date could mean either."
    for month in months:
        if min(month.days, month.leap_days) < 0 or not 0 < month.days + month.leap_days <= MOST_DAYS:
            return f"{month.name} needs from 1 to {MOST_DAYS} days, in leap years at least."
    if not any(month.days for month in months):
        return "A year needs at least one month with days in it."
    if not 0 <= calendar.first_weekday < max(len(calendar.weekdays), 1):
        return "Year 1 begins on one of the weekdays."
    begins = [era.begins for era in eras]
    if begins != sorted(set(begins)) or any(abs(year) > LAST_YEAR for year in begins):
        return "Each era begins in a year of its own, within a billion of year 1."
    if problem := _leap_fault(calendar.leap):
        return problem
    for moon in moons:
        if not 4 <= moon.period <= LONGEST_CYCLE:
            return f"{moon.name or 'A moon'} needs from 4 to {LONGEST_CYCLE:,} days between new moons."
        if not calendar.has(moon.new_on):
            return f"{moon.name or 'A moon'} needs the date of one new moon, in this calendar."
    return ""
