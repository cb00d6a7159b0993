"""The dialogs that start the contest, award a milestone and begin a war."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import factions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import int_field, is_id
from pantheon_desktop.model.text import counted, listed, name_key
from pantheon_desktop.rules.contest.state import OURS, THEIRS
from pantheon_desktop.ui.core.bridge import HOME, CampaignBridge
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, row
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo, spin

USUAL_ROLLED, MOST_ROLLED = 3, 10


def _team_name(campaign: Campaign, side: str) -> str:
    team, named = storage.team(campaign, side), campaign.settings.team(storage.TEAM_SETTINGS[side])
    return team.title if team else named if named and not is_id(named) else race.UNNAMED_TEAMS[side]


class StartContestDialog(Dialog):
    """Names the two teams, and adds champions to the rivals."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "Start the contest", "Start", 520)
        self._bridge, campaign = bridge, bridge.campaign
        self.names = {OURS: LineEdit("The players’ team"), THEIRS: LineEdit("The rival team")}
        for side, entry in self.names.items():
            entry.setText(_team_name(campaign, side))
        members = {champion.id: champion.title for champion in storage.rival_champions(campaign)}
        others = [
            (one.title, one.id) for one in campaign.read.summaries(["character"]) if one.id not in members
        ]
        self.champions = Checklist("Rival champions", others)
        words = (
            "Two teams race to their last milestone. Each rival champion works on a secret scheme against a"
            " nation, and the world takes a turn whenever a game session ends."
        )
        if reached := int_field(campaign.settings.fields, "progress"):
            words += f" The players keep their {counted(reached, 'milestone')}."
        teams = (labelled(entry.accessibleName(), entry) for entry in self.names.values())
        self.add(Label(words, ink="muted", wrap=True), row(*teams, spacing=12))
        if members:
            self.add(Label(f"The rivals’ champions are {listed(list(members.values()))}.", wrap=True))
        if others:
            self.add(labelled("More rival champions" if members else "The rivals’ champions", self.champions))
        self.rolled = spin("New champions to roll", 0, MOST_ROLLED, 0 if members or others else USUAL_ROLLED)
        self.add(row(labelled("New champions to roll", self.rolled), STRETCH))

    def perform(self) -> None:
        campaign = self._bridge.campaign
        names = {side: entry.text().strip() for side, entry in self.names.items()}
        if not all(names.values()) or name_key(names[OURS]) == name_key(names[THEIRS]):
            raise UserError("Give each team a name of its own.")
        if not campaign.read.count("nation"):
            raise UserError("The rivals need nations to scheme against. Add some first, or make a world.")
        with campaign.edit("Start the contest") as edit:
            for side, name in names.items():
                if not (team := storage.team(campaign, side)) or team.name != name:
                    factions.name_team(edit, storage.TEAM_SETTINGS[side], name)
            rolled = generate.add_characters(edit, self.rolled.value(), dice := RandomDice(), villain=True)
            race.start(edit, dice, [*self.champions.ticked(), *(champion.id for champion in rolled)])
        self._bridge.go(HOME)


class MilestoneDialog(Dialog):
    """Gives either team a milestone, for whatever the GM says."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Award a milestone", "Award")
        self._campaign = campaign
        self.words = LineEdit("What it was", "Won the oracle to their side")
        self.side = combo("To", [(_team_name(campaign, side), side) for side in (OURS, THEIRS)])
        self.add(labelled("What it was", self.words), labelled("To", self.side))

    def perform(self) -> None:
        side, words = self.side.currentData(), self.words.text()
        with self._campaign.edit("Award a milestone") as edit:
            race.award(edit, side, words)
            edit.log("goal", f"A milestone for {_team_name(self._campaign, side)}: {words.strip()}")


class WarDialog(Dialog):
    """Sets one nation at war with another."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Begin a war", "Begin")
        self._campaign = campaign
        nations = [(nation.title, nation.id) for nation in campaign.read.summaries(["nation"])]
        self.attacker, self.defender = combo("Begun by", nations), combo("Against", nations)
        self.defender.setCurrentIndex(min(1, len(nations) - 1))
        self.add(
            row(labelled("Begun by", self.attacker), labelled("Against", self.defender), spacing=12),
            Label("It is fought in each world’s turn, until a peace or a truce.", ink="muted", wrap=True),
        )

    def perform(self) -> None:
        race.begin_war(self._campaign, self.attacker.currentData(), self.defender.currentData())
