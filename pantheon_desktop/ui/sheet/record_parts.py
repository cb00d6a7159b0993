"""What features add to every record's page: parts of its foot, parts of its cards, and commands in its menu.

A feature registers these at start, so it imports their widgets only inside the functions that it passes.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.widgets import LinkLabel

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


class FooterPart(QWidget):
    """One list at the foot of a record's page. It hides itself when it has nothing to show."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__()
        self.binding = binding
        self.offers_commands = offers_commands  # False on the players' pages

    def display(self) -> None:
        """Read afresh what the part shows of the bound record."""
        raise NotImplementedError

    def is_outdated_by(self, changes: ChangeSet) -> bool:
        """Tell whether to show these changes at once, without waiting for the page to ask."""
        return False


class LinksFooter(FooterPart):
    """A part that is one line of links."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        self.links = LinkLabel(binding.bridge.go)
        self.setLayout(column(self.links))


FooterLoader = Callable[[], type[FooterPart]]
CardPart = Callable[["SectionCard"], None]

_footer_parts: dict[int, FooterLoader] = {}
_card_parts: list[CardPart] = []
_menu_commands: dict[int, tuple[tuple[str, ...], Callable[[Binding], bool]]] = {}


def footer_part(order: int) -> Callable[[FooterLoader], FooterLoader]:
    """Register a function that imports and returns a part's class. A lower `order` stands higher on the page."""

    def register(load: FooterLoader) -> FooterLoader:
        assert order not in _footer_parts, order
        _footer_parts[order] = load
        return load

    return register


def card_part(add: CardPart) -> CardPart:
    """Register a function that sees each new card, and adds to those that concern its feature."""
    _card_parts.append(add)
    return add


def register_menu_commands(
    order: int, command_ids: Iterable[str], applies: Callable[[Binding], bool]
) -> None:
    """List commands at the top of the More menu of the records that they apply to."""
    assert order not in _menu_commands, order
    _menu_commands[order] = tuple(command_ids), applies


def footer_part_types() -> list[type[FooterPart]]:
    """Load the registered parts of the foot, from top to bottom."""
    return [_footer_parts[order]() for order in sorted(_footer_parts)]


def add_card_parts(card: "SectionCard") -> None:
    """Let every feature add to the card."""
    for add in _card_parts:
        add(card)


def menu_commands(binding: Binding) -> list[str]:
    """Return the ids of the registered commands that apply to the bound record."""
    groups = (_menu_commands[order] for order in sorted(_menu_commands))
    return [command_id for ids, applies in groups if applies(binding) for command_id in ids]
