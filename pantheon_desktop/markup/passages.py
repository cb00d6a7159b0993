"""A text cut into runs of whole lines that parse by themselves, so that typing parses one and not all."""

import re
from bisect import bisect_right
from itertools import pairwise

from pantheon_desktop.markup.plugins import PLUGIN_CODE
from pantheon_desktop.markup.secrets import Stretch, covers, hidden_spans, secret_spans

# After an empty line, all but an indented line or a list item starts afresh.
_FRESH_START = re.compile(r"\n[ \t\r]*+\n(?=[^\s])(?![-*+][ \t]|[0-9]{1,9}[.)][ \t])")
_PLAIN_LINE = re.compile(r"\n(?=[^\s>=-]|- )")
_FENCE = re.compile(r"[ \t]*+(?:(?:[-*+]|[0-9]{1,9}[.)]) +)*+(`{3,}+(?!.*`)|~{3,}+)(.*)")


def _unbroken(text: str) -> list[Stretch]:
    """Return the plugin code and fenced code, less the first character of each."""
    found = [(code.start(), code.end()) for code in PLUGIN_CODE.finditer(text)] if "%" in text else []
    for fence in ("```", "~~~"):
        if fence[0] in text:
            lines = re.finditer(f"{fence}.*", text)
            found += [(text.rfind("\n", 0, line.start()) + 1, 0) for line in lines]
    spans: list[Stretch] = []
    opened, done = None, 0
    for start, end in sorted(set(found)):
        if start < done:
            continue
        if end:
            done = end
            if not opened:
                spans.append((start + 1, end))
        elif line := _FENCE.match(text, start):
            if not opened:
                opened = line
            elif line[1].startswith(opened[1]) and not line[2].strip():
                spans.append((opened.start() + 1, line.end()))
                opened = None
    if opened:
        spans.append((opened.start() + 1, len(text) + 1))
    return spans


class Passages:
    """A text's passages and secrets.

    With `longest`, a longer passage is cut between its lines too, which keeps the styles of words but splits
    tables.
    """

    def __init__(self, text: str, longest: int = 0) -> None:
        self.secrets = secret_spans(text)
        self.hidden = hidden_spans(text, self.secrets)
        unbroken = _unbroken(text)
        # A secret that begins in the middle of a line, or in code, is painted but has no box.
        self.boxes = [
            (start, end)
            for start, end in self.secrets
            if text[start - 1 : start] in ("", "\n")
            and text[end : end + 1] in ("", "\n")
            and not (unbroken and (covers(unbroken, start) or covers(unbroken, end)))
        ]
        cuts = [match.end() for match in _FRESH_START.finditer(text)]
        if whole := sorted(unbroken if longest else unbroken + self.boxes):
            cuts = [cut for cut in cuts if not covers(whole, cut) and not covers(unbroken, cut)]
        edges = [edge for start, end in self.boxes for edge in (start, end + 1) if edge <= len(text)]
        self.starts = sorted({0, *cuts, *edges})
        if longest:
            self._cut_long_ones(text, longest, unbroken)
        self.texts = [text[start:end] for start, end in pairwise([*self.starts, len(text)])]

    def _cut_long_ones(self, text: str, longest: int, unbroken: list[Stretch]) -> None:
        for at, end in [span for span in pairwise([*self.starts, len(text)]) if span[1] - span[0] > longest]:
            while line := _PLAIN_LINE.search(text, at + longest, end):
                at = line.end()
                if not covers(unbroken, at):
                    self.starts.append(at)
        self.starts.sort()

    def split_spans(self, spans: list[Stretch]) -> list[tuple[Stretch, ...]]:
        """Return for each passage the spans that touch it, counted from its start and cut to just beyond it."""
        shares: list[tuple[Stretch, ...]] = [()] * len(self.starts)
        found: dict[int, list[Stretch]] = {}
        for start, end in spans:
            for index in range(bisect_right(self.starts, start) - 1, bisect_right(self.starts, end)):
                origin = self.starts[index]
                own = max(start - origin, -1), min(end - origin, len(self.texts[index]))
                found.setdefault(index, []).append(own)
        for index, own_spans in found.items():
            shares[index] = tuple(own_spans)
        return shares
