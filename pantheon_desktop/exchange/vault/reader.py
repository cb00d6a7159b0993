"""Markdown notes, and the Obsidian vaults that they make up."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pantheon_desktop.exchange.calendars.note_dates import NoteDates
from pantheon_desktop.exchange.leaflet.maps import LeafletMaps
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.values import (
    as_link,
    clean_tags,
)
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.pipeline.stamps import read_stamp
from pantheon_desktop.exchange.pipeline.texts.dataview import remarks_on
from pantheon_desktop.exchange.pipeline.texts.secrecy import (
    mark_on_record,
    report_kept,
    take_in_body,
    use_as_body,
)
from pantheon_desktop.exchange.stat_blocks.creature import Creature
from pantheon_desktop.exchange.stat_blocks.reader import CreatureSheet
from pantheon_desktop.exchange.tables.reader import table_fields
from pantheon_desktop.exchange.vault import front_matter
from pantheon_desktop.exchange.vault.chapters import CHAPTERS, Chapters
from pantheon_desktop.exchange.vault.files import take_original
from pantheon_desktop.exchange.vault.folders import add_place
from pantheon_desktop.exchange.vault.kinds import TEMPLATES, add_role, suggested_group
from pantheon_desktop.exchange.vault.links import NoteLinker, Vault
from pantheon_desktop.exchange.vault.note_fields import NoteFields, early_fields
from pantheon_desktop.exchange.vault.note_stat_blocks import NoteStatBlocks, add_own_creature
from pantheon_desktop.exchange.vault.note_tables import RolledTables, split_off_table
from pantheon_desktop.exchange.vault.note_text import shown_value, tidy_note
from pantheon_desktop.exchange.vault.properties import Properties, tags_in, words_in
from pantheon_desktop.exchange.vault.stamps import COPY, FOR_PLAYERS, STAMP, fold_again
from pantheon_desktop.markup.foreign.banners import find_banner
from pantheon_desktop.markup.foreign.hiding import HiddenText, hide_tags
from pantheon_desktop.markup.foreign.words import secret_tag
from pantheon_desktop.markup.plugins import folded
from pantheon_desktop.markup.secrets import as_secret
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE, INTERNAL
from pantheon_desktop.model.records import GM_ONLY_TAG
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import show_value

MOST_VALUES = 1000  # in one note's front matter
_DRAWING = "excalidraw-plugin"  # All of such a note is the plugin's data.


class Note:
    """One note. A format whose pages are notes with properties may set `values` and `body` before adding it."""

    def __init__(self, batch: Batch, file: SourceFile) -> None:
        self.batch, self.file = batch, file
        text = file.text()
        self.stamp, self.exact = None, False
        self.creature: Creature | None = None  # from the stat block that the note is about
        self._tidied: Callable[[], tuple[HiddenText, list[str]]] | None = None
        source, self.body = front_matter.split(text)
        if source and (last := source.rfind(f"\n{STAMP}: ")) >= 0:
            stamp = read_stamp(source[last + len(STAMP) + 2 :])
            self.exact = stamp is not None and stamp.text_sum == checksum(
                [file.stem, source[: last + 1], self.body]
            )
        if not self.exact and "\r" in text:
            source, self.body = front_matter.split(text.replace("\r\n", "\n").replace("\r", "\n"))
        if "\0" in text and not self.exact:
            raise UserError("It is not a text file.")
        self.unread, self.content = "", checksum([source, self.body])
        values = self._read_front_matter(source) if source else {}
        self.stamp = read_stamp(values.get(STAMP))
        self.exact &= self.stamp is not None
        self.for_players = values.pop(COPY, None) == FOR_PLAYERS and not self.stamp
        self.values = Properties(values, self.stamp is not None)

    def _read_front_matter(self, source: str) -> dict[str, Any]:
        try:
            values = front_matter.read(source, not self.exact)
            if len(values) > MOST_VALUES:
                raise UserError(f"it has more than {MOST_VALUES:,} values")
        except UserError as error:
            self._keep_as_text(source, str(error))
            return {}
        return values

    def _keep_as_text(self, source: str, why: str) -> None:
        if not re.match(r"\s*[^\s:][^\n:]*:(\s|$)", source):  # Two rules, with prose between them.
            self.body = f"---\n{source}---\n{self.body}"
            return
        self.unread = "\n\n" + as_secret(f"**Front matter that could not be read**\n{source}")
        self.batch.report.add_notice(
            self.file.path,
            "value",
            f"Its front matter is not valid YAML ({why}), so it is kept as secret text.",
        )

    def add_to_batch(self, own_group: ImportGroup | None) -> IncomingRecord | None:
        """Settle the note's name and kind, and add it to the batch, unless it is nothing but stat blocks."""
        batch, file = self.batch, self.file
        name, aliases, tags = file.stem, self.values.take("aliases", "alias"), self.values.take("tags", "tag")
        is_file = self.values.get("kind") == ATTACHED_FILE and take_original(batch, file, self.values)
        if is_file and not self.stamp:  # of the players' copy
            own_group = batch.group(
                batch.campaign.shelves[self.values.take("kind")].title, ATTACHED_FILE, False
            )
        if self.stamp:
            del self.values[STAMP]
            name = show_value(self.values.pop("name", name))
            self.tags, aliases = words_in(tags), words_in(aliases)
            kind = str(self.values.pop("kind", "note"))
            kind = "note" if kind in INTERNAL else kind
            group = batch.group(
                batch.campaign.shelves[kind].title if kind in batch.campaign.shelves else kind, kind, False
            )
        else:
            self.tags, aliases = tags_in(tags), [as_link(alias).words for alias in words_in(aliases)]
            group = own_group or batch.group(*self.suggestion())
            if not self.for_players and (banner := find_banner(self.body)) and not secret_tag(self.tags):
                self.tags = [*self.tags, GM_ONLY_TAG]  # It passes to all that is made from the note.
                report_kept(batch.report, file.title, name, banner)
            is_blank = group.title == TEMPLATES and group.kind == "note"
            if (
                not (self.for_players or is_blank)
                and (blocks := NoteStatBlocks(batch, file, self.body, self.values)).found
            ):
                group, self.creature, self.body = blocks.take_out(group, self.tags)
                if not self.creature and blocks.is_all and not (self.values or self.unread or self.tags):
                    return None
            if self.for_players:
                name = show_value(self.values.pop("name", name))
            name, kind = " ".join(name.split()), group.kind
            if kind == "table" and "rows" not in self.values.titles and not split_off_table(self.body):
                batch.report.add_notice(
                    file.title, "note", "It holds no table or list to roll on, so it is a note."
                )
                kind = "note"
        key = self.stamp.id + file.path if self.stamp else file.path
        incoming = IncomingRecord(
            file.title, group, file.origin, key, kind, name, self.fill, tuple(dict.fromkeys(aliases))
        )
        incoming.stamp, incoming.as_exported = self.stamp, self.exact
        incoming.location, incoming.content, incoming.for_players = (
            file.location,
            self.content,
            self.for_players,
        )
        incoming.read_early, incoming.partial = partial(self._early_parts, kind), bool(self.unread)
        # Without its folder or its front matter, a note cannot say what it is.
        unsaid = (
            kind == "note"
            or group.title == CHAPTERS
            or (file.alone and group.title.startswith(guesses.IN_FOLDER))
        )
        incoming.kind_is_a_guess = unsaid and not self.stamp and not batch.chosen_kind(group.title)
        incoming.own_sheet = batch.shared(CreatureSheet) if self.creature else None
        batch.add(incoming)
        if group.kind != LEAVE_OUT:
            self._announce(incoming)
        return incoming

    def _announce(self, incoming: IncomingRecord) -> None:
        """Tell the parts of the import that gather something from every note."""
        batch, file, values = self.batch, self.file, self.values
        batch.shared(Vault).notes.append((file, incoming))
        if incoming.group.title == CHAPTERS and incoming.kind == "scene":
            batch.shared(Chapters).add_adventure_of(file)
        if not self.exact:
            batch.shared(RolledTables).track(file, self.body, values, self.tags)
        if not (self.stamp or self.for_players):
            batch.shared(NoteDates).add_note(file, incoming, values, self.tags)
            batch.shared(LeafletMaps).add_note(file, incoming, values, self.tags, self.body)
            if _DRAWING not in values:
                tidy = partial(tidy_note, self.body, incoming.name, file.stem, dict(values))
                self._tidied = batch.work_ahead.add(tidy)
        for word in guesses.PICTURE_WORDS:
            if isinstance(written := values.called(word), str):
                batch.pictures.begin(NoteLinker.picture_name(written), file)

    def suggestion(self) -> tuple[str, str]:
        """Return the title of the note's group, and the kind that it suggests."""
        return suggested_group(self.batch, self.file, self.values, self.tags)

    def _early_parts(self, kind: str) -> Parts:
        sheet = self.batch.sheet_for(kind, self.stamp)
        return {"@body": self.body} | early_fields(self.batch.shared(Vault), sheet, self.values)

    def fill(self, incoming: IncomingRecord) -> Parts:
        if not self.stamp or (incoming.existing and incoming.existing.shared and not self.exact):
            # An export's `shared` is how the record stood then, and not the GM's word.
            values = {k: v for k, v in self.values.items() if not (self.stamp and k == "shared")}
            incoming.secret_mark = mark_on_record(values, self.tags)
        linker, sheet = (
            NoteLinker(self.batch.shared(Vault), self.file, self.exact, incoming),
            load_sheet(incoming.sheet),
        )
        body = fold_again(self.body) if self.stamp else self.body
        if _DRAWING in self.values and not self.stamp:
            body, incoming.body_is_taken_in = folded(f"{body.strip()}\n").rstrip(), True
        elif not self.exact:
            body = self._take_in(incoming, body)
            body = body + self.unread if body else self.unread.lstrip("\n")
        fields = NoteFields(self.batch, self.file, self.values, sheet, linker)
        parts = fields.as_exported() if self.stamp or self.for_players else fields.as_typed(incoming)
        if self.creature:
            add_own_creature(self.batch, self.file, incoming, self.creature, parts)
        if not self.stamp:
            body = body if self.for_players else self._take_tags(incoming, body)
            add_place(self.batch, self.file, incoming, parts)
            if not self.for_players:
                add_role(self.file, incoming, self.values, self.tags, self.body, parts)
                fields.add_inline(body, parts)
            if self.unread and incoming.existing:
                incoming.untouched_parts.add("@tags")
        body = linker.text(body)
        if not self.exact:
            body = self.batch.shared(RolledTables).with_links(self.file, body)
        lacks_rows = incoming.kind == "table" and not self.stamp and "rows" not in parts
        if lacks_rows and (found := split_off_table(body)):
            table, body = found
            table.dice = parts.get("dice") or table.dice
            parts |= table_fields(self.batch, self.file, incoming.name, table)
        parts |= {"@body": body, "@tags": self.tags}
        linker.report_dead_ends()
        self.body = ""  # A large vault need not be held twice.
        return parts

    def _take_tags(self, incoming: IncomingRecord, body: str) -> str:
        hidden, tags = hide_tags(body)
        self.tags = clean_tags([*self.tags, *tags])
        incoming.hidden += hidden.labels
        return hidden.text

    def _take_in(self, incoming: IncomingRecord, body: str) -> str:
        """Hide and tidy the text, and report its queries."""
        if self._tidied:
            hidden, remarks = self._tidied()
            body = use_as_body(incoming, hidden)
        else:  # What the campaign has of an export must be compared with it.
            body = take_in_body(incoming, body, partial(shown_value, self.file.stem, self.values))
            remarks = [] if self.stamp else [*remarks_on(body)]
        for remark in remarks:
            self.batch.report.add_notice(self.file.path, "query", remark)
        return body


def read(batch: Batch, file: SourceFile, group: ImportGroup | None = None) -> None:
    Note(batch, file).add_to_batch(group)
