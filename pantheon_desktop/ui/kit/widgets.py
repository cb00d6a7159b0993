"""Small widgets in the theme's style. None of them reads the GM's text as markup."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.key_guards import is_deliberate
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.theme import colours, font

if TYPE_CHECKING:
    from PySide6.QtWidgets import QComboBox, QSpinBox

_INKS = {
    "text": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "hurt": QPalette.ColorRole.BrightText,
    "gm": QPalette.ColorRole.LinkVisited,
}
ARROW_ROOM = 11
_WORD_PAUSE_MS = 1500


def escape(text: str) -> str:
    """Escape text for HTML. Importing `html` for this would load its table of entities at every start."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def escape_mnemonics(text: str) -> str:
    """Escape "&" for menus, tabs and check boxes, where it would mark a shortcut."""
    return text.replace("&", "&&")


def unescape_mnemonics(text: str) -> str:
    """Undo `literal`, for a widget that paints its own text."""
    return text.replace("&&", "&")


def plain_tooltip(text: str) -> str:
    """Return a tooltip that shows the text literally."""
    return f"<p>{escape(text)}</p>" if text else ""


class Label(QLabel):
    """A plain-text label. `role` names a font of the theme, and `ink` a colour."""

    def __init__(self, text: str = "", role: str = "text", ink: str = "text", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(font(role))
        self.set_ink(ink)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # One long word must not widen the window.

    def set_ink(self, ink: str) -> None:
        self.setForegroundRole(_INKS[ink])

    def set_text_or_hide(self, text: str) -> None:
        """Show the text, or take no room if there is none."""
        self.setText(text)
        self.setVisible(bool(text))


def caption(text: str, ink: str = "muted") -> Label:
    """Return a small heading in capitals."""
    return Label(text, "caption", ink)


class LinkLabel(Label):
    """Text with links to locations."""

    def __init__(self, follow: Callable[[str], object], role: str = "text") -> None:
        super().__init__(role=role, wrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.linkActivated.connect(follow)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Go straight to a link. Qt would first stop on the label as a whole, which shows nothing."""
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            super().focusNextPrevChild(event.reason() == Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Let Shift+Tab leave a link that starts the text, which Qt would select again for ever."""
        if not forward and self.selectionStart() == 0:
            self.setSelection(0, 0)
            return QWidget.focusNextPrevChild(self, forward)
        return super().focusNextPrevChild(forward)

    def show_links(self, links: Iterable[tuple[str, str]], before: str = "", after: str = "") -> None:
        """Show pairs of a location and its text as links, between two pieces of plain text."""
        anchors = " &nbsp;·&nbsp; ".join(f'<a href="{escape(to)}">{escape(words)}</a>' for to, words in links)
        self.setText(f"{escape(before)}{anchors}{escape(after)}")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)


class Button(QPushButton):
    """A push button that paints itself. `look` is "plain", "primary", "link", or a pill's tone: "good" or "gm"."""

    def __init__(
        self, text: str, action: Callable[[], object] | None = None, look: str = "plain", hint: str = ""
    ) -> None:
        super().__init__(escape_mnemonics(text))
        self.look = look
        self.arrow = ""
        self.is_current = False  # the one in force, among several
        self.setAutoDefault(False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the cursor in the text being typed.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if hint:
            self.setToolTip(plain_tooltip(hint))
            self.setAccessibleName(hint if len(text) < 3 else text)
        self._action = action
        self._typed_at: int | None = None  # when a letter last fell on it
        if action:
            # Qt would hold on to a lambda, and through it to the page of a button that was never placed.
            self.clicked.connect(self._act)

    def _act(self) -> None:
        if self._action:
            self._action()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take Space or Enter as a press, unless it follows a word and so is part of a sentence.

        Left to Qt, Enter on Cancel would press the dialog's main button. On one of several choices it still does.
        """
        is_typing = self._typed_at is not None and event.timestamp() - self._typed_at < _WORD_PAUSE_MS
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_deliberate(event)
        if is_enter and not self.isCheckable():
            if not is_typing and not event.isAutoRepeat():
                self.click()
            return
        if event.key() == Qt.Key.Key_Space and is_typing:
            return
        if event.text().isalpha():
            self._typed_at = event.timestamp()
        super().keyPressEvent(event)

    @property
    def _role(self) -> str:
        return "text" if self.look in ("plain", "primary") else "small"

    def sizeHint(self) -> QSize:
        width = paint.metrics(self._role).horizontalAdvance(unescape_mnemonics(self.text()))
        padding, height = {"plain": (22, 28), "primary": (24, 28), "link": (10, 20)}.get(self.look, (20, 22))
        if self.arrow:
            width += ARROW_ROOM
        return QSize(width + padding, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), self.rect()
        lit = self.isEnabled() and (self.underMouse() or self.isDown() or self.isChecked())
        if not self.isEnabled() and not self.is_current:
            fill, outline, ink = "", "" if self.look == "link" else "line", "muted"
        elif self.look == "primary" or self.is_current:
            fill, outline, ink = "accent", "text" if lit else "accent", "on_accent"
        elif self.look == "plain":
            fill, outline, ink = (
                "selected" if lit else "page",
                "accent" if self.isChecked() else "line",
                "text",
            )
        elif self.look == "link":
            fill, outline, ink = "selected" if lit else "", "", "accent"
        else:
            fill, outline, ink = f"{self.look}_wash", self.look if lit else "", self.look
        paint.box(painter, rect, fill, outline, 11 if self.look in ("good", "gm") else 5)
        if self.hasFocus():
            paint.box(painter, rect.adjusted(2, 2, -2, -2), "", ink, 4)
        if self.arrow:
            paint.arrow(
                painter,
                self.width() - (8 if self.look == "link" else 13),
                self.height() / 2 + 1,
                self.arrow,
                ink,
            )
            rect.setWidth(self.width() - ARROW_ROOM)
        paint.text(painter, rect, unescape_mnemonics(self.text()), self._role, ink, paint.CENTRE)


class LineEdit(QLineEdit):
    """A line edit with an accessible name."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTextMargins(4, 2, 4, 2)


def spin(name: str, low: int, high: int, value: int) -> "QSpinBox":
    """Return a spin box with an accessible name."""
    from pantheon_desktop.ui.kit.pickers import SpinBox

    box = SpinBox()
    box.setAccessibleName(name)
    box.setRange(low, high)
    box.setValue(value)
    box.setMinimumHeight(26)
    return box


def combo(name: str, items: Iterable[tuple[str, object]], chosen: object = None) -> "QComboBox":
    """Return a combo box of (text, value) pairs, with the value `chosen` selected."""
    from pantheon_desktop.ui.kit.pickers import ComboBox

    box = ComboBox()
    box.setMinimumHeight(26)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    refill(box, items, chosen)
    return box


def refill(box: "QComboBox", items: Iterable[tuple[str, object]], chosen: object = None) -> None:
    """Replace a combo box's items, and select the value `chosen`, or else the first."""
    box.clear()
    for text, value in items:
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))


class Card(QWidget):
    """A rounded panel, whose contents go in `body`."""

    def __init__(self, fill: str = "", outline: str = "line") -> None:
        super().__init__()
        self.fill, self.outline = fill, outline
        self.body = column(spacing=3, margins=(14, 10, 14, 10))
        self.setLayout(self.body)

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.box(QPainter(self), self.rect(), self.fill, self.outline, 8)


class Divider(QWidget):
    """A thin horizontal line."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), colours["line"])


def make_transparent(widget: QWidget) -> None:
    """Let whatever is behind an editor or a list show through it."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(0, 0, 0, 0))
    widget.setPalette(palette)


def timer(parent: QObject, interval: int, action: Callable[[], object], repeats: bool = False) -> QTimer:
    """Return a timer that calls `action`. It is not started, and fires once unless it `repeats`."""
    made = QTimer(parent)
    made.setSingleShot(not repeats)
    made.setInterval(interval)
    made.timeout.connect(action)
    return made
