"""Where a word may be divided between two lines."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

SHORTEST_WORD = 7
_JOINT = re.compile(r"(?<=\w\w[-–—/])(?=\w\w)")
_LETTERS = re.compile(rf"[(“‘\"]*([a-z]{{{SHORTEST_WORD},30}})[.,;:!?)”’\"]*")
_ONLY_ENGLISH = frozenset(("the", "The", "and", "with", "that", "from", "you", "their", "his", "they"))


@cache
def _patterns() -> Any:
    import pyphen

    return pyphen.Pyphen(lang="en_US", left=3, right=3)


def is_english(words: Iterable[str]) -> bool:
    """Tell whether a paragraph is in the one language whose patterns ship with the program."""
    return not _ONLY_ENGLISH.isdisjoint(words)


def divisions(word: str, hyphenate: bool) -> Iterator[tuple[str, str]]:
    """Yield a word as a head and a tail, the longest head first.

    It divides after its own hyphens, dashes and strokes. A name is never hyphenated.
    """
    if not word.isalpha():
        for joint in reversed([*_JOINT.finditer(word)]):
            yield word[: joint.end()], word[joint.end() :]
    if hyphenate and (found := _LETTERS.fullmatch(word)):
        for position in reversed(_patterns().positions(found[1])):
            at = found.start(1) + position
            yield f"{word[:at]}-", word[at:]
