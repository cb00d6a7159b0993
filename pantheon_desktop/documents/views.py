"""A record as one audience may see it. Player outputs are built from a PlayerView and nothing else."""

from typing import Any

from msgspec import Struct

from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Fields, Reader, Record, is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, fits, map_values


class View(Struct, frozen=True):
    """References are names here, and links are plain words. No store id survives."""

    kind: str
    sheet: str
    title: str
    fields: Fields
    body: str
    portrait: bytes | None = None
    pictures: dict[str, bytes] = {}  # those that the body shows


class PlayerView(View, frozen=True):
    pass


class GmView(View, frozen=True):
    pass


def _portrait(fields: Fields, reader: Reader) -> bytes | None:
    digest = fields.pop("portrait", None)
    return reader.thumbnail(digest) if isinstance(digest, str) else None


def _pictures(body: str, reader: Reader) -> dict[str, bytes]:
    return {digest: jpeg for digest in PICTURE.findall(body) if (jpeg := reader.thumbnail(digest))}


def _public_value(field: Field, value: Any, reader: Reader) -> Any:
    """A copy of the value if players may see it, and otherwise None."""
    if field.gm_only:
        return None
    if is_id(value):
        target = reader.get(value)
        return public_text(target.title) if target and target.shared and not target.trashed else None
    if isinstance(value, str):
        return public_text(value) or None
    if isinstance(value, int | float):
        return value
    if not fits(field, value):
        return None
    if field.type == "words":
        return public_text("\n".join(value)).splitlines()
    return [row for source in value if (row := _public_row(field, source, reader))]


def _public_row(field: Field, row: Fields, reader: Reader) -> Fields:
    cells = {} if row.get(SECRET_ROW) else _public_fields(field.columns, row, reader)
    # A row about something hidden says too much even without its name. Promises are the players' own.
    subject = field.columns[0].key
    return {} if subject in row and subject not in cells and not field.locked else cells


def _public_fields(known: Any, values: Fields, reader: Reader) -> Fields:
    copied = {f.key: _public_value(f, values[f.key], reader) for f in known if f.key in values}
    return {key: value for key, value in copied.items() if value is not None}


def player_view(record: Record, reader: Reader) -> PlayerView:
    """Copies what is allowed. Whether the record itself may go out is for the caller to decide."""
    fields = _public_fields(load_sheet(record.sheet).fields.values(), record.fields, reader)
    portrait = _portrait(fields, reader)
    body = public_text(record.body)
    return PlayerView(
        record.kind, record.sheet, public_text(record.title), fields, body, portrait, _pictures(body, reader)
    )


def gm_view(record: Record, reader: Reader) -> GmView:
    def readable(_: Field, value: str) -> str:
        if is_id(value):
            target = reader.get(value)
            return target.title if target else ""
        return plain_words(value)

    fields = map_values(load_sheet(record.sheet), record.fields, readable)
    portrait = _portrait(fields, reader)
    return GmView(
        record.kind, record.sheet, record.title, fields, record.body, portrait, _pictures(record.body, reader)
    )
