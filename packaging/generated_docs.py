"""The parts of the manual that are written from the program itself. `dev.py pictures` brings them up to date."""

import re

from pantheon_desktop.rules.rulebook import book
from pantheon_desktop.ui.core.commands import MENUS, REGISTRY
from pantheon_desktop.ui.help.reference_pages import OTHER_KEYS
from pantheon_desktop.ui.kit.keys import in_mac_spelling
from pantheon_desktop.ui.shell import features  # noqa: F401 - registers the commands
from tests.paths import DOCS

MARK = "<!-- The rest of this page is generated. -->\n"


def rulings(*names):
    ruled = (rule for name in names for rule in book(name).rules if rule.ruling)
    return "\n".join(f"- **{rule.title}.** " + re.sub(r"\s*\n\s*", " ", rule.text.strip()) for rule in ruled)


def commands():
    def table(heading, rows):
        lines = (f"| {text} | {keys} | {in_mac_spelling(mac_keys)} |" for text, keys, mac_keys in rows)
        return "\n".join([f"| {heading} | Windows and Linux | Mac |", "|---|---|---|", *lines])

    def both_keys(command):
        return (" or ".join(command.listed_keys(on_mac)) for on_mac in (False, True))

    parts = []
    for menu in MENUS:
        own = (c for c in REGISTRY.values() if c.menu.partition("/")[0] == menu)
        rows = ((" ▸ ".join([*c.menu.split("/")[1:], c.title]), *both_keys(c)) for c in own)
        parts.append(f"## {menu}\n\n{table('Command', rows)}")
    return "\n\n".join([*parts, "## On a page\n\n" + table("To", ((v, k, k) for k, v in OTHER_KEYS.items()))])


def pages():
    """Each page's path, and what it should hold."""
    tails = {
        "pantheon": rulings("pantheon", "world"),
        "agon": rulings("agon"),
        "gods": rulings("divine"),
        "shortcuts": commands(),
    }
    for name, tail in tails.items():
        path = DOCS / f"{name}.md"
        yield path, f"{path.read_text('utf-8').partition(MARK)[0]}{MARK}\n{tail}\n"


def write():
    for path, text in pages():
        path.write_text(text, "utf-8")
