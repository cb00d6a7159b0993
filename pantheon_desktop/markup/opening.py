"""How a text begins, for a line or two in a list."""

import re

from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.markup.secrets import without_secrets

_READ = 4000  # characters
NOT_PROSE = re.compile(r"[> ]*(?:#+ |\[!|\||---)")


def opening(text: str) -> str:
    """Return the start of a text as one line, without secrets, headings, tables or plugin code."""
    lines = without_secrets(without_code(text)[:_READ]).splitlines()
    return " ".join(filter(None, (flattened(line) for line in lines if not NOT_PROSE.match(line))))
