"""Whether following a link would tell players who is behind a name."""

import re
from collections.abc import Iterable

from pantheon_desktop.markup.links import Link, link_to
from pantheon_desktop.model.text import name_key, searchable

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_DISTINCTIVE_WORD = 4  # Shorter ones are mostly articles and the like.


def is_own_name(written: str, name: str) -> bool:
    """Return whether a link's target is this name, or what a link can hold of it."""
    return name_key(written) in (name_key(name), name_key(link_to(name, "", False).name))


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(searchable(text))) or text.strip()} "


def other_name_used(label: str, name: str, other_names: Iterable[str]) -> str:
    """Return the other name of a record that a link's label uses, in whole or in part, if any.

    "The Mask's", "Mask" and "the masked man" all use "The Mask".
    """
    if not label:
        return ""
    own = _spaced(name)
    words = _spaced(label)
    if words == own:
        return ""
    for other in filter(str.strip, other_names):
        if (whole := _spaced(other)) == own:
            continue
        distinctive = (
            w for w in whole.split() if len(w) >= _SHORTEST_DISTINCTIVE_WORD and f" {w} " not in own
        )
        is_used = whole in (words.replace(own, " ") if whole in own else words)
        if is_used or any(f" {word}" in words for word in distinctive):
            return other
    return ""


def by_other_name(link: Link, other_name: str) -> Link:
    """Return the link as if written by that name, so that it is plain words to players with no history to ask."""
    name = link_to(other_name, "", False).name
    return Link(name, link.short_id, link.heading, "" if link.words == name else link.words)
