"""Start a bare window, or the real program on a campaign. Says when it has painted, and waits to be measured."""

import os
import sys


def report_when_painted():
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    def report():
        print("painted", flush=True)
        sys.stdin.read()
        os._exit(0)

    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, report)  # runs once the children have painted and input is taken
            return False

    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    window.installEventFilter(Watcher(window))
    run_loop()


if len(sys.argv) == 1:
    from PySide6.QtWidgets import QApplication, QMainWindow

    application, window, run_loop = QApplication([]), QMainWindow(), QApplication.exec
    window.show()
    report_when_painted()
else:
    from pantheon_desktop import garbage_collection

    garbage_collection.turn_off()  # as main() does before this import
    from pantheon_desktop import __main__
    from pantheon_desktop.ui.shell.app import QApplication

    run_loop, QApplication.exec = QApplication.exec, staticmethod(report_when_painted)
    __main__.main()
