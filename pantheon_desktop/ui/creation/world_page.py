"""The world generator: preview, lock what is good, reroll the rest, accept."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from pantheon_desktop.campaign.world import generate, new_worlds
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.mapmaking.request import Arms, MapRequest
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.worlds import (
    MOST_NATIONS,
    MOST_PLAYERS,
    Taken,
    World,
    WorldGenerator,
    WorldPart,
    WorldRequest,
    filled_in,
    kind_of,
    number_of,
    parts,
)
from pantheon_desktop.ui.common.drawn_map_preview import DrawnMapPreview
from pantheon_desktop.ui.common.generator_page import GeneratorPage, PartCard
from pantheon_desktop.ui.common.part_row import PartText
from pantheon_desktop.ui.core.bridge import HOME, CampaignBridge, record_location
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Button, LineEdit, spin

ARMS_SIDE = 64
MAP_HEIGHT = 460
_MINOR = ("ruler", "people", "event", "creature", "champion")
_MAP_DETAIL = "While it is locked, a nation that you reroll keeps its land."


class _ArmsPicture(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(ARMS_SIDE, ARMS_SIDE)
        self._arms: Arms | None = None

    def show_arms(self, arms: Arms) -> None:
        if arms != self._arms:
            self._arms, picture, density = arms, QPixmap(), self.devicePixelRatioF()
            picture.loadFromData(arms.picture)
            picture = picture.scaledToWidth(
                round(ARMS_SIDE * density), Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(density)
            self.setPixmap(picture)
            self.setAccessibleName(arms.blazon)
            self.setToolTip(arms.blazon)


class _MapInPage(DrawnMapPreview):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom only with Ctrl, so that the wheel scrolls the page past the map."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        else:
            event.ignore()


class WorldPage(GeneratorPage[WorldPart]):
    """Previews a generated world, whose parts can be locked, rerolled and renamed."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name, "Make a world", "Accept this world")
        self.player_names: dict[int, str] = {}
        self._names: dict[str, str] = {}  # that the campaign has already
        self._arms: dict[str, _ArmsPicture] = {}
        self.players, self.nations = spin("Players", 1, MOST_PLAYERS, 4), spin("Nations", 1, MOST_NATIONS, 5)
        for box in (self.players, self.nations):
            put(self.settings_line, labelled(box.accessibleName(), box))
            box.valueChanged.connect(self.roll_unlocked)
        self.share = deliberate(QCheckBox("Share with the players"))
        self.share.setToolTip(
            "All but the troubles, the rulers’ secrets, the rival champions and the creatures"
        )
        self.contest = QCheckBox("Start the contest")
        self.contest.setToolTip(
            "Each rival champion begins a scheme, and the world takes turns between game sessions"
        )
        self.adventure = QCheckBox("Write a first adventure")
        for option in (self.share, self.adventure):
            option.setChecked(True)
        self.contest.setChecked(self.campaign.game.starts_with_world)
        self._show_secrets = Button("Show the GM’s parts", self.uncover, "link")
        self.map = _MapInPage()
        self.map.setFixedHeight(MAP_HEIGHT)
        self.map.backdrop = "page"
        options = row(self.share, self.contest, self.adventure, STRETCH, self._show_secrets, spacing=16)
        put(self.above_cards, options)
        put(self.under_first_line, self.map)

    @property
    def world(self) -> World:
        return self.parts

    @property
    def _generator(self) -> WorldGenerator:
        return generate.world_generator(self.campaign)

    @property
    def _map_request(self) -> MapRequest:
        return self._generator.map_request(self.world, self._names)

    def display(self, name: str) -> None:
        self._names = self.campaign.read.all_names()
        clashing = {key for key, part in self.world.items() if part.name in Taken(self._names)} - self.locked
        if self.world:
            self.roll_again(RandomDice(), clashing - {*self._generator.premises, "map"})
        super().display(name)

    def roll(self, dice: Dice, keep: World) -> World:
        request = WorldRequest(self.players.value(), self.nations.value(), keep, self._names)
        return generate.roll_world(self.campaign, dice, request)

    def renamed(self, key: str, name: str) -> WorldPart:
        return replace(self.world[key], name=name)

    def chosen(self, key: str, option: str) -> WorldPart:
        return self._generator.choose(key, option, RandomDice())

    def outdated_by(self, key: str) -> set[str]:
        return self._generator.outdated_by(self.world, key)

    def picture_for(self, key: str) -> QWidget | None:
        if kind_of(key) == "ruler":  # It stands under its nation's words.
            gap = QWidget()
            gap.setFixedWidth(ARMS_SIDE)
            return gap
        if kind_of(key) == "nation":
            self._arms[key] = _ArmsPicture()
        return self._arms.get(key)

    def extras_for(self, key: str) -> list[QWidget]:
        if kind_of(key) == "nation":
            entry = LineEdit(f"Real dice for {key}", "Real dice, as in 34 2 5 1 6 3 3 4")
            entry.setToolTip(f"{self._generator.nation_dice}. Then press Enter.")
            entry.returnPressed.connect(partial(self.bridge.run, self._use_real_dice, key, entry))
        elif kind_of(key) == "god":
            at = number_of(key)
            entry = LineEdit(f"Player {at + 1}", f"Player {at + 1}’s name")
            entry.setText(self.player_names.get(at, ""))
            entry.textEdited.connect(partial(self.player_names.__setitem__, at))
        else:
            return []
        entry.setMaximumWidth(230)
        return [entry]

    def _use_real_dice(self, key: str, entry: LineEdit) -> None:
        if faces := entry.text().strip():
            taken = Taken(self._names, (part for other, part in self.world.items() if other != key))
            nation = self._generator.roll_nation(RandomDice(), taken, faces, self._kept_land(key))
            entry.clear()
            self.set_part(key, replace(nation, nation=self.world[key].nation))

    def _kept_land(self, key: str) -> str:
        return str(self.world[key].notes["land"]) if "map" in self.locked else ""

    def _text_of(self, key: str, generator: WorldGenerator) -> PartText:
        part = self.world[key]
        secret = (part.secret or part.fields.get("trouble") or "") if self.is_uncovered else ""
        return PartText(
            key,
            part.name,
            _MAP_DETAIL if key == "map" else generator.describe(self.world, key),
            filled_in(self.world, key, secret, lambda other: self.world[other].name),
            tuple(generator.options(key)) if key in generator.premises else (),
            can_rename=key != "map",
            is_minor=kind_of(key) in _MINOR or key == "map",
        )

    def cards(self) -> list[list[PartCard]]:
        world, generator = self.world, self._generator

        def card(title: str, *keys: str, is_covered: bool = False) -> PartCard:
            return PartCard(title, [self._text_of(key, generator) for key in keys], is_covered)

        nations = [key for nation in parts(world, "nation") for key in (nation, f"ruler {number_of(nation)}")]
        lines = [
            [
                card("The world", "name", "map"),
                card(listed([*generator.premises.values()]), *generator.premises),
            ],
            [card("Nations and their rulers", *nations)],
            [
                card("Our team: a god for each player", "team", *parts(world, "god")),
                card("The rival team", "rival team", *parts(world, "rival god")),
            ],
            [
                card("History", *parts(world, "event")),
                card("Peoples with no nation", *parts(world, "people")),
            ],
            [
                card("The rival gods’ champions", *parts(world, "champion"), is_covered=True),
                card("Creatures", *parts(world, "creature"), is_covered=True),
            ],
        ]
        return [[one for one in line if one.parts] for line in lines]

    def show_parts(self) -> None:
        super().show_parts()
        self._show_secrets.setVisible(not self.is_uncovered)
        for key, arms in new_worlds.arms_of(self.campaign, self.world).items():
            self._arms[key].show_arms(arms)
        self.map.draw(self._map_request, [part.name for part in parts(self.world, "nation").values()])

    def accept(self) -> None:
        players = tuple(self.player_names.get(at, "") for at in range(self.players.value()))
        options = new_worlds.WorldOptions(
            self.share.isChecked(), players, self.contest.isChecked(), self.adventure.isChecked()
        )
        self.map.task.cancel()
        drafts = new_worlds.accept_world(
            self.campaign, self.world, self.map.drawn or draw_map(self._map_request), options
        )
        self.map.clear()
        self.start_afresh()
        self.bridge.go(HOME)
        for draft in (*drafts, *drafts[:1]):
            self.bridge.go(record_location(draft.id), True)
        message = "The world is made."
        if drafts:
            message += " Each player has a tab in which to make their champion."
        self.bridge.status_message.emit(message)
