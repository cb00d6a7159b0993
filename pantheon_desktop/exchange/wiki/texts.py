"""A record's text as the wiki shows it, and as plain words for summaries and search."""

import re

from msgspec import Struct

from pantheon_desktop.markup.blocks import Block, Span, parse_blocks
from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.markup.headings import without_stacked_headings, without_title
from pantheon_desktop.markup.plugins import without_bookkeeping
from pantheon_desktop.markup.secrets import READ_ALOUD
from pantheon_desktop.model.text import shortened

FEWEST_WORDS = 6  # in a paragraph that can stand for the page
LONGEST_SUMMARY = 200
_LABELLED = re.compile(r"\w+(?: \w+)?: ")  # as in "Start time: 19:30"


def _words(spans: list[Span]) -> str:
    return _joined([" ".join(line.split()) for line in "".join(span.text for span in spans).split("\n")])


def _block_words(block: Block) -> str:
    return " · ".join(filter(None, (_words(spans) for spans in (block.spans, *block.cells))))


def _joined(lines: list[str]) -> str:
    """Run lines together, with a dot after each that ends in no mark of its own."""
    lines = [line for line in lines if line]
    return " ".join([line if line[-1] in ',;.!?:…”"' else f"{line} ·" for line in lines[:-1]] + lines[-1:])


def _is_all_links(block: Block) -> bool:
    return all(span.target or not span.text.strip(" ,\n") for span in block.spans)


class PageText(Struct, frozen=True):
    source: str
    blocks: list[Block]

    @property
    def words(self) -> str:
        """All its words, from after a first heading of one word, such as "Overview"."""
        lines = [_block_words(block) for block in self.blocks]
        return _joined(
            lines[1:] if lines and self.blocks[0].type == "heading" and " " not in lines[0] else lines
        )

    @property
    def summary(self) -> str:
        """The text from its first real paragraph, or failing that from its first words."""
        said = [block for block in self.blocks if block.type == "paragraph" and not _is_all_links(block)]
        prose = (
            at
            for at, block in enumerate(said)
            if not block.indent
            and block.callout in ("", "quote", READ_ALOUD)
            and not block.caption
            and not _LABELLED.match(_words(block.spans))
            and len(_words(block.spans).split()) >= FEWEST_WORDS
        )
        start = next(prose, 0)
        return shortened(_joined([_words(block.spans) for block in said[start : start + 6]]), LONGEST_SUMMARY)


def page_text(text: str, boilerplate: Boilerplate, title: str = "") -> PageText:
    """Trim a text. A first heading that only repeats the page's title goes too."""
    source = without_title(boilerplate.trim(without_bookkeeping(text)), title)
    return PageText(source, without_stacked_headings(parse_blocks(source)) if source else [])
