"""The games, each whole in one folder behind its descriptor. Only this file imports those folders."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import DESIGNS, add_sheet_folder, remove_sheet_folder
from pantheon_desktop.rules import rulebook
from pantheon_desktop.rules.game import Game
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.agon_d6 import AgonGame
from pantheon_desktop.rules.systems.freeform import FreeformGame
from pantheon_desktop.rules.systems.pantheon import PantheonGame

if TYPE_CHECKING:
    from pantheon_desktop.rules.contract import System
    from pantheon_desktop.rules.creation import Creator
    from pantheon_desktop.rules.tables import RandomTable
    from pantheon_desktop.rules.worlds import WorldGenerator

BUILT_IN = (PantheonGame(), AgonGame(), FreeformGame())
DEFAULT_GAME = PantheonGame.id  # for a new campaign, and for the world of a game that has no generator
FALLBACK_GAME = FreeformGame.id  # for a game that is not known

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Make a game known, with its sheets, its rule text and its lists of choices."""
    GAMES[game.id] = game
    rulebook.CHOICES.update(game.choices)
    if game.folder != Game.folder:
        add_sheet_folder(game.folder / "sheets")
        if game.book:
            rulebook.BOOK_FOLDERS[game.book] = game.folder / "rules"


def unregister(game: Game) -> None:
    """Undo `register`."""
    del GAMES[game.id]
    for name in game.choices:
        del rulebook.CHOICES[name]
    if game.folder != Game.folder:
        remove_sheet_folder(game.folder / "sheets")
        rulebook.BOOK_FOLDERS.pop(game.book, None)


for _game in BUILT_IN:
    register(_game)


def known_games_and_sheets() -> Callable[[], None]:
    """Return a call for a new process, which would otherwise know only the built-in games and sheets."""
    return partial(_learn, [*GAMES.values()], DESIGNS)


def _learn(games: list[Game], designs: dict[str, Any]) -> None:
    DESIGNS.update(designs)
    for game in games:
        if game.id not in GAMES:
            register(game)


def game_for(system_id: str) -> Game:
    """Return the game with this id, or else the fallback."""
    return GAMES.get(system_id) or GAMES[FALLBACK_GAME]


def game_title(system_id: str) -> str:
    """Return the game's title, or nothing if it is not known."""
    return GAMES[system_id].title if system_id in GAMES else ""


def book_names() -> list[str]:
    """List the rule texts: the games' own, and then those that all games share."""
    return [*(game.book for game in GAMES.values() if game.book), *rulebook.SHARED_BOOKS]


def load_system(system_id: str, rules: Rulebook) -> "System":
    return game_for(system_id).system()(rules)


def load_world_generator(system_id: str, rules: Rulebook, settings: Fields) -> "WorldGenerator":
    generator = game_for(system_id).world_generator() or GAMES[DEFAULT_GAME].world_generator()
    assert generator
    return generator(rules, settings)


def load_creator(system_id: str, rules: Rulebook, settings: Fields) -> "Creator":
    return game_for(system_id).creator()(rules, load_world_generator(system_id, rules, settings))


def games_tables(rules: Rulebook) -> "dict[str, RandomTable]":
    """Return every game's tables and the shared ones, by title. Those that take dice come before plain lists."""
    from pantheon_desktop.rules.adventures.tables import adventure_tables
    from pantheon_desktop.rules.tables import shared_tables

    own = [pair for game in GAMES.values() for pair in game.random_tables(rules).items()]
    shared = shared_tables(rules) | adventure_tables(rules)
    return dict(sorted([*own, *shared.items()], key=lambda pair: pair[1].by_weight))
