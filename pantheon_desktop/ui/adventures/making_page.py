"""Make an adventure: a whole one is proposed, and the GM locks what is good and rerolls the rest."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from pantheon_desktop.campaign.world import adventure_making
from pantheon_desktop.campaign.world.adventure_setting import read_setting
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.rules.adventures import summaries
from pantheon_desktop.rules.adventures.rolling import FOLLOWERS, Roller
from pantheon_desktop.rules.adventures.setting import Part, Parts
from pantheon_desktop.ui.common.generator_page import GeneratorPage, PartCard
from pantheon_desktop.ui.common.part_row import PartText
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.kit.widgets import Card, Label, caption, combo

# Lines of cards, each a title and its parts.
_SHARED = {"The road": ("road",), "Along the way": ("complication", "treasure")}
_QUEST = (
    {"The quest": ("god", "quest")},
    {"Where": ("land", "town"), "Who knows": ("contact",)},
    {"The people": ("people", "speaker"), "The guardian": ("guardian",)},
    _SHARED,
)
_PLOT = (
    {"The plot": ("origin", "plot")},
    {
        "Who asks, and who knows": ("employer", "town", "contact"),
        "Who is behind it": ("villain", "agent", "hirelings"),
    },
    {"The hideout": ("hideout",), "The road": ("road",)},
    {"Along the way": ("complication", "treasure")},
)
_UNNAMED = ("origin", "road", "complication")  # parts that make no record of their name


class AdventureMakingPage(GeneratorPage[Part]):
    """The preview of an adventure. Its location may name the champion or the team that it is to foil."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name, "Make an adventure", "Add this adventure")
        is_plot = self.campaign.game.adventure_rules().grows_from_nations
        self.kind = combo("Kind", [("A god’s quest", False), ("A plot", True)], is_plot)
        self.uses_own = QCheckBox("My towns and people")
        self.uses_own.setToolTip("Use the campaign’s own where it has them. Untick this to have new ones.")
        self.uses_own.setChecked(True)
        self.kind.activated.connect(self._change_kind)
        self.uses_own.clicked.connect(self.roll_unlocked)
        put(self.settings_line, labelled("Kind", self.kind), labelled("", self.uses_own))
        card, self.outline = Card(), Label(ink="muted", wrap=True)
        put(card.body, caption("What you will get"), self.outline)
        put(self.above_cards, card)

    @property
    def _is_plot(self) -> bool:
        return bool(self.kind.currentData())

    def _change_kind(self) -> None:
        self.parts, self.locked = {}, set()
        self.roll_unlocked()

    def display(self, name: str) -> None:
        if name:
            self.kind.setCurrentIndex(self.kind.findData(True))
            self._change_kind()
            if origin := next((origin for origin in self._setting.origins if origin.foils == name), None):
                self.set_part("origin", self.chosen("origin", origin.title))
        super().display(name)

    def roll(self, dice: Dice, keep: Parts) -> Parts:
        self._setting = read_setting(self.campaign, self._is_plot, self.uses_own.isChecked())
        return adventure_making.propose(self.campaign, self._setting, self._is_plot, dice, keep)

    def outdated_by(self, key: str) -> set[str]:
        return FOLLOWERS.get(key, set())

    def _options(self, key: str) -> tuple[str, ...]:
        lists = {
            "god": [god.name for god in self._setting.gods],
            "origin": [o.title for o in self._setting.origins],
        }
        options, name = lists.get(key, []), self.parts[key].name
        return tuple(options if name in options or not options else [name, *options])

    def chosen(self, key: str, option: str) -> Part:
        if option == self.parts[key].name:
            return self.parts[key]
        roller = Roller(adventure_making.adventure_rules(self.campaign), self._setting, RandomDice())
        if key == "god":
            return roller.god_named(option)
        return roller.origin_part(next(origin for origin in self._setting.origins if origin.title == option))

    def renamed(self, key: str, name: str) -> Part:
        return replace(self.parts[key], name=name)

    def cards(self) -> Sequence[Sequence[PartCard]]:
        draft = adventure_making.write(self.campaign, self.parts)
        self.outline.setText(summaries.outline(draft))

        def text(key: str) -> PartText:
            part = self.parts[key]
            detail, secret = summaries.describe(draft, key)
            can_rename = not part.id and key not in _UNNAMED
            is_minor = key not in ("quest", "plot")
            return PartText(key, part.name, detail, secret, self._options(key), can_rename, is_minor)

        return [
            [PartCard(title, [text(key) for key in keys]) for title, keys in line.items()]
            for line in (_PLOT if self._is_plot else _QUEST)
        ]

    def accept(self) -> None:
        adventure = adventure_making.accept(self.campaign, self.parts)
        self.start_afresh()
        self.bridge.go(record_location(adventure.id))
