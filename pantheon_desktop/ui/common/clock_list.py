"""Clocks side by side, each ticked with a click and changed through its menu."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from pantheon_desktop.campaign import clocks
from pantheon_desktop.campaign.clocks import OwnedClock
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.clocks import MILESTONES, SCHEME
from pantheon_desktop.ui.common.clock_dialog import ClockDialog, clock_colour
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.clock_face import ClockFace
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import Label, LinkLabel


class ClockRow(QWidget):
    """One clock: its face, its name, how it stands, and its menu."""

    def __init__(self, bridge: CampaignBridge, owned: OwnedClock, names_owner: bool) -> None:
        super().__init__()
        self._bridge, self._names_owner, self.owned = bridge, names_owner, owned
        is_writable = bridge.campaign.writable and not bridge.campaign.is_copy
        self.face = ClockFace(self._tick if is_writable else None)
        self.title = Label(role="strong", wrap=True)
        self.details = LinkLabel(bridge.go, "small")
        self.details.set_ink("muted")
        self.menu = MenuButton("", self._fill_menu, "link")
        words = column(STRETCH, self.title, self.details, STRETCH, spacing=0)
        line = row(self.face, words, self.menu, spacing=8)
        line.setStretch(1, 1)
        self.setLayout(line)
        self.menu.setVisible(is_writable)

    def show_clock(self, owned: OwnedClock) -> None:
        self.owned, clock, campaign = owned, owned.clock, self._bridge.campaign
        title = plain_words(clock.title)
        if clock.ticks == SCHEME and campaign.read.summary(clock.against):
            title += f" in {campaign.name_of(clock.against)}"
        self.face.show_clock(title, clock.size, clock.count, clock_colour(clock))
        self.title.setText(title)
        self.menu.setAccessibleName(f"More for {title}")
        notes = [*clock.notes, "secret"] if clock.secret else clock.notes
        links = [(record_location(owned.owner.id), owned.owner.title)] if self._names_owner else []
        self.details.show_links(links, after=" · ".join(["", *notes] if links else notes))

    def _tick(self, steps: int) -> None:
        self._bridge.run(clocks.tick, self._bridge.campaign, self.owned.owner.id, self.owned.at, steps)

    def _change(self) -> None:
        if self._bridge.flush():
            ClockDialog(self.window(), self._bridge.campaign, self.owned.owner.id, self.owned.at).open()

    def _foil(self) -> None:
        from pantheon_desktop.campaign.contest import race

        with self._bridge.campaign.edit(f"Foil the scheme of {self.owned.owner.title}") as edit:
            race.foil(edit, self.owned.owner.id)

    def _fill_menu(self, menu: QMenu) -> None:
        run, clock = self._bridge.run, self.owned.clock
        where = self._bridge.campaign, self.owned.owner.id, self.owned.at
        if clock.ticks == SCHEME:
            make = partial(self._bridge.go, f"make-adventure:{self.owned.owner.id}")
            add_item(menu, "Make an adventure of it", make)
            add_item(menu, "The heroes have foiled it", partial(run, self._foil))
            menu.addSeparator()
        if clock.count:
            add_item(menu, "Turn it back by one", partial(self._tick, -1))
            add_item(menu, "Empty it", partial(self._tick, -clock.count))
        turned = replace(clock, secret=not clock.secret)
        verb = "Share it with the players" if clock.secret else "Make it secret"
        add_item(menu, verb, partial(run, clocks.save, *where, turned))
        if clock.ticks != MILESTONES:  # The house rules give its size.
            add_item(menu, "Change…", self._change)
            add_item(menu, "Remove", partial(run, clocks.remove, *where))


class ClockList(QWidget):
    """A grid of clocks. Its rows are kept from one showing to the next, so the keyboard stays on a ticked clock."""

    def __init__(self, bridge: CampaignBridge, across: int = 2, names_owners: bool = False) -> None:
        super().__init__()
        self._bridge, self._across, self._names_owners = bridge, across, names_owners
        self.rows: list[ClockRow] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(20)
        self._grid.setVerticalSpacing(4)
        for position in range(across):
            self._grid.setColumnStretch(position, 1)

    def show_clocks(self, shown: Sequence[OwnedClock]) -> None:
        while len(self.rows) > len(shown):
            spare = self.rows.pop()
            spare.hide()
            spare.deleteLater()
        for at, owned in enumerate(shown):
            if at == len(self.rows):
                self.rows.append(ClockRow(self._bridge, owned, self._names_owners))
                self._grid.addWidget(self.rows[at], *divmod(at, self._across))
            self.rows[at].show_clock(owned)
