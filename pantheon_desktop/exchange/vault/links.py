"""A vault's links and embedded pictures, turned into the campaign's."""

import re
from collections.abc import Container
from functools import cache, cached_property, partial
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord, find_picture
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.values import own_key
from pantheon_desktop.exchange.pipeline.files.attachments import PathIndex
from pantheon_desktop.exchange.pipeline.files.source import PICTURES, SourceFile
from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.identities import by_other_name
from pantheon_desktop.markup.inline import is_dice, picture_source
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link, written_as
from pantheon_desktop.markup.live import has_embeds, live_lines
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.other_keys import free_key
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.text import listed

_MARKDOWN_LINK = r"\[([^\[\]\n]*)\]\((?:<([^<>\n]+)>|((?:[^()\n\"]|\([^()\n]*\))+?))(?: +\"[^\"\n]*\")?\)"
_ANY_LINK = re.compile(rf"{WIKILINK.pattern}|{_MARKDOWN_LINK}")
_ENDING = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:")
_ORDERING = re.compile(r"^[0-9]+[a-z]?[ ._-]+")


class Vault:
    """What the notes of one import have in common."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.notes: list[tuple[SourceFile, IncomingRecord]] = []
        self.kind_named = cache(partial(guesses.kind_named, kinds=batch.kinds))
        self.notes_above = cache(self._notes_above)
        self._targets: dict[str, dict[str, str]] = {}
        self.settled: dict[str, str] = {}  # front matter values that mean the same in any note
        self._own_keys: dict[str, str] = {}

    @cached_property
    def paths(self) -> PathIndex[RecordSummary]:
        notes = ((file, RecordSummary(d.id, d.kind, d.known_as, False)) for file, d in self.notes if d.id)
        return PathIndex(notes, endings=False)

    def _notes_above(self, root: str, folder: str) -> list[str]:
        """Return the ids of the notes that this folder and those around it are named after, the nearest first."""
        if not folder:
            return []
        above, _, name = folder.rpartition("/")
        found = self.paths.find(name, root, folder) or self.paths.find(_ORDERING.sub("", name), root, folder)
        return [entry.id for entry in found if not found[1:]] + self.notes_above(root, above)

    def targets(self, sheet: Sheet) -> dict[str, str]:
        if sheet.id not in self._targets:
            found = guesses.targets(sheet)
            self._targets[sheet.id] = {k: v for k, v in found.items() if v == "@parent" or v in sheet.fields}
        return self._targets[sheet.id]

    def own_key(self, title: str, sheet: Sheet, taken: Container[str]) -> str:
        key = self._own_keys.get(title) or self._own_keys.setdefault(title, own_key(title, ()))
        return free_key(key, taken, sheet.fields)


class NoteLinker:
    """Rewrites one note's links and pictures. In one that is `exact`, only what an export wrote is changed back."""

    def __init__(self, vault: Vault, file: SourceFile, exact: bool, incoming: IncomingRecord) -> None:
        self._vault, self._batch, self._file, self._exact = vault, vault.batch, file, exact
        self._near, self._draft = (file.location.root, file.folder), incoming
        self._is_local = False  # The last link depends on this note, or is reported for it.
        self._dead_ends: dict[str, None] = {}

    @staticmethod
    def picture_name(written: str) -> str:
        match = _ANY_LINK.fullmatch(written.strip().removeprefix("!"))
        if match is None:
            return written.strip()
        return parse_link(match[1]).name if match[1] else unquote(match[3] or match[4])

    def reference(self, field: Field, text: str) -> str | None:
        match = WIKILINK.fullmatch(text)
        if not match:
            return None
        target = self._target(link := parse_link(match[1])) or next(
            iter(self._batch.names.candidates(link)), None
        )
        return self._batch.names.reference(field, link, target) if target else None

    def picture(self, written: str) -> str | None:
        return find_picture(self._batch, self._draft, self.picture_name(written), self._file)

    def _target(self, link: Link) -> RecordSummary | None:
        path = _ENDING.sub("", link.name)
        found = [] if link.short_id else self._vault.paths.find(path, *self._near)
        if not found and not self._exact:
            names = self._batch.names
            found = names.candidates(link) or names.candidates(Link(path.rpartition("/")[2]))
        self._is_local |= len(found) != 1 or self._vault.paths.is_shared(path)
        if found[1:]:
            why = f"{len(found)} notes answer to “{link.name}”. The link leads to the {found[0].kind} nearest the top."
            self._batch.report.add_notice(self._file.path, "note", why)
        return found[0] if found else None

    def _link(self, link: Link) -> Link:
        if not link.name or is_dice(link):
            return link
        short = _ENDING.sub("", link.name).rpartition("/")[2].strip() or link.name
        if (target := self._target(link)) is None:
            if self._exact:
                return link
            self._dead_ends[short] = None
            return (
                replace(link, name=short) if _ENDING.search(link.name) or link.name.count("/") > 1 else link
            )
        if self._exact and _ENDING.search(link.name) and link.label:  # The link was written with an alias.
            return self._batch.names.by_other_name(by_other_name(link, link.label), target)
        return self._batch.names.link(link if short == link.name else replace(link, name=short), target)

    def _changed(self, text: str, match: re.Match[str], embedded: bool, pictures: bool) -> str | None:
        """Return what replaces the link, and its "!" if it has one. None leaves both."""
        if match[1]:
            link = parse_link(match[1])
        elif self._exact:
            return None
        else:
            path, _, heading = unquote((match[3] or match[4]).strip()).partition("#")
            if _ADDRESS.match(path):
                if embedded and not path.startswith("picture:"):
                    self._batch.pictures.digest(path[:200], self._file)
                    return (
                        f"[{match[2] or 'Picture'}]({match[3] or match[4]})"
                        if path.startswith("http")
                        else None
                    )
                return None
            link = Link(
                re.sub(r"[\[\]|\n]", " ", path),
                "",
                re.sub(r"[\[\]|\n]", " ", heading),
                match[2].replace("|", " "),
            )
        if link.name.rpartition(".")[2].lower() in PICTURES and not self._vault.paths.find(
            link.name, *self._near
        ):
            if not pictures or (self._exact and not embedded):
                return None
            digest = self.picture(link.name)
            size = re.search(r"(?:^| )([0-9]{1,4})(?:x[0-9]+)?$", link.label.replace("|", " "))
            return picture_source(digest, int(size[1]) if size else 0) if digest else None
        changed = self._link(link)
        if embedded and any(e.kind == ATTACHED_FILE for e in self._vault.paths.find(link.name, *self._near)):
            return f"!{written_as(changed, text, match)}"  # So players do not read the file's name.
        if match[1] and changed == link:
            return match[0] if embedded and not self._exact and not self._is_dead(link) else None
        if not match[1] and not _ENDING.search(link.name) and self._is_dead(link):
            return None
        if changed.label == changed.name and not self._exact:
            changed = replace(changed, label="")
        written = written_as(changed, text, match)
        return f"!{written}" if embedded and self._exact else written

    def _is_dead(self, link: Link) -> bool:
        return link.name.rpartition("/")[2] in self._dead_ends

    def text(self, text: str, pictures: bool = True) -> str:
        """Return the text with its links and pictures rewritten."""
        if "[[" not in text and "](" not in text:
            return text
        pieces, done = [], 0
        # An embed in the middle of a line cannot be shown there, and becomes a link.
        embeds = {line.start for line in live_lines(text)} if pictures and has_embeds(text) else set()
        for match in outside_code(_ANY_LINK, text):
            embedded = text[match.start() - 1 : match.start()] == "!"
            if (changed := self._changed(text, match, embedded, pictures)) is not None:
                if match.start() - 1 in embeds and changed.startswith("[["):
                    changed = f"!{changed}"
                start = match.start() - 1 if embedded else match.start()
                pieces += [text[done:start], changed]
                done = match.end()
        return "".join(pieces) + text[done:]

    def value(self, value: Any) -> Any:
        """Rewrite the links in a front matter value. It is cached, since hundreds of notes may hold the same link."""
        if isinstance(value, list):
            return [*map(self.value, value)]
        if isinstance(value, dict):
            return {key: self.value(item) for key, item in value.items()}
        if not isinstance(value, str) or "]" not in value:
            return value
        if (text := self._vault.settled.get(value)) is None:
            self._is_local = False
            text = self.text(value, pictures=False)
            if not self._is_local:
                self._vault.settled[value] = text
        return text

    def report_dead_ends(self) -> None:
        if names := [f"“{name}”" for name in self._dead_ends]:
            self._batch.report.add_notice(
                self._file.path, "link", f"Nothing is called {listed(names, len(names), 'or')}."
            )
