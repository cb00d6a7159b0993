"""Whether a heading, a label or a name in HTML says "for the GM alone". The words are in `secret_words.toml`."""

import re
from functools import cache, lru_cache

from pantheon_desktop.model.text import fold
from pantheon_desktop.resource_files import read_toml

LONGEST_LABEL = 120  # characters
_MOST_WORDS = 7  # in a label that names the GM; more make a sentence
_LONGEST_ENTRY = 6  # words
_WORD = re.compile(r"[^\W\d_]+")
_ASCII_LETTERS = bytes(code | 32 if bytes([code]).isalpha() else 32 for code in range(256))  # in lower case
_WIDE_PUNCTUATION = re.compile("[\u2000-\u2bff\U0001f000-\U0001faff]")
_NOT_WORDS = re.compile(r"<[^<>]*>|\[\[[^\[\]]*\]\]|\]\([^()]*\)|&\w+;")
_PARTING = re.compile(r"[:,;/&+()\[\]|–—]| - ")

Words = tuple[str, ...]


def _words(text: str) -> Words:
    return tuple(_WORD.findall(fold(text)))


@cache
def _listed(role: str) -> list[str]:
    return [entry for language in _languages() for entry in language.get(role, ())]


@cache
def _languages() -> list[dict[str, list[str]]]:
    return list(read_toml("secret_words.toml").values())


@cache
def _entries(role: str) -> frozenset[Words]:
    return frozenset(map(_words, _listed(role)))


@cache
def _roles() -> dict[Words, str]:
    weakest_first = ("filler", "topic", "doubtful", "hidden", "secret", "gm")
    return {entry: role for role in weakest_first for entry in _entries(role)}


@cache
def _telling_words() -> frozenset[str]:
    """Return one word of each entry that can make a mark, so that most labels are dismissed at once."""
    return frozenset(
        max(entry, key=len) for entry, role in _roles().items() if role not in ("filler", "topic")
    )


def _roles_in(words: Words) -> list[str]:
    """Return the role of each entry among the words, longest match first, and "other" for the rest."""
    roles, at = [], 0
    while at < len(words):
        lengths = range(min(_LONGEST_ENTRY, len(words) - at), 1, -1)
        length = next((n for n in lengths if words[at : at + n] in _roles()), 1)
        roles.append(_roles().get(words[at : at + length], "other"))
        at += length
    return roles


def _is_wholly_a_mark(words: Words) -> bool:
    roles = _roles_in(words)
    if "other" in roles:
        return False
    if "secret" in roles or "gm" in roles or roles == ["hidden"]:
        return True
    return "topic" in roles and ("doubtful" in roles or "hidden" in roles)


def _label_words(label: str) -> Words:
    """Return the label's words, or none if it cannot be a mark."""
    if len(label := _NOT_WORDS.sub(" ", label)) > LONGEST_LABEL:
        return ()
    words = _words(label)
    return () if _telling_words().isdisjoint(words) else words


def _phrases(label: str) -> list[Words]:
    phrases: list[list[str]] = []
    for part in _PARTING.split(_NOT_WORDS.sub(" ", label)):
        phrases.append([])
        for word in _words(part):
            if (word,) in _entries("joining"):
                phrases.append([])
            else:
                phrases[-1].append(word)
    return [tuple(phrase) for phrase in phrases if phrase]


@lru_cache(maxsize=8192)
def is_sure_mark(label: str) -> bool:
    """Tell whether the label says nothing but that something is secret: "GM only", "Hidden knowledge"."""
    return _is_wholly_a_mark(_label_words(label))


@lru_cache(maxsize=8192)
def is_mark(label: str) -> bool:
    """Tell whether a heading or a label marks a secret. "The Secret Garden" merely holds the word."""
    if not (words := _label_words(label)):
        return False
    phrases = _phrases(label)
    if _is_wholly_a_mark(words) or any(map(_is_wholly_a_mark, phrases)):
        return True
    if any(len(phrase) <= _MOST_WORDS and "gm" in _roles_in(phrase) for phrase in phrases):
        return True
    if len(words) > _MOST_WORDS:
        return False
    is_someones = words[-2:-1] == ("s",) and words[-1:] in _entries("secret")
    return is_someones or words[:1] in _entries("leading") or words[:2] in _entries("leading")


@lru_cache(maxsize=4096)
def is_marking_name(name: str) -> bool:
    """Tell whether a tag, a class or a callout's kind marks a secret: `gm-only`, `md-spoiler-text`, `gmNotes`."""
    if (name.lower(),) in _entries("name"):
        return True
    words = _label_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    if {"not", "no", "non", "revealed"}.intersection(words):
        return _is_wholly_a_mark(words)
    return _is_wholly_a_mark(words) or not {"secret", "gm"}.isdisjoint(_roles_in(words))


def names_the_gm(label: str) -> bool:
    return "gm" in _roles_in(_label_words(label))


def is_yes(cell: str) -> bool:
    return fold(cell) in map(fold, _listed("yes"))


def may_hold_a_mark(line: str) -> bool:
    """Tell quickly whether the line has any word of secrecy at all."""
    if not line.isascii():
        line = _WIDE_PUNCTUATION.sub(" ", line)
    words = line.encode().translate(_ASCII_LETTERS).decode().split() if line.isascii() else _words(line)
    return not _telling_words().isdisjoint(words)
