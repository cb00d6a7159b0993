"""Turning other marks of secrecy into secret blocks and comments. No word of the GM's is removed."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, compress

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.foreign import elements, labels, regions, spoilers, tables
from pantheon_desktop.markup.foreign.marks import (
    CODE,
    FENCE,
    MASK,
    Range,
    SecrecyMark,
    line_end,
    line_start,
    mask_code,
    masked,
)
from pantheon_desktop.markup.foreign.words import may_hold_a_mark
from pantheon_desktop.markup.plugins import without_code as without_plugin_code
from pantheon_desktop.markup.secrets import SECRET, comment_spans, secret_spans
from pantheon_desktop.model.text import listed, shortened

_Change = tuple[int, int, str]  # a range, and what replaces it
_HTML_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_NOT_TAGS = re.compile(r"\[\[[^\[\]\n]*\]\]|<[^<>\n]*>|(?s:%%.*?%%)")
_TAG_RUN = re.compile(rf"{labels.TAG.pattern}(?:[ \t]+{labels.TAG.pattern})*")
# Notes made from one template, and a text being typed, repeat most of their lines.
_plain_lines: set[str] = set()
_suspects: set[str] = set()
_MOST_KNOWN_LINES, _LONGEST_KNOWN_LINE = 20_000, 1000
_CURSOR = "\ufdd1"  # Unicode reserves it for such use


class HiddenText(Struct, frozen=True):
    """A text whose marks of secrecy have been turned into secrets."""

    text: str
    labels: tuple[str, ...] = ()  # of the marks that were turned into secrets
    cursor: int = 0  # where the given cursor is now


def describe(found: Iterable[str]) -> str:
    """Name the marks for a sentence: 'what was marked “GM Notes” and “spoiler”'."""
    return "what was marked " + listed([f"“{shortened(label, 50)}”" for label in dict.fromkeys(found)], 12)


def _is_suspect(line: str) -> bool:
    if may_hold_a_mark(line) and (labels.may_be_in(line) or regions.may_be_in(line)):
        return True
    return spoilers.may_be_in(line) or elements.may_be_in(line)


def _suspect_lines(text: str) -> set[str]:
    """Return the lines on which a mark may start. Most texts have none, and cost no more than this."""
    if len(_plain_lines) + len(_suspects) > _MOST_KNOWN_LINES:
        _plain_lines.clear()
        _suspects.clear()
    found = set(text.split("\n")) - _plain_lines
    for line in found - _suspects:
        if not (is_suspect := _is_suspect(line)):
            found.remove(line)
        if len(line) <= _LONGEST_KNOWN_LINE:
            (_suspects if is_suspect else _plain_lines).add(line)
    return found


def _find(text: str, title: str, suspects: set[str]) -> list[SecrecyMark]:
    if not suspects:
        return []
    fences = list(FENCE.finditer(text)) if "```" in text or "~~~" in text else []
    prose, marks = mask_code(text, fences), [*spoilers.in_fences(fences)]
    if any(map(spoilers.may_be_in, suspects)):
        marks += spoilers.find(prose)
    if any(map(elements.may_be_in, suspects)):
        marks += elements.find(prose)
    # What is secret already neither starts another secret nor ends one.
    prose = masked(prose, ((mark.start, mark.end) for mark in marks))
    wanted = set(filter(may_hold_a_mark, _suspect_lines(prose) if prose != text else suspects))
    lines = prose.split("\n")
    starts = enumerate(accumulate(map(len, lines), initial=0))
    line_starts = [start + number for number, start in compress(starts, map(wanted.__contains__, lines))]
    marks += labels.find(prose, line_starts, title)
    if any("|" in line or "\t" in line for line in wanted):
        marks += tables.find(prose, line_starts)
    return marks


def _secret_ranges(text: str) -> list[Range]:
    """Unlike `hidden_spans`, leave out pictures' file names, which an import turns into pictures that players see."""
    comments = (comment.span() for comment in _HTML_COMMENT.finditer(text))
    return sorted([*secret_spans(text), *comment_spans(text), *comments])


