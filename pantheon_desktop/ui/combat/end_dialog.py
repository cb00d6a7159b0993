"""The dialog that ends a fight."""

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QGridLayout, QRadioButton, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import aftermath, attendance, combat, things
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Divider, Label, LineEdit, caption, combo, spin


class EndFightDialog(Dialog):
    """Asks how the fight ends, what became of the fallen and what was taken. Enter accepts the likeliest."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "How does the fight end?", "End the fight", 600)
        self._campaign = campaign
        referee = combat.load(campaign)
        self.endings, line = QButtonGroup(self), row(spacing=14)
        for at, ending in enumerate(aftermath.ENDINGS):
            put(line, button := QRadioButton(ending))
            self.endings.addButton(button, at)
        put(line, STRETCH)
        self.add(line)
        self.fates: dict[int, QComboBox] = {}
        self._ask_fates(referee)
        self._ask_spoils(referee)
        self._experience = aftermath.experience_each(campaign, referee)
        self.awards = QCheckBox(f"Share out the experience: {self._experience:,} for each hero who fought")
        self.add(self.awards)
        self.awards.setVisible(self._experience > 0)
        self.names_foes = deliberate(
            QCheckBox("The players know whom they fought, so their recap may name them")
        )
        if aftermath.has_unnamed_foes(campaign, referee.fight):
            self.add(Divider(), self.names_foes)
        self.add(Label("Wounds stay on the sheets. Next day offers a night’s sleep.", "small", "muted"))
        likely = self.endings.button(list(aftermath.ENDINGS).index(aftermath.likely_ending(referee)))
        likely.setChecked(True)
        likely.setFocus()

    def _ask_fates(self, referee: Referee) -> None:
        fallen = aftermath.fallen(referee) if referee.fight.round else []
        if not fallen:
            return
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for at, one in enumerate(fallen):
            box = combo(f"What became of {one.title}", ((fate, fate) for fate in one.fates))
            box.setMinimumWidth(120)
            self.fates[one.combatant.key] = box
            name = Label(one.title, "strong", "hurt" if one.combatant.side == "party" else "text", wrap=True)
            grid.addWidget(name, at // 2, at % 2 * 2)
            grid.addWidget(box, at // 2, at % 2 * 2 + 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(2, 1)
        self.add(Divider(), caption("What became of the fallen"), grid)

    def _ask_spoils(self, referee: Referee) -> None:
        loot = aftermath.lootable(self._campaign, referee)
        self._loot = [thing for thing, _ in loot]
        self.taken = Checklist(
            "What the opponents have",
            (
                (f"{thing.title}, from {self._campaign.name_of(str(owner.record))}", str(at))
                for at, (thing, owner) in enumerate(loot)
            ),
        )
        self.taken.setFixedHeight(min(len(loot), 4) * 22 + 10)
        self.gear = LineEdit("Other things taken", "A bronze helm; the cyclops’s eye")
        self.silver = spin(f"{things.coin_name(self._campaign)} taken", 0, 9_999_999, 0)
        heroes = ((hero.title, hero.id) for hero in attendance.present_first(self._campaign))
        self.taker = combo("Taken by", [("The party", things.PARTY), *heroes])
        self.taker.setMinimumWidth(140)
        line = row(
            labelled("Things, with a semicolon between them", self.gear),
            labelled(things.coin_name(self._campaign), self.silver),
            labelled("Taken by", self.taker),
            spacing=10,
        )
        line.setStretch(0, 1)
        self.add(Divider(), caption("What was taken"), self.taken, line)
        self.taken.setVisible(bool(loot))

    def perform(self) -> None:
        spoils = aftermath.Spoils(
            self.taker.currentData(),
            [self._loot[int(at)] for at in self.taken.ticked()],
            [name.strip() for name in self.gear.text().split(";") if name.strip()],
            self.silver.value(),
            self._experience if self.awards.isChecked() else 0,
        )
        aftermath.end_fight(
            self._campaign,
            list(aftermath.ENDINGS)[self.endings.checkedId()],
            {key: box.currentData() for key, box in self.fates.items()},
            spoils,
            self.names_foes.isChecked(),
        )
