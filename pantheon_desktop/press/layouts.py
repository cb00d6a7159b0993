"""The layouts that can be printed, and an order for one of them."""

from msgspec import Struct


class Layout(Struct, frozen=True):
    id: str
    title: str
    hint: str
    for_players: bool = True  # has a players' form


LAYOUTS = {layout.id: layout for layout in (Layout("sheets", "Sheets", "A full sheet for each record."),)}


class Order(Struct, frozen=True):
    layout: str = "sheets"
    ids: tuple[str, ...] | None = None  # None takes what the layout usually holds
    for_gm: bool = False
    paper: str = "a4"
