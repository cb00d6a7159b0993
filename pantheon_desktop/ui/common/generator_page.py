"""The preview that every generator shares: lock what is good, reroll the rest, accept."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.ui.common.part_row import PartRow, PartText
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption, spin

Part = TypeVar("Part")
LARGEST_SEED = 999_999


class PartCard(Struct, frozen=True):
    """A titled group of parts."""

    title: str
    parts: Sequence[PartText]
    is_covered: bool = False  # GM only, and hidden until asked for, since the table may be watching


class GeneratorPage(ScrollingPage, Generic[Part]):
    """Previews a proposal: parts by key, each of which can be locked, rerolled, renamed or chosen.

    A subclass gives `roll`, `cards` and `accept`. It puts its own settings in `settings_line`, connected to
    `roll_unlocked`, and anything else in `above_cards` or `under_first_line`.
    """

    def __init__(self, bridge: CampaignBridge, name: str, title: str, accept_text: str) -> None:
        super().__init__(bridge, name)
        self.parts: dict[str, Part] = {}
        self.locked: set[str] = set()
        self.rows: dict[str, PartRow] = {}
        self.is_uncovered = False
        self._shape: object = None
        self.seed = spin("Seed", 0, LARGEST_SEED, RandomDice().roll(LARGEST_SEED))
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("With nothing locked, the same seed gives the same result")
        self.seed.valueChanged.connect(self.roll_unlocked)
        self.settings_line, self.above_cards = row(spacing=10), column(spacing=10)
        self._first_line, self.under_first_line, self._cards = (column(spacing=10) for _ in range(3))
        reroll = Button("Reroll unlocked", self._new_seed)
        accept = deliberate(Button(accept_text, partial(bridge.run, self.accept), "primary"))
        top = row(self.settings_line, labelled("Seed", self.seed), labelled("", reroll), spacing=10)
        put(top, STRETCH, labelled("", accept))
        put(self.scroll_area.body, Label(title, "title"), top, self.above_cards, self._first_line)
        put(self.scroll_area.body, self.under_first_line, self._cards, STRETCH)

    def roll(self, dice: Dice, keep: dict[str, Part]) -> dict[str, Part]:
        """Return a whole proposal that has the parts in `keep`."""
        raise NotImplementedError

    def cards(self) -> Sequence[Sequence[PartCard]]:
        """Describe `parts`, as lines of cards that stand side by side."""
        raise NotImplementedError

    def accept(self) -> None:
        """Add the proposal to the campaign as one undo step, and then call `start_afresh`."""
        raise NotImplementedError

    def renamed(self, key: str, name: str) -> Part:
        """Return the part under the name that the GM typed."""
        raise NotImplementedError

    def chosen(self, key: str, option: str) -> Part:
        """Return the part for one of its `options`."""
        raise NotImplementedError

    def outdated_by(self, key: str) -> set[str]:
        """Return the keys of the parts that follow this one when it changes, unless they are locked."""
        return set()

    def picture_for(self, key: str) -> QWidget | None:
        """Make the widget that stands to the left of a part. Update it in `show_parts`."""
        return None

    def extras_for(self, key: str) -> list[QWidget]:
        """Make the widgets that stand under a part."""
        return []

    def display(self, name: str) -> None:
        if not self.parts:
            self.roll_unlocked()

    def start_afresh(self) -> None:
        """Forget the proposal, so that the next visit rolls another."""
        self.parts, self.locked, self.is_uncovered, self._shape = {}, set(), False, None
        self.seed.blockSignals(True)
        self._new_seed()
        self.seed.blockSignals(False)

    def _new_seed(self) -> None:
        self.seed.setValue(RandomDice().roll(LARGEST_SEED))

    def roll_again(self, dice: Dice, keys: set[str]) -> None:
        self.parts = self.roll(dice, {key: part for key, part in self.parts.items() if key not in keys})
        self.locked &= self.parts.keys()
        self.show_parts()

    def roll_unlocked(self) -> None:
        self.roll_again(RandomDice(self.seed.value()), self.parts.keys() - self.locked)

    def roll_one(self, key: str) -> None:
        self.roll_again(RandomDice(), {key} | (self.outdated_by(key) - self.locked))

    def set_part(self, key: str, part: Part) -> None:
        """Put in a part that the GM decided, lock it, and roll again whatever follows it."""
        self.parts[key] = part
        self.locked.add(key)
        self.roll_again(RandomDice(), self.outdated_by(key) - self.locked)

    def _choose(self, key: str, option: str) -> None:
        self.set_part(key, self.chosen(key, option))

    def _rename(self, key: str, name: str) -> None:
        self.parts[key] = self.renamed(key, name)
        self.locked.add(key)
        self.show_parts()

    def _lock(self, key: str, locked: bool) -> None:
        if locked:
            self.locked.add(key)
        else:
            self.locked.discard(key)

    def uncover(self) -> None:
        self.is_uncovered = True
        self.show_parts()

    def show_parts(self) -> None:
        """Show `parts`. The widgets are made again only if the cards or their keys have changed."""
        lines = self.cards()
        texts = [text for line in lines for card in line for text in card.parts]
        shape = [[(card.title, len(card.parts)) for card in line] for line in lines]
        shape_now = (shape, [(t.key, bool(t.options), t.can_rename) for t in texts], self.is_uncovered)
        if shape_now != self._shape:
            self._shape, self.rows = shape_now, {}
            page = self.scroll_area.body
            with rebuilding(self._first_line, page), rebuilding(self._cards, page):
                for at, line in enumerate(filter(None, lines)):
                    side_by_side = row(spacing=10)
                    put(self._cards if at else self._first_line, side_by_side)
                    for card in line:
                        side_by_side.addWidget(self._make_card(card), 1)
        for text in texts:
            if text.key in self.rows:
                self.rows[text.key].show_text(text, text.key in self.locked)

    def _make_card(self, card: PartCard) -> Card:
        made = Card()
        put(made.body, caption(f"{card.title} · GM only", "gm") if card.is_covered else caption(card.title))
        if card.is_covered and not self.is_uncovered:
            put(made.body, row(Button("Show them", self.uncover, "link"), STRETCH))
        else:
            put(made.body, *map(self._make_row, card.parts), STRETCH)
        return made

    def _make_row(self, text: PartText) -> PartRow:
        made = self.rows[text.key] = PartRow(text, self.picture_for(text.key), self.extras_for(text.key))
        made.reroll_wanted.connect(self.roll_one)
        made.lock_toggled.connect(self._lock)
        made.renamed.connect(self._rename)
        made.chosen.connect(self._choose)
        return made
