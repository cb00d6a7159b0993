"""The world generator: preview, lock what is good, reroll the rest, accept."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.rules.systems import roll_world
from pantheon_desktop.rules.worlds import MOST_NATIONS, MOST_PLAYERS, World, WorldGenerator, WorldPart, parts
from pantheon_desktop.ui.common.generator_page import GeneratorPage, PartCard
from pantheon_desktop.ui.common.part_row import PartText
from pantheon_desktop.ui.core.bridge import HOME, CampaignBridge, record_location
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.kit.widgets import LineEdit, spin


class WorldPage(GeneratorPage[WorldPart]):
    """Previews a generated world, whose parts can be locked, rerolled and renamed."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name, "Make a world", "Accept this world")
        self.player_names: dict[int, str] = {}
        self.players, self.nations = spin("Players", 1, MOST_PLAYERS, 4), spin("Nations", 1, MOST_NATIONS, 5)
        for box in (self.players, self.nations):
            put(self.settings_line, labelled(box.accessibleName(), box))
            box.valueChanged.connect(self.roll_unlocked)
        self.share = deliberate(
            QCheckBox("Share the nations, gods, goal and draft champions with the players")
        )
        self.share.setChecked(True)
        put(self.above_cards, self.share)

    @property
    def world(self) -> World:
        return self.parts

    @property
    def _generator(self) -> WorldGenerator:
        return generate.world_generator(self.campaign)

    def roll(self, dice: Dice, keep: World) -> World:
        campaign = self.campaign
        return roll_world(
            campaign.rules, campaign.system_id, dice, self.players.value(), self.nations.value(), keep
        )

    def renamed(self, key: str, name: str) -> WorldPart:
        return replace(self.world[key], name=name)

    def chosen(self, key: str, option: str) -> WorldPart:
        return self._generator.choose(key, option, RandomDice())

    def outdated_by(self, key: str) -> set[str]:
        return self._generator.outdated_by(self.world, key)

    def extras_for(self, key: str) -> list[QWidget]:
        if key not in parts(self.world, "god"):
            return []
        at = int(key.split()[-1])
        entry = LineEdit(f"Player {at + 1}", f"Player {at + 1}’s name")
        entry.setMaximumWidth(190)
        entry.setText(self.player_names.get(at, ""))
        entry.textEdited.connect(partial(self.player_names.__setitem__, at))
        return [entry]

    def cards(self) -> list[list[PartCard]]:
        world, generator = self.world, self._generator

        def card(title: str, *keys: str, is_covered: bool = False) -> PartCard:
            texts = [
                PartText(
                    key,
                    world[key].name,
                    generator.describe(world, key),
                    options=tuple(generator.options(key)) if key in generator.premises else (),
                )
                for key in keys
            ]
            return PartCard(title, texts, is_covered)

        return [
            [card(title, key) for key, title in generator.premises.items()],
            [
                card("Our team: a god for each player", "team", *parts(world, "god")),
                card("The rival team", "rival team", *parts(world, "rival god")),
            ],
            [card("Nations", *parts(world, "nation"))],
            [card("The rival gods’ champions", *parts(world, "champion"), is_covered=True)],
        ]

    def accept(self) -> None:
        players = [self.player_names.get(at, "") for at in range(self.players.value())]
        drafts = generate.accept_world(self.campaign, self.world, self.share.isChecked(), players)
        self.start_afresh()
        self.bridge.go(HOME)
        for draft in (*drafts, *drafts[:1]):
            self.bridge.go(record_location(draft.id), True)
        message = "The world is made."
        if drafts:
            message += " Each player has a tab in which to make their champion."
        self.bridge.status_message.emit(message)
