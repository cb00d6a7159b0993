"""The offer of the world's turn, which begins with the players' miracle."""

from PySide6.QtWidgets import QButtonGroup, QComboBox, QRadioButton, QWidget

from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.model.records import int_field
from pantheon_desktop.rules.contest.results import BLESS, HINDER, REVEAL, Miracle
from pantheon_desktop.ui.contest.turn_dialog import TurnDialog
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import column, row
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Label, combo


class MiracleDialog(Dialog):
    """Asks what the players' gods do, before any die is seen."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        campaign = bridge.campaign
        turn = int_field(campaign.settings.fields, storage.TURN) + 1
        super().__init__(parent, f"The world’s turn {turn}", "Roll the turn", 620)
        self._parent, self._bridge = parent, bridge
        self.cancel.setText("Not now")
        self._group = QButtonGroup(self)
        self._options: list[tuple[str, QComboBox]] = []
        schemes = [scheme for scheme in race.schemes(campaign) if scheme.nation]
        unknown = [(one.champion.title, one.champion.id) for one in schemes if one.clock.secret]
        known = [
            (f"{one.champion.title}: {one.clock.name}, {one.clock.progress}", one.champion.id)
            for one in schemes
            if not one.clock.secret
        ]
        furthest, hindrance = (campaign.rules.number(f"contest.{key}") for key in ("leaning", "hindrance"))
        nations = [
            (n.title, n.id) for n in campaign.read.records(["nation"]) if storage.leaning(n) < furthest
        ]
        self.add(Label("Ask the players: their gods agree on one miracle.", ink="muted", wrap=True))
        self._offer(REVEAL, "Reveal a scheme", "They learn what one rival is up to.", sorted(unknown))
        self._offer(HINDER, "Hinder a scheme", f"One that they know of is at −{hindrance} this turn.", known)
        self._offer(BLESS, "Bless a nation", "Its Leaning rises by 1.", nations)
        self.none = QRadioButton("No miracle")
        self.none.setFont(font("strong"))
        self._group.addButton(self.none, len(self._options))
        self.none.setChecked(True)
        self.add(self.none)

    def _offer(self, kind: str, title: str, effect: str, targets: list[tuple[str, str]]) -> None:
        button, box = QRadioButton(title), combo(f"{title}: which", targets or [("None", "")])
        button.setFont(font("strong"))
        box.activated.connect(button.click)
        for widget in (button, box):
            widget.setEnabled(bool(targets))
        self._group.addButton(button, len(self._options))
        self._options.append((kind, box))
        note = row(Label(effect, "small", "muted", True), margins=(22, 0, 0, 0))
        line = row(column(button, note, spacing=0), box, spacing=12)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        self.add(line)

    def accept(self) -> None:
        miracle = None
        if not self.none.isChecked():
            kind, box = self._options[self._group.checkedId()]
            miracle = Miracle(kind, box.currentData())
        super().accept()
        TurnDialog(self._parent, self._bridge, miracle).open()
