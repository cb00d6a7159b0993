"""A text as a sheet of paper on the player screen: as large as fits, and in pages when it is long."""

from PySide6.QtCore import QRectF, QSizeF, QUrl
from PySide6.QtGui import QAbstractTextDocumentLayout, QImage, QPainter, QPalette, QTextDocument

from pantheon_desktop.audience.screen_content import Exhibit
from pantheon_desktop.markup.inline import PICTURE, picture_source
from pantheon_desktop.ui.kit.theme import colours, font, load_italics
from pantheon_desktop.ui.players import screen_theme
from pantheon_desktop.ui.players.screen_theme import CENTRE, lettering
from pantheon_desktop.ui.text.html import markdown_html

ZOOMS = (1.9, 1.7, 1.5, 1.35, 1.2)  # the last still reads from across a table
WIDEST, MARGIN, HEAD, FOOT = 940, 48, 112, 34
LONGEST = 20_000  # characters; a longer text is not tried at the larger sizes
PICTURE_HEIGHT = 240


class Handout:
    """A record's text, laid out in pages to fit the room given."""

    def __init__(self, exhibit: Exhibit, room: QSizeF) -> None:
        load_italics()
        self._exhibit, self._head = exhibit, HEAD + 26 if exhibit.facts else HEAD
        self._text = text = QTextDocument()
        text.setUseDesignMetrics(True)
        text.setDocumentMargin(0)
        prose = font("prose").resolve(lettering(19))
        prose.setWeight(prose.Weight.Normal)
        text.setDefaultFont(prose)
        text.setHtml(markdown_html(PICTURE.sub(lambda found: picture_source(found[1]), exhibit.body)))
        for key, jpeg in exhibit.pictures.items():
            image = QImage.fromData(jpeg)
            image.setDevicePixelRatio(max(image.height() / PICTURE_HEIGHT, image.width() / 320, 1))
            text.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(f"picture:{key}"), image)
        width = min(room.width(), WIDEST)
        inside = QSizeF(width - 2 * MARGIN, room.height() - self._head - FOOT)
        for self._zoom in ZOOMS if len(exhibit.body) < LONGEST else ZOOMS[-1:]:
            text.setPageSize(inside * (1 / self._zoom))
            if text.pageCount() == 1:
                break
        self.pages, self._page_size = text.pageCount(), text.pageSize()
        if self.pages == 1:
            text.setTextWidth(self._page_size.width())
            self._page_size = text.size()
        body_height = self._page_size.height() * self._zoom if exhibit.body else 0
        self.size = QSizeF(width, body_height + self._head + FOOT)

    def paint(self, painter: QPainter, area: QRectF, page: int) -> None:
        paper, exhibit, page = QRectF(area.topLeft(), self.size), self._exhibit, page % self.pages
        paper.moveCenter(area.center())
        screen_theme.plate(painter, paper, colours["page"], colours["line"], 6)
        line = QRectF(paper.left() + MARGIN, paper.top() + 22, paper.width() - 2 * MARGIN, 58)
        size = next(
            (s for s in (46, 38) if screen_theme.width_of(exhibit.title, lettering(s)) < line.width()), 30
        )
        screen_theme.write(painter, line, exhibit.title, lettering(size), colours["text"], CENTRE)
        small = lettering(14, capitals=True)
        screen_theme.write(painter, line.translated(0, 42), exhibit.facts, small, colours["muted"], CENTRE)
        screen_theme.flourish(
            painter, paper.center().x(), paper.top() + self._head - 18, 130, colours["amber"]
        )
        if self.pages > 1:
            foot = QRectF(paper.left(), paper.bottom() - FOOT, paper.width(), FOOT - 4)
            screen_theme.write(painter, foot, f"{page + 1} of {self.pages}", small, colours["muted"], CENTRE)
        context = QAbstractTextDocumentLayout.PaintContext()
        palette, shown = QPalette(), QRectF(0, page * self._page_size.height(), *self._page_size.toTuple())  # type: ignore[misc]
        palette.setColor(QPalette.ColorRole.Text, colours["text"])
        context.palette, context.clip = palette, shown  # type: ignore[attr-defined]
        painter.save()
        painter.translate(line.left(), paper.top() + self._head)
        painter.scale(self._zoom, self._zoom)
        painter.translate(0, -shown.top())
        painter.setClipRect(shown)
        self._text.documentLayout().draw(painter, context)
        painter.restore()
