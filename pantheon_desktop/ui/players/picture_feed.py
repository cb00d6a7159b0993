"""Handing the player screen its picture, with fog already on it."""

from collections.abc import Callable

from PySide6.QtGui import QImage

from pantheon_desktop.model.fog import Fog, fog_on
from pantheon_desktop.model.fogged_picture import FoggedPicture
from pantheon_desktop.model.pictures import UNREADABLE
from pantheon_desktop.model.records import RecordReader
from pantheon_desktop.ui.common.image_levels import levels_of, repaint_part
from pantheon_desktop.ui.common.map_view import MapView

Decoded = tuple[FoggedPicture | None, list[QImage]]


def _decode(data: bytes, fog: Fog, is_wanted: Callable[[], bool]) -> Decoded:
    try:
        picture = FoggedPicture(data)
    except UNREADABLE:
        return None, []
    picture.set_fog(fog)
    return picture, levels_of(picture.part((0, 0, *picture.size)), is_wanted)


class PictureFeed:
    """Keeps the clear picture on the GM's side, so that a reveal repaints only the part that it changes."""

    def __init__(self, view: MapView, reader: RecordReader) -> None:
        self._view, self._reader = view, reader
        self._digest = ""
        self._fog: Fog = ()
        self._picture: FoggedPicture | None = None
        self._is_decoding = False

    def show(self, digest: str, data: bytes = b"") -> None:
        """Show this picture, or none, with the fog that lies on it now. `data` is one that is not stored."""
        fog = fog_on(self._reader, digest) if digest else ()
        if (digest, fog) == (self._digest, self._fog):
            return
        is_same, self._digest, self._fog = digest == self._digest, digest, fog
        if is_same and self._picture:
            self._repaint(self._view.levels)
        elif not (is_same and self._is_decoding):
            self._load(data)

    def _load(self, data: bytes) -> None:
        digest, found = self._digest, self._reader.picture(self._digest) or (data, b"")
        self._picture, self._is_decoding = None, bool(self._fog)
        if self._fog:
            self._view.show_picture(b"")
            self._view.decoder.start(self._take, _decode, found[0], self._fog, lambda: digest == self._digest)
        else:
            self._view.show_picture(*found)

    def _take(self, decoded: Decoded) -> None:
        (self._picture, levels), self._is_decoding = decoded, False
        self._repaint(levels)  # The fog may have moved meanwhile.
        self._view.decoder.finished.emit(levels)

    def _repaint(self, levels: list[QImage]) -> None:
        if self._picture and (box := self._picture.set_fog(self._fog)):
            repaint_part(levels, self._picture.size, box, self._picture.part)
            self._view.update()
