"""Making one record of two."""

from typing import Any

from msgspec.structs import replace

from pantheon_desktop.campaign import capitals, records, relation_rewrites
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.links import redirect
from pantheon_desktop.campaign.play import combat, standing
from pantheon_desktop.campaign.world import regions
from pantheon_desktop.markup.identities import by_other_name, other_name_used
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.secrets import as_secret, public_text
from pantheon_desktop.model.clocks import CLOCKS, CONTEST_CLOCKS, has_clocks, read_clock
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fog import FOG, FOG_PICTURES
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Fields, Record, as_rows, words_field
from pantheon_desktop.model.regions import REGIONS, TINT
from pantheon_desktop.model.relations import RELATIONS
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import INSIDE, SECRET_FIELDS, SECRET_ROW, fits, secret_fields, show_value
from pantheon_desktop.store import index
from pantheon_desktop.store.names import names_at

_MERGE = "Merge"
_OF_THE_PICTURE = (PINS, REGIONS, FOG, FOG_PICTURES, "across", "unit", "squares")


def _is_other_picture(kept: Record, merged: Record) -> bool:
    """Return whether two maps have different pictures.

    One map's pins and scale would be wrong on another's picture.
    """
    pictures = {record.fields.get("portrait") for record in (kept, merged)} - {None}
    return merged.kind == "map" and len(pictures) > 1


def _joined(first: str, second: str) -> str:
    """Join two texts so that an unclosed mark in one cannot close a secret of the other."""
    both = "\n\n".join(filter(None, (first, second)))
    seen = {*public_text(first).split(), *public_text(second).split()}
    return both if seen.issuperset(public_text(both).split()) else f"{first}\n\n{as_secret(second)}"


def _with_leftovers(body: str, merged: Record, leftovers: list[str]) -> str:
    return _joined(body, as_secret("\n".join([f"From {merged.title}:", *leftovers]))) if leftovers else body


def _with_single_standings(campaign: Campaign, record: Record, merged: Record) -> Record:
    """Keep one standing with each god, and turn any other into a note.

    Merging two heroes, or two gods, can leave two.
    """
    record, lines = standing.one_for_each_god(campaign, record)
    return replace(record, body=_with_leftovers(record.body, merged, lines))


def _with_single_contest_clocks(record: Record, merged: Record) -> Record:
    """Keep one scheme, and one clock of milestones. Any second one becomes a note."""
    rows, seen, lines = [], set(), []
    for row in as_rows(record.fields.get(CLOCKS)) if has_clocks(record.sheet) else ():
        clock = read_clock(row)
        if clock.ticks in CONTEST_CLOCKS and clock.ticks in seen:
            lines.append(f"Clock: {clock.title}, {clock.progress}")
        else:
            rows.append(row)
        seen.add(clock.ticks)
    if not lines:
        return record
    return replace(record.with_fields({CLOCKS: rows}), body=_with_leftovers(record.body, merged, lines))


def _move_log(edit: Edit, merged: Record, kept: Record, sources: list[str]) -> None:
    """Hand over a game session's log, and the reasons for each standing."""
    log = edit.campaign.read.log
    for entry in log.during(merged.id):
        edit.rewrite_log(replace(entry, session=kept.id))
    for entry in log.about(merged.id, "standing"):
        edit.rewrite_log(replace(entry, record=kept.id))
    if merged.kind != "deity":
        return
    for source_id in sources:
        for entry in standing.history(edit.campaign, source_id, merged.id):
            edit.rewrite_log(replace(entry, other=kept.id))


def _combined(campaign: Campaign, kept: Record, merged: Record) -> dict[str, Any]:
    """Return the kept record's new parts.

    Whatever cannot go in its own field goes in a secret block, as does all that players had not seen.
    """
    private = kept.shared and not merged.shared
    known, leftovers = load_sheet(merged.sheet).fields, []
    fields: Fields = {}
    places, secret = load_sheet(kept.sheet).fields, secret_fields(merged.fields)
    for key, value in merged.fields.items():
        field, own = known.get(key) or Field(key), kept.fields.get(key)
        if (
            value == own
            or key in (SECRET_FIELDS, FORMER_KINDS)
            or (key == TINT and (own or private))
            or (key in (FOG, FOG_PICTURES) and own)  # The other's clearings would cut through it.
            or (key in _OF_THE_PICTURE and _is_other_picture(kept, merged))
        ):
            continue
        # A value that no sheet has a place for is the GM's alone.
        was_hidden = private or field.gm_only or key not in known or key in secret
        would_show = was_hidden and key in places and not places[key].gm_only
        if as_rows(value) and (kept.sheet == merged.sheet or key == RELATIONS or field.locked):
            new = (row for row in as_rows(value) if row not in as_rows(own))
            fields[key] = [*as_rows(own), *(row | {SECRET_ROW: True} if would_show else row for row in new)]
        elif field.locked and field.type == "words":
            fields[key] = [*words_field(kept.fields, key), *words_field(merged.fields, key)]
        elif field.type == "references" and not would_show and isinstance(own, list) and fits(field, value):
            items = value if isinstance(value, list) else [value]
            fields[key] = [*own, *(item for item in items if item not in own)]
        elif own is None and not would_show:
            fields[key] = value
        elif field.type != "picture":
            lines = [list(row.values()) for row in as_rows(value)] or [value]
            leftovers += [f"{field.title}: {show_value(line, campaign.name_of)}" for line in lines]
    body = _joined(kept.body, as_secret(merged.body) if private and merged.body else merged.body)
    names = (name for name in (*kept.aliases, merged.name, *merged.aliases) if name and name != kept.name)
    tags = tuple(dict.fromkeys((*kept.tags, *merged.tags)))
    return {
        "fields": fields,
        "body": _with_leftovers(body, merged, leftovers),
        "aliases": tuple(dict.fromkeys(names)),
        "tags": tags,
    }


