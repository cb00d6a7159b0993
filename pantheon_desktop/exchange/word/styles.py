"""Restyling a Word document's XML, so that what mammoth cannot see reaches the HTML: hidden text above all."""

import re
from functools import cache
from xml.etree.ElementTree import Element, SubElement

from msgspec import Struct

from pantheon_desktop.exchange.word.large_type import large_paragraphs
from pantheon_desktop.markup.foreign.words import is_marking_name

HIDDEN = "PantheonHidden"  # the style that hidden runs are given
_OFF = ("0", "false", "off")
_PAPER = "FFFFFF"
_HIGHLIGHTS = {"black": "000000", "white": _PAPER}
_MOST_BASES = 20
# Mammoth is slow for each element, and reads no other properties than these.
_READ = {"rStyle", "b", "i", "strike", "pStyle", "numPr", "rPr", "del", "gridSpan", "vMerge", "tblHeader"}
_PROPERTIES = ("rPr", "pPr", "tcPr", "trPr", "tblPr")
_UNREAD = ("proofErr", "lastRenderedPageBreak", "bookmarkEnd", "sectPr", "tblGrid", "latentStyles", "Choice")
_WRAPPERS = ("fldSimple", "dir", "bdo")  # whose words mammoth would drop


class _Look(Struct, frozen=True):
    hidden: bool = False
    background: str = _PAPER  # empty if there is no telling


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class Restyler:
    """Restyles the parts of one document. `w` is its namespace in braces."""

    def __init__(self, w: str, styles: list[Element], background: Element | None) -> None:
        self._w = w
        self._styles = {s.get(f"{w}styleId", ""): s for root in styles for s in root.iter(f"{w}style")}
        self._chain, self._hides = cache(self._find_chain), cache(self._style_hides)
        self._role = cache(self._find_role)
        self._plain = next((key for key, style in self._styles.items() if self._is_default(style)), "")
        defaults = [found for root in styles for found in root.iter(f"{w}rPrDefault")]
        paper = background.get(f"{w}color", _PAPER).upper() if background is not None else _PAPER
        self._page = _Look(any(map(self._has_vanish, defaults)), paper)
        sizes = [self._value(style, "rPr", "sz") for style in self._chain(self._plain)]
        sizes += [self._value(default, "rPr", "sz") for default in defaults]
        self._default_size = next((int(size) for size in sizes if size and size.isdecimal()), 22)
        self._by_hand: dict[Element, int] = {}
        self.has_deletions = False

    def find_headings_by_size(self, document: Element) -> None:
        """Take large type for headings, if no paragraph has a heading's style."""
        paragraphs = document.findall(f"{self._w}body/{self._w}p")
        roles = {paragraph: self._paragraph_role(paragraph) for paragraph in paragraphs}
        if not any(role.startswith("Heading") for role in roles.values()):
            plain = [paragraph for paragraph, role in roles.items() if not role]
            self._by_hand = large_paragraphs(plain, self._w, self._default_size)

    def _paragraph_role(self, paragraph: Element) -> str:
        level = self._value(paragraph, "pPr", "outlineLvl") or ""
        own = int(level) + 1 if level in tuple("012345") else self._by_hand.get(paragraph)
        return self._role(self._value(paragraph, "pPr", "pStyle") or "") or (f"Heading{own}" if own else "")

    def _is_default(self, style: Element) -> bool:
        return style.get(f"{self._w}type") == "paragraph" and style.get(f"{self._w}default", "0") not in _OFF

    def _value(self, element: Element | None, *path: str, attribute: str = "val") -> str | None:
        """Return an attribute of the element at this path: "" if it has none, and None if there is no element."""
        for name in path:
            element = element.find(self._w + name) if element is not None else None
        return None if element is None else element.get(self._w + attribute, "")

    def _find_chain(self, style_id: str | None) -> list[Element]:
        chain: list[Element] = []
        while style_id is not None and style_id in self._styles and len(chain) < _MOST_BASES:
            chain.append(self._styles[style_id])
            style_id = self._value(chain[-1], "basedOn")
        return chain

    def _has_vanish(self, element: Element) -> bool:
        return any(found.get(f"{self._w}val") not in _OFF for found in element.iter(f"{self._w}vanish"))

    def _style_hides(self, style_id: str | None) -> bool:
        return any(
            self._has_vanish(style) or is_marking_name(self._value(style, "name") or "")
            for style in self._chain(style_id)
        )

    def _find_role(self, style_id: str) -> str:
        """Return the built-in style that a paragraph's own stands for, "toc" for the contents, or else ""."""
        for style in self._chain(style_id):
            name = (self._value(style, "name") or "").lower()
            if re.fullmatch("toc (?:[1-9]|heading)", name):
                return "toc"
            if name in ("title", "subtitle", "quote", "intense quote"):
                return name.split()[-1].capitalize()
            if heading := re.fullmatch("heading ([1-9])", name):
                return f"Heading{min(int(heading[1]), 6)}"
            if (level := self._value(style, "pPr", "outlineLvl")) is not None:
                return f"Heading{int(level) + 1}" if level in tuple("012345") else ""
        return ""

    def _set_style(self, element: Element, properties: str, key: str, style_id: str) -> None:
        if (own := element.find(self._w + properties)) is None:
            element.insert(0, own := Element(self._w + properties))
        if (style := own.find(self._w + key)) is None:
            style = SubElement(own, self._w + key)
        style.set(f"{self._w}val", style_id)

    def _background(self, owners: list[Element], properties: str, outer: str) -> str:
        fills = (self._value(owner, properties, "shd", attribute="fill") for owner in owners)
        return next((fill.upper() for fill in fills if fill and fill != "auto"), outer)

    def _run(self, run: Element, look: _Look) -> _Look:
        style, own = self._value(run, "rPr", "rStyle"), self._value(run, "rPr", "vanish")
        owners = [run, *self._chain(style)]
        background = self._background(owners, "rPr", look.background)
        if (highlight := self._value(run, "rPr", "highlight")) not in (None, "none"):
            background = _HIGHLIGHTS.get(highlight or "", "")
        colour = next(filter(None, (self._value(owner, "rPr", "color") for owner in owners)), "")
        # Automatic ink turns white on dark shading, but stays black under a black highlight.
        is_unseen = (colour.upper() or ("000000" if highlight == "black" else "auto")) == background
        hidden = look.hidden or self._hides(style) if own is None else own not in _OFF
        if hidden or is_unseen:
            self._set_style(run, "rPr", "rStyle", HIDDEN)
        return _Look(hidden or is_unseen, "")  # A text box has a background of its own.

    def _is_contents(self, element: Element) -> bool:
        """Tell whether it is a table of contents, which would repeat the headings of secret sections."""
        if _name(element) == "sdt":
            return self._value(element, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
        return _name(element) == "p" and self._role(self._value(element, "pPr", "pStyle") or "") == "toc"

    def restyle(self, element: Element, look: _Look | None = None) -> None:
        name, look = _name(element), look or self._page
        if name == "r":
            look = self._run(element, look)
        elif name == "p":
            style = self._value(element, "pPr", "pStyle") or self._plain
            background = self._background([element, *self._chain(style)], "pPr", look.background)
            look = _Look(look.hidden or self._hides(style), background)
            if role := self._paragraph_role(element):
                self._set_style(element, "pPr", "pStyle", role)
        elif name == "tbl":
            look = _Look(
                look.hidden or self._hides(self._value(element, "tblPr", "tblStyle")), look.background
            )
        elif name == "tr" and self._value(element, "trPr", "hidden") not in (None, *_OFF):
            look = _Look(True, look.background)
        elif name == "tc":
            look = _Look(look.hidden, self._background([element], "tcPr", look.background))
        elif name in _WRAPPERS:
            element.tag = f"{self._w}smartTag"
        elif name in ("del", "moveFrom"):
            self.has_deletions = True
        if name in _PROPERTIES:
            element[:] = [child for child in element if _name(child) in _READ]
        for child in element:
            if not self._is_contents(child):
                self.restyle(child, look)
        element[:] = [child for child in element if self._is_read(child)]

    def _is_read(self, element: Element) -> bool:
        name = _name(element)
        return (
            name not in _UNREAD
            and not (name in _PROPERTIES and not len(element))
            and not self._is_contents(element)
        )
