"""The state of a contest, and the rules that hold outside the world's turn."""

from collections.abc import Sequence

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.text import key_of
from pantheon_desktop.rules.rulebook import Rulebook

RATINGS = ("wealth", "stability", "military_power", "decency", "tolerance", "nobility", "capability")
LOWEST, MIDDLING, HIGHEST = 1, 3, 6
WAR = "war"  # what a scheme may bring in place of harm to a rating
OURS, THEIRS = "ours", "theirs"
_SCHEME_TRIES = 12


class SchemeKind(Struct, frozen=True):
    """A row of the table of schemes, with the keys of its fields."""

    name: str
    attribute: str
    against: str
    harms: str


class Scheme(Struct):
    """What one rival champion is working toward."""

    kind: str
    nation: str
    size: int
    count: int = 0
    known: bool = False


class Rival(Struct):
    """A champion of the rival team."""

    id: str
    attributes: dict[str, int] = {}
    scheme: Scheme | None = None
    has_fallen: bool = False  # dead, captured or gone for good
    is_away: bool = False  # keeps a scheme, and does not work on it
    waited: int | None = None  # turns since the fall, while a successor is due


class Nation(Struct):
    """A nation, with those that it could go to war with."""

    id: str
    ratings: dict[str, int]
    leaning: int = 0
    rivals: list[str] = []
    neighbours: list[str] = []  # empty if no map says

    def rating(self, key: str) -> int:
        return self.ratings.get(key, MIDDLING)


class Province(Struct):
    """Land that a war can move."""

    id: str
    nation: str
    is_capital: bool = False
    touches: list[str] = []  # other provinces


class War(Struct):
    """A war between two nations."""

    attacker: str
    defender: str
    won: int = 0  # by the attacker
    lost: int = 0
    undecided: int = 0

    def enemy_of(self, nation: str) -> str:
        return self.defender if nation == self.attacker else self.attacker


class Contest(Struct):
    """All that the rules read and change. Everything is named by its record's id."""

    nations: dict[str, Nation]
    rivals: dict[str, Rival]
    wars: list[War] = []
    provinces: dict[str, Province] = {}
    turn: int = 0
    ours: int = 0
    theirs: int = 0
    is_wipe_out: bool = False


def scheme_kinds(rules: Rulebook) -> list[SchemeKind]:
    def rating(label: object, others: Sequence[str] = ()) -> str:
        key = key_of(str(label))
        return key if key in (*RATINGS, *others) else "stability"

    return [
        SchemeKind(
            row["name"],
            key_of(str(row.get("attribute", ""))),
            rating(row.get("against")),
            rating(row.get("harms") or row.get("against"), [WAR]),
        )
        for row in rules.rows("contest.schemes")
    ]


def kind_named(kinds: Sequence[SchemeKind], name: str) -> SchemeKind:
    """Return a scheme's kind. One that has left the table plays on against Stability."""
    return next((kind for kind in kinds if kind.name == name), SchemeKind(name, "", "stability", "stability"))


def roll_scheme(contest: Contest, rules: Rulebook, dice: Dice) -> Scheme | None:
    """Roll a scheme that is neither under way nor just ending, if one turns up. There is none without a nation."""
    if not contest.nations:
        return None
    taken = {(rival.scheme.kind, rival.scheme.nation) for rival in contest.rivals.values() if rival.scheme}
    for _ in range(_SCHEME_TRIES):
        scheme = _draw_scheme(contest, rules, dice)
        if (scheme.kind, scheme.nation) not in taken:
            break
    return scheme


def _draw_scheme(contest: Contest, rules: Rulebook, dice: Dice) -> Scheme:
    """Roll a kind, draw two nations, and take the one that resists it less."""
    nations = list(contest.nations.values())
    kind = pick(dice, scheme_kinds(rules))
    drawn = [nations.pop(dice.roll(len(nations)) - 1) for _ in range(min(2, len(nations)))]
    weaker = min(drawn, key=lambda nation: nation.rating(kind.against))
    return Scheme(kind.name, weaker.id, rules.number("contest.segments"))


def lean(nation: Nation, step: int, rules: Rulebook) -> None:
    furthest = rules.number("contest.leaning")
    nation.leaning = min(max(nation.leaning + step, -furthest), furthest)


def foil(contest: Contest, rival: Rival, rules: Rulebook, dice: Dice) -> None:
    """End a scheme in the players' favour. Its champion, if still free, begins another."""
    assert rival.scheme
    contest.ours += 1
    if nation := contest.nations.get(rival.scheme.nation):
        lean(nation, 1, rules)
    if not rival.has_fallen:
        rival.scheme = roll_scheme(contest, rules, dice)
        return
    rival.scheme = None
    rival.waited = None if contest.is_wipe_out else 0
