"""No dialog draws one of its parts over another, or cuts off its own words."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QDialog, QLabel, QLayout

from pantheon_desktop.ui.kit.dialog import Dialog
from tests.ui.shell.test_shell import close_dialogs
from tests.ui.test_small_screen import SCREEN, open_each_dialog

LONG_ERROR = "That did not work, for a reason that takes a good many words to tell. " * 3


def laid_out(layout):
    for item in map(layout.itemAt, range(layout.count())):
        if item.widget() and item.widget().isVisible() and not item.widget().isWindow():
            yield item.widget()
        elif item.layout():
            yield from laid_out(item.layout())


def called(widget):
    return f"{type(widget).__name__} “{(widget.accessibleName() or widget.property('text') or '')[:30]}”"


def overprints(dialog):
    for layout in dialog.findChildren(QLayout):
        owner = layout.parentWidget()
        if owner.layout() is not layout or not owner.isVisible():
            continue
        widgets = list(laid_out(layout))
        for first, second in combinations(widgets, 2):
            if first.geometry().intersects(second.geometry()):
                yield f"{called(first)} lies over {called(second)}"
        for widget in widgets:
            if not widget.geometry().isEmpty() and not owner.rect().contains(widget.geometry()):
                yield f"{called(widget)} sticks out"
            if (
                isinstance(widget, QLabel)
                and widget.text()
                and widget.heightForWidth(widget.width()) > widget.height()
            ):
                yield f"{called(widget)} is cut off"


@pytest.mark.parametrize("screen", [SCREEN, QRect(0, 0, 1280, 720)], ids=["small", "usual"])
def test_no_dialog_overprints_itself_as_it_opens_or_with_an_error(gm, monkeypatch, screen):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(screen))
    monkeypatch.setattr(QScreen, "availableSize", lambda _: screen.size())
    found, seen = set(), set()
    for _ in open_each_dialog(gm):
        gm.settle()
        for dialog in gm.window.findChildren(QDialog):
            if dialog.isVisible():
                seen.add(name := type(dialog).__name__)
                found |= {f"{name}: {fault}" for fault in overprints(dialog)}
                if isinstance(dialog, Dialog):
                    dialog.error.set_text_or_hide(LONG_ERROR)
                    gm.settle()
                    found |= {f"{name}, with an error: {fault}" for fault in overprints(dialog)}
        close_dialogs(gm)
    assert "TeamworkDialog" in seen and not found, "\n".join(sorted(found))


def test_teamwork_makes_room_for_its_story(gm):
    gm.sample("pantheon").command("teamwork")
    dialog = gm.dialog
    for at in range(1, 4):
        gm.tick(dialog.helpers.model().index(at, 0))
    for faces in ("1111", "6"):
        dialog.dice.setText(faces)
        gm.click(dialog.ok)
        assert dialog.story.text() and not list(overprints(dialog))
        assert not dialog.body_area.verticalScrollBar().maximum()
