"""A query's words, as the full-text index takes them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from pantheon_desktop.markup.query import Term, Words
from pantheon_desktop.model.text import fold, joined_words, searchable

FINDS = "SELECT rowid FROM text_search WHERE text_search MATCH ?"  # the numbers of the records
MOST_WORDS = 24
_LETTER = re.compile(r"[^\W_]")


class WordSearch(Struct):
    """Words and phrases that must all be found."""

    terms: list[tuple[str, bool]] = []  # folded words, and whether the last may be only a beginning

    def long_words(self) -> list[str]:
        """Return the words that are long enough to be matched loosely."""
        return [text for text, open_ended in self.terms if open_ended and len(text) > 3 and text.isalnum()]

    def expression(self, spellings: dict[str, list[str]] | None = None) -> str:
        """Return the FTS expression. Every term is quoted, so nothing that the GM types is FTS syntax."""

        def options(text: str, open_ended: bool) -> str:
            others = list((spellings or {}).get(text, ()))
            if " " not in text and (joined := joined_words(text)):
                others.append(joined)
            quoted = [f'"{word}"' for word in (text, *others)]
            return f"({quoted[0]}{'*' if open_ended else ''}{''.join(f' OR {word}' for word in quoted[1:])})"

        return " AND ".join(options(*term) for term in self.terms)


def word_search(terms: Iterable[Term]) -> WordSearch:
    """Gather the plain words among these terms. Mere punctuation is left out."""
    folded = ((fold(term.text), term.closed) for term in terms if isinstance(term, Words))
    found = [
        (searchable(text).replace('"', " ").replace("\0", " ").strip(), not closed)
        for text, closed in folded
        if _LETTER.search(text)
    ]
    return WordSearch(found[:MOST_WORDS])
