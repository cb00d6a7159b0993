"""The regions of a map, as its fields hold them. All of this also works on a players' view of a map."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.maps import Spot
from pantheon_desktop.model.polygons import Polygon, contains, parse_points, show_points, signed_area
from pantheon_desktop.model.records import Fields, Record, is_id, rows_field
from pantheon_desktop.model.values import SECRET_ROW

REGIONS = "regions"
NATION = "nation"  # a place's field; and a cell of a region's row, which only views and copies fill in
TINT = "map_tint"  # a nation's field, which is a key of COLOURS; and a cell that is filled in likewise
MAX_NESTING = 12

COLOURS = {
    "Red": "#c8452f",
    "Green": "#3f8f4a",
    "Gold": "#e0ac1c",
    "Blue": "#3a6fc0",
    "Orange": "#e07b28",
    "Teal": "#1f9a94",
    "Rose": "#d9638f",
    "Olive": "#8c9430",
    "Brown": "#8a5a34",
    "Slate": "#5d6b80",
}


class Region(Struct, frozen=True):
    """A polygon on a map, with a record or a label. Its corners are in ten-thousandths, like pins."""

    points: Polygon
    record: str = ""  # an id; on a view, a name
    label: str = ""
    colour: str = ""  # a key of COLOURS. Without one, it has its nation's tint.
    secret: bool = False
    # The rest is worked out when a map is read, and is not stored.
    title: str = ""
    hidden: bool = False  # from players, for its own sake or its record's
    nation: str = ""  # an id; on a view, a name
    nation_title: str = ""
    row: int = 0
    tint: str = ""  # its nation's, if that has been settled

    def as_row(self) -> Fields:
        cells = {"record": self.record, "label": self.label, "colour": self.colour, SECRET_ROW: self.secret}
        return {key: value for key, value in cells.items() if value} | {"points": show_points(self.points)}


def regions_in(fields: Fields) -> list[Region]:
    """List a map's regions, leaving out any row with fewer than three corners."""
    found = []
    for at, row in enumerate(rows_field(fields, REGIONS)):
        if len(points := parse_points(row.get("points"))) < 3:
            continue
        record, label, colour, nation = (
            str(row.get(key) or "") for key in ("record", "label", "colour", NATION)
        )
        colour, secret = colour.title() if colour.title() in COLOURS else "", bool(row.get(SECRET_ROW))
        title, tint = label or record, str(row.get(TINT) or "")
        found.append(Region(points, record, label, colour, secret, title, secret, nation, nation, at, tint))
    return found


def titled_regions(fields: Fields, title_of: Callable[[str], str]) -> list[Region]:
    """List the regions of a players' copy of a map, whose references are ids."""
    return [
        replace(region, title=region.label or title_of(region.record), nation_title=title_of(region.nation))
        for region in regions_in(fields)
    ]


def nation_of(record: Record | None, get: Callable[[str], Record | None]) -> Record | None:
    """Return the nation that a record is, names as its own, or lies inside. `get` finds a record by its id."""
    for _ in range(MAX_NESTING):
        if record is None or record.trashed:
            return None
        if record.kind == "nation":
            return record
        named = record.fields.get(NATION)
        outer = named if is_id(named) else record.parent
        record = get(outer) if outer else None
    return None


def with_nations(fields: Fields, get: Callable[[str], Record | None]) -> Fields:
    """Return a map's fields with each region's nation in its row, for a reader who cannot look it up.

    A region whose record is in the trash is left out.
    """
    rows = []
    for row in rows_field(fields, REGIONS):
        record = get(row["record"]) if is_id(row.get("record")) else None
        if record and record.trashed:
            continue
        nation = nation_of(record, get)
        own = {key: cell for key, cell in row.items() if key not in (NATION, TINT)}
        if nation:
            own[NATION] = nation.id
            if tint := nation.fields.get(TINT):
                own[TINT] = tint
        rows.append(own)
    return fields | {REGIONS: rows} if REGIONS in fields else fields


def region_at(regions: Iterable[Region], spot: Spot) -> Region | None:
    """Return the smallest region that holds a spot."""
    holding = (region for region in regions if contains(region.points, spot))
    return min(holding, key=lambda region: abs(signed_area(region.points)), default=None)
