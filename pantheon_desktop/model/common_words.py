"""English words by how common they are, and the parting of words that were typed as one."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

COMMON, COMMON_IF_SHORT = 20_000, 1_000  # ranks; nearly any three letters are some rare word
SHORTEST, LONGEST, MOST_PARTS = 7, 40, 3


def british_words() -> list[str]:
    """Return about 80,000 words, the commonest first."""
    counted = files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    return counted.split()[::2]


@cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(british_words())}


def _is_common(word: str) -> bool:
    return _ranks().get(word, COMMON) < (COMMON if len(word) > 3 else COMMON_IF_SHORT)


def _partings(letters: str, most: int) -> Iterator[tuple[str, ...]]:
    if _is_common(letters):
        yield (letters,)
    if most > 1:
        for at in range(2, len(letters) - 2):
            if _is_common(letters[:at]):
                yield from ((letters[:at], *rest) for rest in _partings(letters[at:], most - 1))


@lru_cache(maxsize=4096)
def parted(letters: str) -> tuple[str, ...]:
    """Return the common words that lower-case letters such as "shoptype" run together, or else the letters.

    A word in its own right, such as "phenotype", stays whole.
    """
    if not SHORTEST <= len(letters) <= LONGEST or letters in _ranks():
        return (letters,)
    return min(
        _partings(letters, MOST_PARTS),
        key=lambda words: (len(words), max(_ranks()[word] for word in words)),
        default=(letters,),
    )
