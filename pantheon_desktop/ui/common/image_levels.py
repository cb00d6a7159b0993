"""A large picture at several sizes, so that drawing it costs the same at any zoom."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from pantheon_desktop.model.polygons import Box
from pantheon_desktop.ui.tasks.thread_task import PICTURES, ThreadTask

if TYPE_CHECKING:
    from PIL import Image

LONGEST_SIDE = 16_000  # Qt paints nothing beyond 32,767.
SMALLEST_SIDE = 500
STRIP = 64  # rows copied at a time, between which the window gets its turn


def _copy_into(level: QImage, image: "Image.Image", left: int = 0, top: int = 0) -> None:
    """Copy a picture onto a level, on white."""
    from PIL import Image

    pixels, line, wide = memoryview(level.bits()), level.bytesPerLine(), 4 * image.width
    for first in range(0, image.height, STRIP):
        strip = image.crop((0, first, image.width, min(first + STRIP, image.height))).convert("RGBA")
        if image.mode == "RGBA":
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip)
        rows, start = memoryview(strip.tobytes("raw", "BGRA")), (top + first) * line + 4 * left
        for at in range(strip.height):
            pixels[start + at * line : start + at * line + wide] = rows[at * wide : (at + 1) * wide]


def levels_of(image: "Image.Image", is_wanted: Callable[[], bool]) -> list[QImage]:
    """Return a picture, on white, at full size, half size and so on. Stop once it is not wanted."""
    levels: list[QImage] = []
    while is_wanted():
        if max(image.size) <= LONGEST_SIDE:
            levels.append(level := QImage(*image.size, QImage.Format.Format_RGB32))
            _copy_into(level, image)
        if max(image.size) <= SMALLEST_SIDE:
            break
        image = image.reduce(2)
    return levels


def repaint_part(
    levels: list[QImage], size: tuple[int, int], box: Box, part: Callable[[Box], "Image.Image"]
) -> None:
    """Replace a box of a picture of this `size` in all its levels, just as if they were made afresh."""
    step = 1 << max(math.ceil(math.log2(max(size) / SMALLEST_SIDE)), 0)  # one pixel of the smallest level
    left, top = (edge // step * step for edge in box[:2])
    right, bottom = (
        min(math.ceil(edge / step) * step, side) for edge, side in zip(box[2:], size, strict=True)
    )
    image, shrunk = part((left, top, right, bottom)), 1
    for level in levels:
        while math.ceil(max(size) / shrunk) > max(level.width(), level.height()):
            image, shrunk = image.reduce(2), shrunk * 2
        _copy_into(level, image, left // shrunk, top // shrunk)


def decode(data: bytes, is_wanted: Callable[[], bool]) -> list[QImage]:
    """Return the levels of a picture, upright, or none if it is damaged."""
    from PIL import ImageOps

    from pantheon_desktop.model.pictures import UNREADABLE, open_picture

    try:
        image = open_picture(data)
        ImageOps.exif_transpose(image, in_place=True)
    except UNREADABLE:
        return []
    return levels_of(image, is_wanted)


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
