"""Lists and embeds as Qt rich text."""

from pantheon_desktop.campaign.live.texts import LiveTexts
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.live import embedded_link
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import escape
from pantheon_desktop.ui.text.html import borrowed_html, coloured, piece_address

MOST_ROWS = 300  # Qt lays out a whole table at once.


def embed_caption(binding: Binding, link: Link) -> tuple[str, bool]:
    """Return the words above an embed, and whether its record is kept from players."""
    target = LiveTexts(binding.campaign.read).target(binding.record, link)
    if target and (file := file_of(target)):
        return f"Attached file · {file.about}", not target.shared
    words = " › ".join(filter(None, (target.title if target else link.name, link.heading.lstrip("^"))))
    return words, bool(target and not target.shared)


def embedded_html(binding: Binding, source: str) -> str:
    text = LiveTexts(binding.campaign.read, MOST_ROWS).contents(binding.record, source)
    return borrowed_html(text) or coloured("Nothing is written there yet.", "muted")


def live_html(binding: Binding, source: str) -> str:
    """Return what a live line shows in the reading view."""
    if (link := embedded_link(source)) is None:
        return borrowed_html(LiveTexts(binding.campaign.read, MOST_ROWS).contents(binding.record, source))
    words, is_hidden = embed_caption(binding, link)
    caption = f'<a href="{piece_address(source[1:])}">{coloured(escape(words), "accent", 12)}</a>'
    caption += coloured(" · GM only", "gm", 12) if is_hidden else ""
    bar = f'<td width="2" bgcolor="{colours["gm" if is_hidden else "line"].name()}"></td>'
    cell = f'<td style="padding: 2px 12px">{caption}{embedded_html(binding, source)}</td>'
    return f'<table width="100%" cellspacing="0" cellpadding="0" style="margin: 8px 0"><tr>{bar}{cell}</tr></table>'
