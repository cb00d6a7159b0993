"""Lining up the columns of a Markdown table without touching its text: each "|" is stretched instead."""

import re
from functools import lru_cache

from PySide6.QtGui import QTextBlock

from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.text.decorations import TABLE_ROW

PIPE = re.compile(r"(?<!\\)\|")
RULER = re.compile(r"[> ]*\|[-:| ]*-[-:| ]*")
GAP = 14
MOST_ROWS = 60  # looked at on either side


@lru_cache(maxsize=2000)
def cell_widths(line: str, heavy: bool) -> tuple[int, ...]:
    measure = paint.metrics("strong" if heavy else "text").horizontalAdvance
    return tuple(measure(plain_words(cell).replace("*", "")) for cell in PIPE.split(line)[1:-1])


def is_head(block: QTextBlock) -> bool:
    """Tell whether the line is a table's header row."""
    return RULER.fullmatch(block.next().text()) is not None


def neighbours(block: QTextBlock) -> list[QTextBlock]:
    """Return the rows of the table that the block is in, itself first."""
    if not TABLE_ROW.match(block.text()):
        return []
    found = [block]
    for step in (QTextBlock.previous, QTextBlock.next):
        other = block
        for _ in range(MOST_ROWS):
            if not TABLE_ROW.match((other := step(other)).text()):
                break
            found.append(other)
    return found


def paddings(block: QTextBlock) -> list[int]:
    """Return how far to stretch each "|" that closes a cell."""
    rows = [
        cell_widths(row.text(), is_head(row)) for row in neighbours(block) if not RULER.fullmatch(row.text())
    ]
    return [max(row[at] for row in rows if at < len(row)) - own + GAP for at, own in enumerate(rows[0])]
