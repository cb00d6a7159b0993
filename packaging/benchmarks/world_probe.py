"""Making a world: whole, from the command line, and part by part in the real window."""

import time

from benchmarks.processes import whole_process
from benchmarks.window_probe import Probe, application

WHOLE, REROLL = "A world with its map, whole process", "A reroll that keeps the map"
NATION = "Open a nation's page"
TARGETS = {WHOLE: (15, 15), REROLL: (1, 1), NATION: (1, 1)}


def measure(path, seed):
    whole = [whole_process("generate", path, "world", "--seed", seed + at) for at in range(3)]
    application()
    probe = Probe(path, seed)
    probe.bridge.go("world")
    page = probe.window.tabs.page
    while page.map.task.is_running:
        application().processEvents()
        time.sleep(0.01)
    drawn = page.map.drawn
    for key in ("god 0", "ruler 1", "rival god 2", "event 3", "team", "goal") * 4:
        probe.time(REROLL, page.roll_one, key)
    assert drawn and page.map.drawn is drawn
    for nation in probe.campaign.read.with_any("nation", "nation", ["ruler"]):
        probe.time(NATION, probe.bridge.go, f"record:{nation.id}")
    probe.window.close()
    return probe.times | {WHOLE: whole}
