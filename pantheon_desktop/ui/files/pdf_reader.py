"""A PDF's pages, with a bar to go to a page, zoom and find."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from pantheon_desktop.ui.files.pdf_document import Match, PdfDocument
from pantheon_desktop.ui.files.pdf_view import PdfView
from pantheon_desktop.ui.kit.layouts import column, row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, spin, timer

FRAME = 0.03  # seconds of searching between two paints


def _button(text: str, name: str, action: "partial[None]") -> Button:
    button = Button(text, action, "link", name)
    button.setAccessibleName(name)
    button.setMinimumWidth(24)
    return button


class PdfReader(QWidget):
    """The reader of one PDF at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.view = view = PdfView()
        self.number, self._count = spin("Page", 1, 1, 1), Label(ink="muted")
        self.number.setKeyboardTracking(False)
        self.number.valueChanged.connect(self._go_to_number)
        self.words, self.outcome = LineEdit("Find in this PDF", "Find"), Label(role="small", ink="muted")
        self.words.returnPressed.connect(self._find_from_keyboard)
        self.words.textChanged.connect(self._forget_search)
        self._found: tuple[int, list[Match], int] = (-1, [], 0)
        self._search: Iterator[None] = iter(())
        self._searching = timer(self, 0, self._search_some, repeats=True)
        view.moved.connect(self._show_place)
        bar = row(
            Label("Page", ink="muted"),
            self.number,
            self._count,
            _button("−", "Zoom out", partial(view.zoom_by, -1)),
            _button("Fit", "Fit the width", partial(view.set_zoom, 1)),
            _button("+", "Zoom in", partial(view.zoom_by, 1)),
            self.words,
            _button("↑", "Find the previous", partial(self.find_next, -1)),
            _button("↓", "Find the next", partial(self.find_next, 1)),
            self.outcome,
            margins=(16, 0, 12, 0),
        )
        self.setLayout(column(bar, view))

    def show_document(self, document: PdfDocument | None) -> None:
        self.view.show_document(document)
        self._forget_search()

    def _go_to_number(self, number: int) -> None:
        self.view.go_to(number - 1)

    def _show_place(self) -> None:
        self.number.blockSignals(True)
        self.number.setMaximum(max(self.view.count, 1))
        self.number.setValue(self.view.page + 1)
        self.number.blockSignals(False)
        self._count.setText(f"of {self.view.count:,}")

    def _forget_search(self) -> None:
        self._searching.stop()
        self._show_found(-1, [], 0, "")

    def _show_found(self, page: int, matches: list[Match], chosen: int, outcome: str) -> None:
        self._found = page, matches, chosen
        self.view.show_matches(*self._found)
        self.outcome.setText(outcome)

    def _find_from_keyboard(self) -> None:
        self.find_next(-1 if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def find_next(self, step: int) -> None:
        """Find the next match after the last one or, with a step of -1, the one before it."""
        if self.view.document and (words := " ".join(self.words.text().split())):
            self._search = self._search_steps(self.view.document, words, step)
            self._searching.start()
            self._search_some()

    def _search_steps(self, document: PdfDocument, words: str, step: int) -> Iterator[None]:
        page, matches, chosen = self._found
        if page != self.view.page:
            page, matches = self.view.page - step, []
        chosen += step
        for _ in range(self.view.count):
            if 0 <= chosen < len(matches):
                break
            page = (page + step) % self.view.count
            matches = list(document.matches(page, words))
            chosen = 0 if step > 0 else len(matches) - 1
            self.outcome.setText(f"Searching page {page + 1}…")
            yield
        self._show_found(
            page, matches, chosen, f"{chosen + 1} of {len(matches)} on this page" if matches else "Not found"
        )

    def _search_some(self) -> None:
        until = time.monotonic() + FRAME
        if not self.isVisible():
            self._forget_search()
        elif not any(time.monotonic() > until for _ in self._search):
            self._searching.stop()
