"""The Ionian Boar some evenings in, with a map, a handout, events and relations that the players know."""

import io
import math
import random

from PIL import Image, ImageDraw, PngImagePlugin

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.play import game_sessions
from tests.helpers import add, change

LETTER = """*Found nailed to the door of the [[Temple of Selene]].*

> [!read-aloud]
> To whoever still hunts: we went up nine, and I came down alone. Do not take the goat path. Do not light a fire.

Bring these, or do not come:

- a spear with a **crossbar**
- salt, and a bowl for the moon
- someone who can sing

Ask for me in [[Selinus]]. I will not go near [[The Moonpool|that water]] again.
"""


def picture(width=1200, height=800, seed=3, comment=""):
    """An island, as a PNG."""
    image, chance = Image.new("RGB", (width, height), "#a9c4c6"), random.Random(seed)
    waves = [(n, chance.uniform(0, 6), chance.uniform(0.1, 0.3) / n) for n in range(2, 24)]
    shades = ("#b8cfcb", 1.07), ("#e6d9b0", 1), ("#cfd09b", 0.82), ("#aab884", 0.55), ("#b9a784", 0.25)
    for shade, size in shades:
        angles = [step * math.pi / 180 for step in range(360)]
        reach = [
            size * (0.38 + sum(0.38 * a * math.sin(n * t + p * size) for n, p, a in waves)) for t in angles
        ]
        outline = [
            (width * (0.5 + r * math.cos(t)), height * (0.5 + r * math.sin(t)))
            for r, t in zip(reach, angles, strict=True)
        ]
        ImageDraw.Draw(image).polygon(outline, shade)
    encoded, info = io.BytesIO(), PngImagePlugin.PngInfo()
    info.add_text("Comment", comment)
    image.save(encoded, "PNG", pnginfo=info)
    return encoded.getvalue()


def furnish(campaign, map_size=(1200, 800)):
    def named(name):
        return records.find(campaign, name)

    spots = {"Selinus": (2600, 6200), "Temple of Selene": (4100, 3300), "The Hunters’ Cairn": (7300, 5600)}
    pins = [{"record": named(name).id, "x": x, "y": y} for name, (x, y) in spots.items()]
    pins += [
        {"label": "Wreck", "x": 8600, "y": 8400},
        {"record": named("The Moonpool").id, "x": 5200, "y": 4900},
        {"label": "Smugglers’ cove", "x": 1800, "y": 3000, "secret": True},
    ]
    chart = keep_picture(campaign, picture(*map_size))
    add(campaign, "map", "A pilot’s chart", shared=True, portrait=chart, pins=pins, across="30", unit="miles")
    add(campaign, "note", "The last hunter’s letter", LETTER, shared=True)
    for name, day, text in (
        ("Nine go up the mountain", -40, "One comes down, and will not say what he saw."),
        ("The founding of the port", -70_000, "Exiles land at [[Selinus]] and raise a temple to [[Selene]]."),
    ):
        date = campaign.calendar.show(campaign.calendar.date(campaign.day + day))
        add(campaign, "event", name, text, shared=True, date=date, place=named("Selinus").id)
    with campaign.edit("Relate") as edit:
        for other, how, note in (("Theron", "Friend", "Since the wreck."), ("Artemis", "Worships", "")):
            relations.add(edit, named("Melanthe").id, named(other).id, how, note=note, secret=False)
    evening = game_sessions.start(campaign, None, [hero.id for hero in campaign.read.summaries(["party"])])
    recap = "The heroes landed at [[Selinus]], and [[Theron]] found [[The last hunter’s letter|a letter]]."
    change(campaign, evening, body=recap, shared=True)
    return campaign


def known(campaign):
    return PlayerWorld(
        campaign.title,
        campaign.settings_record,
        campaign.read.records(),
        campaign.read,
        campaign.read.resolve,
    )
