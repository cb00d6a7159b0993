"""The main window, which only wires its parts together."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QDockWidget, QMainWindow, QSplitter, QToolBar, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.combat.dock import CombatDock
from pantheon_desktop.ui.combat.feature import COMBAT_DOCK
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.docks import DOCKS
from pantheon_desktop.ui.dice.feature import DICE_DOCK
from pantheon_desktop.ui.kit.layouts import column, holder
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.shell.banner import Banner
from pantheon_desktop.ui.shell.context import ShellContext, ShellLauncher
from pantheon_desktop.ui.shell.menus import Menus
from pantheon_desktop.ui.shell.navigator import Navigator
from pantheon_desktop.ui.shell.shortcut_guard import ShortcutGuard
from pantheon_desktop.ui.shell.tabs import Tabs
from pantheon_desktop.ui.shell.toolbar import Toolbar

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.pinned import PinnedPane

WARM_UP_MS = 300
MESSAGE_MS = 8000
SHORTEST, TITLE_BAR = 540, 30
_COMMANDS_OVER_DIALOGS = ("blank_player_screen", "turn_to_players")


class MainWindow(QMainWindow):
    """The window on one campaign. Features see it only as a `Context`."""

    campaign: Campaign
    bridge: CampaignBridge
    middle: QBoxLayout
    tabs: Tabs
    navigator: Navigator
    combat: CombatDock
    default_layout: QByteArray
    tabs_type: type[Tabs] = Tabs
    toolbar_type: Callable[[ShellContext], QToolBar] = Toolbar

    def __init__(self, campaign: Campaign, launcher: ShellLauncher) -> None:
        super().__init__()
        self.campaign, self.launcher = campaign, launcher
        self.bridge = bridge = CampaignBridge(campaign, self)
        self._closed = False
        self.services: dict[object, Any] = {}
        self.docks: dict[str, QDockWidget] = {}
        self.pointed_at: str | None = None  # the record under an open context menu
        self.menus = Menus(self)
        ShortcutGuard(self)
        self.tabs = self.tabs_type(bridge)
        self.banner = Banner(bridge, self.tabs.reload)
        self.pinned: PinnedPane | None = None
        self._splitter = QSplitter()
        self._splitter.setChildrenCollapsible(False)
        self._splitter.addWidget(self.tabs)
        beside = QSplitter()  # the pages, and a fight's stat block
        beside.setChildrenCollapsible(False)
        beside.addWidget(self._splitter)
        self.middle = middle = column(self.banner, beside, spacing=0)
        middle.setStretch(1, 1)
        self.setCentralWidget(holder(middle))
        bridge.reading = bool(preferences.settings().value("reading"))
        self.navigator, self.dice = Navigator(self), DICE_DOCK.of(self)
        self.combat = COMBAT_DOCK.of(self)
        self.combat.place_pane(beside)
        self.addToolBar(type(self).toolbar_type(self))
        self.setAcceptDrops(True)
        # Left to its docks, the window would grow past the screen's edge.
        self.setMinimumHeight(min(SHORTEST, self.screen().availableSize().height() - TITLE_BAR))
        self._add_docks()
        self._add_status()
        bridge.command_wanted.connect(self.run_command)
        bridge.changed.connect(self._retitle)
        bridge.navigated.connect(self._open_past)
        bridge.roll_wanted.connect(lambda _: self.docks["Dice"].show())
        bridge.encounter_wanted.connect(lambda _: self.docks["Combat"].show())
        self.tabs.moved.connect(self.navigator.follow)
        self._restore_tabs()
        self._restore_layout()
        self._retitle()
        self._cold = ["note", "party", "place", "creature", "item", "deity", "nation"]
        QTimer.singleShot(WARM_UP_MS, self, self._warm_up)

    @property
    def widget(self) -> QMainWindow:
        return self

    def offers(self, command_id: str) -> bool:
        """Tell whether this window has a command. The players' window overrides this."""
        return True

    def _restore_tabs(self) -> None:
        self.tabs.recent = preferences.strings(preferences.key_for(self.campaign.path, "recent"))
        self.tabs.restore(preferences.strings(preferences.key_for(self.campaign.path, "tabs")))

    def _add_docks(self) -> None:
        self._add_dock("Navigator", Qt.DockWidgetArea.LeftDockWidgetArea, self.navigator, QWidget())
        for name, make in DOCKS.items():
            self._add_dock(name, Qt.DockWidgetArea.RightDockWidgetArea, *make(self))
        self.resizeDocks(
            [self.docks["Navigator"], self.docks["Combat"]], [226, 318], Qt.Orientation.Horizontal
        )
        self.default_layout = self.saveState()

    def _add_dock(self, name: str, side: Qt.DockWidgetArea, contents: QWidget, title_bar: QWidget) -> None:
        self.docks[name] = dock = QDockWidget(name, self)
        dock.setObjectName(name)
        dock.setTitleBarWidget(title_bar)
        dock.setWidget(contents)
        self.addDockWidget(side, dock)

    def _add_status(self) -> None:
        bar = self.statusBar()
        bar.setSizeGripEnabled(False)
        bar.setAutoFillBackground(True)
        bar.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.saved_label = Label("Saved" if self.campaign.writable else "Read only", "small", "muted")
        bar.addPermanentWidget(Label(self.campaign.path.name[-60:], "small", "muted"))
        bar.addPermanentWidget(self.saved_label)
        self.saved_label.setContentsMargins(8, 0, 0, 0)
        self.saved_label.setFixedSize(92, 16)
        self.bridge.saved.connect(
            lambda saved: self.saved_label.setText("Saved" if saved else "Not saved yet")
        )
        self.bridge.status_message.connect(lambda message: bar.showMessage(message, MESSAGE_MS))

    def _restore_layout(self) -> None:
        stored = preferences.settings()
        geometry, state = stored.value("geometry"), stored.value("docks")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - QSize(4, TITLE_BAR)).boundedTo(QSize(1440, 900)))
        if isinstance(state, QByteArray):
            self.restoreState(state)

    def _remember_layout(self) -> None:
        stored = preferences.settings()
        stored.setValue("geometry", self.saveGeometry())
        stored.setValue("docks", self.saveState())
        stored.setValue(preferences.key_for(self.campaign.path, "tabs"), self.tabs.state())
        stored.setValue(preferences.key_for(self.campaign.path, "recent"), self.tabs.recent)

    def _retitle(self, changes: ChangeSet | None = None) -> None:
        if changes is None or SETTINGS_ID in changes.keys:
            self.setWindowTitle(f"{self.campaign.title.replace('[*]', '[*][*]')} — Pantheon Desktop")

    def _warm_up(self) -> None:
        """Use the first idle moments, a little at a time, for what would make a first click or edit slow."""
        if not self._closed and self._cold:
            self.campaign.warm_up()
            for entry in self.campaign.read.summaries([self._cold.pop(0)], 1):
                self.tabs.prepare(entry.id)
            QTimer.singleShot(WARM_UP_MS // 3, self, self._warm_up)

    def _open_past(self, location: str) -> None:
        """Open a "past:ID" location: the campaign at the end of that game session, in a window of its own."""
        if location.startswith("past:"):
            self.bridge.run(self.open_past, location.removeprefix("past:"))

    def open_past(self, session_id: str) -> "MainWindow":
        """Open a second window, on the campaign as it was at the end of a game session."""
        from pantheon_desktop.campaign.history import past
        from pantheon_desktop.ui.shell.past_window import show_as_past

        window = MainWindow(past.as_of(self.campaign, past.end_of(self.campaign, session_id)), self.launcher)
        show_as_past(window, self, session_id)
        return window

    def pin(self, record_id: str) -> None:
        if self.pinned is None:
            from pantheon_desktop.ui.shell.pinned import PinnedPane

            self.pinned = PinnedPane(self.bridge, record_id)
            self._splitter.addWidget(self.pinned)
            self._splitter.setSizes([self._splitter.width() * share // 100 for share in (66, 34)])
        self.pinned.display(record_id)

    def selection(self) -> list[Record]:
        """Return the records that a command acts on."""
        return [
            *map(self.campaign.record, [self.pointed_at] if self.pointed_at else self.tabs.page.selection())
        ]

    def live_selection(self, *kinds: str) -> list[Record]:
        """Return those that are not in the trash, and are of these kinds if any are given."""
        return [r for r in self.selection() if not r.trashed and (not kinds or r.kind in kinds)]

    def selected_ids(self, *kinds: str) -> list[str]:
        return [record.id for record in self.live_selection(*kinds)]

    def run_command(self, command_id: str) -> None:
        command = REGISTRY[command_id]
        if not command.is_available(self):
            return
        if command.saves_first:
            self.bridge.run(partial(command.run, self))
        else:
            command.run(self)

    def handle_dialog_key(self, event: QKeyEvent) -> bool:
        """Let the keys that hide secrets from the players work over a dialog too."""
        for command_id in _COMMANDS_OVER_DIALOGS:
            if REGISTRY[command_id].has_key(event):
                self.run_command(command_id)
                return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from pantheon_desktop.ui.shell import drops

        drops.accept_drag(self, event)

    def dropEvent(self, event: QDropEvent) -> None:
        from pantheon_desktop.ui.shell import drops

        drops.handle_drop(self, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.combat.list.fit()
        self.combat.refit()

    def _may_lose_typing(self) -> bool:
        from PySide6.QtWidgets import QMessageBox

        buttons = QMessageBox.StandardButton
        question = "Your latest typing could not be saved. Close anyway, and lose it?"
        return (
            QMessageBox.warning(self, "Not saved", question, buttons.Discard | buttons.Cancel)
            == buttons.Discard
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        from PySide6.QtWidgets import QDialog

        if self._closed:
            return
        if not self.bridge.flush() and not self._may_lose_typing():
            event.ignore()
            return
        self._closed = True
        self.bridge.discard()
        if not self.campaign.is_copy:
            self._remember_layout()
        for past in self.findChildren(MainWindow):  # type: ignore[var-annotated]
            past.close()
        for dialog in self.findChildren(QDialog):  # type: ignore[var-annotated]
            dialog.reject()
        self.hide()  # Losing focus makes editors read the campaign, so that comes before closing it.
        for waiting in self.findChildren(QTimer):  # type: ignore[var-annotated]
            waiting.stop()  # It could fire before the window is deleted.
        self.campaign.close()


def main_window(context: Context) -> MainWindow:
    """Return the window behind a context, for the commands that work the shell itself."""
    assert isinstance(context, MainWindow)
    return context
