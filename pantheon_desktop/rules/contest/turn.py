"""The world's turn: a miracle, schemes, wars, fortune and the threat."""

from collections.abc import Callable
from copy import copy, deepcopy
from functools import partial

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, pick, shuffled
from pantheon_desktop.rules.contest import state
from pantheon_desktop.rules.contest.results import (
    BLESS,
    HINDER,
    REVEAL,
    Choices,
    Fortune,
    Miracle,
    MiracleWorked,
    Result,
    RivalChanged,
    SchemeTested,
    Test,
    Threat,
    WarFought,
)
from pantheon_desktop.rules.contest.state import (
    HIGHEST,
    LOWEST,
    MIDDLING,
    RATINGS,
    WAR,
    Contest,
    Nation,
    Rival,
    War,
)
from pantheon_desktop.rules.rulebook import Rulebook

MOST_FORTUNES = 50


class Step(Struct, frozen=True):
    """One result of a turn. A dropped one is what would have happened, and has changed nothing."""

    key: str
    result: Result
    is_dropped: bool = False


def successor_key(champion: str) -> str:
    """Return the id that a fallen champion's successor has until there is a record of them."""
    return f"after {champion}"


def _shift(nation: Nation, rating: str, step: int) -> tuple[int, int]:
    """Move a rating, though never out of its range, and return it before and after."""
    before = nation.rating(rating)
    if (step < 0 and before > LOWEST) or (step > 0 and before < HIGHEST):
        nation.ratings[rating] = before + step
    return before, nation.rating(rating)


class _Turn:
    """Plays the steps of one turn on a contest."""

    def __init__(self, contest: Contest, rules: Rulebook, choices: Choices) -> None:
        self.contest, self.rules, self.choices = contest, rules, choices
        self.steps: list[Step] = []
        self._kinds = state.scheme_kinds(rules)
        self._hindered = ""

    def step(self, key: str, rule: "Callable[[_Turn, str, Dice], Result]") -> None:
        turn, is_dropped = self, key in self.choices.dropped
        if is_dropped:
            turn = _Turn(deepcopy(self.contest), self.rules, self.choices)
            turn._hindered = self._hindered
        self.steps.append(Step(key, rule(turn, key, self.choices.dice(key)), is_dropped))

    def _faces(self, key: str, dice: Dice, count: int) -> tuple[int, ...]:
        rolled = tuple(dice.roll(6) for _ in range(count))
        return self.choices.faces.get(key, rolled)

    def miracle(self, key: str, dice: Dice, miracle: Miracle) -> Result:
        if miracle.kind == BLESS:
            state.lean(nation := self.contest.nations[miracle.target], 1, self.rules)
            return MiracleWorked(miracle, leaning=nation.leaning)
        scheme = self.contest.rivals[miracle.target].scheme
        if scheme and miracle.kind == REVEAL:
            scheme.known = True
        if miracle.kind == HINDER:
            self._hindered = miracle.target
        return MiracleWorked(miracle, copy(scheme))

    def begin(self, key: str, dice: Dice, champion: str) -> Result:
        rival = self.contest.rivals[champion]
        rival.scheme, rival.waited = state.roll_scheme(self.contest, self.rules, dice), None
        return RivalChanged(champion, "begins", copy(rival.scheme))

    def fall(self, key: str, dice: Dice, champion: str) -> Result:
        rival = self.contest.rivals[champion]
        scheme, rival.scheme = rival.scheme, None
        rival.waited = None if self.contest.is_wipe_out else 0
        return RivalChanged(champion, "falls", scheme)

    def replace(self, key: str, dice: Dice, champion: str) -> Result:
        successor = Rival(successor_key(champion), scheme=state.roll_scheme(self.contest, self.rules, dice))
        self.contest.rivals[champion].waited = None
        self.contest.rivals[successor.id] = successor
        return RivalChanged(champion, "replaced", copy(successor.scheme))

    def scheme(self, key: str, dice: Dice, champion: str) -> Result:
        contest, rules, rival = self.contest, self.rules, self.contest.rivals[champion]
        scheme = rival.scheme
        assert scheme
        kind, nation = state.kind_named(self._kinds, scheme.kind), contest.nations[scheme.nation]
        terms = (
            (kind.attribute or "attribute", rival.attributes.get(kind.attribute, MIDDLING)),
            ("", rules.number("contest.bonus")),
            (kind.against, -nation.rating(kind.against)),
            ("leaning", -int(nation.leaning / 2)),
            ("hindered", -rules.number("contest.hindrance") if champion == self._hindered else 0),
        )
        test = Test(terms, *self._faces(key, dice, 1))
        if test.succeeds:
            scheme.count = min(scheme.count + 1, scheme.size)
        if scheme.count < scheme.size:
            return SchemeTested(champion, copy(scheme), test)
        enemy = self._begin_war(nation, dice) if kind.harms == WAR else ""
        change = (0, 0) if kind.harms == WAR else _shift(nation, kind.harms, -1)
        state.lean(nation, -1, rules)
        contest.theirs += 1
        rival.scheme = state.roll_scheme(contest, rules, dice)
        return SchemeTested(champion, scheme, test, kind.harms, change, enemy, copy(rival.scheme))

    def _begin_war(self, nation: Nation, dice: Dice) -> str:
        """Set a nation against a rival or else a neighbour, and return which. With no map, all are neighbours."""
        wars = [war for war in self.contest.wars if nation.id in (war.attacker, war.defender)]
        taken = {nation.id, *(war.enemy_of(nation.id) for war in wars)}
        for others in (nation.rivals, nation.neighbours or self.contest.nations):
            if free := [other for other in dict.fromkeys(others) if other not in taken]:
                self.contest.wars.append(war := War(nation.id, pick(dice, free)))
                return war.defender
        return ""

    def war(self, key: str, dice: Dice, sides: tuple[str, str]) -> Result:
        contest = self.contest
        war = next(war for war in contest.wars if (war.attacker, war.defender) == sides)
        first, second = (
            Test((("military_power", contest.nations[side].rating("military_power")),), face)
            for side, face in zip(sides, self._faces(key, dice, 2), strict=True)
        )
        fought = partial(WarFought, *sides, (first, second))
        if first.succeeds == second.succeeds:
            war.undecided += 1
            if war.undecided < self.rules.number("contest.truce"):
                return fought("undecided")
            contest.wars.remove(war)
            return fought("truce")
        if first.succeeds:
            war.won += 1
        else:
            war.lost += 1
        winner, loser = sides if first.succeeds else sides[::-1]
        change = _shift(contest.nations[loser], "stability", -1)
        if (war.won if first.succeeds else war.lost) < self.rules.number("contest.defeats"):
            return fought("battle", winner, loser, change)
        contest.wars.remove(war)
        border = self._border(loser, winner)
        picked = [province for province in self.choices.picks.get(key, ()) if province in ("", *border)]
        province = picked[0] if picked else pick(dice, border) if border else ""
        if province:
            contest.provinces[province].nation = winner
        return fought("peace", winner, loser, change, province, border)

    def _border(self, loser: str, winner: str) -> tuple[str, ...]:
        """List the provinces that a nation could give up. It keeps its capital, and its last."""
        provinces = self.contest.provinces
        own = [province for province in provinces.values() if province.nation == loser]
        return tuple(
            province.id
            for province in own
            if own[1:]
            and not province.is_capital
            and any(provinces[other].nation == winner for other in province.touches)
        )

    def fortune(self, key: str, dice: Dice) -> Result:
        drawn = pick(dice, list(self.contest.nations)), pick(dice, RATINGS)
        nation_id, rating = self.choices.picks.get(key, drawn)
        (face,), nation = self._faces(key, dice, 1), self.contest.nations[nation_id]
        now = nation.rating(rating)
        return Fortune(nation_id, rating, face, _shift(nation, rating, (face > now) - (face < now)))

    def threat(self, key: str, dice: Dice) -> Result:
        self.contest.theirs += 1
        return Threat()


