"""The players' view and the player screen."""

import time

from PySide6.QtTest import QTest

from benchmarks.campaigns import HERO
from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell.players.curtain import Curtain

HIDING, TURNING = "F12, until the secrets are covered", "F12, to a usable players' view"
SHOWING, NEXT = "Show a record to the players", "Next turn, with the player screen"
TARGETS = {
    HIDING: (1 / 7, 1 / 7),
    TURNING: (2.3, 2.7),
    SHOWING: (1 / 2, 1 / 2),
    NEXT: (1 / 4, 1 / 3),
}


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    window, campaign, build = probe.window, probe.campaign, Curtain._show_players_window

    def note_cover(curtain):
        probe.times[HIDING].append(time.perf_counter() - start)
        build(curtain)

    Curtain._show_players_window = note_cover
    for _ in range(5):
        probe.open(HERO)
        start = time.perf_counter()
        probe.time(TURNING, window.run_command, "turn_to_players")
        probe.launcher.window.leave_wanted.emit()
        QTest.qWaitForWindowExposed(window)
    controller = SCREEN_CONTROLLER.of(window)
    controller.open()
    QTest.qWaitForWindowExposed(controller.screen)
    shared = [entry for entry in campaign.read.summaries(["note", "place", "character"]) if entry.shared]
    for entry in probe.random.sample(shared, 40):
        probe.time(SHOWING, controller.show, entry.id)
    combat.add_without_record(campaign, "Wolf", {}, RandomDice(seed), count=6)
    for _ in range(40):
        probe.time(NEXT, combat.next_turn, campaign)
    window.close()
    return probe.times
