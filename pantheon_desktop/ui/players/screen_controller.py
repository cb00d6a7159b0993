"""What the GM has chosen for the player screen."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.audience.screen_content import (
    Exhibit,
    ScreenContent,
    exhibit_of,
    is_hero_roll,
    roll_of,
    shared_boilerplate,
)
from pantheon_desktop.audience.turn_order import TurnOrderTracker
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.campaign.play import combat, evening
from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import ChangeSet, LogEntry
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.players.picture_feed import PictureFeed
from pantheon_desktop.ui.players.screen import PlayerScreen

ROLLS_SHOWN, ROLLS_KEPT, EDITS_SEARCHED = 4, 12, 40


class ScreenController(QObject):
    """Owns the player screen. It reads the campaign, and hands the screen only a ScreenContent."""

    def __init__(self, window: QMainWindow, bridge: CampaignBridge) -> None:
        super().__init__(window)
        self._window, self._bridge, self._campaign = window, bridge, bridge.campaign
        # It has no parent, so that it stays when the GM's window is hidden.
        self.screen = screen = PlayerScreen()
        self.order = TurnOrderTracker()
        self.shows_rolls, self.shows_conditions = True, False
        self.chosen: tuple[str, bool] | None = None  # a record, and whether only its picture
        self._picture = b""  # shown in place of the record's own, such as a page of a PDF
        self._rolled: dict[int, bool] = {}  # the edits that hold public rolls, and whether the GM chose each
        self._feed = PictureFeed(screen.map, bridge.campaign.read)
        self._steered: dict[str, QRectF] = {}  # the part to show of each map
        # Finding it reads every shared text, so it waits for the next page that is shown, and not for an edit.
        self._boilerplate, self._texts_changed = cache(self._find_boilerplate), False
        self.status = Label(role="small", ink="muted")
        window.statusBar().insertPermanentWidget(0, self.status)
        bridge.changed.connect(self._follow)
        bridge.map_steered.connect(self._steer)
        screen.command_wanted.connect(bridge.command_wanted)
        screen.closed.connect(self._note_closed)
        window.destroyed.connect(screen.deleteLater)
        screen.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hand the keyboard back to the GM's window, since Wayland gives it even to a window that refuses it."""
        if (
            event.type() == QEvent.Type.WindowActivate
            and self.screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
            and self._window.isVisible()
        ):
            self._window.activateWindow()
        return False

    def open(self) -> None:
        """Show the player screen, filling another display if there is one."""
        if self.screen.isVisible():
            return
        self._refresh()
        others = [screen for screen in QGuiApplication.screens() if screen is not self._window.screen()]
        # There, the keyboard must stay with the GM's window.
        self.screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, bool(others))
        if others:
            self.screen.setScreen(others[0])
            self.screen.move(others[0].geometry().topLeft())
            self.screen.setWindowState(Qt.WindowState.WindowFullScreen)
        self.screen.show()
        self.status.show()
        self._show_status()

    def _note_closed(self) -> None:
        self.status.hide()
        self._bridge.combatants_named.emit({})

    def show(self, record_id: str, picture_only: bool = False, picture: bytes = b"") -> None:
        """Put a record on the screen. Showing a long text again turns its page."""
        self._picture = picture
        if self._texts_changed:
            self._boilerplate.cache_clear()
            self._texts_changed = False
        if self.chosen == (record_id, picture_only) and self.screen.isVisible() and not self.screen.is_blank:
            self.screen.turn_page()
        elif self.chosen != (record_id, picture_only):
            self.chosen, self.screen.page = (record_id, picture_only), 0
        self._bridge.run(evening.note_shown, self._campaign, record_id, picture_only)
        self._refresh_and_show()

    def _find_boilerplate(self) -> Boilerplate:
        read = self._campaign.read
        return shared_boilerplate(read.shared_texts(), PlayerFilter(read, read.resolve))

    def clear(self) -> None:
        self.chosen, self._rolled, self._steered = None, {}, {}
        self._refresh()

    def _steer(self, map_id: str, part: QRectF) -> None:
        if not part.isEmpty():
            self._steered[map_id] = part
            if self.chosen == (map_id, False):
                self.screen.steer(part)

    def show_last_roll(self) -> None:
        read, latest = self._campaign.read, self._campaign.journal.position()
        for edit in range(latest, max(latest - EDITS_SEARCHED, 0), -1):
            if any(roll_of(entry, read) for entry in read.log.of_edit(edit)):
                self._rolled[edit] = True
                break
        else:
            raise UserError("No dice have been rolled lately.")
        self._refresh_and_show()

    def toggle_names(self) -> None:
        self.order.names_foes = not self.order.names_foes
        self._refresh()

    def toggle_conditions(self) -> None:
        self.shows_conditions = not self.shows_conditions
        self._refresh()

    def toggle_blank(self) -> None:
        self.screen.set_blank(not self.screen.is_blank)
        self._show_status()

    def _refresh_and_show(self) -> None:
        self._refresh()
        self.screen.set_blank(False)
        self.open()
        self._show_status()

    def _follow(self, changes: ChangeSet) -> None:
        self._texts_changed |= changes.touches("body", "shared", "trashed")
        if FIGHT_ID in changes.keys and not combat.load(self._campaign).fight.combatants:
            # Leave to name the foes ends with the fight, even with the screen closed.
            self.order = TurnOrderTracker()
        if not self.screen.isVisible():
            return
        read = self._campaign.read
        rolls = read.log.of_edit(changes.edit) if changes.logged and self.shows_rolls else ()
        if any(is_hero_roll(entry, read) for entry in rolls):
            self._rolled[changes.edit] = False
        self._refresh()

    def _roll_entries(self) -> list[LogEntry]:
        """Return the log entries of the public rolls, read afresh since a roll can be undone or changed by Fate."""
        read = self._campaign.read
        self._rolled = dict(sorted(self._rolled.items(), reverse=True)[:ROLLS_KEPT])
        logged = (
            (entry, chosen) for edit, chosen in self._rolled.items() for entry in read.log.of_edit(edit)
        )
        return [entry for entry, chosen in logged if chosen or is_hero_roll(entry, read)]

    def _refresh(self) -> None:
        campaign, read = self._campaign, self._campaign.read
        exhibit = (
            exhibit_of(read.get(self.chosen[0]), read, self.chosen[1], fill_for(campaign), self._boilerplate)
            if self.chosen
            else None
        )
        if self.chosen and self._picture:
            is_there = (record := read.get(self.chosen[0])) and not record.trashed
            exhibit = Exhibit(picture=str(hash(self._picture))) if is_there else None
        if exhibit is None:  # Sharing it again later must not put it back by surprise.
            self.chosen, self._picture = None, b""
        self._feed.show(exhibit.picture if exhibit else "", self._picture)
        self.screen.steer(
            self._steered.get(self.chosen[0]) if self.chosen and exhibit and exhibit.is_map else None
        )
        rolls = tuple(filter(None, (roll_of(entry, read) for entry in self._roll_entries())))[:ROLLS_SHOWN]
        order = self.order.follow(combat.load(campaign), read, self.shows_conditions)
        date = campaign.settings.date or ""
        self.screen.show_content(ScreenContent(public_text(campaign.title), date, exhibit, order, rolls))
        self._show_status()

    def _show_status(self) -> None:
        screen, content = self.screen, self.screen.content
        paged = f", page {screen.page % screen.pages + 1} of {screen.pages}" if screen.pages > 1 else ""
        shown = [(content.exhibit.title[:40] or "a picture") + paged] if content.exhibit else []
        if content.order.turns:
            shown.append("the turn order")
        if content.rolls:
            shown.append("rolls")
        words = (
            "The player screen is blank"
            if screen.is_blank
            else f"Players see {', '.join(shown) or 'the title'}"
        )
        self.status.setText(f"{words}  ·")
        if screen.isVisible():
            self._bridge.combatants_named.emit(self.order.names)
            if not screen.is_blank:
                self.order.keep_numbers()
