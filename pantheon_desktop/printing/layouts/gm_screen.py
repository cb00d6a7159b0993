"""Landscape inserts for the GM's screen."""

from pantheon_desktop.printing.layouts.articles import Article, table_grid
from pantheon_desktop.printing.layouts.blocks import Caption, Chapter, Flow, Heading, Item
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.party import standing_grids
from pantheon_desktop.printing.layouts.rulings import (
    odds_items,
    reaction_odds,
    rules_on,
    text_grid,
)
from pantheon_desktop.rules.rulebook import book
from pantheon_desktop.rules.systems import game_for, games_tables

_BESIDE_THE_GRID = ("Bands", "Charisma", "The wrath table")


def inserts(
    edition: Edition, party: list[Subject], gods: list[str], tables: list[Subject], built_in: list[str]
) -> Flow:
    """Lay out the screen's pages: rules, odds, standings and random tables."""
    rules, game, matter = edition.rules, game_for(edition.system), edition.print_matter()
    pages: dict[str, list[Item]] = {}
    if game.book:
        titles = [
            rule.title
            for rule in book(game.book).rules
            if rule.topic in matter.screen_topics and rule.title not in matter.screen_omits
        ]
        pages[f"The rules of {game.title}"] = rules_on(game.book, rules, titles=titles)
    odds = [item for table in matter.odds() for item in odds_items(table)]
    if edition.divine:
        odds += reaction_odds(rules)
    for caption, own in matter.screen_tables().items():
        odds += [Caption(caption), text_grid(own)]
    pages[matter.odds_title] = odds
    if edition.divine:
        grids: list[Item] = [*standing_grids(party, edition, gods)]
        pages["Standing with the gods"] = grids + rules_on("divine", rules, titles=_BESIDE_THE_GRID)
        others = [rule.title for rule in book("divine").rules if rule.title not in _BESIDE_THE_GRID]
        pages["Worship, promises and pleas"] = rules_on("divine", rules, titles=others)
    rolled: list[Item] = []
    for subject in tables:
        block = Article(subject, edition, References())
        rolled += [Caption(subject.view.title), *(block.statistics() or block.body())]
    if built_in:
        for title, table in games_tables(rules).items():
            if title in built_in:
                rolled += [Caption(title), table_grid(table)]
    pages["Random tables"] = rolled
    return Flow(
        "Screen", [Chapter(Heading(title), items) for title, items in pages.items() if items], "inserts"
    )
