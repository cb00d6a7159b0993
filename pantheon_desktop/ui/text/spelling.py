"""Spelling in the editor. Only the lines in sight are checked, as they are painted."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QObject, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTextBlock, QTextCursor, QTextLayout, QTransform
from rapidfuzz.distance import OSA

from pantheon_desktop.markup.prose_words import WORD, prose_words
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.dictionaries import Lexicon, dictionaries_in
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.tasks.thread_task import ThreadTask, WorkerThread
from pantheon_desktop.ui.text import spelling_settings
from pantheon_desktop.ui.text.highlighter import utf16_length
from pantheon_desktop.ui.text.source_view import SourceView
from pantheon_desktop.ui.text.table_grid import AIR, PAD, GridRow, grid_row, is_row

SPELLING = WorkerThread("spelling")
MOST_SUGGESTIONS, LONGEST_WORD, _MOST_KEPT = 6, 40, 50_000
WAVE_HEIGHT = 3
_LATIN = re.compile("[A-Za-z]")


@lru_cache(maxsize=4096)
def _key(word: str) -> str:
    return word.lower().replace("’", "'").removesuffix("'s")


@lru_cache(maxsize=4096)
def _name_parts(word: str) -> list[str]:
    return re.findall(r"\w+", fold(word))


class SpellCheck(QObject):
    """The spelling of one editor. It knows only the names of that editor's campaign, which may be the players' copy."""

    def __init__(self, editor: SourceView) -> None:
        super().__init__(editor)
        self._editor, self._campaign = editor, editor.binding.campaign
        self._task = ThreadTask(self, SPELLING)
        self.lexicon: Lexicon | None = None
        self._added, self._known = set[str](), dict[str, bool]()
        self.typed_at = -1  # The word that ends here is still being typed.

    def refresh(self) -> None:
        """Follow the settings, loading the dictionaries if need be."""
        # The GM's own words may be names that players must not learn.
        self._added = set() if self._campaign.is_copy else spelling_settings.added_words()
        wanted = dictionaries_in(spelling_settings.dictionary_folder())
        if not spelling_settings.is_on():
            self._task.cancel()
            self._use(None)
        elif not self.lexicon or self.lexicon.added != wanted:
            self._task.start(self._use, Lexicon, wanted)

    def _use(self, lexicon: Lexicon | None) -> None:
        self.lexicon, self._known = lexicon, {}
        self._editor.viewport().update()

    def _is_wrong(self, word: str) -> bool:
        if not (lexicon := self.lexicon):
            return False
        if word not in self._known:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            is_unchecked = len(word) > LONGEST_WORD or not (lexicon.added or _LATIN.search(word))
            self._known[word] = is_unchecked or lexicon.knows(word.replace("’", "'"))
        if self._known[word] or (key := _key(word)) in self._added:
            return False
        names = self._campaign.read.search.name_words()
        for part in _name_parts(key):  # noqa: SIM110 (a generator takes twice as long, at every key)
            if part not in names and part.removesuffix("s") not in names:
                return True
        return False

    def _selecting(self, block: QTextBlock, word: re.Match[str]) -> QTextCursor:
        cursor, start = QTextCursor(block), block.position() + utf16_length(block.text()[: word.start()])
        cursor.setPosition(start)
        cursor.setPosition(start + utf16_length(word[0]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mistakes(self, block: QTextBlock) -> list[Stretch]:
        """Return where each misspelt word starts and ends in its line, as Qt counts."""
        text, typed_at = block.text(), self.typed_at - block.position()
        words = _prose_words(self._editor, block)
        wrong = set(filter(self._is_wrong, {word[0] for word in words}))
        spans = [word.span() for word in words if word[0] in wrong]
        if not text.isascii():
            spans = [(utf16_length(text[:start]), utf16_length(text[:end])) for start, end in spans]
        return [span for span in spans if span[1] != typed_at]

    def paint(self, painter: QPainter, blocks: list[QTextBlock]) -> None:
        wave = _wave(colours["hurt"].rgba(), self._editor.devicePixelRatioF())
        for block in blocks:
            if spans := self.mistakes(block):
                painter.setTransform(_from_corner_of(block))
                for strip in _strips_under(block, spans):
                    painter.drawTiledPixmap(strip, wave)

    def suggestions(self, word: str) -> list[str]:
        """Return the campaign's names that are near the word, and then the dictionaries' words."""
        titles = (entry.name for entry in self._campaign.read.search.names(_key(word), limit=20))
        own = [*(part for title in titles for part in WORD.findall(title)), *sorted(self._added)]
        near = [name for name in own if OSA.distance(fold(name), fold(word)) <= (2 if len(word) > 5 else 1)]
        near = [name for name in near if not (self.lexicon and self.lexicon.knows(name))]
        others = self.lexicon.suggestions(word.replace("’", "'")) if self.lexicon else []
        return list(dict.fromkeys([*near[:3], *others]))[:MOST_SUGGESTIONS]

    def menu_items(self, cursor: QTextCursor) -> dict[str, Callable[[], None]]:
        """Return what can be done about the spelling of the word at a cursor."""
        for word in _prose_words(self._editor, block := cursor.block()):
            selection = self._selecting(block, word)
            if not selection.selectionStart() <= cursor.position() <= selection.selectionEnd():
                continue
            if self.lexicon and _key(word[0]) in self._added:
                return {f"Remove “{word[0]}” from the dictionary": partial(self._toggle, word[0])}
            if self._is_wrong(word[0]):
                items: dict[str, Callable[[], None]] = {
                    better: partial(self._correct, selection, better) for better in self.suggestions(word[0])
                }
                if not self._campaign.is_copy:
                    items[f"Add “{word[0]}” to the dictionary"] = partial(self._toggle, word[0])
                return items
        return {}

    def _correct(self, selection: QTextCursor, word: str) -> None:
        with self._editor.own_undo_step():
            selection.insertText(word)

    def _toggle(self, word: str) -> None:
        self._added = spelling_settings.added_words() ^ {_key(word)}
        spelling_settings.keep_words(self._added)
        self._editor.viewport().update()


def _prose_words(editor: SourceView, block: QTextBlock) -> tuple[re.Match[str], ...]:
    return prose_words(editor.highlighter.lines[block.blockNumber()])


@lru_cache(maxsize=4)
def _wave(colour: int, ratio: float) -> QPixmap:
    wave = QPixmap(round(64 * ratio), round(WAVE_HEIGHT * ratio))
    wave.setDevicePixelRatio(ratio)
    wave.fill(Qt.GlobalColor.transparent)
    with QPainter(wave) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor.fromRgba(colour))
        painter.drawPolyline([QPointF(x, 0.5 + x % 4) for x in range(0, 66, 2)])
    return wave


def _from_corner_of(block: QTextBlock) -> QTransform:
    corner = block.layout().position().toPoint()
    return QTransform.fromTranslate(0 if is_row(block) else corner.x(), corner.y())


def _strips_under(block: QTextBlock, spans: list[Stretch]) -> list[QRect]:
    """Return where the waves go, from the corner of the line."""
    if is_row(block):
        return _strips_in_row(grid_row(block), tuple(spans))
    return _strips(block.layout(), spans, 0, 0)


@lru_cache(maxsize=64)
def _strips_in_row(row: GridRow, spans: tuple[Stretch, ...]) -> list[QRect]:
    strips = []
    for cell in row.cells:
        own = [
            (start - cell.start, end - cell.start) for start, end in spans if cell.start <= start < cell.end
        ]
        strips += _strips(cell.layout, own, cell.left + PAD, AIR)
    return strips


def _strips(layout: QTextLayout, spans: list[Stretch], left: int, top: int) -> list[QRect]:
    strips = []
    for start, end in spans:
        if (line := layout.lineForTextPosition(start)).isValid():
            first, last = sorted((line.cursorToX(start)[0], line.cursorToX(end)[0]))  # type: ignore[index]
            y = top + line.y() + line.ascent() + 2
            strips.append(QRect(round(left + first), round(y), round(last - first), WAVE_HEIGHT))
    return strips
