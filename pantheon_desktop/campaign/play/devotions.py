"""The divine procedures. Each is one undo step, and returns a report for the GM.

A god is given by id, or by name if they have no record yet: the procedure then makes it.
"""

from collections.abc import Mapping
from contextlib import nullcontext

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import combat, gods, standing
from pantheon_desktop.dice.sources import Dice, thrown_by
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import CAMPAIGN_SCOPE, FIGHT_SCOPE
from pantheon_desktop.model.records import words_field
from pantheon_desktop.model.standings import (
    AMENDED,
    BROKEN,
    KEPT,
    KEPT_LATE,
    OPEN,
    StandingChanges,
    standing_with,
)
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import favour_die
from pantheon_desktop.rules.divine.ceremony import Ceremony, house_cap
from pantheon_desktop.rules.divine.procedures import SEVERITIES, Verdict


class DevotionReport(Struct):
    """What a procedure did, and the id of whoever the god's wrath falls on."""

    lines: list[str] = []
    wrath_on: str | None = None


def _names(campaign: Campaign, character_id: str, deity_id: str) -> tuple[str, str]:
    return campaign.name_of(character_id), gods.describe(campaign, deity_id).title


def has_worshipped(campaign: Campaign, character_id: str, deity_id: str) -> bool:
    return standing_with(campaign.record(character_id).fields, deity_id).worshipped_on == campaign.day


def hold_ceremony(
    campaign: Campaign,
    attendees: list[str],
    deity_id: str,
    ceremony: Ceremony,
    dice: Dice,
    thrown: Mapping[str, str] | None = None,
) -> DevotionReport:
    """Roll for each attendee, with the faces that they have `thrown` if there are any."""
    modifier, cap = ceremony.modifier(campaign.rules), house_cap(ceremony.house, campaign.rules)
    report = DevotionReport()
    with campaign.edit(f"Ceremony for {gods.describe(campaign, deity_id).title}") as edit:
        deity_id = gods.establish(edit, deity_id)
        for character in map(campaign.record, attendees):
            if has_worshipped(campaign, character.id, deity_id):
                report.lines.append(
                    f"{character.title} has already worshipped this god today, so nothing changes."
                )
                continue
            faces = (thrown or {}).get(character.id)
            with thrown_by(character.title, faces) if faces else nullcontext(dice) as own:
                verdict = procedures.worship(
                    standing.mortal(campaign, character, deity_id), modifier, cap, own
                )
            event = f"Ceremony at a {ceremony.house.lower()}, +{modifier}"
            report.lines.append(
                standing.write(edit, character.id, deity_id, event, verdict, worshipped=campaign.day)
            )
        dice.finish()
    return report


def _judge(
    edit: Edit, character_id: str, deity_id: str, event: str, pleasing: bool, extreme: bool, dice: Dice
) -> DevotionReport:
    mortal = standing.mortal(edit.campaign, edit.campaign.record(character_id), deity_id)
    verdict = procedures.act(mortal, pleasing, extreme, edit.campaign.rules, dice)
    dice.finish()
    return DevotionReport(
        [standing.write(edit, character_id, deity_id, event, verdict)],
        character_id if verdict.wrath else None,
    )


def act(
    campaign: Campaign, character_id: str, deity_id: str, pleasing: bool, extreme: bool, deed: str, dice: Dice
) -> DevotionReport:
    """Judge a deed that pleases or offends a god."""
    who, god = _names(campaign, character_id, deity_id)
    mild, strong = ("Pleasing", "Very pious") if pleasing else ("Displeasing", "Very offensive")
    kind = strong if extreme else mild
    with campaign.edit(f"{who} {'pleases' if pleasing else 'offends'} {god}") as edit:
        deity_id = gods.establish(edit, deity_id)
        event = f"{kind} act" + (f" ({deed.strip()})" if deed.strip() else "")
        return _judge(edit, character_id, deity_id, event, pleasing, extreme, dice)


def plead(campaign: Campaign, group: list[str], deity_id: str, in_domain: bool, dice: Dice) -> DevotionReport:
    """Ask a god for aid. The speaker comes first in `group`."""
    who, god = _names(campaign, group[0], deity_id)
    event = "Plea" if len(group) == 1 else f"Group plea, spoken by {who}"
    with campaign.edit(f"{who} beseeches {god}") as edit:
        deity_id = gods.establish(edit, deity_id)
        mortals = [standing.mortal(campaign, campaign.record(member), deity_id) for member in group]
        if not in_domain:
            standing.write(edit, group[0], deity_id, "Plea outside the domains", Verdict(mortals[0].value))
            return DevotionReport(
                [f"That lies outside the domains of {god}. Nothing is rolled, and nothing changes."]
            )
        verdicts = procedures.plead(mortals, campaign.rules, dice)
        dice.finish()
        aid = verdicts[0].aid
        report = DevotionReport(
            [f"{god} gives aid: it waits for the next roll." if aid else f"{god} gives no aid."]
        )
        for member, mortal, verdict in zip(group, mortals, verdicts, strict=True):
            marks = StandingChanges(pleaded=campaign.day)
            if aid and favour_die(mortal.value):
                marks["known"] = True
            again = ", again today" if mortal.pleaded_today else ""
            named = event + again + (", aided" if aid else ", unanswered")
            report.lines.append(standing.write(edit, member, deity_id, named, verdict, **marks))
            if aid:
                edit.set(member, {"aid": deity_id})
        report.wrath_on = group[0] if verdicts[0].wrath else None
        return report


