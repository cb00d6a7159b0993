"""What outputs leave out of a text: a template's unchanged words, and empty headings, boxes and tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct

from pantheon_desktop.markup.links import EMPTY_LINK, WIKILINK, plain_words
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.markup.secrets import hidden_spans, without_secrets

FEWEST_REPEATS = 5  # texts that hold a line, before it can be a template's
FEWEST_BLANKS = 3  # texts that hold it and nothing of their own
FEWEST_LINKED_BLANKS = 25  # for a line with a link, which is more often a fact that many share
FEW_WORDS = 4  # A shorter line is the same line only under the same heading.
DEEPEST_QUOTE = 6
_QUOTE = re.compile(r" {0,3}> ?")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}\s*")
_CALLOUT = re.compile(r"\s*\[!(?P<kind>[\w-]+)\][+-]?(?P<title>.*)")
_REMOVE_ME = re.compile(r"\((?:remove|delete) (?:me|this)\)", re.IGNORECASE)
_ITEM = re.compile(r"\s*(?:[-*+]|[0-9]{1,9}[.)])(?:\s+|$)(\[[ xX]\](?:\s+|$))?")
_QUESTION = re.compile(r"\*\*?[^*]+(?::\*\*?|\*\*?:)")  # a label in bold or italics
_PROMPT = re.compile(r"\[[^\[\]]+\]|[*_]\(.+\)[*_]")  # as in "[What does she want?]"
_LABEL = re.compile(r"\*\*[^*]+\*\*:?")
OPENING_WORDS = ("overview", "description", "summary", "about")
_OPENING_HEADING = re.compile(rf"#+ \W*(?:{'|'.join(OPENING_WORDS)})\W*", re.IGNORECASE)
_DIVIDER = re.compile(r"[\s|:]*-[\s|:-]*")

Kind = Literal["blank", "heading", "rule", "row", "text", "quote", "verbatim"]
Key = tuple[str, str]


class _Line(Struct):
    """A line without the marks of the quotes around it. A quote is one line, with the others `inside`."""

    number: int
    text: str
    kind: Kind
    key: Key
    level: int = 0
    inside: list["_Line"] = []

    @property
    def points(self) -> bool:
        """Whether it holds a link or a picture."""
        return "[[" in self.text.replace(EMPTY_LINK, "") or "](picture:" in self.text

    @property
    def only_points(self) -> bool:
        """Whether it is a picture or bare links. Those are never taken for a template's."""
        return self.points and (
            "](picture:" in self.text or not re.search(r"\w", WIKILINK.sub("", self.words))
        )

    @property
    def words(self) -> str:
        item = _ITEM.match(self.text)
        return self.text[item.end() if item else 0 :].replace(EMPTY_LINK, "").strip()

    @property
    def is_task(self) -> bool:
        return bool((item := _ITEM.match(self.text)) and item[1])

    @property
    def is_prompt(self) -> bool:
        return self.text.rstrip().endswith(("]", ")*", ")_")) and bool(_PROMPT.fullmatch(self.words))

    @property
    def indent(self) -> int:
        return len(self.text.expandtabs(4)) - len(self.text.expandtabs(4).lstrip())


def _kind(text: str, follows_words: bool = False) -> Kind:
    if not text.strip():
        return "blank"
    if _HEADING.match(text):
        return "heading"
    if _RULE.fullmatch(text):
        return "verbatim" if follows_words and "-" in text else "rule"  # It underlines a heading.
    return "row" if text.lstrip().startswith("|") else "text"


def _in_quote(text: str) -> str | None:
    """Return a line that carries on a quote, without its mark. It may have none."""
    if mark := _QUOTE.match(text):
        return text[mark.end() :]
    return text if _kind(text) in ("text", "row") and not _FENCE.match(text) else None


@lru_cache(maxsize=2048)  # A template's lines are in every text.
def _read_line(text: str, follows_words: bool) -> tuple[Kind, str, str, bool]:
    """Return a line's kind, its words, the mark that closes what it opens, and whether it may be a table's row."""
    fence = _FENCE.match(text)
    closing = fence[1] if fence else "%%" if text.count("%%") % 2 else ""
    kind: Kind = "verbatim" if closing else _kind(text, follows_words)
    words = " ".join(plain_words(text).replace("[x]", "[ ]").replace("|", " | ").split()).rstrip("| ")
    return kind, words, closing, kind == "text" and "|" in text and "|" in WIKILINK.sub("", text)


