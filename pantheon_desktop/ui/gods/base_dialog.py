"""What the five divine dialogs share: who, which god, the odds, real dice and the report."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import gods, standing
from pantheon_desktop.campaign.play.devotions import DevotionReport
from pantheon_desktop.dice.sources import Dice, typed_or_random
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import signed
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.divine.odds import standing_bars
from pantheon_desktop.rules.divine.procedures import Mortal, Verdict
from pantheon_desktop.ui.core.odds_chart import BarChart
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, holder, put, row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo

Opener = Callable[[QWidget, Campaign, str | None, str | None], Dialog]


class DevotionDialog(Dialog):
    """The base of the divine dialogs.

    After the roll a report replaces the form, so Enter cannot roll twice.
    """

    closes_when_done = False
    title = ""
    who_label = "Who"

    def __init__(self, parent: QWidget, campaign: Campaign, character: str | None, deity: str | None) -> None:
        super().__init__(parent, self.title, "Roll", 560)
        self.campaign = campaign
        read = campaign.read
        self.people = [
            (e.title, e.id) for shelf in ("party", "character", "former") for e in read.summaries([shelf])
        ]
        self.who = combo(self.who_label, self.people, character)
        if deity is None and self.people:
            deity = gods.own_god(campaign, campaign.record(self.character_id))
        self.god = combo("God", gods.choices(campaign), gods.find(campaign, deity) if deity else None)
        self.status, self.chart = Label(ink="gm", wrap=True), BarChart("Standing afterwards", 84)
        self.dice = LineEdit("Real dice", "Real dice in the order rolled, or leave empty to roll")
        self.report = Label(role="prose", wrap=True)
        self.follow_ups = row()
        self.fields = column(
            row(labelled(self.who_label, self.who), labelled("God", self.god), spacing=12), spacing=10
        )
        self._dice_slot = column(self.dice)
        self._dice_area = holder(self._dice_slot)
        self._form = holder(column(self.fields, self.status, self.chart, self._dice_area, spacing=8))
        self.add(self._form, self.report, self.follow_ups)
        self.report.hide()
        self._reported = False
        if not (self.people and self.god.count()):
            self._form.hide()
            self.ok.hide()
            self.error.set_text_or_hide("This needs at least one character and one god. Make them with New.")
            return
        self.build()
        self.god.currentIndexChanged.connect(lambda _: self.god_changed())
        self.watch(self.who.currentIndexChanged, self.god.currentIndexChanged)
        self.god_changed()
        self.preview()

    @property
    def character_id(self) -> str:
        return str(self.who.currentData())

    @property
    def deity_id(self) -> str:
        """The chosen god's id, or the name of a god who has no record until the first roll makes one."""
        return gods.find(self.campaign, str(self.god.currentData()))

    @property
    def deity(self) -> Record:
        return gods.describe(self.campaign, self.deity_id)

    def build(self) -> None:
        """Add this procedure's own fields."""

    def replace_dice(self, boxes: QWidget) -> None:
        """Show the procedure's own way to take real dice, in place of the single line."""
        self.dice.hide()
        put(self._dice_slot, boxes)

    def god_changed(self) -> None:
        """Update the fields that depend on the chosen god."""

    def preview(self) -> None:
        """Show the odds."""

    def carry_out(self, dice: Dice) -> DevotionReport:
        """Roll the procedure, save its effects and return its report."""
        raise NotImplementedError

    def watch(self, *signals: object) -> None:
        """Refresh the preview whenever one of these signals is emitted."""
        for signal in signals:
            signal.connect(lambda *_: self.attempt(self.preview))  # type: ignore[attr-defined]

    def mortal(self, character_id: str | None = None) -> Mortal:
        return standing.mortal(
            self.campaign, self.campaign.record(character_id or self.character_id), self.deity_id
        )

    def show_odds(self, procedure: Callable[[Dice], Verdict] | None, extra: str = "") -> None:
        mortal = self.mortal()
        facts = [
            f"Now {mortal.value or ''} {band(mortal.value, self.campaign.rules)}".replace("  ", " "),
            f"Charisma {signed(mortal.adjustment)}",
            "a broken promise gives disadvantage" if mortal.oathbroken else "",
            extra,
        ]
        self.status.setText(
            " · ".join(filter(None, facts))
            + (". The odds of each standing afterwards:" if procedure else ".")
        )
        self.chart.setVisible(procedure is not None)
        self._dice_area.setVisible(procedure is not None)
        self.ok.setText("Roll" if procedure else "Record")
        if procedure:
            self.chart.show_bars(standing_bars(procedure, self.campaign.rules))

    def perform(self) -> None:
        if self._reported:
            self.accept()
        elif not self.campaign.read.summary(self.character_id):
            raise UserError("That character is no longer in the campaign.")
        else:
            self.show_report(
                self.carry_out(typed_or_random(self.dice.text() if self.dice.isVisibleTo(self) else ""))
            )

    def show_report(self, report: DevotionReport) -> None:
        self._reported = True
        self._form.hide()
        self.cancel.hide()
        self.ok.setText("Done")
        self.ok.setFocus()
        shown = report.lines[:10]
        if len(report.lines) > 10:
            shown.append("The log has the rest.")
        self.report.set_text_or_hide("\n".join(shown))
        clear(self.follow_ups)
        self.offer_more(report)
        put(self.follow_ups, STRETCH)
        self.shrink_to_fit()

    def offer_more(self, report: DevotionReport) -> None:
        """Offer whatever may follow from this report."""

    def offer(self, text: str, opener: Opener, deity_id: str) -> None:
        """Add a button under the report that opens a follow-up dialog."""
        put(self.follow_ups, Button(text, partial(self._open_follow_up, opener, deity_id)))

    def _open_follow_up(self, opener: Opener, deity_id: str) -> None:
        """Open the next dialog over this one, whose report stays since it may offer more than one."""
        opener(self, self.campaign, self.character_id, deity_id).open()
