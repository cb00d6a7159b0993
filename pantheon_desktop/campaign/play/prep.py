"""What a game session's prep still holds, and the pages that it calls for."""

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.markup.links import find_links, plain_words
from pantheon_desktop.model.records import Fields, Record, is_id, rows_field
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import references

FINISHED = "Finished"  # an adventure's progress


def page(campaign: Campaign, row: Fields) -> Record | None:
    """Return the record in a row's Page column; failing that, the one whose name is all of its words."""
    wanted = str(row.get("record") or plain_words(str(row.get("name", ""))))
    if not is_id(wanted) and len(named := references.candidates(campaign.read, wanted, ())) == 1:
        wanted = named[0].id
    return campaign.record(wanted) if is_id(wanted) and campaign.read.summary(wanted) else None


def pages(campaign: Campaign, row: Fields) -> list[Record]:
    """List the row's page, and those that its words link to."""
    linked = (campaign.read.resolve(link) for link in find_links(str(row.get("name", ""))))
    found = [page(campaign, row), *(campaign.record(entry.id) for entry in linked if entry)]
    return list({record.id: record for record in found if record}.values())


def is_finished(campaign: Campaign, record: Record) -> bool:
    """Return whether it is a finished adventure, a scene of one, or an encounter that only those use."""
    if record.kind == "adventure":
        return record.fields.get("progress") == FINISHED
    if record.kind not in ("scene", "encounter"):
        return False
    parent = campaign.read.get(record.parent or "")
    owners = [parent] if parent and parent.kind == "adventure" else []
    if record.kind == "encounter":
        if parent and parent.kind == "scene":
            owners.append(parent)
        owners += campaign.read.referring("scene", "encounter", record.id)
    return bool(owners) and all(is_finished(campaign, owner) for owner in owners)


def _is_over(campaign: Campaign, row: Fields) -> bool:
    """Return whether play has overtaken a row.

    A row ends with the adventure that is its Page. Words that only link to one may still be to do.
    """
    named, own = pages(campaign, row), page(campaign, row)
    if own and own.kind == "adventure":
        return is_finished(campaign, own)
    words = name_key(plain_words(str(row.get("name", ""))))
    if any(record.kind == "adventure" and words != name_key(record.name) for record in named):
        return False
    if own and own.kind == "scene" and own.fields.get("played"):
        return True
    return bool(named) and all(is_finished(campaign, record) for record in named)


def waiting(campaign: Campaign, session: Record) -> list[Fields]:
    """List the rows that are neither ticked nor overtaken by play."""
    return [
        row
        for row in rows_field(session.fields, "prep")
        if not row.get("used") and not _is_over(campaign, row)
    ]


def drop_overtaken(edit: Edit, session: Record) -> None:
    """Take out the rows that only point at something that is over. The GM's own words stay."""
    kept = [
        row
        for row in rows_field(session.fields, "prep")
        if row.get("used") or row.get("name") or not _is_over(edit.campaign, row)
    ]
    if kept != rows_field(session.fields, "prep"):
        edit.set(session.id, {"prep": kept or None})
