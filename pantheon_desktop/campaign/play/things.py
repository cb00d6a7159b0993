"""Who has what: items, gear and silver, and the party's own purse and pack."""

import re

from msgspec import Struct

from pantheon_desktop.audience.player_filter import is_public
from pantheon_desktop.campaign import records, references
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import ledgers
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.belongings import COINS, GEAR, HOLDER, KNOWN_HOLDER, SILVER, holds_openly
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.records import Fields, Record, is_id, rows_field
from pantheon_desktop.model.sheets import PARTY_TYPE, Sheet, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, secret_fields

TOPIC = "thing"  # of the log's rows
PARTY = "party"  # stands for the party's id, since its record is made on first use
PARTY_NAME = "The party"


class Thing(Struct, frozen=True):
    """An item, or else a line of someone's gear."""

    title: str
    is_hidden: bool
    item: str | None = None
    owner: str | None = None  # of the gear
    row: int = 0


def party(campaign: Campaign) -> Record | None:
    """Return the faction that keeps the common purse and pack, if there is one yet."""
    found = campaign.read.having([FACTION], "type", PARTY_TYPE)
    return campaign.record(found[0]) if found else None


def holder_id(edit: Edit, wanted: str) -> str:
    """Return the id as it is or, for `PARTY`, the party's, whose record is made if need be."""
    if wanted != PARTY:
        return wanted
    made = party(edit.campaign) or records.create(
        edit, FACTION, PARTY_NAME, {"type": PARTY_TYPE}, shared=True
    )
    return made.id


def held_by(campaign: Campaign, holder: str) -> list[Record]:
    """List the items that someone really has, hidden ones included."""
    return campaign.read.referring("item", HOLDER, holder)


def known_with(campaign: Campaign, holder: str) -> list[Record]:
    """List the shared items that the players believe someone to have."""
    return [item for item in campaign.read.referring("item", KNOWN_HOLDER, holder) if is_known(item, holder)]


def is_known(item: Record, holder: str) -> bool:
    return (
        is_public(item)
        and item.fields.get(KNOWN_HOLDER) == holder
        and KNOWN_HOLDER not in secret_fields(item.fields)
    )


def as_thing(item: Record) -> Thing:
    return Thing(item.title, not item.shared, item.id)


def belongings(campaign: Campaign, owner: Record) -> list[Thing]:
    """List someone's items, and then their gear."""
    gear = (
        Thing(plain_words(str(row["name"])), bool(row.get(SECRET_ROW)), None, owner.id, at)
        for at, row in enumerate(rows_field(owner.fields, GEAR))
        if row.get("name")
    )
    return [*map(as_thing, held_by(campaign, owner.id)), *gear]


def at_hand(campaign: Campaign, scene: Record | None) -> list[Record]:
    """List the items and the holders in a scene, its foes included, and then the party and its heroes."""
    wanted: list[object] = []
    if scene:
        fields = references.resolved(campaign, scene).fields
        fight = campaign.read.get(str(fields.get("encounter")))
        foes = rows_field(references.resolved(campaign, fight).fields, "foes") if fight else []
        wanted += [*(row.get("who") for row in (*rows_field(fields, "cast"), *foes)), fields.get("place")]
    wanted += [common.id] if (common := party(campaign)) else []
    wanted += [hero.id for hero in campaign.read.summaries(["party"])]
    found = map(campaign.read.get, dict.fromkeys(filter(is_id, wanted)))
    return [record for record in found if record and not record.trashed]


def _log(
    edit: Edit, title: str, is_secret: bool, old: Record | None, new: Record | None, item: str | None
) -> None:
    def words(what: str, giver: str, taker: str) -> str:
        if taker:
            return f"{taker} gets {what}" + (f" from {giver}" if giver else "")
        return f"{giver} parts with {what}"

    if not (subject := new or old):
        return
    giver, taker = (public_text(who.title) if who and is_public(who) else "" for who in (old, new))
    if old and not holds_openly(old):
        giver = ""  # Who really had it is the GM's secret.
    is_seen = not is_secret and bool(taker and new and holds_openly(new))
    edit.log(
        TOPIC,
        words(title, old.title if old else "", new.title if new else ""),
        item or subject.id,
        subject.id if item else None,
        public=words(public_text(title), giver, taker) if is_seen else None,
    )


