"""All that the players know, as a small world of its own from which their exports are made."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import Fill, PlayerFilter, Resolve, is_public
from pantheon_desktop.audience.player_maps import PlayerPictures, is_under_fog
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import Link, link_to
from pantheon_desktop.markup.live import may_be_live
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.attached_files import digests_in
from pantheon_desktop.model.pictures import clean_jpeg
from pantheon_desktop.model.records import SHORT_ID_LENGTH, FileContents, Record, RecordReader, RecordSummary
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.model.text import name_key, sort_key

LARGEST_PICTURE = 4000  # pixels along a side


class _RekeyingFilter(PlayerFilter):
    """Gives records and pictures new keys, which follow from what players see and from nothing else."""

    def __init__(
        self, reader: RecordReader, resolve: Resolve, shared: list[Record], fill: Fill | None
    ) -> None:
        super().__init__(reader, resolve, fill)
        self.ids: dict[str, str] = {}
        self.digests: dict[str, str] = {}  # the campaign's, by the new one
        self._namesakes = Counter[str]()
        for record in shared:
            self._namesakes[name := name_key(public_text(record.name))] += 1
            self.ids[record.id] = hashlib.sha256(f"{name}\n{self._namesakes[name]}".encode()).hexdigest()[:24]

    def refer(self, target: Record) -> str:
        return self.ids.get(target.id) or public_text(target.title)

    def link(self, written: Link, target: Record) -> Link | None:
        if target.id not in self.ids:
            return None
        name = public_text(target.name)
        ambiguous = self._namesakes[name_key(name)] > 1
        return Link(written.words).aimed_at(link_to(name, self.ids[target.id][:SHORT_ID_LENGTH], ambiguous))

    def picture(self, digest: str) -> str | None:
        if not (thumbnail := PlayerPictures(self._reader).thumbnail(digest)):
            return None
        self.digests.setdefault(key := hashlib.sha256(thumbnail).hexdigest(), digest)
        return key

    def text(self, text: str) -> str:
        return PICTURE.sub(
            lambda found: found[0].replace(found[1], key) if (key := self.picture(found[1])) else "",
            super().text(text),
        )


class PlayerWorld:
    """Filtered copies of the shared ones of `records`, read like a campaign. Links and references work within it.

    A reference to a shared record that is not among them is that record's name.
    """

    def __init__(
        self,
        title: str,
        settings: Record,
        records: Iterable[Record],
        reader: RecordReader,
        resolve: Resolve,
        fill: Fill | None = None,
        session_days: Mapping[str, str] = {},
        events_as_added: Iterable[str] = (),
    ) -> None:
        shared = [record for record in records if is_public(record) and record.kind != "draft"]
        shared.sort(key=lambda record: (sort_key(public_text(record.title)), record.kind, record.id))
        player_filter = _RekeyingFilter(reader, resolve, shared, fill)
        copies = [replace(player_filter.record(record), id=player_filter.ids[record.id]) for record in shared]
        self.title, self.settings = public_text(title), Settings(player_filter.settings(settings).fields)
        ids = player_filter.ids
        self.session_days = {ids[key]: day for key, day in session_days.items() if key in ids}  # in the world
        self.event_ranks = {
            key: at for at, key in enumerate(ids[key] for key in events_as_added if key in ids)
        }
        self._records = {record.id: record for record in copies}
        self._short_ids = {record.short_id: record.id for record in copies}
        self._names: dict[str, list[str]] = {}
        for record in copies:
            self._names.setdefault(name_key(record.name), []).append(record.id)
        self._digests, self._pictures = player_filter.digests, PlayerPictures(reader)
        self._reader, self._resolve = reader, resolve
        self._sources = [record.body for record in shared]
        self._files = {digest for digest in digests_in(copies) if not is_under_fog(reader, digest)}

    def records(self, shelves: Sequence[str] = ()) -> list[Record]:
        return [record for record in self._records.values() if not shelves or record.shelf in shelves]

    def written_texts(self) -> Iterator[str]:
        """Yield the records' texts as players know them, but with no list or embed filled in."""
        unfilled = PlayerFilter(self._reader, self._resolve)
        for source, record in zip(self._sources, self._records.values(), strict=True):
            yield unfilled.text(source) if may_be_live(source) else record.body

    def get(self, record_id: str) -> Record | None:
        return self._records.get(record_id)

    def entry(self, record_id: str) -> RecordSummary | None:
        record = self.get(record_id)
        return RecordSummary(record.id, record.kind, record.name, True) if record else None

    def named(self, name: str) -> list[RecordSummary]:
        return [entry for key in self._names.get(name_key(name), ()) if (entry := self.entry(key))]

    def resolve(self, link: Link) -> RecordSummary | None:
        if link.short_id:
            return self.entry(self._short_ids.get(link.short_id, ""))
        return next(iter(self.named(link.name)), None) if link.name else None

    def former_names(self, record_id: str) -> set[str]:
        return set()

    def thumbnail(self, digest: str) -> bytes | None:
        return self._pictures.thumbnail(self._digests[digest]) if digest in self._digests else None

    def picture(self, digest: str, longest_side: int = LARGEST_PICTURE) -> tuple[bytes, bytes] | None:
        """Return a JPEG without the original's metadata, and its thumbnail, if players see this picture."""
        found = self._pictures.picture(self._digests[digest]) if digest in self._digests else None
        return (clean_jpeg(found[0], longest_side), found[1]) if found else None

    def open_file(self, digest: str) -> FileContents | None:
        """Open an attached file, if it is shared."""
        return self._reader.open_file(digest) if digest in self._files else None
