"""A large picture at several sizes, so that drawing it costs the same at any zoom."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from pantheon_desktop.ui.tasks.thread_task import PICTURES, ThreadTask

LONGEST_SIDE = 16_000  # Qt paints nothing beyond 32,767.
SMALLEST_SIDE = 500
STRIP = 64  # rows copied at a time, between which the window gets its turn


def decode(data: bytes, is_wanted: Callable[[], bool]) -> list[QImage]:
    """Return the picture, upright and on white, at full size, half size and so on. Stop once it is not wanted."""
    from PIL import Image, ImageOps

    from pantheon_desktop.model.pictures import open_picture

    try:
        image = open_picture(data)
        ImageOps.exif_transpose(image, in_place=True)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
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


class PictureDecoder(ThreadTask):
    """A task that decodes a picture and emits `finished` with its levels, or with none if it is damaged."""

    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, PICTURES)
        self._wanted: list[bool] = []

    def decode(self, data: bytes) -> None:
        wanted = [True]
        self.start(self.finished.emit, decode, data, lambda: bool(wanted))
        self._wanted = wanted

    def cancel(self) -> None:
        super().cancel()
        self._wanted.clear()
