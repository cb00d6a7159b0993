"""Code outside a game's folder names no game, and no field that only games' sheets have."""

import ast
import re

from pantheon_desktop.model.sheets import load_sheet, sheet_ids
from pantheon_desktop.rules.systems import GAMES
from tests.paths import ROOT

PACKAGE = ROOT / "pantheon_desktop"
# Fields of the shared sheets that only a game gives a meaning.
LENT = {"epoch", "species", "spheres"}
# Every game's sheets have these, or any game's may: generic code gives them their meaning.
SHARED = {"home", "nature", "stock", "tactics", "rolls"}
# Keys that are also plain words of the program: a direction, a god's wrath, HTML, and a kind's name.
PLAIN_WORDS = {"down", "harm", "class", "background", "god"}
PROSE = re.compile(r"\b(?:AGON|Fate(?! die)|Glory|Legend|Health|True Spirit)\b")

EXCEPTIONS = {
    # Stored formats.
    "store/schema.py": {"pantheon"},  # the name of the migrations
    "model/factions.py": {"pantheon"},  # the faction that a god belongs to
    "campaign/world/new_worlds.py": {"pantheon"},  # the same
    "exchange/imports.py": {"pantheon"},  # a file's ending
    "exchange/pipeline/files/other_formats.py": {"pantheon"},  # a file's ending
    "exchange/kanka/fields.py": {"age"},  # Kanka's own key
    "exchange/calendars/fantasy_calendar.py": {"epoch"},  # Fantasy Calendar's own key
    "campaign/play/ledgers.py": {"fate"},  # a topic in the log
    "audience/player_filter.py": {"epoch"},  # what players may know is listed in one place
    # Other programs' keys, and those of the ready-made sheet that their creatures are read into.
    "exchange/stat_blocks/creature.py": {"armour", "max_hit_points", "skills", "strength"},
    "exchange/stat_blocks/from_keys.py": {"health", "skills", "spells", "stats"},
    "exchange/stat_blocks/from_text.py": {"strength"},
    # The command line's public names.
    "__main__.py": {"pantheon"},
    "cli/dice.py": {"patron"},  # a cleric's own god, in the divine rules
    "cli/pdf.py": {"Health"},
    "rules/divine/procedures.py": {"patron"},
    "campaign/play/standing.py": {"patron"},
    "ui/gods/dialogs.py": {"patron"},
    # Words for the GM, which no code acts on.
    "ui/shell/navigation_commands.py": {"AGON"},  # the credits
    "ui/shell/welcome.py": {"AGON"},
    "ui/maintenance/purge_dialogs.py": {"Glory"},
    "ui/printing/options.py": {"Health"},
}


def games_words():
    own, shared = set(), set()
    for sheet in sheet_ids():
        (own if sheet.startswith(tuple(GAMES)) else shared).update(load_sheet(sheet).fields)
    books = {game.book for game in GAMES.values() if game.book}
    return (own - shared - SHARED - PLAIN_WORDS) | LENT | set(GAMES) | books


def named_in(source, words):
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    settings = tuple(f"{game.book}." for game in GAMES.values() if game.book)
    found = set(re.findall(r"rules\.systems\.\w+", source))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            found.update(PROSE.findall(node.value))
            if node.value in words or node.value.startswith(settings):
                found.add(node.value)
    return found


def test_the_search_finds_each_way_of_naming_a_game():
    source = (
        "from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL\n"
        "if system == 'agon-d6': say(f'Spend Fate: {fields[\"glory\"]}', rules.rows('pantheon.skills'), 'name')"
    )
    assert named_in(source, games_words()) == {
        "rules.systems.freeform",
        "agon-d6",
        "Fate",
        "glory",
        "pantheon.skills",
    }


def test_generic_code_names_no_game():
    words = games_words()
    sources = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    found = {
        name: named
        for name, path in sources.items()
        if not name.startswith("rules/systems/") and (named := named_in(path.read_text("utf-8"), words))
    }
    assert found == EXCEPTIONS
