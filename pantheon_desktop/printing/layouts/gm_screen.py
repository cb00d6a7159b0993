"""Landscape inserts for the GM's screen."""

from pantheon_desktop.model.kinds import SYSTEMS
from pantheon_desktop.printing.layouts.blocks import Caption, Chapter, Flow, Heading, Item, plain
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.party import standing_grids
from pantheon_desktop.printing.layouts.rulings import (
    BOOK_OF,
    game_odds,
    reaction_odds,
    rules_on,
    setting_grid,
)
from pantheon_desktop.printing.layouts.stat_blocks import StatBlock, table_grid
from pantheon_desktop.rules.rulebook import book
from pantheon_desktop.rules.tables import games_tables

_AT_THE_TABLE = {"pantheon": ("Tests", "Combat"), "agon": ("Rolling", "Fights", "Fate, Glory and Legend")}
_BESIDE_THE_GRID = ("Bands", "Charisma", "The wrath table")


def _weapons(edition: Edition) -> list[Item]:
    known, rules = edition.weapons(), edition.rules
    grid = setting_grid("pantheon.weapons", known, ("name", "lead", "family"))
    for cells, weapon in zip(grid.rows, known, strict=True):
        cells.append(plain(rules.row("pantheon.sizes", weapon.get("size")).get("damage", "")))
    grid.headings.append("Damage")
    return [Caption("Weapons of the epoch" if edition.epoch else "Weapons"), grid]


def inserts(
    edition: Edition, party: list[Subject], gods: list[str], tables: list[Subject], built_in: list[str]
) -> Flow:
    rules, game, name = edition.rules, SYSTEMS.get(edition.system, ""), BOOK_OF.get(edition.system)
    pages: dict[str, list[Item]] = {}
    if name:
        titles = [
            r.title for r in book(name).rules if r.topic in _AT_THE_TABLE[name] and r.title != "Weapons"
        ]
        pages[f"The rules of {game}"] = rules_on(name, rules, titles=titles)
    odds = game_odds(edition) + (reaction_odds(rules) if edition.divine else [])
    pages["Odds and arms" if name == "pantheon" else "Odds"] = odds + (
        _weapons(edition) if name == "pantheon" else []
    )
    if edition.divine:
        grids: list[Item] = [*standing_grids(party, edition, gods)]
        pages["Standing with the gods"] = grids + rules_on("divine", rules, titles=_BESIDE_THE_GRID)
        others = [rule.title for rule in book("divine").rules if rule.title not in _BESIDE_THE_GRID]
        pages["Worship, promises and pleas"] = rules_on("divine", rules, titles=others)
    rolled: list[Item] = []
    for subject in tables:
        block = StatBlock(subject, edition, References())
        rolled += [Caption(subject.view.title), *(block.statistics() or block.body())]
    for title, table in games_tables(rules).items() if built_in else ():
        if title in built_in:
            rolled += [Caption(title), table_grid(table)]
    pages["Random tables"] = rolled
    return Flow(
        "Screen", [Chapter(Heading(title), items) for title, items in pages.items() if items], "inserts"
    )
