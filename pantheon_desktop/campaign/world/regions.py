"""The regions of maps: reading them with their nations, changing them, and who borders on whom."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world.fog import follow_regions
from pantheon_desktop.campaign.world.maps import MAX_LABEL, create_place_on
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.borders import touching
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.political_map import nation_tints
from pantheon_desktop.model.polygons import parse_points, signed_area
from pantheon_desktop.model.records import Fields, Record, is_id, rows_field
from pantheon_desktop.model.regions import REGIONS, TINT, Region, nation_of, regions_in
from pantheon_desktop.store import field_queries

MAX_CORNERS = 5000


def regions(campaign: Campaign, map_record: Record) -> list[Region]:
    """List a map's regions with their titles and nations. One whose record is in the trash is left out."""
    get, found = cache(campaign.read.get), []
    for region in regions_in(map_record.fields):
        if not is_id(region.record):
            plain = replace(region, record="", label=region.title, title=plain_words(region.title))
            found.append(replace(plain, nation="", nation_title=""))
        elif (record := get(region.record)) and not record.trashed:
            nation = nation_of(record, get)
            found.append(
                replace(
                    region,
                    title=plain_words(region.label) or record.title,
                    hidden=region.secret or not record.shared,
                    nation=nation.id if nation else "",
                    nation_title=nation.title if nation else "",
                    tint=str(nation.fields.get(TINT, "")) if nation else "",
                )
            )
    return found


def maps_with_regions(campaign: Campaign) -> list[Record]:
    """List the maps that have regions, the one with the most first."""
    listed = field_queries.on_shelf(campaign.read, "map", lambda _: [REGIONS])
    found = [campaign.record(entry.id) for entry in listed if entry.fields.get(REGIONS)]
    return sorted(found, key=lambda record: -len(rows_field(record.fields, REGIONS)))


def world_map(campaign: Campaign, nation_id: str = "") -> tuple[Record, list[Region]] | None:
    """Return the map that shows the most nations, with its regions. It must show `nation_id`, if that is given."""
    best, most = None, 0
    for record in maps_with_regions(campaign):
        if len(rows_field(record.fields, REGIONS)) <= most:
            break
        found = regions(campaign, record)
        shown = {region.nation for region in found if region.nation}
        if len(shown) > most and (not nation_id or nation_id in shown):
            best, most = (record, found), len(shown)
    return best


def bordering(campaign: Campaign) -> list[tuple[Region, Region]]:
    """List each pair of regions that share a border, on any map."""
    return [pair for record in maps_with_regions(campaign) for pair in touching(regions(campaign, record))]


def neighbours(campaign: Campaign) -> dict[str, set[str]]:
    """Return, by id, the records that each region's record borders on, and the nations that each nation does."""
    found: dict[str, set[str]] = {}
    for one, other in bordering(campaign):
        for first, second in ((one.record, other.record), (one.nation, other.nation)):
            if first and second and first != second:
                found.setdefault(first, set()).add(second)
                found.setdefault(second, set()).add(first)
    return found


def settle_tints(edit: Edit, map_id: str) -> None:
    """Write each nation's tint on it, so that no rename, merge or secret changes the map's colours."""
    found = regions(edit.campaign, edit.campaign.record(map_id))
    tints = nation_tints(found)
    for nation_id in dict.fromkeys(one.nation for one in found if one.nation and not one.tint):
        edit.set(nation_id, {TINT: tints[nation_id]})


def _row(campaign: Campaign, map_id: str, region: Region) -> Fields:
    region = replace(region, label=" ".join(region.label.split()))
    if not signed_area(region.points):
        raise UserError("A region needs at least three corners that are not in one line.")
    if len(region.points) > MAX_CORNERS:
        raise UserError(f"A region has at most {MAX_CORNERS:,} corners.")
    if len(region.label) > MAX_LABEL:
        raise UserError(f"A region’s label has at most {MAX_LABEL} characters. Tie it to a note for more.")
    if region.record == map_id:
        raise UserError("A region cannot stand for its own map.")
    if region.record and campaign.record(region.record).kind not in campaign.kinds:
        raise UserError(f"{campaign.record(region.record).title} cannot be a region of a map.")
    return region.as_row()


def add_regions(edit: Edit, map_id: str, new: Iterable[Region]) -> int:
    """Add regions to a map within an edit, and return the last one's row."""
    table = rows_field(edit.campaign.record(map_id).fields, REGIONS)
    table += [_row(edit.campaign, map_id, region) for region in new]
    edit.set(map_id, {REGIONS: table or None})
    settle_tints(edit, map_id)
    return len(table) - 1


def add_region(campaign: Campaign, map_id: str, region: Region) -> int:
    """Add one region as an undo step, and return its row."""
    with campaign.edit(f"Draw a region on {campaign.name_of(map_id)}") as edit:
        return add_regions(edit, map_id, [region])


def _table_with(campaign: Campaign, map_id: str, wanted: Sequence[Region]) -> list[Fields]:
    table = rows_field(campaign.record(map_id).fields, REGIONS)
    if any(region.row >= len(table) for region in wanted):
        raise UserError("That region is no longer on the map.")
    return table


def change_regions(campaign: Campaign, map_id: str, changed: Sequence[Region]) -> None:
    """Write each region over its own row, as one undo step."""
    table = _table_with(campaign, map_id, changed)
    moved = {parse_points(table[region.row].get("points")): region.points for region in changed}
    for region in changed:
        table[region.row] = _row(campaign, map_id, region)
    with campaign.edit(f"Change the region {changed[0].title}".strip()) as edit:
        edit.set(map_id, {REGIONS: table})
        follow_regions(edit, map_id, moved)
        settle_tints(edit, map_id)


def tie_to_new_place(campaign: Campaign, map_id: str, region: Region, name: str) -> None:
    """Create a place inside the one that the map shows, and make it the region's record."""
    table = _table_with(campaign, map_id, [region])
    with campaign.edit(f"Add {name} to {campaign.name_of(map_id)}") as edit:
        table[region.row] = _row(
            campaign, map_id, replace(region, record=create_place_on(edit, map_id, name))
        )
        edit.set(map_id, {REGIONS: table})


def remove_region(campaign: Campaign, map_id: str, region: Region) -> None:
    table = _table_with(campaign, map_id, [region])
    del table[region.row]
    with campaign.edit(f"Remove the region {region.title}".strip()) as edit:
        edit.set(map_id, {REGIONS: table or None})
