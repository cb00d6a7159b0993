"""The layouts that can be printed, a request for one of them, and its result."""

from collections.abc import Iterable

from msgspec import Struct

from pantheon_desktop.model.kinds import ATTACHED_FILE

LETTER_COUNTRIES = frozenset(
    {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "SV", "VE", "NI", "BZ"}
)
PAPERS = ("a4", "letter")
EVERY_SHELF = ("*",)
# What a request's `extras` start with, before a sheet's id, a system's id and the title of one of the games' tables.
BLANK, GAME, TABLE = "blank:", "game:", "table:"
# What prints leave out, unless a request has it among its `kept`.
EMPTY, TEMPLATE, STATISTICS, BOOKKEEPING = "empty", "template", "statistics", "bookkeeping"
LEFT_OUT = {
    EMPTY: "Empty sections",
    TEMPLATE: "A template’s text",
    BOOKKEEPING: "Bookkeeping fields",
    STATISTICS: "Unset statistics",
}


class Layout(Struct, frozen=True):
    """One sort of printed matter that the dialog and the command offer."""

    id: str
    title: str
    hint: str
    usual: tuple[str, ...]  # the shelves that it prints when nothing is chosen
    offered: tuple[str, ...] = EVERY_SHELF
    options: tuple[str, ...] = ()  # the fields of a PrintRequest, and the things LEFT_OUT, that matter to it
    for_players: bool = True  # has a players' form
    for_gm: bool = True
    gm_first: bool = False  # the dialog starts with the GM's copy


_PEOPLE = ("party", "former", "character", "creature")
LAYOUTS = {
    layout.id: layout
    for layout in (
        Layout(
            "sheets",
            "Sheets",
            "A full sheet for each record",
            EVERY_SHELF,
            options=("ink_wounds", "fresh_leaf", EMPTY, TEMPLATE, BOOKKEEPING),
        ),
        Layout("party", "Party", "Everyone on one page", ("party",), _PEOPLE, ("ink_wounds",)),
        Layout(
            "cards",
            "Cards",
            "People, gods and items",
            ("character", "creature", "deity", "item"),
            options=("tents", EMPTY, TEMPLATE, BOOKKEEPING),
        ),
        Layout("tents", "Tents", "Fold-over names, for turns", ("party", "creature"), _PEOPLE),
        Layout(
            "pack",
            "Tonight’s pack",
            "Prep, handouts, new sheets",
            (),
            options=("ink_wounds", "fresh_leaf", *LEFT_OUT),
            gm_first=True,
        ),
        Layout(
            "screen",
            "GM’s screen",
            "Rules, odds and tables",
            ("table",),
            ("table",),
            gm_first=True,
        ),
        Layout(
            "book",
            "Book",
            "Adventure, world or all of it",
            EVERY_SHELF,
            options=("booklet", *LEFT_OUT),
            gm_first=True,
        ),
        Layout("worksheet", "Worksheet", "For making a character", (), (), for_gm=False),
        Layout(
            "primer",
            "Primer",
            "The world, for new players",
            ("map", "deity", "nation", "faction", "place"),
            options=("booklet", EMPTY, TEMPLATE),
            for_gm=False,
        ),
        Layout("letter", "Letter", "A handout, sealed and folded", EVERY_SHELF, for_gm=False),
        Layout("battle-map", "Battle map", "One inch to the square", ("map",), ("map",)),
    )
}


class PrintRequest(Struct, frozen=True):
    """What to print, for whom, and on what paper."""

    layout: str = "sheets"
    ids: tuple[str, ...] | None = None  # None takes what the layout usually holds, as far as it is shared
    for_gm: bool = False
    paper: str = "a4"
    ink_wounds: bool = False
    fresh_leaf: bool = False
    tents: bool = True
    extras: tuple[str, ...] = ()
    booklet: bool = False  # two pages to a side, in the order for folding
    kept: tuple[str, ...] = ()  # of LEFT_OUT


def paper_for(locale_name: str) -> str:
    """Return the usual paper size for a locale such as "en_US"."""
    return "letter" if locale_name.partition("_")[2][:2] in LETTER_COUNTRIES else "a4"


class PdfFile(Struct, frozen=True):
    """One finished PDF, not yet saved."""

    name: str  # to suggest for its file
    for_gm: bool
    pdf: bytes = b""
    pages: int = 0
    warnings: list[str] = []
    marks: dict[str, str] = {}  # for the campaign to keep, once this is saved or on paper


class PrintResult(Struct, frozen=True):
    """The PDFs that a request made."""

    files: list[PdfFile]
    notes: list[str]  # for the GM, on what was left out


def expand_shelves(wanted: tuple[str, ...], known: Iterable[str]) -> list[str]:
    """Return the shelves that a layout lists, with EVERY_SHELF expanded."""
    every = [shelf for shelf in known if shelf not in ("draft", "template", ATTACHED_FILE)]
    return every if wanted == EVERY_SHELF else list(wanted)
