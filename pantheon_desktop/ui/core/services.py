"""Objects of which each window has one, and the few that one feature offers to another."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar, cast

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from pantheon_desktop.rules.fight import Move, Referee
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.ui.core.context import Context

T = TypeVar("T")


class Service(Generic[T]):
    """A typed key for an object that is made once for each window, when it is first wanted."""

    def __init__(self, make: Callable[[Context], T] | None = None) -> None:
        self._make = make

    def provide(self, make: Callable[[Context], T]) -> None:
        """Say how to make a service that is declared here and implemented in a feature."""
        self._make = make

    def of(self, context: Context) -> T:
        """Return the window's own, making it if need be."""
        if self not in context.services:
            assert self._make, "No feature provides this service."
            context.services[self] = self._make(context)
        return cast(T, context.services[self])

    def existing(self, context: Context) -> T | None:
        """Return the window's own, if it has been made."""
        return context.services.get(self)

    def forget(self, context: Context) -> None:
        """Drop the window's own, so that the next use makes a new one."""
        context.services.pop(self, None)


class DiceRoller(Protocol):
    """What other features need of the dice dock."""

    @property
    def aimed(self) -> SignalInstance:
        """A signal with the key of the combatant whom the roll would harm, or None."""

    @property
    def resized(self) -> SignalInstance: ...

    @property
    def entry(self) -> QWidget:
        """Where dice are typed."""

    @property
    def acting_hero(self) -> str | None:
        """The record of the hero whose move in the fight is ready to be rolled."""

    @property
    def move_for_several(self) -> Move | None:
        """The move that is loaded, if its roll could harm or heal several targets."""

    def follow_fight(self, referee: Referee, turn_moved: bool) -> None: ...

    def point_at(self, combatant: Combatant) -> None: ...


DICE: Service[DiceRoller] = Service()
