"""Saving a graph of relations as a picture, without blocking the window."""

from pathlib import Path

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.graph import Graph, Point, lay_out
from pantheon_desktop.model.whole_files import check_target, writing
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.sprites import light_colours
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.relations.graph_drawing import GraphDrawing
from pantheon_desktop.ui.relations.graph_view import MOST_ARRANGED_AT_ONCE
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.ui.tasks.thread_task import PICTURES, ThreadTask

MARGIN = 120
LONGEST_SIDE = 6000


def picture(drawing: GraphDrawing, title: str) -> QImage:
    """Return the whole graph as an image, in the light colours and sharp enough to print."""
    bounds, shades = drawing.bounds, light_colours()
    scale = min(1.15, (LONGEST_SIDE - 2 * MARGIN) / max(bounds.width(), bounds.height(), 1))
    area = QRectF(0, 0, max(bounds.width() * scale, 300) + 2 * MARGIN, bounds.height() * scale + 2 * MARGIN)
    density = 2.0 if 2 * max(area.width(), area.height()) <= LONGEST_SIDE else 1.0
    image = QImage((area.size() * density).toSize(), QImage.Format.Format_RGB32)
    image.fill(shades["page"])
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        drawing.paint(
            painter, area, area.center() - bounds.center() * scale + QPointF(0, 16), scale, shades, density
        )
        painter.setFont(font("heading"))
        painter.setPen(shades["text"])
        painter.drawText(area.adjusted(28, 20, -28, 0), title)
    return image


def _write(image: QImage, path: Path) -> str:
    """Write the image whole or not at all. Return what went wrong, if anything."""
    try:
        with writing(path) as draft:
            if not image.save(str(draft), "PNG"):  # type: ignore[call-overload]
                raise FileError(f"“{path}” cannot be written. The disk may be full.")
    except UserError as error:
        return str(error)
    return ""


class PictureSaver(QObject):
    """Saves one picture in the background, and then deletes itself."""

    def __init__(self, bridge: CampaignBridge, graph: Graph, title: str, path: Path) -> None:
        super().__init__(bridge)
        self._bridge, self._graph, self._title, self._path = bridge, graph, title, path
        self._arranging, self._saving = ProcessTask(self), ThreadTask(self, PICTURES)
        self._arranging.failed.connect(self._report)

    def start(self, places: dict[str, Point]) -> None:
        """Start saving. Without places, the graph is laid out afresh."""
        check_target(self._path)
        self._bridge.status_message.emit("Saving the picture…")
        if places or len(self._graph.nodes) <= MOST_ARRANGED_AT_ONCE:
            self._draw(places or lay_out(self._graph.shape))
        else:
            self._arranging.start(self._draw, lay_out, self._graph.shape)

    def _draw(self, places: dict[str, Point]) -> None:
        self._saving.start(
            self._report, _write, picture(GraphDrawing(self._graph, places), self._title), self._path
        )

    def _report(self, fault: str) -> None:
        if fault:
            self._bridge.failed.emit(fault)
        else:
            self._bridge.status_message.emit(f"Saved as {self._path}")
        self.deleteLater()
