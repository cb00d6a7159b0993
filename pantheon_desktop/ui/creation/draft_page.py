"""Guided creation: a draft's sheet, with a roll, real dice and a lock on every step."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.world import drafts
from pantheon_desktop.dice.sources import RandomDice, typed_or_random
from pantheon_desktop.model.records import words_field
from pantheon_desktop.model.text import listed
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.scrolling import scroll_to_point
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.record_page import RecordPage


class StepControls(QWidget):
    """The status, Roll button, real dice and lock of one creation step."""

    def __init__(self, binding: Binding, card: SectionCard) -> None:
        super().__init__()
        self._binding, self.step = binding, card.section.step
        title = card.section.title.partition(" · ")[2]
        self.status = Label(role="small", wrap=True)
        self.roll = Button("Roll", self._roll, hint=f"Roll {title}")
        self.dice = LineEdit(f"Real dice for {title}")
        self.dice.setMinimumWidth(40)
        self.dice.returnPressed.connect(self._roll)
        self.lock = QCheckBox("Lock")
        self.lock.setAccessibleName(f"Lock {title}")
        self.lock.clicked.connect(self._lock)
        line = row(self.roll, self.dice, STRETCH, self.lock)
        line.setStretch(1, 20)
        self.setLayout(column(self.status, line, spacing=4, margins=(0, 4, 0, 0)))

    def _roll(self) -> None:
        def roll() -> None:
            drafts.roll_step(
                binding.campaign, binding.record.id, self.step, typed_or_random(self.dice.text())
            )
            self.dice.clear()
            if typing:
                self._focus_next_dice()

        binding, typing = self._binding, self.dice.hasFocus()
        binding.bridge.run(roll)

    def _focus_next_dice(self) -> None:
        steps = drafts.creator(self._binding.campaign).steps
        found: Iterable[StepControls] = self.window().findChildren(StepControls)
        controls = {other.step: other for other in found if other.dice.isVisible()}
        if later := [step for step in steps[steps.index(self.step) + 1 :] if step in controls]:
            controls[later[0]].dice.setFocus(Qt.FocusReason.TabFocusReason)
            scroll_to_point(controls[later[0]].dice, controls[later[0]].dice.rect().center())

    def _lock(self, locked: bool) -> None:
        binding = self._binding
        binding.bridge.run(drafts.lock, binding.campaign, binding.record.id, self.step, locked)

    def display(self) -> None:
        draft = self._binding.record
        review = drafts.creator(self._binding.campaign).review(self.step, drafts.contents(draft))
        locked = self.step in words_field(draft.fields, "locked")
        self.status.set_text_or_hide(review.text)
        self.status.set_ink("muted" if review.legal else "hurt")
        self.lock.setChecked(locked)
        self.roll.setEnabled(review.may_roll and not locked)
        self.dice.setVisible(bool(review.dice) and self.roll.isEnabled())
        self.dice.setPlaceholderText(f"or {review.dice}")
        self.dice.setToolTip(f"Type real dice ({review.dice}) and press Enter")


class DraftPage(RecordPage):
    """The page on which a hero is made step by step."""

    has_own_parts = False

    def add_actions(self) -> None:
        self.summary = Label(ink="muted", wrap=True)
        self.finish = deliberate(Button("Finish", self._ask_to_finish, "primary"))
        line = row(
            Button(
                "Roll the rest",
                partial(self._roll, only_gaps=True),
                hint="Roll every step that is still empty",
            ),
            Button("Reroll unlocked", partial(self._roll, only_gaps=False)),
            self.summary,
            deliberate(Button("Discard", partial(self._command, "trash"))),
            self.finish,
            spacing=8,
        )
        line.setStretch(2, 1)
        put(self.scroll_area.body, line)

    def add_footer(self) -> None:
        pass

    def decorate(self, card: SectionCard) -> None:
        card.extras.append(controls := StepControls(self.binding, card))
        put(card.body, controls)

    def selection(self) -> list[str]:
        return [self.binding.record.id]

    def update_own_parts(self) -> None:
        self.name.setPlaceholderText("Name")
        creator, draft = drafts.creator(self.campaign), drafts.contents(self.binding.record)
        reviews = [creator.review(step, draft) for step in creator.steps]
        done = f"{sum(review.done for review in reviews)} of {len(reviews)} steps done"
        self.summary.setText(done + ("" if all(r.legal for r in reviews) else ", with a rule broken"))

    def _roll(self, only_gaps: bool) -> None:
        self.bridge.run(drafts.roll_all, self.campaign, self.binding.record.id, RandomDice(), only_gaps)

    def _ask_to_finish(self) -> None:
        if not self.bridge.flush():
            return
        if not (gaps := drafts.gaps(self.campaign, self.campaign.record(self.binding.record.id))):
            self._finish()
            return
        words = f"Still to do: {listed(gaps, len(gaps))}."
        roll = partial(self._roll, only_gaps=True)
        question = ConfirmDialog(self, "This hero is not complete", words, "Roll the rest", roll)
        question.offer("Finish anyway", self._finish)
        question.open()

    def _finish(self) -> None:
        if made := self.bridge.run(drafts.finish, self.campaign, self.binding.record.id):
            self.bridge.status_message.emit(
                f"{made.title} is ready. {in_local_spelling('Ctrl+Z')} goes back to the draft."
            )