def _open_marks(text: str, title: str) -> tuple[list[SecrecyMark], list[Range]]:
    """Return the marks whose secrets players could read, and the ranges that they cannot."""
    if not (suspects := _suspect_lines(text)):
        return [], []
    secret, marks = _secret_ranges(text), []
    in_sight = masked(text, secret)
    # A region's markers are often comments, and so not in sight.
    if any(map(regions.may_be_in, filter(may_hold_a_mark, suspects))):
        found = regions.find(mask_code(text, FENCE.finditer(text)))
        marks = [mark for mark in found if in_sight[mark.start : mark.end].strip(f" \t\n>{MASK}")]
        in_sight = masked(in_sight, ((mark.start, mark.end) for mark in marks))
    return marks + _find(in_sight, title, suspects if in_sight == text else _suspect_lines(in_sight)), secret


def _new_marks(text: str, marks: list[SecrecyMark], known: str, title: str) -> list[SecrecyMark]:
    """Leave out the marks that `known` had in the open too, since the GM has let those be."""
    had = Counter(mark.label for mark in _open_marks(known, title)[0])
    has = Counter(mark.label for mark in marks)
    return [
        m
        for m in marks
        if has[m.label] > had[m.label] and not (had[m.label] and text[m.start : m.end] in known)
    ]


def _was_revealed(text: str, mark: SecrecyMark, is_revealed: Callable[[str], bool]) -> bool:
    lines = text[line_start(text, mark.start) : line_end(text, mark.end)].split("\n")
    return not mark.is_callout_kind and all(map(is_revealed, lines))


def _up_to_cursor(text: str, mark: SecrecyMark, cursor: int) -> SecrecyMark:
    """Take in the empty lines under a section, if its next paragraph is about to be typed there."""
    is_under = mark.end < cursor and not text[mark.end : line_end(text, cursor)].strip()
    return replace(mark, end=cursor) if mark.is_section and is_under else mark


def _merged(marks: list[SecrecyMark]) -> list[SecrecyMark]:
    groups: list[list[SecrecyMark]] = []
    ends: list[int] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        if groups and mark.start < ends[-1]:
            groups[-1].append(mark)
            ends[-1] = max(ends[-1], mark.end)
        else:
            groups.append([mark])
            ends.append(mark.end)
    return [
        replace(group[0], end=end, delimiters=tuple(sorted(pair for m in group for pair in m.delimiters)))
        for group, end in zip(groups, ends, strict=True)
    ]


def _inside(text: str, start: int, end: int, delimiters: Sequence[Range], cursor: int | None) -> str:
    """Return the range without the delimiters, and with a stand-in for the cursor if that is in it."""
    cuts = [(max(a, start), min(b, end), "") for a, b in delimiters if a < end and b > start]
    if cursor is not None and start < cursor <= end:
        cuts.append((cursor, cursor, _CURSOR))
    return _applied(text, cuts, start, end)


def _applied(text: str, changes: Iterable[_Change], start: int, end: int) -> str:
    pieces, done = [], start
    for first, last, new in sorted(changes):
        pieces += [text[done:first], new]
        done = max(done, last)
    return "".join(pieces) + text[done:end]


def _boxed(text: str, mark: SecrecyMark, cursor: int | None) -> str:
    inside = _inside(text, mark.start, mark.end, mark.delimiters, cursor).strip()
    lines = "".join(f"\n> {line}" if line else "\n>" for line in inside.split("\n"))
    before = "\n" if text[max(mark.start - 2, 0) : mark.start].strip() else ""
    end = line_end(text, mark.end)
    after = "\n" if text[end + 1 : line_end(text, end + 1)].strip() else ""
    return f"{before}> [!{SECRET}]{lines}{after}"


