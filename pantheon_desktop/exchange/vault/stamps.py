"""What an exported note says in order to come back as the same record."""

import re

from pantheon_desktop.markup.plugins import OPENING, PLUGIN_CODE

STAMP = "pantheon-id"
COPY, FOR_PLAYERS = "pantheon-copy", "players"  # what a players' note has in place of a stamp
OWN_KEYS = ("kind", "name", "aliases", "alias", "tags", "tag", "parent", "shared", STAMP, COPY)
ESCAPE = "field-"  # before the key of a field that has one of those names
_LIVE = re.compile(rf"{OPENING}%%(\n(?:[^%]++|%(?!%))*+)%%/plugin%%")


def unfold(text: str) -> str:
    """Put plugin code between two comments instead of inside one, so that Obsidian runs it again."""

    def live(fold: re.Match[str]) -> str:
        code = fold[0][len(OPENING) : -2]
        return f"{OPENING}%%{code}%%/plugin%%" if code.startswith("\n") else fold[0]

    return PLUGIN_CODE.sub(live, text)


def fold_again(text: str) -> str:
    """Undo `unfold`."""
    return _LIVE.sub(lambda live: f"{OPENING}{live[1]}%%", text)
