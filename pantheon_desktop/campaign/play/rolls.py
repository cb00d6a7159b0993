"""Rolls: loading one from a sheet or a fight, and settling it as one undo step."""

from contextlib import suppress

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import attendance, combat, roll_wording
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, MissingNumber, NotationCheck, Options, Outcome, UnreadyCheck
from pantheon_desktop.rules.contest.state import RATINGS
from pantheon_desktop.rules.contract import HeroPoints, System
from pantheon_desktop.rules.fight import Move
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.systems import DEFAULT_GAME, load_system


class SheetRoll(Struct, frozen=True):
    """A request to roll an action on a record's sheet."""

    record: str
    action: str


class FreeRoll(Struct, frozen=True):
    """A request to roll dice notation."""

    expression: str


Request = SheetRoll | Move | FreeRoll


class LoadedRoll(Struct, frozen=True):
    """A request that is ready to roll, with its check, actor and target."""

    request: Request
    options: Options
    check: Check
    system: System | None = None
    actor: Combatant | None = None
    target: Combatant | None = None
    action: Action | None = None

    @property
    def by_the_rules(self) -> bool:
        """Return whether it is the game's own roll, and not dice notation."""
        return self.action is not None and self.action.dice is None

    @property
    def title(self) -> str:
        return f"{self.actor.name}, {self.check.title}" if self.actor else self.check.title

    @property
    def hero_points(self) -> HeroPoints | None:
        """Return the points that the actor can spend on this roll, if any."""
        points = self.system.hero_points if self.system and self.own_record and self.by_the_rules else None
        return (
            points if points and self.actor and points.field in load_sheet(self.actor.sheet).fields else None
        )

    @property
    def own_record(self) -> str | None:
        """Return the id of the actor's record, if the actor is linked to it."""
        return self.actor.record if self.actor and self.actor.linked else None


def as_combatant(record: Record) -> Combatant:
    return Combatant(
        0, record.title, "party", dict(record.fields), record.id, linked=True, sheet=record.sheet
    )


def load(campaign: Campaign, request: Request, options: Options | None = None) -> LoadedRoll:
    """Prepare a roll. Unless the options say otherwise, divine aid that is waiting for the actor applies."""
    if isinstance(request, FreeRoll):
        return LoadedRoll(request, Options(), NotationCheck(request.expression, request.expression))
    if isinstance(request, SheetRoll):
        record = campaign.record(request.record)
        system, actor, target = campaign.system_for(record) or campaign.system, as_combatant(record), None
        if record.kind == "nation" and request.action in RATINGS:  # They are one game's, in any campaign.
            system = load_system(DEFAULT_GAME, campaign.rules)
        action = system.action(actor, request.action)
    else:
        referee = combat.load(campaign)
        system, actor = referee.system, combat.member(referee, request.actor)
        action = system.action(actor, request.action, request.purpose)
        target = next((c for c in referee.targets(actor, action.purpose) if c.key == request.target), None)
    options = options or Options(advantage=bool(actor.fields.get("aid")))
    try:
        check = system.prepare(actor, action, target, options)
    except MissingNumber as missing:
        check = UnreadyCheck(action.label, str(missing))
    if field := load_sheet(actor.sheet).fields.get(action.key):
        check.about = field.hint[:1].upper() + field.hint[1:]
    return LoadedRoll(request, options, check, system, actor, target, action)


def score(campaign: Campaign, record_id: str, action: str) -> int:
    """Return what someone adds to the die in a test. Raises MissingNumber if the sheet cannot say."""
    check = campaign.system.check(as_combatant(campaign.record(record_id)), action, None, Options())
    return sum(value for _, value in check.terms)


def best_placed(campaign: Campaign, action: str, system: System | None = None) -> list[Record]:
    """Return who at the table may make a test, where anyone could."""
    scores = {}
    for hero in attendance.present(campaign):
        with suppress(MissingNumber):
            scores[hero] = score(campaign, hero, action)
    return [campaign.record(hero) for hero in (system or campaign.system).best_placed(scores)]


