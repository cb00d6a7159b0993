"""What a game session's prep still holds, and the pages that it calls for."""

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.markup.links import find_links, plain_words
from pantheon_desktop.model.records import Fields, Record, is_id, rows
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import references

FINISHED = "Finished"  # an adventure's progress


def pages(campaign: Campaign, row: Fields) -> list[Record]:
    """List what a row names: in its Page column, by links in its words, or by being a record's name."""
    read, words, page = campaign.read, str(row.get("name", "")), str(row.get("record", ""))
    ids = [page] if is_id(page) else []
    ids += [entry.id for link in find_links(words) if (entry := read.resolve(link))]
    if not is_id(page) and len(named := references.candidates(read, page or words, ())) == 1:
        ids.append(named[0].id)
    found = (read.get(key) for key in dict.fromkeys(ids))
    return [record for record in found if record and not record.trashed]


def _is_finished(campaign: Campaign, record: Record) -> bool:
    """Say whether it is a finished adventure, a scene of one, or an encounter that only those use."""
    if record.kind == "adventure":
        return record.fields.get("progress") == FINISHED
    if record.kind not in ("scene", "encounter"):
        return False
    parent = campaign.read.get(record.parent or "")
    owners = [parent] if parent and parent.kind == "adventure" else []
    if record.kind == "encounter":
        owners += [parent] if parent and parent.kind == "scene" else []
        owners += campaign.read.referring("scene", "encounter", record.id)
    return bool(owners) and all(_is_finished(campaign, owner) for owner in owners)


def _is_over(campaign: Campaign, row: Fields) -> bool:
    """A row with words of its own about a finished adventure, such as paying its reward, is still to do."""
    named = pages(campaign, row)
    words = name_key(plain_words(str(row.get("name", ""))))
    if any(record.kind == "adventure" and words not in ("", name_key(record.name)) for record in named):
        return False
    return bool(named) and all(
        (record.kind == "scene" and record.fields.get("played")) or _is_finished(campaign, record)
        for record in named
    )


def waiting(campaign: Campaign, session: Record) -> list[Fields]:
    """List the rows that are neither ticked nor overtaken by play."""
    return [
        row for row in rows(session.fields, "prep") if not row.get("used") and not _is_over(campaign, row)
    ]


def drop_overtaken(edit: Edit, session: Record) -> None:
    """Take out the rows that only point at something that is over. The GM's own words stay."""
    kept = [
        row
        for row in rows(session.fields, "prep")
        if row.get("used") or row.get("name") or not _is_over(edit.campaign, row)
    ]
    if kept != rows(session.fields, "prep"):
        edit.set(session.id, {"prep": kept or None})
