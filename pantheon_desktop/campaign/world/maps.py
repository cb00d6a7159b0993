"""Maps: their pictures, pins and scales, and how they nest."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.icons import icon_for
from pantheon_desktop.model.maps import LETTERED, PINS, SQUARES, Pin, Spot, clamp_coordinate, pins_in
from pantheon_desktop.model.records import Fields, Record, RecordSummary, is_id, rows_field
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.model.values import SECRET_ROW
from pantheon_desktop.store import field_queries

MAX_LABEL = 200
MAX_DEPTH = 12


class PinOnMap(Struct, frozen=True):
    """Where a record is on a map. Without a pin, the map is a map of it."""

    map: Record
    pin: Pin | None


def pins(campaign: Campaign, map_record: Record) -> list[Pin]:
    """List a map's pins by name. A pin whose record is in the trash is left out."""
    stored = pins_in(map_record.fields)
    known = field_queries.summaries(campaign.read, (pin.record for pin in stored))
    inner = {
        shown: other.id
        for other in reversed(field_queries.on_shelf(campaign.read, "map", lambda _: ["place"]))
        if other.id != map_record.id and isinstance(shown := other.fields["place"], str)
    }
    found = []
    for pin in stored:
        if entry := known.get(pin.record):
            leads_to = (
                entry.id if entry.kind == "map" and entry.id != map_record.id else inner.get(entry.id, "")
            )
            hidden = pin.secret or not entry.shared
            found.append(
                replace(pin, title=plain_words(pin.label) or entry.title, hidden=hidden, inner=leads_to)
            )
        elif not is_id(pin.record):
            found.append(replace(pin, record="", title=plain_words(pin.title), label=pin.title))
    return sorted(found, key=lambda pin: sort_key(pin.title))


def pinnings(campaign: Campaign, record_id: str) -> list[PinOnMap]:
    """List the maps of this record, and then each place where it is pinned."""
    near = field_queries.near(
        campaign.read, [record_id], lambda sheet: [PINS, "place", "portrait"] if sheet == "map" else []
    )
    map_records = [map_record for map_record in near if map_record.id != record_id]
    return [
        PinOnMap(map_record, None)
        for map_record in map_records
        if map_record.fields.get("place") == record_id
    ] + [
        PinOnMap(map_record, pin)
        for map_record in map_records
        for pin in pins_in(map_record.fields, record_id)
    ]


def outer_maps(campaign: Campaign, map_record: Record) -> list[RecordSummary]:
    """List the maps around this one, widest first. Each has the next, or the place that it shows, pinned on it.

    The way down to this map from the widest: each has the next, or the place that it shows, pinned on it.
    """
    line = [map_record]
    while len(line) <= MAX_DEPTH:
        inner, seen = line[0], {record.id for record in line}
        targets = [target for target in (inner.id, inner.fields.get("place")) if is_id(target)]
        holding = [found.map.id for target in targets for found in pinnings(campaign, target) if found.pin]
        candidates = (campaign.read.get(key) for key in (*holding, inner.parent) if key and key not in seen)
        if not (outer := next((c for c in candidates if c and c.kind == "map" and not c.trashed), None)):
            break
        line.insert(0, outer)
    return [RecordSummary(record.id, record.kind, record.name, record.shared) for record in line[:-1]]


def usual_icon(campaign: Campaign, record_id: str) -> str:
    record = campaign.read.get(record_id)
    return icon_for(record.kind, record.fields.get("type")) if record else "dot"


def _row(
    campaign: Campaign, map_id: str, record_id: str, label: str, icon: str, secret: bool, spot: Spot
) -> Fields:
    label = " ".join(label.split())
    if not record_id and not label:
        raise UserError("A pin needs a record or a label.")
    if record_id == map_id:
        raise UserError("A map cannot be pinned on itself.")
    if len(label) > MAX_LABEL:
        raise UserError(f"A pin’s label has at most {MAX_LABEL} characters. Pin a note for more.")
    if record_id and campaign.record(record_id).kind not in campaign.kinds:
        raise UserError(f"{campaign.record(record_id).title} cannot be pinned on a map.")
    cells = {
        "record": record_id,
        "label": label,
        "icon": icon or usual_icon(campaign, record_id),
        SECRET_ROW: secret,
    }
    return {key: value for key, value in cells.items() if value} | {
        "x": clamp_coordinate(spot[0]),
        "y": clamp_coordinate(spot[1]),
    }


