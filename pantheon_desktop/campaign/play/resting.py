"""Recovering from harm, for the party and for everyone else."""

from collections.abc import Iterator

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.uses import refreshed

MOST_NIGHTS = 1000  # by then nothing is left for sleep to mend


def _hurt(campaign: Campaign) -> Iterator[Record]:
    """Yield the living whose sheets hold any of the values that a fight changes."""
    for kind, sheet_id in campaign.read.kinds_and_sheets():
        sheet = load_sheet(sheet_id)
        keys = [key for key, field in sheet.fields.items() if field.pencil or field in sheet.running_out]
        if keys and kind in ("character", "creature"):
            for record in campaign.read.with_any(kind, sheet_id, keys):
                # No fight marks a stock creature's sheet, so what stands there is the GM's design.
                if record.fields.get("status") != "Dead" and record.fields.get("stock") is not True:
                    yield record


def _rest(edit: Edit, record: Record, nights: int, long: bool = False) -> bool:
    """Rest someone, and return whether it did them any good."""
    system, rested = edit.campaign.system_for(record), record
    if system and system.recovers(record.fields, record.kind):
        for _ in range(min(nights, MOST_NIGHTS)):
            before, rested = rested, rested.with_fields(system.rest(rested.fields, long))
            if rested == before:
                break
    if nights:
        rested = rested.with_fields(refreshed(load_sheet(record.sheet), rested.fields, "long rest"))
    if rested == record:
        return False
    edit.set(record.id, dict.fromkeys(record.fields) | rested.fields)
    return True


def pass_nights(edit: Edit, nights: int, party_sleeps: bool) -> None:
    """Give everyone that many nights' sleep. Only the party ever goes without."""
    sleepers = [record for record in _hurt(edit.campaign) if party_sleeps or record.shelf != "party"]
    if better := [record.title for record in sleepers if _rest(edit, record, nights)]:
        edit.log("rest", f"Better for {counted(nights, 'night')} of sleep: {listed(better)}")


def stay_awake(edit: Edit) -> None:
    """Charge the party for a night without sleep."""
    for hero in edit.campaign.read.records(["party"]):
        if (system := edit.campaign.system_for(hero)) and (changes := system.go_without_sleep(hero.fields)):
            edit.set(hero.id, changes)


def take_short_rest(campaign: Campaign) -> list[str]:
    """Bring back the party's uses that need no more than a short rest, and return who gained by it."""
    better = []
    with campaign.edit("Take a short rest") as edit:
        for hero in campaign.read.records(["party"]):
            if changes := refreshed(load_sheet(hero.sheet), hero.fields, "short rest"):
                edit.set(hero.id, changes)
                better.append(hero.title)
        edit.log("rest", "The party takes a short rest")
    return better


def nurse(edit: Edit, record: Record) -> bool:
    """Give someone long care, and return whether it did them any good."""
    return _rest(edit, record, 1, long=True)


def nurse_party(campaign: Campaign) -> None:
    with campaign.edit("Nurse the party back to health") as edit:
        for hero in campaign.read.records(["party"]):
            nurse(edit, hero)
        edit.log("rest", "The party is nursed back to health")
