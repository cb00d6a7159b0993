"""What the editor paints around its source text: boxes, bullets, tasks and pictures."""

from PySide6.QtCore import QBuffer, QPoint, QPointF, QRect, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import QImageReader, QPainter, QPixmap, QTextBlock
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup import secrets
from pantheon_desktop.markup.inline import PICTURE, picture_width
from pantheon_desktop.markup.lines import LineStyle, StyledLine, StyledLines
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.text.folds import FIRST_LINE

MARGIN = 14
# A line's state: the box that it is in, plus UNBOXED if a secret starts in its middle.
PLAIN, SECRET, ALOUD, QUOTE, UNBOXED = range(5)
_STATES = {"": PLAIN, secrets.SECRET: SECRET, secrets.READ_ALOUD: ALOUD}
_BOXES = {SECRET: ("gm_wash", "gm"), ALOUD: ("mixed_wash", "mixed")}


def state_of(line: StyledLine) -> int:
    """Return the block state that records which box a line is in."""
    box = _STATES.get(line.box, QUOTE)
    return box + UNBOXED if line.has_secret and box != SECRET else box


def box_of(state: int) -> int:
    """Return the box that typing on a line with this block state must stay in."""
    return SECRET if state >= UNBOXED else max(state, 0)


def painted_box(block: QTextBlock) -> int:
    """Return the box that is painted behind a line."""
    return max(block.userState(), 0) % UNBOXED


def wash_behind(block: QTextBlock) -> str:
    """Return the name of the colour behind a line."""
    box = painted_box(block)
    return "page" if box == PLAIN else _BOXES.get(box, ("window",))[0]


def picture_in(look: LineStyle, text: str) -> str:
    """Return the digest of the picture that this part of a line shows, if it shows one."""
    picture = PICTURE.fullmatch(text, look.start, look.end)
    return picture[1] if picture else ""


class PictureCache:
    """A cache of the pictures that a text shows."""

    WIDEST, TALLEST, WIDEST_ASKED, TALLEST_ASKED, MOST_KEPT = 440, 330, 640, 1600, 60

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kept: dict[tuple[str, int], QPixmap] = {}

    def size(self, digest: str, width: int = 0) -> QSize:
        """Return the size at which a picture shows: at a width, or else shrunk to fit a page. It is not decoded."""
        (jpeg := QBuffer()).setData(self._campaign.read.thumbnail(digest) or b"")
        size, mode = QImageReader(jpeg, b"jpeg").size(), Qt.AspectRatioMode.KeepAspectRatio
        if size.isEmpty():
            return QSize(24, 24)
        if width:
            size.scale(min(max(width, 8), self.WIDEST_ASKED), self.TALLEST_ASKED, mode)
        elif size.width() > self.WIDEST or size.height() > self.TALLEST:
            size.scale(self.WIDEST, self.TALLEST, mode)
        return size.expandedTo(QSize(1, 1))

    def get(self, digest: str, width: int = 0) -> QPixmap:
        """Return a picture at its `size`. One that is lacking is a small grey square."""
        if (digest, width) not in self._kept:
            picture = QPixmap(24, 24)
            picture.fill(colours["line"])
            if (jpeg := self._campaign.read.thumbnail(digest)) and picture.loadFromData(jpeg):
                modes = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
                picture = picture.scaled(self.size(digest, width), *modes)
            if len(self._kept) == self.MOST_KEPT:
                self._kept.clear()
            self._kept[digest, width] = picture
        return self._kept[digest, width]

    def at_address(self, address: QUrl | str) -> QPixmap:
        """Return the picture for `picture:DIGEST?WIDTH`. A file or a web address is never loaded."""
        url = QUrl(address)
        return self.get(url.path(), int(url.query() or 0)) if url.scheme() == "picture" else self.get("")


