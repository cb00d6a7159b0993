"""Random uses of the mouse and keyboard, and the well-used campaigns that they are tried in."""

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QWidget,
)

from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit.canvas import Canvas
from tests.campaign.operations import Player
from tests.campaign.starts import create_start

KEYS = """Return Return Tab Tab Shift+Tab Down Up Right Left Space Delete Backspace Escape Escape Ctrl+Z Ctrl+Y Ctrl+A
          Ctrl+Return PgDown End Ctrl+C Ctrl+V""".split()  # noqa: SIM905
TEXTS = (
    *(
        "3",
        "7\n",
        "6 6\n",
        "2d6\n",
        "lots",
        "[[a",
        "Ω😀",
        "\n\n",
        "> [!secret]\n",
        "%%",
        "Selene\n",
        "-99999\n",
    ),
    *("\n| a | b |\n|---|---|\n| 1 | 2 |", "\n- one\n", "\n![[Selene]]\n", "\n%%live-list kind:place %%\n"),
    *("kind:place -tag:", "Level * 2 / 0", "2 wolves\n", "teh swrod "),
)
# These give a campaign something of each feature, which random clicks would take hours to make.
FURNISHING = """make_a_world make_an_adventure design_a_sheet attach_a_file add_a_clock add_a_picture add_a_region
                add_a_region paint_fog start_the_contest play_the_worlds_turn give_a_thing move_money
                save_or_remove_a_view import_another_programs_file write write run_a_scene start_a_fight""".split()  # noqa: SIM905
LEFT = Qt.MouseButton.LeftButton


def open_furnished(gm, start, seed):
    def create(path):
        player = Player(campaign := create_start(path, start), seed)
        for name in FURNISHING:
            player.play(name)
        return campaign

    assert gm.launcher.create(preferences.campaigns_folder(), "Furnished", create)
    return gm.ready()


def any_record(campaign, random):
    """Each sheet is as likely as another, or the one map would be lost among its places."""
    by_sheet = {}
    for record in campaign.read.records():
        by_sheet.setdefault(record.sheet, []).append(f"record:{record.id}")
    return random.choice(random.choice(list(by_sheet.values()) or [["home"]]))


def _point_in(top, random):
    """Mostly on a control, since most of a window is bare paper."""
    if random.random() < 0.7 and not isinstance(top, QMenu):
        controls = (QAbstractButton, QAbstractScrollArea, QLineEdit, QComboBox, Canvas)
        shown = [
            w
            for w in top.findChildren(QWidget)
            if isinstance(w, controls) and w.window() is top and not w.visibleRegion().isEmpty()
        ]
        if shown:
            area = (control := random.choice(shown)).visibleRegion().boundingRect()
            return control.mapTo(
                top, area.topLeft() + QPoint(random.randrange(area.width()), random.randrange(area.height()))
            )
    return QPoint(random.randrange(top.width()), random.randrange(top.height()))


def use_mouse(top, random):
    """Mostly a click, and sometimes a double click, a drag, the wheel or a context menu."""
    point, choice = _point_in(top, random), random.random()
    # In PySide6 6.12, childAt can invalidate the wrapper of a completer's popup, so it comes last.
    is_popup, on_screen = top is QApplication.activePopupWidget(), top.mapToGlobal(point)
    widget = top.childAt(point) or top
    point = widget.mapFromGlobal(on_screen)
    if choice < 0.7 or is_popup:
        QTest.mouseClick(widget, LEFT, pos=point)
    elif choice < 0.77:
        QTest.mouseClick(widget, LEFT, pos=point)
        QTest.mouseDClick(widget, LEFT, pos=point)
        QTest.mouseRelease(widget, LEFT, pos=point)
    elif choice < 0.87:
        QTest.mousePress(widget, LEFT, pos=point)
        for _ in range(3):
            point += QPoint(random.randrange(-90, 90), random.randrange(-90, 90))
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, LEFT, pos=point)
    elif choice < 0.93:
        turn, held = QPoint(0, random.choice((-360, 120))), random.choice((Qt.NoModifier, Qt.ControlModifier))
        wheel = QWheelEvent(
            QPointF(point), QPointF(on_screen), QPoint(), turn, Qt.NoButton, held, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(widget, wheel)
    else:
        # A scroll bar's menu, and a spin box's, would wait here for ever.
        escape = QTimer(
            interval=50, timeout=lambda: (menu := QApplication.activePopupWidget()) and menu.close()
        )
        escape.start()
        QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, on_screen))
        escape.stop()