def _commented(words: str) -> str:
    inside = words.strip()
    if not inside.strip(_CURSOR):
        return words
    # A per cent sign or a backslash at either end would join our marks, and "plugin" would fold the words away.
    opening = "%% " if inside.startswith(("%", "plugin")) else "%%"
    closing = " %%" if inside.rstrip(_CURSOR).endswith(("%", "\\")) else "%%"
    return words.replace(inside, opening + inside + closing, 1)


def _changes(
    text: str, mark: SecrecyMark, secret: list[Range], inline: bool, cursor: int | None
) -> Iterator[_Change]:
    if mark.is_callout_kind:
        yield mark.start, mark.end, SECRET
        return
    starts_line = text[mark.start - 1 : mark.start] in ("", "\n")
    if starts_line and not (inline or mark.inline or text[mark.end : line_end(text, mark.end)].strip()):
        yield mark.start, mark.end, _boxed(text, mark, cursor)
        return
    done = mark.start  # Comments do not nest, so ours go round those that are there.
    for at in range(max(bisect_right(secret, (mark.start, 0)) - 1, 0), len(secret) + 1):
        start, end = secret[at] if at < len(secret) else (mark.end, mark.end)
        if (stop := min(start, mark.end)) > done:
            comment = _commented(_inside(text, done, stop, mark.delimiters, cursor))
            yield (
                done,
                stop,
                f" {comment}" if text[done - 1 : done] in ("%", "\\") and comment[:1] == "%" else comment,
            )
        if (done := max(done, end)) >= mark.end:
            return


def hide_marks(
    text: str,
    title: str = "",
    *,
    known: str = "",
    inline: bool = False,
    cursor: int | None = None,
    is_revealed: Callable[[str], bool] | None = None,
) -> HiddenText:
    """Turn every mark of secrecy in a text into a secret of ours.

    `title` is the name of the text's record. Marks that stood open in `known`, an earlier state of the text, are
    left as they are. `inline` is for a line or a cell, where no block fits. A mark that is still being typed at
    `cursor` is left for later. So is one of whose every line `is_revealed` says that players were told it.
    """
    marks, secret = _open_marks(text, title)
    if marks and known:
        marks = _new_marks(text, marks, known, title)
    if is_revealed:
        marks = [mark for mark in marks if not _was_revealed(text, mark, is_revealed)]
    if cursor is not None:
        marks = [
            _up_to_cursor(text, m, cursor) for m in marks if not m.typed_in[0] <= cursor <= m.typed_in[1]
        ]
    if not marks:
        return HiddenText(text, (), cursor or 0)
    marks = _merged(marks)
    changes = [change for mark in marks for change in _changes(text, mark, secret, inline, cursor)]
    if cursor is not None and not any(_CURSOR in new for _, _, new in changes):
        changes.append((cursor, cursor, _CURSOR))
    hidden = _applied(text, changes, 0, len(text))
    found = tuple(dict.fromkeys(re.sub(f"[{MASK}{CODE}]+", "…", mark.label) for mark in marks))
    if cursor is None:
        return HiddenText(hidden, found)
    return HiddenText(hidden.replace(_CURSOR, ""), found, hidden.find(_CURSOR))


def hide_tags(text: str) -> tuple[HiddenText, list[str]]:
    """Put each `#tag` in a comment, since players never see a record's tags. Also return all the text's tags."""
    if not labels.TAG.search(text) or not labels.TAG.search(without_plugin_code(text)):
        return HiddenText(text), []
    prose = mask_code(text, FENCE.finditer(text))
    prose = masked(prose, (found.span() for found in _NOT_TAGS.finditer(prose)))
    runs = list(_TAG_RUN.finditer(masked(prose, _secret_ranges(text))))
    hidden = _applied(text, [(*run.span(), f"%%{run[0]}%%") for run in runs], 0, len(text))
    return HiddenText(hidden, tuple(run[0] for run in runs)), labels.TAG.findall(prose)
