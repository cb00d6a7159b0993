"""Which of a page's paragraphs are headings. A secret section ends at one, so no other line may seem to be."""

import re

from pantheon_desktop.exchange.html.trees import elements_in, has_class
from pantheon_desktop.markup.foreign.html_tree import Element
from pantheon_desktop.markup.foreign.words import is_mark

HEADINGS = tuple(f"h{level}" for level in range(1, 7))
_ONENOTE_TITLE = re.compile(r"calibrilight'?;font-size:20\.0pt")
_TYPED_HEADING = re.compile(r"\s*+(?=#{1,6}(?:\s|$))")


def _below(heading: str) -> str:
    return f"h{min(int(heading[1]) + 1, 6)}"


def _is_title(element: Element, is_onenote: bool) -> bool:
    is_styled = has_class(element, "title") or has_class(element, "MsoTitle")
    is_large = is_onenote and _ONENOTE_TITLE.search(element.style)
    return element.name == "p" and bool((is_styled or is_large) and element.words().strip())


def _keep_boxes_in_secrets(tree: Element) -> None:
    """A heading in a table belongs to its box, and does not end the secret section that the box stands in."""
    secret = ""
    for found in tree.find("table", *HEADINGS):
        if found.name != "table":
            if not secret or found.name <= secret:
                secret = found.name if is_mark(found.words()) else ""
        elif secret:
            for heading in found.find(*HEADINGS):
                heading.name = max(heading.name, _below(secret))


def _escape_number_signs(element: Element) -> None:
    """Keep a line such as "# of guards" from becoming a heading."""
    for at, child in enumerate(element.children):
        if isinstance(child, Element):
            if child.name not in ("pre", "code"):
                _escape_number_signs(child)
        elif (found := _TYPED_HEADING.match(child)) and not is_mark(child):
            element.children[at] = f"{found[0]}\\{child[found.end() :]}"


def settle_headings(tree: Element, is_onenote: bool) -> str:
    """Return the page's title, if it has one. Several are OneNote's pages or Google's tabs, and become top headings."""
    found = [e for e in elements_in(tree) if e.name in HEADINGS or _is_title(e, is_onenote)]
    titles, title = [element for element in found if element.name == "p"], ""
    if len(titles) == 1 and found[0] is titles[0] and not is_onenote:
        title = " ".join(titles[0].words().split())
        titles[0].attributes, titles[0].children = {}, [Element("b", children=titles[0].children)]
    elif titles:
        for element in found:
            element.name = "h1" if element.name == "p" else _below(element.name)
    if tree.find(*HEADINGS):  # Otherwise its writer may have typed Markdown.
        _keep_boxes_in_secrets(tree)
        _escape_number_signs(tree)
    return title
