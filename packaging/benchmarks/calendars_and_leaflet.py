"""Importing calendars with their events, dated notes, and Leaflet maps with their markers."""

from benchmarks.processes import processor_time
from pantheon_desktop.campaign.campaign import Campaign
from tests.exchange.calendars.files import IN_VAULT, calendarium, dated, fantasy, ruled
from tests.exchange.leaflet.test_leaflet import BOUNDS, block
from tests.exchange.sources import bring, png, write

RECORDS = 200


def _day(random):
    return random.randint(1, 900), 0, random.randint(1, 20)


def calendarium_events(random, count):
    return {"c.json": calendarium(dated(f"Raid {at % 50}", *_day(random), id=at) for at in range(count))}


def fantasy_events(random, count):
    events = (ruled(f"Raid {at}", ("Date", *_day(random)), text="<p>Smoke.</p>") for at in range(count))
    return {"c.json": fantasy(events)}


def dated_notes(random, count):
    notes = {f"Raid {at}.md": f"---\nfc-date: {_day(random)[0]}-Reap-3\n---\n" for at in range(count)}
    return notes | {IN_VAULT: calendarium()}


def leaflet_maps(random, count):
    """A map for every twenty notes, which are its markers, and one with them all, which every note shows."""
    files = {
        f"Towns/{at // 20}/Town {at}.md": f"---\nlocation: [{random.randint(0, 100)}, {at % 200}]\n---\n"
        + block(BOUNDS, "markerFolder: Towns", image="land.png")
        for at in range(count)
    }
    for at in (*range(count // 20), ""):
        files[f"Land {at}.md"] = block(BOUNDS, f"markerFolder: Towns/{at}", image=f"land{at}.png")
        files[f"land{at}.png"] = png(tuple(random.randbytes(3)))
    return files


def calendars_and_leaflet(folder, random, times):
    """Seconds of processor time."""
    figures = {}
    for title, make in (
        ("Calendarium", calendarium_events),
        ("Fantasy Calendar", fantasy_events),
        ("Dated notes", dated_notes),
        ("Leaflet", leaflet_maps),
    ):
        source = write(folder / title, make(random, RECORDS * times))
        with Campaign.create(folder / f"{title}.pantheon", "pantheon") as campaign:
            for work, outcome in ((f"import {RECORDS} records", "added"), ("import again", "unchanged")):
                began = processor_time()
                report = bring(campaign, source)
                figures[f"{title}: {work}"] = processor_time() - began
                assert report.count(outcome) >= RECORDS * times
    return figures
