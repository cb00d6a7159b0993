"""The fight in the dock. It is a record, so it survives quitting and every step can be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from pantheon_desktop.campaign import references
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import FIGHT_SCOPE
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.model.records import Fields, Record, int_field, is_id, rows_field
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight, Side
from pantheon_desktop.rules.uses import refreshed

MAX_COMBATANTS = 200


def load(campaign: Campaign) -> Referee:
    """Return a referee for the stored fight, with linked combatants read from their sheets."""
    stored = campaign.read.get(FIGHT_ID)
    fields = stored.fields if stored else {}
    try:
        combatants = [fields[f"combatant {key}"] for key in fields.get("order", ())]
        fight = msgspec.convert({**fields, "combatants": combatants}, Fight)
    except (msgspec.ValidationError, KeyError, TypeError):  # A spoilt fight must not keep the campaign shut.
        fight = Fight()
    for combatant in fight.combatants:
        if combatant.linked and (record := campaign.read.get(combatant.record or "")):
            combatant.name, combatant.fields, combatant.sheet = (
                record.title,
                dict(record.fields),
                record.sheet,
            )
            combatant.gone |= record.trashed
    return Referee(fight, campaign.system)


def _save(edit: Edit, fight: Fight) -> None:
    """Store the fight. Each combatant is a field of its own, so that the journal holds only those who changed."""
    fields: Fields = msgspec.to_builtins(msgspec.structs.replace(fight, combatants=[]))
    fields["order"] = [combatant.key for combatant in fight.combatants]
    for combatant in fight.combatants:
        record = edit.campaign.read.get(combatant.record or "") if combatant.linked else None
        if record and record.fields != combatant.fields:
            edit.put(msgspec.structs.replace(record, fields=dict(combatant.fields)))
        kept = msgspec.structs.replace(combatant, fields={}) if combatant.linked else combatant
        fields[f"combatant {combatant.key}"] = msgspec.to_builtins(kept)
    edit.put(Record(FIGHT_ID, FIGHT_ID, FIGHT_ID, fields=fields))


@contextmanager
def step(campaign: Campaign, label: str, replacing: tuple[int, ...] = ()) -> Iterator[tuple[Edit, Referee]]:
    """Open one undo step in the fight's scope. Harm to a linked combatant is written to its sheet."""
    with campaign.edit(label, FIGHT_SCOPE) as edit:
        edit.take_back(replacing)
        referee = load(campaign)
        counts = [(combatant, combatant.count) for combatant in referee.fight.combatants]
        yield edit, referee
        for combatant, before in counts:
            combatant.lost += max(before - combatant.count, 0)
        for note in referee.notes:
            edit.log("fight", note)
        _save(edit, referee.fight)


def member(referee: Referee, key: int) -> Combatant:
    """Return the combatant with this key, or raise a UserError if they have left."""
    if combatant := referee.fight.find(key):
        return combatant
    raise UserError("That combatant has left the fight.")


def _add_combatants(referee: Referee, model: Combatant, count: int, dice: Dice) -> None:
    """Add combatants like `model`.

    Minor opponents come as one group. Others come singly, and are numbered if their name is taken.
    """
    fight = referee.fight
    grouped = model.side == "foes" and referee.system.fights_in_groups(model.fields)
    if len(fight.combatants) + (1 if grouped else count) > MAX_COMBATANTS:
        raise UserError(f"A fight holds at most {MAX_COMBATANTS} combatants.")
    for _ in range(1 if grouped else count):
        taken = {other.name for other in fight.combatants}
        first = 2 if model.name in taken else 1
        numbered = (f"{model.name} {number}" for number in range(first, MAX_COMBATANTS + 2))
        alone = model.linked or (model.name not in taken and (grouped or count == 1))
        name = model.name if alone else next(name for name in numbered if name not in taken)
        own = {"fields": dict(model.fields), "conditions": [], "count": count if grouped else 1}
        referee.join(msgspec.structs.replace(model, name=name, **own), dice)


