"""Painting a graph of relations, on screen or into a picture."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from pantheon_desktop.model.graph import Graph, GraphNode, Point
from pantheon_desktop.model.graph_lines import FEW_LINES, distance, route
from pantheon_desktop.model.relations import Relation
from pantheon_desktop.ui.kit import sprites
from pantheon_desktop.ui.kit.sprites import LABEL_HEIGHT, OccupancyGrid

MOST_NAMED_FROM_AFAR = 30
CURVE_STEPS = 14
_TONES = {"good": "good", "hurt": "hurt", "mixed": "amber", "plain": "muted"}
_WORD_TONES = _TONES | {"mixed": "mixed"}

Sprite = tuple[int, int, QPixmap]


class _Strokes(Struct):
    lines: list[QLineF] = []
    curves: list[list[QPointF]] = []
    heads: list[QLineF] = []


class GraphDrawing:
    """Paints a laid-out graph.

    All that a frame needs is worked out once for each zoom, so that panning only paints.
    """

    def __init__(self, graph: Graph, places: dict[str, Point]) -> None:
        self.graph, self.places = graph, places
        self.centre = self.chosen = ""
        ends = [end for relation in graph.relations for end in (relation.source, relation.other)]
        degrees = Counter(ends)
        self._nodes = sorted(graph.nodes, key=lambda node: -degrees[node.id])
        self._route()
        self._state: object = None
        self._size = 0
        self._strokes: dict[tuple[bool, str, bool], _Strokes] = {}
        self._sprites: list[Sprite] = []
        self._faint: list[Sprite] = []

    @property
    def bounds(self) -> QRectF:
        return QPolygonF([QPointF(*point) for point in self.places.values()]).boundingRect()

    def _route(self) -> None:
        self._lines = route(
            self.graph.relations, {key: complex(*point) for key, point in self.places.items()}
        )
        self._named_above = self._crowded_below()

    def _crowded_below(self) -> set[str]:
        """Return the records whose names would cover more of their own lines below them than above."""
        pull = defaultdict[str, float](float)
        for relation in self.graph.relations:
            way = complex(*self.places[relation.other]) - complex(*self.places[relation.source])
            down = (way.imag / abs(way)) ** 3 if way else 0
            pull[relation.source] += down
            pull[relation.other] -= down
        return {key for key, down in pull.items() if down > 0.1}

    def move(self, node_id: str, shift: QPointF) -> None:
        x, y = self.places[node_id]
        self.places[node_id], self._state = (x + shift.x(), y + shift.y()), None
        if len(self._lines) <= FEW_LINES:
            self._route()

    def node_at(self, point: QPointF, scale: float) -> GraphNode | None:
        def gap(node: GraphNode) -> float:
            return math.dist(self.places[node.id], (point.x(), point.y())) * scale

        nearest = min(self._nodes, key=gap, default=None)
        return nearest if nearest and gap(nearest) <= self._size / 2 + 6 else None

    def relation_at(self, point: QPointF, scale: float) -> Relation | None:
        here = complex(point.x(), point.y())
        for line in self._lines:
            start, end = (complex(*self.places[key]) for key in (line.relation.source, line.relation.other))
            if distance(start, end, line.bend, here) * scale < 6:
                return line.relation
        return None

    def _arrange(self, scale: float, shades: Mapping[str, QColor], density: float) -> None:
        background, chosen = shades["page"].rgb(), self.chosen
        if (state := (scale, background, density, chosen, self.centre)) == self._state:
            return
        self._state, self._size = state, 2 * min(max(round(23 * scale**0.7), 4), 22)
        size, room, inks = (
            self._size,
            OccupancyGrid(),
            {name: colour.rgb() for name, colour in shades.items()},
        )
        at = {key: complex(x * scale, y * scale) for key, (x, y) in self.places.items()}
        near = {chosen} | {line.relation.far_end(chosen) for line in self._lines if line.meets(chosen)}
        lit = [node for node in self._nodes if not chosen or node.id in near]
        lit.sort(key=lambda node: node.id not in (chosen, self.centre))
        self._sprites, self._faint = [], []
        for node in self._nodes:
            x, y, is_lit = (
                round(at[node.id].real) - size // 2,
                round(at[node.id].imag) - size // 2,
                not chosen or node.id in near,
            )
            detailed, fill = size >= 20, inks["gm" if node.hidden else "accent"]
            face = node.portrait if detailed else b""
            disc = sprites.disc(
                node.icon if detailed else "", size, fill, background, node.hidden and detailed, density, face
            )
            (self._sprites if is_lit else self._faint).append((x, y, disc))
            if is_lit and detailed:
                room.take(x + 2, y + 2, size - 4, size - 4, anyway=True)
        for node in lit if size >= 20 or len(lit) < FEW_LINES else lit[:MOST_NAMED_FROM_AFAR]:
            role = "strong" if node.id in (chosen, self.centre) else "text" if size >= 30 else "small"
            width, x, y = (
                sprites.label_width(node.title, role),
                round(at[node.id].real),
                round(at[node.id].imag),
            )
            sides = y + size // 2, y - size // 2 - LABEL_HEIGHT
            for top in sides[::-1] if node.id in self._named_above else sides:
                if room.take(x - width // 2, top, width, LABEL_HEIGHT):
                    name = sprites.label(
                        node.title, role, inks["gm" if node.hidden else "text"], background, density
                    )
                    self._sprites.append((x - width // 2, top, name))
                    break
        self._arrange_lines(at, room, inks, density)

    def _arrange_lines(
        self, at: dict[str, complex], room: OccupancyGrid, inks: dict[str, int], density: float
    ) -> None:
        self._strokes = defaultdict(_Strokes)
        radius, chosen = self._size / 2 + 1, self.chosen
        worded = self._size >= 28 or len(self._lines) <= FEW_LINES or chosen
        for line in self._lines:
            relation = line.relation
            start, end = at[relation.source], at[relation.other]
            if (length := abs(end - start)) <= 2 * radius:
                continue
            is_lit, trim = not chosen or line.meets(chosen), radius / length / (1 + abs(line.bend))
            strokes = self._strokes[is_lit, "gm" if relation.secret else _TONES[line.tone], relation.secret]
            steps = CURVE_STEPS if line.bend else 1
            points = [
                line.point(start, end, trim + (1 - 2 * trim) * step / steps) for step in range(steps + 1)
            ]
            before, tip = points[-2:]
            if line.bend:
                strokes.curves.append([QPointF(point.real, point.imag) for point in points])
            else:
                strokes.lines.append(QLineF(before.real, before.imag, tip.real, tip.imag))
            if not relation.mutual and is_lit and worded:
                ahead = (tip - before) / abs(tip - before)
                for barb in (tip - ahead * (8 + 4j), tip - ahead * (8 - 4j)):
                    strokes.heads.append(QLineF(barb.real, barb.imag, tip.real, tip.imag))
            if worded and is_lit and length > 2 * radius + 30:
                width = sprites.label_width(line.words, "small")
                for share in (0.5, 0.38, 0.62):
                    middle = line.point(start, end, share)
                    x, y = round(middle.real - width / 2), round(middle.imag - LABEL_HEIGHT / 2)
                    if room.take(x + 3, y + 2, width - 6, LABEL_HEIGHT - 4):
                        ink = inks["gm" if relation.secret else _WORD_TONES[line.tone]]
                        self._sprites.append(
                            (x, y, sprites.label(line.words, "small", ink, inks["page"], density))
                        )
                        break

    def paint(
        self,
        painter: QPainter,
        area: QRectF,
        origin: QPointF,
        scale: float,
        shades: Mapping[str, QColor],
        density: float,
    ) -> None:
        self._arrange(scale, shades, density)
        painter.fillRect(area, shades["page"])
        painter.translate(origin.toPoint())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        seen = area.translated(-origin).adjusted(-210, -50, 0, 0)
        left, top, right, bottom = seen.left(), seen.top(), seen.right(), seen.bottom()
        # Lines wider than a pixel are many times slower to draw.
        few = sum(len(strokes.lines) for key, strokes in self._strokes.items() if key[0]) <= FEW_LINES
        for wanted, shown in ((False, self._faint), (True, self._sprites)):
            for (is_lit, ink, dashed), strokes in self._strokes.items():
                if is_lit == wanted:
                    pen = QPen(shades[ink if is_lit else "line"], 1.6 if few and is_lit else 0)
                    painter.setPen(pen)
                    painter.drawLines(strokes.heads)
                    pen.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
                    painter.setPen(pen)
                    painter.drawLines(strokes.lines)
                    for curve in strokes.curves:
                        painter.drawPolyline(curve)
            if wanted and (ringed := self.chosen or self.centre) in self.places:
                painter.setPen(QPen(shades["amber"], 3))
                painter.drawEllipse(
                    QPointF(*self.places[ringed]) * scale, self._size / 2 + 1.5, self._size / 2 + 1.5
                )
            painter.setOpacity(1 if wanted else 0.25)
            for x, y, pixmap in shown:
                if left < x < right and top < y < bottom:
                    painter.drawPixmap(x, y, pixmap)
            painter.setOpacity(1)
        painter.resetTransform()
