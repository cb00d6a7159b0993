"""Tonight's game on paper: the GM's running order, and what is handed to the players."""

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.records import int_field
from pantheon_desktop.printing.layouts.articles import Article, articles
from pantheon_desktop.printing.layouts.blocks import Caption, Chapter, Flow, Grid, Heading, Item, Prose, plain
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject
from pantheon_desktop.printing.layouts.party import MOST_BOXES, boxes
from pantheon_desktop.printing.layouts.printed_fields import PrintedFields
from pantheon_desktop.rules.systems import GAMES, game_for

MOST_TRACKED = 20  # foes of one kind


class PreparedFight(Struct, frozen=True):
    """An encounter, with each of its foes and how many there are."""

    encounter: Subject
    foes: list[tuple[Subject, int]]


def _harm_limit(foe: Subject, edition: Edition) -> int:
    shown = PrintedFields(foe.view, edition)
    limits = (shown.mark(field).limit for field in shown.sheet.fields.values() if field.pencil)
    stated = (int_field(shown.values, game.harm_limit) for game in GAMES.values())
    return next(filter(None, (*limits, *stated)), 0)


def _tally(limit: int) -> str:
    if 0 < limit <= 2 * MOST_BOXES:
        return boxes(limit)
    return f"________ of {limit}" if limit else "________"


def _foe_lines(foe: Subject, count: int, edition: Edition) -> list[tuple[str, str]]:
    """Give each foe a name and room to tick off its harm. Those that fall at one blow share a line."""
    title, limit = foe.view.title, _harm_limit(foe, edition)
    if count > 1 and limit == 1:
        return [(f"{title} ×{count}", _tally(count))]
    numbers = range(1, min(count, MOST_TRACKED) + 1)
    return [(f"{title} {number}" if count > 1 else title, _tally(limit)) for number in numbers]


def _fight(fight: PreparedFight, edition: Edition, references: References) -> list[Item]:
    """Lay out an encounter, with a table of its foes."""
    turn = {"Turn": plain("____")} if game_for(edition.system).system().has_initiative else {}
    rows = [
        [plain(name), *turn.values(), plain(harm)]
        for foe, count in fight.foes
        for name, harm in _foe_lines(foe, count, edition)
    ]
    block = Article(fight.encounter, edition, references, roomy=False)
    items: list[Item] = [block.heading(), *block.article()]
    if rows:
        items.append(Grid(["Foe", *turn, "Harm"], rows))
    return items


def running_order(
    edition: Edition,
    tonight: Subject | None,
    last: Subject | None,
    pages: list[Subject],
    fights: list[PreparedFight],
) -> Flow:
    """Lay out the GM's pages: recaps, prep, scenes, encounters and foes."""
    foes = [*{foe.anchor: foe for fight in fights for foe, _ in fight.foes}.values()]
    references = References([*pages, *(fight.encounter for fight in fights), *foes])
    opening: list[Item] = []
    recaps = (
        (
            ("Last time, for the players", last.view.body),
            ("Last time, for you", last.view.fields.get("gm_recap")),
        )
        if last
        else ()
    )
    for title, text in recaps:
        if text:
            opening += [Caption(title), Prose(parse_blocks(str(text)))]
    if tonight:
        opening += Article(tonight, edition, references).article()
    parts = {
        "Scenes and notes": articles(pages, edition, references, kickers=True),
        "Encounters": [item for fight in fights for item in _fight(fight, edition, references)],
        "Foes": articles(foes, replace(edition, unset_statistics=True), references),
    }
    first = Chapter(Heading(tonight.view.title if tonight else "Tonight’s game", "The GM’s pages"), opening)
    return Flow(
        first.heading.title,
        [first, *(Chapter(Heading(title), items) for title, items in parts.items() if items)],
    )


def handouts(edition: Edition, last: Subject | None, subjects: list[Subject]) -> list[Flow]:
    """Lay out the recap and each handout on pages of its own, in large type."""
    flows = []
    if last and last.view.body:
        recap = Prose(parse_blocks(last.view.body), False, last.view.pictures)
        flows.append(Flow("", [Chapter(Heading("The story so far", last.view.title), [recap])], "handouts"))
    for subject in subjects:
        block = Article(subject, edition, References())
        heading = Heading(subject.view.title, portrait=block.heading().portrait)
        flows.append(Flow("", [Chapter(heading, block.article())], "handouts"))
    return flows