def _read(source: list[tuple[int, str]], heading: str = "", depth: int = 0) -> list[_Line]:
    lines: list[_Line] = []
    at, closing = 0, ""
    while at < len(source):
        number, text = source[at]
        at += 1
        if closing:
            closing = "" if closing in text else closing
            lines.append(_Line(number, text, "verbatim", ("", "")))
        elif depth < DEEPEST_QUOTE and (mark := _QUOTE.match(text)):
            inside = [(number, text[mark.end() :])]
            while at < len(source) and (inner := _in_quote(source[at][1])) is not None:
                inside.append((source[at][0], inner))
                at += 1
            lines.append(_Line(number, text, "quote", ("", ""), 0, _read(inside, heading, depth + 1)))
        else:
            follows_words = lines and lines[-1].kind == "text" and not _ITEM.match(lines[-1].text)
            kind, words, closing, has_bar = _read_line(text, bool(follows_words))
            if has_bar:  # A table's rows need no bar at their start.
                is_head = at < len(source) and "|" in source[at][1] and _DIVIDER.fullmatch(source[at][1])
                kind = "row" if is_head or (lines and lines[-1].kind == "row") else kind
            level = len(text.split()[0]) if kind == "heading" else 0
            heading = words if level else heading
            is_short = not level and words.count(" ") < FEW_WORDS
            lines.append(_Line(number, text, kind, (heading if is_short else "", words), level))
    return lines


def _lines_of(text: str) -> list[_Line]:
    return _read(list(enumerate(text.split("\n"))))


def _flat(lines: list[_Line]) -> Iterator[_Line]:
    for line in lines:
        yield from _flat(line.inside) if line.inside else [line]


def _runs(lines: list[_Line]) -> list[tuple[Kind, list[_Line]]]:
    """Group the lines by kind. Indented text belongs with the text above it, even after empty lines."""
    runs: list[tuple[Kind, list[_Line]]] = []
    for kind, group in groupby(lines, lambda line: line.kind):
        run = list(group)
        if kind == "text" and run[0].indent and [own for own, _ in runs[-2:]] == ["text", "blank"]:
            gap = runs.pop()[1]
            runs[-1][1].extend(gap + run)
        else:
            runs.append((kind, run))
    return runs


def _has_empty_heading(lines: list[_Line]) -> bool:
    levels = [line.level for line in lines if line.kind != "blank"]
    return any(level >= following > 0 for level, following in zip(levels, [*levels[1:], 1], strict=False))


def _public_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", without_secrets(text)))


def is_form(text: str) -> bool:
    """Tell whether a text has headings or boxes, as a template's copy does. Plain paragraphs need no search for one."""
    return "# " in text or "[!" in text.replace("[!secret]", "")


