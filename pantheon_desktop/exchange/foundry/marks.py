"""Foundry's own marks in a text: links to its documents, and inline rolls."""

import re

from pantheon_desktop.dice.notation import expression_length

ID = re.compile("[A-Za-z0-9]{16}")
_LABEL = r"(?:\{(?P<%s>[^{}]*)\})?"
REFERENCE = r"(?P<sort>(?:@|&amp;|&)[A-Za-z]++)\[(?P<target>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]" + _LABEL % "label"
ROLL = r"\[\[(?:/[a-z]++ )?(?P<formula>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]" + _LABEL % "roll_label"
_KINDS = {
    "Item": "item",
    "Actor": "creature",
    "RollTable": "table",
    "JournalEntry": "note",
    "JournalEntryPage": "note",
    "Scene": "place",
}
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")


def roll_words(match: re.Match[str]) -> str:
    """Return a roll's dice as we write them, or its words if they are no dice of ours."""
    formula = match["formula"].partition("#")[0].strip()
    tight = _FLAVOUR.sub("", formula).replace(" ", "")
    is_dice = "d" in tight.lower() and expression_length(tight) == len(tight)
    return tight if is_dice else match["roll_label"] or formula


def reference_words(match: re.Match[str]) -> str:
    """Return what a reader sees of a link."""
    *path, words = match["target"].partition("#")[0].split(".")
    if ID.fullmatch(words) and (path or match[0].startswith("@")):  # Only Foundry knows the name behind it.
        words = f"(unnamed {_KINDS.get(path[-1] if path else match['sort'][1:], 'thing')})"
    return match["label"] or words