def _fresh_fields(referee: Referee, record: Record) -> Fields:
    """Return the fields for one of many, who does not bear the wounds of another of their kind.

    No fight marks a stock creature's sheet, so harm that stands there is the GM's design, unless it is fatal.
    """
    system = referee.system
    if record.fields.get("stock") is True and not system.is_out(
        Combatant(0, record.title, "foes", record.fields, sheet=record.sheet)
    ):
        return dict(record.fields)
    uses = refreshed(load_sheet(record.sheet), record.fields, "long rest")
    return dict(record.with_fields(system.rest(record.fields, long=True) | uses).fields)


def join_record(
    referee: Referee,
    record: Record,
    dice: Dice,
    count: int = 1,
    hidden: bool = False,
    side: Side | None = None,
) -> None:
    """Add a character or creature to the referee's fight, without saving it."""
    if record.kind not in ("character", "creature"):
        raise UserError(f"Only characters and creatures can fight, and {record.title} is neither.")
    present = any(c.linked and c.record == record.id for c in referee.fight.combatants)
    side = side or ("party" if record.shelf in ("party", "former") else "foes")
    many = count > 1 or record.fields.get("stock") is True or referee.system.fights_in_groups(record.fields)
    if present and not many:
        raise UserError(f"{record.title} is already in the fight.")
    fields = _fresh_fields(referee, record) if many else dict(record.fields)
    model = Combatant(0, record.title, side, fields, record.id, linked=not many, hidden=hidden)
    model.sheet = record.sheet
    _add_combatants(referee, model, count, dice)


def join_party(campaign: Campaign, referee: Referee, dice: Dice) -> None:
    """Add the heroes who are present and not yet fighting, without saving the fight."""
    from pantheon_desktop.campaign.play import attendance

    present = {combatant.record for combatant in referee.fight.combatants}
    for hero in map(campaign.record, attendance.present(campaign)):
        if hero.id not in present:
            join_record(referee, hero, dice)


def add_party(campaign: Campaign, dice: Dice) -> None:
    if not campaign.read.count("party"):
        raise UserError("There is no party yet. A hero joins it once their sheet names a player.")
    with step(campaign, "Add the party to the fight") as (_, referee):
        join_party(campaign, referee, dice)


def add_record(
    campaign: Campaign,
    record_id: str,
    dice: Dice,
    count: int = 1,
    hidden: bool = False,
    side: Side | None = None,
) -> None:
    record = campaign.record(record_id)
    with step(campaign, f"Add {record.title} to the fight") as (_, referee):
        join_record(referee, record, dice, count, hidden, side)


def _stranger(sheet: Sheet, name: str, side: Side, fields: Fields) -> Combatant:
    """Make a combatant who has no record. They need the sheet only if attacks are judged by it."""
    return Combatant(0, name, side, sheet.defaults() | fields, sheet=sheet.id if sheet.defence else "")


def add_without_record(
    campaign: Campaign,
    name: str,
    fields: Fields,
    dice: Dice,
    count: int = 1,
    hidden: bool = False,
    side: Side = "foes",
) -> None:
    """Add someone made up on the spot, who has no sheet."""
    model = _stranger(campaign.sheet_for("character" if side == "party" else "creature"), name, side, fields)
    model.hidden = hidden
    with step(campaign, f"Add {name} to the fight") as (_, referee):
        _add_combatants(referee, model, count, dice)


def join_encounter(campaign: Campaign, referee: Referee, encounter: Record, dice: Dice) -> None:
    """Bring the party and the encounter's opponents into a fight."""
    fight = referee.fight
    if encounter.id in fight.encounters:
        raise UserError(f"{encounter.title} is already in the fight. End that fight to start it afresh.")
    fight.encounters.append(encounter.id)
    fight.name = fight.name or encounter.title
    join_party(campaign, referee, dice)
    for row in rows_field(references.resolved(campaign, encounter).fields, "foes"):
        who, count, hidden = row.get("who"), int_field(row, "count", 1), row.get("hidden") is True
        if not who or count < 1:
            continue
        if not is_id(who):
            model = _stranger(campaign.sheet_for("creature"), str(who), "foes", {})
            model.stand_in, model.hidden = True, hidden
            _add_combatants(referee, model, count, dice)
        elif not campaign.read.summary(who):
            raise UserError(
                f"An opponent in {encounter.title} is in the trash. Restore it, or remove its row."
            )
        elif count > 1 or not any(c.linked and c.record == who for c in fight.combatants):
            join_record(referee, campaign.record(who), dice, count, hidden, "foes")


