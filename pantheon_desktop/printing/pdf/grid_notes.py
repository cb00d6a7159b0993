"""Making room in a narrow table, by setting the cells of some columns as notes under their rows."""

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Grid, Text, plain
from pantheon_desktop.rules.stat_words import joined

SPARSE = 0.17  # of the rows
FEW_ROWS = 3
CITATION = 6  # letters in a reference to a page
LONG_GAP = 15  # empty cells at the foot of a column
LETTERS_TO_AN_EM = 2.5
WORDY, SENTENCE, FULL = 0.5, 1.1, 1.25  # lengths of text, in widths of the table


def _length(cell: Text) -> int:
    return sum([len(span.text) or CITATION for span in cell])


def _moved_columns(item: Grid, letters: float) -> list[int]:
    """Return the columns that are nearly empty, and those whose cells would be towers of words."""
    count, moved, usual = len(item.headings), [], dict[int, float]()
    few = max(SPARSE * len(item.rows), 1 if len(item.rows) > FEW_ROWS else 0)
    for at in range(count):
        lengths = [_length(row[at]) for row in item.rows if row[at]]
        if at and (count > 3 or len(item.rows) >= LONG_GAP) and 0 < len(lengths) <= few:
            moved.append(at)
        elif lengths:
            usual[at] = sum(lengths) / len(lengths) / letters
    while len(usual) > 2 and sum(usual.values()) >= FULL:
        *_, second, longest = sorted(usual, key=usual.__getitem__)
        if len(item.rows) > FEW_ROWS:
            # Several columns of sentences are read side by side, so a long table of them goes across the page.
            is_tower = longest > 0 and usual[longest] > WORDY and usual[second] < SENTENCE
            return sorted([*moved, longest] if is_tower else moved)
        moved.append(longest or second)
        del usual[moved[-1]]
    return sorted(moved)


def _with_columns(item: Grid, kept: list[int]) -> Grid:
    return replace(
        item,
        headings=[item.headings[at] for at in kept],
        rows=[[row[at] for at in kept] for row in item.rows],
        aligns=[align for at, align in enumerate(item.aligns) if at in kept],
    )


def _is_regular(item: Grid) -> bool:
    return len(item.headings) > 2 and all(len(row) == len(item.headings) for row in item.rows)


def split_at_gap(item: Grid) -> list[Grid]:
    """Part a table where a column runs dry, as one that it is sorted by does. The rest goes without it."""
    columns = range(len(item.headings))
    for at in columns[1:] if _is_regular(item) else ():
        filled = [bool(row[at]) for row in item.rows]
        end = sum(filled)
        if len(filled) - end >= LONG_GAP and not any(filled[end:]):
            rest = _with_columns(replace(item, rows=item.rows[end:]), [c for c in columns if c != at])
            if not end:
                return split_at_gap(rest)
            if end > SPARSE * len(filled):
                return [replace(item, rows=item.rows[:end]), rest]
    return [item]


def with_notes(item: Grid, ems: float) -> tuple[Grid, list[Text]]:
    """Return a table that is `ems` wide without the columns that would cramp it, and a note for each row."""
    if not _is_regular(item):
        return item, []
    moved = _moved_columns(item, ems * LETTERS_TO_AN_EM)
    kept = [at for at in range(len(item.headings)) if at not in moved]
    if not moved or len(kept) < 2:
        return item, []
    labels = {at: plain(f"{item.headings[at]}: ", italic=True) if item.headings[at] else [] for at in moved}
    notes = [joined((labels[at] + row[at] for at in moved if row[at]), "\n") for row in item.rows]
    return _with_columns(item, kept), notes
