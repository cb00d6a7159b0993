"""Whether a heading, a label or a name in HTML says "for the GM alone". The words are in `secret_words.toml`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from pantheon_desktop.model.text import fold
from pantheon_desktop.resource_files import read_toml

LONGEST_LABEL = 120  # characters
_MOST_WORDS = 7  # in a label that names the GM; more make a sentence
_LONGEST_ENTRY = 6  # words
_WORD = re.compile(r"[^\W\d_]+")
_ASCII_LETTERS = bytes(code | 32 if bytes([code]).isalpha() else 32 for code in range(256))  # in lower case
_WIDE_PUNCTUATION = re.compile("[\u2000-\u2bff\U0001f000-\U0001faff]")
_NOT_WORDS = re.compile(
    r"<[^<>]*>|\[\[[^\[\]]*\]\]|\]\([^()]*\)|&\w+;|(?<=[0-9]) ?dm\W*$"
)  # "3 dm" is a length
_NUMBERING = re.compile(r"\A\W*+(?:[IVX]++|[A-Z][0-9]*+)[.)] (?!\w\.)")  # "IV." or "B2)", but not "G. M."
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")  # "DMEyesOnly", but not "DMs"
_PARTING = re.compile(r"[:,;/&+()\[\]|–—]| - ")

_WEAKEST_FIRST = ("filler", "topic", "doubtful", "hidden", "secret", "gm")
_NEEDS = {"doubtful": ("topic",), "players": ("negation", "telling")}  # beside them, to make a mark
SIGNS = "🔒🔐🤫"
_SIGN = re.compile(f"[{SIGNS}]")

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
    roles = {entry: role for role in _WEAKEST_FIRST for entry in _entries(role)}
    return roles | dict.fromkeys(_entries("everyday"), "other")


@cache
def _vocabulary(*roles: str) -> frozenset[str]:
    return frozenset(word for role in roles for entry in _entries(role) for word in entry)


@cache
def _secrecy_entries() -> dict[str, list[tuple[Words, str]]]:
    """Return the entries that can make a mark, with their roles, by their longest word."""
    entries = [(entry, role) for entry, role in _roles().items() if role not in ("filler", "topic", "other")]
    entries += [(entry, role) for role in ("likely", "players") for entry in _entries(role)]
    found: dict[str, list[tuple[Words, str]]] = {}
    for entry, role in entries:
        found.setdefault(max(entry, key=len), []).append((entry, role))
    return found


def _has_secrecy_entry(words: Sequence[str]) -> bool:
    """Tell whether all the words of some mark are among these, so that most labels are dismissed at once."""
    entries = _secrecy_entries()
    if entries.keys().isdisjoint(words):
        return False
    present = set(words)
    return any(
        present.issuperset(entry) and all(present & _vocabulary(other) for other in _NEEDS.get(role, ()))
        for word in present.intersection(entries)
        for entry, role in entries[word]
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


def _is_kept_from_players(words: Words) -> bool:
    """Tell whether the words say that players do not know something, or are not to be told it."""
    needed = ("players", *_NEEDS["players"])
    if not _vocabulary(*needed, "helping", "filler").issuperset(words):
        return False
    return not any(_vocabulary(role).isdisjoint(words) for role in needed)


def _is_wholly_a_mark(words: Words) -> bool:
    if _is_kept_from_players(words):
        return True
    if not _vocabulary(*_WEAKEST_FIRST).issuperset(words):
        return False
    roles = _roles_in(words)
    if "other" in roles:
        return False
    if "secret" in roles or "gm" in roles or roles == ["hidden"]:
        return True
    return "topic" in roles and ("doubtful" in roles or "hidden" in roles)


def _only_words(label: str) -> str:
    return _NOT_WORDS.sub(" ", _NUMBERING.sub("", label))


def _label_words(label: str) -> Words:
    """Return the label's words, or none if it cannot be a mark."""
    if len(label := _only_words(label)) > LONGEST_LABEL:
        return ()
    words = _words(label)
    return words if _has_secrecy_entry(words) else ()


def _phrases(label: str) -> list[Words]:
    phrases: list[list[str]] = []
    for part in _PARTING.split(_only_words(label)):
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


def has_sure_phrase(label: str) -> bool:
    """Tell whether one part of the label is a sure mark: "Secrets / Things to bring up later"."""
    return bool(_label_words(label)) and any(map(_is_wholly_a_mark, _phrases(label)))


@lru_cache(maxsize=8192)
def is_mark(label: str) -> bool:
    """Tell whether a heading or a label marks a secret. "The Secret Garden" merely holds the word."""
    if label.strip(" \t*_#").startswith(tuple(SIGNS)):
        return True
    if not (words := _label_words(label)):
        return False
    if tuple(word for word in words if word not in _vocabulary("filler")) in _entries("likely"):
        return True
    if _is_wholly_a_mark(words) or has_sure_phrase(label):
        return True
    if any(len(phrase) <= _MOST_WORDS and "gm" in _roles_in(phrase) for phrase in _phrases(label)):
        return True
    if len(words) > _MOST_WORDS or words[:2] in _entries("everyday"):
        return False
    is_someones = words[-2:-1] == ("s",) and words[-1:] in _entries("secret")
    return is_someones or any(words[:n] in _entries("leading") for n in (1, 2, 3))


