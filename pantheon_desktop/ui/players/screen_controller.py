"""What the GM has chosen for the player screen. It reads the campaign, and hands the screen only a Scene."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from pantheon_desktop.audience.screen_content import (
    ScreenContent,
    TurnOrderTracker,
    exhibit_of,
    is_hero_roll,
    roll_of,
)
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import ChangeSet, LogEntry
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.players.screen import PlayerScreen

ROLLS_SHOWN, ROLLS_KEPT, EDITS_SEARCHED = 4, 12, 40


class ScreenController(QObject):
    def __init__(self, window: QMainWindow, bridge: CampaignBridge) -> None:
        super().__init__(window)
        self._window, self._campaign = window, bridge.campaign
        self.stage = stage = (
            PlayerScreen()
        )  # It has no parent, so that it stays when the GM's window is hidden.
        self.order = TurnOrderTracker()
        self.shows_rolls = True
        self.chosen: tuple[str, bool] | None = None  # a record, and whether only its picture
        self._rolled: dict[int, bool] = {}  # the edits that hold public rolls, and whether the GM chose each
        self._picture = ""
        self.status = Label(role="small", ink="muted")
        window.statusBar().insertPermanentWidget(0, self.status)
        bridge.changed.connect(self._follow)
        stage.command_wanted.connect(bridge.command_wanted)
        stage.closed.connect(self.status.hide)
        window.destroyed.connect(stage.deleteLater)

    def open(self) -> None:
        """It fills another screen, if there is one."""
        if self.stage.isVisible():
            return
        self._refresh()
        others = [screen for screen in QGuiApplication.screens() if screen is not self._window.screen()]
        # There, the keyboard must stay with the GM's window.
        self.stage.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, bool(others))
        if others:
            self.stage.setScreen(others[0])
            self.stage.move(others[0].geometry().topLeft())
            self.stage.setWindowState(Qt.WindowState.WindowFullScreen)
        self.stage.show()
        self.status.show()

    def show(self, record_id: str, picture_only: bool = False) -> None:
        """Showing a long text again turns its page."""
        if self.chosen == (record_id, picture_only) and self.stage.isVisible() and not self.stage.is_blank:
            self.stage.turn_page()
        elif self.chosen != (record_id, picture_only):
            self.chosen, self.stage.page = (record_id, picture_only), 0
        self._lift()

    def clear(self) -> None:
        self.chosen, self._rolled = None, {}
        self._refresh()

    def show_last_roll(self) -> None:
        read, latest = self._campaign.read, self._campaign.journal.position()
        for edit in range(latest, max(latest - EDITS_SEARCHED, 0), -1):
            if any(roll_of(entry, read) for entry in read.log.of_edit(edit)):
                self._rolled[edit] = True
                break
        else:
            raise UserError("No dice have been rolled lately.")
        self._lift()

    def toggle_names(self) -> None:
        self.order.names_foes = not self.order.names_foes
        self._refresh()

    def toggle_blank(self) -> None:
        self.stage.set_blank(not self.stage.is_blank)
        self._report()

    def _lift(self) -> None:
        self._refresh()
        self.stage.set_blank(False)
        self.open()
        self._report()

    def _follow(self, changes: ChangeSet) -> None:
        if not self.stage.isVisible():
            return
        read = self._campaign.read
        rolls = read.log.of_edit(changes.edit) if changes.logged and self.shows_rolls else ()
        if any(is_hero_roll(entry, read) for entry in rolls):
            self._rolled[changes.edit] = False
        self._refresh()

    def _entries(self) -> list[LogEntry]:
        """They are read again each time, because a roll can be undone, or changed by Fate."""
        read = self._campaign.read
        self._rolled = dict(sorted(self._rolled.items(), reverse=True)[:ROLLS_KEPT])
        logged = (
            (entry, chosen) for edit, chosen in self._rolled.items() for entry in read.log.of_edit(edit)
        )
        return [entry for entry, chosen in logged if chosen or is_hero_roll(entry, read)]

    def _refresh(self) -> None:
        campaign, read = self._campaign, self._campaign.read
        exhibit = exhibit_of(read.get(self.chosen[0]), read, self.chosen[1]) if self.chosen else None
        if exhibit is None:  # Sharing it again later must not put it back by surprise.
            self.chosen = None
        if (key := exhibit.picture if exhibit else "") != self._picture:
            self._picture = key
            self.stage.show_picture(*(read.picture(key) or (b"", b"")))
        rolls = tuple(filter(None, (roll_of(entry, read) for entry in self._entries())))[:ROLLS_SHOWN]
        order = self.order.follow(combat.load(campaign), read)
        date = campaign.settings.date or ""
        self.stage.show_scene(ScreenContent(public_text(campaign.title), date, exhibit, order, rolls))
        self._report()

    def _report(self) -> None:
        stage, scene = self.stage, self.stage.scene
        paged = f", page {stage.page % stage.pages + 1} of {stage.pages}" * (stage.pages > 1)
        shown = [(scene.exhibit.title[:40] or "a picture") + paged] if scene.exhibit else []
        shown += ["the turn order"] * bool(scene.order.turns) + ["rolls"] * bool(scene.rolls)
        words = (
            "The player screen is blank"
            if stage.is_blank
            else f"Players see {', '.join(shown) or 'the title'}"
        )
        self.status.setText(f"{words}  ·")
