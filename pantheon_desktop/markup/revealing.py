"""Turning one secret block into ordinary text, while all around it stays as hidden or as public as it was."""

import re

from pantheon_desktop.markup.secrets import (
    SECRET,
    WHOLE_MARKER,
    Stretch,
    margin_of,
    marked_spans,
    secret_spans,
)
from pantheon_desktop.model.errors import UserError


def unmarked(secret: str) -> str:
    """Return a secret block without its marker, and with one level of quotation less."""
    marker = WHOLE_MARKER.search(secret)
    if not marker:
        return re.sub(r"(?m)^([ \t]*)> ?", r"\1", secret)
    opening = re.sub(r"> *$", "", secret[: marker.start()])
    rest = re.sub(r"(?m)^([ \t]*)> ?", r"\1", secret[marker.end() :]).lstrip()
    if rest.startswith(">") and not opening.strip("> \t"):  # The next line has the outer quote's marks too.
        return opening[: len(opening) - len(opening.lstrip())] + rest
    return opening + rest


def _public_letters(text: str, start: int, end: int) -> str:
    pieces, done = [], start
    for first, last in marked_spans(text, secret_spans(text)):
        if last > done and first < end:
            pieces.append(text[done:first])
            done = last
    return "".join("".join([*pieces, text[done:end]]).split())


def _kept_secret(following: str, line_end: str) -> str:
    """Give a marker to a block that was secret only because it came straight after another."""
    margin = margin_of(following)
    if WHOLE_MARKER.match(following, len(margin)):
        return following
    outer = margin[: len(margin) - len(margin.lstrip("> \t"))]
    return f"{outer if '>' in outer else outer + '> '}[!{SECRET}]{line_end}{following}"


def with_revealed(text: str, at: int) -> tuple[str, Stretch]:
    """Return the text with the secret at this place made ordinary, and where its words now stand."""
    secrets = secret_spans(text)
    chosen = [index for index, (start, end) in enumerate(secrets) if start <= at <= end]
    if not chosen:
        raise UserError("There is no secret at that place in the text.")
    index = chosen[-1]
    start, end = secrets[index]
    before, opened, after = text[:start], unmarked(text[start:end]), text[end:]
    line_end = "\r\n" if "\r\n" in text else "\n"
    if index and not text[secrets[index - 1][1] : start].strip():
        # The secret above would run on into these words, unless an empty line and no quote mark come first.
        if start - secrets[index - 1][1] <= 1:
            before = before.rstrip() + 2 * line_end
        if opened.lstrip().startswith(">"):
            opened = re.sub(r"(?m)^[ \t]*>[> \t]*", "", opened)
    if secrets[index + 1 :] and secrets[index + 1][0] == end + 1:
        after = "\n" + _kept_secret(after[1:], line_end)
    changed = before + opened + after
    start_now, end_now = len(before), len(before) + len(opened)
    was = _public_letters(text, 0, start), _public_letters(text, end, len(text))
    if was != (_public_letters(changed, 0, start_now), _public_letters(changed, end_now, len(changed))):
        raise UserError(
            "Revealing this would change what players see around it, so nothing was revealed. "
            "Put an empty line above and below it, and try again."
        )
    return changed, (start_now, end_now)
