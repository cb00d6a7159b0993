"""Making, changing and finding records."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.sharing import hide_marks
from pantheon_desktop.markup.links import WIKILINK
from pantheon_desktop.model.clocks import REACHED, counting_milestones
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import (
    UNCLAIMED,
    Fields,
    Record,
    RecordSummary,
    int_field,
    is_id,
    new_id,
    rows_field,
)
from pantheon_desktop.model.sheets import Field, Sheet, load_sheet
from pantheon_desktop.model.text import counted, fold, listed, name_key, signed
from pantheon_desktop.model.values import parse_value, secret_fields
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.store import references

MAX_NAME = 500
MAX_BODY = 5_000_000


def _clean_name(name: str) -> str:
    if len(name) > MAX_NAME:
        raise UserError(f"A name has at most {MAX_NAME} characters.")
    return " ".join(name.split())


def _check_body(body: str) -> str:
    if len(body) > MAX_BODY:
        raise UserError(f"A record's text has at most {MAX_BODY:,} characters. Split it into several notes.")
    return body


def _only(entries: list[RecordSummary], name: str) -> RecordSummary | None:
    if len(entries) > 1:
        options = ", ".join(f"{entry.id} ({entry.kind})" for entry in entries)
        raise UserError(f"{len(entries)} records are called “{name}”. Choose one by its id: {options}")
    return entries[0] if entries else None


def find(campaign: Campaign, name: str) -> Record:
    """Find a record by id, name or alias, or raise a UserError that suggests near names."""
    entry = (campaign.read.summary(name) if is_id(name) else None) or _only(campaign.read.named(name), name)
    if entry is None:
        near = [entry.title for entry in campaign.read.search.names(name, limit=3)] if name.strip() else []
        raise UserError(
            f"Nothing is called “{name}”." + (f" Did you mean {listed(near, last='or')}?" if near else "")
        )
    return campaign.record(entry.id)


def parse_field(campaign: Campaign, field: Field, text: str, shared: bool = False) -> Any:
    """Parse a typed value. On a `shared` record an alias stays as typed, or players would read who is behind it."""

    def find_reference(field: Field, name: str) -> str | None:
        name = name.removeprefix("[[").removesuffix("]]")
        entry = _only(references.candidates(campaign.read, name, field.kinds), name)
        return entry.id if entry and (not shared or name_key(entry.name) == name_key(name)) else None

    def read_date(text: str) -> str:
        from pantheon_desktop.rules.dates import parse_date

        return campaign.calendar.show(parse_date(campaign.calendar, text, campaign.today.year))

    return parse_value(field, text, campaign.rules.choices, find_reference, read_date)


def starting_fields(campaign: Campaign, sheet: Sheet, kind: str, given: Fields) -> Fields:
    system = campaign.system_for(sheet)
    own = system.starting_fields(kind) | system.follow(given, campaign.read) if system else {}
    return sheet.defaults() | own | given


def create(
    edit: Edit, kind: str, name: str, fields: Fields | None = None, body: str = "", **parts: Any
) -> Record:
    """Create a record with its sheet's starting values. A party member starts shared."""
    sheet = edit.campaign.sheet_for(kind)
    record = Record(new_id(), kind, sheet.id, _clean_name(name), body=_check_body(body))
    record = record.with_fields(starting_fields(edit.campaign, sheet, kind, fields or {}))
    return edit.put(hide_marks(edit, replace(record, **{"shared": record.shelf == "party", **parts})))


def add(campaign: Campaign, shelf_id: str, name: str = "", parent: str | None = None) -> Record:
    """Add a record to a shelf, as an undo step of its own."""
    shelf = campaign.shelves[shelf_id]
    fields = {"player": UNCLAIMED} if shelf_id in ("party", "former") else {}
    with campaign.edit(f"Add {name or 'new ' + shelf.singular}") as edit:
        return create(edit, shelf.kind, name, fields, parent=parent)


def update(
    edit: Edit,
    record_id: str,
    fields: Fields | None = None,
    reason: str = "Set by hand",
    typed: bool = False,
    **parts: Any,
) -> Record:
    """Change some fields, and any of the record's own parts: name, body, tags, parent and so on.

    Marks such as "GM Notes" become secrets if this shares the record, or if the GM `typed` them into a shared one.
    """
    campaign, fields = edit.campaign, fields or {}
    record = campaign.record(record_id)
    if "name" in parts:
        parts["name"] = _clean_name(parts["name"])
    if "body" in parts:
        _check_body(parts["body"])
    if parts.get("parent") and record_id in ancestry(campaign, parts["parent"]):
        raise UserError(f"{record.title} cannot go inside itself.")
    if system := campaign.system_for(record):
        changed = {key: value for key, value in fields.items() if value != record.fields.get(key)}
        fields = system.follow(changed, campaign.read) | fields
    if record.kind == "draft":
        from pantheon_desktop.rules.systems import load_creator

        fields = load_creator(campaign.system_id, campaign.rules, campaign.settings.fields).tidied(fields)
    updated = replace(record, **parts).with_fields(fields)
    if REACHED in fields:
        updated = updated.with_fields(counting_milestones(updated.fields))
    updated = edit.put(hide_marks(edit, updated, record) if typed or not record.shared else updated)
    _log_changes(edit, record, updated, reason)
    if record.kind == "deity" and any(key in fields for game in GAMES.values() for key in game.lent_by_gods):
        _update_followers(edit, updated)
    if record.kind == "nation":
        from pantheon_desktop.campaign.capitals import move_castle  # The start needs no maps.

        move_castle(edit, record, updated)
    return updated


