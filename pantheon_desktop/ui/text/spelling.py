"""Spelling in the editor. Only the lines in sight are checked, as they are painted."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRect
from PySide6.QtGui import QPainter, QPen, QTextBlock, QTextCursor
from rapidfuzz.distance import OSA

from pantheon_desktop.markup.prose_words import WORD, prose_words
from pantheon_desktop.model.dictionaries import Lexicon, dictionaries_in
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.tasks.thread_task import ThreadTask, WorkerThread
from pantheon_desktop.ui.text import spelling_settings
from pantheon_desktop.ui.text.highlighter import utf16_length
from pantheon_desktop.ui.text.source_view import SourceView

SPELLING = WorkerThread("spelling")
MOST_SUGGESTIONS, LONGEST_WORD, _MOST_KEPT = 6, 40, 50_000
_LATIN = re.compile("[A-Za-z]")


def _key(word: str) -> str:
    return word.lower().replace("’", "'").removesuffix("'s")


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
        names, parts = self._campaign.read.search.name_words(), re.findall(r"\w+", fold(key))
        return not all(part in names or part.removesuffix("s") in names for part in parts)

    def _words(self, block: QTextBlock) -> list[re.Match[str]]:
        return list(prose_words(self._editor.highlighter.lines[block.blockNumber()]))

    def _selecting(self, block: QTextBlock, word: re.Match[str]) -> QTextCursor:
        cursor, start = QTextCursor(block), block.position() + utf16_length(block.text()[: word.start()])
        cursor.setPosition(start)
        cursor.setPosition(start + utf16_length(word[0]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mistakes(self, block: QTextBlock) -> list[QTextCursor]:
        """Return a cursor that selects each misspelt word of a line."""
        words = self._words(block) if self.lexicon else []
        found = (self._selecting(block, word) for word in words if self._is_wrong(word[0]))
        return [cursor for cursor in found if cursor.position() != self.typed_at]

    def paint(self, painter: QPainter, blocks: list[QTextBlock]) -> None:
        painter.setPen(QPen(colours["hurt"], 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cursor in (cursor for block in blocks for cursor in self.mistakes(block)):
            cursor.setPosition(cursor.position() - 1, QTextCursor.MoveMode.KeepAnchor)
            last = self._editor.cursorRect(cursor)
            cursor.setPosition(cursor.position() + 1, QTextCursor.MoveMode.KeepAnchor)
            end = self._editor.cursorRect(cursor)
            cursor.setPosition(cursor.anchor())
            _squiggle(painter, self._editor.cursorRect(cursor), end if end.top() == last.top() else last)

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
        for word in self._words(block := cursor.block()):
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


def _squiggle(painter: QPainter, start: QRect, end: QRect) -> None:
    left, right = sorted((start.x(), end.x()))
    y = start.bottom() + (1.5 if start.height() < 22 else -0.5)  # A cell’s lines are set closer.
    if start.top() == end.top():
        painter.drawPolyline([QPointF(x, y - 2 * (at % 2)) for at, x in enumerate(range(left, right + 1, 2))])
