"""Whether following a link would tell players who is behind a name."""

import re
from collections.abc import Iterable

from pantheon_desktop.markup.links import link_to
from pantheon_desktop.model.text import name_key, searchable

_SHORTEST_TELLING_WORD = 4  # Shorter ones are mostly articles and the like.


def is_own_name(written: str, name: str) -> bool:
    """Return whether a link's target is this name, or what a link can hold of it."""
    return name_key(written) in (name_key(name), name_key(link_to(name, "", False).name))


def _spaced(text: str) -> str:
    return f" {' '.join(re.findall(r'[^\W_]+', searchable(text))) or text.strip()} "


def name_told(label: str, name: str, other_names: Iterable[str]) -> str:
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
        whole = _spaced(other)
        telling = (w for w in whole.split() if len(w) >= _SHORTEST_TELLING_WORD and f" {w} " not in own)
        is_used = whole in (words.replace(own, " ") if whole in own else words)
        if is_used or any(f" {word}" in words for word in telling):
            return other
    return ""
