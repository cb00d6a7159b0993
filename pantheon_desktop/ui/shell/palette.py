"""Ctrl+K: search everything as one types, and run commands."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog

from pantheon_desktop.campaign import search
from pantheon_desktop.markup.query import QueryError
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import REGISTRY, Command
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.dialog import offer_key_to_window
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.kit.layouts import column, room_for
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.widgets import Label, LineEdit
from pantheon_desktop.ui.shell.context import ShellContext

PAGE = 40
ROW_HEIGHT = 46
_HELP = 'Ctrl+Enter opens a new tab · Shift+Enter pins it beside · try "a phrase", kind:place, level>3 or >command'
_NOTHING = "Nothing in the campaign, and no command, matches that."


class PaletteResult(Struct):
    """One row of the palette: a record, an action, or with neither, "Show more results"."""

    title: str
    detail: str
    record: str | None = None
    action: Callable[[], object] | None = None
    snippet: str | None = None  # found only once the row is seen


class Palette(QDialog):
    """The frameless dialog that searches records and commands."""

    def __init__(self, window: ShellContext) -> None:
        super().__init__(window.widget)
        self._window, self._limit = window, PAGE
        self._typed_in = window.widget.focusWidget() or window.widget
        # In the docks the next thing typed is a roll or a note, so the cursor stays there.
        in_play = (dock for name, dock in window.docks.items() if name != "Navigator")
        self._began_in_play = any(dock.isAncestorOf(self._typed_in) for dock in in_play)
        self._commands = {c.title_in(window): c for c in REGISTRY.values() if c.is_available(window)}
        self.setWindowTitle("Search or run a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.resize(QSize(680, 500).boundedTo(room_for(self) - QSize(0, 30)))
        self.move(window.widget.mapToGlobal(QPoint((window.widget.width() - 680) // 2, 30)))
        self.query = LineEdit("Search", "Search names, fields and text, or type a command")
        self.results = ListModel[PaletteResult](lambda result: result.title)
        self.view = ListView("Results", self.results)
        self.view.paint_rows(ROW_HEIGHT, self._paint_result)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._nothing = Label(ink="muted", wrap=True)
        self.setLayout(
            column(
                self.query,
                self._nothing,
                self.view,
                Label(in_local_spelling(_HELP), "small", "muted"),
                spacing=8,
                margins=(12, 12, 12, 8),
            )
        )
        self.query.textChanged.connect(lambda _: self._search(PAGE))
        self.view.clicked.connect(lambda _: self._choose(Qt.KeyboardModifier.NoModifier))
        self._search(PAGE)
        self._typed_in.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take the keys that reach the window before the desktop has given the palette the focus."""
        if watched is not self._typed_in or not isinstance(event, QKeyEvent) or not self.isVisible():
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.KeyPress:
            QApplication.sendEvent(
                self.query, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            )
        event.accept()  # so that none is taken for one of the window's shortcuts
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.box(QPainter(self), self.rect(), "page", "muted", 0)

    def _paint_result(self, painter: QPainter, rect: QRect, result: PaletteResult, is_chosen: bool) -> None:
        if is_chosen:
            paint.box(painter, rect, "selected")
        upper = QRect(rect.left() + 10, rect.top() + 4, rect.width() - 20, 20)
        paint.text(
            painter,
            upper.adjusted(0, 0, -130, 0),
            result.title,
            "strong",
            "text" if result.record else "accent",
        )
        paint.text(painter, upper, result.detail, "small", "muted", paint.RIGHT)
        paint.text(painter, upper.translated(0, 18), self.snippet(result), "small", "muted")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow() and self.isVisible():
            self.reject()  # A click anywhere else dismisses it.

    def snippet(self, result: PaletteResult) -> str:
        """Return the line under a result's title, looking it up on first use."""
        if result.snippet is None and result.record:
            result.snippet = search.search_snippet(self._window.campaign, result.record, self.query.text())
        return result.snippet or ""

    def _command(self, title: str, command: Command) -> PaletteResult:
        return PaletteResult(
            title,
            command.shown_keys,
            None,
            partial(self._window.run_command, command.id),
            f"Command, in {command.menu.replace('/', ' ▸ ')}",
        )

    def _find_commands(self, wanted: str) -> list[PaletteResult]:
        """List the commands with these words in their title or submenu. Those that begin so come first."""

        def has_words(text: str) -> bool:
            return all(f" {word}" in f" {fold(text)}" for word in wanted.split())

        def rank(title: str) -> tuple[bool, bool, bool]:
            own = f"{fold(title).removesuffix('…')} "
            return not own.startswith(f"{wanted} "), not own.startswith(wanted), not has_words(title)

        found = {
            title: command
            for title, command in self._commands.items()
            if has_words(f"{title} {command.title} {command.menu.partition('/')[2]}")
        }
        return [self._command(title, found[title]) for title in sorted(found, key=rank)]

    def _search(self, limit: int) -> None:
        window, text = self._window, self.query.text()
        wanted, problem = fold(text.removeprefix(">")), ""
        commands = self._find_commands(wanted)
        commands[:0] = [
            PaletteResult(
                shelf.title,
                "",
                None,
                partial(window.bridge.go, f"shelf:{shelf.id}"),
                "The table of all of them",
            )
            for shelf in window.campaign.shelves.values()
            if wanted and fold(shelf.title).startswith(wanted)
        ]
        if text.startswith(">"):
            found = commands
        elif not wanted:
            recent = [entry for key in window.tabs.recent if (entry := window.campaign.read.summary(key))]
            found = [*_found(window.campaign.favourites(), "favourite "), *_found(recent, "recent ")]
            found += commands[:limit]
        else:
            try:
                entries = window.campaign.read.search.everything(text, limit + 1)
            except QueryError as error:
                entries, problem = [], str(error)
            # Commands come after the records that are named like this, and before those that only mention it.
            is_named = (all(word in fold(e.name) for word in wanted.split()) for e in entries)
            named = len(list(takewhile(bool, is_named)))
            found = [*_found(entries[:named]), *commands, *_found(entries[named:])]
            if len(entries) > limit:
                found.append(PaletteResult("Show more results", ""))
        self._limit = limit
        self._nothing.set_text_or_hide(problem or ("" if found else _NOTHING))
        self.results.reset(found)
        self.view.set_current(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.view.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(event.modifiers())
        elif not offer_key_to_window(self, event):
            super().keyPressEvent(event)

    def _choose(self, modifiers: Qt.KeyboardModifier) -> None:
        if not (index := self.view.currentIndex()).isValid():
            return
        result, window, at = self.results.rows[index.row()], self._window, index.row()
        if not result.record and not result.action:
            self._search(self._limit * 4)
            self.view.set_current(at)
            return
        self.accept()
        if result.action:
            result.action()
        elif modifiers & Qt.KeyboardModifier.ShiftModifier:
            window.pin(str(result.record))
        else:
            window.bridge.go(
                record_location(str(result.record)), bool(modifiers & Qt.KeyboardModifier.ControlModifier)
            )
            if not self._began_in_play:
                window.tabs.page.focus_to_read()


def _found(entries: list[RecordSummary], why: str = "") -> list[PaletteResult]:
    return [PaletteResult(entry.title, f"{why}{entry.kind}", entry.id) for entry in entries]
