"""Asking what becomes of dying heroes as a night passes."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import endings
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import column, put
from pantheon_desktop.ui.kit.widgets import Label, combo

_VERDICTS = (
    ("Choose…", None),
    ("Clings to life, and is still dying", "unchanged"),
    ("Is pulled back from death", "saved"),
    ("Dies", "dead"),
)


class DyingHeroes(QWidget):
    """A choice for each dying hero. None is made for the GM."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self.choices = campaign, {}
        self.setLayout(body := column(spacing=4))
        for hero in endings.dying_heroes(campaign):
            self.choices[hero.id] = choice = combo(f"What becomes of {hero.title}", _VERDICTS)
            put(
                body,
                Label(f"{hero.title} is dying, and sleep will not mend that.", "strong", "hurt", True),
                choice,
            )

    def decide(self, edit: Edit) -> None:
        for hero_id, choice in self.choices.items():
            if not choice.currentData():
                choice.setFocus()
                raise UserError(f"Say what becomes of {self._campaign.name_of(hero_id)}.")
            endings.decide(edit, hero_id, choice.currentData())


class DyingDialog(Dialog):
    """Asks once a night has passed in some other way than by Next day."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "A night has passed", "Record", 420)
        self._campaign, self.dying = campaign, DyingHeroes(campaign)
        self.add(self.dying)
        self.cancel.setText("Later")

    def perform(self) -> None:
        with self._campaign.edit("What becomes of the dying") as edit:
            self.dying.decide(edit)


@contextmanager
def asking_about_the_dying(parent: QWidget, campaign: Campaign) -> Iterator[None]:
    """Let time pass, and then ask about any hero who has lain dying through a night."""
    before = campaign.day
    yield
    if campaign.day > before and endings.dying_heroes(campaign):
        DyingDialog(parent, campaign).open()
