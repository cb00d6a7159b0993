"""One part of a generator's preview: its name, what it is, and its Reroll and Lock."""

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo, refill


class PartText(Struct, frozen=True):
    """What the preview says of one part."""

    key: str  # also names its controls for a screen reader, as in "Lock nation 2"
    name: str
    detail: str = ""
    secret: str = ""  # in the GM's colour, under the detail
    options: tuple[str, ...] = ()  # if given, the name is chosen from these
    can_rename: bool = True
    is_minor: bool = False  # in a smaller type


class PartRow(QWidget):
    """Shows one part. It is made once and given new words, so that a reroll builds no widgets."""

    reroll_wanted = Signal(str)
    lock_toggled = Signal(str, bool)
    renamed = Signal(str, str)
    chosen = Signal(str, str)

    def __init__(self, text: PartText, picture: QWidget | None, extras: list[QWidget]) -> None:
        super().__init__()
        self.key = key = text.key
        self.lock = QCheckBox("Lock")
        self.lock.setAccessibleName(f"Lock {key}")
        self.lock.toggled.connect(self._on_lock)
        self.reroll = Button("Reroll", self._on_reroll, "link")
        self.reroll.setAccessibleName(f"Reroll {key}")
        self._name = self._name_widget(text)
        self._detail, self._secret = Label(ink="muted", wrap=True), Label(ink="gm", wrap=True)
        line = row(self._name, self.reroll, self.lock)
        line.setStretch(0, 1)
        words = column(line, self._detail, self._secret, *extras, spacing=2)
        whole = row(spacing=12, margins=(0, 0, 0, 6))
        if picture:
            whole.addLayout(column(picture, STRETCH, margins=(0, 4, 0, 0)))
        whole.addLayout(words, 1)
        self.setLayout(whole)

    def _name_widget(self, text: PartText) -> QComboBox | LineEdit | Label:
        role = "strong" if text.is_minor else "heading"
        if text.options:
            box = combo(text.key, ())
            box.textActivated.connect(self._on_choice)
            return box
        if not text.can_rename:
            return Label(role=role, wrap=True)
        entry = LineEdit(f"Name of {text.key}")
        entry.setFont(font(role))
        entry.setFrame(False)
        entry.setTextMargins(-2, 0, 0, 0)
        entry.setToolTip("Click to rename")
        entry.textEdited.connect(self._on_typing)
        return entry

    def show_text(self, text: PartText, locked: bool) -> None:
        name = self._name
        if isinstance(name, QComboBox):
            refill(name, ((option, option) for option in text.options), text.name)
        elif isinstance(name, Label):
            name.setText(text.name)
        elif name.text().strip() != text.name:  # Leave the cursor where the GM is typing.
            name.setText(text.name)
            name.setCursorPosition(0)
        self._detail.set_text_or_hide(text.detail)
        self._secret.set_text_or_hide(text.secret)
        self.lock.setChecked(locked)

    def _on_reroll(self) -> None:
        self.reroll_wanted.emit(self.key)

    def _on_lock(self, locked: bool) -> None:
        self.reroll.setDisabled(locked)
        self.lock_toggled.emit(self.key, locked)

    def _on_choice(self, option: str) -> None:
        self.chosen.emit(self.key, option)

    def _on_typing(self, name: str) -> None:
        if name.strip():
            self.renamed.emit(self.key, name.strip())
