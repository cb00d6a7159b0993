"""A map for each picture that Leaflet blocks show, with the markers of them all."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from pantheon_desktop.exchange.leaflet.blocks import Block, Frame, Marker, blocks_in, number
from pantheon_desktop.exchange.leaflet.markers import MarkedNote, VaultMarkers, markers_of
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord, find_picture
from pantheon_desktop.exchange.pipeline.fields.values import as_link
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.private_records import as_private
from pantheon_desktop.exchange.pipeline.texts.linked_html import summary_of
from pantheon_desktop.exchange.pipeline.texts.secrecy import SECRET_SECTION, mark_on_file
from pantheon_desktop.markup.foreign.hiding import hide_marks
from pantheon_desktop.markup.foreign.words import is_mark
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.secrets import as_secret, hidden_spans
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.icons import ICONS, icon_for
from pantheon_desktop.model.maps import PINS, SPAN, clamp_coordinate
from pantheon_desktop.model.pictures import open_picture
from pantheon_desktop.model.records import Fields, RecordSummary
from pantheon_desktop.model.text import counted, listed, name_key
from pantheon_desktop.model.values import SECRET_ROW

_UNREAD = {
    "overlay": "circles",
    "overlays": "circles",
    "overlayTag": "circles",
    "shapes": "drawn shapes",
    "geojson": "GeoJSON",
    "geojsonFolder": "GeoJSON",
    "gpx": "GPX tracks",
    "imageOverlay": "overlaid pictures",
    "linksTo": "markers by linksTo",
    "linksFrom": "markers by linksFrom",
}


class _View(Struct):
    """One block's showing of a picture."""

    file: SourceFile
    note: IncomingRecord
    block: Block
    picture: str  # as the block names it
    is_first_layer: bool
    secret_mark: str


def _last_name(written: str) -> str:
    return name_key(posixpath.basename(as_link(written).name))


def _map_name(views: list[_View], picture: SourceFile) -> str:
    """Name a map after its one note, or else after its picture."""
    view = views[0]
    if views[1:] or len(view.block.names("image")) > 1 or "map" in view.note.name.casefold():
        stem = " ".join(picture.stem.replace("_", " ").split())
        return (
            stem
            if "map" in stem.casefold() and name_key(stem) != name_key(view.note.name)
            else f"{stem} (map)"
        )
    return f"Map of {view.note.name}"


class _MapReader:
    """Reads one map's parts."""

    def __init__(self, batch: Batch, views: list[_View]) -> None:
        self._batch, self._views, self._markers = batch, views, batch.shared(VaultMarkers)
        self._pins: dict[tuple[object, ...], Fields] = {}
        self._seen = set[tuple[object, ...]]()
        self._remarks: dict[str, None] = {}

    def _is_new(self, view: _View, frame: Frame | None, *keys: str) -> bool:
        """Tell whether these settings are new. Every town's note may show the world, with all its markers."""
        settings = [(key, *view.block.settings.get(key, ())) for key in keys]
        folder = view.file.folder if any(name.startswith(".") for own in settings for name in own) else ""
        count = len(self._seen)
        self._seen.add((frame, view.is_first_layer, bool(view.secret_mark), folder, *settings))
        return len(self._seen) > count

    def _on_view(self, view: _View, frame: Frame | None) -> Iterator[tuple[Marker, MarkedNote | None]]:
        layers, elsewhere = {"", *map(_last_name, view.block.names("image"))}, Counter[str]()
        saved = self._markers.saved_markers(view.block, view.file) if self._is_new(view, frame, "id") else ()
        for marker in (*view.block.markers(), *saved):
            if _last_name(marker.layer) == _last_name(view.picture) if marker.layer else view.is_first_layer:
                link = as_link(marker.link).name.partition("#")[0]
                yield marker, self._markers.note(link, view.file) if link else None
            elif _last_name(marker.layer) not in layers:
                elsewhere[as_link(marker.layer).name] += 1
        for picture, count in elsewhere.items():
            why = f"Its map leaves out {counted(count, 'marker')} made for another picture, {picture}."
            self._batch.report.add_notice(view.file.path, "note", why)
        if view.is_first_layer and self._is_new(
            view, frame, "markerFile", "markerFolder", "markerTag", "filterTag"
        ):
            for note in self._markers.notes_on(view.block, view.file):
                yield from ((marker, note) for marker in note.markers)

    def _target(self, marker: Marker, note: MarkedNote | None) -> RecordSummary | None:
        if note:
            return summary_of(note.incoming)
        name = posixpath.basename(as_link(marker.link).name.partition("#")[0])
        found = self._batch.names.candidates(Link(name)) if name else []
        return found[0] if len(found) == 1 else None

    def _add_pins(self, view: _View, frame: Frame | None) -> None:
        astray = []
        for marker, note in self._on_view(view, frame):
            target = self._target(marker, note)
            name = target.name if target else note.incoming.name if note else as_link(marker.link).words
            name = name or marker.description or marker.type.replace("default", "") or "Marker"
            if marker.description not in ("", name):
                self._remarks[f"- {name}: {marker.description}"] = None
            if not (shares := frame and frame.shares(marker)):
                astray.append(name)
                continue
            x, y = (clamp_coordinate(share * SPAN) for share in shares)
            icon = (
                marker.type.lower()
                if marker.type.lower() in ICONS
                else icon_for(target.kind if target else "", marker.type)
            )
            pin: Fields = {"record": target.id} if target else {"label": name[:200]}
            # A vault does not say who may see a marker. A record's pin waits for the record, and words wait for the GM.
            if not target or view.secret_mark or is_mark(marker.type) or (note and note.is_private):
                pin[SECRET_ROW] = True
            self._pins.setdefault((x, y, name), {}).update(pin, x=x, y=y, icon=icon)
        if astray:
            why = (
                f"{counted(len(astray), 'marker')} cannot be placed on {view.picture}: {listed(astray, 10)}."
            )
            self._batch.report.add_notice(view.file.path, "value", why)

    def _report_unread(self, view: _View) -> None:
        given = view.block.settings | self._markers.saved(view.block, view.file).values
        if unread := list(dict.fromkeys(words for key, words in _UNREAD.items() if given.get(key))):
            self._batch.report.add_notice(
                view.file.path, "note", f"The map is made without its {listed(unread)}."
            )

    def parts(self, incoming: IncomingRecord) -> Parts:
        shown = [view for view in self._views if not view.secret_mark] or self._views
        digest = find_picture(self._batch, incoming, shown[0].picture, shown[0].file)
        if not (picture := self._batch.pictures.ready.get(digest or "")):
            raise UserError(f"Its map is not made, since “{shown[0].picture}” cannot be read.")
        pixels, parts = open_picture(picture[0]).size, Parts(portrait=digest)
        for view in self._views:
            self._add_pins(view, frame := view.block.frame(pixels))
            self._report_unread(view)
            scale, unit = number(view.block.one("scale") or 1), view.block.one("unit")
            if frame and scale and (unit or view.block.one("scale")) and 1e-4 <= frame.width * scale < 1e11:
                across = f"{frame.width * scale:.4f}".rstrip("0").rstrip(".")
                parts = {"across": across, "unit": unit[:40] or None} | parts
        if not shown[1:] and (note := summary_of(shown[0].note)):
            parts["place" if note.kind in ("place", "nation") else "@parent"] = note.id
        parts[PINS] = list(self._pins.values()) or None
        is_whole = not shown[0].file.alone and (self._pins or self._markers.has_saved)
        if incoming.existing and not is_whole:  # Its markers may lie in files that were not brought along.
            incoming.untouched_parts |= {PINS, "@body"}
        if self._remarks:
            parts["@body"] = as_secret("\n".join(["**Markers**", *self._remarks]))
        return as_private(incoming, parts) if incoming.secret_mark else parts


