"""Another program's Markdown, made to read well here: plugin code folded, and styling marks dropped."""

import re
from collections.abc import Callable
from itertools import pairwise

from pantheon_desktop.exchange.pipeline.texts import dataview, plugin_code
from pantheon_desktop.exchange.pipeline.texts.homebrewery import without_layout
from pantheon_desktop.markup.foreign.hiding import HiddenText, hide_marks
from pantheon_desktop.markup.plugins import OPENING, folded
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET_MARKER

_STARTS = r" {0,3}(?:>|#{1,6}[ \t])|[ \t]*(?:```|~~~)"
_BLOCK = re.compile(
    r"(?P<quote> {0,3}>.*\n(?:(?: {0,3}>|(?![ \t]*(?:\n|#|```|~~~|[-*+] |---|%%|[0-9]+[.)] ))).*\n)*+)"
    r"|(?P<fence>[ \t]*(?P<mark>`{3,}+|~{3,}+)[ \t]*+(?P<language>[^`\s]*+)[^`\n]*+\n"
    r"(?P<inside>(?:(?![ \t]*(?P=mark)[`~]*[ \t]*\n).*\n)*+)(?:.*\n)?)"
    r"|(?P<heading> {0,3}(?P<level>#{1,6})[ \t].*\n)"
    r"|(?P<underlined>[ \t]*+[^\s*+|-].*\n(?P<rule>=+|-+)[ \t]*\n)"
    rf"|(?P<prose>.*\n(?:(?!{_STARTS}|.+\n[=-]+[ \t]*\n).*\n)*+)"
)
_CALLOUT = re.compile(r"(?m)^([> ]*>) *\[!([\w -]+)((?:\|[^\]\n]*)?)\]([+-]?)(.*)")
_CODE_OR_HTML = re.compile(
    r"`[^`\n]*`|<(/?)(span|div|center|font|small|big|u|mark|p|br|strong|b|em|i|img)(\s[^<>\n]*)?/?>",
    re.IGNORECASE,
)
_SECRET_SECTION = re.compile(r"> \[!secret\]\n> (#{1,6}) ")
_HTML_LINE = re.compile(
    r"(?mi)^(?P<quote>[> ]*+)(?:<h(?P<level>[1-6])\b[^<>\n]*+>(?P<title>[^\n]*?)</h(?P=level)>|(?P<rule><hr ?/?>)"
    r"""|<iframe\s[^<>\n]*?src=["'](?P<address>https?://[^"'<>\s]++)[^<>\n]*+>\s?</iframe>)[ \t]*+$"""
)
# The Iconize plugin's names, such as :LiSkull:, begin with the letters of an icon pack.
_ICON = re.compile(
    r"`[^`\n]*`|:(?<![\w:]:)(?:Fa[srb]|Li|Ri|Ra|Ti|Ib|Bo|Si|Oc|Co|Fi)[A-Z][A-Za-z0-9]++:(?!:) ?"
)
_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "br": " "}
_DICE = re.compile(r"`dice: ?([0-9d +-]+)`")
_ALOUD = ("recite", "readaloud", "read aloud", "boxed", "narration", "narrator")
# All that tidying can change.
_UNTIDY = re.compile(r"`{3,}.*|~{3,}.*|`[^`\n]*`|<[^<>\n]*>|\[![^\]\n]*\]|\{\{\S*|\\(?:page|column)")


def _html(match: re.Match[str]) -> str:
    if not match[2]:
        return match[0]
    if match[2].lower() == "img":
        address = re.search(r"""src=["']([^"'<>]+)""", match[3] or "")
        return f"![](<{address[1]}>)" if address else match[0]
    return _MARKS.get(match[2].lower(), "")


def _html_line(match: re.Match[str]) -> str:
    if match["level"]:
        return f"{match['quote']}{'#' * int(match['level'])} {match['title'].strip()}"
    return match["quote"] + ("***" if match["rule"] else f"<{match['address']}>")


def _callout(match: re.Match[str]) -> str:
    marks, kind, options, fold, title = match.groups()
    if kind.lower() in _ALOUD:
        kind = READ_ALOUD
    elif not options:
        return match[0]
    return f"{marks} [!{kind.strip().replace(' ', '-')}]{fold}{title}"


