"""A note's properties: the values of its front matter, found however their titles are spelt."""

import re
from collections.abc import Mapping
from typing import Any

from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.fields.values import clean_tags
from pantheon_desktop.model.values import show_value, split_words

KIND_KEYS = ("kind", "type", "category", "notetype")


def words_in(value: object) -> list[str]:
    if isinstance(value, list):
        return [show_value(item) for item in value if item not in (None, "")]
    return split_words(show_value(value))


def tags_in(value: object) -> list[str]:
    return clean_tags(words_in(re.sub(r"\s+", ",", value) if isinstance(value, str) else value))


class Properties(dict[str, Any]):
    """A note's values by their titles. Those that have been dealt with are taken out."""

    def __init__(self, values: Mapping[str, Any], is_exported: bool = False) -> None:
        super().__init__(values)
        self.titles = {title_key(title): title for title in reversed([*values])}  # as they were at first
        self._is_exported = is_exported

    def called(self, word: str) -> Any:
        """Return the value whose title has these letters, or None."""
        return self.get(self.titles.get(word, ""))

    def take(self, *words: str) -> Any:
        """Remove and return the first of these that is here. In an export, only the very title counts."""
        titles = (word if self._is_exported else self.titles.get(word, word) for word in words)
        return next((self.pop(title) for title in titles if title in self), None)

    def types(self) -> list[str]:
        return [word for key in KIND_KEYS for word in words_in(self.called(key))]
