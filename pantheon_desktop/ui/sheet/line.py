"""One line of a sheet that can be typed in: text, a number, a choice, some words or a reference."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import QCoreApplication, QModelIndex, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
)

from pantheon_desktop.campaign import records, references
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import parse_change, show_field
from pantheon_desktop.rules.rulebook import PARTY_SKILLS
from pantheon_desktop.ui.core.binding import ALIASES, NAME, PARENT, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.undo import HasUndoScope
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.suggestions import Suggestions
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import LineEdit, make_transparent, plain_tooltip

ARROW_WIDTH = 20
MOST_SUGGESTIONS = 80
BROKEN_HINT = "No one record has this name. Click to make it, or to choose one."
_NEW = "\0"  # before a kind, in a suggestion that makes a record


class ValueEdit(LineEdit):
    """A line edit for a field's value. It suggests choices as one types, and takes anything else as well."""

    def __init__(self, campaign: Campaign, field: Field) -> None:
        super().__init__(field.title, field.hint)
        self.campaign, self.field = campaign, field
        self.setMaxLength(records.MAX_NAME if field is NAME else records.MAX_BODY)
        self.suggests = field.refers or bool(field.choices or field.choices_from)
        self._list = Suggestions(self, self._pick)
        self._offered: list[tuple[str, str]] = []
        self._picked: tuple[str, str] | None = None
        self.typed_over: int | None = None  # the number that "+5" would change
        self.on_shared_record = False
        self.completes = False  # a begun choice; not in dialogs, where a new folder may begin like an old one
        # With a bridge here, a new name comes with an offer to make its record.
        self.creating_bridge: CampaignBridge | None = None
        if self.suggests:
            self.textEdited.connect(self.suggest)

    @cached_property
    def _party_skills(self) -> list[str]:
        from pantheon_desktop.campaign.play import party_skills

        return party_skills.names(self.campaign)

    def _choices(self) -> Sequence[str]:
        is_skill = self.field.choices_from == PARTY_SKILLS
        return self._party_skills if is_skill else self.campaign.rules.choices(self.field)

    def _suggestions(self, typed: str) -> list[tuple[str, str]]:
        """Return the matches, each as shown and as stored. Records of one name stay apart by their ids."""
        field, found = self.field, []
        if field.refers:
            entries = self.campaign.read.search.names(
                typed, self.campaign.shelves_of(field.kinds), MOST_SUGGESTIONS
            )
            found = [(entry.title, entry.id) for entry in entries]
        names, wanted = {name for name, _ in found}, fold(typed)
        choices = (c for c in self._choices() if wanted in fold(c) and c not in names)
        beginning_first = sorted(choices, key=lambda choice: not fold(choice).startswith(wanted))
        return found + [(choice, choice) for choice in beginning_first]

    def _creation_offers(self) -> list[tuple[str, str]]:
        """Return the suggestions that would create a record with the typed name."""
        campaign, name = self.campaign, plain_words(self.text()).strip()
        if not self.creating_bridge or campaign.is_copy or len(name) > records.MAX_NAME:
            return []
        kinds = references.kinds_to_make(campaign, self.field, name)
        return [(f"New {campaign.shelves[kind].singular} “{name}”", _NEW + kind) for kind in kinds]

    def _make(self, bridge: CampaignBridge, kind: str) -> None:
        """Create a record with the typed name. The name is saved first, and links up as the record appears."""
        if made := bridge.run(records.add, self.campaign, kind, plain_words(self.text()).strip()):
            bridge.status_message.emit(
                f"{made.title} is now a page of its own, for you alone until you share it."
            )

    def suggest(self, typed: str = "") -> None:
        self._offered = self._suggestions(typed.rpartition(",")[2] if self.field.type == "words" else typed)
        self._offered = (
            self._offered + self._creation_offers() if typed else self._creation_offers() + self._offered
        )
        names = [name for name, _ in self._offered]
        lines = [self.campaign.rules.describe_choice(self.field, name) for name in names]
        self._list.offer(lines, QRect(0, 0, max(self.width(), 220 if lines == names else 400), self.height()))

    def _complete(self) -> None:
        """Fill in the choice of a fixed list that the text begins, if there is just one."""
        if self.completes and self.field.type == "choice" and (typed := fold(self.text())):
            begun = [choice for choice in self.field.choices if fold(choice).startswith(typed)]
            if len(begun) == 1 and self.isModified():
                self.setText(begun[0])
                self.setModified(True)

    def _pick(self, index: QModelIndex) -> None:
        name, value = self._offered[index.row()]
        if self.creating_bridge and value.startswith(_NEW):
            self._make(self.creating_bridge, value.removeprefix(_NEW))
            return
        self._picked = name, value
        earlier = self.text().rpartition(",")[0] if self.field.type == "words" else ""
        self.setText(f"{earlier}, {name}" if earlier else name)
        self.setModified(True)
        self.picked()

    def picked(self) -> None:
        """React to a suggestion being taken. Subclasses override this."""

    def picked_id(self) -> str | None:
        """Return the id of the record picked from the list, unless the text has changed since."""
        stands = self._picked and self._picked[0] == self.text() and self.field.refers
        return self._picked[1] if self._picked and stands else None

    def parsed(self) -> Any:
        """Return the text as a value to store. Raise a UserError if the field cannot take it."""
        text = self.text()
        if self.field.type in NUMERIC and text.strip():
            return parse_change(self.field, text, self.typed_over)
        if self.field.closed and self.field.type == "choice" and text.strip():
            begun = [name for name, _ in self._suggestions(text) if fold(name).startswith(fold(text))]
            text = begun[0] if len(begun) == 1 else text
        return self.picked_id() or records.parse_field(self.campaign, self.field, text, self.on_shared_record)

    def paste(self) -> None:
        """Paste, keeping the marks of secrecy that only the clipboard's HTML has."""
        clipboard = QGuiApplication.clipboard().mimeData()
        if clipboard and clipboard.hasHtml() and self.field.type == "text" and not self.isReadOnly():
            from pantheon_desktop.markup.foreign.html import from_clipboard

            hidden = from_clipboard(clipboard.text(), clipboard.html(), inline=True, plain=True)
            if hidden.labels:
                in_comment = self.text()[: self.cursorPosition()].count("%%") % 2
                self.insert(" ".join((hidden.text.replace("%%", "") if in_comment else hidden.text).split()))
                return
        super().paste()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in menu.actions():
            if action.objectName() == "edit-paste":  # Qt's own calls no override.
                action.triggered.disconnect()
                action.triggered.connect(lambda: self.paste())
        menu.popup(event.globalPos())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._list.focus_lost(event)
        super().focusOutEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Close the popup and resend Tab, which it hands straight here, so that a table goes to its next cell."""
        if not (popup := self._list.shown):
            return super().focusNextPrevChild(forward)
        if popup.selectionModel().hasSelection():
            self._pick(popup.currentIndex())
        else:
            self._complete()
        popup.hide()
        key = Qt.Key.Key_Tab if forward else Qt.Key.Key_Backtab
        QCoreApplication.sendEvent(
            self, QKeyEvent(QKeyEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
        )
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
            return
        popup = self._list.shown
        if popup and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if popup.selectionModel().hasSelection():
                event.ignore()  # The completer takes it.
                return
            self._complete()
            # Nothing was picked, so the key means what it would without the list. The list hands keys
            # straight here, so send this one the usual way, by a table's filter and on to a dialog.
            popup.hide()
            QCoreApplication.sendEvent(self, QKeyEvent(event.type(), event.key(), event.modifiers()))
            event.accept()
            return
        if self.suggests and event.key() == Qt.Key.Key_Down and not popup:
            self.suggest()
        else:
            super().keyPressEvent(event)


class LineField(ValueEdit, HasUndoScope):
    """A `ValueEdit` that is bound to a record's field, and painted as text on a ruled line."""

    def __init__(self, binding: Binding, field: Field, ruled: bool = True) -> None:
        super().__init__(binding.campaign, field)
        self.binding, self._ruled, self.completes = binding, ruled, True
        self._shown: tuple[str, Any] | None = None
        self._linked: str | None = None  # the record that it leads to
        self._broken = self._is_first_click = False
        if binding.offers_new_records and field is not PARENT:
            self.creating_bridge = binding.bridge
        self.setFrame(False)
        self.setTextMargins(0, 1, ARROW_WIDTH if self.suggests else 0, 2)
        self.setReadOnly(not binding.campaign.writable or field.type == "derived" or field.locked)
        self.setToolTip(plain_tooltip(f"Until typed in: {field.formula}" if field.formula else field.hint))
        self._set_colours()
        # Half a name would capture links, and half a number would enter a ledger.
        self._autosaves = (
            field not in (NAME, ALIASES, PARENT)
            and field.type not in (*NUMERIC, "decimal", "roll", "date")
            and not self.suggests
        )
        self.textEdited.connect(self._edited)
        self.returnPressed.connect(self.picked)

    @property
    def undo_scope(self) -> str:
        return self.binding.scope(self.field)

    def _set_colours(self) -> None:
        make_transparent(self)
        if self._linked or self._broken:
            palette = self.palette()
            palette.setColor(QPalette.ColorRole.Text, colours["accent" if self._linked else "mixed"])
            self.setPalette(palette)

    def _edited(self) -> None:
        self.binding.bridge.typed(self._save, self._autosaves)

    def picked(self) -> None:
        if self.isModified():
            self._edited()
        if self.binding.bridge.flush():
            self._shown = None
            self.display()

    def _save(self) -> None:
        self.typed_over = self.binding.value(self.field) if self.binding.takes_changes else None
        self.on_shared_record = self.binding.record.shared and self.field is not PARENT
        try:
            value = self.parsed()
            if self.field is PARENT and value and not is_id(value):
                raise UserError(f"Nothing is called “{value}”.")
            if self.field is PARENT and self.binding.record.id in records.ancestry(self.campaign, value):
                raise UserError(f"{self.binding.record.title} cannot go inside itself.")
        except UserError as error:
            self.setText(self.binding.text(self.binding.value(self.field)))
            self.binding.bridge.failed.emit(str(error))
            return
        self.binding.save(self.field, value, typing=True)
        # What was stored may differ, as when a mark became a secret, and must not replace what is being typed.
        self._shown = (
            self.binding.record.id,
            self.binding.stored(self.field) if self.on_shared_record else value,
        )
        if self.field.type in NUMERIC and value is not None and self.text() != str(value):
            self.setText(str(value))  # or "+5" would be added again
        self.setModified(False)

    def display(self) -> None:
        binding = self.binding
        state = binding.record.id, binding.stored(self.field)
        just_saved = self.hasFocus() and state == self._shown and not self.isModified()
        if binding.bridge.is_unsaved(self._save) or just_saved:
            return
        self._shown, self._picked = state, None
        is_source = self.field.type == "roll" and self.hasFocus()
        value = state[1] if is_source else binding.value(self.field)
        if (text := show_field(self.field, value, self.campaign.name_of)) != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)
        if self.field.type == "reference":
            self._show_link(state[1])

    def _show_link(self, value: object) -> None:
        linked = references.target_id(self.campaign, self.field, value)
        broken = not self.campaign.is_copy and references.is_broken(self.campaign, self.field, value)
        if (linked, broken) != (self._linked, self._broken):
            self._linked, self._broken = linked, broken
            self.setToolTip(plain_tooltip(BROKEN_HINT if broken else self.field.hint))
            self._set_colours()
            self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.binding.bridge.is_unsaved(self._save):
            self.picked()
            self.setCursorPosition(0)
        self._swap_roll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._swap_roll()
        self._is_first_click = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def _swap_roll(self) -> None:
        """Show a roll's formula while it is edited, and otherwise its result."""
        if self.field.type == "roll":
            self._shown = None
            self.display()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_arrow = self.suggests and event.position().x() > self.width() - ARROW_WIDTH
        if on_arrow and self._linked:
            self.binding.bridge.go(record_location(self._linked))
            return
        super().mousePressEvent(event)
        if self.text() == self.field.dummy_value:
            self.selectAll()
        if self.suggests and not self.isReadOnly() and event.button() == Qt.MouseButton.LeftButton:
            if self.field.type != "words":
                self.selectAll()
            self.suggest()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._is_first_click and self.field.type in NUMERIC and not self.hasSelectedText():
            self.selectAll()  # Else 16 typed into the middle of 12 would make 1162.
        self._is_first_click = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            self._linked
            and event.key() == Qt.Key.Key_Return
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.binding.bridge.go(record_location(self._linked))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = "accent" if self._linked else "mixed" if self._broken else ""
        if ink and self.palette().text().color() != colours[ink]:
            self._set_colours()  # The theme has changed.
        super().paintEvent(event)
        painter = QPainter(self)
        if self._ruled or self.hasFocus():
            painter.fillRect(
                0, self.height() - 1, self.width(), 1, colours["accent" if self.hasFocus() else "line"]
            )
        arrow = QRect(self.width() - ARROW_WIDTH, 0, ARROW_WIDTH, self.height())
        if self._linked:
            paint.text(painter, arrow, "→", "text", "accent", paint.CENTRE)
        elif self._broken:
            paint.text(painter, arrow, "+", "strong", "accent", paint.CENTRE)
        elif self.suggests:
            paint.arrow(painter, self.width() - ARROW_WIDTH / 2, self.height() / 2, "down")
