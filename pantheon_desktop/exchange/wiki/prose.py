"""The players' texts as HTML. It is built from parsed blocks, so no tag that the GM typed survives."""

import re
from collections.abc import Callable
from html import escape
from itertools import chain, groupby, repeat

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.blocks import Block, Span, by_box, by_table, only_arranges, parse_blocks
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.markup.secrets import READ_ALOUD

MOST_COLUMNS = 3  # that fit side by side on a phone
WORDY_ROW = 90  # letters, from which even those would be towers of words


def tag(name: str, inside: str, css: str = "", **attributes: object) -> str:
    """Return an element around `inside`, which is HTML already, or "" if that is empty."""
    listed = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": css, **attributes}.items()
        if value != ""
    )
    return f"<{name}{listed}>{inside}</{name}>" if inside else ""


def _is_wordy(rows: list[list[str]]) -> bool:
    return sum(len(_without_tags(cell)) for row in rows for cell in row) > WORDY_ROW * len(rows)


def table(head: list[str], rows: list[list[str]]) -> str:
    """Return a table. In a wide one each cell has its column's name, so that a phone can set a row as a block."""
    is_wide = len(head) > MOST_COLUMNS or (len(head) == MOST_COLUMNS and _is_wordy(rows))
    labels = [f' data-label="{name}"' for name in map(_without_tags, head)] if is_wide else []
    heading = tag("thead", tag("tr", "".join(f"<th>{cell}</th>" for cell in head))) if any(head) else ""
    body = "".join(
        tag(
            "tr",
            "".join(
                f"<td{label}>{cell}</td>" for cell, label in zip(row, chain(labels, repeat("")), strict=False)
            ),
        )
        for row in rows
    )
    return tag(
        "div", tag("table", heading + tag("tbody", body), "stacks" if is_wide and rows else ""), "wide"
    )


def _without_tags(html: str) -> str:
    return re.sub("<[^>]*>", "", html)


class HtmlProse(Struct):
    """Renders the players' texts as HTML."""

    address: Callable[[Link], str]  # empty for a link that leads nowhere
    picture: Callable[[str], str]  # an element, by the picture's key

    def _link(self, link: Link, words: str) -> str:
        address = self.address(link)
        return tag("a", words, href=address) if address else words

    def line(self, text: str) -> str:
        """Render a field's value, which has links but no Markdown."""
        pieces = WIKILINK.split(text)
        return "".join(
            self._link(link := parse_link(piece), escape(link.words)) if at % 2 else escape(piece)
            for at, piece in enumerate(pieces)
        )

    def text(self, source: str) -> str:
        """Render Markdown."""
        return self.blocks(parse_blocks(source), source)

    def blocks(self, blocks: list[Block], source: str) -> str:
        if any(
            block.type == "heading" and block.level == 1 for block in blocks
        ):  # That level is the title's.
            blocks = [replace(one, level=one.level + 1) if one.type == "heading" else one for one in blocks]
        return "".join(self._box(run, source) for run in by_box(blocks))

    def _box(self, run: list[Block], source: str) -> str:
        inside = ""
        for shape, group in groupby(run, lambda b: "row" if b.type == "row" else "list" if b.indent else ""):
            blocks = list(group)
            if shape == "row":
                inside += self._tables(blocks, source)
            elif shape == "list":
                inside += self._list(blocks, source)
            else:
                inside += "".join(self._block(block, source) for block in blocks)
        if only_arranges(run[0]):
            return inside
        if run[0].callout == READ_ALOUD:
            return tag("blockquote", inside, "aloud")
        return (
            tag("blockquote", tag("p", escape(run[0].caption), "label") + inside)
            if run[0].callout
            else inside
        )

    def _tables(self, blocks: list[Block], source: str) -> str:
        tables = (
            [[self._spans(cell, source) for cell in row.cells] for row in rows] for rows in by_table(blocks)
        )
        return "".join(table(head, rows) for head, *rows in tables)

    def _list(self, blocks: list[Block], source: str) -> str:
        html, opened = [], list[str]()
        for block in blocks:
            wanted = "ul" if block.bullet == "•" else "ol"
            while opened[block.indent :] or (
                block.bullet and opened[block.indent - 1 :] not in ([], [wanted])
            ):
                html.append(f"</li></{opened.pop()}>")
            if block.bullet and len(opened) == block.indent:
                html.append("</li><li>")
            while len(opened) < block.indent:
                start = f' start="{block.bullet[:-1]}"' if wanted == "ol" and block.bullet else ""
                html.append(f"<{wanted}{start}><li>")
                opened.append(wanted)
            html.append(self._block(block, source))
        return "".join(html) + "".join(f"</li></{name}>" for name in reversed(opened))

    def _block(self, block: Block, source: str) -> str:
        match block.type:
            case "rule":
                return "<hr>"
            case "picture":
                size = f"max-width: {block.width}px" if block.width else ""
                return tag("figure", self.picture(block.picture), "sized" if size else "", style=size)
            case "heading":
                return tag(f"h{min(block.level, 6)}", self._spans(block.spans, source), dir="auto")
            case "code":
                return tag("pre", escape("".join(span.text for span in block.spans)))
        return tag("p", self._spans(block.spans, source), dir="auto")

    def _spans(self, spans: list[Span], source: str) -> str:
        return "".join(self._span(span, source) for span in spans)

    def _span(self, span: Span, source: str) -> str:
        html = escape(span.text).replace("\n", "<br>")
        for name, wanted in (("b", span.bold), ("i", span.italic), ("s", span.struck), ("code", span.code)):
            html = tag(name, html) if wanted else html
        if span.highlighted:
            html = tag("mark", html)
        if span.target.startswith("http"):
            return tag("a", html, href=span.target, rel="noreferrer")
        start, _, end = span.target.partition(":")
        written = WIKILINK.fullmatch(source[int(start) : int(end)]) if span.target else None
        return self._link(parse_link(written[1]), html) if written else html
