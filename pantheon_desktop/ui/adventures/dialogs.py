"""An adventure's rewards, and rolling on any table."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import adventures, random_tables
from pantheon_desktop.dice.sources import typed_or_random
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.sheets import Field, sheet_for
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.systems import games_tables
from pantheon_desktop.ui.common.heroes_checklist import heroes_checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo, escape_mnemonics, spin


class PayGoalDialog(Dialog):
    """Marks one of an adventure's goals as met, and pays its reward to the ticked heroes."""

    def __init__(
        self, parent: QWidget, campaign: Campaign, adventure: Record, goal_at: int | None = None
    ) -> None:
        self._goals = rows_field(adventure.fields, "goals")
        if not (
            unpaid := [
                (plain_words(str(goal.get("name"))), at)
                for at, goal in enumerate(self._goals)
                if not goal.get("done")
            ]
        ):
            raise UserError(f"{adventure.title} has no open goal. Add one, or untick one that was not paid.")
        super().__init__(parent, "A goal is met", "Pay", 540)
        self._campaign, self._id = campaign, adventure.id
        currency = Field(campaign.system.currency).title
        self.goal, self.amount, self.heroes = (
            combo("Goal", unpaid, goal_at),
            spin(currency, 0, 999, 1),
            heroes_checklist(campaign),
        )
        line = row(labelled("Goal", self.goal), spacing=10)
        line.setStretch(0, 1)
        self.add(line)
        if currency:
            line.addLayout(labelled(f"{currency} each", self.amount))
            self.add(labelled("To", self.heroes))
        self.prize, self.gives_items = Label(wrap=True), QCheckBox()
        self.add(self.prize, self.gives_items)
        self.goal.currentIndexChanged.connect(lambda _: self._show_reward())
        self._show_reward()

    def _show_reward(self) -> None:
        goal = self._goals[self.goal.currentData()]
        self.amount.setValue(adventures.usual_reward(goal))
        prize, items = plain_words(str(goal.get("prize", ""))), adventures.prize_items(self._campaign, goal)
        self.prize.set_text_or_hide(prize and f"It also wins: {prize}")
        what = escape_mnemonics(listed([item.title for item in items])) if items else ""
        self.gives_items.setText(f"Share {what} with the players, and add it to the party’s pack")
        self.gives_items.setChecked(False)
        self.gives_items.setVisible(bool(items))

    def perform(self) -> None:
        at, amount, heroes = self.goal.currentData(), self.amount.value(), self.heroes.ticked()
        adventures.pay_goal(self._campaign, self._id, at, amount, heroes, self.gives_items.isChecked())


class FinishDialog(Dialog):
    """Finishes an adventure, and gives the ticked heroes the game's reward for that."""

    def __init__(self, parent: QWidget, campaign: Campaign, adventure: Record) -> None:
        super().__init__(parent, f"Finish {adventure.title}", "Finish")
        self._campaign, self._id = campaign, adventure.id
        self.heroes = heroes_checklist(campaign)
        if key := campaign.game.finish_reward:
            reward = sheet_for("character", campaign.system_id).fields[key].title
            self.add(labelled(f"Each of these gains 1 {reward}", self.heroes))
        self.ending = combo("How it ended", [("The heroes succeeded", True), ("The heroes failed", False)])
        self._stakes, self._follows = adventures.stakes(campaign, adventure), Label(wrap=True)
        if self._stakes:
            self.add(labelled("How it ended", self.ending), self._follows)
            self.ending.currentIndexChanged.connect(self._show_what_follows)
            self._show_what_follows(0)
        if unpaid := sum(not goal.get("done") for goal in rows_field(adventure.fields, "goals")):
            self.add(Label(f"Goals not paid: {unpaid}. You can still pay them afterwards.", ink="muted"))

    def _show_what_follows(self, ending: int) -> None:
        self._follows.setText(" ".join(stake[ending] for stake in self._stakes))

    def perform(self) -> None:
        adventures.finish(self._campaign, self._id, self.heroes.ticked(), self.ending.currentData())


class RollTableDialog(Dialog):
    """Rolls on any random table, the campaign's or the game's."""

    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Roll on a table", "Roll", 520)
        self._campaign, self._game_tables = campaign, games_tables(campaign.rules)
        own = [(entry.title, entry.id) for entry in campaign.read.summaries(["table"])]
        self.table = combo(
            "Table", [*own, *((f"{name} ({table.dice})", name) for name, table in self._game_tables.items())]
        )
        self.table.setMaxVisibleItems(20)
        self.dice, self.outcome = LineEdit("Real dice", "or real dice"), Label(role="prose", wrap=True)
        self.outcome.setMinimumHeight(80)
        line = row(self.table, self.dice)
        line.setStretch(0, 3)
        self.add(line, self.outcome)
        self.cancel.setText("Close")

    def perform(self) -> None:
        chosen, dice = self.table.currentData(), typed_or_random(self.dice.text())
        if is_id(chosen):
            result = random_tables.roll_record(self._campaign, chosen, dice)
        else:
            result = random_tables.roll_table(self._campaign, chosen, self._game_tables[chosen], dice)
        self.outcome.setText(plain_words(result))
        self.dice.clear()
