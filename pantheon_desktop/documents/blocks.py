"""What a printed sheet is made of, with nothing said about fonts or paper."""

from msgspec import Struct

from pantheon_desktop.markup.blocks import Block
from pantheon_desktop.rules.contract import Crib


class Rating(Struct, frozen=True):
    label: str
    note: str = ""
    filled: int = 0
    marks: int = 0  # pips, or boxes to tick
    boxes: bool = False
    figure: str | None = None  # in a frame at the end of the line; "" leaves the frame empty


class Track(Struct, frozen=True):
    """A number to keep in pencil, with boxes when it has a limit."""

    value: str
    filled: int = 0
    marks: int = 0


class Facts(Struct, frozen=True):
    pairs: list[tuple[str, str]]


class Table(Struct, frozen=True):
    headings: list[str]  # none for a plain list
    weights: list[int]
    rows: list[list[str]]


class Prose(Struct, frozen=True):
    blocks: list[Block]
    ruled: bool
    pictures: dict[str, bytes] = {}


Item = Rating | Track | Facts | Table | Prose


class Panel(Struct):
    title: str
    items: list[Item]
    span: int = 6
    lines: int = 0  # pad with ruled lines up to this many, where the page has room
    stretches: bool = False  # takes what is left of the last page


class Document(Struct):
    title: str
    kicker: str
    header: Facts
    bands: list[list[Panel]]
    portrait: bytes | None = None
    frame: bool = False  # draw the portrait's frame even if it is empty
    crib: Crib | None = None
    ornament: str = ""


class Binder(Struct, frozen=True):
    """Everything that goes into one PDF."""

    title: str
    audience: str
    documents: list[Document]
    paper: str = "a4"
    fresh_leaf: bool = False
