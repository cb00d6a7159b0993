"""The first thing a GM sees: new, open, recent and samples."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QScrollArea

from pantheon_desktop.campaign.world.samples import SAMPLES
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, room_for, row
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.kit.widgets import Button, Label, caption
from pantheon_desktop.ui.shell.context import ShellLauncher


class Welcome(QScrollArea):
    """The window that is shown while no campaign is open."""

    def __init__(self, launcher: ShellLauncher) -> None:
        super().__init__()
        self.setWindowTitle("Pantheon Desktop")
        self.resize(QSize(1080, 640).boundedTo(room_for(self)))
        samples = [Tile(s.title, s.blurb, partial(launcher.open_sample, key)) for key, s in SAMPLES.items()]
        begin = column(
            caption("Begin"),
            Tile("New campaign", "For Pantheon, AGON D6 or any other game.", launcher.new_campaign),
            Tile("Open a campaign…", "Choose a .pantheon file.", launcher.choose_file),
            Label(),
            caption("Or open a fresh copy of a sample"),
            *samples,
            STRETCH,
            spacing=8,
        )
        recent = column(caption("Recent"), spacing=8)
        for path in preferences.recent()[:6]:
            put(recent, Tile(path.stem, str(path.parent), partial(launcher.open_path, path), 62))
        if recent.count() == 1:
            where = "Your campaigns will be listed here. Each is one file in Documents ▸ Pantheon Campaigns."
            put(recent, Label(where, ink="muted", wrap=True))
        put(recent, row(Button("Restore a backup…", launcher.show_backups), STRETCH), STRETCH)
        halves = row(spacing=40)
        halves.addLayout(begin, 5)
        halves.addLayout(recent, 4)
        motto = Label(
            "Heroes, nations and notes for your table. Offline, in one file, and ready to print.",
            "prose",
            "muted",
        )
        page = column(Label("Pantheon Desktop", "title"), motto, Label(), halves, margins=(56, 40, 56, 30))
        self.setWidget(holder(page))
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        QShortcut(QKeySequence.StandardKey.New, self, launcher.new_campaign)
        QShortcut(QKeySequence("Ctrl+Shift+N"), self, launcher.new_campaign)
        QShortcut(QKeySequence.StandardKey.Open, self, launcher.choose_file)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
