"""Comparing and wording text."""

import re
import unicodedata
from collections.abc import Sequence

# Those of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]")
# Scripts that put no spaces between words: Thai, Lao, Burmese, Khmer, kana and Han.
# It is slow to compile and seldom needed, so `re` compiles it on first use.
_UNSPACED = "([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003134f])"
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_DIGITS = re.compile(r"[0-9]+")
# A mark inside a word, which people leave out when they search: O'Brien, half-elf, 1,000.
_JOINER = re.compile(r"['‐,-](?:(?<=\w[^,])(?=\w)|(?<=[0-9],)(?=[0-9]{3}))")
_LIGATURES = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "’": "'"}
)


def name_key(text: str) -> str:
    """Return the key by which names are compared. It ignores case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def _fold_run(run: re.Match[str]) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", run[0]).casefold())
    return unicodedata.normalize("NFC", bare.translate(_LIGATURES))


def fold(text: str) -> str:
    """Return a key for filtering and sorting, which ignores case, spacing and accents."""
    return " ".join((text if text.isascii() else _NON_ASCII.sub(_fold_run, text)).lower().split())


def key_of(label: str) -> str:
    """Return the key of a field with this label: "Social Skills" is `social_skills`."""
    return re.sub(r"[\W_]+", "_", fold(label)).strip("_")


def searchable(text: str) -> str:
    """Fold text for search. Each character of an unspaced script becomes a word, so that any run of them is found."""
    if text.isascii():
        return text.lower()
    return _NON_ASCII.sub(lambda run: re.sub(_UNSPACED, r" \1 ", _fold_run(run)), text).lower()


def joined_words(folded: str) -> str:
    """Return the words that hold an apostrophe, a hyphen or a thousands mark, each written without it."""
    marked, count = _JOINER.subn("\0", folded)
    words = [word.replace("\0", "") for word in marked.split() if "\0" in word] if count else []
    return " ".join(dict.fromkeys(words))


def sort_key(text: str) -> str:
    """Return a key that sorts 'Scene 2' before 'Scene 10'."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(8), fold(text))


def signed(number: int) -> str:
    """Format a number with a plus or a true minus sign."""
    return f"{number:+}".replace("-", "−")


def counted(number: int, singular: str, plural: str = "") -> str:
    """Format a number with its noun: '1 die', '2 dice'."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(words: Sequence[str], most: int = 12, last: str = "and") -> str:
    """Join words as 'A, B and C', cut short after `most` of them."""
    words = [*words[:most], f"{len(words) - most:,} more"] if len(words) > most + 1 else words
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def spaced(name: str) -> str:
    """Part the words of a name such as "OldMill" or "old_mill". "McAdam" and "MacAdam" stay whole."""
    return re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=[^\W_])_+(?=[^\W_])", " ", name)


def shortened(text: str, length: int) -> str:
    """Cut between words, if it is too long."""
    return text if len(text) <= length else text[:length].rpartition(" ")[0].rstrip(" ,;:.·") + "…"


def common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Return how many characters, or words, two texts share at the start, and then at the end."""

    def shared_start(first: Sequence[str], second: Sequence[str]) -> int:
        low, high = 0, min(len(first), len(second))
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle - 1)
        return low

    start = shared_start(old, new)
    return start, shared_start(old[start:][::-1], new[start:][::-1])
