"""A second window, on the campaign as it was."""

from PySide6.QtCore import Qt

from pantheon_desktop.campaign.history import past
from pantheon_desktop.ui.kit.layouts import put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label
from pantheon_desktop.ui.shell.window import MainWindow


def open_past(present: MainWindow, session_id: str) -> MainWindow:
    campaign = present.campaign
    title = campaign.name_of(session_id)
    window = MainWindow(past.as_of(campaign, past.end_of(campaign, session_id)), present.launcher)
    window.setParent(present, Qt.WindowType.Window)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.setWindowTitle(f"As of {title} — {window.windowTitle()}")

    def compare() -> None:
        present.bridge.go(f"changes:{session_id}")
        window.close()

    strip = Card("mixed_wash", "mixed")
    said = Label(
        f"The campaign as it was at the end of {title}. Nothing here can be changed.", "strong", wrap=True
    )
    line = row(said, Button("What changed since", compare), Button("Back to today", window.close, "primary"))
    line.setStretch(0, 1)
    put(strip.body, line)
    window.middle.insertWidget(0, strip)
    window.show()
    return window
