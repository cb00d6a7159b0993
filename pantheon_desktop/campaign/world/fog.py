"""Laying and lifting fog. It lies on a picture, so every map that shows the picture is changed alike."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.fog import (
    FOG,
    FOG_PICTURES,
    WHOLE_MAP,
    Fog,
    FogLayer,
    FogShape,
    fog_in,
    fog_on,
    is_covered,
    with_shapes,
)
from pantheon_desktop.model.polygons import Polygon, contains, inner_point, signed_area
from pantheon_desktop.model.records import Record, words_field
from pantheon_desktop.model.regions import Region, regions_in

MAX_SHAPES = 5000


def fog_of(campaign: Campaign, map_record: Record) -> Fog:
    return fog_on(campaign.read, map_record.fields.get("portrait"), fog_in(map_record.fields))


def _rewrite(edit: Edit, map_id: str, change: Callable[[FogLayer], FogLayer]) -> None:
    own = edit.campaign.record(map_id)
    digest = str(own.fields.get("portrait", ""))
    others = [other for other in edit.campaign.read.fogged_maps(digest) if other.id != map_id]
    for record in (own, *others):
        pictures = [picture for picture in words_field(record.fields, FOG_PICTURES) if picture != digest]
        if record.fields.get("portrait", "") != digest:  # It has another picture now, and lets this one go.
            edit.set(record.id, {FOG_PICTURES: pictures or None})
            continue
        layer = change(fog_in(record.fields) or (fog_in(others[0].fields) if others else ()))
        if len(layer) > MAX_SHAPES:
            raise UserError(
                f"A map holds at most {MAX_SHAPES:,} strokes of fog. Press Hide all to start again."
            )
        rows = [shape.as_row() for shape in layer]
        edit.set(record.id, {FOG: rows or None, FOG_PICTURES: [*pictures, digest] if rows else None})


def _log_room(edit: Edit, map_id: str, room: str, revealed: bool) -> None:
    """Note for the GM's recap that a room was reached, or strike that out if it is hidden again that evening."""
    campaign, words = edit.campaign, f"They reached {room}"
    logged = campaign.read.log.about(map_id, "reveal")
    earlier = [entry for entry in logged if entry.text == words and entry.session == campaign.session_id]
    if revealed and not earlier:
        edit.log("reveal", words, map_id)
    elif not revealed:
        for entry in earlier:
            edit.rewrite_log(replace(entry, text=""))


def _lay(campaign: Campaign, map_id: str, what: str, shapes: Sequence[FogShape], room: str = "") -> None:
    revealed = shapes[0].clears
    with campaign.edit(f"{'Reveal' if revealed else 'Hide'} {what} {campaign.name_of(map_id)}") as edit:
        _rewrite(edit, map_id, lambda layer: with_shapes(layer, shapes))
        if room and campaign.session_id:
            _log_room(edit, map_id, room, revealed)


def set_all(campaign: Campaign, map_id: str, revealed: bool) -> None:
    _lay(campaign, map_id, "all of", [FogShape(WHOLE_MAP, revealed)])


def add_stroke(campaign: Campaign, map_id: str, stroke: FogShape) -> None:
    _lay(campaign, map_id, "a part of", [stroke])


def set_region(campaign: Campaign, map_id: str, region: Region, revealed: bool) -> None:
    """Reveal or hide a region. A hidden one that lies inside it, such as a secret closet, stays hidden."""
    record, area = campaign.record(map_id), abs(signed_area(region.points))
    fog, shapes = fog_of(campaign, record), [FogShape(region.points, revealed)]
    for other in regions_in(record.fields) if revealed else ():
        if abs(signed_area(other.points)) < area:
            middle = inner_point(other.points)
            if contains(region.points, middle) and is_covered(fog, middle):
                shapes.append(FogShape(other.points))
    _lay(campaign, map_id, f"{region.title or 'a region'} on", shapes, region.title)


def follow_regions(edit: Edit, map_id: str, moved: Mapping[Polygon, Polygon]) -> None:
    """Give the fog of regions whose corners have moved their new outlines."""
    if any(shape.points in moved for shape in fog_in(edit.campaign.record(map_id).fields)):
        _rewrite(
            edit, map_id, lambda layer: tuple(replace(s, points=moved.get(s.points, s.points)) for s in layer)
        )
