"""Whether a place, scene or creature that depends on the hour or the moon holds now."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record
from pantheon_desktop.rules import timing as rules
from pantheon_desktop.rules.timing import Timing


def of(campaign: Campaign, record: Record) -> Timing | None:
    return rules.timing(record.fields, campaign.calendar, campaign.day, campaign.time_of_day)


def next_change(campaign: Campaign, timing: Timing) -> str:
    """Say when it next begins or ends, as in "dusk tomorrow". It is empty if it never does."""
    if timing.day is None:
        return ""
    days, time = timing.day - campaign.day, timing.time.lower()
    time = {"day": "daytime", "night": "nightfall"}.get(time, time)
    if days < 2:
        return f"{time} {'tomorrow' if days else 'today'}"
    return f"{time} on {campaign.calendar.show(campaign.calendar.date(timing.day))}, in {days} days"


def verdict(campaign: Campaign, record: Record, timing: Timing) -> str:
    """Say whether it holds now, and until when or from when."""
    change = next_change(campaign, timing)
    if timing.holds:
        return f"Holds now, until {change}." if change else "Holds now."
    if rules.needs_a_moon(record.fields) and not campaign.calendar.moons:
        return "This calendar has no moon. Add one with World ▸ Edit the calendar."
    if rules.needs_a_moon(record.fields) and not rules.moon_of(record.fields, campaign.calendar):
        return f"This calendar has no moon called {record.fields[rules.WHICH_MOON_FIELD]}."
    return f"Not now. Next at {change}." if change else "Not now."
