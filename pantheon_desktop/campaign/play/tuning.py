"""Making an encounter easier or harder: first by its numbers, and then by its lone creatures' figures."""

from msgspec import Struct

from pantheon_desktop.campaign import records, references
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record, int_field, is_id, rows_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.fight_state import Combatant

MOST_STEPS = 12  # by which a lone creature is made stronger or weaker
MOST_FOES = 60
FOLLOWERS_PER_HERO = 2  # beside a lone creature; beyond that it grows stronger itself


class Version(Struct, frozen=True):
    """An encounter as it could be."""

    foes: list[Fields]
    changes: dict[str, Fields]  # to lone creatures, by id
    combatants: list[Combatant]


def _comes_in_numbers(campaign: Campaign, row: Fields, foe: Record | None) -> bool:
    if foe is None or int_field(row, "count", 1) > 1:
        return True
    return foe.fields.get("stock") is True or campaign.system.fights_in_groups(foe.fields)


def versions(campaign: Campaign, encounter_id: str) -> list[Version]:
    """List what an encounter could be changed to, from the weakest to the strongest."""
    encounter = references.resolved(campaign, campaign.record(encounter_id))
    heroes = sum(c.side == "party" for c in combat.forecast_combatants(campaign, encounter))
    rows, game = rows_field(encounter.fields, "foes"), campaign.game.adventure_rules()
    counts, lone = dict[int, int](), list[Record]()
    for at, row in enumerate(rows):
        if row.get("who") and (count := int_field(row, "count", 1)) > 0:
            foe = campaign.record(row["who"]) if is_id(row["who"]) else None
            if _comes_in_numbers(campaign, row, foe):
                counts[at] = count
            elif foe and foe.kind == "creature" and game.has_statistics:
                lone.append(foe)
    if not counts and not lone:
        raise UserError("There is nothing here to tune. Add opponents that come in numbers, and try again.")
    now = sum(counts.values())

    def version(total: int, steps: int) -> Version:
        foes = [
            row | {"count": max(round(counts[at] * total / now), 1)} if at in counts else row
            for at, row in enumerate(rows)
        ]
        changes = {foe.id: game.stronger(foe.fields, steps, campaign.rules) for foe in lone if steps}
        combatants = combat.forecast_combatants(campaign, encounter.with_fields({"foes": foes}))
        for combatant in combatants:
            if change := changes.get(combatant.record or ""):
                combatant.fields = {k: v for k, v in (combatant.fields | change).items() if v is not None}
        return Version(foes, changes, combatants)

    most = max(now, FOLLOWERS_PER_HERO * heroes if lone else MOST_FOES) if counts else 0
    totals = [
        total for total in range(len(counts), most + 1) if total <= 16 or total % 4 == 0 or total == now
    ]
    steps = range(1, MOST_STEPS + 1) if lone else range(0)
    return [
        *(version(totals[0], -step) for step in reversed(steps)),
        *(version(total, 0) for total in totals),
        *(version(totals[-1], step) for step in steps),
    ]


def _describe(foe: Record, changes: Fields) -> str:
    fields, words = load_sheet(foe.sheet).fields, []
    for key, value in changes.items():
        if key in fields and value != foe.fields.get(key):
            title = fields[key].title
            words.append(
                {True: title, None: f"not {title}"}[value] if type(value) is not int else f"{title} {value}"
            )
    return f"{foe.title}’s own sheet now has: {listed(words)}." if words else ""


def apply(campaign: Campaign, encounter_id: str, version: Version, wanted: str) -> str:
    """Change an encounter to one of its versions, as one undo step. Say what changed on other sheets."""
    notes = []
    with campaign.edit(f"Make {campaign.name_of(encounter_id)} {wanted.lower()}") as edit:
        records.update(edit, encounter_id, {"foes": version.foes})
        for foe_id, changes in version.changes.items():
            notes.append(_describe(campaign.record(foe_id), changes))
            records.update(edit, foe_id, changes)
    return " ".join(filter(None, notes))
