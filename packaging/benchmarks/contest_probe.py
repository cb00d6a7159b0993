"""The world's turn and the race on Home, in the real window, in a world with a drawn map."""

from benchmarks.campaigns import HERO
from benchmarks.window_probe import Probe, application
from pantheon_desktop.cli.generate import generate_command
from pantheon_desktop.ui.core.bridge import HOME

TURNS = 6  # too few for the rivals to win
TARGETS = {
    "The world's turn, to its preview": (1, 1),
    "The world's turn, accepted": (1, 1),
    "Reroll a result of the turn": (1 / 2, 1 / 2),
    "Open Home, with the race and its map": (1, 1),
}


def measure(path, seed):
    generate_command.main([str(path), "world", "--seed", str(seed)], standalone_mode=False)
    application()
    probe = Probe(path, seed)
    for _ in range(TURNS):
        probe.window.run_command("play_world_turn")
        probe.time("The world's turn, to its preview", application().activeModalWidget().submit)
        preview = application().activeModalWidget()
        probe.time("Reroll a result of the turn", preview.rows[0].reroll)
        probe.time("The world's turn, accepted", preview.submit)
        probe.open(HERO)
        probe.time("Open Home, with the race and its map", probe.bridge.go, HOME)
        probe.open(HERO)
    probe.window.close()
    return probe.times
