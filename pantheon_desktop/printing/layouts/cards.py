"""Records as cards to hand round, and as tents to stand in turn order."""

from collections.abc import Iterator

from pantheon_desktop.printing.layouts.articles import Article, figures_of, merged
from pantheon_desktop.printing.layouts.blocks import (
    Deck,
    Figures,
    Heading,
    Item,
    PrintedCard,
    Prose,
    Tent,
    Tents,
    Terms,
)
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.printed_fields import PrintedFields
from pantheon_desktop.rules.stat_blocks import has_abilities
from pantheon_desktop.rules.systems import GAMES

_ON_A_TENT = 5


def _text(block: Article) -> Iterator[Item]:
    """Yield the record's text. A card has no room for boxes, so a call-out of one paragraph runs on from its name."""
    blocks, start = block.references.blocks(block.view.body), 0
    for at, own in enumerate(blocks):
        following = blocks[at + 1 : at + 2]
        alone = all(other.caption or not other.callout for other in following)
        if own.caption and own.type == "paragraph" and alone:
            yield Prose(blocks[start:at], False, block.view.pictures)
            yield Terms([(own.caption, own.spans)])
            start = at + 1
    yield Prose(blocks[start:], False, block.view.pictures)


def deck(subjects: list[Subject], edition: Edition) -> Deck:
    cards = []
    for subject in subjects:
        block = Article(subject, edition, References(), roomy=False)
        items = block.statistics(with_facts=True)
        # A stat block with traits and actions fills its cards, so the creature's story stays on its page.
        if subject.view.kind != "creature" or not has_abilities(block.sheet, subject.view.fields):
            items = merged([*items, *block.after_body_items(), *_text(block)])
        cards.append(
            PrintedCard(Heading(subject.view.title, block.sheet.title, portrait=subject.view.portrait), items)
        )
    return Deck(cards)


def tent(known: Subject, own: Subject, edition: Edition) -> Tent:
    """Lay out a tent. Players face one side of even the GM's tents, so that side is made from what they know."""
    shown = PrintedFields(own.view, edition)
    numbers = [found for section in shown.sheet.sections for found in figures_of(shown, section)]
    keys = dict.fromkeys(key for game in GAMES.values() for key in game.tent_figures)
    wanted = [found for key in keys for found in numbers if found[0].key == key]
    best = sorted(
        (found for found in numbers if found[0].rolls),
        key=lambda found: -int(found[2]) if found[2].isdigit() else 0,
    )
    cells = [(name, value) for _, name, value in (wanted or best or numbers)[:_ON_A_TENT]]
    items: list[Item] = [Figures(cells)] if cells else []
    items.append(Figures([("Turn", ""), ("Harm", "")], framed=True))
    player = str(PrintedFields(known.view, edition).values.get("player", ""))[:30]
    return Tent(
        Heading(known.view.title, player, portrait=known.view.portrait),
        PrintedCard(Heading(own.view.title), items),
    )


def tents(pairs: list[tuple[Subject, Subject]], edition: Edition) -> Tents:
    return Tents([tent(known, own, edition) for known, own in pairs])
