"""The dialog that starts a campaign."""

from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFileDialog

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.rules.game import Game, ReadyMadeSheet
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit
from pantheon_desktop.ui.shell.context import ShellLauncher


def _starting_points() -> list[tuple[Game, ReadyMadeSheet | None]]:
    """List each game as it comes, and then each on its ready-made sheets."""
    games = GAMES.values()
    return [
        *((game, None) for game in games),
        *((game, sheet) for game in games for sheet in game.ready_made_sheets),
    ]


class NewCampaignDialog(Dialog):
    """A dialog that asks for a name, a game and a folder, and creates the campaign."""

    def __init__(self, launcher: ShellLauncher) -> None:
        super().__init__(launcher.window, "New campaign", "Create", 520)
        self._launcher = launcher
        self._folder = preferences.campaigns_folder()
        self.name = LineEdit("Name", "The Long Winter")
        self.name.setMaxLength(120)
        self.systems = QButtonGroup(self)
        self.add(labelled("Name", self.name))
        for at, (game, sheet) in enumerate(_starting_points()):
            shown = sheet or game
            self.add(tile := Tile(shown.title, shown.blurb, None, 62))
            tile.setCheckable(True)
            tile.setChecked(not at)
            self.systems.addButton(tile, at)
        self.divine = QCheckBox("Track each character’s standing with the gods")
        self._where = Label(f"Saved in {self._folder}", "small", "muted", wrap=True)
        place = row(self._where, Button("Change…", self._choose_folder, "link"))
        place.setStretch(0, 1)
        self.add(self.divine, place)
        self.name.setFocus()

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self, "Where to keep the campaign", str(self._folder.parent)
        ):
            self._folder = Path(name)
            self._where.setText(f"Saved in {self._folder}")

    def perform(self) -> None:
        name, divine = self.name.text().strip(), self.divine.isChecked()
        game, sheet = _starting_points()[self.systems.checkedId()]
        if not name:
            raise UserError("Give the campaign a name. You can change it later.")

        def fill(edit: Edit) -> None:
            records.update(edit, SETTINGS_ID, {"divine": divine}, name=name)
            for path in sheet.paths.values() if sheet else ():
                designs.adopt(edit, designs.read_file(path))

        self._launcher.create(self._folder, name, lambda path: Campaign.create(path, game.id, fill))
