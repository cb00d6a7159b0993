"""The dice dock's options and its result."""

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.play.rolls import LoadedRoll
from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.rules.checks import Options, Outcome
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import STRETCH, row
from pantheon_desktop.ui.kit.widgets import combo, refill, spin

DIE = 24
Aim = tuple[Purpose, Combatant | None]  # what a roll in a fight is for, and at whom
_VERBS = {"attack": "Attack", "damage": "Damage", "care": "Care for"}


def _aim_text(purpose: Purpose, target: Combatant | None) -> str:
    if purpose == "test":
        return "Plain test"
    return f"{_VERBS[purpose]} {target.title}" if target else "No target"


class OptionsRow(QWidget):
    """The loaded roll's modifier, grade, bonus, aid and target."""

    changed = Signal()
    aim_chosen = Signal(str, object)  # the purpose, and the key of the target or None

    def __init__(self) -> None:
        super().__init__()
        self.modifier = spin("Modifier", -99, 99, 0)
        self.modifier.setPrefix("± ")
        self.modifier.setToolTip("Modifier")
        self.grade = combo("Grade", ())
        self._grades: tuple[str, ...] = ()
        self.bonus, self.aid = QCheckBox(), QCheckBox("Aid")
        self.aid.setToolTip("Divine aid")
        self.target = combo("What the roll is for", ())
        self.target.setToolTip("What the roll is for. Only an attack or damage harms anyone.")
        self.target.activated.connect(lambda at: self.aim_chosen.emit(*self._aims[at][1:]))
        self._aims: list[tuple[str, Purpose, int | None]] = []
        for box in (self.target, self.grade):
            box.setMinimumWidth(70)  # With both in sight, the row must not widen the docks.
        line = row(self.modifier, self.aid, self.bonus, self.target, self.grade, STRETCH)  # the rarest last
        line.setStretch(3, 100)
        self.setLayout(line)
        self.setFixedHeight(max(26, self.modifier.sizeHint().height(), self.target.sizeHint().height()))
        self.modifier.valueChanged.connect(self.changed)
        for signal in (self.grade.activated, self.bonus.clicked, self.aid.clicked):
            signal.connect(self.changed)

    def options(self) -> Options:
        return Options(
            self.modifier.value(), self.grade.currentText(), self.bonus.isChecked(), self.aid.isChecked()
        )

    def display(self, loaded: LoadedRoll, aims: list[Aim]) -> None:
        offered, options = loaded.system.options if loaded.system else (), loaded.options
        self.blockSignals(True)
        self.modifier.setValue(options.modifier)
        grades = loaded.check.grades or (loaded.system.grades if loaded.system else ())
        if grades != self._grades:
            self._grades = grades
            refill(self.grade, ((grade, grade) for grade in grades))
        self.grade.setCurrentIndex(max(self.grade.findText(options.grade), 0))
        self.bonus.setChecked(options.bonus)
        self.aid.setChecked(options.advantage)
        self.blockSignals(False)
        self.grade.setVisible(loaded.check.graded)
        self.aid.setVisible(
            options.advantage or not (loaded.check.graded and loaded.check.grades)
        )  # for room
        bonus = loaded.system.bonus if loaded.system and loaded.by_the_rules else None
        if bonus:
            self.bonus.setText(bonus[0])
            self.bonus.setToolTip(bonus[1])
        self.bonus.setVisible(bool(bonus))
        self.target.setVisible(len(aims) > 1)
        self.setVisible(bool(offered))
        items = [(_aim_text(purpose, who), purpose, who.key if who else None) for purpose, who in aims]
        if items != self._aims:
            self._aims = items
            refill(self.target, ((text, None) for text, _, _ in items))
            view = self.target.view()
            view.setMinimumWidth(view.sizeHintForColumn(0) + 24)
        if loaded.action:
            chosen = loaded.action.purpose, loaded.target.key if loaded.target else None
            self.target.setCurrentIndex(next((at for at, item in enumerate(items) if item[1:] == chosen), -1))


class ResultView(QWidget):
    """The dice as they fell, with those that counted filled in, and the outcome in words."""

    def __init__(self) -> None:
        super().__init__()
        self.outcome: Outcome | None = None
        self.setFixedHeight(30)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self.outcome = outcome
        self.setAccessibleName(f"{outcome.result} {outcome.words}" if outcome else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (outcome := self.outcome):
            return
        painter, ink = QPainter(self), "text" if outcome.tone == "plain" else outcome.tone
        words = paint.metrics("strong").horizontalAdvance(outcome.words) + 8 if outcome.words else 0
        number = paint.metrics("figure").horizontalAdvance(str(outcome.result)) + 2
        paint.text(painter, self.rect(), outcome.words, "strong", ink, paint.RIGHT)
        paint.text(
            painter, self.rect().adjusted(0, 0, -words, 0), str(outcome.result), "figure", ink, paint.RIGHT
        )
        room = (self.width() - words - number - 6) // (DIE + 2)
        order = (
            sorted(range(len(outcome.faces)), key=lambda at: at in outcome.dropped)
            if len(outcome.faces) > room
            else range(room)
        )
        for place, at in enumerate(at for at in order[:room] if at < len(outcome.faces)):
            rect, dropped = QRect(place * (DIE + 2), 3, DIE, DIE), at in outcome.dropped
            if place == room - 1 and len(outcome.faces) > room:
                paint.text(painter, rect, "…", colour="muted", align=paint.CENTRE)
                break
            paint.box(painter, rect, "page" if dropped else "accent", "muted" if dropped else "accent", 5)
            face = str(outcome.faces[at])
            paint.text(
                painter,
                rect,
                face,
                "strong" if len(face) < 3 else "small",
                "text" if dropped else "on_accent",
                paint.CENTRE,
            )
