"""Telling what a roll in dice notation is for, from its name and its dice, where the sheet does not say."""

import re
from functools import cache

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.text import fold
from pantheon_desktop.resource_files import read_toml

# Dice that decide whether something succeeds, and never how much it hurts.
_DECIDING_DICE = re.compile(r"(?<![a-z])[0-9]*d(?:20|100|66|%|f)(?![0-9])")


@cache
def _pattern(group: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(read_toml('roll_words.toml')[group])})s?\b")


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def guess_purpose(name: str, dice: str, among_attacks: bool) -> Purpose:
    """Guess what a roll is for, and in doubt choose what harms nobody.

    `among_attacks` is true of a row in a list of attacks.
    """
    words, dice = " ".join(name_words(name)), dice.lower()

    def says(group: str) -> bool:
        return _pattern(group).search(words) is not None

    # "Fireball damage, save for half" is damage, and "Damage resistance" is not.
    is_test = _pattern("test").search(" ".join(name_words(re.split(r"[(,;]", name)[0]))) is not None
    armed = among_attacks and says("weapon")
    if says("to_hit"):
        return "attack"
    if _DECIDING_DICE.search(dice):
        return "attack" if (says("attack") or armed) and not is_test else "test"
    if says("care"):
        return "test" if is_test else "care"
    if says("damage") and (not is_test or says("attack")):
        return "damage"
    if is_test:
        return "test"
    if says("attack"):
        return "attack"
    if says("harmless"):
        return "test"
    harmful = says("harmful") or _pattern("damage").search(dice)  # as in "1d8 + Damage bonus"
    return "damage" if armed or (among_attacks and harmful) else "test"