def log_number(edit: Edit, record: Record, field: Field, change: int, total: int, reason: str) -> None:
    """Add a row to a record's ledger. Players get the change, without the reason, if they can see the number."""
    entry = {"field": field.key, "title": field.title, "change": change, "reason": reason, "total": total}
    text = f"{record.title}: {field.title} {signed(change)}"
    is_open = record.shared and not field.gm_only and field.key not in secret_fields(record.fields)
    edit.log("ledger", f"{text}. {reason}", record.id, data=entry, public=text if is_open else None)


def _revealed(record: Record) -> dict[str, str]:
    """Return what players have of a record, in their words and in the GM's: itself if shared, and the rumours heard."""
    known = {f"They learned of {record.title}": ""} if record.shared and record.kind != "session" else {}
    for key in record.fields:
        for row in rows_field(record.fields, key):
            if row.get("heard") and row.get("name"):
                known[f"They heard: {row['name']}"] = (
                    f" ({str(row['truth']).lower()})" if row.get("truth") else ""
                )
    return known


def _log_changes(edit: Edit, old: Record, new: Record, reason: str) -> None:
    campaign = edit.campaign
    for key, field in load_sheet(old.sheet).fields.items():
        if field.ledger and (change := int_field(new.fields, key) - int_field(old.fields, key)):
            log_number(edit, new, field, change, int_field(new.fields, key), reason)
    before, after = _revealed(replace(old, name=new.name)), _revealed(new)
    for words in (words for words in after if words not in before):
        if campaign.session_id or old.shared == new.shared:  # Sharing between game sessions is only prep.
            edit.log("reveal", words + after[words], new.id, public=words)
    # A slip that is taken back must not stay in the players' recap.
    if taken_back := before.keys() - after.keys():
        # A link in a rumour follows a rename, and the log keeps the old name.
        kept = {WIKILINK.sub("", words) for words in after}
        for earlier in campaign.read.log.about(new.id, "reveal"):
            logged = earlier.data.get("public")
            is_gone = logged and (logged in taken_back or WIKILINK.sub("", logged) not in kept)
            if is_gone and earlier.session == campaign.session_id:
                edit.rewrite_log(replace(earlier, text=""))


def _update_followers(edit: Edit, god: Record) -> None:
    campaign = edit.campaign
    for entry in campaign.read.backlinks(god):
        hero = campaign.record(entry.id)
        system = campaign.system_for(hero)
        if system and hero.fields.get(system.god_followed) == god.id:
            edit.set(hero.id, system.follow({system.god_followed: god.id}, campaign.read))


def ancestry(campaign: Campaign, record_id: str | None) -> list[str]:
    """Return the ids of the record, its parent, and so on upward."""
    line: list[str] = []
    while record_id and record_id not in line and (record := campaign.read.get(record_id)):
        line.append(record_id)
        record_id = record.parent
    return line


def shareable(chosen: Sequence[Record]) -> list[Record]:
    """Return those that sharing them together shares. One that is tagged as the GM's must be chosen alone."""
    from pantheon_desktop.markup.foreign.words import secret_tag

    return [r for r in chosen if len(chosen) == 1 or r.shared or not secret_tag(r.tags)]


def change_all(campaign: Campaign, verb: str, ids: list[str], **parts: Any) -> None:
    if parts.get("shared"):
        ids = [record.id for record in shareable([*map(campaign.record, ids)])]
    what = campaign.record(ids[0]).title if len(ids) == 1 else counted(len(ids), "record")
    with campaign.edit(f"{verb} {what}") as edit:
        for record_id in ids:
            update(edit, record_id, **parts)


def tag_all(campaign: Campaign, ids: list[str], tags: list[str], wanted: bool) -> None:
    folded = {fold(tag) for tag in tags}
    with campaign.edit(f"{'Tag' if wanted else 'Untag'} {counted(len(ids), 'record')}") as edit:
        for record in map(campaign.record, ids):
            others = tuple(tag for tag in record.tags if fold(tag) not in folded)
            update(edit, record.id, tags=(*others, *tags) if wanted else others)


def reset_play_state(record: Record) -> Record:
    """Return the record as it would be before anyone had met it: unshared, unhurt, and with nothing ticked off."""
    changes: Fields = {}
    for key, field in load_sheet(record.sheet).fields.items():
        ticks = {column.key for column in field.columns if column.progress}
        if field.locked or field.pencil or field.progress:
            changes[key] = None
        elif ticks and (table := rows_field(record.fields, key)):
            changes[key] = [{name: cell for name, cell in row.items() if name not in ticks} for row in table]
    return replace(record.with_fields(changes), shared=False, trashed=False)


def duplicate(campaign: Campaign, record_id: str) -> Record:
    from pantheon_desktop.campaign import relations

    original = campaign.record(record_id)
    with campaign.edit(f"Duplicate {original.title}") as edit:
        copy = edit.put(
            replace(reset_play_state(original), id=new_id(), name=f"{original.title} (copy)", aliases=())
        )
        relations.copy_mutual(edit, original.id, copy.id)
        return campaign.record(copy.id)
