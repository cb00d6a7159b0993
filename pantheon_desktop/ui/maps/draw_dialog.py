"""Drawing a map for the nations that a campaign already has."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.world import drawn_maps, generate
from pantheon_desktop.campaign.world.map_requests import request_for
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.mapmaking.request import ERAS, MOST_NATIONS, DrawnMap
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.common.drawn_map_preview import DrawnMapPreview
from pantheon_desktop.ui.common.generator_page import LARGEST_SEED
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import column, holder, row
from pantheon_desktop.ui.kit.widgets import Button, Label, combo, spin

SIDE_WIDTH = 250


def _summary(drawn: DrawnMap) -> str:
    provinces, places = (sum(not part.id for part in parts) for parts in (drawn.provinces, drawn.places))
    own = sum(bool(part.id) for part in (*drawn.provinces, *drawn.places))
    left_out = sum(bool(place.id) for nation in drawn.request.nations for place in nation.places) - own
    words = f"Adds {counted(provinces, 'province')} and {counted(places, 'place')}."
    if own:
        words += f" Shows {own:,} of your own."
    if left_out:
        words += f" There is no room for {left_out:,} more."
    return words


class DrawMapDialog(Dialog):
    """Previews a map of the ticked nations, and adds it as one undo step."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "Draw a map of the nations", "Keep this map", 760)
        self._bridge, campaign = bridge, bridge.campaign
        nations = campaign.read.summaries(["nation"])
        self._earlier = drawn_maps.earlier_map(campaign)
        self.preview = DrawnMapPreview()
        self.nations = Checklist(
            "Nations", ((n.title, n.id) for n in nations), (n.id for n in nations[:MOST_NATIONS])
        )
        self.nations.setMinimumHeight(60)
        self.nations.setMaximumHeight(self.maximumHeight())
        eras = ((name, era) for era, name in ERAS.items())
        self.era = combo("Manner", eras, generate.world_generator(campaign).era())
        self.seed = spin("Seed", 0, LARGEST_SEED, RandomDice().roll(LARGEST_SEED))
        self.seed.setKeyboardTracking(False)
        self.arms = QCheckBox("Give arms to those with none")
        self.arms.setChecked(True)
        self.share = deliberate(QCheckBox("Share it with the players"))
        self.share.setToolTip("A nation that they do not know stays hidden, with its places")
        self.share.setChecked(any(nation.shared for nation in nations))
        self.trash = QCheckBox("Trash the earlier map")
        self.trash.setToolTip("Its places stay, and go on the new map. Pins that you added to it do not")
        self.trash.setChecked(True)
        self.summary = Label(role="small", ink="muted")
        self.reroll = Button("Reroll", lambda: self.seed.setValue(RandomDice().roll(LARGEST_SEED)))
        side = holder(
            column(
                row(labelled("Seed", self.seed), labelled("", self.reroll), spacing=8),
                labelled("Manner", self.era),
                labelled("Nations", self.nations),
                self.arms,
                self.share,
                self.trash,
                spacing=8,
            )
        )
        side.setMinimumWidth(SIDE_WIDTH)
        self.trash.setVisible(self._earlier is not None)
        both = row(self.preview, side, spacing=14)
        both.setStretch(0, 1)
        self.add(both)
        self.buttons.insertWidget(0, self.summary)
        self.require_deliberate_key()
        self.resize(1120, 690)
        self.reroll.setFocus()
        self.preview.finished.connect(self._show_state)
        self.finished.connect(self.preview.task.cancel)
        self.nations.changed.connect(self._read_nations)
        self.era.currentIndexChanged.connect(self._draw)
        self.seed.valueChanged.connect(self._draw)
        self._read_nations()

    def _read_nations(self) -> None:
        self._request = request_for(self._bridge.campaign, self.nations.ticked(), 0, 1)
        self.arms.setEnabled(any(nation.wants_arms for nation in self._request.nations))
        self._draw()

    def _draw(self) -> None:
        campaign, ids = self._bridge.campaign, self.nations.ticked()
        if not 1 <= len(ids) <= MOST_NATIONS:
            self.preview.clear(f"Tick from 1 to {MOST_NATIONS} nations.")
        else:
            request = replace(self._request, seed=self.seed.value(), era=self.era.currentData())
            self.preview.draw(request, [campaign.name_of(nation) for nation in ids])
        self._show_state()

    def _show_state(self) -> None:
        drawn = self.preview.drawn
        self.ok.setEnabled(drawn is not None)
        self.summary.setText(_summary(drawn) if drawn else "")

    def perform(self) -> None:
        if not self.preview.drawn:
            raise UserError("The map is not drawn yet.")
        map_id = drawn_maps.accept_map(
            self._bridge.campaign,
            self.preview.drawn,
            self.nations.ticked(),
            self.share.isChecked(),
            self.arms.isChecked(),
            self._earlier if self.trash.isChecked() else None,
        )
        self._bridge.go(record_location(map_id))