def _fill(batch: Batch, views: list[_View], incoming: IncomingRecord) -> Parts:
    return _MapReader(batch, views).parts(incoming)


class LeafletMaps:
    """The maps of one import."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._maps: dict[SourceFile, tuple[IncomingRecord, list[_View], list[_View]]] = {}

    def add_note(
        self,
        file: SourceFile,
        note: IncomingRecord,
        values: Mapping[str, Any],
        tags: Sequence[str],
        body: str,
    ) -> None:
        """Keep a note's markers, and add the maps that it shows."""
        markers = markers_of(values)
        blocks = blocks_in(body)
        # A template's block, never filled in, is no map.
        is_wanted = any("placeholder" not in block.one("image").casefold() for block in blocks)
        mark = mark_on_file(file, values, tags) if markers or is_wanted else ""
        self._batch.shared(VaultMarkers).add_note(file, note, markers, tags, bool(mark))
        if not is_wanted:
            return
        text = hide_marks(body, note.name).text
        spans = iter(hidden_spans(text))
        span = next(spans, None)
        for block in blocks_in(text):
            fence = text.index("leaflet", block.start)
            while span and span[1] <= fence:
                span = next(spans, None)
            self._add_block(file, note, block, mark or (SECRET_SECTION if span and span[0] <= fence else ""))

    def _add_block(self, file: SourceFile, note: IncomingRecord, block: Block, mark: str) -> None:
        batch = self._batch
        if not (names := block.names("image")):
            why = "Its Leaflet map has no picture, and Pantheon fetches no map of the real world."
            batch.report.add_notice(file.path, "picture", why)
        for at, name in enumerate(names):
            if "placeholder" in name.casefold():
                continue
            name = name if "://" in name or batch.pictures.begin(name, file) else unquote(name)
            if "://" in name or not (picture := batch.pictures.begin(name, file)):
                batch.pictures.digest(name[:200], file)  # It reports why.
                continue
            is_new = picture not in self._maps
            if is_new:
                group, views = batch.group("Leaflet maps", "map", adjustable=False), list[_View]()
                fill = partial(_fill, batch, views)
                incoming = IncomingRecord(
                    file.title, group, file.origin, f"{picture.path}#map", "map", "", fill
                )
                incoming.location, incoming.partial = picture.location, True
                self._maps[picture] = incoming, views, []
            incoming, views, shown = self._maps[picture]
            views.append(view := _View(file, note, block, name, at == 0, mark))
            if not mark:
                shown.append(view)
            incoming.name, incoming.secret_mark = (
                _map_name((shown or views)[:2], picture),
                "" if shown else mark,
            )
            if is_new:
                batch.add(incoming)
