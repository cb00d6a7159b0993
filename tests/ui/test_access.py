"""What every page and dialog owes to a screen reader, a keyboard and a small screen."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QWidget

import generated_docs
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.resource_files import manual_folder
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.shell import text_size
from tests.ui.shell.test_shell import LEAVE_THE_WINDOW, close_dialogs


def faults(root):
    for widget in root.findChildren(QWidget):
        inner = widget.parent().inherits("QLineEdit") or isinstance(widget.parent(), QComboBox)
        if not widget.isVisible() or inner or widget.parent().inherits("QAbstractSpinBox"):
            continue
        tabs_to_it = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        text = widget.text() if isinstance(widget, QAbstractButton) or widget.inherits("QLabel") else ""
        if tabs_to_it and not (widget.accessibleName() or re.search(r"\w", text)):
            yield f"{type(widget).__name__} in {type(widget.parent()).__name__} has no name"
        if isinstance(widget, QAbstractButton) and text and not tabs_to_it and not widget.group():
            yield f"“{text}” is out of the keyboard's reach"


@pytest.mark.parametrize("sample", ["ionian-boar", "pantheon"])
def test_every_control_has_a_name(gm, sample):
    gm.sample(sample)
    found = set()
    kinds = {record.sheet: f"record:{record.id}" for record in gm.campaign.read.records()}
    for location in (*kinds.values(), *PLACES, "shelf:party", "record:settings"):
        gm.window.bridge.go(location)
        gm.settle()
        found |= {f"{location}: {fault}" for fault in faults(gm.window)}
    hero = gm.campaign.read.summaries(["party"])[0]
    for command in (c for c in REGISTRY.values() if c.title.endswith("…") and c.id not in LEAVE_THE_WINDOW):
        gm.window.bridge.go(f"record:{hero.id}")
        gm.command(command.id)
        for dialog in (dialog for dialog in gm.window.findChildren(QDialog) if dialog.isVisible()):
            found |= {f"{command.id}: {fault}" for fault in faults(dialog)}
            on_cancel = (
                dialog.focusWidget() is getattr(dialog, "cancel", 0) and dialog.cancel.text() == "Cancel"
            )
            if on_cancel and "purge" not in command.id:  # There, it is meant.
                found.add(f"{command.id} opens on Cancel")
        close_dialogs(gm)
    assert not found, "\n".join(sorted(found))


def test_a_narrow_window_keeps_its_toolbar(gm):
    gm.sample("ionian-boar").window.resize(860, 540)
    gm.settle()
    date = gm.find("2 Boedromion 412")
    assert gm.window.width() == 860 and date.width() == date.sizeHint().width() and gm.find("Start session")
    gm.ready()
    assert gm.find("Quick note")


def test_a_new_text_size_reopens_the_campaign_larger(gm, monkeypatch):
    started = []
    monkeypatch.setattr(
        "PySide6.QtCore.QProcess.startDetached", lambda _, arguments: started.extend(arguments)
    )
    gm.blank("pantheon").command("text_size_130")
    gm.dialog.submit()
    assert started[-1] == str(gm.campaign.path) and not gm.window.isVisible()
    with text_size.applied():
        assert text_size.os.environ["QT_SCALE_FACTOR"] == "1.3"
    assert "QT_SCALE_FACTOR" not in text_size.os.environ


def test_the_manual_opens_in_help_and_follows_its_links(gm):
    gm.blank("pantheon").press("Shift+F1")
    gm.page.text.anchorClicked.emit(QUrl("time.md"))
    assert gm.page.text.toPlainText().startswith("The calendar and the past")
    gm.click("← All of the manual")
    assert "Your first evening".lower() in gm.page.text.toPlainText()


def test_a_link_to_a_section_of_the_manual_scrolls_to_it(gm):
    gm.blank("pantheon")
    for path in manual_folder().glob("*.md"):
        for link in re.findall(r"\]\(([^)]*#[^)]+)\)", path.read_text("utf-8")):
            gm.window.bridge.go(f"manual:{path.stem}")
            gm.page.text.anchorClicked.emit(QUrl(link))
            gm.settle()
            assert f'name="{QUrl(link).fragment()}"' in gm.page.text.toHtml(), link
            assert gm.page.scroll_position() > 0, link


def test_the_manual_is_whole_and_current():
    pages = {path.name: path.read_text("utf-8") for path in manual_folder().glob("*.md")}
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", "\n".join(pages.values()))
    targets = set(re.findall(r"\]\(([^)#]+)", prose))
    assert {
        target for target in targets if ".." in target or not (manual_folder() / target).exists()
    } == set()
    assert {name for name in pages if f"({name})" not in pages["README.md"]} == {"README.md"}
    for path, text in generated_docs.pages():
        assert path.read_text("utf-8") == text, "run: python3 packaging/dev.py pictures"


@pytest.mark.parametrize("height", [540, 690])
def test_a_crowded_fight_scrolls_and_never_makes_the_window_taller(gm, height):
    gm.sample("pantheon").open("Knives on the Tide Stair")
    gm.window.resize(1280, height)
    gm.click("Start fight")
    foe = gm.campaign.read.summaries(["creature"])[0]
    for _ in range(15):
        combat.add_record(gm.campaign, foe.id, RandomDice())
    dice, cards = gm.window.dice, gm.window.combat.list
    gm.settle()
    folded = cards.height()
    if height > 600:
        gm.click(dice.odds)
        assert dice.chart.isVisible() and cards.height() < folded
        gm.click(dice.odds)
        assert cards.height() == folded
        gm.click(dice.odds)
    for _ in range(12):
        gm.press("Return")
        assert gm.window.height() == height >= gm.window.minimumSizeHint().height()
        assert cards.viewport().rect().contains(cards.visualRect(cards.currentIndex()).center())


def test_a_floating_combat_dock_shows_everyone(gm):
    gm.sample("pantheon").open("Knives on the Tide Stair")
    gm.click("Start fight")
    gm.window.docks["Combat"].setFloating(True)
    combat.add_record(gm.campaign, gm.campaign.read.summaries(["creature"])[0].id, RandomDice())
    gm.settle()
    assert gm.window.combat.list.verticalScrollBar().maximum() == 0
