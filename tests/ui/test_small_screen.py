"""Every dialog on a 1080p laptop at 150%, with text at 130%."""

import pkgutil
from importlib import import_module
from itertools import repeat

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QDialog

from pantheon_desktop import ui
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.live.saved_views import SavedView
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.regions import Region
from pantheon_desktop.ui.calendar.dying_dialog import DyingDialog
from pantheon_desktop.ui.combat.blow_dialog import BlowDialog
from pantheon_desktop.ui.combat.dialogs import ConditionDialog
from pantheon_desktop.ui.contest.miracle_dialog import MiracleDialog
from pantheon_desktop.ui.contest.race_dialogs import MilestoneDialog, StartContestDialog, WarDialog
from pantheon_desktop.ui.contest.turn_dialog import TurnDialog
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.long_replay import LongReplayDialog
from pantheon_desktop.ui.files.actions import CopyingDialog
from pantheon_desktop.ui.game_sessions.dialogs import LogEntryDialog, RenumberDialog, StartDialog
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.widgets import Label, LineEdit
from pantheon_desktop.ui.maintenance.check_dialogs import RecoveryDialog
from pantheon_desktop.ui.maintenance.crash_dialog import CrashDialog
from pantheon_desktop.ui.maps.region_dialog import RegionDialog
from pantheon_desktop.ui.printing.dialog import PrintDialog
from pantheon_desktop.ui.records.views_menu import SaveViewDialog
from pantheon_desktop.ui.text.list_dialog import ListDialog
from pantheon_desktop.ui.text.picture_viewer import PictureViewer
from tests.ui.shell.test_shell import LEAVE_THE_WINDOW, close_dialogs

SCREEN = QRect(0, 0, 985, 518)
TITLE_BAR = 30


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(SCREEN))
    monkeypatch.setattr(QScreen, "availableSize", lambda _: SCREEN.size())


def dialog_classes():
    """Every dialog class of the program."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        for member in vars(import_module(module.name)).values():
            is_own = isinstance(member, type) and member.__module__ == module.name
            if is_own and issubclass(member, QDialog):
                yield member


def faults(dialog):
    if dialog.width() > SCREEN.width() or dialog.height() + TITLE_BAR > SCREEN.height():
        yield f"is {dialog.width()}×{dialog.height()}"
    if isinstance(dialog, Dialog):
        if dialog.body_area.horizontalScrollBar().maximum():
            yield "scrolls sideways"
        for button in dialog.findChildren(QAbstractButton):
            if button.isVisible() and not dialog.body_area.isAncestorOf(button):
                place = QRect(button.mapTo(dialog, QPoint()), button.size())
                if not dialog.rect().contains(place) or button.height() < button.minimumSizeHint().height():
                    yield f"cuts off “{button.text()}”"


def open_each_dialog(gm):
    """Open dialogs by their commands, and then those that only a page or a mishap opens. Yield after each."""
    for sample in ("ionian-boar", "pantheon"):
        gm.sample(sample)
        window, campaign = gm.window, gm.campaign
        gm.command("add_party")
        shelves = ("party", "adventure", "map", "place", "note")
        subjects = [entry.id for shelf in shelves for entry in campaign.read.summaries([shelf], 1)]
        records.change_all(campaign, "Trash", subjects[-1:], trashed=True)
        for command in REGISTRY.values():
            if command.title.endswith("…") and command.id not in LEAVE_THE_WINDOW:
                for record_id in subjects:
                    window.bridge.go(f"record:{record_id}")
                    if command.is_available(window):
                        yield gm.command(command.id)
                        break
    yield gm.command("about")
    yield PictureViewer(window, campaign, "", "A portrait").open()
    yield StartContestDialog(window, window.bridge).open()
    with campaign.edit("Start the contest") as edit:
        race.start(edit, RandomDice(1))
    yield MiracleDialog(window, window.bridge).open()
    yield TurnDialog(window, window.bridge).open()
    yield MilestoneDialog(window, campaign).open()
    yield WarDialog(window, campaign).open()
    yield ListDialog(
        window, Binding(window.bridge, campaign.record(subjects[0])), "a:b c>1 show:d,e", print
    ).open()
    yield SaveViewDialog(window, campaign, SavedView("place", ""), print).open()
    yield CopyingDialog(window, window.bridge, "Attaching…", ((0, 1) for _ in repeat(0)), print).open()
    yield LongReplayDialog(window, window.bridge, campaign.next_undo()).open()
    yield DyingDialog(window, campaign).open()
    yield RegionDialog(window, campaign, "", Region(())).open()
    yield StartDialog(window, campaign, None).open()
    session = records.add(campaign, "session", "An evening").id
    yield RenumberDialog(window, campaign, session).open()
    yield LogEntryDialog(window, campaign, session, None).open()
    yield ConditionDialog(window, campaign, combat.load(campaign).fight.combatants[0]).open()
    yield BlowDialog(window, campaign).open()
    yield ConfirmDialog(window, "Share it?", "Players will see it. " * 200, "Share", list).open()
    yield CrashDialog(window, "A line of details\n" * 200).open()
    yield RecoveryDialog(gm.launcher, campaign.path, "It is damaged.").open()


def test_every_dialog_fits_with_its_buttons_in_sight(gm):
    opened, found = set(), set()
    for _ in open_each_dialog(gm):
        gm.settle()
        for dialog in gm.window.findChildren(QDialog):
            if dialog.isVisible():
                opened.update(type(dialog).__mro__)
                found |= {f"{type(dialog).__name__} {fault}" for fault in faults(dialog)}
        close_dialogs(gm)
    found |= {f"{missed.__name__} was never opened" for missed in set(dialog_classes()) - opened}
    assert not found, "\n".join(sorted(found))


def test_a_dialog_grows_with_its_contents_then_scrolls_and_tab_brings_a_field_into_view(gm):
    dialog = Dialog(gm.blank("pantheon").window, "Many fields", "Save")
    dialog.add(
        first := LineEdit("First"), words := Label("A few words.", wrap=True), last := LineEdit("Last")
    )
    dialog.open()
    gm.settle()
    short, bar = dialog.height(), dialog.body_area.verticalScrollBar()
    words.setText("A few words. " * 30)
    gm.settle()
    assert dialog.height() > short and bar.maximum() == 0
    words.setText("A few words. " * 400)
    gm.settle()
    assert not list(faults(dialog)) and first.hasFocus() and last.visibleRegion().isEmpty()
    gm.press("Tab")
    assert last.hasFocus() and not last.visibleRegion().isEmpty()


def test_the_choices_of_each_print_layout_fit_without_scrolling(gm, monkeypatch):
    """The notes that come with a preview may be of any length, and then it does scroll."""
    monkeypatch.setattr(PrintDialog, "_typeset", lambda dialog: None)
    gm.sample("pantheon").press("Ctrl+P")
    dialog = gm.dialog
    for layout in dialog.layouts.listing.rows:
        dialog.layouts.choose(layout.id)
        gm.settle()
        assert not list(faults(dialog)) and not dialog.body_area.verticalScrollBar().maximum(), layout.id


def test_the_welcome_page_fits(gm):
    gm.launcher.welcome()
    gm.settle()
    assert not list(faults(gm.window))
