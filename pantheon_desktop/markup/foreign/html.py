"""HTML as Markdown in which every secret element is still marked, ready for `hide_marks`."""

import re
from html.parser import HTMLParser

from pantheon_desktop.markup.foreign.elements import VOID, secrecy_of, unseen_classes
from pantheon_desktop.markup.foreign.hiding import HiddenText, hide_marks

_UNREAD = ("head", "style", "script", "title")
_PARAGRAPHS = ("p", "ul", "ol", "table", "blockquote", "section", "details", "pre", "dl", "aside", "article")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_SIBLINGS = {"p": ("p",), "li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("tr", "td", "th")}
_DEEPEST = 100  # elements; those below are read as part of their parent, unless they are secret
_BREAK, _GAP = "\ufdd2", "\ufdd3"  # a line and a paragraph end here, however many elements end together


class _Element:
    def __init__(self, name: str, secrecy: str = "", style: str = "") -> None:
        self.name, self.secrecy, self.style = name, secrecy, "".join(style.split())
        self.pieces: list[str] = []
        self.items = 0  # of a list, or the rows of a table


def _lines(text: str) -> str:
    ends = rf"(?<! ) *+[{_BREAK}{_GAP}](?: *+[{_BREAK}{_GAP}])*+ ?"
    return re.sub(ends, lambda end: "\n\n" if _GAP in end[0] else "\n", text).strip()


def _secret(text: str, label: str, tag: str) -> str:
    name = label if secrecy_of("", f'class="{label}"', frozenset()) else ""
    attribute = f'class="{name}"' if name else "hidden"
    return f"<{tag} {attribute}>{text}</{tag}>" if text.strip() else text


class _HtmlToMarkdown(HTMLParser):
    def __init__(self, unseen: frozenset[str]) -> None:
        super().__init__()
        self._unseen, self._open = unseen, [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("br", "hr"):
            self._open[-1].pieces.append("\n" if tag == "br" else f"{_GAP}---{_GAP}")
        if tag in VOID:
            return
        while self._open[-1].name in _SIBLINGS.get(tag, ()):
            self._close()
        written = " ".join(f'{key}="{(value or "").replace(chr(34), "")}"' for key, value in attrs)
        secrecy = secrecy_of(tag, written, self._unseen)
        if len(self._open) < _DEEPEST:
            self._open.append(_Element(tag, secrecy, dict(attrs).get("style") or ""))
        elif secrecy:
            self._open[1].secrecy = secrecy

    def handle_endtag(self, tag: str) -> None:
        if any(element.name == tag for element in self._open):
            while self._close().name != tag:
                pass

    def handle_data(self, data: str) -> None:
        is_verbatim = any(e.name == "pre" or "white-space:pre" in e.style for e in self._open)
        self._open[-1].pieces.append(data if is_verbatim else re.sub(r"[ \t\r\n]+", " ", data))

    def handle_comment(self, data: str) -> None:
        if not re.match(r"\s*(?:(?:Start|End)(?:Fragment|Selection)|\[|\W*$)", data):
            self._open[-1].pieces.append(_secret(" ".join(data.split()), "", "span"))

    def _inside(self, *names: str) -> _Element | None:
        return next((element for element in reversed(self._open) if element.name in names), None)

    def _close(self) -> _Element:
        element = self._open.pop()
        self._open[-1].pieces.append("" if element.name in _UNREAD else self._markdown(element))
        return element

    def _markdown(self, element: _Element) -> str:
        name, text = element.name, "".join(element.pieces)
        if name in ("td", "th"):
            row = self._inside("tr")
            text = " ".join(_lines(text).split()).replace("|", "\\|")
            secrecy = element.secrecy or (row.secrecy if row else "")
            return f"| {_secret(text, secrecy, 'span') if secrecy else text} "
        if name == "tr" and (table := self._inside("table")):
            cells = [piece for piece in element.pieces if piece.strip()]
            table.items += 1
            ruler = f"\n{'|---' * len(cells)}|" if table.items == 1 else ""
            return f"{_BREAK}{''.join(cells)}|{ruler}{_BREAK}"
        is_heading = re.fullmatch("h[1-6]", name)
        if is_heading:
            text = f"{'#' * int(name[1])} {' '.join(_lines(text).split())}"
        elif name == "blockquote":
            text = "> " + _lines(text).replace("\n", "\n> ")
        elif name in ("details", "summary"):
            text = f"<{name}>{_lines(text)}</{name}>"
        elif (mark := _emphasis(element)) and text.strip() and _GAP not in text and _BREAK not in text:
            text = text.replace(text.strip(), f"{mark}{text.strip()}{mark}", 1)
        is_block = bool(is_heading) or name in _PARAGRAPHS
        if element.secrecy:
            is_block = is_block or name == "div" or _GAP in text
            text = (
                _secret(_lines(text), element.secrecy, "div")
                if is_block
                else _secret(text, element.secrecy, "span")
            )
        if name == "li":
            return f"{_BREAK}{self._bullet()}" + _lines(text).replace("\n", "\n   ") + _BREAK
        if is_block and not (name in ("ul", "ol", "p") and self._inside("li")):
            return f"{_GAP}{text}{_GAP}"
        return f"{_BREAK}{text}{_BREAK}" if is_block or name in ("div", "dt", "dd", "summary") else text

    def _bullet(self) -> str:
        listing = self._inside("ul", "ol")
        if not listing or listing.name == "ul":
            return "- "
        listing.items += 1
        return f"{listing.items}. "

    def text(self) -> str:
        self.close()
        while len(self._open) > 1:
            self._close()
        return _lines("".join(self._open[0].pieces))


def _emphasis(element: _Element) -> str:
    if "font-weight:normal" in element.style:  # Google Docs wraps all that is copied in such a <b>.
        return ""
    return (
        "**" if re.search("font-weight:(?:bold|[6-9]00)", element.style) else _EMPHASIS.get(element.name, "")
    )


def from_html(html: str, inline: bool = False) -> HiddenText:
    """Return the HTML as Markdown, with all that it marks as secret made a secret of ours."""
    reader = _HtmlToMarkdown(unseen_classes(html))
    reader.feed(html)
    hidden = hide_marks(reader.text(), inline=inline)
    return HiddenText(re.sub("</?(?:details|summary)>", "", hidden.text), hidden.labels)


def from_clipboard(plain: str, html: str, inline: bool = False) -> HiddenText:
    """Return what to paste: the plain text, unless the HTML beside it marks a secret."""
    is_our_source = 'name="qrichtext"' in html
    if html and not is_our_source and ((hidden := from_html(html, inline)).labels or not plain):
        return hidden
    return hide_marks(re.sub("\r\n|[\r\u2028\u2029]", "\n", plain), inline=inline)
