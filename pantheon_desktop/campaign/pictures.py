"""Pictures: kept as they came, beside a small copy that carries no metadata."""

import hashlib
from pathlib import Path

from PIL import Image

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.pictures import FORMATS, THUMBNAIL_SIDE, UNREADABLE, clean_jpeg

MAX_BYTES = 100 * 2**20


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"“{path.name}” is larger than {MAX_BYTES >> 20} MB. Save a smaller copy.")
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"“{path}” cannot be read: {error.strerror}.") from error


def add_picture(edit: Edit, path: Path) -> str:
    """Store the picture and return the key that a field holds."""
    return add_picture_data(edit, read_file(path), path.name)


def thumbnail_of(data: bytes, name: str) -> bytes:
    """Make the thumbnail, which also proves that the picture can be shown."""
    try:
        return clean_jpeg(data, THUMBNAIL_SIDE)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise UserError(f"“{name}” has more than 89 million pixels. Save a smaller copy.") from error
    except UNREADABLE as error:
        if data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"mif"):
            raise UserError(f"“{name}” is a HEIC picture. Save it as a JPEG first.") from error
        raise UserError(f"“{name}” is not a whole {', '.join(FORMATS[:-1])}, SVG or TIFF picture.") from error


def add_picture_data(edit: Edit, data: bytes, name: str, thumbnail: bytes = b"") -> str:
    digest = hashlib.sha256(data).hexdigest()
    edit.add_picture(digest, data, thumbnail or thumbnail_of(data, name))
    return digest


def keep_picture(campaign: Campaign, picture: Path | bytes) -> str:
    """Store a picture that a text is about to show. That is no undo step: typing it in is."""
    with campaign.edit("Add a picture") as edit:
        return (
            add_picture(edit, picture)
            if isinstance(picture, Path)
            else add_picture_data(edit, picture, "The pasted picture")
        )
