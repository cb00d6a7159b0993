"""The markers that lie outside a block: in the plugin's data.json, and in notes' front matter."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from pantheon_desktop.exchange.leaflet.blocks import Block, Marker, number
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.attachments import PathIndex
from pantheon_desktop.exchange.pipeline.files.source import NOTES, SourceFile
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.values import show_value


class MarkedNote(Struct, eq=False):
    """A note, with the markers of its front matter."""

    file: SourceFile
    incoming: IncomingRecord
    tags: set[str]
    markers: list[Marker]
    is_private: bool


def _at(place: object, marker_type: object, description: object = "") -> list[Marker]:
    match place:
        case [up, across] if number(up) is not None:
            return [Marker(number(up), number(across), show_value(marker_type), "", show_value(description))]
    return []


def markers_of(values: Mapping[str, Any]) -> list[Marker]:
    """Read `location`, which is one pair of numbers or several, and `mapmarkers`."""
    found, location, more = [], values.get("location"), values.get("mapmarkers")
    if isinstance(location, list):
        for place in (location, *location):
            found += _at(place, values.get("mapmarker"))
    for row in more if isinstance(more, list) else ():
        if isinstance(row, list) and row[1:]:
            found += _at(row[1], row[0], row[2] if row[2:] else "")
    return found


class VaultMarkers:
    """All the markers that an import's blocks can ask for."""

    def __init__(self, batch: Batch) -> None:
        self._notes: list[MarkedNote] = []
        self._by_tag: dict[tuple[str, str], list[MarkedNote]] = {}
        self._by_folder: dict[tuple[str, str], list[MarkedNote]] = {}
        self._saved: dict[str, dict[str, JsonObject]] = {}  # by a block's id, and then by source

    def add_note(
        self,
        file: SourceFile,
        incoming: IncomingRecord,
        markers: list[Marker],
        tags: Sequence[str],
        is_private: bool,
    ) -> None:
        def with_parents(path: str) -> list[str]:
            parts = path.casefold().split("/")
            return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]

        all_tags = {name for tag in tags for name in with_parents(tag[:200])} if markers else set()
        self._notes.append(note := MarkedNote(file, incoming, all_tags, markers, is_private))
        for tag in all_tags:
            self._by_tag.setdefault((file.location.root, tag), []).append(note)
        for folder in {"", *with_parents(file.folder)} if markers else ():
            self._by_folder.setdefault((file.location.root, folder), []).append(note)

    def add_saved(self, file: SourceFile, data: JsonObject) -> None:
        for saved in data.objects("mapMarkers"):
            self._saved.setdefault(saved.text("id"), {})[file.location.root] = saved

    @property
    def has_saved(self) -> bool:
        return bool(self._saved)

    @cached_property
    def _paths(self) -> PathIndex[MarkedNote]:
        return PathIndex(((note.file, note) for note in self._notes), endings=False)

    def note(self, name: str, near: SourceFile) -> MarkedNote | None:
        return next(iter(self._paths.find(name.removesuffix(".md"), near.location.root, near.folder)), None)

    def saved(self, block: Block, file: SourceFile) -> JsonObject:
        """Return what the plugin keeps for a block."""
        found = self._saved.get(block.one("id"), {})
        return found.get(file.location.root) or next(iter(found.values()), JsonObject(None))

    def saved_markers(self, block: Block, file: SourceFile) -> Iterator[Marker]:
        for own in self.saved(block, file).objects("markers"):
            place = own.values.get("loc")
            up, across = map(number, place if isinstance(place, list) and len(place) == 2 else ("", ""))
            if not own.flag("command"):
                yield Marker(
                    up,
                    across,
                    own.line("type"),
                    own.line("link"),
                    own.line("description"),
                    unquote(own.line("layer")),
                )

    def notes_on(self, block: Block, file: SourceFile) -> list[MarkedNote]:
        """List the notes that a block takes markers from."""
        root = file.location.root
        found = [note for name in block.names("markerFile") if (note := self.note(name, file))]
        for folder in block.names("markerFolder"):
            path = posixpath.join(file.folder, folder) if folder.startswith(".") else folder
            found += self._by_folder.get((root, posixpath.normpath(path).strip("/.").casefold()), [])
        for tags in block.tag_sets("markerTag"):
            found += [note for note in self._by_tag.get((root, min(tags)), []) if tags <= note.tags]
        wanted = block.tag_sets("filterTag")
        return [
            note for note in dict.fromkeys(found) if not wanted or any(tags <= note.tags for tags in wanted)
        ]


def read_data(batch: Batch, file: SourceFile, parsed: object) -> bool:
    """Keep the markers of the plugin's data.json. Return False if this is another file."""
    if "mapMarkers" not in (data := JsonObject(parsed)):
        return False
    if not any(other.ending in NOTES for other in batch.source_files):
        raise UserError("It holds Leaflet’s markers, but not their maps. Import the vault’s whole folder.")
    batch.shared(VaultMarkers).add_saved(file, data)
    return True
