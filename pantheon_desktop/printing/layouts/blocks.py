"""What printed matter is made of, with nothing said about fonts or paper."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from pantheon_desktop.markup.blocks import Block, Span
from pantheon_desktop.model.maps import Pin
from pantheon_desktop.model.political_map import PoliticalMap
from pantheon_desktop.rules.contract import Crib

Text = list[Span]
# What a span's target starts with, before an anchor: words that lead there, and the number of its page.
LEADS, CITES = "#", "@"


class Rating(Struct, frozen=True):
    """A labelled line with pips, tick boxes or a framed figure."""

    label: str
    note: str = ""
    filled: int = 0
    marks: int = 0  # pips, or boxes to tick
    boxes: bool = False
    figure: str | None = None  # in a frame at the end of the line; "" leaves the frame empty
    computed: bool = False  # the figure needs no frame, since nobody writes it in


class ScoreBlock(Struct, frozen=True):
    """Lines of a label and several figures or marks, under headings. Only a line's first rating has a label."""

    headings: list[str]
    lines: list[list[Rating]]


class TrackBlock(Struct, frozen=True):
    """A number to keep in pencil, with boxes when it has a limit."""

    value: str
    filled: int = 0
    marks: int = 0


class PrintedClock(Struct, frozen=True):
    """A clock, and the words beside it."""

    name: str
    note: str
    size: int
    count: int


class ClockBlock(Struct, frozen=True):
    """Clocks, side by side where there is room."""

    clocks: list[PrintedClock]


class Facts(Struct, frozen=True):
    """Short values, each under its label."""

    pairs: list[tuple[str, str]]


class TableBlock(Struct, frozen=True):
    """A sheet's table, ruled and with room for a pencil."""

    headings: list[str]  # none for a plain list
    weights: list[int]
    rows: list[list[str]]
    described: bool = False  # the last cell of each row runs under the others
    totals: list[str] = []
    spare: int = 0  # empty rows, before the totals


class Prose(Struct, frozen=True):
    """Parsed Markdown, with the pictures that it shows."""

    blocks: list[Block]
    ruled: bool = False
    pictures: dict[str, bytes] = {}


class Caption(Struct, frozen=True):
    """A small heading over the items that follow."""

    title: str


class Heading(Struct, frozen=True):
    """The start of a record in running text."""

    title: str
    kicker: str = ""
    anchor: str = ""
    portrait: bytes | None = None
    aliases: tuple[str, ...] = ()
    bare: bool = False  # nothing follows it, so it is one line of a list


class Terms(Struct, frozen=True):
    """Short paragraphs, each with its name in front."""

    pairs: list[tuple[str, Text]]
    inline: bool = False  # all in one paragraph


class Figures(Struct, frozen=True):
    """A row of numbers, each under its name."""

    cells: list[tuple[str, str]]
    framed: bool = False  # for pencil
    tight: bool = False  # each beside its name, where room is short


class ScoreRows(Struct, frozen=True):
    """Rows of numbers under one row of names. Each row has a small heading."""

    names: list[str]
    lines: list[tuple[str, list[str]]]


class Grid(Struct, frozen=True):
    """A table set close. A row of one cell, among longer ones, is a subheading."""

    headings: list[str]
    rows: list[list[Text]]
    weights: list[int] = []  # by content, unless given
    wide: bool = False  # across all the page's columns
    aligns: list[float | None] = []  # from 0 (left) to 1 (right); by content where there is none


class Lineup(Struct, frozen=True):
    """Names and faces over all the columns of a Grid but its first."""

    people: list[Heading]
    weights: list[int]


class ChoiceList(Struct, frozen=True):
    """Options to tick: each with its roll, its name and a note."""

    options: list[tuple[str, str, str]]
    across: int = 1


class MapBlock(Struct, frozen=True):
    """A picture as wide as the page, with pins numbered from 1. Their places run from 0 to 1."""

    jpeg: bytes
    pins: list[tuple[float, float]] = []
    bar: tuple[float, str] | None = None  # a share of the width, and what it measures
    political: PoliticalMap = PoliticalMap()
    lettered: list[Pin] = []  # shown as signs and names, in place of numbered pins


class Box(Struct, frozen=True):
    """Items set together on a tint."""

    items: "list[Item]"
    name: str = ""  # of a stat block, which is said again wherever it runs on into another column


Item = (
    Rating
    | ScoreBlock
    | TrackBlock
    | ClockBlock
    | Facts
    | TableBlock
    | Prose
    | Caption
    | Heading
    | Terms
    | Figures
    | ScoreRows
    | Grid
    | Lineup
    | ChoiceList
    | MapBlock
    | Box
)


class Panel(Struct):
    """A titled part of a sheet, `span` sixths of the page wide."""

    title: str
    items: list[Item]
    span: int = 6
    lines: int = 0  # pad with ruled lines up to this many, where the page has room
    stretches: bool = False  # takes what is left of the last page


class Document(Struct):
    """A sheet: panels in bands under a masthead."""

    title: str
    kicker: str
    header: Facts
    bands: list[list[Panel]]
    portrait: bytes | None = None
    frame: bool = False  # draw the portrait's frame even if it is empty
    crib: Crib | None = None
    motif: str = ""  # if it is not the binder's
    one_page: bool = False  # set larger or smaller, so as to fill just one


class Chapter(Struct, frozen=True):
    """A heading and its items, in a flow or a book."""

    heading: Heading
    items: list[Item]


class Flow(Struct, frozen=True):
    """Running text in columns."""

    title: str
    chapters: list[Chapter]
    form: Literal["booklet", "handouts", "inserts"] = "booklet"


class BookChapter(Struct, frozen=True):
    """A chapter whose entries are laid out only as they are set, since a long book's would fill the memory."""

    heading: Heading
    listed: list[Heading]  # of its entries
    entries: Callable[[], Iterator[list[Item]]]


class Book(Struct, frozen=True):
    """Running text between a cover and contents, and an index."""

    title: str
    subtitle: str
    chapters: list[BookChapter]
    picture: bytes | None = None


class PrintedCard(Struct, frozen=True):
    """What stands on one card."""

    heading: Heading
    items: list[Item]


class Deck(Struct, frozen=True):
    """Cards to cut out."""

    cards: list[PrintedCard]


class Tent(Struct, frozen=True):
    """A fold-over name card with two sides."""

    outward: Heading  # the side that players see
    inward: PrintedCard


class Tents(Struct, frozen=True):
    """Tents to cut out."""

    tents: list[Tent]


class BattleMap(Struct, frozen=True):
    """A map to print over several pages, `squares` inches wide."""

    title: str
    jpeg: bytes
    squares: float
    political: PoliticalMap


class Letter(Struct, frozen=True):
    """A text to hand over as the thing itself, with nothing of the game around it."""

    title: str  # is not on the page
    text: Prose


Part = Document | Flow | Letter | Book | Deck | Tents | BattleMap


class Binder(Struct, frozen=True):
    """Everything that goes into one PDF."""

    title: str
    audience: str
    parts: list[Part]
    motif: str
    paper: str = "a4"
    fresh_leaf: bool = False
    booklet: bool = False  # two pages to a side, in the order for folding
    numbered_as_one: bool = False  # or else each part counts its own pages


def plain(text: object, bold: bool = False, italic: bool = False) -> Text:
    return [Span(str(text), bold, italic)]


def paragraph(text: str, italic: bool = False) -> Prose:
    return Prose([Block("paragraph", plain(text, italic=italic))])
