"""The pictures in docs/worlds.md, docs/contest.md, docs/evening.md and docs/d20-fights.md."""

from PIL import ImageQt
from PySide6.QtTest import QTest

from pantheon_desktop.ui.core.bridge import HOME
from tests.d20 import use_d20_sheets
from tests.d20_fights import add_lair, in_order


def _save(widget, path):
    QTest.qWait(700)
    picture = ImageQt.fromqpixmap(widget.grab()).convert("RGB")
    (picture.quantize() if path.suffix == ".png" else picture).save(path, quality=80, optimize=True)


def take(gm, docs):
    gm.blank("pantheon").command("make_world")
    gm.window.resize(1280, 940)
    while gm.page.map.drawn is None:
        QTest.qWait(50)
    _save(gm.page, docs / "world.jpg")
    gm.sample("pantheon").window.resize(1280, 830)
    gm.window.bridge.go(HOME)
    _save(gm.page, docs / "contest.jpg")
    gm.sample("ionian-boar").command("run_adventure")
    _save(gm.page, docs / "evening.png")
    add_lair(use_d20_sheets(gm.blank("freeform").campaign))
    gm.window.resize(1440, 760)
    gm.open("The sunken lair")
    gm.click("Start fight")
    in_order(gm.campaign, "Fen Wyrm", "Maren Ashdown", "Isolde", "Brannock", "Tobin")
    gm.open("Maren Ashdown")
    gm.window.combat.list.choose(gm.window.combat.referee.fight.turn)
    _save(gm.window, docs / "d20-fight.png")
