"""Markdown notes, and the Obsidian vaults that they make up."""

import re
from functools import partial
from typing import Any

from pantheon_desktop.exchange.calendars.note_dates import NoteDates, is_on_calendar
from pantheon_desktop.exchange.leaflet.maps import LeafletMaps
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.values import (
    as_link,
    clean_tags,
    column_for,
    note_sample,
    read_value,
)
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import PARTS, Parts, parts_of
from pantheon_desktop.exchange.pipeline.provenance import token
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.pipeline.stamps import read_stamp
from pantheon_desktop.exchange.pipeline.texts.dataview import remarks_on
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_record, take_in_body
from pantheon_desktop.exchange.stat_blocks.creature import Creature
from pantheon_desktop.exchange.stat_blocks.reader import CreatureSheet, creature_fields
from pantheon_desktop.exchange.tables.reader import table_fields
from pantheon_desktop.exchange.vault import front_matter, roles
from pantheon_desktop.exchange.vault.inline_fields import inline_fields
from pantheon_desktop.exchange.vault.links import NoteLinker, Vault
from pantheon_desktop.exchange.vault.note_stat_blocks import NoteStatBlocks
from pantheon_desktop.exchange.vault.note_tables import RolledTables, split_off_table
from pantheon_desktop.exchange.vault.stamps import COPY, ESCAPE, FOR_PLAYERS, STAMP, fold_again
from pantheon_desktop.markup.foreign.hiding import hide_marks, hide_tags
from pantheon_desktop.markup.plugins import folded
from pantheon_desktop.markup.secrets import as_secret, hidden_spans, without_secrets
from pantheon_desktop.model.attached_files import FILE
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE, INTERNAL
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field, Sheet, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import FOLDER, fits, map_values, show_value, split_words

MOST_VALUES = 1000  # in one note's front matter
_DRAWING = "excalidraw-plugin"  # All of such a note is the plugin's data.
_KIND_KEYS = ("kind", "type", "category", "notetype")


def _words(value: object) -> list[str]:
    if isinstance(value, list):
        return [show_value(item) for item in value if item not in (None, "")]
    return split_words(show_value(value))


def _tags(value: object) -> list[str]:
    return clean_tags(_words(re.sub(r"\s+", ",", value) if isinstance(value, str) else value))


