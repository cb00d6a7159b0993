"""What in a text is the GM's alone: the one definition, for all that paints, reveals or cuts a secret.

It reads the source, not the Markdown, so that no stray backtick or indent can open a secret.
When in doubt, it hides.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from pantheon_desktop.markup.footnotes import BLOCK_ID, hidden_footnotes
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.plugins import LIST_OPENING, LIVE_LIST

Stretch = tuple[int, int]

SECRET = "secret"
READ_ALOUD = "read-aloud"
CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?[ \t]*")

# Wherever the marker stands, the secret runs to the next empty line. That also covers lines on which
# the GM forgot the ">", and secrets inside lists and quotes. It even runs on into a plain quote after the
# empty line, which is what remains when a line is deleted from its middle.
SECRET_MARKER = re.compile(r"\[! ?(?:secr|[gd]m\b|[gd]m(?:only|note)|private|hidden|spoiler)", re.IGNORECASE)
WHOLE_MARKER = re.compile(rf"{SECRET_MARKER.pattern}(?:[\w |-]{{0,60}}\]|\w*)[+-]?[ \t]*", re.IGNORECASE)
MARGIN = re.compile(
    r"(?:[> \t]|(?:[-*+]|[0-9]{1,9}[.)])(?=[ \t]))*+"
)  # a line's quote marks, indent and bullets
_SECRET_END = re.compile(r"\n(?<!\n\n)(?:[ \t]*\r?\n)++(?! *>(?! *\[!))")
_LINE_MARKERS = "> \t-*+.)0123456789"
_BARE_LINE = re.compile(r"\n[> \t]*(?:[-*+] |[0-9]+[.)] )?\Z")
_EMPTY_LINES = re.compile(r"\n(?:[ \t\r]*\n)+")
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PICTURE = re.compile(
    r"!\[\[[^\[\]\n]*\]\]|!(?!\[[0-9]{0,4}\]\(picture:[0-9a-f]{64}\))\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)"
)


def comment_spans(text: str) -> list[Stretch]:
    """Return the `%%` comments. If a mark has no partner, all from the first mark on is one comment."""
    marks = [match.start() for match in re.finditer("%%", text)] if "%" in text else []
    if len(marks) % 2:  # There is no telling which mark lacks its partner.
        return [(marks[0], len(text))]
    return [(start, end + 2) for start, end in zip(marks[::2], marks[1::2], strict=True)]


def margin_of(line: str) -> str:
    """Return a line's quote marks, indent and bullets."""
    match = MARGIN.match(line)
    return match[0] if match else ""


def _steps_out(line: str, opening: str) -> bool:
    """Tell whether a line leaves the quote or list item of a secret whose first line has this margin."""
    margin = margin_of(line)
    if margin.count(">") < opening.count(">") and (">" in margin or line.startswith("#", len(margin))):
        return True
    bullet = len(margin) - len(margin.lstrip("> \t"))
    return bullet < len(margin) and bullet < len(re.sub(r"> *$", "", opening))


def _block_starts(run: str) -> Iterator[int]:
    """Yield where each secret begins in these whole lines, of which the first has a marker."""
    at, opening, has_words = 0, "", False
    for line in run.split("\n"):
        markers = [marker.start() for marker in SECRET_MARKER.finditer(line)]
        if markers and not line[: markers[0]].strip(_LINE_MARKERS):
            markers[0] = 0
        elif has_words and line.strip("> \t\r") and _steps_out(line, opening):
            markers.insert(0, 0)
        if markers:
            opening, has_words = margin_of(line), False
            yield from (at + marker for marker in markers)
        has_words = has_words or bool(WHOLE_MARKER.sub("", line).strip("> \t\r"))
        at += len(line) + 1


