"""What a new player should know of the world, from the shared records alone."""

from pantheon_desktop.model.factions import OUR_TEAM
from pantheon_desktop.printing.layouts.articles import Article
from pantheon_desktop.printing.layouts.blocks import (
    Box,
    Chapter,
    Flow,
    Heading,
    Item,
    Prose,
    Terms,
    paragraph,
    plain,
)
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.maps import map_items
from pantheon_desktop.printing.layouts.rulings import rules_on
from pantheon_desktop.rules.stat_blocks import FIGHTERS
from pantheon_desktop.rules.systems import game_for


def _opening(block: Article) -> list[Item]:
    """Return the text before its first heading. A note is handed out whole."""
    blocks = block.references.blocks(block.view.body)
    end = next((at for at, own in enumerate(blocks) if at and own.type == "heading"), None)
    return [Prose(blocks if block.view.kind == "note" else blocks[:end], False, block.view.pictures)]


def _entry(subject: Subject, edition: Edition) -> list[Item]:
    block = Article(subject, edition, References(), roomy=False)
    numbers = block.statistics() if subject.view.kind not in FIGHTERS else []
    return [block.heading(), *block.facts(), *_opening(block), *numbers, *block.after_body_items()]


def primer(edition: Edition, shelves: dict[str, list[Subject]], maps: list[Subject]) -> Flow:
    game = game_for(edition.system)
    facts = {
        "The game": game.title if game.book else "",
        **edition.world().primer_facts(),
        "Your team": edition.settings.team(OUR_TEAM),
        "Today": edition.settings.date or "",
    }
    known = [(name, plain(text)) for name, text in facts.items() if text]
    opening: list[Item] = [
        paragraph("What your character grew up knowing. The rest is for you to find out.", italic=True)
    ]
    if known:
        opening.append(Box([Terms(known)]))
    if game.book:
        opening += rules_on(game.book, edition.rules, titles=edition.print_matter().primer_rules)
    if edition.divine:
        opening += rules_on("divine", edition.rules, titles=("What the gods think of you", "Promises"))
    chapters = [Chapter(Heading(edition.title, "A primer for the players"), opening)]
    for subject in maps:
        body = Article(subject, edition, References()).body()
        chapters.append(Chapter(Heading(subject.view.title), map_items(subject, References()) + body))
    for title, subjects in shelves.items():
        chapters.append(
            Chapter(Heading(title), [item for subject in subjects for item in _entry(subject, edition)])
        )
    return Flow("Primer", chapters)
