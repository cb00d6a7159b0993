"""HTML as a tree whose elements know their style and their secrecy, whichever program wrote it."""

import re
from functools import lru_cache
from html.parser import HTMLParser

from msgspec import Struct

from pantheon_desktop.markup.foreign.elements import VOID, class_styles, secrecy_of, unseen_classes

COMMENT = "comment"
_UNREAD = ("style", "script", "title", "xml", "svg", "noscript", "template", "select")
_SIBLINGS = {"p": ("p",), "li": ("li", "p"), "td": ("td", "th", "p"), "dt": ("dt", "dd")}
_SIBLINGS |= {"th": _SIBLINGS["td"], "tr": ("tr", *_SIBLINGS["td"]), "dd": _SIBLINGS["dt"]}
_DEEPEST = 100  # elements; those below are read as part of their parent, unless they are secret
_NO_BACKGROUND = re.compile(r"background(?:-color)?:(?:transparent|none|initial|inherit|rgba\(0,0,0,0\));?")
_BACKGROUND = re.compile(r"background(?:-color)?:([^;]+)")
_BARE_PAGE = ("", "white", "#fff", "#ffffff", "rgb(255,255,255)")
_MACHINE_COMMENT = re.compile(r"\s*(?:(?:Start|End)(?:Fragment|Selection)|\[|/?wp:|\?|\W*$)")
_COMMENT_BOX = re.compile("mso-element:comment|^msocomtxt$")


class Element(Struct):
    name: str
    attributes: dict[str, str] = {}
    style: str = ""  # its classes' and then its own, in small letters and without spaces
    secrecy: str = ""  # what makes it secret, in words for the GM
    background: str = ""
    children: "list[Element | str]" = []

    def words(self) -> str:
        return "".join(child if isinstance(child, str) else child.words() for child in self.children)

    def find(self, *names: str) -> "list[Element]":
        """Return the outermost elements below this one that have one of the names."""
        found: list[Element] = []
        for child in self.children:
            if isinstance(child, Element):
                found += [child] if child.name in names else child.find(*names)
        return found

    def number(self, attribute: str, default: int, most: int) -> int:
        digits = re.fullmatch(r"([0-9]{1,8})(?:\.[0-9]*)?(?:px)?", self.attributes.get(attribute, ""))
        return min(int(digits[1]), most) if digits else default


@lru_cache(maxsize=1024)
def _tidy(style: str) -> str:
    return _NO_BACKGROUND.sub("", "".join(style.lower().split()).replace('"', ""))


class _TreeBuilder(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self._unseen, self._styles = unseen_classes(html), class_styles(html)
        # What a plain rule says of a class is in the element's style, and is judged there against its background.
        self._unseen_on_shading = frozenset(
            name for name in self._unseen if "color:" not in self._styles.get(name, "")
        )
        self.open = [Element("")]

    def _element(self, tag: str, attributes: dict[str, str]) -> Element:
        classes = attributes.get("class", "")
        styles = [self._styles[name] for name in classes.split() if name in self._styles]
        style = _tidy(";".join([*styles, attributes.get("style", "")]))
        own = _BACKGROUND.findall(style)
        background = own[-1] if own else attributes.get("bgcolor", "").lower() or self.open[-1].background
        # White words are hidden on a bare page, and not in a dark cell.
        seen = attributes | {"style": f"{style};background:{background}" if background else style}
        if background and (colour := seen.pop("color", "")):
            seen["style"] += f";color:{colour}"
        written = " ".join(f'{key}="{value.replace(chr(34), "")}"' for key, value in seen.items())
        is_shaded = background not in _BARE_PAGE
        secrecy = secrecy_of(tag, written, self._unseen_on_shading if is_shaded else self._unseen)
        if tag == COMMENT or _COMMENT_BOX.search(style) or _COMMENT_BOX.search(classes):
            secrecy = COMMENT
        elif tag == "del" and "datetime" in attributes:
            secrecy = "deleted text"
        return Element(tag, attributes, style, secrecy, background)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].name in _SIBLINGS.get(tag, ()):
            self.open.pop()
        element = self._element(tag, {key: value or "" for key, value in attrs})
        if element.attributes.get("href", "").startswith("#cmnt_ref"):  # Google Docs' comments start so.
            around = [parent for parent in self.open[-2:] if parent.name in ("div", "p")]
            (around or [element])[0].secrecy = COMMENT
        if len(self.open) < _DEEPEST or tag in VOID:
            if tag not in _UNREAD:
                self.open[-1].children.append(element)
            if tag not in VOID:
                self.open.append(element)
        elif element.secrecy:
            self.open[1].secrecy = element.secrecy

    def handle_endtag(self, tag: str) -> None:
        if any(element.name == tag for element in reversed(self.open)):
            while self.open.pop().name != tag:
                pass

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def handle_comment(self, data: str) -> None:
        if data.startswith("["):
            self.unknown_decl(data.strip("[]"))
        elif not _MACHINE_COMMENT.match(data):
            self.open[-1].children.append(Element("span", secrecy=COMMENT, children=[data]))

    def unknown_decl(self, data: str) -> None:
        """Make an element of the bullet or number that Word writes before a list's paragraph."""
        if data == "if !supportLists":
            self.handle_starttag("bullet", [("style", "mso-list:ignore")])
        elif data == "endif":
            self.handle_endtag("bullet")


def parse_html(html: str) -> Element:
    builder = _TreeBuilder(html)
    builder.feed(re.sub(r"<!\[(?!if |endif\]|CDATA\[)", "&lt;![", html))  # The parser refuses any other.
    builder.close()
    return builder.open[0]
