"""What players may see of maps: pictures without what fog covers, and the pins and regions in the clear."""

from collections.abc import Callable

from pantheon_desktop.model.fog import Fog, fog_in, fog_on, is_covered, is_in_clear
from pantheon_desktop.model.maps import PINS, pins_in
from pantheon_desktop.model.records import Fields, Record, RecordReader, rows_field
from pantheon_desktop.model.regions import REGIONS, regions_in, with_nations

KEPT_THUMBNAILS = 16
_thumbnails: dict[tuple[str, Fog], bytes] = {}


class PlayerPictures:
    """Reads pictures as players see them. Every output for players takes its pictures from here."""

    def __init__(self, reader: RecordReader) -> None:
        self._reader = reader

    def thumbnail(self, digest: str) -> bytes | None:
        if not (fog := fog_on(self._reader, digest)):
            return self._reader.thumbnail(digest)
        if kept := _thumbnails.get((digest, fog)):
            return kept
        found = self.picture(digest)
        return found[1] if found else None

    def picture(self, digest: str) -> tuple[bytes, bytes] | None:
        """Return the picture and its thumbnail. One that cannot be given its fog is withheld."""
        found, fog = self._reader.picture(digest), fog_on(self._reader, digest)
        if not found or not fog:
            return found
        from pantheon_desktop.model.fogged_picture import with_fog
        from pantheon_desktop.model.pictures import THUMBNAIL_SIDE, UNREADABLE, clean_jpeg

        try:
            data = with_fog(found[0], fog)
        except UNREADABLE:
            return None
        if (digest, fog) not in _thumbnails:
            if len(_thumbnails) >= KEPT_THUMBNAILS:
                _thumbnails.clear()
            _thumbnails[digest, fog] = clean_jpeg(data, THUMBNAIL_SIDE)
        return data, _thumbnails[digest, fog]


def is_under_fog(reader: RecordReader, digest: str) -> bool:
    """Tell whether an attached file is the very picture of a map with fog. Players never get such a file."""
    return bool(fog_on(reader, digest))


def map_fields(record: Record, reader: RecordReader, known: Callable[[str], Record | None]) -> Fields:
    """Return a map's fields without the pins and regions under fog. `known` finds what players know of a record."""
    fields = record.fields
    if fog := fog_on(reader, fields.get("portrait"), fog_in(fields)):
        pins, regions = rows_field(fields, PINS), rows_field(fields, REGIONS)
        fields = fields | {
            PINS: [pins[pin.row] for pin in pins_in(fields) if not is_covered(fog, (pin.x, pin.y))],
            REGIONS: [regions[r.row] for r in regions_in(fields) if is_in_clear(fog, r.points)],
        }
    return with_nations(fields, known)
