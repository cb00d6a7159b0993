"""Every ruling, marked apart from the games' own rules, with what the campaign may change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QLayout, QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.rules.contract import Badge
from pantheon_desktop.rules.rulebook import Rule, book, setting
from pantheon_desktop.rules.systems import book_names, game_for
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption
from pantheon_desktop.ui.sheet.badges import Badges
from pantheon_desktop.ui.sheet.form import Editor, editor_for
from pantheon_desktop.ui.text.html import markdown_html

BOOKS_ACROSS = 4  # More would not fit a small window.


def book_tabs(owner: QWidget, system_id: str, show: Callable[[], None]) -> tuple[QButtonGroup, QLayout]:
    """Return a group of buttons, one for each book, with that of the campaign's game pressed."""
    group, buttons = QButtonGroup(owner), []
    for at, name in enumerate(book_names()):
        buttons.append(button := Button(book(name).title, show))
        button.setCheckable(True)
        button.setChecked(name == (game_for(system_id).book or "divine"))
        group.addButton(button, at)
    lines = (buttons[at : at + BOOKS_ACROSS] for at in range(0, len(buttons), BOOKS_ACROSS))
    return group, column(*(row(*line, STRETCH) for line in lines))


class _RulesBinding(Binding):
    """Shows the ruling wherever the campaign has no rule of its own."""

    def value(self, field: Field) -> Any:
        return self.campaign.rules.value(field.key)

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        super().save(field, None if value == field.default else value, typing)


class _Setting(QWidget):
    """The editor of one house rule, with a Reset button. A table stays folded until it is wanted."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        self._binding, self.field = binding, field
        self.editor: Editor | None = None
        self.reset = Button("House rule · Reset", partial(binding.set, field, None), "gm")
        self._line = row(Label(field.title, "strong"), spacing=12)
        self._body = column(self._line, spacing=2)
        self.setLayout(self._body)
        if field.type == "table":
            self.unfold = Button("", self._toggle, "link")
            put(self._line, self.unfold, STRETCH, self.reset)
            return
        self.editor = editor_for(binding, field)
        if field.type == "words":
            put(self._line, self.editor, self.reset)
        else:
            self.editor.setFixedWidth(130 if field.choices else 60)
            put(self._line, self.editor, STRETCH, self.reset)

    def _toggle(self) -> None:
        if self.editor is None:
            self.editor = editor_for(self._binding, self.field)
            put(self._body, self.editor)
            self.editor.show()
        else:
            self.editor.setVisible(self.editor.isHidden())
        self.display()

    def display(self) -> None:
        self.reset.setVisible(self._binding.stored(self.field) is not None)
        if self.editor:
            self.editor.display()
        if self.field.type == "table":
            folded = self.editor is None or self.editor.isHidden()
            self.unfold.setText(
                f"Show and edit the {len(self._binding.value(self.field))} rows"
                if folded
                else "Fold the list"
            )


class HouseRulesPage(ScrollingPage):
    """The page that lists each book's rulings and edits the house rules."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._binding = _RulesBinding(bridge, self.campaign.settings_record)
        self.settings: dict[str, _Setting] = {}
        self.books, buttons = book_tabs(self, self.campaign.system_id, self._show_book)
        self._cards = column(spacing=10)
        about = "Where a game is silent or unclear, we made a ruling. Your changes are kept in this campaign."
        put(
            self.scroll_area.body,
            Label("House rules", "title"),
            Label(about, ink="muted", wrap=True),
            buttons,
            self._cards,
            STRETCH,
        )
        self._show_book()

    def _show_book(self) -> None:
        if not self.bridge.flush():
            return
        clear(self._cards)
        self.settings.clear()
        name, topic = book_names()[self.books.checkedId()], ""
        for rule in book(name).rules:
            if rule.ruling or rule.settings:
                if rule.topic != topic:
                    put(self._cards, caption(topic := rule.topic))
                put(self._cards, self._card(name, rule))
        self.display("")

    def _card(self, book_name: str, rule: Rule) -> Card:
        card, badges, text = Card("" if rule.ruling else "window"), Badges(), Label(wrap=True)
        badges.show_badges([Badge("Our ruling", "mixed") if rule.ruling else Badge("The game’s own rule")])
        text.setTextFormat(Qt.TextFormat.RichText)
        text.setText(markdown_html(rule.text))
        card.body.setSpacing(6)
        put(card.body, row(Label(rule.title, "heading"), STRETCH, badges), text)
        for key in (f"{book_name}.{field.key}" for field in rule.settings):
            self.settings[key] = _Setting(self._binding, setting(key))
            put(card.body, self.settings[key])
        return card

    def display(self, name: str) -> None:
        self._binding.bind(self.campaign.settings_record)
        for part in self.settings.values():
            part.display()

    def refresh(self, changes: ChangeSet) -> None:
        if SETTINGS_ID in changes.keys:
            self.display("")