def secret_spans(text: str) -> list[Stretch]:
    """Return the secret blocks, each of which is revealed by itself.

    All from a marker to the next empty line is secret. A further marker in it begins another block, and so
    does a line that steps out of the block's quote or list item.
    """
    spans, done = [], 0
    while "!" in text and (marker := SECRET_MARKER.search(text, done)):
        done = end.start() if (end := _SECRET_END.search(text, marker.end())) else len(text)
        line_start = text.rfind("\n", 0, marker.start()) + 1
        starts = [line_start + start for start in _block_starts(text[line_start:done])]
        for start, following in zip(starts, [*starts[1:], done], strict=True):
            ends_line = following < done and text[following - 1] == "\n"
            spans.append((start, following - 1 if ends_line else following))
    return spans


def merge_spans(spans: Iterable[Stretch]) -> list[Stretch]:
    """Return the same characters as stretches that are in order and apart."""
    apart: list[Stretch] = []
    for start, end in sorted(spans):
        if apart and start <= apart[-1][1]:
            apart[-1] = apart[-1][0], max(apart[-1][1], end)
        else:
            apart.append((start, end))
    return apart


def covers(spans: list[Stretch], at: int) -> bool:
    """Tell whether a position is inside one of the spans, which must be in order and apart."""
    index = bisect_right(spans, at, key=lambda span: span[0])
    return index > 0 and at < spans[index - 1][1]


def marked_spans(text: str, secrets: list[Stretch]) -> list[Stretch]:
    """Return the text's `secrets` with its comments and the file names of its pictures."""
    spans = [*secrets, *comment_spans(text)]
    if LIST_OPENING in text:  # Inside a comment, its marks would end that and begin another.
        spans += [match.span() for match in LIVE_LIST.finditer(text)]
    if "!" in text:
        spans += [match.span() for pattern in (_HTML_COMMENT, _PICTURE) for match in pattern.finditer(text)]
    return merge_spans(spans)


def hidden_spans(text: str, secrets: list[Stretch] | None = None) -> list[Stretch]:
    """Return all that players lose, in order and apart. Pass `secret_spans(text)` if you have it."""
    secrets = secret_spans(text) if secrets is None else secrets
    spans = marked_spans(text, secrets)
    if "^" not in text:
        return spans
    # Obsidian names a box by an id in the paragraph below it.
    below = (_EMPTY_LINES.match(text, end) for _, end in secrets)
    ids = [found.span() for gap in below if gap and (found := BLOCK_ID.match(text, gap.end()))]
    return merge_spans([*spans, *ids, *hidden_footnotes(text, lambda at: covers(spans, at))])


def _joined(before: str, after: str) -> str:
    """Close the gap, so that no extra space, empty line or bare bullet shows where something was cut."""
    if after.startswith("\n"):
        before = _BARE_LINE.sub("\n", before)
    left, right = before.rstrip(), after.lstrip()
    gaps = after[: len(after) - len(right)], before[len(left) :]
    return left + max(gaps, key=lambda gap: (gap.count("\n"), bool(gap))) + right


def without_secrets(text: str) -> str:
    """Return the text less its `hidden_spans`. Its links are still as the GM wrote them."""
    if not (spans := hidden_spans(text)):
        return text.strip()
    text, pieces, done = text + "\n", ["\n"], 0
    for start, end in (*spans, (len(text), len(text))):
        if piece := text[done:start]:
            # Only the last lines are mended, so that a text full of comments takes no longer than a plain one.
            joined = _joined(pieces.pop(), piece) if done else pieces.pop() + piece
            cut = max(len(joined.rstrip(_LINE_MARKERS + "\n")) - 1, 0)
            pieces += [joined[:cut], joined[cut:]]
        done = max(done, end)
    return _PICTURE.sub("", "".join(pieces)).strip()


def public_text(text: str) -> str:
    """Return the text that players may read: no secrets, comments, link targets or picture file names."""
    return plain_words(without_secrets(text))


def as_secret(text: str) -> str:
    """Wrap a text in a secret block."""
    return "\n".join(f"> {line}" for line in (f"[!{SECRET}]", *text.splitlines()))
