"""A strip above the page that says what went wrong, without getting in the way."""

from collections.abc import Callable

from pantheon_desktop.model.errors import DamagedError, MovedError, UnwritableError
from pantheon_desktop.ui.layouts import put, row
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.widgets import Button, Card, Label


class Banner(Card):
    def __init__(self, session: Session, reload: Callable[[], None]) -> None:
        super().__init__("hurt_wash", "hurt")
        self._session, self._reload = session, reload
        self.message = Label(ink="hurt", wrap=True)
        self._retry = Button("Try again", session.flush)
        self._discard = Button("Discard typing", self._discard_typing)
        self._dismiss = Button("Dismiss", self.hide)
        self._elsewhere = Button("Save elsewhere…", lambda: session.command_wanted.emit("save_elsewhere"))
        self._check = Button("Check the campaign…", lambda: session.command_wanted.emit("check_campaign"))
        line = row(self.message, self._retry, self._elsewhere, self._check, self._discard, self._dismiss)
        line.setStretch(0, 1)
        put(self.body, line)
        self.hide()
        session.failed.connect(self._show)
        session.changed.connect(self.hide)

    def _show(self, message: str) -> None:
        if isinstance(self._session.refusal, MovedError):
            return  # A notice says so for as long as it lasts.
        stuck = self._session.is_stuck
        self.message.setText(message)
        self._retry.setVisible(stuck)
        self._elsewhere.setVisible(stuck or isinstance(self._session.refusal, UnwritableError))
        self._check.setVisible(isinstance(self._session.refusal, DamagedError))
        self._discard.setVisible(stuck)
        self._dismiss.setVisible(not stuck)
        self.show()

    def _discard_typing(self) -> None:
        self._session.discard()
        self._reload()
        self.hide()
