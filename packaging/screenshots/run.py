"""Takes the pictures in docs/ from the real window and a real PDF."""

import os
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import generated_docs
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.shell.app import Launcher
from screenshots import backups, exchange, maps, play, players, printing
from tests.helpers import printed
from tests.paths import DOCS
from tests.ui.driver import Gm


def take(folder):
    os.environ["PANTHEON_DATA"] = folder
    preferences.campaigns_folder = lambda: Path(folder)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    gm = Gm(None, Launcher())
    theme.apply("light")
    gm.launcher.create(Path(folder), "The Ionian Boar", lambda path: create_sample(path, "ionian-boar"))
    gm.window.resize(1360, 820)
    QTest.qWait(500)
    gm.open("The fight at the Moonpool")
    gm.command("start_encounter")
    for faces in ("4", "6 6 4 3"):
        gm.window.dice.entry.setText(faces)
        gm.window.dice.submit()
    gm.open("The Ionian Boar")
    gm.command("new_tab")
    gm.open("Kallisto")
    QTest.qWait(500)
    gm.window.grab().save(str(DOCS / "window.png"))
    with pypdfium2.PdfDocument(printed(gm.campaign, gm.record("Kallisto")).pdf) as document:
        document[0].render(scale=1.4).to_pil().quantize(64).save(DOCS / "sheet.png")
    gm.command("open_calendar")
    gm.page.grab().save(str(DOCS / "calendar.png"))
    gm.blank("freeform")
    gm.window.bridge.go("shelf:party")
    gm.command("design_sheet")
    gm.dialog.load(OLD_SCHOOL)
    gm.dialog.resize(1220, 660)
    gm.settle()
    QTest.qWait(500)
    gm.dialog.grab().save(str(DOCS / "designer.png"))
    gm.dialog.reject()
    for module in (exchange, players, printing, backups, maps, play):
        module.take(gm, DOCS)
    gm.window.close()
    for name in ("window", "players-view", "designer", "backups", "import", "calendar"):
        with Image.open(path := DOCS / f"{name}.png") as picture:
            picture.convert("RGB").quantize(kmeans=1).save(path, optimize=True)
    generated_docs.write()


if __name__ == "__main__":
    # Qt's own offscreen display is 800 pixels wide, which would crop the dialogs. A drive's colon is not allowed.
    screen = os.path.relpath(Path(__file__).with_name("screen.json"))
    os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screen}"
    application = QApplication(["pictures", *theme.STYLE_ARGUMENTS])
    with tempfile.TemporaryDirectory() as scratch:
        take(scratch)
