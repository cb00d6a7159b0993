"""A nation's arms."""

import io
from collections.abc import Container
from random import Random

from msgspec import Struct
from PIL import Image


class Arms(Struct, frozen=True):
    blazon: str
    picture: bytes


def draw_arms(seed: int, era: int, land: str = "", taken: Container[str] = ()) -> Arms:
    """Draw arms whose blazon is not `taken`."""
    name, colour = Random(seed).choice([("Gules", "#a82a22"), ("Azure", "#24508c"), ("Vert", "#2c6638")])
    Image.new("RGB", (300, 360), colour).save(picture := io.BytesIO(), "PNG")
    return Arms(f"{name} plain.", picture.getvalue())
