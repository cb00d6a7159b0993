"""The pictures in docs/maps.md and docs/relations.md."""

from PIL import ImageQt
from PySide6.QtTest import QTest


def _picture(gm):
    QTest.qWait(500)
    return ImageQt.fromqpixmap(gm.page.grab()).convert("RGB")


def take(gm, docs_folder):
    gm.open("Map of Ion")
    gm.page.show_heading("The Boar's Lair")
    _picture(gm).save(docs_folder / "map.jpg", quality=85)
    gm.open("Selene")
    gm.command("graph_around")
    _picture(gm).quantize().save(docs_folder / "relations.png", optimize=True)
    gm.open("Titans")
    _picture(gm).quantize().save(docs_folder / "faction.png", optimize=True)
