"""One result in the preview of the world's turn."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from pantheon_desktop.campaign.world.turns import Line, Proposal
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.rules.contest.results import (
    Fortune,
    MiracleWorked,
    RivalChanged,
    SchemeTested,
    WarFought,
)
from pantheon_desktop.rules.contest.state import RATINGS
from pantheon_desktop.ui.contest.die_button import SIDE, DieButton
from pantheon_desktop.ui.kit.clock_face import ClockFace
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit


class TurnRow(QWidget):
    """Shows a result's dice and sentences. It changes the proposal, and then signals that."""

    changed = Signal()

    def __init__(self, proposal: Proposal, line: Line) -> None:
        super().__init__()
        self._proposal, self.line, self._choices = proposal, line, proposal.choices
        told, result, self._key = line.told, line.step.result, line.step.key
        is_dropped = line.step.is_dropped
        self.keep = QCheckBox("Keep")
        self.keep.setAccessibleName(f"Keep {self._key}")
        self.keep.setChecked(not is_dropped)
        self.keep.clicked.connect(self._toggle)
        self.news, self.entry = Label(wrap=True), LineEdit(f"The news of {self._key}")
        self.entry.editingFinished.connect(self._finish_rewording)
        truth = Label(plain_words(told.truth), ink="muted" if is_dropped else "gm", wrap=True)
        self.news.set_ink("muted" if is_dropped else "text")
        for label, role in ((self.news, "strong"), (truth, "text")):
            style = QFont(font(role))
            style.setStrikeOut(is_dropped)
            label.setFont(style)
        working = Label(role="small", ink="muted", wrap=True)
        words = column(self.news, self.entry, truth, working, STRETCH, spacing=1)
        controls = row(STRETCH, spacing=2)
        if told.working or (isinstance(result, RivalChanged) and result.change != "falls"):
            put(controls, self._named(Button("Reroll", self.reroll, "link")))
        if told.news:
            put(controls, self._named(MenuButton("Change", self._fill_menu, "link")))
        put(controls, self.keep)
        whole = row(self._pictures(), words, column(controls, STRETCH), spacing=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.entry.hide()
        self.news.set_text_or_hide(("Rumour: " if told.is_rumour else "") + plain_words(told.news))
        working.set_text_or_hide(told.working)

    def _named(self, button: Button) -> Button:
        button.setAccessibleName(f"{button.text()} {self._key}")
        return button

    def _dice(self) -> list[tuple[int, bool]]:
        match self.line.step.result:
            case SchemeTested(test=test):
                return [(test.face, test.succeeds)]
            case WarFought(tests=tests):
                return [(test.face, test.succeeds) for test in tests]
            case Fortune(face=face):
                return [(face, False)]
        return []

    def _pictures(self) -> QWidget:
        line, result = row(spacing=2), self.line.step.result
        for at, (face, succeeded) in enumerate(self._dice()):
            put(line, DieButton(f"Die {at + 1} of {self._key}", face, succeeded, partial(self._set_face, at)))
        if isinstance(result, SchemeTested | MiracleWorked) and (scheme := result.scheme):
            put(line, clock := ClockFace(side=SIDE))
            colour = "hurt" if scheme.count >= scheme.size else "accent" if scheme.known else "gm"
            clock.show_clock(scheme.kind, scheme.size, scheme.count, colour)
        put(line, STRETCH)
        pictures = holder(column(line, STRETCH))
        pictures.setFixedWidth(2 * SIDE + 4)
        return pictures

    def _toggle(self) -> None:
        self._choices.dropped ^= {self._key}
        self.changed.emit()

    def reroll(self) -> None:
        self._choices.reroll(self._key)
        self.changed.emit()

    def _set_face(self, which: int, face: int) -> None:
        faces = (face if at == which else old for at, (old, _) in enumerate(self._dice()))
        self._choices.faces[self._key] = tuple(faces)
        self.changed.emit()

    def _pick(self, *picked: str) -> None:
        self._choices.picks[self._key] = picked
        self.changed.emit()

    def _fill_menu(self, menu: QMenu) -> None:
        result, name_of = self.line.step.result, self._proposal.campaign.name_of
        add_item(menu, "Reword the news", self._begin_rewording)
        if isinstance(result, Fortune):
            nations, ratings = menu.addMenu("The nation"), menu.addMenu("The rating")
            for nation in self._proposal.before.nations:
                add_item(
                    nations,
                    name_of(nation),
                    partial(self._pick, nation, result.rating),
                    nation == result.nation,
                )
            for key in RATINGS:
                add_item(
                    ratings, Field(key).title, partial(self._pick, result.nation, key), key == result.rating
                )
        elif isinstance(result, WarFought) and result.border:
            for land in (*result.border, ""):
                title = f"Give up {name_of(land) if land else 'no land'}"
                add_item(menu, title, partial(self._pick, land), land == result.province)

    def _begin_rewording(self) -> None:
        self.entry.setText(self.line.told.news)
        self.entry.show()
        self.entry.setFocus()
        self.news.hide()

    def _finish_rewording(self) -> None:
        if self.entry.isModified():
            self.entry.setModified(False)
            self._proposal.reword(self.line, self.entry.text())
            self.changed.emit()
