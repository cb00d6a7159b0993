"""An adventure as a file to pass on. The file is itself a small campaign, so it has the same format and migrations."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import attached_files, records, relation_rewrites
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.links import link_for, outgoing, redirect
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.markup.identities import by_other_name, is_own_name, other_name_used
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import Link, plain_words
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.factions import MEMBERS
from pantheon_desktop.model.kinds import DESIGN, FACTION
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, is_id, rows_field
from pantheon_desktop.model.regions import REGIONS
from pantheon_desktop.model.relations import RELATIONS, own_relations
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import SECRET_ROW
from pantheon_desktop.model.whole_files import is_database, refuse_databases, writing
from pantheon_desktop.rules.systems import game_title

SUFFIX = ".pantheon-adventure"
_PARTS = ("adventure", "scene", "encounter", "table")
_STAY_BEHIND = ("party", "former", "session", "draft", "template")
_MATCHED = ("deity", "place", FACTION)


class LoadedAdventure(Struct, frozen=True):
    """What loading an adventure added, and which records the campaign already had."""

    adventure: str
    added: int
    matched: list[str]
    note: str


def _needed(campaign: Campaign, adventure: Record) -> dict[str, Record]:
    """Collect all that the adventure's own parts name.

    Beyond those only fields count, or lore would pull in everything.
    So would relations, and the pins and regions of any map but the adventure's own.
    """
    read, found, waiting = campaign.read, {}, [adventure.id]
    while waiting:
        record = campaign.record(waiting.pop())
        stays = (
            record.trashed
            or record.shelf in _STAY_BEHIND
            or (record.kind == "adventure" and record.id != adventure.id)
        )
        if record.id in found or stays:
            continue
        found[record.id] = record = records.reset_play_state(record)
        own_part = record.kind in _PARTS
        own_map = record.kind == "map" and adventure.id in records.ancestry(campaign, record.id)
        followed = record.with_fields(
            {key: None for key in relation_rewrites.LOOSE if not (own_map and key in (PINS, REGIONS))}
        )
        if record.kind == FACTION:
            followed = followed.with_fields({MEMBERS: None})
        named = outgoing(read, followed if own_part else replace(followed, body=""))
        waiting += [entry.id for entry in named]
        for place in (entry for entry in named if own_part and entry.kind == "place"):
            waiting += [found.map.id for found in maps.pinnings(campaign, place.id) if found.pin is None]
        if own_part:
            waiting += [child.id for child in read.children(record.id)]
        else:
            waiting += [child.id for child in attached_files.attached_to(campaign, record.id)]
        if record.kind == "place" and record.parent and read.summary(record.parent):
            waiting.append(record.parent)
    return {
        key: relation_rewrites.for_adventure_file(_with_members(record, found), found)
        for key, record in found.items()
    }


def _with_members(record: Record, travelling: Container[str]) -> Record:
    """Keep only the members who travel too, or one god would bring a whole pantheon."""
    if record.kind != FACTION or not (members := rows_field(record.fields, MEMBERS)):
        return record
    kept = [row for row in members if not is_id(row.get("who")) or row["who"] in travelling]
    return record.with_fields({MEMBERS: kept or None})


def _copy_sheets(source: Campaign, edit: Edit, chosen: list[Record]) -> None:
    """Copy the GM's own sheets. None replaces a sheet that the other campaign has for that kind."""
    kinds = set(edit.campaign.kinds)
    for design in filter(None, map(source.read.get, dict.fromkeys(record.sheet for record in chosen))):
        if design.kind == DESIGN and not edit.campaign.read.get(design.id):
            kind = load_sheet(design.id).kind
            edit.put(design.with_fields({"current": kind not in kinds or None}))
            kinds.add(kind)


