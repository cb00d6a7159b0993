"""The part of a text that a heading or a block id names."""

import re

from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.footnotes import BLOCK_ID
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.secrets import as_secret, covers, hidden_spans, secret_spans
from pantheon_desktop.model.text import fold

_HEADING = re.compile(r"(?m)^[> ]*+(#{1,6}) +(.+)$")


def heading_key(heading: str) -> str:
    """Reduce a heading to its letters and digits, since other programs link to "Far end" as "far-end"."""
    return "".join(filter(str.isalnum, fold(heading))) or heading


def _block(text: str, block_id: str) -> tuple[int, int] | None:
    for match in BLOCK_ID.finditer(text):
        if match[1] == block_id:
            end = len(text[: match.start()].rstrip())
            return max(text.rfind("\n\n", 0, end), 0), end
    return None


def _under_heading(text: str, heading: str) -> tuple[int, int] | None:
    wanted, hidden = heading_key(re.split(r"(?<=\S)#(?=\S)", heading)[-1]), hidden_spans(text)
    headings = outside_code(_HEADING, text)
    if not (found := next((one for one in headings if heading_key(flattened(one[2])) == wanted), None)):
        return None
    # A section that begins in a secret ends with it. One that begins outside holds its secrets whole.
    inside = next((end for start, end in hidden if start <= found.start(1) < end), None)
    ends = (
        other.start()
        for other in headings
        if len(other[1]) <= len(found[1]) and (inside or not covers(hidden, other.start(1)))
    )
    return found.start(), min(next(ends, len(text)), inside or len(text))


def section(text: str, name: str) -> str | None:
    """Return a heading with all that is under it, or the paragraph with the id "^ID". A secret one stays secret."""
    if not (span := _block(text, name[1:]) if name.startswith("^") else _under_heading(text, name)):
        return None
    part = text[slice(*span)].strip("\n")
    start = text.index(part, span[0]) + len(part) - len(part.lstrip("> "))
    if not covers(hidden_spans(text), start) or covers(secret_spans(part), start - span[0]):
        return part
    return as_secret(re.sub(r"(?m)^> ?|%%|-->", "", part))