def add_pin(
    campaign: Campaign,
    map_id: str,
    spot: Spot,
    record_id: str = "",
    label: str = "",
    icon: str = "",
    secret: bool = True,
) -> int:
    """Add a pin, and return its row."""
    with campaign.edit(f"Pin {label or campaign.name_of(record_id)} on {campaign.name_of(map_id)}") as edit:
        return _append(edit, map_id, _row(campaign, map_id, record_id, label, icon, secret, spot))


def pin_new_place(
    campaign: Campaign,
    map_id: str,
    spot: Spot,
    name: str,
    label: str = "",
    icon: str = "",
    secret: bool = True,
) -> int:
    """Create a place inside the one that the map shows, pin it, and return the pin's row."""
    with campaign.edit(f"Add {name} to {campaign.name_of(map_id)}") as edit:
        place = create_place_on(edit, map_id, name)
        return _append(edit, map_id, _row(campaign, map_id, place, label, icon, secret, spot))


def create_place_on(edit: Edit, map_id: str, name: str) -> str:
    """Create a place inside the one that a map shows, and return its id."""
    if not name.strip():
        raise UserError("Type the new place’s name first.")
    shown = edit.campaign.read.summary(str(edit.campaign.record(map_id).fields.get("place")))
    return records.create(
        edit, "place", name, parent=shown.id if shown and shown.kind == "place" else None
    ).id


def _append(edit: Edit, map_id: str, row: Fields) -> int:
    table = [*rows_field(edit.campaign.record(map_id).fields, PINS), row]
    edit.set(map_id, {PINS: table})
    return len(table) - 1


def _rewrite(
    campaign: Campaign, map_id: str, pin: Pin, verb: str, change: Callable[[Fields], list[Fields]]
) -> None:
    table = rows_field(campaign.record(map_id).fields, PINS)
    if pin.row >= len(table):
        raise UserError("That pin is no longer on the map.")
    table[pin.row : pin.row + 1] = change(table[pin.row])
    with campaign.edit(f"{verb} the pin of {pin.title}") as edit:
        edit.set(map_id, {PINS: table or None})


def change_pin(
    campaign: Campaign, map_id: str, pin: Pin, record_id: str, label: str, icon: str, secret: bool
) -> None:
    _rewrite(
        campaign,
        map_id,
        pin,
        "Change",
        lambda _: [_row(campaign, map_id, record_id, label, icon, secret, (pin.x, pin.y))],
    )


def move_pin(campaign: Campaign, map_id: str, pin: Pin, spot: Spot) -> None:
    _rewrite(
        campaign,
        map_id,
        pin,
        "Move",
        lambda row: [row | {"x": clamp_coordinate(spot[0]), "y": clamp_coordinate(spot[1])}],
    )


def remove_pin(campaign: Campaign, map_id: str, pin: Pin) -> None:
    _rewrite(campaign, map_id, pin, "Remove", lambda _: [])


def set_scale(
    campaign: Campaign, map_id: str, across: float | None, unit: str = "", squares: float | None = None
) -> None:
    """Set a map's scale. `across` is the width of the whole picture, and `squares` is that width on its grid."""
    if across is not None and not 1e-4 <= across < 1e12:
        raise UserError("That would make the map far too wide or too narrow. Choose another unit.")
    text = across and f"{across:.6f}".rstrip("0").rstrip(".")
    with campaign.edit(f"Set the scale of {campaign.name_of(map_id)}") as edit:
        edit.set(
            map_id,
            {
                "across": text,
                "unit": " ".join(unit.split()) or None,
                SQUARES: squares and f"{squares:f}".rstrip("0").rstrip("."),
            },
        )


def read_picture(path: Path) -> tuple[bytes, bytes]:
    """Return the picture and its thumbnail. Checking a large one is slow, so run this as a task."""
    from pantheon_desktop.campaign.pictures import read_file, thumbnail_of

    data = read_file(path)
    return data, thumbnail_of(data, path.name)


def set_picture(campaign: Campaign, map_id: str, data: bytes, thumbnail: bytes) -> None:
    from pantheon_desktop.campaign.pictures import add_picture_data

    with campaign.edit(f"Change the picture of {campaign.name_of(map_id)}") as edit:
        edit.set(map_id, {"portrait": add_picture_data(edit, data, "The picture", thumbnail)})


def set_lettered(campaign: Campaign, map_id: str, is_lettered: bool) -> None:
    """Show a map's places as small signs with names, or as pins."""
    with campaign.edit(f"Change the pins of {campaign.name_of(map_id)}") as edit:
        edit.set(map_id, {LETTERED: is_lettered or None})
