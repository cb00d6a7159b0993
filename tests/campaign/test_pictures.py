"""A picture looks the same however its pixels are stored."""

import hashlib
import io
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image, ImageFile

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.pictures import thumbnail_of
from pantheon_desktop.model.pictures import clean_jpeg
from pantheon_desktop.ui.common.image_levels import decode
from tests.paths import FORMATS


def deep_png(colour_type, left, right, width, extra=()):
    """Pillow writes few 16-bit modes itself."""
    row = b"\0" + b"".join(struct.pack(f">{len(half)}H", *half) * (width // 2) for half in (left, right))
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, 32, 16, colour_type, 0, 0, 0)),
        *extra,
        (b"IDAT", zlib.compress(row * 32)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def saved(mode, form, left, right, width, **options):
    image = Image.new(mode, (width, 32), left)
    image.paste(Image.new(mode, (width // 2, 32), right), (width // 2, 0))
    if mode == "P":
        image.putpalette([64] * 3 + [0] * 3)
    image.save(data := io.BytesIO(), form, **options)
    return data.getvalue()


DARK, WHITE = 0x4000, 0xFFFF
# Each is dark grey on the left, and white or clear on the right.
PICTURES = {
    "16-bit grey": lambda w: deep_png(0, [DARK], [WHITE], w),
    "16-bit grey, one value clear": lambda w: deep_png(0, [DARK], [300], w, [(b"tRNS", b"\x01\x2c")]),
    "16-bit grey and alpha": lambda w: deep_png(4, [DARK, WHITE], [0, 0], w),
    "16-bit colour": lambda w: deep_png(2, [DARK] * 3, [WHITE] * 3, w),
    "16-bit colour and alpha": lambda w: deep_png(6, [DARK] * 3 + [WHITE], [0] * 4, w),
    "16-bit TIFF": lambda w: saved("I;16", "TIFF", DARK, WHITE, w),
    "32-bit TIFF": lambda w: saved("I", "TIFF", 2**20, 2**22, w),
    "float TIFF": lambda w: saved("F", "TIFF", 0.25, 1.0, w),
    "palette and alpha": lambda w: saved("P", "PNG", 0, 1, w, transparency=b"\xff\0"),
    "GIF": lambda w: saved("P", "GIF", 0, 1, w, transparency=1),
    "CMYK": lambda w: saved("CMYK", "JPEG", (0, 0, 0, 191), (0, 0, 0, 0), w),
    "Lab": lambda w: saved("LAB", "TIFF", (69, 128, 128), (255, 128, 128), w),
    "1-bit": lambda w: saved("1", "PNG", 0, 1, w),
}


@pytest.mark.parametrize("width", [64, 2600])
@pytest.mark.parametrize("name", PICTURES)
def test_any_mode_gives_the_picture_on_screen_and_in_outputs(name, width):
    data, wanted = PICTURES[name](width), pytest.approx([0 if name == "1-bit" else 64, 255], abs=4)
    for jpeg in (thumbnail_of(data, name), clean_jpeg(data, 2000)):
        grey = Image.open(io.BytesIO(jpeg)).convert("L")
        assert [grey.getpixel((x, 2)) for x in (2, grey.width - 3)] == wanted
    for level in decode(data, lambda: True) or [None]:
        assert [level.pixelColor(x, 2).lightness() for x in (2, level.width() - 3)] == wanted


def test_an_upgrade_remakes_a_thumbnail_that_was_stored_blank(tmp_path):
    path = shutil.copy(FORMATS / "2.pantheon", tmp_path)
    data = PICTURES["16-bit grey"](64)
    digest, blank = hashlib.sha256(data).hexdigest(), saved("L", "JPEG", 255, 255, 64)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO pictures VALUES (?, ?, ?)", [digest, blank, data])
    with Campaign.open(Path(path)) as campaign:
        assert campaign.read.picture(digest) == (data, thumbnail_of(data, ""))


@pytest.mark.parametrize(
    "size, read, copy",
    [((2000, 1533), (1000, 767), (700, 537)), ((401, 2000), (201, 1000), (140, 700)), ((90, 7),) * 3],
)
def test_a_large_jpeg_of_any_shape_is_halved_as_it_is_read(monkeypatch, size, read, copy):
    Image.new("RGB", size, "teal").save(file := io.BytesIO(), "JPEG")
    decoded, load = [], ImageFile.ImageFile.load
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: decoded.append(image.size) or load(image))
    assert Image.open(io.BytesIO(clean_jpeg(file.getvalue(), 700))).size == copy and decoded[0] == read
