"""Headings that say nothing: one that repeats the title, and those that a template leaves one on another."""

import re
from itertools import islice

from msgspec.structs import replace

from pantheon_desktop.markup.blocks import Block
from pantheon_desktop.markup.boilerplate import OPENING_WORDS
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.model.text import fold

_FIRST_HEADING = re.compile(r"\s*#{1,6} +(.+)\n*")


def _telling_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text))) - {"the"}


def _words(heading: Block) -> set[str]:
    return _telling_words("".join(span.text for span in heading.spans))


def without_title(text: str, title: str) -> str:
    """Drop a first heading that has the title's words, in any order."""
    first, words = _FIRST_HEADING.match(text), _telling_words(title)
    return text[first.end() :] if first and words and _telling_words(plain_words(first[1])) == words else text


def _repeats_heading(box: Block, above: Block) -> bool:
    """Return whether a box is titled as the heading over it. A secret and a read-aloud box always say what they are."""
    if above.type != "heading" or above.callout or box.callout in (SECRET, READ_ALOUD):
        return False
    return bool(_words(above)) and _words(above) == _telling_words(box.caption)


def without_stacked_headings(blocks: list[Block]) -> list[Block]:
    """Let a heading give way to its only subheading, if that repeats its words: "Notes" to "Campaign notes".

    Of "Overview" and "Description" straight under it, the first is enough. Over any other, "Overview" says nothing.
    A box loses a title that repeats the heading over it.
    """
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        if block.caption and block.spans and kept and _repeats_heading(block, kept[-1]):
            block = replace(block, caption="")
        above = kept[-1] if kept and block.type == kept[-1].type == "heading" else None
        is_under = (
            above and above.level < block.level and not above.caption and above.callout == block.callout
        )
        if above and is_under and _words(block) and _words(above) | _words(block) <= {*OPENING_WORDS}:
            continue
        if above and is_under and _words(above) and _words(above) <= {*OPENING_WORDS, *_words(block)}:
            levels = (other.level for other in islice(blocks, at + 1, None) if other.type == "heading")
            if next((level for level in levels if level <= block.level), 0) <= above.level:
                kept[-1] = replace(block, level=above.level)
                continue
        kept.append(block)
    return kept