def start_encounter(campaign: Campaign, encounter_id: str, dice: Dice) -> None:
    encounter = campaign.record(encounter_id)
    with step(campaign, f"Start {encounter.title}") as (edit, referee):
        join_encounter(campaign, referee, encounter, dice)
        if not referee.fight.round and all(
            c.initiative is not None or not referee.system.has_initiative for c in referee.fight.combatants
        ):
            referee.next_turn()
        edit.log("fight", f"{encounter.title} begins", encounter.id)


def next_turn(campaign: Campaign) -> None:
    with step(campaign, "Next turn") as (_, referee):
        if owing := referee.owing_test():
            owing.tests_owed = 0  # The GM has waved the test through.
        referee.next_turn()


def harm(campaign: Campaign, key: int, harm_key: str, amount: int = 1) -> None:
    referee = load(campaign)
    combatant = member(referee, key)
    label = next(option.label for option in referee.system.harms(combatant) if option.key == harm_key)
    with step(campaign, f"{label}: {combatant.name}") as (edit, referee):
        combatant = member(referee, key)
        edit.log("fight", referee.system.harm(combatant, harm_key, amount), combatant.record)
        referee.pass_if_out(combatant)


def change(campaign: Campaign, key: int, label: str, apply: Callable[[Referee, Combatant], object]) -> None:
    """Call `apply` on a combatant, as one undo step."""
    with step(campaign, f"{label}: {member(load(campaign), key).name}") as (_, referee):
        apply(referee, member(referee, key))


def add_condition(campaign: Campaign, key: int, name: str, turns: int | None) -> None:
    with step(campaign, f"{name}: {member(load(campaign), key).name}") as (edit, referee):
        combatant = member(referee, key)
        referee.fight.add_condition(combatant, name, turns)
        if combatant.has_defence:
            lasting = f", for {counted(turns, 'turn')}" if turns else ""
            edit.log("fight", f"{combatant.name} became “{name}”{lasting}", combatant.record)


def perform(campaign: Campaign, key: int, action_key: str) -> None:
    """Perform an action that needs no roll."""
    referee = load(campaign)
    actor = member(referee, key)
    action = referee.action(actor, action_key)
    with step(campaign, f"{action.label}: {actor.name}") as (edit, referee):
        edit.log("fight", referee.play(member(referee, key), action, None, None), actor.record)


def spend_turn(edit: Edit, record_id: str, deed: str) -> None:
    """If they are fighting, give their turn to a deed that takes a full round."""
    referee = load(edit.campaign)
    if actor := referee.fighting_as(record_id):
        referee.spend_turn(actor)
        edit.log("fight", f"{actor.name} {deed}, which took the turn", record_id)
        _save(edit, referee.fight)


def forecast_combatants(campaign: Campaign, encounter: Record) -> list[Combatant]:
    """Return the party as it is now and an encounter's opponents, in the order listed, for a forecast."""
    referee = Referee(Fight(), campaign.system)
    join_encounter(campaign, referee, encounter, RandomDice())
    if not (referee.standing("party") and referee.standing("foes")):
        raise UserError("A forecast needs a party and at least one opponent, all on their feet.")
    for combatant in referee.fight.combatants:
        if missing := referee.system.missing(combatant):
            raise UserError(
                f"{combatant.name} has no {listed(missing, last='or')}, so the fight cannot be played out. "
                "Fill in the sheet, and try again."
            )
    return sorted(referee.fight.combatants, key=lambda combatant: combatant.key)