def merge(campaign: Campaign, merged_id: str, kept_id: str) -> None:
    """Merge two records as one undo step. The merged record goes to the trash, with anything not carried over."""
    read, merged, kept = campaign.read, campaign.record(merged_id), campaign.record(kept_id)
    if merged_id == kept_id:
        raise UserError("A record cannot be merged into itself.")
    if any(combatant.record == merged_id for combatant in combat.load(campaign).fight.combatants):
        raise UserError(f"{merged.title} is in the fight. End it, or remove them, first.")
    if campaign.session_id in (merged_id, kept_id):
        raise UserError("That game session is running. End it first.")
    private = kept.shared and not merged.shared
    targets, former_names = set(read.targets_of(merged)), sorted(read.former_names(merged_id))
    with campaign.edit(f"{_MERGE} {merged.title} into {kept.title}") as edit:
        sources = read.sources(targets)
        for map_record in regions.maps_with_regions(campaign) if merged.kind == "nation" else ():
            regions.settle_tints(edit, map_record.id)
        if merged_id in records.ancestry(campaign, kept_id):
            records.update(edit, kept_id, parent=merged.parent)
        for child in read.children(merged_id):
            if private:
                edit.put(relation_rewrites.with_secret_fields(campaign.record(child.id), [INSIDE]))
            records.update(edit, child.id, parent=kept_id)

        def follow(link: Link) -> Link:
            """Point the link at the kept record. Its words stay, or players would learn that the two are one."""
            if index.target_of(link) not in targets:
                return link
            if other_name := other_name_used(link.label, merged.name, former_names):
                link = by_other_name(link, other_name)
            return replace(link, short_id=kept.short_id)

        def redirected(source: Record) -> Record:
            if private:
                source = relation_rewrites.with_references_hidden(source, merged_id)
            source = redirect(standing.with_god_last(source, merged_id), follow, {merged_id: kept_id})
            return relation_rewrites.without_redundant_rows(_with_single_standings(campaign, source, merged))

        for own_id in sorted({merged_id, kept_id}.intersection(sources)):
            edit.put(redirected(campaign.record(own_id)))
        home = campaign.record(SETTINGS_ID)  # Its notes and its teams are in no index.
        named = {key: kept_id for key in load_sheet(home.sheet).fields if home.fields.get(key) == merged_id}
        if private and named:
            home = relation_rewrites.with_secret_fields(home, list(named))
        edit.put(redirect(home.with_fields(named), follow, {}))
        _move_log(edit, merged, kept, sources)
        if merged_id in (favourites := campaign.settings.favourite_ids):
            followed = (kept_id if key == merged_id else key for key in favourites)
            edit.set_settings(favourites=list(dict.fromkeys(followed)))
        merged = records.update(edit, merged_id, trashed=True)
        kept = records.update(edit, kept_id, **_combined(campaign, campaign.record(kept_id), merged))
        capital = merged.fields.get(capitals.CAPITAL)
        if merged.kind == "nation" and capital != kept.fields.get(capitals.CAPITAL):
            capitals.set_sign(edit, capital, is_capital=False)
        kept = _with_single_contest_clocks(kept, merged)
        edit.put(relation_rewrites.without_redundant_rows(_with_single_standings(campaign, kept, merged)))
        # Most of their links lose the short id again, once the merged name leads to the kept record.
        edit.unwritten |= {r.id: redirected(r) for r in read.several(set(sources) - {merged_id, kept_id})}


def merged_into(campaign: Campaign, record_id: str) -> str | None:
    """Return the record that this one has become part of, through any number of merges, if the history tells."""
    read, line = campaign.read, [record_id]
    while (record := read.get(line[-1])) and record.trashed:
        edit = campaign.journal.when_set(record.id, "trashed")
        if not edit or not campaign.journal.step(edit).label.startswith(f"{_MERGE} "):
            break
        # The record that was kept took this one's name as an alias, unless it had that name already.
        names, label = names_at(read, edit), campaign.journal.step(edit).label
        called = filter(None, map(names.record, names.called(name_key(record.name))))
        heirs = [heir.id for heir in called if label.endswith(f" into {heir.title}")]
        if len(heirs) > 1:
            heirs = [heir for heir in heirs if heir in campaign.journal.changes(edit)]
        if len(heirs) != 1 or heirs[0] in line:
            break
        line += heirs
    return line[-1] if line[1:] else None
