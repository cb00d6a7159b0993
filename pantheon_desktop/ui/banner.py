"""A strip above the page that says what went wrong, without getting in the way."""

from collections.abc import Callable
from functools import partial

from pantheon_desktop.model.errors import DamagedError, MovedError, UnwritableError
from pantheon_desktop.ui.layouts import clear, put, row
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.widgets import Button, Card, Label


class Banner(Card):
    def __init__(self, session: Session, reload: Callable[[], None]) -> None:
        super().__init__("hurt_wash", "hurt")
        self._session, self._reload = session, reload
        self.message = Label(ink="hurt", wrap=True)
        self._buttons = row()
        put(self.body, line := row(self.message, self._buttons))
        line.setStretch(0, 1)
        self.hide()
        session.failed.connect(self._show)
        session.changed.connect(self.hide)

    def _show(self, message: str) -> None:
        if isinstance(self._session.refusal, MovedError):
            return  # A notice says so for as long as it lasts.
        session, command = self._session, self._session.command_wanted.emit
        stuck, unwritable = session.is_stuck, isinstance(session.refusal, UnwritableError)
        offers: list[tuple[bool, str, Callable[[], object]]] = [
            (stuck, "Try again", session.flush),
            (stuck or unwritable, "Save elsewhere…", partial(command, "save_elsewhere")),
            (
                isinstance(session.refusal, DamagedError),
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
        self._session.discard()
        self._reload()
        self.hide()
