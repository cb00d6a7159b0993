"""What can be clicked in a text besides links: dice, pictures and tasks."""

import re

from pantheon_desktop.dice.in_text import is_expression
from pantheon_desktop.markup.links import Link

PICTURE = re.compile(r"!\[[0-9]{0,4}\]\(picture:([0-9a-f]{64})\)")  # The number is its width.
HEADING = re.compile(r"^(#{1,6}) +(.+)$", re.MULTILINE)
ROLL = "roll"  # [[A table#roll]] rolls on it instead of opening it


def picture_source(digest: str, width: int = 0) -> str:
    return f"![{width or ''}](picture:{digest})"


def picture_width(source: str) -> int:
    """Return the width in pixels that a picture's source asks for, or 0."""
    return int(source[2 : source.index("]")] or 0) if PICTURE.fullmatch(source) else 0


def is_dice(link: Link) -> bool:
    """Tell whether a link is really dice, which some people write as [[2d6]]."""
    return not link.short_id and is_expression(link.name)
