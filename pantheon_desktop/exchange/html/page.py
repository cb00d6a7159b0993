"""A whole page's tree, readied to be cut up: comments stand where they were made, and footnotes are taken out."""

import re

from msgspec import Struct

from pantheon_desktop.exchange.html.headings import HEADINGS, settle_headings
from pantheon_desktop.exchange.html.trees import blank, elements_in
from pantheon_desktop.markup.foreign.html import parse
from pantheon_desktop.markup.foreign.html_tree import COMMENT, Element
from pantheon_desktop.markup.foreign.words import is_sure_mark

_COMMENT_CALL = re.compile(r"#(?:cmnt|comment-|_msocom_)([0-9]+)")
_COMMENT_START = re.compile(r"#(?:cmnt_ref|comment-ref-|_msoanchor_)([0-9]+)")
_FOOTNOTE_ID = re.compile(r"(?:(?:foot|end)note-|fn:?|ftn|edn)[0-9]+")
_FOOTNOTE_START = re.compile(r"#ftnt_ref[0-9]+")
_GOOGLE_LIST = re.compile(r"\blst-kix_\w+-([0-8])\b")
_ONENOTE = re.compile(r'content="?OneNote\.File')


class Page(Struct):
    tree: Element
    title: str = ""  # of the paragraph that is styled as the title
    footnotes: list[Element] = []
    anchors: dict[str, str] = {}  # the words of the heading at each


def visible_words(element: Element) -> str:
    """Return the words that are in no secret element below this one."""
    return "".join(
        child if isinstance(child, str) else "" if child.secrecy else visible_words(child)
        for child in element.children
    )


def _href(element: Element) -> str:
    return element.attributes.get("href", "")


def _take_comments(tree: Element) -> dict[str, str]:
    """Remove the comments that are listed at the foot, and return their words by their numbers."""
    called = {found[1] for link in tree.find("a") if (found := _COMMENT_CALL.fullmatch(_href(link)))}
    comments = {}
    for element in elements_in(tree):
        if element.secrecy != COMMENT and element.name != "dd":
            continue
        starts = [
            (link, found[1]) for link in element.find("a") if (found := _COMMENT_START.match(_href(link)))
        ]
        if len(starts) == 1 and starts[0][1] in called:
            blank(starts[0][0])
            comments[starts[0][1]] = " ".join(part.words() for part in element.find("p", "li") or [element])
            blank(element)
        elif starts:
            element.secrecy = COMMENT
    return comments


def _is_footnote(element: Element) -> bool:
    if element.name in ("li", "div") and _FOOTNOTE_ID.fullmatch(element.attributes.get("id", "")):
        return True
    first = element.children[0] if element.name == "div" and element.children else ""
    links = first.find("a") if isinstance(first, Element) and first.name == "p" else []
    return any(_FOOTNOTE_START.fullmatch(_href(link)) for link in links[:1])


def _hide_as_a_whole(block: Element) -> None:
    """Make a paragraph whose every word is hidden a secret block, which the GM can read."""
    label = next((inner.secrecy for inner in elements_in(block) if inner.secrecy), "")
    if not label or label == COMMENT or visible_words(block).strip():
        return
    if block.name in HEADINGS and is_sure_mark(block.words()):  # In the open, it hides its section too.
        block.children = [block.words()]
    else:
        block.secrecy = label


def _unwrap_columns(table: Element) -> None:
    """One row that holds lists only sets text in columns, which a table of ours would run into single lines."""
    rows = table.find("tr")
    if len(rows) == 1 and rows[0].find("ul", "ol") and not table.find("table", "col"):
        for element in (table, *rows, *rows[0].find("td", "th")):
            element.name = "section"


def _outermost_secrets(element: Element) -> list[Element]:
    children = (child for child in element.children if isinstance(child, Element))
    return [
        found for child in children for found in ([child] if child.secrecy else _outermost_secrets(child))
    ]


def read_page(html: str) -> Page:
    page = Page(parse(html))
    page.title = settle_headings(page.tree, bool(_ONENOTE.search(html)))
    comments, footnotes = _take_comments(page.tree), []
    for element in elements_in(page.tree):
        if element.name == "a" and (call := _COMMENT_CALL.fullmatch(_href(element))):
            blank(element)
            words = comments.pop(call[1], "").strip()
            element.secrecy, element.children = COMMENT, [f"({words})"] if words else []
        elif element.name == "dt" and _COMMENT_CALL.fullmatch(f"#{element.attributes.get('id')}"):
            blank(element)
        elif element.name in ("ul", "ol") and (
            depth := _GOOGLE_LIST.search(element.attributes.get("class", ""))
        ):
            for item in element.find("li"):
                item.attributes.setdefault("aria-level", str(int(depth[1]) + 1))
        elif element.name == "table":
            _unwrap_columns(element)
        elif _is_footnote(element):
            footnotes.append(element)
    for element in elements_in(page.tree):
        if element.name == "p" or element.name in HEADINGS:
            _hide_as_a_whole(element)
        if element.name in HEADINGS:
            _note_anchors(page, element)
    for secret in _outermost_secrets(page.tree) if footnotes else ():
        for note in filter(_is_footnote, elements_in(secret)):
            note.secrecy = secret.secrecy
    for note in footnotes:
        page.footnotes.append(Element(note.name, note.attributes, "", note.secrecy, "", note.children))
        blank(note)
    return page


def _note_anchors(page: Page, heading: Element) -> None:
    words = " ".join((visible_words(heading).strip() or heading.words()).split())
    for element in (heading, *elements_in(heading)):
        if anchor := element.attributes.get("id") or element.attributes.get("name"):
            page.anchors[anchor] = words
        if element.name == "a" and not re.match("#_?(?:ftn|edn|fn|foot|end)", _href(element)):
            element.name = "span"  # A heading is a name, or a mark of secrecy, only as plain words.
