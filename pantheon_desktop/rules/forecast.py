"""Playing a fight many times through the same rules as the dock, to see how it tends to go."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.blows import AREA_CATCHES, Blow
from pantheon_desktop.rules.checks import Check, Options
from pantheon_desktop.rules.contract import OWED_TEST
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import GAMES, load_system

RUNS = 1000
MOST_ROUNDS = 30
_OWED = Action(OWED_TEST, "", full=False)
_PLAIN = Options()


def _describe_tactics() -> str:
    """Say how everyone fights in a forecast."""
    omitted = [
        "flees",
        "heals",
        "aims",
        "prays",
        *(o for game in GAMES.values() for o in game.forecast_omits),
    ]
    sentences = (
        "Everyone attacks on every turn, with the first weapon on their sheet or their best battle skill.",
        *(game.forecast_note for game in GAMES.values() if game.forecast_note),
        "The party fights one opponent at a time, in the order listed.",
        "In games where opponents take turns, they pick a standing hero at random.",
        f"Nobody {listed(omitted, len(omitted), last='or')}.",
        f"A fight still going after {MOST_ROUNDS} rounds is a stalemate.",
    )
    return " ".join(sentences)


TACTICS = _describe_tactics()


class Forecast(Struct, frozen=True):
    """How the simulated fights ended, how long they took, and how often each hero fell."""

    runs: int
    endings: dict[str, int]  # "Victory", "Stalemate" and "Defeat"
    lengths: dict[int, int]
    falls: list[tuple[str, int]]


class _Simulation:
    def __init__(self, combatants: list[Combatant], system_id: str, house_rules: Fields, dice: Dice) -> None:
        self.combatants, self.dice = combatants, dice
        self.system = load_system(system_id, Rulebook(house_rules))
        self.system.is_forecast = True
        self.attacks = {
            key: next(a for a in self.system.actions_of(c) if a.purpose == self.system.harms_by)
            for key, c in enumerate(combatants, 1)
        }
        self.checks: dict[object, Check] = {}

    def check(self, actor: Combatant, action: Action, target: Combatant | None) -> Check:
        situation = (actor.key, action.key, target and target.key, self.system.situation(actor))
        if situation not in self.checks:
            self.checks[situation] = self.system.prepare(actor, action, target, _PLAIN)
        return self.checks[situation]

    def _act(self, referee: Referee, actor: Combatant, action: Action, opponents: list[Combatant]) -> None:
        """Take an action against the first of the opponents, or the first few if it has a save for half."""
        dice, target = self.dice, opponents[0]
        if not action.rolls:
            referee.spend_turn(actor)
            return
        outcome = self.check(actor, action, target).roll(dice)
        if save := action.save:
            caught = opponents[: AREA_CATCHES if save.halves else 1]
            referee.strike(actor, action, Blow(outcome.parts, save), {c.key: None for c in caught}, dice)
            return
        referee.play(actor, action, target, outcome)
        if actor.landed:
            damage = self.system.action(actor, actor.follow_up)
            referee.play(actor, damage, target, self.check(actor, damage, target).roll(dice))

    def _opponents(self, referee: Referee, actor: Combatant, others: list[Combatant]) -> list[Combatant]:
        """List whom the actor may harm, beginning with their choice."""
        standing = [c for c in others if not referee.is_out(c)]
        if actor.side == "party" or not standing:
            return standing
        first = self.dice.roll(len(standing)) - 1
        return standing[first:] + standing[:first]

    def play(self) -> Referee:
        referee = Referee(Fight(), self.system, self.dice)
        fight, dice = referee.fight, self.dice
        for model in self.combatants:
            referee.join(replace(model, fields=dict(model.fields), conditions=[], initiative=None), dice)
        against = {
            side: [c for c in sorted(fight.combatants, key=lambda c: c.key) if c.side != side]
            for side in ("party", "foes")
        }
        interrupters = [c for c in fight.combatants if self.system.forecast_interruption(c)]
        referee.next_turn()
        while fight.round <= MOST_ROUNDS:
            if actor := referee.owing_test():
                referee.play(actor, _OWED, None, self.check(actor, _OWED, None).roll(dice))
                continue
            if (actor := fight.find(fight.turn)) is None:
                break
            if not (opponents := self._opponents(referee, actor, against[actor.side])):
                break
            action = self.system.forecast_action(actor, opponents[0], len(opponents))
            self._act(referee, actor, action or self.attacks[actor.key], opponents)
            for other in interrupters:
                if fight.turn in (actor.key, other.key) or other is actor or referee.is_out(other):
                    continue
                action = self.system.forecast_interruption(other)
                if action and (opponents := self._opponents(referee, other, against[other.side])):
                    self._act(referee, other, action, opponents)
        return referee


def forecast(
    combatants: list[Combatant],
    system_id: str,
    house_rules: Fields,
    seed: int | None = None,
    runs: int = RUNS,
) -> Forecast:
    """Simulate a fight many times."""
    simulation = _Simulation(combatants, system_id, house_rules, RandomDice(seed))
    endings = dict.fromkeys(("Victory", "Stalemate", "Defeat"), 0)
    lengths, falls = Counter[int](), Counter[int]()
    for _ in range(runs):
        referee = simulation.play()
        if not referee.standing("party"):
            endings["Defeat"] += 1
        elif referee.standing("foes"):
            endings["Stalemate"] += 1
        else:
            endings["Victory"] += 1
        lengths[min(referee.fight.round, MOST_ROUNDS)] += 1
        falls.update(c.key for c in referee.fight.combatants if referee.is_out(c))
    heroes = [(c.name, falls[key]) for key, c in enumerate(combatants, 1) if c.side == "party"]
    return Forecast(runs, endings, dict(sorted(lengths.items())), heroes)
