"""Loading any hero's skill from the keyboard: two letters, and then the hero's number or Enter for the best."""

from collections.abc import Sequence
from operator import attrgetter

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.play import party_skills
from pantheon_desktop.campaign.play.party_skills import PartySkill
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import listed
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.widgets import Label, LineEdit

ROW_HEIGHT, MOST_ROWS, HEAD_HEIGHT, MARGIN = 22, 16, 30, 8
NAME_WIDTH, CODE_WIDTH = 190, 28
TOP_MARGIN = 2
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _SkillList(ListView[PartySkill]):
    """A line for each skill, with a cell for each hero. A click on a cell loads that hero's roll."""

    def __init__(self, picker: "SkillPicker") -> None:
        super().__init__("The party’s skills", ListModel(picker.spoken, attrgetter("code")))
        self._picker = picker
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.paint_rows(ROW_HEIGHT, self._paint_row)

    def cell(self, line: QRect, at: int) -> QRect:
        # The list's own width, so that the columns stay put when the scroll bar goes.
        width = (self.width() - NAME_WIDTH - 14) // max(len(self._picker.heroes), 1)
        return QRect(line.left() + NAME_WIDTH + at * width, line.top(), width, line.height())

    def _paint_row(self, painter: QPainter, rect: QRect, skill: PartySkill, is_chosen: bool) -> None:
        if is_chosen:
            paint.box(painter, rect, "selected")
        paint.text(painter, rect.adjusted(8, 0, 0, 0), skill.code, "caption", "accent")
        name = QRect(rect.left() + 8 + CODE_WIDTH, rect.top(), NAME_WIDTH - CODE_WIDTH - 12, rect.height())
        paint.text(painter, name, skill.name, "strong" if is_chosen else "text")
        best = skill.best
        for at, attempt in enumerate(skill.attempts):
            cell = self.cell(rect, at)
            if at in best:
                paint.box(painter, cell.adjusted(6, 2, -6, -2), "good_wash", radius=10)
            look = ("strong", "good") if at in best else ("text", "text" if attempt else "muted")
            paint.text(painter, cell, attempt.dice if attempt else "–", *look, paint.CENTRE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() == Qt.MouseButton.LeftButton and (skill := self.row_at(index)):
            cells = (self.cell(self.visualRect(index), at) for at in range(len(skill.attempts)))
            self._picker.load(
                skill, next((at for at, cell in enumerate(cells) if cell.contains(point)), None)
            )


class SkillPicker(QWidget):
    """The table of skills, which lies over the page while the cursor is in its `box`."""

    def __init__(self, bridge: CampaignBridge, page: QWidget) -> None:
        super().__init__(page)
        self._bridge, self._page = bridge, page
        self.heroes: Sequence[Record] = ()
        self._skills: list[PartySkill] | None = None
        self.box = LineEdit("Roll a hero’s skill", f"Roll a skill  ({REGISTRY['roll_skill'].shown_keys})")
        self.list, self.hint = _SkillList(self), Label(role="small", ink="muted")
        self.setLayout(column(self.list, self.hint, spacing=4, margins=(MARGIN, HEAD_HEIGHT, MARGIN, MARGIN)))
        self.hide()
        self.box.installEventFilter(self)
        self.box.textChanged.connect(self._filter)
        self.list.selectionModel().currentChanged.connect(self._show_hint)

    def show_heroes(self, heroes: Sequence[Record]) -> None:
        self._skills = None  # A house rule or a god may have changed the dice.
        if heroes != self.heroes:
            self.heroes = heroes
            self.hide()

    def spoken(self, skill: PartySkill) -> str:
        best = [hero.title for at, hero in enumerate(self.heroes) if at in skill.best]
        return f"{skill.name}: {listed(best)} {'are' if best[1:] else 'is'} best"

    def begin(self, words: str = "") -> None:
        """Open the table, at the first skill that the words name."""
        self.box.setFocus()
        named = party_skills.named_in(self._all_skills(), words)
        self.box.setText(named.name if named else "")
        self.box.selectAll()
        self._filter()

    def _all_skills(self) -> list[PartySkill]:
        if self._skills is None:
            self._skills = party_skills.of(self._bridge.campaign, self.heroes)
        return self._skills

    def _filter(self) -> None:
        if not self.box.hasFocus():
            return
        self.list.listing.reset(party_skills.matching(self._all_skills(), self.box.text()))
        self.list.set_current(0)
        self._show_hint()
        bottom = int(self.box.mapTo(self._page, self.box.rect().topLeft()).y()) - 4
        rows = min(max(self.list.listing.rowCount(), 1), MOST_ROWS)
        height = min(HEAD_HEIGHT + rows * ROW_HEIGHT + 32, bottom - TOP_MARGIN)
        self.setGeometry(MARGIN, bottom - height, self._page.width() - 2 * MARGIN, height)
        self.show()
        self.raise_()

    def _show_hint(self) -> None:
        if skill := self.list.current:
            self.hint.setText(f"{self.spoken(skill)}. Press Enter for the best, or a hero’s number.")
        elif self._skills:
            self.hint.setText("No hero has a skill of that name.")
        else:
            self.hint.setText("The heroes have nothing to roll yet. Fill in their sheets.")
        self.box.setAccessibleDescription(self.hint.text())

    def load(self, skill: PartySkill, at: int | None) -> None:
        """Load the roll of the hero at this place, or else of the best."""
        at = skill.best[0] if at is None else at
        if at >= len(self.heroes):
            self.hint.setText(f"There is no hero number {at + 1}.")
        elif attempt := skill.attempts[at]:
            self._close()
            self._bridge.roll_wanted.emit(attempt.request)
        else:
            self.hint.setText(f"{self.heroes[at].title} has no dice for {skill.name}.")

    def _close(self) -> None:
        self.box.clear()
        self.hide()

    def _take_key(self, event: QKeyEvent) -> bool:
        skill, key = self.list.current, event.key()
        if key == Qt.Key.Key_Escape:
            self._close()
        elif not self.isVisible() and (key in _STEPS or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            self._filter()
        elif key in _STEPS and skill:
            self.list.set_current(
                (self.list.currentIndex().row() + _STEPS[key]) % self.list.listing.rowCount()
            )
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and skill:
            self.load(skill, None)
        elif event.text().isdecimal() and skill and self.isVisible():
            self.load(skill, (int(event.text()) or 10) - 1)
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event)
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._filter()
        elif event.type() == QEvent.Type.FocusOut:
            self._close()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, self.rect(), "page", "accent", 8)
        head = QRect(MARGIN, 4, self.width(), HEAD_HEIGHT - 4)
        paint.text(painter, head.adjusted(8, 0, 0, 0), "Type two letters", "caption", "muted")
        for at, hero in enumerate(self.heroes):
            cell = self.list.cell(head, at).adjusted(2, 0, -2, 0)
            paint.text(painter, cell, f"{at + 1}  {hero.title}", "strong", "text", paint.CENTRE)
