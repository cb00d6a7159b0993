"""The main window for the players: the ordinary parts, on a campaign that holds no secret."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QToolBar, QWidget

from pantheon_desktop.audience.turn_order import TurnOrder
from pantheon_desktop.campaign.players.player_edits import REFUSAL
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.core.bridge import HOME
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import PLACES, PageLoader
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.dock_heading import DockHeading
from pantheon_desktop.ui.kit.layouts import STRETCH, holder, row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, timer
from pantheon_desktop.ui.players.boards import round_title
from pantheon_desktop.ui.shell.context import ShellContext, ShellLauncher
from pantheon_desktop.ui.shell.tabs import Tabs
from pantheon_desktop.ui.shell.toolbar import PaletteButton
from pantheon_desktop.ui.shell.window import MainWindow

# A command or page that is added to the program is not offered here until it is named here.
READING = """open_palette go_back go_forward go_home go_navigator go_page new_tab close_tab next_tab previous_tab
             open_calendar open_timeline open_log reference show_navigator show_combat show_dice show_log
             toggle_reading find_in_text blank_player_screen"""
WRITING = "undo redo guided_character open_ledger focus_dice trash"
OPEN_PLACES = ("calendar", "timeline", "reference")
FILL_SECONDS = 0.03
ROW = 32
LONGEST_REMARK = 30  # characters, so that the name still has room


def _players_home() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import PlayersHome

    return PlayersHome


def _shared_page() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import SharedPage

    return SharedPage


def _hero_page() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import HeroPage

    return HeroPage


def _hero_draft_page() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import HeroDraftPage

    return HeroDraftPage


def _shared_map_page() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import SharedMapPage

    return SharedMapPage


def _shared_file_page() -> type[Page]:
    from pantheon_desktop.ui.shell.players.pages import SharedFilePage

    return SharedFilePage


_SHELF_PAGES = {
    "party": _hero_page,
    "draft": _hero_draft_page,
    "map": _shared_map_page,
    ATTACHED_FILE: _shared_file_page,
}


class _Tabs(Tabs):
    def _title(self, location: str) -> str:
        is_open = location.partition(":")[0] in ("record", "shelf") or location in OPEN_PLACES
        return super()._title(location) if is_open else ""

    def page_type(self, location: str) -> tuple[PageLoader, str]:
        scheme, _, name = location.partition(":")
        if scheme != "record":
            return super().page_type(location)
        record = self._bridge.campaign.record(name)
        load = _players_home if location == HOME else _SHELF_PAGES.get(record.shelf, _shared_page)
        return load, record.kind + record.sheet


class _Toolbar(QToolBar):
    def __init__(self, window: ShellContext) -> None:
        super().__init__("Toolbar")
        self.setObjectName("Toolbar")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)

        def button(text: str, command_id: str, look: str = "plain") -> Button:
            return Button(text, partial(window.run_command, command_id), look, REGISTRY[command_id].title)

        make = []
        if window.offers("guided_character"):
            make.append(button("Make a hero", "guided_character", "primary"))
        search = PaletteButton("Search what the heroes know", partial(window.run_command, "open_palette"))
        way_back = Label(
            f"{REGISTRY['leave_players_view'].all_shown_keys} returns to the GM’s", "small", "muted"
        )
        steps = button("←", "go_back"), button("→", "go_forward")
        items = (*steps, *make, search, STRETCH, Label("Players’ view", "strong"), way_back)
        self.addWidget(holder(row(*items, spacing=8, margins=(8, 2, 8, 4))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours["good_wash"])
            painter.fillRect(0, self.height() - 2, self.width(), 2, colours["good"])


class _Turns(QWidget):
    def __init__(self, order: TurnOrder) -> None:
        super().__init__()
        self._order = order
        self.setAccessibleName(", ".join(turn.name for turn in order.turns) or "No fight")

    def sizeHint(self) -> QSize:
        return QSize(300, ROW * min(len(self._order.turns), 8) + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(120, 400))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, turns = QPainter(self), self._order.turns
        step = min(max(self.height() // max(len(turns), 1), 20), ROW)
        for at, turn in enumerate(turns):
            card = self.rect().adjusted(6, at * step, -8, (at + 1) * step - 3 - self.height())
            paint.box(
                painter, card, "selected" if turn.acting else "page", "accent" if turn.acting else "line"
            )
            if turn.acting:
                paint.arrow(painter, card.left() + 9, card.center().y() + 1, "right", "accent")
            if note := shortened(turn.remark, LONGEST_REMARK):
                card.setRight(paint.pill(painter, card.right() - 6, card.center().y() + 1, note, "plain"))
            ink = "muted" if turn.spent or turn.out else "text"
            paint.text(painter, card.adjusted(18, 0, 0, 0), turn.name, "strong", ink)


class PlayersWindow(MainWindow):
    """The main window on the players' copy of the campaign, with only the commands that are listed here."""

    campaign: PlayersCampaign
    tabs_type = _Tabs
    toolbar_type = _Toolbar
    leave_wanted = Signal()
    blank_wanted = Signal()
    closed = Signal()

    def __init__(
        self, campaign: PlayersCampaign, launcher: ShellLauncher, order: TurnOrder, location: str
    ) -> None:
        self._writes = campaign.for_heroes().writable
        self._offered = frozenset(READING.split())
        if self._writes:
            self._offered |= frozenset(WRITING.split())
        self._first = location
        super().__init__(campaign, launcher)
        self.navigator.listing.hidden_places = PLACES.keys() - set(OPEN_PLACES)
        self.navigator.listing.reload()
        self._show_order(order)
        self.setAcceptDrops(False)
        self.bridge.may_show_folders = False
        # The way back is a key alone. As a command, a player could come upon it in a menu or in the search.
        for keys in REGISTRY["leave_players_view"].shortcuts():
            QShortcut(keys, self).activated.connect(self.leave_wanted)
        self.bridge.failed.connect(self._drop_refused_typing)
        self._filler = timer(self, 1, self._fill)
        self._filler.start()

    def offers(self, command_id: str) -> bool:
        return command_id in self._offered

    def run_command(self, command_id: str) -> None:
        if command_id == "blank_player_screen":
            self.blank_wanted.emit()  # The screen belongs to the GM's window.
        else:
            super().run_command(command_id)

    def _restore_tabs(self) -> None:
        self.tabs.restore(["0", self._first])

    def _restore_layout(self) -> None:
        """Leave the GM's layout unused: the height of their combat dock would tell how many foes are hidden."""

    def _add_status(self) -> None:
        super()._add_status()
        for label in self.statusBar().findChildren(Label):  # type: ignore[var-annotated]
            label.setText("Saved" if self._writes and label is self.saved_label else "")

    def _open_past(self, location: str) -> None:
        pass

    def _show_order(self, order: TurnOrder) -> None:
        dock = self.docks["Combat"]
        dock.setWidget(_Turns(order))
        dock.setTitleBarWidget(heading := DockHeading("", ruled=False))
        heading.show_text("Combat", round_title(order) if order.turns else "No fight")
        dock.setVisible(bool(order.turns))
        for part in (self.combat, self.combat.heading):
            part.setParent(self)
            part.hide()

    def _fill(self) -> None:
        if not self.campaign.fill(FILL_SECONDS):
            self._filler.start()

    @property
    def is_filled(self) -> bool:
        return not self._filler.isActive()

    def _drop_refused_typing(self, message: str) -> None:
        if self.bridge.is_stuck and message.startswith(REFUSAL):
            self.bridge.discard()
            self.tabs.reload()
            self.bridge.failed.emit(REFUSAL)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.isAccepted():
            self._filler.stop()
            self.closed.emit()