def hand_over(edit: Edit, item_id: str, to: str | None) -> None:
    """Put an item into someone's hands, or nobody's. Players know that a hero has it, once it is shared."""
    read, item = edit.campaign.read, edit.campaign.record(item_id)
    new = edit.campaign.record(holder_id(edit, to)) if to else None
    before = item.fields.get(HOLDER)
    if before == (new.id if new else None):
        raise UserError(f"{new.title if new else 'Nobody'} has {item.title} already.")
    old = read.get(before) if is_id(before) else None
    known = new.id if new and holds_openly(new) else None
    item = records.update(edit, item_id, {HOLDER: new.id if new else None, KNOWN_HOLDER: known})
    _log(edit, item.title, not (new and is_known(item, new.id)), old, new, item_id)


def _gains_gear(edit: Edit, to: str, row: Fields, old: Record | None) -> None:
    new = edit.campaign.record(holder_id(edit, to))
    field = load_sheet(new.sheet).fields.get(GEAR)
    if field is None or field.type != "table":
        raise UserError(f"{new.title} has no list of gear. Make this an item, and anyone can hold it.")
    records.update(edit, new.id, {GEAR: [*rows_field(new.fields, GEAR), row]}, typed=True)
    stored = rows_field(edit.campaign.record(new.id).fields, GEAR)[-1]
    is_secret = bool(stored.get(SECRET_ROW)) or field.gm_only or GEAR in secret_fields(new.fields)
    words = re.sub(r"^An?(?= [a-z])", lambda article: article[0].lower(), plain_words(str(stored["name"])))
    _log(edit, words, is_secret, old, new, None)


def add_gear(edit: Edit, to: str, name: str) -> None:
    """Add a line to someone's gear."""
    _gains_gear(edit, to, {"name": name.strip()}, None)


def give(edit: Edit, thing: Thing, to: str | None) -> None:
    """Hand over an item or a line of gear. Gear that goes to nobody is struck out."""
    if thing.item or not thing.owner:
        hand_over(edit, thing.item or "", to)
        return
    old = edit.campaign.record(thing.owner)
    if to and holder_id(edit, to) == old.id:
        raise UserError(f"{old.title} has {thing.title} already.")
    rows = rows_field(old.fields, GEAR)
    row = rows.pop(thing.row)
    records.update(edit, old.id, {GEAR: rows or None})
    if to:
        _gains_gear(edit, to, row, old)
    else:
        _log(edit, thing.title, True, old, None, None)


def coin_key(sheet: Sheet) -> str:
    """Return the key of the number that is this sheet's money."""
    return next((key for key in COINS if key in sheet.fields and sheet.fields[key].type == "number"), SILVER)


def coin_name(campaign: Campaign) -> str:
    """Return what the heroes' sheets call their money, in which the party's purse is counted too."""
    sheet = campaign.sheet_for("character")
    return field.title if (field := sheet.fields.get(coin_key(sheet))) else "Money"


def add_silver(edit: Edit, to: str, amount: int, reason: str) -> None:
    """Add to someone's money, or with a negative amount spend it."""
    owner = edit.campaign.record(holder_id(edit, to))
    ledgers.change(edit, owner.id, coin_key(load_sheet(owner.sheet)), amount, reason)


def pay(edit: Edit, payer: str, payee: str, amount: int) -> None:
    """Move silver from one purse to another."""
    old, new = (edit.campaign.record(holder_id(edit, who)) for who in (payer, payee))
    if old.id == new.id:
        raise UserError(f"{old.title} has that money already.")
    add_silver(edit, old.id, -amount, f"To {new.title}")
    add_silver(edit, new.id, amount, f"From {old.title}")


def share_out(edit: Edit, hero_ids: list[str]) -> None:
    """Divide the party's purse evenly. What is left over stays in it."""
    purse = edit.campaign.record(holder_id(edit, PARTY))
    funds = ledgers.balance(edit.campaign, purse, SILVER)
    if not hero_ids or (each := funds // len(hero_ids)) < 1:
        raise UserError(f"The purse holds {funds:,}, which is too little to share out.")
    add_silver(edit, purse.id, -each * len(hero_ids), "Shared out")
    for hero_id in hero_ids:
        add_silver(edit, hero_id, each, "A share of the purse")