def rivals_for_the_roll(campaign: Campaign, loaded: LoadedRoll) -> list[str]:
    """Return the names of the best placed, when a hero's test is one that others in the party might take instead."""
    request = loaded.request
    if (
        not isinstance(request, SheetRoll)
        or not loaded.by_the_rules
        or not (loaded.system and loaded.system.anyone_may_try(request.action))
    ):
        return []
    party = attendance.present(campaign)
    return (
        [hero.title for hero in best_placed(campaign, request.action, loaded.system)]
        if party[1:] and request.record in party
        else []
    )


def settle(
    campaign: Campaign,
    loaded: LoadedRoll,
    outcome: Outcome,
    spent: tuple[str, ...] = (),
    replacing: tuple[int, ...] = (),
) -> str:
    """Log the roll and apply it. `spent` has the reason for each hero point spent on it.

    `replacing` are the edits in which the same roll was settled before a point changed it.
    """
    request, label = loaded.request, f"Roll {loaded.title}"
    if spent and loaded.hero_points:
        label = f"Spend {loaded.hero_points.title} on {loaded.title}"
    if replacing and campaign.journal.position() != replacing[-1]:
        raise UserError("Something else has happened since that roll, so it is settled.")
    if not isinstance(request, Move):
        with campaign.edit(label) as edit:
            edit.take_back(replacing)
            _pay_toll(edit, loaded)
            return _log_and_charge(edit, loaded, outcome, "", spent)
    with combat.step(campaign, label, replacing) as (edit, referee):
        actor = combat.member(referee, request.actor)
        action = referee.action(actor, request.action, request.purpose)
        target = referee.fight.find(loaded.target.key) if loaded.target else None
        effect = referee.play(actor, action, target, outcome)
        # The fight writes its combatants' sheets last, so it must hand them what the roll has cost.
        if loaded.own_record:
            edit.put(campaign.record(loaded.own_record).with_fields(actor.fields))
        summary = _log_and_charge(edit, loaded, outcome, effect, spent)
        if loaded.own_record:
            actor.fields = dict(campaign.record(loaded.own_record).fields)
            referee.pass_if_out(actor)
        return summary


def _pay_toll(edit: Edit, loaded: LoadedRoll) -> None:
    if loaded.system and loaded.action and loaded.own_record:
        own = edit.campaign.record(loaded.own_record).fields
        if own.get("stock") is not True and (changes := loaded.system.toll(own, loaded.action)):
            edit.set(loaded.own_record, changes)


def _log_and_charge(
    edit: Edit, loaded: LoadedRoll, outcome: Outcome, effect: str, spent: tuple[str, ...]
) -> str:
    """Log the roll, and charge its hero points and divine aid. Return what came of it."""
    who, target = (one.name if one else "" for one in (loaded.actor, loaded.target))
    purpose = loaded.action.purpose if loaded.action else "test"
    text = roll_wording.sentence(who, target, purpose, loaded.check, outcome, effect)
    shown = {
        "check": loaded.check.title,
        "words": outcome.words,
        "tone": outcome.tone,
        "dropped": outcome.dropped,
    }
    unseen = {"unseen": True} if loaded.actor and (loaded.actor.hidden or not loaded.actor.record) else {}
    data = {"faces": outcome.faces, "result": outcome.result, **shown, **unseen}
    edit.log("roll", text, loaded.actor.record if loaded.actor else None, data=data)
    if loaded.own_record and loaded.options.advantage:
        edit.set(loaded.own_record, {"aid": None})
    if spent and (points := loaded.hero_points) and loaded.own_record:
        from pantheon_desktop.campaign.play import ledgers

        if ledgers.spend_points(edit, loaded.own_record, points, spent):
            effect = "; ".join(filter(None, (effect, points.exhausted)))
    if not effect and (told := loaded.check.told_result(outcome)) != str(outcome.result):
        return f"Got {told}"  # The number alone would not show why it missed.
    return effect[:1].upper() + effect[1:]


def log_roll(campaign: Campaign, label: str, text: str, record_id: str | None = None) -> None:
    """Log a roll that changes nothing else."""
    with campaign.edit(label) as edit:
        edit.log("roll", text, record_id)