class _Tidier:
    def __init__(self, value_of: Callable[[str], str]) -> None:
        self._value_of = value_of
        self._out: list[str] = []
        self._code: list[str] = []
        self._commenting = False
        self._bare: tuple[int, list[str], int] | None = None  # a heading with no prose under it yet

    def run(self, text: str) -> str:
        for block in _BLOCK.finditer(text if text.endswith("\n") else f"{text}\n"):
            self._take(block)
        self._fold_bare_heading(0)
        self._fold()
        return "".join(self._out).strip("\n")

    def _take(self, block: re.Match[str]) -> None:
        if (text := block[0]) == "\n":
            (self._code or self._out).append(text)
            return
        sort = block.lastgroup
        is_code = sort == "fence" and plugin_code.is_plugin(block["language"])
        if self._commenting and sort != "heading":  # A fold inside a comment would end it.
            self._out.append(text)
            self._bare = None
            if is_code:
                self._fold_comment()
        elif is_code:
            self._code.append(text)
            return
        elif sort == "fence" and block["language"].startswith("ad-"):
            title, inside = (
                re.match(r"(?:title: *(.*)\n)?(?:collapse:.*\n)?", block["inside"]),
                block["inside"],
            )
            assert title
            lines = f"[!{block['language'][3:]}] {title[1] or ''}\n{inside[title.end() :]}".rstrip().split(
                "\n"
            )
            self._quote("".join(f"> {line}\n" for line in lines))
            self._write("\n")
        elif sort == "fence":
            self._write(text)
        elif sort == "quote":
            self._quote(text)
        elif sort == "prose":
            self._lines(text)
        else:
            self._heading(text, len(block["level"] or "") or (2 if block["rule"].startswith("-") else 1))
        self._commenting ^= text.count("%%") % 2 == 1

    def _fold_comment(self) -> None:
        at = next(at for at in reversed(range(len(self._out))) if "%%" in self._out[at])
        before, _, after = self._out[at].rpartition("%%")
        if after.startswith("\n") and not before.rpartition("\n")[2]:
            self._out[at] = f"{before}{OPENING}{after}"

    def _fold(self) -> None:
        if self._code:
            if self._out and not self._out[-1].startswith("#"):
                self._part()
            code = "".join(self._code).rstrip()
            ending = "\n" if SECRET_MARKER.search(code) else ""  # An empty line ends a secret.
            self._out.append(folded(f"{code}\n") + ending)
            if "dataview" in code and (lists := dataview.live_lists(f"{code}\n")):
                self._part()
                self._out.append(f"{lists}\n\n")
            self._code = []

    def _part(self) -> None:
        """End the output with an empty line."""
        if self._out and not f"\n{''.join(self._out[-2:])}".endswith("\n\n"):
            self._out.append("\n")

    def _write(self, text: str) -> None:
        if self._code and text.isspace():
            self._code.append(text)
        elif text:
            was_code, self._bare = bool(self._code), self._bare if text.isspace() else None
            self._fold()
            text = text.lstrip("\n") if was_code else text
            needs_gap = was_code and not text.startswith("#") and not self._out[-1].endswith("%%\n\n")
            self._out.append("\n" + text if needs_gap else text)

    def _fold_bare_heading(self, level: int) -> None:
        """Fold a heading together with the code under it, if there is nothing else there."""
        if self._bare and self._code and level <= self._bare[2] and not self._has_lists():
            start, earlier, _ = self._bare
            self._code[:0] = earlier
            del self._out[start:]
        self._bare = None

    def _has_lists(self) -> bool:
        """Tell whether the waiting code will show a list, other than in a secret section with its own heading."""
        own = (code for code in self._code if "dataview" in code and not _SECRET_SECTION.match(code))
        return any(map(dataview.live_lists, own))

    def _heading(self, text: str, level: int) -> None:
        self._fold_bare_heading(level)
        if "`" in text and "%%" not in text and not self._commenting and plugin_code.is_all_code(text):
            self._code.append(text)
        else:
            bare = len(self._out), [*self._code, text], level
            self._write(self._inline(text))
            self._bare = None if self._commenting or "%%" in text or "[[" in text else bare

    def _quote(self, text: str) -> None:
        if section := _SECRET_SECTION.match(text):
            self._fold_bare_heading(len(section[1]))
        prose, code = (text, "") if "%%" in text else plugin_code.split_callout(text)
        if prose:
            self._write(self._inline(_CALLOUT.sub(_callout, prose) if "[!" in prose else prose))
        if code:
            self._code.append(code)

    def _lines(self, text: str) -> None:
        if ("`" not in text and "<%" not in text) or "%%" in text:
            self._write(self._inline(text))
            return
        for line, following in pairwise(text.split("\n")):
            runs_on = following.startswith(("\t", "  ")) and not plugin_code.is_all_code(line)
            if "|" not in line and not runs_on and plugin_code.shows_nothing(line, self._value_of):
                self._code.append(f"{line}\n")
            else:
                self._write(self._inline(f"{line}\n"))

    def _inline(self, text: str) -> str:
        if "<" in text:
            text = _CODE_OR_HTML.sub(_html, _HTML_LINE.sub(_html_line, text))
        if ":" in text:
            text = _ICON.sub(lambda found: found[0] if found[0].startswith("`") else "", text)
        if ("`" in text or "<%" in text) and "%%" not in text and not self._commenting:
            text = _DICE.sub(lambda dice: dice[1].replace(" ", ""), text)
            text = plugin_code.INLINE.sub(
                lambda code: plugin_code.shown(code[0], self._value_of) + folded(code[0]), text
            )
        return text


def hide_and_tidy(
    text: str, name: str = "", value_of: Callable[[str], str] = lambda _: "", known: str = ""
) -> HiddenText:
    """Hide what is marked as secret, and only then tidy, so that no mark is tidied away.

    `value_of` gives a front matter value, for the code that showed one in the middle of a sentence. `known` is the
    text as it was exported: what it held is the GM's own writing, and stays as it is.
    """
    hidden = hide_marks(text, name, known=known)
    if known and set(_UNTIDY.findall(text)) <= set(_UNTIDY.findall(known)):
        return hidden
    return HiddenText(_Tidier(value_of).run(without_layout(hidden.text)), hidden.labels)
