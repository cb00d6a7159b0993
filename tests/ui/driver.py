"""Drives the real window with the mouse and keyboard, as a GM would."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit import keys as keyboard

LEFT = Qt.MouseButton.LeftButton


def key_target():
    """The widget that a key would reach, if any."""
    active, focus = QApplication.activeWindow(), QApplication.focusWidget()
    # Offscreen, a popup becomes the active window and stays so when closed. The focus then cannot move.
    if active and focus and not active.isVisible():
        focus.window().activateWindow()
        QApplication.processEvents()
    return QApplication.activePopupWidget() or QApplication.focusWidget()


class Gm:
    def __init__(self, qtbot, launcher):
        self.qtbot, self.launcher = qtbot, launcher

    @property
    def window(self):
        return self.launcher.window

    @property
    def campaign(self):
        return self.window.campaign

    @property
    def page(self):
        return self.window.tabs.page

    @property
    def dialog(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()][-1]

    def settle(self):
        for _ in range(8):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget():
            dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
            (QApplication.activeModalWidget() or [self.window, *dialogs][-1]).activateWindow()
            QApplication.processEvents()

    def ready(self):
        self.window.resize(1280, 690)  # 720 pixels, less a title bar
        self.settle()
        return self

    def sample(self, name):
        assert self.launcher.open_sample(name)
        return self.ready()

    def blank(self, system):
        assert self.launcher.create(
            preferences.campaigns_folder(), "Blank", lambda path: Campaign.create(path, system)
        )
        return self.ready()

    def restart(self):
        path = self.campaign.path
        assert self.window.close()
        assert self.launcher.open_path(path)
        return self.ready()

    def record(self, name):
        return records.find(self.campaign, name)

    def open(self, name):
        self.window.bridge.go(record_location(self.record(name).id))
        self.settle()
        return self.page

    def command(self, command_id):
        self.window.run_command(command_id)
        self.settle()

    def find(self, name, within=None):
        """A visible widget, by its accessible name or its button text."""
        for widget in (within or self.window).findChildren(QWidget):
            names = widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else ""
            if name in names and widget.isVisible():
                return widget
        raise AssertionError(f"nothing on screen is called {name!r}")

    def click(self, target, within=None, at=None):
        widget = self.find(target, within) if isinstance(target, str) else target
        QTest.mouseClick(widget, LEFT, pos=at or QPoint(8, widget.height() // 2))
        self.settle()

    def choose(self, button, text):
        """Open a button's menu and choose the item that starts with the text."""
        self.click(button)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().startswith(text))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def click_row(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), at=view.visualRect(index).center())

    def row_named(self, view, text):
        """The index of the row that shows this text, at any depth."""
        model, anywhere = view.model(), Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive
        return model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, text, 1, anywhere)[0]

    def tick(self, index, is_ticked=True):
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        assert index.model().setData(index, state, Qt.ItemDataRole.CheckStateRole)

    def navigate(self, title):
        navigator = self.window.navigator
        self.click_row(navigator, [row.title for row in navigator.listing.rows].index(title))

    def press(self, keys, on_mac=None):
        combination = QKeySequence(on_mac if on_mac and keyboard.IS_MAC else keys)[0]
        target = key_target() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.settle()

    def type(self, text):
        for character in text:
            target = key_target() or self.window
            if character == "\n":
                self.press("Return")
            elif character.isascii():
                QTest.keyClicks(target, character)
            else:  # QTest aborts on anything else.
                event = QInputMethodEvent()
                event.setCommitString(character)
                QApplication.sendEvent(QApplication.focusWidget() or self.window, event)
        self.settle()

    def fill(self, name, text, within=None):
        widget = self.find(name, within)
        widget.setFocus()
        widget.selectAll()
        self.type(text)

    def write(self, text):
        """At the end of the page's text."""
        self.page.body.setFocus()
        self.page.body.moveCursor(QTextCursor.MoveOperation.End)
        self.type(text)

    def point_of(self, words):
        body = self.page.body
        cursor = body.document().find(words)
        cursor.setPosition(cursor.selectionStart() + 2)
        return body.cursorRect(cursor).center()

    def combatants(self):
        return [line.spoken() for line in self.window.combat.list.lines]
