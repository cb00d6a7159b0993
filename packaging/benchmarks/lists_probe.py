"""Time live lists and queries, from input to paint."""

from benchmarks.campaigns import HUB
from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign import records
from pantheon_desktop.markup.live import list_source
from pantheon_desktop.ui.core.bridge import record_location

SAMPLES = 20
TARGETS = {"Open a note with ten live lists": (1 / 3, 1 / 2), "A query over fields": (1 / 7, 1 / 2)}
# As on a town's page: most ask about the page itself, and some read a whole shelf.
LISTS = (
    "kind:character links:this show:class,strength sort:-strength",
    "kind:place inside:this show:type",
    "kind:item links:this",
    "kind:note links:this show:tag",
    "faction:this",
    "linkedfrom:this show:kind",
    f"kind:creature links:[[{HUB}]] show:strength",
    "kind:nation wealth>3 show:wealth,military_power sort:-wealth",
    "kind:character strength>12 -status:dead show:class,strength limit:10",
    "kind:event has:repeats show:date sort:date",
)


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    campaign, text = probe.campaign, "\n\n".join(map(list_source, LISTS))
    towns = probe.random.sample(campaign.read.summaries(["place"]), SAMPLES + 1)
    with campaign.edit("Add lists") as edit:
        for town in towns:
            records.update(edit, town.id, body=f"{text}\n\n{campaign.record(town.id).body[:600]}")
    probe.bridge.go(record_location(towns.pop().id))
    for town in towns:
        probe.time("Open a note with ten live lists", probe.bridge.go, record_location(town.id))
    probe.bridge.go("shelf:character")
    for at in range(SAMPLES):
        query = f"strength>{at % 10 + 5} -status:dead"
        probe.time("A query over fields", probe.window.tabs.page.filter.setText, query)
    probe.window.close()
    return probe.times
