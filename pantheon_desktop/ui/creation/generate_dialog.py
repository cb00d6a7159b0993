from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.rules.vocabulary import CHOICES
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import combo, spin


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "Roll several", "Roll")
        self._bridge = bridge
        self.count = spin("How many", 1, 200, 6)
        self.what = combo("What", ((f"{what.title()}s", what) for what in ("character", "villain", "nation")))
        self.species = combo("Species", [("Any", None), *((name, name) for name in CHOICES["species"])])
        line = row(labelled("How many", self.count), labelled("What", self.what), spacing=12)
        if bridge.campaign.system_id == "pantheon":
            line.addLayout(labelled("Species", self.species))
        self.add(line)
        self.what.currentIndexChanged.connect(
            lambda: self.species.setEnabled(self.what.currentData() != "nation")
        )

    def perform(self) -> None:
        campaign, count, what = self._bridge.campaign, self.count.value(), self.what.currentData()
        if what == "nation":
            generate.nations(campaign, count, RandomDice())
        else:
            given = {"species": species} if (species := self.species.currentData()) else {}
            generate.characters(campaign, count, RandomDice(), what == "villain", given)
        self._bridge.go("shelf:nation" if what == "nation" else "shelf:character")