def _muster(turn: _Turn) -> None:
    """End the schemes of the fallen, replace those whose time has come, and give the idle a scheme."""
    contest = turn.contest
    for at, rival in enumerate(list(contest.rivals.values())):
        if not rival.has_fallen:
            if contest.nations and not (rival.scheme and rival.scheme.nation in contest.nations):
                turn.step(f"begin {at}", partial(_Turn.begin, champion=rival.id))
            continue
        if rival.scheme:
            turn.step(f"fall {at}", partial(_Turn.fall, champion=rival.id))
        if rival.waited is not None and not contest.is_wipe_out:
            rival.waited += 1
            if rival.waited >= turn.rules.number("contest.replacement"):
                turn.step(f"replace {at}", partial(_Turn.replace, champion=rival.id))


def play_turn(contest: Contest, rules: Rulebook, choices: Choices) -> list[Step]:
    """Play one turn, changing `contest`. Keys hold no ids, so that a seed plays alike in two like campaigns."""
    turn, champions = _Turn(contest, rules, choices), list(contest.rivals)
    contest.turn += 1
    if choices.miracle:
        turn.step("miracle", partial(_Turn.miracle, miracle=choices.miracle))
    _muster(turn)
    able = [
        (at, rival.id)
        for at, rival in enumerate(map(contest.rivals.__getitem__, champions))
        if rival.scheme and rival.scheme.nation in contest.nations and not (rival.has_fallen or rival.is_away)
    ]
    for at, champion in sorted(shuffled(choices.dice("actors"), able)[: rules.number("contest.actors")]):
        turn.step(f"scheme {at}", partial(_Turn.scheme, champion=champion))
    places = {nation: at for at, nation in enumerate(contest.nations)}
    for war in list(contest.wars):
        key = f"war {places[war.attacker]} {places[war.defender]}"
        turn.step(key, partial(_Turn.war, sides=(war.attacker, war.defender)))
    for at in range(min(rules.number("contest.fortunes"), MOST_FORTUNES) if contest.nations else 0):
        turn.step(f"fortune {at}", _Turn.fortune)
    if (every := rules.number("contest.threat")) and contest.turn % every == 0:
        turn.step("threat", _Turn.threat)
    return turn.steps
