"""Awarding and spending any number on a sheet, with a reason."""

from PySide6.QtWidgets import QLayout, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions, ledgers, things
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import LARGEST_NUMBER
from pantheon_desktop.ui.common.heroes_checklist import heroes_checklist
from pantheon_desktop.ui.kit.column_list import ColumnList, ColumnModel
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, caption, combo, refill, spin


class _Award:
    """The amount, number and reason of an award, which both dialogs ask for."""

    def __init__(self, campaign: Campaign, sheets: list[Record], chosen: str = "") -> None:
        self._campaign = campaign
        found = (number.field for record in sheets for number in ledgers.numbers(campaign, record).values())
        # The players' window works on a copy, and must not even name a secret number.
        self.fields = {field.key: field for field in found if not (field.gm_only and campaign.is_copy)}
        self.amount = spin("Amount", -LARGEST_NUMBER, LARGEST_NUMBER, 1)
        self.amount.setFixedWidth(84)
        usual = (ledgers.EXPERIENCE, things.coin_key(campaign.sheet_for("character")))
        likeliest_first = sorted(self.fields.values(), key=lambda f: not (f.ledger or f.key in usual))
        offered = [(field.title, field.key) for field in likeliest_first]
        self.what = combo("What", offered, chosen or campaign.system.currency)
        self.what.setMinimumContentsLength(min(max((len(title) for title, _ in offered), default=8), 20))
        self.what.setMaxVisibleItems(16)
        self.reason = LineEdit("Reason", "For what?")

    def line(self, *more: QWidget) -> QLayout:
        return row(self.amount, self.what, self.reason, *more)

    def give(self, heroes: list[str], sign: int = 1) -> None:
        if not self.fields:
            raise UserError("The sheet has no number to change.")
        amount = self.amount.value() if sign > 0 else -abs(self.amount.value())
        ledgers.award(self._campaign, heroes, self.what.currentData(), amount, self.reason.text())
        self.reason.clear()


class AwardDialog(Dialog):
    """Gives the same award to each ticked hero."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Award the party", "Award", 520)
        self.heroes = heroes_checklist(campaign)
        self.award = _Award(campaign, campaign.read.records(["party"]))
        advice = f"{campaign.system.rewards} An amount with a minus charges each of them."
        self.add(
            labelled("Each of these", self.heroes),
            self.award.line(),
            Label(advice.strip(), "small", "muted", wrap=True),
        )
        self.award.reason.setFocus()

    def perform(self) -> None:
        if not self.heroes.ticked():
            raise UserError("Tick at least one hero.")
        self.award.give(self.heroes.ticked())


class LedgerDialog(Dialog):
    """One sheet's balances and ledger, with controls to award, charge and raise a skill."""

    def __init__(self, parent: QWidget, campaign: Campaign, hero_id: str, chosen: str = "") -> None:
        hero = campaign.record(hero_id)
        super().__init__(parent, hero.title, "", 660)
        self._campaign, self._hero, self._system = (
            campaign,
            hero_id,
            campaign.system_for(hero) or campaign.system,
        )
        self.award = _Award(campaign, [hero], chosen)
        self.balances = Label(role="prose", wrap=True)
        self.advances = combo("Skill", ())
        self.advances.setMaxVisibleItems(16)
        model = ColumnModel[tuple[str, ...]](["When", "Change", "Reason"], tuple, tuple)
        self.entries = ColumnList("Ledger", model, [180, 150])
        self.give = Button("Award", lambda: self.attempt(lambda: self._give(1)))
        self.charge = Button("Take off", lambda: self.attempt(lambda: self._give(-1)))
        self.buy = Button("Spend", lambda: self.attempt(self._buy), "primary")
        self.award.reason.returnPressed.connect(self.give.click)
        self.add(self.balances)
        if self._system.currency in self.award.fields:
            self.add(caption("Raise a skill"), row(self.advances, self.buy))
        self.add(caption("Award or spend"), self.award.line(self.give, self.charge), self.entries)
        self.award.what.currentIndexChanged.connect(self._show)
        self._show()
        if chosen:
            self.award.amount.setFocus()
            self.award.amount.selectAll()

    def _show(self) -> None:
        campaign, hero = self._campaign, self._campaign.record(self._hero)
        totals = (
            f"{number.field.title} {number.value or 0:,}"
            for key, number in ledgers.numbers(campaign, hero).items()
            if key in self.award.fields and (number.field.ledger or key == self.award.what.currentData())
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
        change = (
            f"{data.get('title') or Field(data['field']).title} {signed(data['change'])}, now {data['total']}"
        )
        return game_sessions.when(self._campaign, entry), change, data["reason"]

    def _give(self, sign: int) -> None:
        self.award.give([self._hero], sign)
        self._show()

    def _buy(self) -> None:
        ledgers.buy(self._campaign, self._hero, self._offered[self.advances.currentData()])
        self._show()