class Note:
    """One note. A format whose pages are notes with properties may set `values` and `body` before adding it."""

    def __init__(self, batch: Batch, file: SourceFile) -> None:
        self.batch, self.file = batch, file
        text = file.text()
        self.values: dict[str, Any] = {}
        self.stamp, self.exact = None, False
        self.creature: Creature | None = None  # from the stat block that the note is about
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
        try:
            self.values = front_matter.read(source, not self.exact) if source else {}
            if len(self.values) > MOST_VALUES:
                self.values = {}
                raise UserError(f"it has more than {MOST_VALUES:,} values")
        except UserError as error:
            self._keep_as_text(source or "", str(error))
        self.stamp = read_stamp(self.values.get(STAMP))
        self.exact &= self.stamp is not None
        self.for_players = self.values.pop(COPY, None) == FOR_PLAYERS and not self.stamp
        self.keys = {guesses.title_key(key): key for key in reversed(self.values)}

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

    def take(self, *names: str) -> Any:
        """Remove and return the first of these front matter values that the note has."""
        keys = (name if self.stamp else self.keys.get(name, name) for name in names)
        return next((self.values.pop(key) for key in keys if key in self.values), None)

    def add_to_batch(self, own_group: ImportGroup | None) -> IncomingRecord | None:
        """Settle the note's name and kind, and add it to the batch, unless it is nothing but stat blocks."""
        batch, file = self.batch, self.file
        name, aliases, tags = file.stem, self.take("aliases", "alias"), self.take("tags", "tag")
        is_file = self.values.get("kind") == ATTACHED_FILE and self._take_file()
        if is_file and not self.stamp:  # of the players' copy
            own_group = batch.group(batch.campaign.shelves[self.take("kind")].title, ATTACHED_FILE, False)
        if self.stamp:
            del self.values[STAMP]
            name = show_value(self.values.pop("name", name))
            self.tags, aliases = _words(tags), _words(aliases)
            kind = str(self.values.pop("kind", "note"))
            kind = "note" if kind in INTERNAL else kind
            group = batch.group(
                batch.campaign.shelves[kind].title if kind in batch.campaign.shelves else kind, kind, False
            )
        else:
            self.tags, aliases = _tags(tags), [as_link(alias).words for alias in _words(aliases)]
            group = own_group or batch.group(*self.suggestion())
            if not self.for_players and (blocks := NoteStatBlocks(batch, file, self.body, self.values)).found:
                group = self._take_stat_blocks(blocks, group)
                if not self.creature and blocks.is_all and not (self.values or self.unread or self.tags):
                    return None
            if self.for_players:
                name = show_value(self.values.pop("name", name))
            name, kind = " ".join(name.split()), group.kind
            if kind == "table" and "rows" not in self.keys and not split_off_table(self.body):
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
        unsaid = kind == "note" or (file.alone and group.title.startswith(guesses.IN_FOLDER))
        incoming.kind_is_a_guess = unsaid and not self.stamp and not batch.chosen_kind(group.title)
        incoming.own_sheet = batch.shared(CreatureSheet) if self.creature else None
        batch.add(incoming)
        if group.kind != LEAVE_OUT:
            batch.shared(Vault).notes.append((file, incoming))
            if not self.exact:
                batch.shared(RolledTables).track(file, self.body)
            if not (self.stamp or self.for_players):
                self._add_dates_and_maps(incoming)
            for word in guesses.PICTURE_WORDS:
                if isinstance(written := self.values.get(self.keys.get(word, "")), str):
                    batch.pictures.begin(NoteLinker.picture_name(written), file)
        return incoming

    def _add_dates_and_maps(self, incoming: IncomingRecord) -> None:
        dates = self.batch.shared(NoteDates)
        dates.survey(self.values)
        if incoming.kind != "event" and is_on_calendar(self.values):
            dates.add_event_about(self.file, incoming, self.values, mark_on_record(self.values, self.tags))
        self.batch.shared(LeafletMaps).add_note(self.file, incoming, self.values, self.tags, self.body)

    def _take_stat_blocks(self, blocks: NoteStatBlocks, group: ImportGroup) -> ImportGroup:
        """Take the blocks out of the text, as the note's own or as creatures apart. Return the note's group."""
        creature = blocks.own_creature(group.kind == "creature")
        if creature and group.kind == "note" and not self.batch.chosen_kind(group.title):
            group = self.batch.group("Notes of one creature", "creature")
        if creature and group.kind == "creature":
            self.creature, self.body = creature, blocks.text_of_own()
            self.values = {key: value for key, value in self.values.items() if key not in blocks.keys_read}
        elif group.kind != LEAVE_OUT:
            self.body = blocks.split_off()
        return group

    def _add_creature(self, incoming: IncomingRecord, creature: Creature, parts: Parts) -> None:
        """Add the stat block's fields. Front matter that says otherwise is kept beside them."""
        for key, value in creature_fields(self.batch, self.file, incoming.name, creature).items():
            if show_value(parts.get(key)).casefold() not in show_value(value).casefold():
                parts[f"{key}_in_front_matter"] = parts[key]
            parts[key] = value
        if name_key(creature.name) not in ("", name_key(incoming.name)):
            parts["@aliases"] = list(dict.fromkeys((*incoming.aliases, creature.name)))

    def _types(self) -> list[str]:
        return [word for key in _KIND_KEYS for word in _words(self.values.get(self.keys.get(key, "")))]

    def _add_role(self, incoming: IncomingRecord, sheet: Sheet, parts: Parts) -> None:
        """Add what makes the note a hero or a played game session, unless its front matter has said so."""
        labels, found = [*self.tags, *self._types()], {}
        if incoming.kind == "character":
            found = roles.hero_fields(labels, self.file.folder.split("/"))
        elif incoming.kind == "session":
            found = roles.game_session_fields(self.file.stem, labels, self.values, self.body)
        if self.file.alone and incoming.existing:  # Without its folder, it may not say all that it did.
            incoming.untouched_parts |= {"player", "status"} - parts.keys() - found.keys()
        for key in found.keys() & sheet.fields.keys() - parts.keys():
            parts[key] = found[key]

    def _take_file(self) -> bool:
        """Keep the file that an attached file's note links to. Return False if it is not there."""
        written = str(self.values.get(FILE, ""))
        if original := self.batch.pictures.original(NoteLinker.picture_name(written), self.file):
            self.values |= self.batch.files.take(original).fields
        elif written.startswith("[["):
            raise UserError(f"Its file, “{NoteLinker.picture_name(written)}”, is not among the files.")
        return original is not None

    def suggestion(self) -> tuple[str, str]:
        """Return the title of the note's group, and the kind that it suggests."""
        vault, folders = self.batch.shared(Vault), (self.file.folder or self.file.origin).split("/")
        for word in _KIND_KEYS:
            value = show_value(self.values.get(self.keys.get(word, "")))
            if kind := (value if word == "kind" and value in self.batch.kinds else vault.kind_named(value)):
                if word == "kind":
                    del self.values[self.keys[word]]
                return f"{word.capitalize()}: {value}", kind
        if roles.names_game_session(self._types()):
            return "Session notes", "session"
        if found := guesses.kind_tagged(self.tags, folders, vault.kind_named):
            return found
        if roles.names_game_session(self.tags) and not guesses.is_prep(
            " ".join((self.file.stem, folders[-1]))
        ):
            return "Session notes", "session"
        if guesses.is_game_session(self.file.stem, folders):
            return "Numbered sessions", "session"
        if is_on_calendar(self.values):
            return "Dated for Calendarium", "event"
        if self.tags:
            return f"Tagged {self.tags[0].partition('/')[0]}", "note"
        return "Other notes", "note"

    def _early_parts(self, kind: str) -> Parts:
        vault, sheet = self.batch.shared(Vault), self.batch.sheet_for(kind, self.stamp)
        known = vault.targets(sheet)
        # Links and pictures are not yet what they will be in the record.
        return {"@body": self.body} | {
            known.get(guesses.title_key(title)) or vault.own_key(title, sheet, ()): value
            for title, value in self.values.items()
            if "[[" not in str(value) and guesses.title_key(title) not in guesses.PICTURE_WORDS
        }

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
            body = take_in_body(incoming, body, self._shown)
            for remark in () if self.stamp else remarks_on(body):
                self.batch.report.add_notice(self.file.path, "query", remark)
            body = body + self.unread if body else self.unread.lstrip("\n")
        parts = (
            self._own_values(sheet, linker)
            if self.stamp or self.for_players
            else self._values(incoming, sheet, linker)
        )
        if self.creature:
            self._add_creature(incoming, self.creature, parts)
        if not self.stamp:
            body = body if self.for_players else self._take_tags(incoming, body)
            self._add_location(incoming, parts)
            if not self.for_players:
                self._add_role(incoming, sheet, parts)
                self._add_inline_fields(body, sheet, linker, parts)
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

    def _add_location(self, incoming: IncomingRecord, parts: Parts) -> None:
        file, provenance = self.file, incoming.provenance
        seen_from_elsewhere = (
            provenance
            and provenance.place == token(file.location.place)
            and provenance.root != token(file.location.root)
        )
        if incoming.existing and (file.alone or seen_from_elsewhere):
            incoming.untouched_parts |= {FOLDER, "@parent"} & parts_of(
                incoming.existing
            ).keys() - parts.keys()
        if file.folder and not self.for_players:
            parts.setdefault(FOLDER, file.folder)
            above = self.batch.shared(Vault).notes_above(file.location.root, file.folder)
            parts["@parent"] = parts.get("@parent") or next(
                (key for key in above if key != incoming.id), None
            )

    def _shown(self, key: str) -> str:
        value = self.file.stem if key in ("file.name", "file.link") else self.values.get(key)
        text = hide_marks(show_value(value), inline=True).text
        return " ".join((without_secrets(text) if hidden_spans(text) else text).split())

    def _own_values(self, sheet: Sheet, linker: NoteLinker) -> Parts:
        def restored(field: Field, text: str) -> str:
            if field.type == "picture" and text.startswith("[["):
                return linker.picture(text) or text
            if field.refers and (record_id := linker.reference(field, text)):
                return record_id
            return linker.text(text)

        parent, shared = self.take("parent"), self.take("shared")
        fields = {key.removeprefix(ESCAPE).lstrip("@"): value for key, value in self.values.items()}
        parent = parent if is_id(parent) else linker.reference(PARTS["@parent"], show_value(parent))
        return map_values(sheet, fields, restored) | {"@parent": parent, "@shared": shared is True}

    def _values(self, incoming: IncomingRecord, sheet: Sheet, linker: NoteLinker) -> Parts:
        known, parts, group = self.batch.shared(Vault).targets(sheet), Parts(), incoming.group
        unread = set[str]()
        if incoming.kind == "event" and "date" in sheet.fields:
            parts, unread = self.batch.shared(NoteDates).take_event_dates(self.file, group, self.values)
        for title, value in self.values.items():
            if isinstance(value, list):
                value = [item for item in value if item not in (None, "")]
            if value in (None, "", []):
                continue
            guess = known.get(guesses.title_key(title))  # Each note may have its own word for a field.
            column = column_for(self.batch, group, title, guess, sheet.fields, alone=False)
            note_sample(column, value)
            if column.target == LEAVE_OUT:
                continue
            value = linker.value(value)
            field = PARTS["@parent"] if column.target == "@parent" else sheet.fields.get(column.target)
            if field and field.type != "references" and self._is_given_twice(field, title, parts, group):
                field = None
            if (
                field
                and title not in unread
                and (read := self._read(field, value, title, linker)) is not None
            ):
                is_more = field.type == "references" and field.key in parts
                parts[field.key] = list(dict.fromkeys([*parts[field.key], *read])) if is_more else read
            elif (
                field
                and field.type == "picture"
                and incoming.existing
                and field.key in incoming.existing.fields
            ):
                incoming.untouched_parts.add(field.key)
            else:
                parts[self.batch.shared(Vault).own_key(title, sheet, parts)] = value
        for part, full in guesses.full_figures(parts, sheet).items():
            if part in parts:
                parts[full] = parts.pop(part)
        return parts

    def _is_given_twice(self, field: Field, title: str, parts: Parts, group: ImportGroup) -> bool:
        """Tell whether another value has the field: an earlier one, or one under the field's own name."""
        own = self.keys.get(guesses.title_key(field.key), title)
        is_chosen = title in self.batch.choices.columns.get(group.title, {})
        return field.key in parts or (own != title and not is_chosen and bool(self.values.get(own)))

    def _add_inline_fields(self, body: str, sheet: Sheet, linker: NoteLinker, parts: Parts) -> None:
        """They become other fields, never the sheet's, since they may stand in a secret."""
        for title, value in inline_fields(body).items():
            if guesses.title_key(title) not in self.keys:
                parts[self.batch.shared(Vault).own_key(title, sheet, parts)] = linker.value(value)

    def _read(self, field: Field, value: Any, title: str, linker: NoteLinker) -> Any:
        """Read a value for a field. Return None if it does not fit, and so is kept as a field of its own."""
        text = (
            "\n".join(map(show_value, value))
            if field.type == "table" and isinstance(value, list)
            else show_value(value)
        )
        try:
            if field.type == "picture":
                return linker.picture(text)
            if field.type == "date":
                return self.batch.calendar.show(self.batch.shared(NoteDates).in_words(text))
            if field.type == "words" and isinstance(value, list):
                return _words(value)
            if field.type == "references" and (isinstance(value, list) or "[[" in text):
                items = _words(value) if isinstance(value, list) else re.split(r"(?<=\]\])\s*[,;]\s*", text)
                return list(dict.fromkeys(linker.reference(field, item) or item for item in items))
            if field.type == "table" and fits(field, value):
                references = [column for column in field.columns if column.type == "reference"]
                return [
                    row
                    | {
                        c.key: found
                        for c in references
                        if (found := linker.reference(c, str(row.get(c.key))))
                    }
                    for row in value
                ]
            if field.type == "reference" and isinstance(value, list) and value[1:]:
                return None
            read = read_value(self.batch, field, text)
        except UserError as error:
            self.batch.report.add_notice(
                self.file.path, "value", f"“{title}” is kept among the other fields. {error}"
            )
            return None
        return read if field.key != "@parent" or is_id(read) else None


def read(batch: Batch, file: SourceFile, group: ImportGroup | None = None) -> None:
    Note(batch, file).add_to_batch(group)
