"""A map that is drawn in another process, and shown as it would be once accepted."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from pantheon_desktop.campaign.world.drawn_maps import preview_of
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.mapmaking.request import DrawnMap, MapRequest
from pantheon_desktop.model.maps import Scale
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.tasks.process_task import ProcessTask

DRAWING = "Drawing the map…"


class DrawnMapPreview(MapView):
    """Draws the map that it is asked for. `drawn` is None until `finished`, and after a failure."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the map")
        self.drawn: DrawnMap | None = None
        self._request: MapRequest | None = None
        self._nation_names: Sequence[str] = ()
        self._message = ""
        self.task = ProcessTask(self)
        self.task.failed.connect(self._fail)

    @property
    def message(self) -> str:
        return super().message if self.drawn else self._message

    def draw(self, request: MapRequest, nation_names: Sequence[str]) -> None:
        """Start drawing. If only the nations' names have changed, the picture stays."""
        self._nation_names = nation_names
        if request != self._request:
            self.clear(DRAWING)
            self._request = request
            self.task.start(self._show_drawn, draw_map, request)
        self._show_names()

    def clear(self, message: str = "") -> None:
        """Stop drawing, and show a message in place of the map."""
        self.task.cancel()
        self.drawn, self._request, self._message = None, None, message
        self.show_picture(b"")

    def _fail(self, why: str) -> None:
        self.clear(why)
        self.finished.emit()

    def _show_drawn(self, drawn: DrawnMap) -> None:
        self.drawn = drawn
        self.show_picture(drawn.picture, drawn.thumbnail)
        self._show_names()
        self.finished.emit()

    def _show_names(self) -> None:
        if self.drawn:
            pins, regions = preview_of(self.drawn, self._nation_names)
            self.show_regions(regions)
            self.show_pins(pins, Scale(self.drawn.across, "miles"))
