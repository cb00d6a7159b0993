"""The dialog that rolls several records at once."""

from PySide6.QtWidgets import QComboBox, QWidget

from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.sheets import sheet_for
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import combo, spin


class GenerateDialog(Dialog):
    """Rolls a batch of characters, villains or nations."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "Roll several", "Roll")
        self._bridge = bridge
        self.count = spin("How many", 1, 200, 6)
        self.what = combo("What", ((f"{what.title()}s", what) for what in ("character", "villain", "nation")))
        line = row(labelled("How many", self.count), labelled("What", self.what), spacing=12)
        self._chosen: dict[str, QComboBox] = {}
        campaign = bridge.campaign
        for key in campaign.game.creator().chosen_for_batches:
            field = sheet_for("character", campaign.system_id).fields[key]
            names = [(name, name) for name in campaign.rules.choices(field)]
            self._chosen[key] = combo(field.title, [("Any", None), *names])
            line.addLayout(labelled(field.title, self._chosen[key]))
        self.add(line)
        self.what.currentIndexChanged.connect(lambda: self._enable_choices())

    def _enable_choices(self) -> None:
        for box in self._chosen.values():
            box.setEnabled(self.what.currentData() != "nation")

    def perform(self) -> None:
        campaign, count, what = self._bridge.campaign, self.count.value(), self.what.currentData()
        if what == "nation":
            generate.nations(campaign, count, RandomDice())
        else:
            given = {key: box.currentData() for key, box in self._chosen.items() if box.currentData()}
            generate.characters(campaign, count, RandomDice(), what == "villain", given)
        self._bridge.go("shelf:nation" if what == "nation" else "shelf:character")
