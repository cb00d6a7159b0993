"""What a tag, a type or a folder's name says that a note is. The words are in `kind_words.toml`."""

import re
from functools import cache, lru_cache

from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.text import fold
from pantheon_desktop.resource_files import read_toml

_SORTING_PREFIX = re.compile(r"(?i)\A[xz]+[\W_]+")  # as in "z_Templates"


@cache
def _words() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for language in read_toml("kind_words.toml").values():
        for meaning, words in language.items():
            found.setdefault(meaning, []).extend(map(fold, words))
    return found


@cache
def _meanings() -> dict[str, str]:
    return {title_key(word): key for key, words in _words().items() if key != "prep" for word in words}


@cache
def any_word(meaning: str) -> str:
    """Return a pattern for the words that have this meaning, in folded text."""
    return f"(?:{'|'.join(map(re.escape, _words()[meaning]))})"


def singulars(label: str) -> tuple[str, ...]:
    """Return the keys that "01 Deities" or "#NPCs" may have in the singular."""
    word = title_key(_SORTING_PREFIX.sub("", label)).lstrip("0123456789")
    return word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"


@lru_cache(maxsize=4096)
def meaning_of(label: str) -> str:
    """Return the key under which the label is listed, such as "place" or "hero", or ""."""
    return next(filter(None, map(_meanings().get, singulars(label))), "")


def rank(kind: str) -> int:
    """Order the kinds from the most telling. A kind of the GM's own comes before them all."""
    return [*_words()].index(kind) if kind in _words() else -1
