"""The combatants, one card each. Drag a card to reorder it, or drop a record here to add it."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from PySide6.QtCore import QMimeData, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QDropEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from pantheon_desktop.rules.contract import Badge
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import DEPARTED, Combatant
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME, dragged_record
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import colours

COMBATANT_MIME = "application/x-pantheon-combatant"
ROOMY, TIGHT = 36, 23
ODDS_CHART = 110
OTHER_PARTS = 435  # the usual height of everything else in the window, with the odds folded
MOST_PIPS = 6


class CombatantRow(Struct, frozen=True):
    """What one combatant's card shows."""

    key: int
    title: str
    foe: bool
    current: bool
    spent: bool  # has acted, or is out
    initiative: str
    badges: tuple[Badge, ...]
    meter: tuple[int, int] | None
    players_name: str = ""  # on the player screen, if it is not the title

    def spoken(self) -> str:
        """Return the row's text for a screen reader."""
        parts = [
            self.title,
            f"{self.players_name} to the players" if self.players_name else "",
            "their turn" if self.current else "",
            *(badge.text for badge in self.badges),
        ]
        return ", ".join(filter(None, [*parts, "{} of {}".format(*self.meter) if self.meter else ""]))


def combatant_row(referee: Referee, combatant: Combatant, players_name: str = "") -> CombatantRow:
    """Return the card's contents for a combatant."""
    system, out = referee.system, referee.is_out(combatant)
    status = system.status(combatant)
    departed = str(combatant.fields.get("status"))
    badges = (
        [Badge(departed)]
        if departed in DEPARTED
        else [Badge("Gone")]
        if combatant.gone
        else list(status.badges)
    )
    if not out:
        for condition in combatant.conditions:
            lasting = f" {condition.turns}" if condition.turns and condition.turns > 1 else ""
            badges.append(Badge(condition.name + lasting, "mixed"))
    if combatant.hidden:
        badges.append(Badge("Hidden", "gm"))
    if combatant.stand_in:
        badges.append(Badge("No page: stand-in", "mixed"))
    if combatant.acted and not out and not system.has_initiative:
        badges.append(Badge("Acted"))
    initiative = (
        ("–" if combatant.initiative is None else str(combatant.initiative)) if system.has_initiative else ""
    )
    current, meter = referee.fight.turn == combatant.key, None if out else status.meter
    return CombatantRow(
        combatant.key,
        combatant.title,
        combatant.side == "foes",
        current,
        out or combatant.acted,
        initiative,
        tuple(badges),
        meter,
        "" if players_name == combatant.title else players_name,
    )


