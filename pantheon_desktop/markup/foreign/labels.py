"""Secrets that are marked in words: headings, labels, tags and the titles of callouts."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.foreign import extents
from pantheon_desktop.markup.foreign.marks import MASK, SecrecyMark, line_end, prefix_at
from pantheon_desktop.markup.foreign.words import (
    LONGEST_LABEL,
    SIGNS,
    ends_in_a_mark,
    ends_in_secrets,
    has_sure_phrase,
    is_filler,
    is_listed,
    is_mark,
    is_marking_name,
    is_sure_mark,
    may_hold_a_mark,
    names_the_gm,
    secret_tag,
    speaks_of_the_gm,
)
from pantheon_desktop.model.text import name_key

TAG = re.compile(r"#(?<!\S#)([^\W\d][\w/-]*)")
_HEADING = re.compile(r"(?:(#{1,6})[ \t]|(#{2,6}|#(?=[A-Z]\w+ \w+$))|<[hH]([1-6])\b[^<>]*>)(.*)")
_UNDERLINE = re.compile(r"\n[> \t]*(=+|-{2,})[ \t]*(?=\n|\Z)")
_CALLOUT = re.compile(r"\[!([^\]\n]{1,80})\][+-]?(.*)")
_EMPHASISED = re.compile(r"\W{0,4}?(?:[*_=]{1,3}|<(?:b|strong|u|em|i)>)([^*_=<]+)(?:[*_=]{1,3}|</\w+>)\W*")
# A heading in bold that runs into its paragraph: "**A tip for the GM.** Go slowly."
_RUN_IN = re.compile(r"[^\w*]{0,4}\*{2,3}[^*]++(?:(?<=[.!])\*++ |\*++(?:\.| ?[–—-]) )")
_TAGS_AND_EMPHASIS = re.compile(r"<[^<>]*>|[*_=#~]")
# What ends a label that has words after it: a colon, a dash, a stop, the end of its emphasis, or its bracket.
_LABEL_END = re.compile(
    r":(?!//)|[–—)]|[.!](?= )|\](?![(\]])| --? |(?<=[\w.!])(?:\*+|_+(?!\w)|==|</(?:b|strong|em|i)>)"
    rf"|(?P<sign>[{SIGNS}])(?=\W{{0,9}}\w)"
)
_LABEL_START = re.compile(
    r"[.!?;…][\"”’*_]* +|[(\[|–—]| --? |<br ?/?>|(?<=\s)(?=[*_]+\w|<(?:b|strong)>)|[:,] +"
)
_SOMEONES = re.compile(r"[^.,;()]+['’]s \w+[*_]*")  # as in "Mara's secret"
_ASIDE = re.compile(r"\([^()]*\)")
_OPEN_BRACKET = re.compile(r"[(\[](?:[^\s()\[\]]+ +){1,3}\Z")
_CREDIT = re.compile(r"[*_ ]*(?:[^\W\d_a-z][\w'’-]*+ *+){1,3}\n[*_]*([\w ]{1,30})[*_]*:")
_BRACKETS = {"(": ")", "[": "]"}


def _plain(label: str) -> str:
    return _TAGS_AND_EMPHASIS.sub("", label).strip(f" \t:{MASK}")


def _has_secret_tag(line: str) -> re.Match[str] | None:
    tags = TAG.finditer(line)
    return next((tag for tag in tags if secret_tag([tag[1]])), None)


def _closing_bracket(text: str, opening: int, limit: int) -> int:
    depth, pair = 0, text[opening] + _BRACKETS[text[opening]]
    for bracket in re.compile(f"[{re.escape(pair)}]").finditer(text, opening, limit):
        depth += 1 if bracket[0] == pair[0] else -1
        if not depth:
            return bracket.end()
    return limit


class _SuspectLine:
    """One line that holds a word of secrecy, and so may be a mark."""

    def __init__(self, text: str, start: int, title: str) -> None:
        self._text, self._title = text, title
        self._prefix = prefix_at(text, start)
        self._start, self._end = self._prefix.end(), line_end(text, start)
        self._words = text[self._start : self._end].rstrip()

    def section(self) -> SecrecyMark | None:
        return None if _CALLOUT.search(self._words) else self._heading() or self._lone_label()

    def smaller_marks(self) -> Iterator[SecrecyMark]:
        if mark := self._callout() or self._tagged():
            yield mark
        elif not _HEADING.match(self._words) or TAG.match(self._words):
            yield from self._labels()

    def _is_title(self, words: str) -> bool:
        return name_key(_plain(words)) in self._title

    def _callout(self) -> SecrecyMark | None:
        if not (callout := _CALLOUT.search(self._text, self._start, self._end)):
            return None
        if not (is_marking_name(callout[1]) or is_mark(callout[2]) or _has_secret_tag(callout[2])):
            return None
        return SecrecyMark(_plain(callout[2]) or callout[1], *callout.span(1), is_callout_kind=True)

    def _section(self, words: str, heading_end: int, end: int) -> SecrecyMark | None:
        says_nothing = is_sure_mark(words) and not self._text[heading_end:end].strip(f" \t\n>{MASK}")
        if says_nothing:
            return None
        start = self._start if self._prefix["quote"] else self._prefix.start()
        return SecrecyMark(_plain(words), start, end, typed_in=(self._start, self._end), is_section=True)

    def _heading(self) -> SecrecyMark | None:
        if heading := _HEADING.match(self._words):
            words, level, end = heading[4], int(heading[3] or len(heading[1] or heading[2])), self._end
        elif not self._prefix["bullet"] and (rule := _UNDERLINE.match(self._text, self._end)):
            words, level, end = self._words, 1 if rule[1][0] == "=" else 2, rule.end()
            if words.endswith(".") or len(words.partition(":")[2].split()) > 1:  # a sentence over a rule
                return None
        else:
            return None
        is_title = self._is_title(words) or (level == 1 and not self._text[: self._start].strip())
        if is_title and not names_the_gm(words):
            found = is_sure_mark(words.partition(":")[0])
        else:
            found = is_mark(words) or ends_in_secrets(words) or is_sure_mark(words.partition(":")[0])
        if not (found or _has_secret_tag(words)):
            return None
        return self._section(words, end, extents.section_end(self._text, end, level, not heading))

    def _lone_label(self) -> SecrecyMark | None:
        """Return the section under a line that is only a label."""
        words = self._words
        if ":" in _plain(words) or "|" in words or TAG.search(words):
            return None
        is_emphasised = words.rstrip("*_").endswith(":") or words.isupper() or _EMPHASISED.fullmatch(words)
        is_sentence = _plain(words).endswith((".", "!", "?", "”", '"'))
        if is_emphasised and not is_sentence and not self._is_title(words):
            found = is_mark(words)
        else:
            found = is_sure_mark(words) or (
                not is_sentence and is_mark(words) and is_sure_mark(words.split("(")[0])
            )
        if not found:
            return None
        if self._prefix["bullet"]:
            if (end := extents.paragraph_end(self._text, self._start)) > self._end:
                return SecrecyMark(_plain(words), self._start, end, typed_in=(self._start, self._end))
            if not is_emphasised and not self._prefix["bullet"][0].isdigit():  # one word in a list of words
                return None
        return self._section(words, self._end, extents.label_section_end(self._text, self._end))

    def _whole_paragraph(self, label: str, typed_in: tuple[int, int]) -> SecrecyMark:
        text = self._text
        start = prefix_at(text, extents.paragraph_start(text, self._start)).end()
        return SecrecyMark(label, start, extents.paragraph_end(text, self._start), typed_in=typed_in)

    def _tagged(self) -> SecrecyMark | None:
        if self._words.startswith("|") or not (tag := _has_secret_tag(self._words)):
            return None
        text = self._text
        mark = self._whole_paragraph(tag[0], (self._start + tag.start(), self._start + tag.end()))
        if TAG.sub("", text[mark.start : mark.end]).strip(" ,\n"):
            return mark
        # Tags that stand alone are about the whole note at its top or foot, and elsewhere about what follows.
        before, after = text[: mark.start].strip(), text[mark.end :].strip()
        if after and "\n" in before:
            start, end = mark.start, extents.section_end(text, mark.end, extents.ANY_HEADING)
        else:
            start, end = mark.start if after else 0, len(text.rstrip())
        return SecrecyMark(tag[0], start, end, typed_in=mark.typed_in)

    def _labels(self) -> Iterator[SecrecyMark]:
        """Yield the labels with words after them, at the start of the line or in its middle."""
        text, done = self._text, self._start
        for ending in _LABEL_END.finditer(text, self._start, self._end):
            if ending.start() >= done and (start := self._label_start(ending)) is not None:
                mark = self._labelled(start, ending)
                done = mark.end
                yield mark

    def _opens_line(self, at: int) -> bool:
        """Tell whether no more than emphasis, a bracket or an emoji stands before this place."""
        return at - self._start < LONGEST_LABEL and not any(
            map(str.isalnum, _plain(self._text[self._start : at]))
        )

    def _label_start(self, ending: re.Match[str]) -> int | None:
        text, end = self._text, ending.start()
        if ending["sign"]:
            follows_a_stop = text[max(self._start, end - 4) : end].rstrip().endswith(tuple(".!?|(["))
            return end if follows_a_stop or self._opens_line(end) else None
        earliest = max(self._start, end - LONGEST_LABEL)
        starts = (found.end() for found in _LABEL_START.finditer(text, earliest, end))
        start = max(starts, default=earliest)
        label, before = text[start:end], text[max(start - 2, self._start) : start]
        if ending[0] == ":" and speaks_of_the_gm(label):
            return None
        whole = _ASIDE.sub(" ", text[self._start : end]) if earliest == self._start else ""
        if ending[0] == ":" and (is_sure_mark(whole) or (_SOMEONES.fullmatch(whole) and is_mark(whole))):
            return self._start
        if before == "[[" or not may_hold_a_mark(label):
            return None
        opens_line = self._opens_line(start)
        if ending[0] == ":":
            is_short = len(label.split()) <= 4
            if is_sure_mark(label):
                return start
            # With no full stop before it, only "GM note:" or "SECRET:" is a label.
            for word in (
                list(re.compile(r"\S+").finditer(text, start, end))[-3:] if ends_in_a_mark(label) else ()
            ):
                tail = text[word.start() : end]
                if word[0][0].isupper() and is_sure_mark(tail) and (names_the_gm(tail) or tail.isupper()):
                    # After "for the", the label began earlier.
                    is_cut = any(map(is_filler, text[start : word.start()].split()[-1:]))
                    return start if is_cut else word.start()
            is_long_mark = opens_line and (names_the_gm(label) or has_sure_phrase(label))
            return start if is_mark(label) and (is_short or is_long_mark) else None
        if opens_line and _RUN_IN.match(text, self._start, self._end) and names_the_gm(label):
            return start if is_mark(label) and not speaks_of_the_gm(label) else None
        if not is_sure_mark(label):
            return None
        if ending[0] in ")]":
            return start if before.endswith(tuple(_BRACKETS)) else None
        if ending[0] == "!":
            return None if label.islower() else start
        if ending[0] == "." or text[ending.end() : ending.end() + 2].strip().islower():
            opens_line = opens_line and names_the_gm(label)  # not "**Hidden** among reeds, it waits"
        return start if opens_line or (names_the_gm(label) and len(label.split()) > 1) else None

    def _is_a_credit(self, at: int) -> bool:
        """Tell whether only a name follows, and then a line such as "Players:", as at the head of a session's notes."""
        credit = _CREDIT.match(self._text, at)
        return credit is not None and is_listed(credit[1], "credits")

    def _labelled(self, start: int, ending: re.Match[str]) -> SecrecyMark:
        text, label = self._text, ending["sign"] or _plain(self._text[start : ending.start()])
        is_cell = self._words.startswith("|")
        if bracket := _OPEN_BRACKET.search(text, max(self._start, start - LONGEST_LABEL), start):
            start = bracket.start() + 1  # "(Careful, secret: …)" goes whole.
        opens_bracket = start > self._start and text[start - 1] in _BRACKETS
        if opens_bracket and ending[0] not in ")]":
            closing = _closing_bracket(text, start - 1, self._end + 1)
            if closing <= self._end and _plain(text[ending.end() : closing - 1]):
                return SecrecyMark(label, start - 1, closing, inline=True)
        if is_cell:
            bar = re.compile(r"(?<!\\)\|").search(text, ending.end(), self._end)
            end = bar.start() if bar else self._end
        elif is_listed(label, "gm") and self._is_a_credit(ending.end()):
            end = self._end
        elif self._prefix["quote"] and not self._prefix["bullet"] and self._opens_line(start):
            end = extents.section_end(text, start, extents.ANY_HEADING)  # the rest of its quote
        else:
            end = extents.paragraph_end(text, start)
        if opens_bracket:
            start -= 1
        if opens_bracket and ending[0] in ")]":
            if not is_cell and not self._opens_line(start):
                # "She is the heir (GM only)" is about the words before it, and perhaps those after.
                if not text[start - 3 : start].rstrip().endswith(".") or ending.end() >= self._end - 1:
                    start = self._start
            elif is_cell:
                start = text.rfind("|", self._start, start) + 1
        if self._opens_line(start) and not is_cell:
            start = self._start
        elif opening := re.search(r"[*_]+$", text[max(start - 3, 0) : start]):
            start -= len(opening[0])
        return SecrecyMark(label, start, end, inline=is_cell, typed_in=(start, ending.end()))


def may_be_in(line: str) -> bool:
    """Tell whether a line that `may_hold_a_mark`, judged by itself, may be one."""
    words = line[prefix_at(line, 0).end() :]
    cells = (cell.partition(":")[0] for cell in re.split(r"[|\t]", words))
    if any(map(is_mark, (words, *cells))) or ends_in_secrets(words):
        return True
    if _has_secret_tag(line) or "```" in line or "~~~" in line:
        return True
    return any(_SuspectLine(line, 0, "").smaller_marks())


def find(text: str, lines: list[int], title: str) -> Iterator[SecrecyMark]:
    """Yield the marks on the lines that start at these places. `title` is the name of the text's record."""
    section_end = paragraph_end = 0
    for start in lines:
        if line_end(text, start) < section_end:  # A label on a section's last line heads what is beyond.
            continue
        line = _SuspectLine(text, start, name_key(title))
        if section := line.section():
            section_end = section.end
            yield section
        elif start >= max(section_end, paragraph_end):
            for mark in line.smaller_marks():
                paragraph_end = mark.end
                yield mark
