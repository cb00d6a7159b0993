"""Reading how many attacks someone makes in a turn, and which, from the words on their sheet."""

import re

from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.purposes import name_words

_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNTS = _WORDS | {str(n): n for n in _WORDS.values()} | {"once": 1, "twice": 2, "thrice": 3}
_COUNT = f"({'|'.join(_COUNTS)})"
_TOTAL = re.compile(rf"\b{_COUNT} (?:\w+ ){{0,3}}?attacks\b|\battacks? {_COUNT}\b")


def _times(sentence: str, attack: Action) -> int:
    """Count an attack in "two with its claws", "two claw attacks" or "claws twice"."""
    if not (words := name_words(attack.label.partition("(")[0])):
        return 0
    name = re.escape(" ".join(words).removesuffix("s"))
    found = re.search(
        rf"\b{_COUNT} (?:attacks? )?(?:with \w+ )?{name}s?\b|\b{name}s? (twice|thrice)\b", sentence
    )
    return _COUNTS[found[1] or found[2]] if found else 0


def read_routine(text: str, attacks: list[Action]) -> list[Action | None]:
    """Return the attacks that the first sentence about several names, or nothing if there is no such sentence."""
    for whole in re.split(r"[.!?]", text):
        sentence = " ".join(name_words(whole))
        named: list[Action | None] = [attack for attack in attacks for _ in range(_times(sentence, attack))]
        total = _COUNTS[found[1] or found[2]] if (found := _TOTAL.search(sentence)) else 0
        if " or " in sentence and total:  # It offers a choice, so what it names may add up to too many.
            return (named + [None] * total)[:total]
        if max(total, len(named)) > 1:
            return named + [None] * (total - len(named))
    return []
