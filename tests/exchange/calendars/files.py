"""Calendars as Calendarium and Fantasy Calendar write them."""

import json

IN_VAULT = ".obsidian/plugins/calendarium/data.json"
WEEK = ["Oar", "Sail", "Net", "Rest"]


def month(name, length, kind="month", **more):
    return {"name": name, "type": kind, "length": length, "interval": 1, "offset": 0} | more


MONTHS = [month("Thaw", 21), month("Feast", 1, "intercalary"), month("Reap", 22), month("Frost", 20)]


def calendarium(events=(), today=(212, 2, 5), name="Tides", **static):
    usual = {
        "firstWeekDay": 0,
        "overflow": True,
        "weekdays": [{"name": day} for day in WEEK],
        "months": MONTHS,
    }
    calendar = {
        "id": "one",
        "name": name,
        "static": usual | {"moons": [], "leapDays": [], "eras": []} | static,
        "current": dict(zip(("year", "month", "day"), today, strict=True)),
        "events": list(events),
        "categories": [{"id": "c", "name": "Holy day"}, {"id": "s", "name": "Secret"}],
    }
    return json.dumps({"calendars": [calendar], "defaultCalendar": "one"})


def dated(name, year, month, day, **more):
    return {"id": name, "name": name, "date": {"year": year, "month": month, "day": day}} | more


def fantasy(events=(), today=(212, 2, 5), year_data=None, **static):
    usual = {"first_day": 1, "overflow": True, "global_week": WEEK, "timespans": MONTHS, "leap_days": []}
    export = {
        "name": "Tides",
        "static_data": {"year_data": usual | (year_data or {}), "moons": [], "eras": [], "settings": {}}
        | static,
        "dynamic_data": dict(zip(("year", "timespan", "day"), today, strict=True)),
        "events": list(events),
        "categories": [{"id": 0, "name": "Dark Plots", "category_settings": {"hide": True}}],
    }
    return json.dumps(export)


def ruled(name, *conditions, text="", data=None, **more):
    joined = [part for subject, *values in conditions for part in (["&&"], [subject, "0", values])][1:]
    return {
        "id": name,
        "name": name,
        "description": text,
        "data": {"conditions": joined} | (data or {}),
    } | more


def era(name, year, **settings):
    return {"name": name, "settings": settings, "date": {"year": year, "timespan": 0, "day": 1}}


FULL_CALENDARIUM = calendarium(
    [
        dated("Fair", [None, None], 0, 3, category="c"),
        dated("War", 3, 0, 1, end={"year": 4, "month": 0, "day": 2}),
    ],
    moons=[{"name": "Pearl", "cycle": 12.5, "offset": 3}],
    leapDays=[
        {"name": "Gift", "timespan": 1, "intercalary": True, "offset": 0, "interval": [{"interval": 4}]}
    ],
    eras=[dated("Dawn Age", 100, 0, 1, format="{{era_year}}")],
)
FULL_FANTASY = fantasy(
    [
        ruled("Fair", ("Month", "0"), ("Day", "3")),
        ruled("Tide", ("Moons", "0", "0")),
        ruled("War", ("Date", 3, 0, 1)),
    ],
    year_data={
        "leap_days": [
            {"name": "Gift", "timespan": 0, "intercalary": True, "day": 21, "interval": "400,!100,4"}
        ]
    },
    moons=[{"name": "Pearl", "cycle": 12.5, "shift": 3, "granularity": 8}],
    eras=[era("Dawn Age", 100, restart=True)],
)
