"""Painting a geography."""

import io

from PIL import Image, ImageDraw

from pantheon_desktop.mapmaking.geography import Geography
from pantheon_desktop.mapmaking.request import MapRequest


def paint(geography: Geography, request: MapRequest, seas: list[str]) -> tuple[bytes, bytes]:
    """Return the picture and its thumbnail, as JPEGs."""
    image = Image.new("RGB", (1200, 860), "#a3c4bd")
    for coast in geography.coasts:
        ImageDraw.Draw(image).polygon([(z.real, z.imag) for z in coast], "#f1e4c0", "#43321f")
    image.save(picture := io.BytesIO(), "JPEG")
    image.reduce(2).save(thumbnail := io.BytesIO(), "JPEG")
    return picture.getvalue(), thumbnail.getvalue()
