"""The cells of a Markdown table's source, and changes to its rows and columns. Other cells stay as typed."""

import re
from functools import lru_cache

from pantheon_desktop.markup.secrets import Stretch

TABLE_ROW = re.compile(r"[> \t]*+\|")
RULER = re.compile(r"[> \t]*+\|[:| ]*+-[-:| ]*+")
_PIPE = re.compile(r"(?<!\\)\|")
EMPTY_CELL = "  "


def _split(row: str) -> tuple[str, list[str]]:
    margin, *cells = _PIPE.split(row)
    return margin, cells[:-1] if cells[1:] and not cells[-1].strip() else cells


def _joined(margin: str, cells: list[str]) -> str:
    return f"{margin}|{'|'.join(cells)}|"


@lru_cache(maxsize=4096)
def cell_spans(row: str) -> tuple[Stretch, ...]:
    """Return where the words of each cell are, without the space that parts them from a "|"."""
    margin, cells = _split(row)
    spans, at = [], len(margin) + 1
    for cell in cells:
        is_closed = at + len(cell) < len(row)
        end = at + len(cell.removesuffix(" ") if is_closed else cell)
        start = at + (len(cell) - len(cell.lstrip(" ")) if cell.strip(" ") else 1)
        spans.append((min(start, end), end))
        at += len(cell) + 1
    return tuple(spans)


def alignments(ruler: str) -> list[float]:
    """Return the share of each column's spare room that lies left of its words."""
    cells = [cell.strip() for cell in _split(ruler)[1]]
    return [0 if not cell.endswith(":") else 0.5 if cell.startswith(":") else 1 for cell in cells]


def is_empty(row: str) -> bool:
    return not "".join(_split(row)[1]).strip()


def filled(row: str, columns: int) -> str:
    margin, cells = _split(row)
    return _joined(margin, cells + [EMPTY_CELL] * (columns - len(cells)))


def empty_row(ruler: str) -> str:
    margin, cells = _split(ruler)
    return _joined(margin, [EMPTY_CELL] * len(cells))


def with_column(rows: list[str], at: int) -> list[str]:
    changed = []
    for number, row in enumerate(rows):
        margin, cells = _split(filled(row, at))
        changed.append(_joined(margin, [*cells[:at], "---" if number == 1 else EMPTY_CELL, *cells[at:]]))
    return changed


def without_column(rows: list[str], at: int) -> list[str]:
    parts = map(_split, rows)
    return [_joined(margin, cells[:at] + cells[at + 1 :] or [EMPTY_CELL]) for margin, cells in parts]