class CombatantModel(ListModel[CombatantRow]):
    """The combatants' rows, which can be dragged."""

    def __init__(self) -> None:
        super().__init__(CombatantRow.spoken, attrgetter("key"))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag
        return (
            flags.ItemIsEnabled | flags.ItemIsSelectable | flags.ItemIsDragEnabled
            if index.isValid()
            else flags.ItemIsDropEnabled
        )

    def mimeTypes(self) -> list[str]:
        return [COMBATANT_MIME, RECORD_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(COMBATANT_MIME, str(self.rows[indexes[0].row()].key).encode())
        return data


class CombatList(ListView[CombatantRow]):
    """The list of combatants, which paints each as a card and sets its own height."""

    reordered = Signal(int, object)  # a combatant, and the one that it now comes before
    record_dropped = Signal(str)

    def __init__(self, frame: QWidget) -> None:
        super().__init__("Combatants", CombatantModel())
        self._window = frame  # the main window, even while the dock floats
        self._max_height = frame.maximumHeight()
        self.target: int | None = None
        self.paint_rows(TIGHT, self._paint_card)
        self.setFixedHeight(0)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def lines(self) -> list[CombatantRow]:
        return self.listing.rows

    @property
    def chosen(self) -> int | None:
        return line.key if (line := self.current) else None

    def row_height(self) -> int:
        return min(max(self.height() // max(len(self.lines), 1), TIGHT), ROOMY)

    def spare_height(self) -> int:
        return self._window.height() - OTHER_PARTS - TIGHT * len(self.lines)

    def fit(self) -> None:
        """Make the list as tall as its cards, which shrink in a short window. The log gets what is left."""
        room = TIGHT * len(self.lines) + self.spare_height()
        roomy = min(ROOMY * len(self.lines), max(room - ODDS_CHART, TIGHT * len(self.lines)))
        height = min(roomy, room, self._max_height)
        self.setFixedHeight(max(height, TIGHT * min(len(self.lines), 2)))

    def shrink_to_window(self) -> None:
        """Shrink the list until the window's contents fit.

        Call it once the layouts have settled: an open chart or a long result may take more than was allowed
        for.
        """
        self._max_height = self.height() + self._window.height() - self._window.minimumSizeHint().height()
        self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_cards()
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def _size_cards(self) -> None:
        self.set_row_height(self.row_height())
        self.doItemsLayout()

    def show_lines(self, lines: Sequence[CombatantRow], chosen: int | None) -> None:
        count = len(self.lines)
        self.listing.set_rows(lines)
        if len(lines) != count:
            self.fit()
            self._size_cards()
        self.choose(chosen)

    def choose(self, key: int | None) -> None:
        self.set_current_where(lambda line: line.key == key)

    def _paint_card(self, painter: QPainter, rect: QRect, line: CombatantRow, chosen: bool) -> None:
        rect = rect.adjusted(0, 0, 0, -2 if rect.height() < 30 else -4)
        paint.box(
            painter,
            rect,
            "selected" if chosen else "page",
            "accent" if line.current or (chosen and self.hasFocus()) else "line",
        )
        if line.foe:
            painter.fillRect(QRect(rect.right() - 3, rect.top() + 5, 2, rect.height() - 10), colours["hurt"])
        middle, right, left = rect.center().y() + 1, rect.right() - 9, rect.left() + 16
        if line.current:
            paint.arrow(painter, rect.left() + 9, middle, "right", "accent")
        elif line.key == self.target:
            paint.text(
                painter,
                QRect(rect.left() + 2, rect.top(), 14, rect.height()),
                "×",
                "strong",
                "hurt",
                paint.CENTRE,
            )
        if line.initiative:
            paint.text(painter, QRect(left, rect.top(), 20, rect.height()), line.initiative, "small", "muted")
            left += 20
        if line.meter and line.meter[1] <= MOST_PIPS and not line.initiative:
            right -= line.meter[1] * paint.PIP_STEP
            paint.pips(painter, right, middle - 1, line.meter[1], line.meter[0], "hurt")
        elif line.meter:
            hurt = line.meter[0] < line.meter[1]
            paint.text(
                painter,
                QRect(right - 54, rect.top(), 54, rect.height()),
                "{}/{}".format(*line.meter),
                "strong" if hurt else "text",
                "hurt" if hurt else "muted",
                paint.RIGHT,
            )
            right -= 46
        aside = paint.metrics("small").horizontalAdvance(line.players_name) + 8 if line.players_name else 0
        aside = min(aside, (right - left) // 2)
        for shown, badge in enumerate(line.badges):
            if right - paint.pill_width(badge.text) < left + 70 + aside:
                right = paint.pill(painter, right, middle, f"+{len(line.badges) - shown}", "plain")
                break
            right = paint.pill(painter, right, middle, badge.text, badge.tone)
        width = min(paint.metrics("strong").horizontalAdvance(line.title) + 2, right - left - 2 - aside)
        title = QRect(left, rect.top(), width, rect.height())
        paint.text(painter, title, line.title, "strong", "muted" if line.spent else "text")
        if aside:
            beside = QRect(left + width + 6, rect.top(), aside - 4, rect.height())
            paint.text(painter, beside, line.players_name, "small", "muted")

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(RECORD_MIME):
            self.record_dropped.emit(dragged_record(data))
        else:
            point = event.position().toPoint()
            point.setY(point.y() + self.row_height() // 2)
            below = self.indexAt(point)
            self.reordered.emit(
                int(data.data(COMBATANT_MIME).data()),
                self.lines[below.row()].key if below.isValid() else None,
            )
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
