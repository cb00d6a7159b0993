"""Markdown as Qt rich text. It is built from parsed blocks, so no tag in the source survives."""

import re
from collections.abc import Callable
from itertools import groupby
from urllib.parse import quote

from pantheon_desktop.markup.blocks import Block, Span, by_box, by_table, parse_blocks
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.ui.kit.theme import SANS, colours, heading_size
from pantheon_desktop.ui.kit.widgets import escape

IN_TEXT = "text:"  # and "start:end" in the source
TASKS = ("[ ]", "[x]", "[X]")
REVEAL = "reveal:"  # and where the secret starts
_PIECE = "piece:"  # and a link or dice from another text, in hexadecimal
_IN_TEXT = re.compile(f'<a href="{IN_TEXT}([0-9]+):([0-9]+)"')
_LIVE = re.compile("<live ([0-9a-f]+)>")  # No tag in a text survives, so this can only be ours.
_BOXES = {SECRET: ("gm_wash", "gm"), READ_ALOUD: ("mixed_wash", "mixed")}


def coloured(html: str, colour: str, size: int = 0) -> str:
    """Wrap HTML in a theme colour. With a `size`, set it in the sans-serif font too."""
    sized = f"font-family: '{SANS}'; font-size: {size}px; " if size else ""
    return f'<span style="{sized}color: {colours[colour].name()}">{html}</span>'


def _inline(spans: list[Span], live: bool) -> str:
    def marked(span: Span) -> str:
        text = escape(span.text).replace("\n", "<br>")
        for tag, wanted in (("b", span.bold), ("i", span.italic), ("s", span.struck), ("code", span.code)):
            text = f"<{tag}>{text}</{tag}>" if wanted else text
        if span.highlighted and not span.comment:
            text = f'<span style="background: {colours["marker"].name()}">{text}</span>'
        if span.comment:
            text = f'<span style="background: {colours["gm_wash"].name()}">{coloured(text, "gm")}</span>'
        if not (live and span.target):
            return text
        address = span.target if span.target.startswith("http") else IN_TEXT + span.target
        plain = ' style="text-decoration: none"' if span.text in "☐☑" else ""
        return f'<a href="{escape(address)}"{plain}>{text}</a>'

    return "".join(map(marked, spans))


def table_html(head: list[str], rows: list[list[str]]) -> str:
    """Return a ruled table. The cells must be escaped already."""
    heading = "".join(f'<th align="left">{cell}</th>' for cell in head)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    style = f"border-collapse: collapse; border-color: {colours['line'].name()}; border-style: solid; margin: 6px 0"
    style += f"; font-family: '{SANS}'; font-size: 14px"
    return f'<table border="1" cellpadding="5" style="{style}"><tr>{heading}</tr>{body}</table>'


def _block(block: Block, live: bool) -> str:
    text = _inline(block.spans, live)
    if block.live:
        return f"<live {block.live.encode().hex()}>"
    match block.type:
        case "heading":
            size = heading_size(block.level)
            return f'<p style="font-size: {size}px; font-weight: bold; margin: 16px 0 4px 0">{text}</p>'
        case "code":
            return f'<p style="white-space: pre-wrap; font-family: monospace; font-size: 14px">{text}</p>'
        case "rule":
            return "<hr>"
        case "picture":
            width = f"?{block.width}" if block.width else ""
            return f'<p><img src="picture:{quote(block.picture)}{width}"></p>'
    if not block.indent:
        return f'<p style="margin: 6px 0">{text}</p>' if text else ""
    bullet = "" if block.spans and block.spans[0].text in ("☐", "☑") else f"{block.bullet} "
    hanging = "text-indent: -14px; " if block.bullet else ""
    return f'<p style="{hanging}margin: 2px 0 2px {22 * min(block.indent, 10)}px">{bullet}{text}</p>'


def _run(blocks: list[Block], live: bool) -> str:
    pieces = []
    for is_table, group in groupby(blocks, lambda block: block.type == "row"):
        if is_table:
            for table in by_table(list(group)):
                head, *rows = [[_inline(cell, live) for cell in row.cells] for row in table]
                pieces.append(table_html(head, rows))
        else:
            pieces += [_block(block, live) for block in group]
    return "".join(pieces)


def _box(blocks: list[Block], live: bool, revealing: bool) -> str:
    wash, ink = _BOXES.get(blocks[0].callout, ("window", "muted"))
    caption = coloured(f"<b>{escape(blocks[0].caption.upper())}</b>", ink, 11) if blocks[0].caption else ""
    if blocks[0].callout == READ_ALOUD and not live:  # On the player screen nobody needs to be told.
        caption = ""
    if revealing and blocks[0].secret_at is not None:
        caption += f' &nbsp;<a href="{REVEAL}{blocks[0].secret_at}">{coloured("Reveal", "accent", 12)}</a>'
    inside = f"<i>{_run(blocks, live)}</i>" if blocks[0].callout == READ_ALOUD else _run(blocks, live)
    bar = f'<td width="3" bgcolor="{colours[ink].name()}"></td>'
    cell = f'<td bgcolor="{colours[wash].name()}" style="padding: 6px 12px">{caption}{inside}</td>'
    return f'<table width="100%" cellspacing="0" cellpadding="0" style="margin: 8px 0"><tr>{bar}{cell}</tr></table>'


def markdown_html(
    text: str, live: bool = False, revealing: bool = False, fill: Callable[[str], str] = lambda _: ""
) -> str:
    """Convert Markdown. With `live`, links, dice and tasks are anchors; with `revealing`, each secret has one.

    `fill` gives the HTML for the source of a live list or an embed.
    """
    runs = by_box(parse_blocks(text))
    html = "".join(_box(run, live, revealing) if run[0].callout else _run(run, live) for run in runs)
    return _LIVE.sub(lambda line: fill(bytes.fromhex(line[1]).decode()), html)


def piece_address(piece: str) -> str:
    return _PIECE + piece.encode().hex()


def piece_in(address: str) -> str:
    """Return the link or dice that an address from `piece_address` holds, or else nothing."""
    return bytes.fromhex(address.removeprefix(_PIECE)).decode() if address.startswith(_PIECE) else ""


def borrowed_html(text: str) -> str:
    """Convert a text that is shown inside another. Its anchors hold what they stand for, and not a place."""

    def anchor(found: re.Match[str]) -> str:
        piece = text[int(found[1]) : int(found[2])]
        return "<a" if piece in TASKS else f'<a href="{piece_address(piece)}"'

    return _IN_TEXT.sub(anchor, markdown_html(text, live=True))
