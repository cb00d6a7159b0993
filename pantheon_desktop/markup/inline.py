"""What can be clicked in a text besides links: dice, pictures and tasks."""

import re

from pantheon_desktop.markup.links import Link

DICE = re.compile(
    r"(?<![\w^:/.#-])[0-9]{0,3}d(?:[1-9][0-9]{0,3}|%)!?(?:[kd][hl][0-9]{0,3})?(?:[-+−*×][0-9]{1,5})?(?![\w%])"
)
PICTURE = re.compile(r"!\[\]\(picture:([0-9a-f]{64})\)")
TASK = re.compile(r"([> ]*[-*+] )\[([ xX])\] ")
HEADING = re.compile(r"^(#{1,6}) +(.+)$", re.MULTILINE)
ROLL = "roll"  # [[A table#roll]] rolls on it instead of opening it


def picture_source(digest: str) -> str:
    return f"![](picture:{digest})"


def is_dice(link: Link) -> bool:
    """Some people write their dice as [[2d6]]."""
    return not link.short_id and DICE.fullmatch(link.name) is not None
