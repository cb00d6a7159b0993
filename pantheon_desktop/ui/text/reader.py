"""The reading view: a text as a finished page, with its links, dice and tasks alive."""

import re

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

from pantheon_desktop.markup.inline import is_dice
from pantheon_desktop.markup.links import WIKILINK, parse_link
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.key_guards import ask_for_deliberate_key, is_deliberate, is_stray
from pantheon_desktop.ui.kit.theme import colours, font, load_italics
from pantheon_desktop.ui.kit.widgets import make_transparent
from pantheon_desktop.ui.text.clicks import ClickHandler
from pantheon_desktop.ui.text.decorations import MARGIN, PictureCache
from pantheon_desktop.ui.text.html import IN_TEXT, REVEAL, coloured, markdown_html

_ANCHOR = re.compile(f'<a href="{IN_TEXT}([0-9]+):([0-9]+)"')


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

    def _fit(self) -> None:
        self.setFixedHeight(int(self.document().size().height()))

    def display(self) -> None:
        if (source := self.binding.text(self.binding.stored(self.field))) != self._source:
            self._source = source
            html = markdown_html(source, live=True, revealing=self.binding.campaign.writable)
            html = _ANCHOR.sub(self._grey_if_broken, html)
            self.setHtml(html or coloured("Nothing is written here yet.", "muted"))
            self._fit()

    def _grey_if_broken(self, anchor: re.Match[str]) -> str:
        written = WIKILINK.fullmatch((self._source or "")[int(anchor[1]) : int(anchor[2])])
        link = parse_link(written[1]) if written else None
        broken = link and link.name and not is_dice(link) and not self.binding.campaign.read.resolve(link)
        return f'{anchor[0]} style="color: {colours["muted"].name()}"' if broken else anchor[0]

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load only the campaign's own pictures: never a file or an address."""
        is_picture = (
            kind == QTextDocument.ResourceType.ImageResource.value and QUrl(name).scheme() == "picture"
        )
        return self._pictures.get(QUrl(name).path() if is_picture else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Require Ctrl+Enter on Reveal, since Tab moves from link to link and a stray Enter could hit it."""
        link = self.textCursor().charFormat().anchorHref()
        if link.startswith(REVEAL) and is_stray(event):
            ask_for_deliberate_key(self.viewport(), self.cursorRect())
        elif link.startswith(REVEAL) and is_deliberate(event):
            self._follow(QUrl(link))
        else:
            super().keyPressEvent(event)

    def _follow(self, url: QUrl) -> None:
        if stretch := _stretch(url):
            self._clicks.activate(
                stretch, bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)
            )
        elif url.toString().startswith(REVEAL):
            self._clicks.reveal(int(url.path()))
        elif url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)

    def _hover(self, url: QUrl) -> None:
        self._clicks.preview((self._source or "")[slice(*_stretch(url) or (0, 0))])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_source", None) is not None:
            self._source = None
            self.display()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