def _paint_box(painter: QPainter, block: QTextBlock, rect: QRectF, width: int) -> None:
    box = painted_box(block)
    wash, bar = _BOXES.get(box, ("window", "line"))
    above, below = (0 if painted_box(other) == box else 4 for other in (block.previous(), block.next()))
    strip = QRect(0, int(rect.top()) - above, width, int(rect.height()) + above + 2 * below + 1)
    painter.fillRect(strip, colours[wash])
    painter.fillRect(QRect(0, strip.top(), 3, strip.height()), colours[bar])


def _paint_marks(
    painter: QPainter, block: QTextBlock, line: StyledLine, rect: QRectF, pictures: PictureCache
) -> None:
    first, left = block.layout().lineAt(0), block.layout().position().x()

    def point(look: LineStyle) -> QPoint:
        x = first.cursorToX(len(line.text[: look.start].encode("utf-16-le", "surrogatepass")) // 2)[0]  # type: ignore[index]
        return QPointF(left + x, rect.top() + first.height() / 2).toPoint()

    if line.opens_secret and painted_box(block.previous()) == SECRET:
        painter.fillRect(QRect(0, int(rect.top()), painter.device().width(), 2), colours["page"])
    for look in line.line_styles:
        if look.kind == "plugin" and FIRST_LINE.fullmatch(line.text):
            middle = point(look).y()
            paint.arrow(painter, MARGIN + 4, middle + 1, "down" if block.next().isVisible() else "right")
            paint.text(painter, QRect(MARGIN + 14, middle - 9, 200, 18), "Plugin code", "small", "muted")
        elif look.kind == "Rule":
            width = painter.device().width() - 2 * MARGIN
            painter.fillRect(QRect(MARGIN, point(look).y(), width, 1), colours["line"])
        elif look.kind == "task":
            square = QRect(point(look).x(), point(look).y() - 6, 14, 14)
            paint.box(painter, square, "accent" if look.value else "page", "muted", 3)
            paint.text(painter, square, "✓" if look.value else "", "small", "on_accent", paint.CENTRE)
        elif look.kind == "bullet" and not any(other.kind == "task" for other in line.line_styles):
            paint.box(painter, QRect(point(look).x(), point(look).y() - 1, 6, 6), "accent", radius=3)
        elif look.kind == "Image" and (digest := picture_in(look, line.text)):
            picture = pictures.get(digest, picture_width(line.text[look.start : look.end]))
            at = len(line.text[: look.start].encode("utf-16-le", "surrogatepass")) // 2
            own = block.layout().lineForTextPosition(at)
            x = own.cursorToX(at)[0]  # type: ignore[index]
            painter.drawPixmap(QPointF(left + x, rect.top() + own.y() + 3), picture)


def exposed_blocks(editor: QTextEdit, exposed: QRect) -> list[QTextBlock]:
    """Return the lines that are in or just beside a part of the editor."""
    layout, found = editor.document().documentLayout(), []
    block = editor.document().findBlock(
        layout.hitTest(QPointF(0, exposed.top() - 8), Qt.HitTestAccuracy.FuzzyHit)
    )
    if block.previous().isValid():  # What a live line shows lies below it.
        block = block.previous()
    if exposed.top() - 8 <= MARGIN:  # In the margin, Qt finds whichever line is folded away.
        block = editor.document().firstBlock()
    while block.isValid():
        if block.isVisible():
            if layout.blockBoundingRect(block).top() > exposed.bottom() + 32:
                break
            found.append(block)
        block = block.next()
    return found


def decorate(editor: QTextEdit, blocks: list[QTextBlock], lines: StyledLines, pictures: PictureCache) -> None:
    """Paint the boxes and marks of these lines, before the editor paints its text."""
    painter, layout = QPainter(editor.viewport()), editor.document().documentLayout()
    for block in blocks:
        rect, look = layout.blockBoundingRect(block), block.blockFormat()
        if look.lineHeight():  # It is a table's row.
            rect.setHeight(look.lineHeight())
        if painted_box(block) != PLAIN:
            _paint_box(painter, block, rect.adjusted(0, 0, 0, look.bottomMargin()), editor.width())
        if block.layout().lineCount() and not look.lineHeight():
            _paint_marks(painter, block, lines[block.blockNumber()], rect, pictures)
    painter.end()
