"""Strips beside the page for matters that last: each stays until it is dealt with."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QBoxLayout

from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label

Choices = Mapping[str, Callable[[], object]]


class Notice(Card):
    """A coloured strip with a message and buttons."""

    def __init__(self, tone: str, text: str, choices: Choices) -> None:
        super().__init__(f"{tone}_wash", "line" if tone == "plain" else tone)
        self.message = Label(text, ink="hurt" if tone == "hurt" else "text", wrap=True)
        buttons = [Button(title, action) for title, action in choices.items()]
        if buttons[1:]:
            put(self.body, self.message, row(*buttons, STRETCH))
        else:
            put(self.body, line := row(self.message, *buttons))
            line.setStretch(0, 1)
        self.body.setSpacing(8)


class Notices:
    """The strips that are showing in a window, at most one for each topic."""

    def __init__(self, layout: QBoxLayout) -> None:
        self._layout = layout
        self.shown: dict[str, Notice] = {}

    def show(self, topic: str, tone: str, text: str, choices: Choices, dismiss: str = "") -> None:
        """Show a notice in place of the topic's last. `dismiss` names a button that only takes it away."""
        if topic in self.shown and self.shown[topic].message.text() == text:
            return
        self.hide(topic)
        dismissal = {dismiss: lambda: self.hide(topic)} if dismiss else {}
        self.shown[topic] = Notice(tone, text, {**choices, **dismissal})
        # Mere news goes at the foot, where it moves nothing from under the pointer.
        self._layout.insertWidget(-1 if tone == "plain" else 0, self.shown[topic])

    def hide(self, topic: str) -> None:
        if notice := self.shown.pop(topic, None):
            notice.hide()
            notice.deleteLater()
