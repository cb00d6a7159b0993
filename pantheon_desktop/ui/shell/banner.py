"""A strip above the page that says what went wrong, without getting in the way."""

from collections.abc import Callable
from functools import partial

from pantheon_desktop.model.errors import DamagedError, MovedError, UnwritableError
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import clear, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label


class Banner(Card):
    """The strip that shows the bridge's last failure, with buttons for the ways out of it."""

    def __init__(self, bridge: CampaignBridge, reload: Callable[[], None]) -> None:
        super().__init__("hurt_wash", "hurt")
        self._bridge, self._reload = bridge, reload
        self.message = Label(ink="hurt", wrap=True)
        self._buttons = row()
        put(self.body, line := row(self.message, self._buttons))
        line.setStretch(0, 1)
        self.hide()
        bridge.failed.connect(self._show)
        bridge.changed.connect(self.hide)

    def _show(self, message: str) -> None:
        if isinstance(self._bridge.refusal, MovedError):
            return  # A notice says so for as long as it lasts.
        bridge, command = self._bridge, self._bridge.command_wanted.emit
        stuck, unwritable = bridge.is_stuck, isinstance(bridge.refusal, UnwritableError)
        offers: list[tuple[bool, str, Callable[[], object]]] = [
            (stuck, "Try again", bridge.flush),
            (stuck or unwritable, "Save elsewhere…", partial(command, "save_elsewhere")),
            (
                isinstance(bridge.refusal, DamagedError),
                "Check the campaign…",
                partial(command, "check_campaign"),
            ),
            (stuck, "Discard typing", self._discard_typing),
            (not stuck, "Dismiss", self.hide),
        ]
        self.message.setText(message)
        clear(self._buttons)
        for button in (Button(text, action) for applies, text, action in offers if applies):
            put(self._buttons, button)
            button.show()
        self.show()

    def _discard_typing(self) -> None:
        self._bridge.discard()
        self._reload()
        self.hide()
