"""A vault for Obsidian: a note for each record, with its fields as front matter."""

from collections.abc import Iterator
from typing import Any

from pantheon_desktop.exchange.json import writer
from pantheon_desktop.exchange.pipeline.files.source import MOST_FOLDERS_DEEP
from pantheon_desktop.exchange.pipeline.output.export_contents import (
    ORIGINALS,
    ExportContents,
    FileNames,
    Files,
    checksum,
    picture_ending,
    safe_name,
)
from pantheon_desktop.exchange.pipeline.stamps import DIGEST_START, Stamp
from pantheon_desktop.exchange.vault import front_matter
from pantheon_desktop.exchange.vault.stamps import (
    COPY,
    ESCAPE,
    FOR_PLAYERS,
    OWN_KEYS,
    STAMP,
    unfold,
)
from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.identities import is_own_name
from pantheon_desktop.markup.inline import PICTURE, picture_width
from pantheon_desktop.markup.links import Link, rewrite_links, written_as
from pantheon_desktop.model.attached_files import FILE, file_of
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import FOLDER, map_values


class _VaultWriter:
    def __init__(self, contents: ExportContents) -> None:
        self._contents, self._names = contents, FileNames()
        # Those that can have their own name choose first.
        in_turn = sorted(contents.records, key=lambda record: safe_name(record.name) != record.name)
        self._stems = {record.id: self._names.take(record.title) for record in in_turn}
        self._pictures: dict[str, str | None] = {}
        self._waiting: list[tuple[str, bytes | Iterator[bytes]]] = []
        self._file_names = FileNames()

    def files(self) -> Files:
        for record in self._contents.records_with_progress():
            yield f"{self._folder(record)}/{self._stems[record.id]}.md", self._note(record).encode()
            yield from self._waiting
            self._waiting = []

    def _folder(self, record: Record) -> str:
        """Return the note's folder. An imported note goes back where it was."""
        if not isinstance(own := record.fields.get(FOLDER), str) or not own or len(own) > 400:
            return self._contents.folder(record)
        return "/".join(map(safe_name, own.split("/")[: MOST_FOLDERS_DEEP - 1]))

    def _picture(self, digest: str, user: Record) -> str | None:
        if digest not in self._pictures:
            self._pictures[digest] = None
            if found := self._contents.read.picture(digest):
                name = f"{safe_name(user.title)} {digest[:DIGEST_START]}.{picture_ending(found[0])}"
                self._pictures[digest] = name
                self._waiting.append((f"Pictures/{name}", found[0]))
        return self._pictures[digest]

    def _attached_file(self, record: Record) -> dict[str, str]:
        """Write a record's file, and return the front matter that links to it."""
        if not (file := file_of(record)) or not (contents := self._contents.read.open_file(file.digest)):
            return {}
        name = file.file_name(self._file_names.take(file.stem(record.title)))
        self._waiting.append((f"{ORIGINALS}/{name}", contents.parts()))
        return {FILE: f"[[{ORIGINALS}/{name}]]"}

    def _link(self, link: Link) -> Link:
        target = self._contents.read.resolve(link) if link.name else None
        if target is None or (stem := self._stems.get(target.id)) is None:
            return link
        if not link.short_id and name_key(link.name) == name_key(stem):
            return link
        by_alias = not is_own_name(link.name, target.name)  # The ending says so to an import.
        label = "" if link.words == stem and not link.label else link.words
        return Link(f"{stem}.md" if by_alias else stem, "", link.heading, label)

    def _text(self, text: str, record: Record) -> str:
        text, pieces, done = rewrite_links(text, self._link), [], 0
        if "(picture:" not in text:
            return text
        for match in outside_code(PICTURE, text):
            if name := self._picture(match[1], record):
                link = Link(name, label=str(picture_width(match[0]) or ""))
                pieces += [text[done : match.start()], "!" + written_as(link, text, match)]
                done = match.end()
        return "".join(pieces) + text[done:]

    def _reference(self, record_id: str) -> str:
        if record_id in self._stems:
            return f"[[{self._stems[record_id]}]]"
        other = self._contents.read.get(record_id) if self._contents.for_players else None
        return other.title if other else record_id

    def _note(self, record: Record) -> str:
        def written(field: Field, text: str) -> str:
            if field.type == "picture" and (name := self._picture(text, record)):
                return f"[[{name}]]"
            is_reference = field.refers and self._reference(text) != text
            return self._reference(text) if is_reference else self._text(text, record)

        own: dict[str, Any] = {
            "kind": record.kind,
            "aliases": list(record.aliases),
            "tags": list(record.tags),
            "parent": record.parent and self._reference(record.parent),
            "shared": record.shared and not self._contents.for_players,
        }
        values = {key: value for key, value in own.items() if value}
        if record.name != self._stems[record.id]:
            values["name"] = record.name
        fields = map_values(load_sheet(record.sheet), record.fields, written) | self._attached_file(record)
        for key in sorted(fields):
            needs_escape = key in OWN_KEYS or key.startswith(ESCAPE)
            values[ESCAPE + key if needs_escape else key] = fields[key]
        if self._contents.for_players:
            values[COPY] = FOR_PLAYERS
        head, body = front_matter.write(values), unfold(self._text(record.body, record))
        if not self._contents.for_players:
            written_sum = checksum([self._stems[record.id], head, body])
            head += f"{STAMP}: {Stamp(record.id, record.sheet, checksum(record), written_sum)}\n"
        return f"---\n{head}---\n{body}"


def write(contents: ExportContents) -> Files:
    yield from _VaultWriter(contents).files()
    yield from writer.setup_file(contents)
