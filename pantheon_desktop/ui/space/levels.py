"""A large picture at several sizes, so that drawing it costs the same at any zoom."""

import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from pantheon_desktop.ui.widgets import timer

LONGEST_SIDE = 16_000  # Qt paints nothing beyond 32,767.
SMALLEST_SIDE = 500
STRIP = 64  # rows copied at a time, between which the window gets its turn
POLL_MS = 10


def decode(data: bytes, is_wanted: Callable[[], bool]) -> list[QImage]:
    """The picture upright and on white, then at half the size, and so on."""
    from PIL import Image, ImageOps

    from pantheon_desktop.model.pictures import FORMATS

    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
            image = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return []
    levels: list[QImage] = []
    while is_wanted():
        if max(image.size) <= LONGEST_SIDE:
            levels.append(level := QImage(*image.size, QImage.Format.Format_RGB32))
            pixels, line = memoryview(level.bits()), level.bytesPerLine()
            for top in range(0, image.height, STRIP):
                strip = image.crop((0, top, image.width, min(top + STRIP, image.height))).convert("RGBA")
                if image.mode == "RGBA":
                    strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip)
                pixels[top * line : (top + strip.height) * line] = strip.tobytes("raw", "BGRA")
        if max(image.size) <= SMALLEST_SIDE:
            break
        image = image.reduce(2)
    return levels


@cache
def _worker() -> ThreadPoolExecutor:
    """A thread, since Pillow works without the interpreter's lock and a process would have to copy every pixel."""
    return ThreadPoolExecutor(1, "maps")


class Decoder(QObject):
    """Decodes one picture at a time. Starting another abandons the first."""

    finished = Signal(list)  # empty for a broken picture

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._future: Future[list[QImage]] | None = None
        self._wanted: list[bytes] = []
        self._timer = timer(self, POLL_MS, self._poll, repeats=True)

    @property
    def is_running(self) -> bool:
        return self._future is not None

    def start(self, data: bytes) -> None:
        self.cancel()
        self._wanted = wanted = [data]
        self._future = _worker().submit(decode, data, lambda: bool(wanted))
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        self._wanted.clear()
        if self._future:
            self._future.cancel()
        self._future = None

    def _poll(self) -> None:
        if (future := self._future) and future.done():
            self.cancel()
            self.finished.emit(future.result())
