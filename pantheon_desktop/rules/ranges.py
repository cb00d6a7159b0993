"""The totals that a row of a random table stands for: 3, 3-5, 11,12, -4 to -2, 2 or less, 11+, 96-00."""

import re

from pantheon_desktop.model.errors import UserError

Range = tuple[int, int]  # both ends count
ENDLESS = 10**12

_NUMBER = "[-−–+]?[0-9]{1,9}"
_TO = r"(?:[-–—−‑‒]|to|\.\.)"
_OR_LESS = r"(?:or|and|&)\s(?:less|lower|fewer|under|below|worse)"
_OR_MORE = r"(?:or|and|&)\s(?:more|higher|greater|over|above|up|better)"
_BOUND = r"(?:[<>]=?|[≤≥]|up\sto)"
_GAP = r"[^\S\t]?"  # A tab parts two cells.
_AND = rf"{_GAP}(?:,|&|or|and){_GAP}"
_ONE = (
    rf"(?:{_BOUND}\s?{_NUMBER}|{_NUMBER}(?:{_GAP}{_TO}{_GAP}{_NUMBER}|{_GAP}\+|\s(?:{_OR_LESS}|{_OR_MORE}))?)"
)
RANGES = rf"(?i:{_ONE}(?:{_AND}{_ONE}){{0,99}})"  # to find them in a line
_PIECE = re.compile(
    rf"(?P<bound>{_BOUND})?\s?(?P<first>{_NUMBER})"
    rf"(?:\s?{_TO}\s?(?P<last>{_NUMBER})|\s?(?P<more>\+|{_OR_MORE})|\s?(?P<less>[-–−]|{_OR_LESS}))?"
)
_NEXT_PIECE = re.compile(rf"{_AND}(?=[-−–+<>≤≥0-9])")


def _number(text: str) -> int:
    return int(re.sub("[−–]", "-", text))


def _read_piece(piece: re.Match[str], after: int) -> Range:
    first, bound = _number(piece["first"]), piece["bound"]
    if bound and bound[0] in ">≥":
        return first + 1 if bound == ">" else first, ENDLESS
    if bound or piece["less"]:
        return -ENDLESS, first - 1 if bound == "<" else first
    if piece["more"]:
        return first, ENDLESS
    # Zeros at the top of a range are the die's highest face: 96-00 ends at 100, though 00-49 starts at 0.
    top = piece["last"] or piece["first"]
    last = _number(top)
    if not top.strip("0") and (max(first, after) > 0 or (top[1:] and not piece["last"])):
        last = 10 ** len(top)
    return (min(first, last), max(first, last)) if piece["last"] else (last, last)


def read_ranges(text: str) -> list[Range]:
    """Read a row's totals. Neighbours in a list are joined, so 3,4,5 is one range."""
    ranges: list[Range] = []
    for part in _NEXT_PIECE.split(" ".join(text.lower().split())):
        if not (piece := _PIECE.fullmatch(part)):
            raise UserError(f"“{text}” is not a range. Write 3, 3-5 or 11+.")
        low, high = _read_piece(piece, ranges[-1][1] if ranges else 0)
        if ranges and ranges[-1][0] <= low <= ranges[-1][1] + 1:
            ranges[-1] = ranges[-1][0], max(high, ranges[-1][1])
        else:
            ranges.append((low, high))
    return ranges


def write_ranges(ranges: list[Range]) -> str:
    """Write them so that `read_ranges` gives them back."""

    def write(low: int, high: int) -> str:
        if low == -ENDLESS:
            return f"{high} or less"
        if high == ENDLESS:
            return f"{low}+"
        if low == high:
            return str(low)
        return f"{low} to {high}" if low < 0 else f"{low}-{high}"

    return ", ".join(write(*one) for one in ranges)
