"""What can be clicked in a text besides links: dice, pictures and tasks."""

import re

from pantheon_desktop.dice.in_text import is_expression
from pantheon_desktop.markup.links import Link

PICTURE = re.compile(r"!\[\]\(picture:([0-9a-f]{64})\)")
HEADING = re.compile(r"^(#{1,6}) +(.+)$", re.MULTILINE)
ROLL = "roll"  # [[A table#roll]] rolls on it instead of opening it


def picture_source(digest: str) -> str:
    return f"![](picture:{digest})"


def is_dice(link: Link) -> bool:
    """Tell whether a link is really dice, which some people write as [[2d6]]."""
    return not link.short_id and is_expression(link.name)
