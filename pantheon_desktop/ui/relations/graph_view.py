"""The view of a graph of relations."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.graph import Graph, GraphNode, Point, lay_out
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.canvas import Canvas
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.relations.graph_drawing import GraphDrawing
from pantheon_desktop.ui.tasks.process_task import ProcessTask

MOST_ARRANGED_AT_ONCE = 60  # records. More are arranged in another process.
MOST_STRETCH = 1.6


class GraphView(Canvas):
    """A graph of relations to pan, zoom and click, whose records can be dragged."""

    margin = QPointF(70, 62)
    picked = Signal(str)
    opened = Signal(str)
    relation_opened = Signal(object)
    menu_wanted = Signal(str, object)  # a record, and a point on the screen

    def __init__(self) -> None:
        super().__init__("Graph of relations")
        self.closest_scale, self.largest_fit = 2.5, 1.15
        self.drawing = GraphDrawing(Graph(), {})
        self.message = ""
        self._is_fresh = False
        self.task = ProcessTask(self)
        self.task.failed.connect(self._show_message)
        self._graph, self._centre, self._chosen, self._dragged = Graph(), "", "", ""

    def show_graph(self, graph: Graph, centre: str, if_empty: str) -> None:
        """Show a graph.

        Records stay where they are, dragged or not, for as long as the same ones are joined.
        """
        same = graph.shape == self._graph.shape and not self.task.is_running
        self._graph, self._centre, self.message = graph, centre, "" if graph.nodes else if_empty
        self.task.cancel()
        if same:
            self._draw(self.drawing.places)
        elif len(graph.nodes) <= MOST_ARRANGED_AT_ONCE:
            self._arranged(lay_out(graph.shape) if graph.nodes else {})
        else:
            self._show_message("Arranging…")
            self.task.start(self._arranged, lay_out, graph.shape)

    def _show_message(self, message: str) -> None:
        self.drawing, self.message = GraphDrawing(Graph(), {}), message
        self.update()

    def _arranged(self, places: dict[str, Point]) -> None:
        if places:
            self.message = ""
        self._draw(places)
        self._is_fresh = True
        self.fit()

    def _stretch(self) -> None:
        """Spread a new layout to the view's shape, which is not known until it is first painted."""
        room, self._is_fresh = QPointF(self.width(), self.height()) - self.margin * 2, False
        if min(self.bounds.width(), self.bounds.height(), room.x(), room.y()) > 1:
            taller = room.y() / room.x() * self.bounds.width() / self.bounds.height()
            across, down = (min(max(factor, 1), MOST_STRETCH) for factor in (1 / taller, taller))
            self._draw({key: (x * across, y * down) for key, (x, y) in self.drawing.places.items()})
            self.fit()

    def _draw(self, places: dict[str, Point]) -> None:
        self.drawing = GraphDrawing(self._graph if places else Graph(), places)
        self.drawing.centre, self.bounds = self._centre, self.drawing.bounds
        self.controls.setVisible(bool(places))
        self.choose(self._chosen)

    def choose(self, node_id: str) -> None:
        self._chosen = node_id
        self.drawing.chosen = node_id if node_id in self.drawing.places else ""
        if self.drawing.chosen:
            self.bring_into_view(QPointF(*self.drawing.places[node_id]))
        self.update()

    def node_at(self, point: QPointF) -> GraphNode | None:
        return self.drawing.node_at(self.from_screen(point), self.scale)

    def click(self, point: QPointF) -> None:
        self.picked.emit(node.id if (node := self.node_at(point)) else "")

    def hover(self, point: QPointF) -> None:
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self.node_at(point) else Qt.CursorShape.ArrowCursor
        )

    def tip_at(self, point: QPointF) -> str:
        if node := self.node_at(point):
            return node.title
        if relation := self.drawing.relation_at(self.from_screen(point), self.scale):
            names = {node.id: node.title for node in self._graph.nodes}
            sentence = f"{names[relation.source]}: {relation.describe(names[relation.other])}"
            if relation.secret:
                sentence += " (secret)"
            return f"{sentence}\n{plain_words(relation.note)}"
        return ""

    def begin_drag(self, point: QPointF) -> bool:
        self._dragged = node.id if (node := self.node_at(point)) else ""
        return bool(node)

    def drag_by(self, shift: QPointF) -> None:
        if self._dragged in self.drawing.places:
            self.drawing.move(self._dragged, shift * (1 / self.scale))
            self.update()

    def end_drag(self) -> None:
        self.bounds, self.is_fitted = self.drawing.bounds, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if node := self.node_at(event.position()):
            self.opened.emit(node.id)
        elif relation := self.drawing.relation_at(self.from_screen(event.position()), self.scale):
            self.relation_opened.emit(relation)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        node = (
            self.node_at(QPointF(event.pos())) if event.reason() == QContextMenuEvent.Reason.Mouse else None
        )
        if node_id := node.id if node else self.drawing.chosen:
            self.menu_wanted.emit(node_id, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.drawing.chosen:
            self.opened.emit(self.drawing.chosen)
        elif event.key() == Qt.Key.Key_Escape:
            self.picked.emit("")
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_fresh:
            self._stretch()
        with QPainter(self) as painter:
            self.drawing.paint(
                painter, QRectF(self.rect()), self.origin, self.scale, colours, self.devicePixelRatioF()
            )
            paint.text(
                painter, self.rect().adjusted(10, 0, -10, 0), self.message, "text", "muted", paint.CENTRE
            )
            paint.box(painter, self.rect(), "", "accent" if self.shows_focus else "line", 0)
