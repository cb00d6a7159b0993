"""Importing a Kanka export and Foundry's journals, and importing each again."""

import json

from benchmarks.campaigns import SYLLABLES
from benchmarks.processes import processor_time
from pantheon_desktop.campaign.campaign import Campaign
from tests.exchange.kanka.exports import ADMIN, entity
from tests.exchange.sources import bring, write, zipped

RECORDS = 200


def prose(random, link):
    words = " ".join("".join(random.choices(SYLLABLES, k=3)) for _ in range(80))
    return f"<p>{words} {link}</p>"


def kanka_export(random, count):
    """People with a private post, attributes and a relation each, and a map with a pin for each."""
    files = {}
    for at in range(1, count):
        other = random.randrange(1, count)
        files |= entity(
            "characters",
            at,
            f"Person {at}",
            prose(random, f"[character:{other}]"),
            posts=[{"id": at, "name": "Plans", "entry": prose(random, ""), **ADMIN}],
            entityAttributes=[{"id": at, "name": "Boats", "value": str(at)}],
            relationships=[{"id": at, "target_id": other, "relation": "Friend"}],
        )
    markers = [{"entity_id": at, "latitude": at, "longitude": at, "entry": "Here"} for at in range(1, count)]
    chart = {"width": count, "height": count, "markers": markers}
    return zipped(files | entity("maps", count, "Chart", own=chart))


def foundry_journals(random, count):
    """Half are journals of one text, and half the pages of one journal."""

    def text():
        link = f"@UUID[JournalEntry.{random.randrange(count // 2):016}]{{there}} [[/r 2d6]]"
        return f'{prose(random, link)}<section class="secret">{prose(random, "")}</section>'

    old = [{"_id": f"{at:016}", "name": f"Note {at}", "content": text()} for at in range(count // 2)]
    pages = [
        {"_id": f"{at:016}", "name": f"Page {at}", "text": {"content": text()}}
        for at in range(count // 2 - 1)
    ]
    return "\n".join(map(json.dumps, [*old, {"_id": "b" * 16, "name": "Book", "pages": pages}]))


def kanka_and_foundry(folder, random, times):
    """Seconds of processor time."""
    figures = {}
    for title, name, make in (("Kanka", "a.zip", kanka_export), ("Foundry", "a.db", foundry_journals)):
        source = write(folder, {name: make(random, RECORDS * times)}) / name
        with Campaign.create(folder / f"{title}.pantheon", "pantheon") as campaign:
            for work, outcome in ((f"import {RECORDS} records", "added"), ("import again", "unchanged")):
                began = processor_time()
                report = bring(campaign, source)
                figures[f"{title}: {work}"] = processor_time() - began
                assert report.count(outcome) == RECORDS * times
    return figures
