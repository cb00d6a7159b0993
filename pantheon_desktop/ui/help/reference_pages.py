"""Help pages, generated from the rulebook and the command registry."""

from PySide6.QtWidgets import QTextBrowser

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.rulebook import Rulebook, book, setting
from pantheon_desktop.rules.systems import book_names
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.help.house_rules_page import book_tabs
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import SERIF, colours
from pantheon_desktop.ui.kit.widgets import Label, escape
from pantheon_desktop.ui.text.html import markdown_html, table_html

OTHER_KEYS = {
    "0 to 9, on a rating": "Set it, and move to the next",
    "Enter, on a rating": "Load its roll",
    "Down, in a field": "Show the choices",
    "Delete, in a list": "Remove the row",
    "F2 or Ctrl+I, on a pin or a relation": "Change it",
    "F11 or F, on the player screen": "Fill the screen, or stop filling it",
    "[[, in a text": "Link to a record",
    "Ctrl+Enter, on a link": "Follow it",
    "Tab and Shift+Tab, in a text’s list or table": "Nest the item, or move between cells",
    "Esc, in a text": "Leave it",
    "Ctrl+Shift+V, in a text": "Paste plain text",
    "Ctrl+Enter, on a control that shares, reveals or trashes": "Press it",
    "Ctrl+click, or the middle button": "Open in a new tab",
}


def _setting_html(key: str, rules: Rulebook) -> str:
    field, value = setting(key), rules.value(key)
    title = f"<b>{escape(field.title)}</b>"
    if key in rules.house_rules:
        title += " (house rule)"
    if field.type != "table":
        return f"<p>{title}: {escape(show_value(value))}</p>"
    cells = [[escape(show_value(row.get(column.key))) for column in field.columns] for row in value]
    return f"<p>{title}</p>{table_html([escape(column.title) for column in field.columns], cells)}"


def book_html(name: str, rules: Rulebook) -> str:
    """Return a book of rules as HTML, with the campaign's house rules in place."""
    parts, topic = [f"<p><i>{escape(book(name).credit)}</i></p>"], ""
    badge = f' <span style="font-size: 12px; font-weight: normal; color: {colours["mixed"].name()}">our ruling</span>'
    for rule in book(name).rules:
        if rule.topic != topic:
            parts.append(f"<h1 style=\"font-family: '{SERIF}'\">{escape(topic := rule.topic)}</h1>")
        parts += [f"<h3>{escape(rule.title)}{badge if rule.ruling else ''}</h3>", markdown_html(rule.text)]
        parts += [_setting_html(f"{name}.{field.key}", rules) for field in rule.settings]
    return "".join(parts)


class ReadingPage(Page):
    """The base of the help pages, which are read-only text."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Help")
        unframe(self.text)
        self.text.setOpenLinks(False)


class ReferencePage(ReadingPage):
    """Shows the rules, a book at a time."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.books, buttons = book_tabs(self, self.campaign.system_id, lambda: self.display(""))
        self._shown = ""
        self.setLayout(
            column(
                Label("Rules reference", "title"),
                buttons,
                self.text,
                spacing=10,
                margins=(26, 18, 6, 0),
            )
        )

    def display(self, name: str) -> None:
        if (html := book_html(book_names()[self.books.checkedId()], self.campaign.rules)) != self._shown:
            self._shown = html
            self.text.setHtml(html)

    def refresh(self, changes: ChangeSet) -> None:
        if SETTINGS_ID in changes.keys:
            self.display("")


class ShortcutsPage(ReadingPage):
    """Lists the keyboard shortcuts."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        keys = {c.all_shown_keys: c.title for c in REGISTRY.values() if c.keys}
        keys |= {in_local_spelling(other): effect for other, effect in OTHER_KEYS.items()}
        self.text.setHtml(
            table_html(["Keys", "What they do"], [[escape(k), escape(v)] for k, v in keys.items()])
        )
        self.setLayout(column(Label("Shortcuts", "title"), self.text, spacing=10, margins=(26, 18, 6, 0)))
