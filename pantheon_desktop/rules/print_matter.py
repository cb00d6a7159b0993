"""What a game gives to be printed, as plain data that `printing` lays out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.rulebook import Rulebook

God = tuple[str, Fields]  # a name, and the fields that the reader may know


class TickList(Struct, frozen=True):
    """Options to tick: each with its roll, its name and a note."""

    options: list[tuple[str, str, str]]
    across: int = 1


class WritingLines(Struct, frozen=True):
    """Ruled lines, in columns if there are headings."""

    count: int
    headings: tuple[str, ...] = ()
    weights: tuple[int, ...] = (1,)


class NumberBoxes(Struct, frozen=True):
    """A row of empty frames, each under its label."""

    labels: list[str]


class NamedTexts(Struct, frozen=True):
    """Short paragraphs, each with its name in front."""

    pairs: list[tuple[str, str]]
    inline: bool = False


class TextTable(Struct, frozen=True):
    """A table whose columns fit their content, unless weights are given."""

    headings: list[str]
    rows: list[list[str]]
    weights: list[int] = []


WorksheetPart = str | TickList | WritingLines | NumberBoxes | NamedTexts | TextTable  # a str is a paragraph


class WorksheetStep(Struct, frozen=True):
    """One panel of a worksheet."""

    title: str
    parts: list[WorksheetPart]
    span: int = 6  # in sixths of the page's width


class Worksheet(Struct, frozen=True):
    """One page on which a player makes a character with pencil and dice."""

    title: str
    rows: list[list[WorksheetStep]]
    asks: tuple[str, ...] = ("Name", "Player")


class OddsTable(Struct, frozen=True):
    """Chances by row and column. `corner` says what the rows are, or else the columns."""

    title: str
    corner: str
    headings: Sequence[object]
    rows: dict[str, list[Fraction]]


class PrintMatter(ABC):
    """A game's pages, under one campaign's house rules and settings."""

    motif: ClassVar[str] = "beads"  # the ornament, by its name in printing/pdf/ornament.py
    world_sets_motif: ClassVar[bool] = True  # the world's own ornament comes first, if it has one
    pips: ClassVar[int] = 6  # of a rating that has no highest value
    lists_gods: ClassVar[bool] = False  # its worksheet needs the campaign's gods
    primer_rules: ClassVar[tuple[str, ...]] = ()  # the titles of the rules that a new player needs
    screen_topics: ClassVar[tuple[str, ...]] = ()  # of the rules on the GM's screen
    screen_omits: ClassVar[tuple[str, ...]] = ()  # the titles of rules left out of those topics
    odds_title: ClassVar[str] = "Odds"

    def __init__(self, rules: Rulebook, settings: Fields) -> None:
        self.rules = rules
        self.settings = settings

    @abstractmethod
    def worksheet(self, gods: list[God]) -> Worksheet: ...

    @abstractmethod
    def odds(self) -> list[OddsTable]: ...

    def screen_tables(self) -> dict[str, TextTable]:
        """Return the tables that follow the odds on the GM's screen, by caption."""
        return {}
