"""One page on which a player makes a character with pencil and dice, under the campaign's own rules."""

from pantheon_desktop.printing.layouts.blocks import (
    ChoiceList,
    Document,
    Facts,
    Figures,
    Item,
    Panel,
    TableBlock,
    Terms,
    paragraph,
    plain,
)
from pantheon_desktop.printing.layouts.edition import Edition, Subject
from pantheon_desktop.printing.layouts.rulings import text_grid
from pantheon_desktop.rules.print_matter import (
    NamedTexts,
    NumberBoxes,
    TextTable,
    TickList,
    WorksheetPart,
    WritingLines,
)
from pantheon_desktop.rules.systems import game_title


def _item(part: WorksheetPart) -> Item:
    match part:
        case str():
            return paragraph(part)
        case TickList():
            return ChoiceList(part.options, part.across)
        case WritingLines():
            return TableBlock([*part.headings], [*part.weights], [[""]] * part.count)
        case NumberBoxes():
            return Figures([(label, "") for label in part.labels], framed=True)
        case NamedTexts():
            return Terms([(name, plain(text)) for name, text in part.pairs], part.inline)
        case TextTable():
            return text_grid(part)


def worksheet(system: str, edition: Edition, gods: list[Subject]) -> Document:
    """Lay out the worksheet that a game gives."""
    own = edition.print_matter(system).worksheet([(god.view.title, god.view.fields) for god in gods])
    bands = [[Panel(step.title, [*map(_item, step.parts)], step.span) for step in row] for row in own.rows]
    header = Facts([(name, "") for name in own.asks])
    return Document(own.title, game_title(system), header, bands, motif=edition.motif(system), one_page=True)
