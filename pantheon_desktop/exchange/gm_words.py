"""Headings and labels by which GMs mark what is theirs alone. When in doubt, it is."""

import re
from functools import lru_cache

_GM = r"(?:gm|dm|game ?master|dungeon ?master)"
_FOR_THE_GM = re.compile(
    rf"\b(?:{_GM}s?|secrets|spoilers?|behind the (?:screen|scenes|curtain)|not for (?:the )?players)\b"
    r"|\b(?:keeper|referee|judge|storyteller|narrator|private|hidden)"
    r"(?:['’]?s)?[ -](?:notes?|only|info\w*|truths?|agenda)\b"
    r"|^\W*(?:secret|private|hidden)\W*$",
    re.IGNORECASE,
)
_ANY_WORD = re.compile(
    "gm|dm|master|secret|spoiler|behind|not for|keeper|referee|judge|story|narra|private|hidden"
)
_SECRET_WORD = re.compile(r"\bsecret\b", re.IGNORECASE)
# A line that is all bold or ends in a colon heads what follows. With words after it, it labels one paragraph.
_LABEL = re.compile(
    r"(?m)^[> \t]*+(?:[-*+] )?(?:#{1,6} (.{1,80})|[*_]{1,3}([^*_\n]{1,60})[*_]{1,3}:?"
    r"|([^\n:.]{1,40}):|#{1,6}(\w.{0,40}))(.*)"
)


@lru_cache(maxsize=4096)
def is_for_the_gm(title: str) -> bool:
    return _FOR_THE_GM.search(title.replace("_", " ")) is not None


def hints_at_a_secret(title: str) -> bool:
    return is_for_the_gm(title) or _SECRET_WORD.search(title) is not None


def secret_label(text: str, start: int = 0) -> re.Match[str] | None:
    if not _ANY_WORD.search(text[start:].lower()):
        return None
    for label in _LABEL.finditer(text, start):
        words = label[1] or label[2] or label[3] or label[4]
        is_label = not label[5].strip() or ":" in text[label.start() : label.start(5)]
        is_short = len(words.split()) <= 6 and not words.endswith((".", "”", '"'))
        if label[3] and label[5].strip():  # Only its first words tell a label from a sentence with a colon.
            words = " ".join(words.split()[:2])
        if is_label and is_short and (is_for_the_gm(words) or re.match(r"(?i)\W*secret\b", words)):
            return label
    return None
