"""A record as one audience may see it. Printed player outputs are built from a PlayerView and nothing else."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import Fill, PlayerFilter, Resolve
from pantheon_desktop.audience.player_maps import PlayerPictures
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import Link, plain_words, rewrite_links
from pantheon_desktop.markup.live import filled
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Fields, Record, RecordReader, is_id
from pantheon_desktop.model.regions import with_nations
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values


class View(Struct, frozen=True):
    """A record ready for output, with no store ids.

    References are names, and links are plain words or a LinkResolver's keys.
    """

    kind: str
    sheet: str
    title: str
    fields: Fields
    body: str
    portrait: bytes | None = None
    pictures: dict[str, bytes] = {}  # those that the body shows


class PlayerView(View, frozen=True):
    """A view that holds only what players may know."""

    pass


class GmView(View, frozen=True):
    """A view that holds everything, secrets included."""

    pass


class LinkResolver(Struct, frozen=True):
    """Keeps a body's links, as `[[key|words]]`. `key` is given a record's id, and None leaves only the words."""

    resolve: Resolve
    key: Callable[[str], str | None]

    def keyed(self, written: Link, record_id: str) -> Link | None:
        key = self.key(record_id)
        return Link(key, label=written.words) if key else None


class _NamingFilter(PlayerFilter):
    def __init__(self, reader: RecordReader, fill: Fill | None, linker: LinkResolver | None = None) -> None:
        super().__init__(reader, linker.resolve if linker else None, fill)
        self._linker = linker

    def refer(self, target: Record) -> str:
        return public_text(target.title)

    def link(self, written: Link, target: Record) -> Link | None:
        return self._linker.keyed(written, target.id) if self._linker else None


def _portrait(fields: Fields, reader: RecordReader | PlayerPictures) -> bytes | None:
    digest = fields.pop("portrait", None)
    return reader.thumbnail(digest) if isinstance(digest, str) else None


def _pictures(body: str, reader: RecordReader | PlayerPictures) -> dict[str, bytes]:
    return {digest: jpeg for digest in PICTURE.findall(body) if (jpeg := reader.thumbnail(digest))}


def player_view(
    record: Record,
    reader: RecordReader,
    linker: LinkResolver | None = None,
    with_portrait: bool = True,
    fill: Fill | None = None,
) -> PlayerView:
    """Build the players' view of a record. The caller decides whether it may go out at all.

    Without the portrait, which is slow to make if it has fog, its digest stays among the fields.
    """
    if not record.shared:  # Sharing would have made secrets of its marks, such as "GM Notes".
        from pantheon_desktop.markup.foreign.records import hide_in_record

        record = hide_in_record(record)[0]
    shown = _NamingFilter(reader, fill).record(replace(record, body="") if linker else record)
    body = _NamingFilter(reader, fill, linker).prose(record, record.body) if linker else shown.body
    pictures = PlayerPictures(reader)
    portrait = _portrait(shown.fields, pictures) if with_portrait else None
    return PlayerView(
        record.kind, record.sheet, shown.title, shown.fields, body, portrait, _pictures(body, pictures)
    )


def gm_view(
    record: Record, reader: RecordReader, linker: LinkResolver | None = None, fill: Fill | None = None
) -> GmView:
    """Build the GM's view of a record."""

    def prose(text: str) -> str:
        return filled(text, partial(fill, record)) if fill else text

    def readable(field: Field, value: str) -> str:
        if is_id(value):
            target = reader.get(value)
            return target.title if target else ""
        return plain_words(prose(value) if field.type == "prose" else value)

    def keyed(written: Link) -> Link | str:
        target = linker.resolve(written) if linker else None
        return (linker.keyed(written, target.id) if linker and target else None) or written.words

    fields = with_nations(record.fields, reader.get) if record.kind == "map" else record.fields
    fields = map_values(load_sheet(record.sheet), fields, readable)
    portrait = _portrait(fields, reader)
    body = rewrite_links(prose(record.body), keyed) if linker else prose(record.body)
    return GmView(record.kind, record.sheet, record.title, fields, body, portrait, _pictures(body, reader))
