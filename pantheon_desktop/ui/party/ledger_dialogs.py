"""Awarding and spending Glory, Fate, Legend and skill picks."""

from PySide6.QtWidgets import QLayout, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions, ledgers
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.sheets import Field, Sheet, load_sheet, sheet_for
from pantheon_desktop.model.text import signed
from pantheon_desktop.ui.common.heroes_checklist import heroes_checklist
from pantheon_desktop.ui.kit.column_list import ColumnList, ColumnModel
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, caption, combo, refill, spin


class _Award:
    """The amount, currency and reason of an award, which both dialogs ask for."""

    def __init__(self, campaign: Campaign, sheet: Sheet) -> None:
        self._campaign = campaign
        self.fields = [field for field in sheet.fields.values() if field.ledger]
        self.amount = spin("Amount", -999, 999, 1)
        self.what = combo(
            "What", ((field.title, field.key) for field in self.fields), campaign.system.currency
        )
        self.what.setMinimumContentsLength(max(len(field.title) for field in self.fields))
        self.reason = LineEdit("Reason", "For what?")

    def line(self, *more: QWidget) -> QLayout:
        return row(self.amount, self.what, self.reason, *more)

    def give(self, heroes: list[str]) -> None:
        ledgers.award(
            self._campaign, heroes, self.what.currentData(), self.amount.value(), self.reason.text()
        )
        self.reason.clear()


class AwardDialog(Dialog):
    """Gives the same award to each ticked hero."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Award the party", "Award", 520)
        self.heroes = heroes_checklist(campaign)
        self.award = _Award(campaign, sheet_for("character", campaign.system_id))
        self.add(
            labelled("Each of these", self.heroes),
            self.award.line(),
            Label(campaign.system.rewards, "small", "muted", wrap=True),
        )
        self.award.reason.setFocus()

    def perform(self) -> None:
        if not self.heroes.ticked():
            raise UserError("Tick at least one hero.")
        self.award.give(self.heroes.ticked())


class LedgerDialog(Dialog):
    """One hero's balances and ledger, with controls to award, charge and raise a skill."""

    def __init__(self, parent: QWidget, campaign: Campaign, hero_id: str) -> None:
        hero = campaign.record(hero_id)
        super().__init__(parent, hero.title, "", 620)
        self._campaign, self._hero, self._system = (
            campaign,
            hero_id,
            campaign.system_for(hero) or campaign.system,
        )
        self.award = _Award(campaign, load_sheet(hero.sheet))
        self.balances = Label(role="prose")
        self.advances = combo("Skill", ())
        self.advances.setMaxVisibleItems(16)
        model = ColumnModel[tuple[str, ...]](["When", "Change", "Reason"], tuple, tuple)
        self.entries = ColumnList("Ledger", model, [130, 170])
        self.give = Button("Record", lambda: self.attempt(self._give))
        self.buy = Button("Spend", lambda: self.attempt(self._buy), "primary")
        self.award.reason.returnPressed.connect(self.give.click)
        spending = row(self.advances, self.buy)
        self.add(
            self.balances,
            caption("Raise a skill"),
            spending,
            caption("Award or charge"),
            self.award.line(self.give),
            self.entries,
        )
        self._show()

    def _show(self) -> None:
        campaign, hero = self._campaign, self._campaign.record(self._hero)
        totals = (
            f"{field.title} {ledgers.balance(campaign, hero, field.key)}" for field in self.award.fields
        )
        self.balances.setText("  ·  ".join(totals))
        self._offered = self._system.advances(hero.fields)
        self.buy.setEnabled(bool(self._offered))
        refill(
            self.advances,
            ((f"{a.label}, for {a.price}", at) for at, a in enumerate(self._offered)),
            self.advances.currentData(),
        )
        self.entries.listing.set_rows([self._cells(entry) for entry in ledgers.entries(campaign, self._hero)])

    def _cells(self, entry: LogEntry) -> tuple[str, ...]:
        data = entry.data
        change = f"{Field(data['field']).title} {signed(data['change'])}, now {data['total']}"
        return game_sessions.when(self._campaign, entry), change, data["reason"]

    def _give(self) -> None:
        self.award.give([self._hero])
        self._show()

    def _buy(self) -> None:
        ledgers.buy(self._campaign, self._hero, self._offered[self.advances.currentData()])
        self._show()
