"""HTML elements that their name, class, style or summary makes secret."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pantheon_desktop.markup.foreign.marks import MASK, SecrecyMark
from pantheon_desktop.markup.foreign.words import is_mark, is_marking_name, is_sure_mark

VOID = ("br", "hr", "img", "input", "meta", "link", "col", "wbr", "source", "area", "base", "embed")
_TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*+)((?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?)/?>""")
_ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
_UNSEEN = re.compile(
    r"(?<![\w-])(?:display:none|visibility:(?:hidden|collapse)|mso-hide:all|color:transparent"
    r"|(?:opacity|font-size|max-height):0(?:\.0*)?[a-z%]*(?![\w.])|color:([^;]+);(?:.*;)?background(?:-color)?:\1(?:;|$)"
    r"|background(?:-color)?:([^;]+);(?:.*;)?color:\2(?:;|$))"
)
# Alone, it hides nothing: Google Docs gives it to every row of a table.
_NO_HEIGHT = re.compile(r"(?<![\w-])height:0(?:\.0*)?[a-z%]*(?![\w.])")
_WHITE = re.compile(r"(?<![\w-])color:(?:white|#fff(?:fff)?|rgb\(255,255,255\))(?!\w)")
_ROW_OR_CELL = re.compile(r"(?i)<(table|tr|t[dh])\b[^<>]*>((?:[^<]|<(?!/?t(?:able|[rdh])\b))*+)")
_STYLE_SHEET = re.compile(r"(?is)<style\b[^<>]*>([^<]*(?:<!--[^<]*)?)")
_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}|[^{}]++")
_SUMMARY = re.compile(r"(?is)\s*(<summary\b[^<>]*>)(.{0,300}?)(</summary>)")
_INLINE = ("span", "a", "b", "i", "u", "em", "strong", "font", "mark", "small", "td", "th")


def _is_unseen(style: str) -> bool:
    style = "".join(style[:2000].lower().split())
    if "overflow" in style and _NO_HEIGHT.search(style):
        return True
    return bool(_UNSEEN.search(style) or (_WHITE.search(style) and "background" not in style))


def unseen_classes(html: str) -> frozenset[str]:
    """Return the classes that the page's own style sheets hide."""
    rules = (rule for sheet in _STYLE_SHEET.findall(html) for rule in _RULE.findall(sheet))
    selectors = (one for many, style in rules if _is_unseen(style) for one in many.split(","))
    return frozenset(name for one in selectors for name in re.findall(r"\.([\w-]+)\s*$", one))


def class_styles(html: str) -> dict[str, str]:
    """Return what the page's own style sheets say of each class, wherever it stands."""
    styles: defaultdict[str, str] = defaultdict(str)
    for many, style in (rule for sheet in _STYLE_SHEET.findall(html) for rule in _RULE.findall(sheet)):
        for name in re.findall(r"(?:^|,|<!--)\s*+\w*+\.([\w-]++)\s*+(?=,|$)", many):
            styles[name] = f"{styles[name][-2000:]};{style}"
    return styles


@lru_cache(maxsize=1024)
def secrecy_of(name: str, attributes: str, unseen: frozenset[str]) -> str:
    """Return what makes an element secret, in words for the GM, or "" if nothing does."""
    if is_sure_mark(name):
        return name
    found: list[tuple[str, ...]] = _ATTRIBUTE.findall(attributes)
    for key, *values in found:
        key, value = key.lower(), "".join(values)
        if key == "hidden" or (key == "style" and _is_unseen(value)):
            return "hidden text"
        if key == "color" and _is_unseen(f"color:{value}"):
            return "hidden text"
        if key == "class":
            for word in value.split():
                if word in unseen or is_marking_name(word):
                    return word
        elif key in ("id", "data-visibility", "data-audience", "data-type") and is_sure_mark(value):
            return value
        elif key.startswith("data-") and is_sure_mark(key[5:]) and value.lower() not in ("false", "0", "no"):
            return key[5:]
    return ""


def _mark(
    text: str, opening: re.Match[str], closing: tuple[int, int], unseen: frozenset[str]
) -> SecrecyMark | None:
    name, delimiters = opening[2].lower(), [opening.span(), closing]
    label = secrecy_of(name, opening[3], unseen)
    if name == "details":
        if not (summary := _SUMMARY.match(text, opening.end())):
            label = label or "details"
        elif label or is_mark(summary[2]):
            label = label or re.sub("<[^<>]*>", "", summary[2]).strip()
            delimiters.append(summary.span(1))
            if text.startswith("\n", summary.end()):
                delimiters.append(summary.span(3))
            else:
                delimiters.pop()
    if not label:
        return None
    if name == "img":  # Its address is all that there is of it.
        delimiters = []
    return SecrecyMark(label, opening.start(), closing[1], tuple(delimiters), name in _INLINE)


def _in_columns(text: str) -> Iterator[SecrecyMark]:
    """Yield the cells of an HTML table that stand under a title such as "GM notes"."""
    titles: dict[int, str] = {}
    row = column = 0
    for part in _ROW_OR_CELL.finditer(text):
        if (name := part[1].lower()) == "table":
            titles, row = {}, 0
        elif name == "tr":
            row, column = row + 1, 0
        else:
            column += 1
            if row == 1 and is_mark(part[2]):
                titles[column] = re.sub("<[^<>]*>", "", part[2]).strip()
            if column in titles and part[2].strip(f" \n{MASK}"):
                yield SecrecyMark(titles[column], *part.span(2), inline=True)


def may_be_in(line: str) -> bool:
    """Tell quickly whether a secret element may start on the line."""
    if "<" not in line:
        return False
    if line.rfind("<") > line.rfind(">"):  # The tag goes on below.
        return True
    tags = {(name.lower(), attributes) for closing, name, attributes in _TAG.findall(line) if not closing}
    return any(
        name in ("details", "style", "table") or secrecy_of(name, rest, frozenset()) for name, rest in tags
    )


def find(text: str) -> Iterator[SecrecyMark]:
    """Yield the secret elements. One that is never closed runs to the end."""
    yield from _in_columns(text)
    unseen = unseen_classes(text)
    open_tags: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        name, mark = tag[2].lower(), None
        if name == "img":
            mark = _mark(text, tag, (tag.end(), tag.end()), unseen)
        elif tag[1] and open_tags[name]:
            mark = _mark(text, open_tags[name].pop(), tag.span(), unseen)
        elif not tag[1] and name not in VOID and not tag[0].endswith("/>"):
            open_tags[name].append(tag)
        if mark:
            yield mark
    end = len(text.rstrip())
    for tags in open_tags.values():
        yield from filter(None, (_mark(text, tag, (end, end), unseen) for tag in tags))
