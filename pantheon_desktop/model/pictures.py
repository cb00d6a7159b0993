"""Copies of pictures that are fit to go out."""

import io
import warnings

from PIL import Image, ImageOps

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def clean_jpeg(data: bytes, longest_side: int) -> bytes:
    """Upright, on white, no larger than asked, and with none of the original's metadata."""
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    image.thumbnail((longest_side, longest_side))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    encoded = io.BytesIO()
    paper.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()