def _copy(source: Campaign, edit: Edit, chosen: list[Record], ids: dict[str, str]) -> None:
    """Copy records across. `ids` maps all that they may point at; what is not in it is left behind."""
    target = edit.campaign
    _copy_sheets(source, edit, chosen)
    for record in chosen:  # Names first, so that the links below can be written unambiguously.
        edit.put(replace(record, body="", fields={}, parent=ids.get(record.parent or "")))

    def follow(link: Link) -> Link | str:
        if (entry := source.read.resolve(link)) is None:
            return replace(link, short_id="")
        if entry.id not in ids:
            return (
                plain_words(link.source())
                if source.record(entry.id).shelf in _STAY_BEHIND
                else replace(link, short_id="")
            )
        new = link_for(target.read, target.record(ids[entry.id]))
        if is_own_name(link.name, entry.name):
            # The history stays behind, so a link whose label is a former name has to say so itself.
            other_name = other_name_used(link.label, entry.name, source.read.former_names(entry.id))
            if not other_name:
                return link.aimed_at(new)
            link = by_other_name(link, other_name)
        return replace(link, short_id=ids[entry.id][:SHORT_ID_LENGTH])

    for record in chosen:
        mapped = {entry.id: ids.get(entry.id) for entry in outgoing(source.read, record)}
        edit.put(replace(redirect(record, follow, mapped), parent=ids.get(record.parent or "")))
        for digest in (record.fields.get("portrait"), *PICTURE.findall(f"{record.body} {record.fields}")):
            if isinstance(digest, str) and (picture := source.read.picture(digest)):
                edit.add_picture(digest, *picture)
        if (file := file_of(record)) and (stream := source.read.open_file(file.digest)):
            for _ in attached_files.add_contents(edit, record.title, file, stream.parts()):
                pass


def _with_incoming_relations(arriving: list[Record], staying: list[Record]) -> list[Record]:
    """Return the arriving records with the relations to them that `staying` hold, as those are not written."""
    found = {record.id: record for record in arriving}
    for holder in staying:
        for held in own_relations(load_sheet(holder.sheet), holder.fields, holder.id):
            if held.row is not None and (far := found.get(held.other)):
                own = own_relations(load_sheet(far.sheet), far.fields, far.id)
                if all(relation.identity != held.identity for relation in own):
                    row = held.from_far_end() | {SECRET_ROW: True}
                    found[far.id] = far.with_fields({RELATIONS: [*rows_field(far.fields, RELATIONS), row]})
    return list(found.values())


def _spare_campaigns(path: Path) -> None:
    """Refuse to replace a campaign, or an adventure's file that has been worked in as one."""
    if path.resolve().suffix == SUFFIX and is_database(path):
        with suppress(FileError), Campaign.open(path, write=False) as earlier:
            if earlier.journal.position() == 1 and earlier.settings.start_id:
                return
    refuse_databases(path)


def save(campaign: Campaign, adventure_id: str, path: Path) -> int:
    """Write the file whole or not at all. Return how many records it holds."""
    if path.suffix != SUFFIX:
        raise UserError(f"An adventure’s file name ends in {SUFFIX}, so that it never replaces a campaign.")
    needed = _needed(campaign, campaign.record(adventure_id))

    def fill(edit: Edit) -> None:
        _copy(campaign, edit, list(needed.values()), {key: key for key in needed})
        edit.set_settings(start=adventure_id)

    with writing(path, _spare_campaigns) as draft:
        draft.unlink()
        Campaign.create(draft, campaign.system_id, fill).close()
    return len(needed)


def load(campaign: Campaign, path: Path) -> LoadedAdventure:
    """Load an adventure as one undo step.

    Nothing already in the campaign is changed, and everything new arrives unshared.
    """
    with Campaign.open(path, write=False) as source:
        adventure = source.read.get(source.settings.start_id)
        if adventure is None or adventure.kind != "adventure":
            raise UserError(f"“{path.name}” is a whole campaign, not a saved adventure.")
        if existing := campaign.read.get(adventure.id):
            raise UserError(
                f"{existing.title} is in this campaign{'’s trash' if existing.trashed else ''} already."
            )
        ids, matched, new, twinned = {}, [], [], []
        for record in _needed(source, adventure).values():
            namesakes = (
                e
                for e in campaign.read.named(record.name)
                if e.kind == record.kind and record.kind in _MATCHED
            )
            if twin := campaign.read.get(record.id) or next(namesakes, None):
                matched.append(twin.title)
                twinned.append(record)
            else:
                new.append(record)
            ids[record.id] = twin.id if twin else record.id
        with campaign.edit(f"Load {adventure.title}") as edit:
            _copy(source, edit, _with_incoming_relations(new, twinned), ids)
        game = game_title(source.system_id) or "another game"
        note = ""
        if source.system_id != campaign.system_id:
            note = f"It was written for {game}, so its creatures keep those sheets."
        return LoadedAdventure(adventure.id, len(new), sorted(matched, key=name_key), note)
