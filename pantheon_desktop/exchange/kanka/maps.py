"""A Kanka map's markers, as pins and regions."""

from pantheon_desktop.exchange.kanka.entities import Entity, KankaExport, is_private
from pantheon_desktop.exchange.kanka.texts import EntityText, Item
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.texts.linked_html import summary_of
from pantheon_desktop.model.icons import icon_for
from pantheon_desktop.model.maps import PINS, SPAN, Spot, clamp_coordinate
from pantheon_desktop.model.pictures import open_picture
from pantheon_desktop.model.polygons import show_points
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.regions import REGIONS
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import SECRET_ROW

_POLYGON = "5"  # a marker's shape
_MOST_NESTING = 30  # of groups
Size = tuple[float, float]


def _size(export: KankaExport, entity: Entity, digest: str) -> Size | None:
    """Return the width and height in which the markers are placed. A map of the real world has none."""
    if entity.own.flag("is_real") or PINS not in load_sheet(entity.incoming.sheet).fields:
        return None
    width, height = entity.own.number("width"), entity.own.number("height")
    if width and height:
        return width, height
    picture = export.batch.pictures.ready.get(digest)
    return open_picture(picture[0]).size if picture else None


def _spot(place: JsonObject, size: Size) -> Spot | None:
    """Kanka counts pixels from the bottom left corner."""
    up, across = place.number("latitude"), place.number("longitude")
    if up is None or across is None:
        return None
    x, y = (min(max(share, 0), 1) for share in (across / size[0], 1 - up / size[1]))
    return clamp_coordinate(x * SPAN), clamp_coordinate(y * SPAN)


def _corners(marker: JsonObject, size: Size) -> list[Spot]:
    pairs = (pair.partition(",") for pair in marker.text("custom_shape").split())
    spots = (_spot(JsonObject({"latitude": up, "longitude": across}), size) for up, _, across in pairs)
    return [spot for spot in spots if spot] if marker.text("shape_id") == _POLYGON else []


def _in_private_group(marker: JsonObject, groups: dict[str, JsonObject]) -> bool:
    """A group that the export lacks was private even to whoever made the export."""
    group_id = marker.text("group_id")
    for _ in range(_MOST_NESTING):
        if not group_id:
            return False
        if group_id not in groups or is_private(groups[group_id]):
            break
        group_id = groups[group_id].text("parent_id")
    return True


def marker_parts(export: KankaExport, entity: Entity, text: EntityText, digest: str) -> Parts:
    """Return the pins and regions. Markers that have a text, or no place on the picture, are listed in `text`."""
    if not (markers := entity.own.objects("markers")):
        return {}
    groups = {group.text("id"): group for group in entity.own.objects("groups")}
    size = _size(export, entity, digest)
    rows: dict[str, list[Fields]] = {PINS: [], REGIONS: []}
    listed: list[Item] = []
    for marker in markers:
        target = export.entity(marker, "entity_id")
        html, private = text.item(marker, target, "entry")
        private = (
            private or _in_private_group(marker, groups) or bool(marker.text("entity_id") and not target)
        )
        entry = summary_of(target.incoming) if target else None
        label = text.value(marker.line("name")) or (
            "" if entry else target.incoming.name if target else "Marker"
        )
        row = {"record": entry and entry.id, "label": label, SECRET_ROW: private}
        row = {key: cell for key, cell in row.items() if cell}
        corners, spot = (_corners(marker, size), _spot(marker, size)) if size else ([], None)
        if corners[2:]:
            rows[REGIONS].append(row | {"points": show_points(corners)})
        elif spot:
            icon = icon_for(target.incoming.kind, target.type) if target else "dot"
            rows[PINS].append(row | {"x": spot[0], "y": spot[1], "icon": icon})
        else:
            why = (
                f"{entity.incoming.name} has markers with no place on a picture. They are listed in its text."
            )
            export.batch.report.add_notice(entity.file.title, "note", why)
        if marker.text("entry").strip() or not (corners[2:] or spot):
            listed.append((html, private))
    text.listing("Markers", listed)
    return {key: found for key, found in rows.items() if found}
