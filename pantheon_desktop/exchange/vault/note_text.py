"""Hiding and tidying a note's text. It needs nothing of the import, so a second process can do it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pantheon_desktop.exchange.pipeline.texts.dataview import remarks_on
from pantheon_desktop.exchange.pipeline.texts.tidying import hide_and_tidy
from pantheon_desktop.markup.foreign.hiding import HiddenText, hide_marks
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.values import show_value


def shown_value(stem: str, values: Mapping[str, Any], key: str) -> str:
    """Return what a plugin showed for one of a note's values, without its secrets."""
    value = stem if key in ("file.name", "file.link") else values.get(key)
    text = hide_marks(show_value(value), inline=True).text
    return " ".join(without_secrets(text).split())


def tidy_note(body: str, name: str, stem: str, values: Mapping[str, Any]) -> tuple[HiddenText, list[str]]:
    """Return the text of a note that Pantheon did not write, and the remarks on its Dataview queries."""
    hidden = hide_and_tidy(body, name, partial(shown_value, stem, values))
    return hidden, [*remarks_on(hidden.text)]
