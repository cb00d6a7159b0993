"""The adventure tables. Each entry is a card: several rows, written together so that they agree."""

import re
from collections.abc import Callable

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import split_words
from pantheon_desktop.rules.rulebook import Rulebook, setting

BOOK = "adventures"
_SLOT = re.compile(r"\{([a-z ]+)\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?][”’*]* |\n|[“>] ?|\*\*|^- |\n- )$")


class Way(Struct, frozen=True):
    """A way through a scene without a fight."""

    words: str
    approach: str = ""  # a neutral word, which each game turns into one of its rolls
    cost: str = ""


class Card(Struct, frozen=True):
    """One entry of a table, with its words by the name of each part."""

    name: str = ""
    words: dict[str, str] = {}
    ways: list[Way] = []

    def __getitem__(self, part: str) -> str:
        """Return a part's words, or nothing if the GM's own entry leaves it out."""
        return self.words.get(part, "")

    def list_of(self, part: str) -> list[str]:
        return split_words(self[part])

    def clashes_with(self, other: "Card") -> bool:
        return other.name in self.list_of("not with") or self.name in other.list_of("not with")


def _read(rows: list[Fields]) -> list[Card]:
    cards: list[Card] = []
    for row in rows:
        entry, part, words, roll, cost = (
            " ".join(str(row.get(key) or "").split()) for key in ("entry", "part", "name", "roll", "cost")
        )
        if entry and (not cards or entry != cards[-1].name):
            cards.append(Card(entry))
        if cards and words:
            if fold(part) == "way":
                cards[-1].ways.append(Way(words, fold(roll), cost))
            else:
                cards[-1].words[fold(part)] = words
    return cards


def deck(rules: Rulebook, table: str) -> list[Card]:
    """Return a table's cards. A row with no entry belongs to the one above it."""
    key = f"{BOOK}.{table}"
    return _read(rules.value(key)) or _read(setting(key).default)


def slots_in(text: str) -> list[str]:
    """List the roles that a text names, such as "town" for {town}."""
    return _SLOT.findall(text)


def fill(
    text: str, name_of: Callable[[str], str | None], dress: Callable[[str, str], str] | None = None
) -> str:
    """Put a name in each slot, with "The" in lower case inside a sentence. `dress` may make it a link."""

    def replacement(match: re.Match[str]) -> str:
        if (name := name_of(match[1])) is None:
            return match[0]
        if _SENTENCE_START.search(text[max(match.start() - 6, 0) : match.start()]):
            name = name[:1].upper() + name[1:] if name.startswith(("the ", "a ")) else name
        elif name.startswith("The "):
            name = f"t{name[1:]}"
        return dress(match[1], name) if dress else name

    return _SLOT.sub(replacement, text)
