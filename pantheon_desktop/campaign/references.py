"""What a reference field leads to, whether it holds an id or still only a name."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.store import references


def resolved(campaign: Campaign, record: Record) -> Record:
    """Return the record with ids for its names, aliases included. It is for the GM's reading, never for storing."""
    return references.resolved(campaign.read, record)


def target_id(campaign: Campaign, field: Field, value: object) -> str | None:
    if is_id(value):
        return value
    named = references.read_name(field, value, field.gm_only)
    entry = references.Resolver(campaign.read).entry(named) if named else None
    return entry.id if entry else None


def is_broken(campaign: Campaign, field: Field, value: object) -> bool:
    """Return whether the value is a name that means neither one record nor a choice in the rules."""
    named = references.read_name(field, value, field.gm_only)
    if not named or references.is_among(named, campaign.rules.choices(field)):
        return False
    return not target_id(campaign, field, value)


def kinds_to_make(campaign: Campaign, field: Field, text: str) -> list[str]:
    """List the kinds of record that could be made to give this name a meaning. None can if it has one."""
    named = references.read_name(field, text, field.gm_only)
    if not named or references.candidates(campaign.read, named.name, field.kinds):
        return []
    kinds = field.kinds or ("note", "character", "place", "scene", "encounter")
    return [kind for kind in kinds if kind in campaign.kinds and kind != "session"]
