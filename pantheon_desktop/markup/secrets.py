"""What in a text is the GM's alone. When in doubt, it is hidden."""

import re

from pantheon_desktop.markup.links import plain_words

SECRET = "secret"
READ_ALOUD = "read-aloud"
CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?[ \t]*")

# Wherever the marker stands, the secret runs to the next empty line. That also covers lines on which
# the GM forgot the ">", and secrets inside lists and quotes. It even runs on into a plain quote after the
# empty line, which is what remains when a line is deleted from its middle.
SECRET_MARKER = re.compile(r"\[! ?(?:secr|[gd]m\b|[gd]m(?:only|note)|private|hidden|spoiler)", re.IGNORECASE)
_SECRET_END = re.compile(r"(?<!\n)\n(?:[ \t]*\r?\n)++(?! *>(?! *\[!))")
_LINE_MARKERS = "> \t-*+.)0123456789"
_BARE_LINE = re.compile(r"\n[> \t]*(?:[-*+] |[0-9]+[.)] )?\Z")
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PICTURE = re.compile(
    r"!\[\[[^\[\]\n]*\]\]|!(?!\[\]\(picture:[0-9a-f]{64}\))\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)"
)


def comment_spans(text: str) -> list[tuple[int, int]]:
    marks = [match.start() for match in re.finditer("%%", text)]
    if len(marks) % 2:  # There is no telling which mark lacks its partner.
        return [(marks[0], len(text))]
    return [(start, end + 2) for start, end in zip(marks[::2], marks[1::2], strict=True)]


def secret_spans(text: str) -> list[tuple[int, int]]:
    spans, done = [], 0
    while marker := SECRET_MARKER.search(text, done):
        done = end.start() if (end := _SECRET_END.search(text, marker.end())) else len(text)
        line_start = text.rfind("\n", 0, marker.start()) + 1
        only_markers = not text[line_start : marker.start()].strip(_LINE_MARKERS)
        spans.append((line_start if only_markers else marker.start(), done))
    return spans


def hidden_spans(text: str) -> list[tuple[int, int]]:
    return sorted(
        [*comment_spans(text), *(m.span() for m in _HTML_COMMENT.finditer(text)), *secret_spans(text)]
    )


def _joined(before: str, after: str) -> str:
    """Close the gap, so that no extra space, empty line or bare bullet shows where something was cut."""
    if after.startswith("\n"):
        before = _BARE_LINE.sub("\n", before)
    left, right = before.rstrip(), after.lstrip()
    gaps = after[: len(after) - len(right)], before[len(left) :]
    return left + max(gaps, key=lambda gap: (gap.count("\n"), bool(gap))) + right


def without_secrets(text: str) -> str:
    """The text less its secrets, comments and picture file names. Its links are still as the GM wrote them."""
    spans, text = hidden_spans(text), text + "\n"
    pieces, done = ["\n"], 0
    for start, end in (*spans, (len(text), len(text))):
        if piece := text[done:start]:
            # Only the last lines are mended, so that a text full of comments takes no longer than a plain one.
            joined = _joined(pieces.pop(), piece) if done else pieces.pop() + piece
            cut = max(len(joined.rstrip(_LINE_MARKERS + "\n")) - 1, 0)
            pieces += [joined[:cut], joined[cut:]]
        done = max(done, end)
    return _PICTURE.sub("", "".join(pieces)).strip()


def public_text(text: str) -> str:
    """The text that players may read: no secrets, comments, link targets or picture file names."""
    return plain_words(without_secrets(text))


def unmarked(secret: str) -> str:
    """A secret block as ordinary text. A further secret inside it stays one."""
    if not (marker := SECRET_MARKER.search(secret)):
        return secret
    rest = re.sub(r"^(?:[\w -]*\]|\w*)[+-]?[ \t]*", "", secret[marker.end() :])
    opening = re.sub(r"> *$", "", secret[: marker.start()])
    return opening + re.sub(r"(?m)^( *)> ?", r"\1", rest).lstrip()


def as_secret(text: str) -> str:
    return "\n".join(f"> {line}" for line in (f"[!{SECRET}]", *text.splitlines()))
