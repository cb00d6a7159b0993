"""A second window, on the campaign as it was."""

from PySide6.QtCore import Qt

from pantheon_desktop.campaign.history.past import catch_up
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.layouts import put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, timer


def show_as_past(past: Context, present: Context, session_id: str) -> None:
    """Show the window under a strip that says when it is, and leads back to today."""
    window, title = past.widget, present.campaign.name_of(session_id)
    window.setParent(present.widget, Qt.WindowType.Window)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.setWindowTitle(f"As of {title} — {window.windowTitle()}")

    def compare() -> None:
        present.bridge.go(f"changes:{session_id}")
        window.close()

    strip = Card("mixed_wash", "mixed")
    message = Label(
        f"The campaign as it was at the end of {title}. Nothing here can be changed.", "strong", wrap=True
    )
    line = row(
        message, Button("What changed since", compare), Button("Back to today", window.close, "primary")
    )
    line.setStretch(0, 1)
    put(strip.body, line)
    past.middle.insertWidget(0, strip)
    window.show()
    _catch_up_when_idle(past, present)


def _catch_up_when_idle(past: Context, present: Context) -> None:
    def step() -> None:
        # While the file is lent, a long edit holds it.
        if present.campaign.store.is_lent or not catch_up(past.campaign):
            idle.start()

    idle = timer(past.widget, 1, lambda: past.bridge.run(step))
    idle.start()
