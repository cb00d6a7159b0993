"""Making one record of two."""

from typing import Any

from pantheon_desktop.campaign import combat, records, ties
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import link_for, redirect
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.secrets import as_secret
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.relations import RELATIONS
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, show_value
from pantheon_desktop.store import index

_OF_THE_PICTURE = (PINS, "across", "unit")


def _is_other_picture(kept: Record, merged: Record) -> bool:
    """One map's pins and scale would be wrong on another's picture."""
    pictures = {record.fields.get("portrait") for record in (kept, merged)} - {None}
    return merged.kind == "map" and len(pictures) > 1


def _combined(campaign: Campaign, kept: Record, merged: Record) -> dict[str, Any]:
    """Whatever cannot go in its own field goes in a secret block, as does all that players had not seen."""
    private = kept.shared and not merged.shared
    known, fields, leftovers = load_sheet(merged.sheet).fields, {}, []
    for key, value in merged.fields.items():
        field, own = known.get(key) or Field(key), kept.fields.get(key)
        if value == own or field.locked or (key in _OF_THE_PICTURE and _is_other_picture(kept, merged)):
            continue
        if as_rows(value) and (kept.sheet == merged.sheet or key == RELATIONS):
            new = (row | {SECRET_ROW: True} if private else row for row in value if row not in as_rows(own))
            fields[key] = [*as_rows(own), *new]
        elif own is None and not private:
            fields[key] = value
        elif field.type != "picture":
            lines = [list(row.values()) for row in as_rows(value)] or [value]
            leftovers += [f"{field.title}: {show_value(line, campaign.name_of)}" for line in lines]
    texts = [kept.body, as_secret(merged.body) if private and merged.body else merged.body]
    texts += [as_secret("\n".join([f"From {merged.title}:", *leftovers]))] * bool(leftovers)
    names = (name for name in (*kept.aliases, merged.name, *merged.aliases) if name and name != kept.name)
    tags = tuple(dict.fromkeys((*kept.tags, *merged.tags)))
    return {
        "fields": fields,
        "body": "\n\n".join(filter(None, texts)),
        "aliases": tuple(dict.fromkeys(names)),
        "tags": tags,
    }


def merge(campaign: Campaign, merged_id: str, kept_id: str) -> None:
    """One undo step. The merged record goes to the trash, where anything not carried over still is."""
    read, merged, kept = campaign.read, campaign.record(merged_id), campaign.record(kept_id)
    if merged_id == kept_id:
        raise UserError("A record cannot be merged into itself.")
    if any(combatant.record == merged_id for combatant in combat.load(campaign).fight.combatants):
        raise UserError(f"{merged.title} is in the fight. End it, or remove them, first.")
    targets = set(read.targets_of(merged))
    with campaign.edit(f"Merge {merged.title} into {kept.title}") as edit:
        sources = read.sources(targets)
        if merged_id in records.ancestry(campaign, kept_id):
            records.update(edit, kept_id, parent=merged.parent)
        for child in read.children(merged_id):
            records.update(edit, child.id, parent=kept_id)
        new = link_for(read, kept)

        def follow(link: Link) -> Link:
            """The words stay, or a text that players read would give away that the two are one."""
            if index.target_of(link) not in targets:
                return link
            return link.aimed_at(new)

        for source_id in sources:
            source = campaign.record(source_id)
            if kept.shared and not merged.shared:
                source = ties.hiding(source, merged_id)
            edit.put(ties.tidied(redirect(source, follow, {merged_id: kept_id})))
        merged = records.update(edit, merged_id, trashed=True)
        edit.put(
            ties.tidied(
                records.update(edit, kept_id, **_combined(campaign, campaign.record(kept_id), merged))
            )
        )
