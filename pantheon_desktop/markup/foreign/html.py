"""The one way from HTML to Markdown, for a paste and for every importer. It fetches nothing."""

import re

from pantheon_desktop.markup.foreign.hiding import HiddenText, hide_marks
from pantheon_desktop.markup.foreign.html_blocks import LinkHook, MarkdownWriter, PictureHook
from pantheon_desktop.markup.foreign.html_runs import CLOSE_COMMENT, OPEN_COMMENT, with_comment_marks
from pantheon_desktop.markup.foreign.html_tree import Element, parse_html

# Our own editor, and those for code, offer their source text in colours.
_COLOURED_SOURCE = re.compile(r'name="qrichtext"|<div style="[^"]*monospace;[^"]*white-space: pre;')


def parse(html: str) -> Element:
    """Return the tree, for an importer that has to rearrange it before `from_tree`."""
    return parse_html(html.replace(OPEN_COMMENT, "").replace(CLOSE_COMMENT, ""))


def _converted(tree: Element, writer: MarkdownWriter, title: str, inline: bool) -> HiddenText:
    hidden = hide_marks(with_comment_marks(writer.write(tree)), title, inline=inline)
    return HiddenText(hidden.text, tuple(dict.fromkeys([*writer.labels, *hidden.labels])))


def from_html(
    html: str,
    inline: bool = False,
    *,
    title: str = "",
    picture: PictureHook | None = None,
    link: LinkHook | None = None,
) -> HiddenText:
    """Return the HTML as Markdown, with all that it marks as secret made a secret of ours.

    `inline` and `title` are as for `hide_marks`. `picture(src)` stores a picture and returns its digest, or ""
    to leave it out. `link(href, words)` returns a wikilink, or "" to keep a web link and only the words of any other.
    """
    return from_tree(parse(html), inline, title=title, picture=picture, link=link)


def from_tree(
    tree: Element,
    inline: bool = False,
    *,
    title: str = "",
    picture: PictureHook | None = None,
    link: LinkHook | None = None,
) -> HiddenText:
    """Do as `from_html` does, with HTML that has been parsed."""
    return _converted(tree, MarkdownWriter(inline, False, picture, link), title, inline)


def from_clipboard(
    text: str, html: str, inline: bool = False, *, plain: bool = False, picture: PictureHook | None = None
) -> HiddenText:
    """Return what to paste: the HTML if it has a shape or a secret that the text beside it lacks.

    With `plain`, only a secret counts, and its words come without emphasis or links.
    """
    if html and not _COLOURED_SOURCE.search(html):
        writer = MarkdownWriter(inline, plain, picture, None)
        hidden = _converted(parse(html), writer, "", inline)
        if hidden.labels or not text or (writer.has_shape and not plain):
            return hidden
    return hide_marks(re.sub("\r\n|[\r\u2028\u2029]", "\n", text), inline=inline)
