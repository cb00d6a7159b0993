"""What this computer remembers of spelling: whether it is checked, and the words and dictionaries that were added."""

from pathlib import Path

from pantheon_desktop.ui.core import preferences


def is_on() -> bool:
    return not preferences.settings().value("spelling/off")


def turn(on: bool) -> None:
    preferences.settings().setValue("spelling/off", "" if on else "yes")


def added_words() -> set[str]:
    return set(preferences.strings("spelling/words"))


def keep_words(words: set[str]) -> None:
    preferences.settings().setValue("spelling/words", sorted(words))


def dictionary_folder() -> Path:
    return Path(preferences.settings().fileName()).with_name("dictionaries")
