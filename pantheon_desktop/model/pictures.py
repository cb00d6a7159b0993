"""Opening pictures, and making copies without metadata for output."""

import io
import math
import warnings
from typing import cast

from PIL import Image, ImageOps

from pantheon_desktop.model.svg import is_svg, svg_as_png

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF", "TIFF")
UNREADABLE = (
    OSError,
    RuntimeError,
    ValueError,
    SyntaxError,
    Image.DecompressionBombError,
    Image.DecompressionBombWarning,
)
THUMBNAIL_SIDE = 600  # sharp at 300 dpi in a sheet's frame


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys down. Pillow's own conversion cuts them off at 255, which leaves the picture white."""
    clear = image.info.pop("transparency", None)
    if image.mode.startswith("I;16") or image.format == "PNG":
        deep = image.convert("I")
        grey = deep.point([value >> 8 for value in range(2**16)], "L")
        if clear is not None:
            grey.putalpha(deep.point([0 if value == clear else 255 for value in range(2**16)], "L"))
        return grey
    # Such a TIFF does not say which value is white.
    low, high = cast(tuple[float, float], image.getextrema())
    low = min(low, 0)
    scale = 255 / (max(high, 1) - low)
    return image.convert("F").point(lambda value: (value - low) * scale).convert("L")


def open_picture(data: bytes) -> Image.Image:
    """Open a picture in mode L, RGB or RGBA, which all of Pillow can scale and paste."""
    if is_svg(data):
        data = svg_as_png(data)
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if image.mode in ("L", "RGB", "RGBA") and "transparency" not in image.info:
        return image  # It is not decoded yet, so a JPEG can be read at a smaller size.
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF":
        image = _in_eight_bits(image)
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def clean_jpeg(data: bytes, longest_side: int) -> bytes:
    """Return a JPEG that is upright, on white, no larger than asked, and has none of the original's metadata."""
    image = open_picture(data)
    # A large JPEG is halved as it is read, in a quarter of the memory, but only if the box has its shape.
    across, down = (math.ceil(side * longest_side / max(image.size)) for side in image.size)
    image.thumbnail((across, down), reducing_gap=1.2 if longest_side > THUMBNAIL_SIDE else 2)
    upright = ImageOps.exif_transpose(image)
    background = Image.new("RGB", upright.size, "white")
    background.paste(upright, mask=upright if upright.mode == "RGBA" else None)
    encoded = io.BytesIO()
    background.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()
