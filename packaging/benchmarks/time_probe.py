"""The calendar, the past and the designer, in the real window."""

from benchmarks.campaigns import HERO
from benchmarks.window_probe import SAMPLES, Probe, application
from pantheon_desktop.campaign.history import past
from pantheon_desktop.ui.shell.window import MainWindow

SEARCH = "A search there at once, before it has caught up"
TARGETS = {
    SEARCH: (5, 50),
    "As of an early game session, to a painted window": (5, 10),
    "What changed since then": (5, 50),
    "A record's history": (1, 1.5),
    "Open the calendar or the timeline": (1, 2),
    "Turn a month, in year 4200": (1 / 7, 1 / 2),
}


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    window, bridge = probe.window, probe.bridge
    moments = past.moments(probe.campaign)
    for moment in probe.random.sample(moments[len(moments) // 3 : len(moments) // 2], 3):
        probe.time("As of an early game session, to a painted window", bridge.go, f"past:{moment.session.id}")
        then = window.findChild(MainWindow)
        if not probe.times[SEARCH]:  # It waits for all that would otherwise be done in idle moments.
            probe.time(SEARCH, then.campaign.read.search.everything, HERO[:2], 30)
        then.close()
        probe.time("What changed since then", bridge.go, f"changes:{moment.session.id}")
        probe.open(HERO)
        probe.time("A record's history", window.run_command, "record_history")
        application().activeModalWidget().reject()
        for place in ("timeline", "calendar"):
            probe.time("Open the calendar or the timeline", bridge.go, place)
    page = window.tabs.page
    page.month.stepped.emit(4200 * 365 - page.day)
    for _ in range(SAMPLES):
        probe.time("Turn a month, in year 4200", page.month.stepped.emit, 30)
    probe.open(HERO)
    for at in range(SAMPLES):
        probe.time("Let time pass", window.run_command, ("until_dusk", "until_dawn")[at % 2])
    window.close()
    return probe.times
