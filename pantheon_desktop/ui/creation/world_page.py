"""The world generator: preview, lock what is good, reroll the rest, accept."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.rules.systems import roll_world
from pantheon_desktop.rules.worlds import MOST_NATIONS, MOST_PLAYERS, World, WorldGenerator, parts
from pantheon_desktop.ui.core.bridge import HOME, CampaignBridge, record_location
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LineEdit, caption, combo, spin

LARGEST_SEED = 999_999


class WorldPage(ScrollingPage):
    """Previews a generated world, whose parts can be locked, rerolled and renamed."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.world: World = {}
        self._hides_champions = True
        self.locked: set[str] = set()
        self.player_names: dict[int, str] = {}
        self.players, self.nations = spin("Players", 1, MOST_PLAYERS, 4), spin("Nations", 1, MOST_NATIONS, 5)
        self.seed = spin("Seed", 0, LARGEST_SEED, RandomDice().roll(LARGEST_SEED))
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("With nothing locked, the same seed gives the same world")
        self.share = deliberate(
            QCheckBox("Share the nations, gods, goal and draft champions with the players")
        )
        self.share.setChecked(True)
        self.reroll = Button("Reroll unlocked", lambda: self.seed.setValue(RandomDice().roll(LARGEST_SEED)))
        self.accept = deliberate(Button("Accept this world", partial(bridge.run, self._accept), "primary"))
        self._cards = column(spacing=10)
        numbers = [labelled(box.accessibleName(), box) for box in (self.players, self.nations, self.seed)]
        top = row(*numbers, labelled("", self.reroll), STRETCH, labelled("", self.accept), spacing=10)
        put(self.scroll_area.body, Label("Make a world", "title"), top, self.share, self._cards, STRETCH)
        for box in (self.players, self.nations, self.seed):
            box.valueChanged.connect(lambda _: self._roll_unlocked())

    @property
    def _generator(self) -> WorldGenerator:
        return generate.world_generator(self.campaign)

    def display(self, name: str) -> None:
        if not self.world:
            self._roll_unlocked()

    def _roll(self, dice: RandomDice, keep: World) -> None:
        campaign = self.campaign
        self.world = roll_world(
            campaign.rules, campaign.system_id, dice, self.players.value(), self.nations.value(), keep
        )
        self._show()

    def _roll_unlocked(self) -> None:
        self._roll(
            RandomDice(self.seed.value()),
            {key: part for key, part in self.world.items() if key in self.locked},
        )

    def roll_one(self, key: str) -> None:
        self._roll(RandomDice(), {other: part for other, part in self.world.items() if other != key})

    def _choose(self, key: str, name: str) -> None:
        self.world[key] = self._generator.choose(key, name, RandomDice())
        self.locked.add(key)
        stale = self._generator.outdated_by(self.world, key) - self.locked
        self._roll(RandomDice(), {other: part for other, part in self.world.items() if other not in stale})

    def _rename(self, key: str, lock: QCheckBox, name: str) -> None:
        if name.strip():
            self.world[key] = replace(self.world[key], name=name.strip())
            lock.setChecked(True)

    def _lock(self, key: str, locked: bool) -> None:
        if locked:
            self.locked.add(key)
        else:
            self.locked.discard(key)

    def _part_layout(self, key: str, *more: QWidget) -> QLayout:
        generator = self._generator
        detail = generator.describe(self.world, key)
        part, lock = self.world[key], QCheckBox("Lock")
        lock.setChecked(key in self.locked)
        lock.setAccessibleName(f"Lock {key}")
        reroll = Button("Reroll", partial(self.roll_one, key), "link")
        reroll.setAccessibleName(f"Reroll {key}")
        reroll.setDisabled(key in self.locked)
        lock.toggled.connect(partial(self._lock, key))
        lock.toggled.connect(reroll.setDisabled)
        name: QWidget
        if key in generator.premises:
            name = box = combo(key, ((option, option) for option in generator.options(key)), part.name)
            box.textActivated.connect(partial(self._choose, key))
        else:
            name = entry = LineEdit(f"Name of {key}")
            entry.setText(part.name)
            entry.setCursorPosition(0)
            entry.setFont(font("heading"))
            entry.setFrame(False)
            entry.setTextMargins(-2, 0, 0, 0)
            entry.setToolTip("Click to rename")
            entry.textEdited.connect(partial(self._rename, key, lock))
        line = row(name, reroll, lock)
        line.setStretch(0, 1)
        return column(
            line,
            *([Label(detail, ink="muted", wrap=True)] if detail else ()),
            *more,
            spacing=2,
            margins=(0, 0, 0, 6),
        )

    def _card(self, title: str, *lines: QLayout) -> Card:
        card = Card()
        put(card.body, caption(title), *lines, STRETCH)
        return card

    def _player_edit(self, at: int) -> LineEdit:
        entry = LineEdit(f"Player {at + 1}", f"Player {at + 1}’s name")
        entry.setMaximumWidth(190)
        entry.setText(self.player_names.get(at, ""))
        entry.textEdited.connect(partial(self.player_names.__setitem__, at))
        return entry

    def _show(self) -> None:
        with rebuilding(self._cards, self.scroll_area.body):
            self._add_cards()

    def _show_champions(self) -> None:
        self._hides_champions = False
        self._show()

    def _champions_card(self) -> Card:
        """Return the card of rival champions, hidden until asked for.

        The table watches this page, and these are the only secrets on it.
        """
        card = Card()
        shown = (
            [row(Button("Show them", self._show_champions, "link"), STRETCH)]
            if self._hides_champions
            else map(self._part_layout, parts(self.world, "champion"))
        )
        put(card.body, caption("The rival gods’ champions · GM only", "gm"), *shown)
        return card

    def _add_cards(self) -> None:
        world = self.world
        ours = [self._part_layout(key, self._player_edit(at)) for at, key in enumerate(parts(world, "god"))]
        for pair in (
            [self._card(title, self._part_layout(key)) for key, title in self._generator.premises.items()],
            [
                self._card("Our team: a god for each player", self._part_layout("team"), *ours),
                self._card(
                    "The rival team",
                    self._part_layout("rival team"),
                    *map(self._part_layout, parts(world, "rival god")),
                ),
            ],
            [self._card("Nations", *map(self._part_layout, parts(world, "nation")))],
            [self._champions_card()],
        ):
            line = row(spacing=10)
            for card in pair:
                line.addWidget(card, 1)
            put(self._cards, line)

    def _accept(self) -> None:
        players = [self.player_names.get(at, "") for at in range(self.players.value())]
        drafts = generate.accept_world(self.campaign, self.world, self.share.isChecked(), players)
        self.world, self.locked, self._hides_champions = {}, set(), True
        self.seed.blockSignals(True)
        self.seed.setValue(RandomDice().roll(LARGEST_SEED))
        self.seed.blockSignals(False)
        self.bridge.go(HOME)
        for draft in (*drafts, *drafts[:1]):
            self.bridge.go(record_location(draft.id), True)
        message = "The world is made."
        if drafts:
            message += " Each player has a tab in which to make their champion."
        self.bridge.status_message.emit(message)
