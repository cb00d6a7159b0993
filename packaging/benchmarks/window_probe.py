"""Time the real window from input to paint."""

import time
from collections import defaultdict
from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from benchmarks.campaigns import HERO, HUB, Writer
from pantheon_desktop import garbage_collection
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import devotions
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit import theme
from pantheon_desktop.ui.shell.app import Launcher

SAMPLES = 60
TARGETS = {
    "Rename, with 500 links": (2, 2),
    "A keystroke in a 20,000-word note": (1 / 30, 1 / 30),
    "Its autosave": (1 / 4, 1 / 4),
    "Forecast, 4 against 6": (10, 10),
    "A search keystroke": (1 / 7, 1 / 4),
    "Sort a table": (1 / 7, 1 / 2),
    "Filter a table": (1 / 7, 1 / 2),
}


def application():
    return QApplication.instance() or QApplication(["probe", *theme.STYLE_ARGUMENTS])


class Probe:
    def __init__(self, path, seed):
        self.seed, self.random = seed, Random(seed)
        self.times = defaultdict(list)
        garbage_collection.turn_off()  # as main() does
        self.launcher = Launcher()
        self.launcher.open_path(path)
        self.window = self.launcher.window
        self.bridge, self.campaign = self.window.bridge, self.window.campaign
        QTest.qWaitForWindowExposed(self.window)
        QTest.qWait(2000)
        garbage_collection.keep_all_so_far()

    @staticmethod
    def settle():
        for _ in range(3):  # layout, then paint, then whatever painting posts
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def time(self, name, action, *arguments):
        self.settle()
        start = time.perf_counter()
        action(*arguments)
        self.settle()
        self.times[name].append(time.perf_counter() - start)

    def open(self, name):
        self.bridge.go(record_location(records.find(self.campaign, name).id))
        self.settle()
        return self.window.tabs.page

    def records(self):
        entries = self.campaign.read.summaries(
            self.campaign.shelves_of(["note", "character", "place", "item", "creature"])
        )
        for entry in self.random.sample(entries, 200):
            self.time("Open a record", self.bridge.go, record_location(entry.id))
        page = self.open(HERO)
        rating = next(
            e for card in page.form.cards.values() for e in card.editors if e.field.key == "strength"
        )
        for at in range(SAMPLES):
            self.time("Save an edit", QTest.keyClick, rating, Qt.Key.Key_Left if at % 2 else Qt.Key.Key_Right)
        for _ in range(SAMPLES):
            self.time("Undo", self.window.run_command, "undo")
        page = self.open(HUB)
        for at in range(5):
            self.time(
                "Rename, with 500 links", page.binding.set, Field("@name"), HUB if at == 4 else f"Hub {at}"
            )

    def typing(self):
        with self.campaign.edit("Add a long note") as edit:
            records.create(edit, "note", "A long note", body=Writer(self.random).text(20_000, [HUB]))
        body = self.open("A long note").body
        body.setFocus()
        cursor = body.textCursor()
        cursor.setPosition(len(body.source()) // 2)
        body.setTextCursor(cursor)
        QTest.keyClick(body, "x")
        for _ in range(SAMPLES):
            self.time("A keystroke in a 20,000-word note", QTest.keyClick, body, "a")
            self.time("Its autosave", self.bridge.flush)

    def fight(self):
        self.open("Six brutes")
        page = self.window.tabs.page
        for _ in range(3):
            self.time("Forecast, 4 against 6", self.forecast, page)
        self.window.run_command("start_encounter")
        self.open(HERO)
        for _ in range(SAMPLES):
            if self.window.combat.referee.is_decided():
                for _ in range(10):
                    self.window.run_command("undo_in_fight")
            self.time("Next turn", self.window.run_command, "next_turn")
            self.time("Roll in a fight", QTest.keyClick, self.window.dice.entry, Qt.Key.Key_Return)

    @staticmethod
    def forecast(page):
        page.forecast_button.click()
        while page.forecast.task.is_running:
            time.sleep(0.002)
            QApplication.processEvents()
        assert page.results.isVisible()

    def search(self):
        self.window.run_command("open_palette")
        palette, writer = self.window.findChild(QDialog), Writer(Random(self.seed))
        QTest.qWaitForWindowExposed(palette)
        names = [entry.name for entry in self.random.sample(self.campaign.read.summaries(["place"]), 8)]
        phrases = [writer.text(2).rstrip(".") for _ in range(12)]
        for query in (*names, *phrases, *(name[:2] + name[3:] for name in names[:4]), *"stzk"):
            palette.query.clear()
            for character in query:
                self.time("A search keystroke", QTest.keyClick, palette.query, character)
        palette.reject()

    def table(self):
        self.bridge.go("shelf:character")
        page = self.window.tabs.page
        header = page.view.horizontalHeader()
        for _ in range(SAMPLES // 2):
            column = self.random.randrange(len(page.model.columns))
            page.view.scrollTo(page.model.index(0, column))
            title, order = QPoint(header.sectionViewportPosition(column) + 15, 15), page.model.order
            click = header.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, title
            self.time("Sort a table", QTest.mouseClick, *click)
            assert page.model.order != order
        page.view.scrollTo(page.model.index(0, 0))
        for _ in range(SAMPLES // 2):
            self.time(
                "Filter a table",
                page.filter.setText,
                "".join(self.random.choices("aelnor", k=self.random.randint(1, 2))),
            )

    def grid(self):
        self.bridge.go("standing")
        page = self.window.tabs.page
        page.everyone.setChecked(True)
        for _ in range(SAMPLES):
            self.time(
                "Scroll the standing grid", page.grid.verticalScrollBar().setValue, self.random.randrange(185)
            )
        page.grid.scrollToTop()
        for _ in range(SAMPLES):
            page.grid.setCurrentIndex(
                page.model.index(self.random.randrange(4, 12), self.random.randrange(5))
            )
            self.time(
                "Update the standing grid",
                devotions.act,
                self.campaign,
                *page.pair(),
                False,
                False,
                "",
                RandomDice(),
            )


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    for part in (probe.records, probe.typing, probe.search, probe.table, probe.grid, probe.fight):
        part()
    probe.window.close()
    return probe.times
