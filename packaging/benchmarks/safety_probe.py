"""Backups and the check, and whether the window notices a backup going on."""

import time

from benchmarks.campaigns import HERO, is_large
from benchmarks.window_probe import SAMPLES, Probe, application
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.maintenance import backups, checking
from pantheon_desktop.ui.tasks.thread_task import BACKUPS

DURING = "Save an edit while a backup is being made"
TARGETS = {DURING: (1 / 7, 1 / 4), "A verified backup": (10, 100), "Check the campaign": (30, 60)}


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    hero = records.find(probe.campaign, HERO)
    probe.open(HERO)

    def edit(value):
        with probe.campaign.edit("Change Luck") as change:
            records.update(change, hero.id, {"luck": value})

    for at in range(SAMPLES):
        if BACKUPS.is_idle():
            BACKUPS.submit(lambda: backups.back_up(path, "asked"))
        time.sleep(probe.random.uniform(0, 0.2))
        probe.time(DURING, edit, at % 2)
    while not BACKUPS.is_idle():
        time.sleep(0.05)
    for _ in range(1 if is_large(path) else 3):
        probe.time("A verified backup", backups.back_up, path, "asked")
    probe.time("Check the campaign", checking.examine, path)
    probe.window.close()
    return probe.times
