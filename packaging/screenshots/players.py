"""The pictures in docs/players.md."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtTest import QTest

from pantheon_desktop.campaign.play import combat, rolls
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange.exports import ExportRequest, export
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from tests.audience.world import furnish
from tests.exchange.wiki.browser import CHROMIUM, Browser

PHONE = 390, 720
PAGES = ("index.html", "pages/map-map-of-ion.html", "pages/character-melanthe.html")


def _wiki(campaign, folder, docs):
    export(campaign, ExportRequest("html", folder / "wiki"))
    browser, strip = Browser(folder / "profile"), Image.new("RGB", (3 * PHONE[0] + 24, PHONE[1]), "white")
    try:
        for at, page in enumerate(PAGES):
            browser.open(folder / "wiki" / page, *PHONE)
            QTest.qWait(300)
            strip.paste(Image.open(io.BytesIO(browser.screenshot())), (at * (PHONE[0] + 12), 0))
    finally:
        browser.close()
    strip.save(docs / "wiki.jpg", quality=85)


def take(gm, docs):
    campaign = furnish(gm.sample("ionian-boar").campaign)
    controller = SCREEN_CONTROLLER.of(gm.window)
    controller.show(gm.record("Map of Ion").id)
    controller.screen.resize(1280, 720)
    combat.start_encounter(campaign, gm.record("The fight at the Moonpool").id, dice := RandomDice(4))
    controller.toggle_names()
    for _ in range(3):
        loaded = rolls.load(campaign, combat.load(campaign).due_move())
        rolls.settle(campaign, loaded, loaded.check.roll(dice))
    QTest.qWait(500)
    controller.screen.grab().save(str(docs / "player-screen.jpg"), quality=88)
    controller.screen.close()
    gm.open("Melanthe")
    gm.command("turn_to_players")
    QTest.qWait(500)
    gm.window.grab().save(str(docs / "players-view.png"))
    gm.window.leave_wanted.emit()
    if CHROMIUM:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _wiki(campaign, Path(folder), docs)