def promise(
    campaign: Campaign, character_id: str, deity_id: str, pledge: str, rare: bool, repeat: bool, dice: Dice
) -> DevotionReport:
    """Make a promise, or enlarge the one that is open."""
    if not (pledge := pledge.strip()):
        raise UserError("Say what is promised.")
    who, god = _names(campaign, character_id, deity_id)
    fighting = combat.load(campaign).fighting_as(character_id)
    with campaign.edit(f"{who} makes {god} a promise", FIGHT_SCOPE if fighting else CAMPAIGN_SCOPE) as edit:
        deity_id = gods.establish(edit, deity_id)
        combat.spend_turn(edit, character_id, "spoke a promise")
        character = campaign.record(character_id)
        if current := standing.promises_to(character, deity_id, OPEN):
            event = f"Promise enlarged ({pledge})"
            standing.enlarge_promises(edit, character_id, current, pledge)
        else:
            event = f"Promise ({pledge})"
            standing.add_promise(edit, character_id, deity_id, pledge)
        if repeat:
            return _unrolled(edit, character_id, deity_id, event, "the god has heard that before")
        return _judge(edit, character_id, deity_id, event, True, rare, dice)


def _unrolled(edit: Edit, character_id: str, deity_id: str, event: str, note: str) -> DevotionReport:
    value = standing.values(edit.campaign.record(character_id)).get(deity_id)
    return DevotionReport([standing.write(edit, character_id, deity_id, event, Verdict(value, notes=[note]))])


def close_promise(campaign: Campaign, character_id: str, deity_id: str, state: str) -> DevotionReport:
    """Close a promise. KEPT or BROKEN closes the open promise, and KEPT_LATE the oldest broken one.

    AMENDED keeps the open promise, which the GM judges to be worth as much as the broken ones.
    """
    character = campaign.record(character_id)
    broken = standing.promises_to(character, deity_id, BROKEN)
    chosen = (broken if state == KEPT_LATE else standing.promises_to(character, deity_id, OPEN))[:1]
    if not chosen:
        raise UserError(
            f"{character.title} has no such promise to {gods.describe(campaign, deity_id).title}."
        )
    event = "Promise kept, making amends" if state == AMENDED else f"Promise {state.lower()}"
    with campaign.edit(f"{event}: {character.title}") as edit:
        standing.set_promise_state(edit, character_id, chosen, KEPT if state == AMENDED else state)
        if state == AMENDED:
            standing.set_promise_state(edit, character_id, broken, AMENDED)
        in_disgrace = standing.promises_to(campaign.record(character_id), deity_id, BROKEN)
        note = "every roll with this god has disadvantage" if in_disgrace else "no promise stands broken"
        return _unrolled(edit, character_id, deity_id, f"{event} ({chosen[0].pledge})", note)


def wrath(
    campaign: Campaign, character_id: str, deity_id: str, heinous: int, to_sheet: bool, dice: Dice
) -> DevotionReport:
    """Roll a god's wrath. `to_sheet` writes its harm and any lasting affliction on the character."""
    faces, row = procedures.wrath(heinous, campaign.rules, dice)
    dice.finish()
    character = campaign.record(character_id)
    severity = SEVERITIES.index(row["harm"]) if row.get("harm") in SEVERITIES else 0
    with campaign.edit(
        f"The wrath of {gods.describe(campaign, deity_id).title} on {character.title}"
    ) as edit:
        deity_id = gods.establish(edit, deity_id)
        character = campaign.record(character_id)
        if to_sheet and severity and (system := campaign.system_for(character)):
            edit.set(character_id, system.smite(character.fields, severity))
        if to_sheet and row.get("lasting") == "Yes":
            edit.set(
                character_id,
                {
                    "afflictions": list(
                        dict.fromkeys([*words_field(character.fields, "afflictions"), row["name"]])
                    )
                },
            )
        verdict = Verdict(standing.values(character).get(deity_id), faces)
        standing.write(edit, character_id, deity_id, f"Wrath ({row['name']})", verdict)
    harm = f" {SEVERITIES[severity]} harm{', now on the sheet' if to_sheet else ''}." if severity else ""
    return DevotionReport([f"{row['name']}. {row.get('text', '')}{harm} Dice: {faces[0]} {faces[1]}."])
