"""What the editor paints around its source text: boxes, bullets, tasks, table rules and pictures."""

import re

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTextBlock
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.inline import PICTURE, TASK
from pantheon_desktop.ui import paint
from pantheon_desktop.ui.text.folds import FIRST_LINE
from pantheon_desktop.ui.theme import colours

MARGIN = 14
# A line's state: the box that it is in, plus IN_COMMENT if a comment runs on past its end,
# plus AFTER_SECRET on the empty lines that follow a secret, plus IN_PLUGIN if folded code runs on.
PLAIN, SECRET, ALOUD, QUOTE = range(4)
IN_COMMENT, AFTER_SECRET, IN_PLUGIN = 4, 8, 16
RULE = re.compile(r"[> ]*(?:-{3,}|\*{3,}|_{3,}) *")
BULLET = re.compile(r"([> ]*)[-*+] ")
TABLE_ROW = re.compile(r"[> ]*\|")
_BOXES = {SECRET: ("gm_wash", "gm"), ALOUD: ("mixed_wash", "mixed")}


def box_of(state: int) -> int:
    return max(state, 0) % IN_COMMENT


class Pictures:
    WIDEST, TALLEST, MOST_KEPT = 440, 330, 60

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kept: dict[str, QPixmap] = {}

    def get(self, digest: str) -> QPixmap:
        """Shrunk to fit a page. One that the campaign lacks is a small grey square."""
        if digest not in self._kept:
            picture = QPixmap(24, 24)
            picture.fill(colours["line"])
            if jpeg := self._campaign.read.thumbnail(digest):
                picture.loadFromData(jpeg)
            if picture.width() > self.WIDEST or picture.height() > self.TALLEST:
                modes = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                picture = picture.scaled(self.WIDEST, self.TALLEST, *modes)
            if len(self._kept) == self.MOST_KEPT:
                self._kept.clear()
            self._kept[digest] = picture
        return self._kept[digest]


def _paint_box(painter: QPainter, block: QTextBlock, rect: QRectF, width: int) -> None:
    box = box_of(block.userState())
    wash, bar = _BOXES.get(box, ("window", "line"))
    above, below = (4 * (box_of(other.userState()) != box) for other in (block.previous(), block.next()))
    strip = QRect(0, int(rect.top()) - above, width, int(rect.height()) + above + 2 * below + 1)
    painter.fillRect(strip, colours[wash])
    painter.fillRect(QRect(0, strip.top(), 3, strip.height()), colours[bar])


def _paint_marks(painter: QPainter, block: QTextBlock, rect: QRectF, pictures: Pictures) -> None:
    text, line = block.text(), block.layout().lineAt(0)

    def point(at: int) -> QPointF:
        return QPointF(rect.left() + line.cursorToX(at)[0], rect.top() + line.height() / 2)  # type: ignore[index]

    if block.userState() & IN_PLUGIN:
        if FIRST_LINE.fullmatch(text):
            middle = int(point(0).y())
            paint.arrow(painter, MARGIN + 4, middle + 1, "down" if block.next().isVisible() else "right")
            paint.text(painter, QRect(MARGIN + 14, middle - 9, 200, 18), "Plugin code", "small", "muted")
    elif RULE.fullmatch(text):
        painter.fillRect(
            QRect(MARGIN, int(point(0).y()), painter.device().width() - 2 * MARGIN, 1), colours["line"]
        )
    elif task := TASK.match(text):
        corner = point(task.start(2) - 1).toPoint()
        square = QRect(corner.x(), corner.y() - 6, 14, 14)
        paint.box(painter, square, "accent" if task[2] != " " else "page", "muted", 3)
        paint.text(painter, square, "✓" * (task[2] != " "), "small", "on_accent", paint.CENTRE)
    elif bullet := BULLET.match(text):
        spot = point(bullet.end(1)).toPoint()
        paint.box(painter, QRect(spot.x(), spot.y() - 1, 6, 6), "accent", radius=3)
    elif TABLE_ROW.match(text) and rect.height() > 8:
        painter.fillRect(QRect(MARGIN, int(rect.bottom()), int(line.naturalTextWidth()), 1), colours["line"])
    elif picture := PICTURE.search(text):
        painter.drawPixmap(QPointF(point(picture.start()).x(), rect.top() + 3), pictures.get(picture[1]))


def decorate(editor: QTextEdit, exposed: QRect, pictures: Pictures) -> None:
    painter, layout = QPainter(editor.viewport()), editor.document().documentLayout()
    block = editor.cursorForPosition(QPoint(0, exposed.top() - 8)).block()
    if exposed.top() - 8 <= MARGIN:  # In the margin, Qt finds whichever line is folded away.
        block = editor.document().firstBlock()
    while block.isValid():
        if block.isVisible():
            if (rect := layout.blockBoundingRect(block)).top() > exposed.bottom() + 8:
                break
            if box_of(block.userState()) != PLAIN:
                _paint_box(painter, block, rect, editor.width())
            if block.layout().lineCount():
                _paint_marks(painter, block, rect, pictures)
        block = block.next()
    painter.end()
