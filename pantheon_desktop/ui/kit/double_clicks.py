"""A guard for those who double-click what one click opens."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget


class _SecondClickFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


def ignore_second_click(widget: QWidget) -> None:
    """Keep the click that has just been made from pressing, as a double click, whatever takes this widget's place."""
    if window := widget.window().windowHandle():
        window.installEventFilter(guard := _SecondClickFilter(window))
        QTimer.singleShot(QApplication.doubleClickInterval(), guard, guard.deleteLater)
