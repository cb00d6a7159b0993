"""A fighter's stat block as printed items."""

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Caption, Figures, Item, ScoreRows, Terms, Text, plain
from pantheon_desktop.printing.layouts.edition import References
from pantheon_desktop.rules.stat_blocks import Abilities, Scores, StatBlock, StatLine, StatPart
from pantheon_desktop.rules.stat_words import NAMES_RECORD, Words

MANY_FIGURES = 8


def printed_words(words: Words, references: References, bold_rolls: bool = False) -> Text:
    """Turn the names of records into references to their pages. Paper has no use for a roll's target."""
    text: Text = []
    for span in words:
        if span.target.startswith(NAMES_RECORD):
            text += references.named(span.text)
        elif span.target and bold_rolls:
            text += plain(span.text.replace(" ", "\u00a0"), bold=True)
        else:
            text.append(replace(span, target=""))
    return text


def _items(part: StatPart, references: References, tight: bool) -> list[Item]:
    match part:
        case StatLine():
            return [Terms([(stat.name, printed_words(stat.words, references)) for stat in part.stats], True)]
        case Scores(names, [("", cells)]):
            return [
                Figures([(name, cell.text) for name, cell in zip(names, cells, strict=True)], tight=tight)
            ]
        case Scores():
            lines = [(heading, [cell.text for cell in cells]) for heading, cells in part.lines]
            return [ScoreRows(part.short_names, lines)]
        case Abilities():
            paragraphs = (
                (
                    "",
                    plain(f"{stat.run_in} ".lstrip(), True, True)
                    + printed_words(stat.words, references, True),
                )
                for stat in part.stats
            )
            return [Caption(" · ".join(filter(None, (part.title, part.note)))), Terms([*paragraphs])]


def stat_block_items(block: StatBlock, references: References, roomy: bool) -> list[Item]:
    count = sum(len(part.names) for part in block.parts if isinstance(part, Scores))
    subtitle: list[Item] = [Terms([("", plain(block.subtitle, italic=True))])] if block.subtitle else []
    tight = not roomy and count > MANY_FIGURES
    return subtitle + [item for part in block.parts for item in _items(part, references, tight)]
