"""Another program's Markdown, made to read well here: secrets boxed, plugin code folded, styling tags dropped."""

import re
from collections.abc import Callable

from pantheon_desktop.exchange import plugin_code
from pantheon_desktop.exchange.gm_words import hints_at_a_secret, is_for_the_gm, secret_label
from pantheon_desktop.markup.plugins import OPENING, folded
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET, SECRET_MARKER
from pantheon_desktop.model.text import name_key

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
_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "br": " "}
_DICE = re.compile(r"`dice: ?([0-9d +-]+)`")
_ALOUD = ("recite", "readaloud", "read aloud", "boxed", "narration")
_NO_END = 7  # deeper than any heading


def _html(match: re.Match[str]) -> str:
    if not match[2]:
        return match[0]
    if match[2].lower() == "img":
        address = re.search(r"""src=["']([^"'<>]+)""", match[3] or "")
        return f"![](<{address[1]}>)" if address else match[0]
    return _MARKS.get(match[2].lower(), "")


def _callout(match: re.Match[str]) -> str:
    marks, kind, options, fold, title = match.groups()
    if hints_at_a_secret(f"{kind} {options} {title}") and not SECRET_MARKER.match(f"[!{kind}]"):
        kind = SECRET
    elif kind.lower() in _ALOUD:
        kind = READ_ALOUD
    elif not options:
        return match[0]
    return f"{marks} [!{kind.strip().replace(' ', '-')}]{fold}{title}"


def _boxed(text: str) -> str:
    lines = "".join(f"> {line}\n" if line else ">\n" for line in text.strip("\n").split("\n"))
    return f"> [!{SECRET}]\n{lines}"


class _Tidier:
    def __init__(self, name: str, value_of: Callable[[str], str]) -> None:
        self._name, self._value_of = name_key(name), value_of
        self._out: list[str] = []
        self._code: list[str] = []
        self._secret: tuple[int, int] | None = None  # where it starts in the output, and its heading's level
        self._commenting = False
        self._bare: tuple[int, list[str], int] | None = None  # a heading with no prose under it yet

    def run(self, text: str) -> str:
        for block in _BLOCK.finditer(text if text.endswith("\n") else f"{text}\n"):
            self._take(block)
        self._fold_bare_heading(0)
        self._end_secret(0)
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
            self._prose(text)
        else:
            self._heading(text, len(block["level"] or "") or 1 + block["rule"].startswith("-"))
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
            self._out.append(
                folded(f"{code}\n") + "\n" * bool(SECRET_MARKER.search(code))
            )  # which ends a secret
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
            self._out.append("\n" + text if was_code and not text.startswith("#") else text)

    def _begin_secret(self, level: int) -> None:
        if self._secret is None:
            self._bare = None
            self._fold()
            self._part()
            self._secret = len(self._out), level

    def _end_secret(self, level: int) -> None:
        if self._secret and level <= self._secret[1]:
            self._fold()
            start, self._secret = self._secret[0], None
            self._out[start:] = [_boxed("".join(self._out[start:])), "\n"]

    def _fold_bare_heading(self, level: int) -> None:
        """A heading over nothing but code goes with it."""
        if self._bare and self._code and level <= self._bare[2]:
            start, earlier, _ = self._bare
            self._code[:0] = earlier
            del self._out[start:]
        self._bare = None

    def _heading(self, text: str, level: int) -> None:
        self._fold_bare_heading(level)
        self._end_secret(level)
        words = text.partition("\n")[0].strip("# \t")
        if is_for_the_gm(words) or (hints_at_a_secret(words) and name_key(words) != self._name):
            self._begin_secret(level)
        if "`" in text and "%%" not in text and not self._commenting and plugin_code.is_all_code(text):
            self._code.append(text)
        else:
            bare = len(self._out), [*self._code, text], level
            self._write(self._inline(text))
            self._bare = None if self._secret or self._commenting or "%%" in text or "[[" in text else bare

    def _quote(self, text: str) -> None:
        prose, code = (text, "") if "%%" in text else plugin_code.split_callout(text)
        if prose:
            prose = self._inline(_CALLOUT.sub(_callout, prose) if "[!" in prose else prose)
            label = secret_label(prose)
            if label and not SECRET_MARKER.search(prose, 0, label.end()):
                rest = re.sub(r"(?m)^ {0,3}> ?", "", prose[label.start() :])
                prose = f"{prose[: label.start()]}\n{_boxed(rest)}"
            self._write(prose)
        if code:
            self._code.append(code)

    def _prose(self, text: str) -> None:
        done = 0
        while not text.isspace() and self._secret is None and (label := secret_label(text, done)):
            self._lines(text[done : label.start()])
            self._begin_secret(_NO_END)
            done = label.start()
            if label[5].strip():
                done = text.find("\n\n", label.end()) + 1 or len(text)
                self._lines(text[label.start() : done])
                self._end_secret(0)
        self._lines(text[done:])

    def _lines(self, text: str) -> None:
        if ("`" not in text and "<%" not in text) or "%%" in text:
            self._write(self._inline(text))
            return
        for line in text.split("\n")[:-1]:
            if (
                "|" not in line
                and plugin_code.is_all_code(line)
                and not plugin_code.shown(line.strip(), self._value_of)
            ):
                self._code.append(f"{line}\n")
            else:
                self._write(self._inline(f"{line}\n"))

    def _inline(self, text: str) -> str:
        if "<" in text:
            text = _CODE_OR_HTML.sub(_html, text)
        if ("`" in text or "<%" in text) and "%%" not in text and not self._commenting:
            text = _DICE.sub(lambda dice: dice[1].replace(" ", ""), text)
            text = plugin_code.INLINE.sub(
                lambda code: plugin_code.shown(code[0], self._value_of) + folded(code[0]), text
            )
        return text


def tidy(text: str, name: str = "", value_of: Callable[[str], str] = lambda _: "") -> str:
    """`value_of` gives a front matter value, for the code that showed one in the middle of a sentence."""
    return _Tidier(name, value_of).run(text)