def ends_in_secrets(title: str) -> bool:
    """Tell whether a heading or a name is like "Harbour secrets", and not like "Chamber of Secrets"."""
    words = _label_words(title)
    return words[-1:] in _entries("trailing") and _roles_in(words)[-2:-1] != ["filler"]


@lru_cache(maxsize=4096)
def is_marking_name(name: str) -> bool:
    """Tell whether a tag, a class or a callout's kind marks a secret: `gm-only`, `md-spoiler-text`, `gmNotes`."""
    if (name.lower(),) in _entries("name"):
        return True
    words = _label_words(_HUMP.sub(" ", name))
    if {"not", "no", "non", "revealed"}.intersection(words):
        return _is_wholly_a_mark(words)
    return _is_wholly_a_mark(words) or not {"secret", "gm"}.isdisjoint(_roles_in(words))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """Tell whether a page's, a file's or a folder's name keeps it from players: "Secrets", "Session 3 DM notes"."""
    if not may_hold_a_mark(name := _HUMP.sub(" ", name)):
        return False
    if is_sure_mark(name) or is_warning(name) or ends_in_secrets(name):
        return True
    return is_mark(name) and names_the_gm(name)


@lru_cache(maxsize=4096)
def is_warning(label: str) -> bool:
    """Tell whether a part of the label tells players to keep out: "GM eyes only", but not "GM notes"."""
    label = _HUMP.sub(" ", label)
    phrases = _phrases(label) if _label_words(label) else []
    return any(_is_wholly_a_mark(words) and not _vocabulary("warning").isdisjoint(words) for words in phrases)


def speaks_of_the_whole(line: str) -> bool:
    """Tell whether the line says "this document" or the like."""
    return not _entries("whole").isdisjoint(pairwise(_words(line)))


def warns_of_the_whole(sentence: str) -> bool:
    """Tell whether the sentence says no more than "This page is for the GM only"."""
    words = _words(sentence)
    return (
        words[:2] in _entries("whole") and words[2:3] in _entries("being") and is_warning(" ".join(words[3:]))
    )


def ends_in_a_mark(label: str) -> bool:
    """Tell whether its last word is still a mark beside those before it, as that of "los PJ" is not."""
    return _roles_in(_words(label))[-1:] != ["other"]


def is_for_the_gm(audience: str) -> bool:
    """Tell whether the answer to "who may see this?" is the GM. There, "Keeper" can mean nobody else."""
    return is_sure_mark(audience) or (not is_yes(audience) and is_sure_mark(f"{audience} only"))


def secret_tag(tags: Iterable[str]) -> str:
    """Return the first tag that keeps a whole record from players, such as `gm-only` or `npc/secret`, or ""."""
    return next((tag for tag in tags if any(map(is_sure_mark, tag.split("/")))), "")


def speaks_of_the_gm(label: str) -> bool:
    """Tell whether a sentence that ends by naming the GM is about them, as "Sam took over as the GM" is."""
    words = [word for word in _label_words(label) if word not in _vocabulary("article")]
    if not {"topic", "secret", "hidden"}.isdisjoint(_roles_in(tuple(words))):
        return False
    tails = (words[at + 1 :] for at, word in enumerate(words) if at and word in _vocabulary("mentioning"))
    return any(tuple(tail) in _entries("gm") for tail in tails)


def names_the_gm(label: str) -> bool:
    return "gm" in _roles_in(_label_words(label))


def is_filler(word: str) -> bool:
    return fold(word) in _vocabulary("filler")


def is_listed(text: str, role: str) -> bool:
    return _words(text) in _entries(role)


@lru_cache(maxsize=4096)
def edge_of(marker: str) -> str:
    """Tell what a marker is to a secret region: its "opening", its "closing", a bare "label", or "" for nothing."""
    words = _label_words(marker)
    for edge in ("opening", "closing"):
        rest = tuple(word for word in words if word not in _vocabulary(edge, "position"))
        if not _vocabulary(edge).isdisjoint(words) and _is_wholly_a_mark(rest):
            return edge
    if not _is_wholly_a_mark(words):
        return ""
    return "closing" if re.match(r"\s*/\w", marker) else "label"


def is_yes(cell: str) -> bool:
    return fold(cell) in map(fold, _listed("yes"))


def may_hold_a_mark(line: str) -> bool:
    """Tell quickly whether the line has any word of secrecy at all."""
    if not line.isascii():
        if _SIGN.search(line):
            return True
        line = _WIDE_PUNCTUATION.sub(" ", line)
    words = line.encode().translate(_ASCII_LETTERS).decode().split() if line.isascii() else _words(line)
    return _has_secrecy_entry(words)