class Boilerplate:
    """The lines that templates left in these texts. For players, give it only the texts as they see them.

    Give them before their live lists are filled in, since that removes the headings of empty lists.
    To be repeated is not enough, since many beasts have one trait. A line must also stand in several blank copies:
    texts with an empty heading, and no words of their own. With no texts, `trim` only drops what is empty.
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        repeats, tasks, linked = Counter[Key](), set[Key](), set[Key]()
        forms: list[tuple[set[Key], set[Key]]] = []
        for text, copies in Counter(texts).items():
            lines = _lines_of(without_code(text))
            said = [line for line in _flat(lines) if line.kind != "blank" and not line.only_points]
            keys = {line.key for line in said}
            repeats.update(dict.fromkeys(keys, copies))
            tasks.update(line.key for line in said if (line.is_task or line.is_prompt) and not line.points)
            linked.update(own_links := {line.key for line in said if line.points})
            if _has_empty_heading(lines):
                forms += [(keys, {line.key for line in said if line.kind == "text"} - own_links)] * copies
        common = {key for key, count in repeats.items() if count >= FEWEST_REPEATS}
        blanks = Counter(key for keys, prose in forms if prose <= common for key in keys)
        self._keys = (common & tasks) | {
            key for key in common if blanks[key] >= (FEWEST_LINKED_BLANKS if key in linked else FEWEST_BLANKS)
        }

    def trim(self, text: str, keep_headings: bool = False) -> str:
        """Return the text without a template's lines, plugin code, and whatever is then empty."""
        text = without_code(text)
        lines = _lines_of(text)
        kept = self._kept(lines)
        if keep_headings:
            kept.update(line.number for line in lines if line.kind == "heading")
        source = text.split("\n")
        trimmed = "\n".join(
            source[line.number] if line.number in kept else source[line.number].removesuffix(line.text)
            for line in _flat(lines)
            if line.number in kept or -1 - line.number in kept
        ).strip("\n")
        # In the GM's copy, a secret can reach past the box that was dropped.
        opens_secret = trimmed != text and hidden_spans(text) and _public_words(trimmed) - _public_words(text)
        return text if opens_secret else trimmed

    def _is_template(self, line: _Line) -> bool:
        return line.key in self._keys and not line.only_points

    def _kept(self, lines: list[_Line]) -> set[int]:
        """Return the numbers of the lines to keep, and -1 - N for a line N that is to be blank."""
        kept: set[int] = set()
        waiting: list[_Line] = []  # headings and a rule, which stay if something comes under them
        has_begun = False
        kept.update(line.number for line in lines if line.kind == "blank")
        for kind, run in _runs(lines):
            if kind == "blank":
                continue
            own: set[int] = set()
            if kind == "heading":
                for line in run:
                    waiting = [other for other in waiting if other.level < line.level]
                    # A template's first-level heading is no page's title, and one about a plugin is for the GM.
                    is_noise = line.level == 1 or "dataview" in line.text.lower()
                    # Nor need the first words be called an overview.
                    is_noise = is_noise or (not has_begun and bool(_OPENING_HEADING.fullmatch(line.text)))
                    if line.points or not (is_noise and self._is_template(line)):
                        waiting.append(line)
                    if line.points:
                        own.update(other.number for other in waiting)
            elif kind == "rule":
                waiting += run[:1] if has_begun and not waiting else []
            else:
                own = self._kept_of_run(kind, run)
            if own:
                kept |= own | {line.number for line in waiting if kind != "heading"}
                waiting, has_begun = waiting if kind == "heading" else [], True
            elif kind not in ("heading", "quote"):
                kept.add(-1 - run[0].number)
        return kept if has_begun else set()

    def _kept_of_run(self, kind: Kind, run: list[_Line]) -> set[int]:
        match kind:
            case "quote":
                return {number for line in run for number in self._kept_of_quote(line.inside)}
            case "row":
                return {line.number for line in self._kept_rows(run)}
            case "text":
                return {line.number for line in self._kept_text([one for one in run if one.kind != "blank"])}
        return {line.number for line in run}

    def _kept_of_quote(self, lines: list[_Line]) -> set[int]:
        first = lines[0]
        if not (callout := _CALLOUT.match(first.text)):
            return self._kept(lines)
        if _REMOVE_ME.search(callout["title"]):
            return set()
        kept = self._kept(lines[1:])
        is_all_title = not any(line.kind != "blank" for line in lines[1:]) and not self._is_template(first)
        has_title = callout["title"].strip().lower() not in ("", callout["kind"].lower())
        return kept | {first.number} if kept or (has_title and is_all_title) else set()

    def _kept_rows(self, rows: list[_Line]) -> list[_Line]:
        head = rows[:2] if rows[1:] and _DIVIDER.fullmatch(rows[1].text) else []
        body = [row for row in rows[len(head) :] if row.text.strip("| \t\r") and not self._is_template(row)]
        if (
            head
            and "|" in head[1].text.strip("| ")
            and all(_LABEL.fullmatch(row.text.strip("| ")) for row in body)
        ):
            body = []  # It is a form that nobody has filled in.
        if all((row.key[0], row.key[1].replace("| 0 |", "| |")) in self._keys for row in body):
            body = []  # A plugin's counters start at 0.
        return head + body if body or (rows == head and not self._is_template(rows[0])) else []

    def _kept_text(self, lines: list[_Line]) -> list[_Line]:
        """Keep the writer's own lines, and those of the template that introduce them."""
        is_rewritten = 2 * sum(map(self._is_template, lines)) < len(lines)
        kept: list[_Line] = []
        for line in reversed(lines):
            words, is_item = line.words, bool(_ITEM.match(line.text))
            is_label = bool(_LABEL.fullmatch(words))
            introduces = kept and (kept[-1].indent > line.indent or (is_label and not is_item))
            # Among figures that were changed, one that was not is meant.
            is_meant = is_rewritten and not line.is_task and any(map(str.isdigit, words))
            is_unanswered = is_item and bool(_QUESTION.fullmatch(words))
            if introduces or (words and not is_unanswered and (is_meant or not self._is_template(line))):
                kept.append(line)
        return kept[::-1]
