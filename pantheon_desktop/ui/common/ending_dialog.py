"""Asking for the end of a hero's tale."""

from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import endings
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.widgets import Label


class EndingDialog(Dialog):
    """Takes down a hero's end, and retires them if Fate has not done so."""

    def __init__(self, parent: QWidget, campaign: Campaign, hero_id: str) -> None:
        hero = campaign.record(hero_id)
        has_left = hero.fields.get("status") in ("Retired", "Dead")
        super().__init__(parent, f"The end of {hero.title}", "Keep it" if has_left else "Retire", 520)
        self._campaign, self._hero = campaign, hero_id
        self.ending = QPlainTextEdit(str(hero.fields.get("ending", "")))
        self.ending.setAccessibleName("The hero’s end")
        self.ending.setPlaceholderText("Where do they go, and what is sung of them?")
        self.ending.setTabChangesFocus(True)
        self.ending.setFixedHeight(130)
        asked = "Ask their player how the tale closes. It goes on the sheet, and into the recap."
        self.add(Label(asked, wrap=True), self.ending)
        if has_left:
            self.cancel.setText("Later")

    def unsaved_input(self) -> dict[str, Any]:
        return {"ending": self.ending.toPlainText()} if self.ending.document().isModified() else {}

    def restore_input(self, contents: dict[str, Any]) -> None:
        self.ending.setPlainText(str(contents.get("ending", "")))

    def perform(self) -> None:
        endings.retire(self._campaign, self._hero, self.ending.toPlainText())
