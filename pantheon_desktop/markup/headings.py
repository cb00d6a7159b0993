"""Headings that stand one on another, as a template leaves them once its empty parts are gone."""

from itertools import islice

from msgspec.structs import replace

from pantheon_desktop.markup.blocks import Block


def _words(heading: Block) -> set[str]:
    return set("".join(span.text for span in heading.spans).lower().split())


def without_stacked_headings(blocks: list[Block]) -> list[Block]:
    """Let a heading give way to its only subheading, if that repeats its words: "Notes" to "Campaign notes"."""
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        above = kept[-1] if kept and block.type == kept[-1].type == "heading" else None
        is_under = (
            above and above.level < block.level and not above.caption and above.callout == block.callout
        )
        if above and is_under and _words(above) <= _words(block):
            levels = (other.level for other in islice(blocks, at + 1, None) if other.type == "heading")
            if next((level for level in levels if level <= block.level), 0) <= above.level:
                kept[-1] = replace(block, level=above.level)
                continue
        kept.append(block)
    return kept
