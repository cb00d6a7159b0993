"""The reading view: a text as a finished page, with its links, dice and tasks alive."""

import re

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QTextCursor, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser, QWidget

from pantheon_desktop.markup.inline import is_dice
from pantheon_desktop.markup.links import WIKILINK, parse_link
from pantheon_desktop.markup.live import may_be_live
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.key_guards import ask_for_deliberate_key, is_deliberate, is_stray
from pantheon_desktop.ui.kit.theme import colours, font, load_italics
from pantheon_desktop.ui.kit.widgets import make_transparent, timer
from pantheon_desktop.ui.text.clicks import ClickHandler
from pantheon_desktop.ui.text.cursor_scrolling import scroll_to_cursor
from pantheon_desktop.ui.text.decorations import MARGIN, PictureCache
from pantheon_desktop.ui.text.html import IN_TEXT, REVEAL, coloured, markdown_html, piece_in

_SCROLLING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ANCHOR = re.compile(f'<a href="{IN_TEXT}([0-9]+):([0-9]+)"')
_IMAGE = re.compile(r'<img src="picture:([0-9a-f]+)(?:\?([0-9]+))?"')


class _PictureDocument(QTextDocument):
    """A document that asks for a picture whenever it paints one. Qt's own would keep every picture for ever."""

    def __init__(self, parent: QObject, pictures: PictureCache) -> None:
        super().__init__(parent)
        self._pictures = pictures

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load only the campaign's own pictures: never a file or an address."""
        return self._pictures.at_address(name)


def _stretch(url: QUrl) -> Stretch | None:
    start, _, end = url.toString().removeprefix(IN_TEXT).partition(":")
    return (int(start), int(end)) if url.toString().startswith(IN_TEXT) else None


class ReadingView(QTextBrowser):
    """A read-only view of a field's Markdown. It grows with its text, as the editor does."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        self.binding, self.field = binding, field
        self._clicks, self._pictures = ClickHandler(self, binding, field), PictureCache(binding.campaign)
        self._source: str | None = None
        self._shown_for = ""  # the record whose lists are shown, while they are current
        self.setDocument(_PictureDocument(self, self._pictures))
        load_italics()
        make_transparent(self)
        self.setAccessibleName(f"{field.title}, for reading")
        self.setFont(font("prose"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._hover)
        self._refill = timer(self, 150, self._show_if_visible)
        binding.bridge.changed.connect(self._campaign_changed)

    def _campaign_changed(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - {FIGHT_ID} and may_be_live(self._source or ""):
            self._shown_for = ""
            self._refill.start()

    def _show_if_visible(self) -> None:
        if self.isVisible():
            self.display()

    def _live_html(self, source: str) -> str:
        from pantheon_desktop.ui.text.live_html import live_html

        return live_html(self.binding, source)

    def _fit(self) -> None:
        self.setFixedHeight(int(self.document().size().height()))

    def display(self) -> None:
        source = self.binding.text(self.binding.stored(self.field))
        if (source, self.binding.record.id) != (self._source, self._shown_for):
            self._source, self._shown_for = source, self.binding.record.id
            html = markdown_html(source, True, self.binding.campaign.writable, self._live_html)
            html = _IMAGE.sub(self._with_size, _ANCHOR.sub(self._grey_if_broken, html))
            self.setHtml(html or coloured("Nothing is written here yet.", "muted"))
            self._fit()

    def _grey_if_broken(self, anchor: re.Match[str]) -> str:
        written = WIKILINK.fullmatch((self._source or "")[int(anchor[1]) : int(anchor[2])])
        link = parse_link(written[1]) if written else None
        broken = link and link.name and not is_dice(link) and not self.binding.campaign.read.resolve(link)
        return f'{anchor[0]} style="color: {colours["muted"].name()}"' if broken else anchor[0]

    def _with_size(self, image: re.Match[str]) -> str:
        """State a picture's size, so that it is decoded only when it comes into sight."""
        size = self._pictures.size(image[1], int(image[2] or 0))
        return f'{image[0]} width="{size.width()}" height="{size.height()}"'

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Require Ctrl+Enter on Reveal, since Tab moves from link to link and a stray Enter could hit it."""
        link = self.textCursor().charFormat().anchorHref()
        if link.startswith(REVEAL) and is_stray(event):
            ask_for_deliberate_key(self.viewport(), self.cursorRect())
        elif link.startswith(REVEAL) and is_deliberate(event):
            self._follow(QUrl(link))
        elif event.key() in _SCROLLING_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            event.ignore()  # The view is as tall as its text. It is the page around it that scrolls.
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep the link that Tab reaches in sight. Let Shift+Tab leave one that starts the text, as Qt does not."""
        cursor = self.textCursor()
        if not forward and cursor.hasSelection() and cursor.selectionStart() == 0:
            self.moveCursor(QTextCursor.MoveOperation.Start)
            return QWidget.focusNextPrevChild(self, forward)
        moved = super().focusNextPrevChild(forward)
        if self.hasFocus():
            scroll_to_cursor(self, self.textCursor())
        return moved

    def _follow(self, url: QUrl) -> None:
        new_tab = bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)
        if stretch := _stretch(url):
            self._clicks.activate(stretch, new_tab)
        elif piece := piece_in(url.toString()):
            self._clicks.follow(piece, new_tab)
        elif url.toString().startswith(REVEAL):
            self._clicks.reveal(int(url.path()))
        elif url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)

    def _hover(self, url: QUrl) -> None:
        self._clicks.preview(
            piece_in(url.toString()) or (self._source or "")[slice(*_stretch(url) or (0, 0))]
        )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_source", None) is not None:
            self._source = None
            self.display()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
