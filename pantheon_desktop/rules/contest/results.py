"""What can come of each step of the world's turn, and what the GM may decide about it."""

from typing import Literal

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.rules.contest.state import Scheme

TARGET = 7
REVEAL, HINDER, BLESS = "reveal", "hinder", "bless"

Terms = tuple[tuple[str, int], ...]


class Test(Struct, frozen=True):
    """The game's own test, graded Unlikely: a score below 1 still succeeds on a 6."""

    __test__ = False

    terms: Terms  # each a field's key or a word, and what it adds
    face: int

    @property
    def score(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def needs(self) -> int:
        """The lowest face that succeeds."""
        return max(TARGET - max(self.score, 1), 1)

    @property
    def succeeds(self) -> bool:
        return self.face >= self.needs


class Miracle(Struct, frozen=True):
    """What the players' gods do: REVEAL or HINDER a champion's scheme, or BLESS a nation."""

    kind: str
    target: str


class MiracleWorked(Struct, frozen=True):
    """A miracle, and what it met."""

    miracle: Miracle
    scheme: Scheme | None = None
    leaning: int = 0  # afterwards


class SchemeTested(Struct, frozen=True):
    """A champion's work on a scheme, which stands here as it is after the test."""

    champion: str
    scheme: Scheme
    test: Test
    harms: str = ""  # once it lands: a rating's key, or WAR
    change: tuple[int, int] = (0, 0)  # of that rating
    enemy: str = ""  # in the war that it began
    following: Scheme | None = None

    @property
    def lands(self) -> bool:
        return bool(self.harms)

    @property
    def slips(self) -> bool:
        return self.test.face == 1


class RivalChanged(Struct, frozen=True):
    """A champion begins a scheme, loses one by falling, or is replaced by one who begins a scheme."""

    champion: str
    change: Literal["begins", "falls", "replaced"]
    scheme: Scheme | None


class WarFought(Struct, frozen=True):
    """One turn of a war."""

    attacker: str
    defender: str
    tests: tuple[Test, Test]
    end: Literal["undecided", "truce", "battle", "peace"]
    winner: str = ""
    loser: str = ""
    change: tuple[int, int] = (0, 0)  # of the loser's Stability
    province: str = ""  # given up
    border: tuple[str, ...] = ()  # all that could have been


class Fortune(Struct, frozen=True):
    """A rating's step toward a die."""

    nation: str
    rating: str
    face: int
    change: tuple[int, int]


class Threat(Struct, frozen=True):
    """The milestone that the rivals gain by themselves."""


Result = MiracleWorked | SchemeTested | RivalChanged | WarFought | Fortune | Threat


class Choices(Struct):
    """The seed of a turn, and the GM's say in it, by each step's key.

    Every step has dice of its own, so changing one leaves the others' as they fell.
    """

    seed: int | str
    miracle: Miracle | None = None
    rerolls: dict[str, int] = {}
    faces: dict[str, tuple[int, ...]] = {}
    picks: dict[str, tuple[str, ...]] = {}  # a fortune's nation and rating, or a war's province
    dropped: set[str] = set()

    def dice(self, key: str, purpose: str = "") -> Dice:
        return RandomDice(f"{self.seed} {key} {self.rerolls.get(key, 0)} {purpose}")

    def reroll(self, key: str) -> None:
        self.rerolls[key] = self.rerolls.get(key, 0) + 1
        self.faces.pop(key, None)
        self.picks.pop(key, None)
