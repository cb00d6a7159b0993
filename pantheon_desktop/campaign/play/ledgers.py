"""Numbers on a sheet whose every change has a reason."""

from collections.abc import Iterable

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import LARGEST_NUMBER
from pantheon_desktop.rules.contract import Advance, HeroPoints
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.sheet_numbers import SheetNumber, sheet_numbers

EXPERIENCE = "experience"  # on a creature's sheet, what it is worth
RETIREMENT_TOPIC = "fate"  # as logs store it


def balance(campaign: Campaign, record: Record, key: str) -> int:
    return int_field(read_sheet(load_sheet(record.sheet), record.fields, campaign.rules).fields, key)


def entries(campaign: Campaign, record_id: str) -> list[LogEntry]:
    return campaign.read.log.about(record_id, "ledger")


def numbers(campaign: Campaign, record: Record) -> dict[str, SheetNumber]:
    """Return all that can be awarded or spent on a sheet, by key, with its ledger fields first."""
    sheet = load_sheet(record.sheet)
    found = sheet_numbers(sheet, read_sheet(sheet, record.fields, campaign.rules).fields, campaign.divine)
    return dict(sorted(found.items(), key=lambda pair: not pair[1].field.ledger))


def change(edit: Edit, record_id: str, key: str, amount: int, reason: str) -> None:
    """Add to any number on a sheet, and log why. Nothing is spent that is not there."""
    record = edit.campaign.record(record_id)
    if not (number := numbers(edit.campaign, record).get(key)):
        raise UserError(f"{record.title} has no {Field(key).title} on their sheet.")
    field, total = number.field, (number.value or 0) + amount
    if amount < 0 and field.min is not None and total < field.min:
        raise UserError(
            f"{record.title} has {number.value or 0:,} {field.title}, so {-amount:,} cannot be taken off."
        )
    if abs(total) > LARGEST_NUMBER:
        raise UserError(f"{field.title} cannot go beyond {LARGEST_NUMBER:,}.")
    record = records.update(edit, record_id, number.changes(record.fields, total), reason)
    if not field.ledger:  # Any change to those is logged already.
        records.log_number(edit, record, field, amount, total, reason)


def award(campaign: Campaign, record_ids: list[str], key: str, amount: int, reason: str) -> None:
    """Change a number on several sheets, as one undo step with a reason."""
    if not reason.strip():
        raise UserError("Give a reason, so that the ledger still makes sense next year.")
    if not amount:
        raise UserError("Give an amount other than 0.")
    found = (numbers(campaign, campaign.record(record_id)).get(key) for record_id in record_ids)
    title = next((number.field.title for number in found if number), Field(key).title)
    with campaign.edit(f"{title} {signed(amount)}: {reason}") as edit:
        give(edit, record_ids, key, amount, reason.strip())


def give(edit: Edit, record_ids: list[str], key: str, amount: int, reason: str) -> None:
    """Add the amount to each of these records whose sheet has the number."""
    for record_id in record_ids:
        if key in numbers(edit.campaign, edit.campaign.record(record_id)):
            change(edit, record_id, key, amount, reason)


def buy(campaign: Campaign, record_id: str, advance: Advance) -> None:
    hero = campaign.record(record_id)
    system = campaign.system_for(hero)
    assert system
    funds = balance(campaign, hero, system.currency)
    if funds < advance.price:
        currency = load_sheet(hero.sheet).fields[system.currency].title
        raise UserError(f"{advance.label} costs {advance.price}, and {hero.title} has {funds} {currency}.")
    with campaign.edit(f"{hero.title}: {advance.label}") as edit:
        records.update(
            edit, record_id, advance.changes | {system.currency: funds - advance.price}, advance.label
        )


def points_left(campaign: Campaign, hero: Record, points: HeroPoints) -> int:
    """Return how many points the hero can spend, the one that retires them included."""
    return balance(campaign, hero, points.limit) - balance(campaign, hero, points.field)


def spend_points(edit: Edit, record_id: str, points: HeroPoints, reasons: Iterable[str]) -> bool:
    """Spend a point for each reason, and return whether the hero retires."""
    for reason in reasons:
        change(edit, record_id, points.field, 1, reason)
    hero = edit.campaign.record(record_id)
    if points_left(edit.campaign, hero, points) > 0:
        return False
    edit.set(record_id, {"status": "Retired"})
    text = f"{hero.title} {points.retirement}"
    edit.log(RETIREMENT_TOPIC, text, record_id, public=text if hero.shared else None)
    return True


def buy_favour(campaign: Campaign, record_id: str) -> bool:
    """Spend a point on something other than a roll, and return whether the hero retires."""
    system = campaign.system_for(campaign.record(record_id))
    assert system and system.hero_points
    points = system.hero_points
    with campaign.edit(f"{campaign.name_of(record_id)} spends {points.title}") as edit:
        return spend_points(edit, record_id, points, [points.favour_reason])
