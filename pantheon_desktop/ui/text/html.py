"""Markdown as Qt rich text. It is built from parsed blocks, so no tag in the source survives."""

from itertools import groupby

from pantheon_desktop.markup.blocks import Block, Span, parse_blocks
from pantheon_desktop.ui.theme import colours
from pantheon_desktop.ui.widgets import escape


def _inline(spans: list[Span]) -> str:
    def marked(span: Span) -> str:
        text = escape(span.text).replace("\n", "<br>")
        for tag, wanted in (("b", span.bold), ("i", span.italic)):
            text = f"<{tag}>{text}</{tag}>" if wanted else text
        return text

    return "".join(map(marked, spans))


def table_html(head: list[str], rows: list[list[str]]) -> str:
    """The cells must be escaped already."""
    heading = "".join(f'<th align="left">{cell}</th>' for cell in head)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    style = f"border-collapse: collapse; border-color: {colours['line'].name()}; border-style: solid"
    return f'<table border="1" cellpadding="4" style="{style}"><tr>{heading}</tr>{body}</table>'


def markdown_html(text: str) -> str:
    def piece(is_table: bool, blocks: list[Block]) -> str:
        if not is_table:
            return "".join(f"<p>{_inline(block.spans)}</p>" for block in blocks)
        head, *rows = [[_inline(cell) for cell in block.cells] for block in blocks]
        return table_html(head, rows)

    return "".join(
        piece(key, list(group)) for key, group in groupby(parse_blocks(text), lambda b: b.type == "row")
    )
