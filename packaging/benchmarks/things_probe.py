"""Things and money, in the real window."""

from benchmarks.campaigns import HERO
from benchmarks.window_probe import SAMPLES, Probe, application
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import ledgers, things

TARGETS = {"Hand over an item": (1 / 2, 1), "Award silver": (1 / 2, 1)}


def hand_over(campaign, item, to):
    with campaign.edit("Hand over") as edit:
        things.hand_over(edit, item, to)


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    campaign = probe.campaign
    hero, item = records.find(campaign, HERO).id, records.add(campaign, "item", "A bronze key").id
    probe.open(HERO)
    for at in range(SAMPLES):
        probe.time("Hand over an item", hand_over, campaign, item, (hero, things.PARTY)[at % 2])
        probe.time("Award silver", ledgers.award, campaign, [hero], "silver", 5, "Wages")
    probe.window.close()
    return probe.times
