"""Making room in a narrow table, by setting the cells of some columns as notes under their rows."""

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Grid, Text, plain
from pantheon_desktop.rules.stat_words import joined

SPARSE = 0.17  # of the rows
LETTERS_TO_AN_EM = 2.5
WORDY, SENTENCE, FULL = 0.5, 1.1, 1.25  # lengths of text, in widths of the table


def _moved_columns(item: Grid, letters: float) -> list[int]:
    """Return the columns that are nearly empty, and the one whose cells would be towers of words."""
    count, moved, usual = len(item.headings), [], dict[int, float]()
    for at in range(count):
        lengths = [sum([len(span.text) for span in row[at]]) for row in item.rows if row[at]]
        if at and count > 3 and 0 < len(lengths) <= SPARSE * len(item.rows):
            moved.append(at)
        elif lengths:
            usual[at] = sum(lengths) / len(lengths) / letters
    if len(usual) < 3 or sum(usual.values()) < FULL:
        return moved
    *_, second, longest = sorted(usual, key=usual.__getitem__)
    # Several columns of sentences are read side by side, so such a table goes across the page instead.
    is_tower = longest > 0 and usual[longest] > WORDY and usual[second] < SENTENCE
    return sorted([*moved, longest]) if is_tower else moved


def with_notes(item: Grid, ems: float) -> tuple[Grid, list[Text]]:
    """Return a table that is `ems` wide without the columns that would cramp it, and a note for each row."""
    count = len(item.headings)
    if count < 3 or any(len(row) != count for row in item.rows):
        return item, []
    moved = _moved_columns(item, ems * LETTERS_TO_AN_EM)
    kept = [at for at in range(count) if at not in moved]
    if not moved or len(kept) < 2:
        return item, []
    labels = {at: plain(f"{item.headings[at]}: ", italic=True) if item.headings[at] else [] for at in moved}
    notes = [joined((labels[at] + row[at] for at in moved if row[at]), "\n") for row in item.rows]
    narrower = replace(
        item,
        headings=[item.headings[at] for at in kept],
        rows=[[row[at] for at in kept] for row in item.rows],
        aligns=[align for at, align in enumerate(item.aligns) if at in kept],
    )
    return narrower, notes
