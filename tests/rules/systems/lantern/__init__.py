"""Lantern: a small game that exists only here, to prove that a game needs nothing outside its own folder."""

from pathlib import Path

from pantheon_desktop.rules.game import Game


class LanternGame(Game):
    id = "lantern"
    title = "Lantern"
    blurb = "Lamplighters hold the dark at bay."
    folder = Path(__file__).parent
    book = "lantern"
    taglines = ("calling",)
    tent_figures = ("nerve", "wick")

    def system(self):
        from tests.rules.systems.lantern.parts import Lantern

        return Lantern

    def creator(self):
        from tests.rules.systems.lantern.parts import LanternCreator

        return LanternCreator

    def print_matter(self):
        from tests.rules.systems.lantern.parts import LanternPrintMatter

        return LanternPrintMatter

    def odds_commands(self):
        from tests.rules.systems.lantern.parts import ODDS_COMMAND

        return [ODDS_COMMAND]
