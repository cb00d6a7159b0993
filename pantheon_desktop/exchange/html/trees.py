"""Walking and pruning a tree of HTML."""

from collections.abc import Iterator

from pantheon_desktop.markup.foreign.html_tree import Element


def elements_in(element: Element) -> Iterator[Element]:
    """Yield every element below this one, in order. Each may be changed before its children are reached."""
    waiting = element.children[::-1]
    while waiting:
        if isinstance(child := waiting.pop(), Element):
            yield child
            waiting += child.children[::-1]


def has_class(element: Element, name: str) -> bool:
    return name in element.attributes.get("class", "").split()


def blank(element: Element) -> None:
    element.name, element.attributes, element.children, element.secrecy = "span", {}, [], ""
