"""Making an adventure in the real window: proposing one, and adding it."""

from benchmarks.window_probe import Probe, application

PROPOSE, ADD = "Propose an adventure", "Add it to the campaign"
TARGETS = {PROPOSE: (1, 1), ADD: (1, 1)}


def measure(path, seed):
    from pantheon_desktop.campaign.world import adventure_making

    application()
    probe = Probe(path, seed)
    probe.bridge.go("make-adventure")
    page = probe.window.tabs.page
    for at in range(10):
        probe.time(PROPOSE, page.seed.setValue, seed + at)
        probe.time(ADD, adventure_making.accept, probe.campaign, page.parts)
    probe.window.close()
    return probe.times
