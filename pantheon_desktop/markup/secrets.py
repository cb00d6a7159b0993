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
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PICTURE = re.compile(
    r"!\[\[[^\[\]\n]*\]\]|!(?!\[\]\(picture:[0-9a-f]{64}\))\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)"
)


def comment_spans(text: str) -> list[tuple[int, int]]:
    marks = [match.start() for match in re.finditer("%%", text)]
    if len(marks) % 2:  # There is no telling which mark lacks its partner.
        return [(marks[0], len(text))]
    return [(start, end + 2) for start, end in zip(marks[::2], marks[1::2], strict=True)]


def hidden_spans(text: str) -> list[tuple[int, int]]:
    spans = comment_spans(text) + [match.span() for match in _HTML_COMMENT.finditer(text)]
    done = 0
    while marker := SECRET_MARKER.search(text, done):
        done = end.start() if (end := _SECRET_END.search(text, marker.end())) else len(text)
        line_start = text.rfind("\n", 0, marker.start()) + 1
        only_markers = not text[line_start : marker.start()].strip("> \t-*+.)0123456789")
        spans.append((line_start if only_markers else marker.start(), done))
    return sorted(spans)


def public_text(text: str) -> str:
    """The text that players may read: no secrets, comments, link targets or picture file names."""
    pieces, done = [], 0
    for start, end in hidden_spans(text):
        pieces.append(text[done : max(start, done)])
        done = max(done, end)
    pieces.append(text[done:])
    return plain_words(_PICTURE.sub("", "".join(pieces))).strip()


def as_secret(text: str) -> str:
    return "\n".join(f"> {line}" for line in (f"[!{SECRET}]", *text.splitlines()))
