"""Takes the pictures in docs/ from the real window and a real PDF."""

import tempfile
from pathlib import Path

import pypdfium2
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.samples import create_sample
from pantheon_desktop.ui import theme
from pantheon_desktop.ui.app import Launcher
from tests.helpers import printed
from tests.ui.driver import Gm

DOCS = Path(__file__).parent.parent / "docs"


def take(folder):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    gm = Gm(None, Launcher())
    theme.apply("light")
    gm.launcher.create(Path(folder), "The Ionian Boar", lambda path: create_sample(path, "ionian-boar"))
    gm.window.resize(1360, 820)
    QTest.qWait(500)
    gm.open("The fight at the Moonpool")
    gm.command("start_encounter")
    for faces in ("4", "6 6 4 3 1"):
        gm.window.dice.entry.setText(faces)
        gm.window.dice.submit()
    gm.open("The Ionian Boar")
    gm.command("new_tab")
    gm.open("Kallisto")
    QTest.qWait(500)
    gm.window.grab().save(str(DOCS / "window.png"))
    with pypdfium2.PdfDocument(printed(gm.campaign, gm.record("Kallisto")).pdf) as document:
        document[0].render(scale=1.4, grayscale=True).to_pil().save(DOCS / "sheet.png")
    gm.window.close()


if __name__ == "__main__":
    application = QApplication(["pictures", *theme.STYLE_ARGUMENTS])
    with tempfile.TemporaryDirectory() as scratch:
        take(scratch)
