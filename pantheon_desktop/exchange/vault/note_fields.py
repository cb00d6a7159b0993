"""A note's properties, read into the fields of its record."""

import re
from typing import Any

from pantheon_desktop.exchange.calendars.note_dates import NoteDates
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.values import (
    column_for,
    note_sample,
    read_value,
)
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import PARTS, Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.vault.inline_fields import inline_fields
from pantheon_desktop.exchange.vault.links import NoteLinker, Vault
from pantheon_desktop.exchange.vault.properties import Properties, words_in
from pantheon_desktop.exchange.vault.stamps import ESCAPE
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.values import fits, map_values, show_value


def early_fields(vault: Vault, sheet: Sheet, values: Properties) -> Parts:
    """Return the values that hold no link or picture, since those are not yet what they will be in the record."""
    known = vault.targets(sheet)
    return {
        known.get(guesses.title_key(title)) or vault.own_key(title, sheet, ()): value
        for title, value in values.items()
        if "[[" not in str(value) and guesses.title_key(title) not in guesses.PICTURE_WORDS
    }


class NoteFields:
    """Reads one note's properties for a sheet. What the sheet has no place for becomes a field of its own."""

    def __init__(
        self, batch: Batch, file: SourceFile, values: Properties, sheet: Sheet, linker: NoteLinker
    ) -> None:
        self._batch, self._vault, self._file = batch, batch.shared(Vault), file
        self._values, self._sheet, self._linker = values, sheet, linker

    def as_exported(self) -> Parts:
        """Read the values of a note that Pantheon wrote, whose titles are the fields' keys."""
        linker = self._linker

        def restored(field: Field, text: str) -> str:
            if field.type == "picture" and text.startswith("[["):
                return linker.picture(text) or text
            if field.refers and (record_id := linker.reference(field, text)):
                return record_id
            return linker.text(text)

        parent, shared = self._values.take("parent"), self._values.take("shared")
        fields = {key.removeprefix(ESCAPE).lstrip("@"): value for key, value in self._values.items()}
        parent = parent if is_id(parent) else linker.reference(PARTS["@parent"], show_value(parent))
        return map_values(self._sheet, fields, restored) | {"@parent": parent, "@shared": shared is True}

    def as_typed(self, incoming: IncomingRecord) -> Parts:
        """Read each value into the field that its title suggests, or that the GM chose for it."""
        sheet = self._sheet
        known, parts, group = self._vault.targets(sheet), Parts(), incoming.group
        unread = set[str]()
        if incoming.kind == "event" and "date" in sheet.fields:
            parts, unread = self._batch.shared(NoteDates).take_event_dates(self._file, group, self._values)
        for title, value in self._values.items():
            if isinstance(value, list):
                value = [item for item in value if item not in (None, "")]
            if value in (None, "", []):
                continue
            guess = known.get(guesses.title_key(title))  # Each note may have its own word for a field.
            column = column_for(self._batch, group, title, guess, sheet.fields, alone=False)
            note_sample(column, value)
            if column.target == LEAVE_OUT:
                continue
            value = self._linker.value(value)
            field = PARTS["@parent"] if column.target == "@parent" else sheet.fields.get(column.target)
            if field and field.type != "references" and self._is_given_twice(field, title, parts, group):
                field = None
            if field and title not in unread and (read := self._read(field, value, title)) is not None:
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
                parts[self._vault.own_key(title, sheet, parts)] = value
        for part, full in guesses.full_figures(parts, sheet).items():
            if part in parts:
                parts[full] = parts.pop(part)
        return parts

    def _is_given_twice(self, field: Field, title: str, parts: Parts, group: ImportGroup) -> bool:
        """Tell whether another value has the field: an earlier one, or one under the field's own name."""
        own = self._values.titles.get(guesses.title_key(field.key), title)
        is_chosen = title in self._batch.choices.columns.get(group.title, {})
        return field.key in parts or (own != title and not is_chosen and bool(self._values.get(own)))

    def add_inline(self, body: str, parts: Parts) -> None:
        """Add the text's inline fields as other fields, never the sheet's, since they may stand in a secret."""
        for title, value in inline_fields(body).items():
            if guesses.title_key(title) not in self._values.titles:
                parts[self._vault.own_key(title, self._sheet, parts)] = self._linker.value(value)

    def _read(self, field: Field, value: Any, title: str) -> Any:
        """Read a value for a field. Return None if it does not fit, and so is kept as a field of its own."""
        linker = self._linker
        text = (
            "\n".join(map(show_value, value))
            if field.type == "table" and isinstance(value, list)
            else show_value(value)
        )
        try:
            if field.type == "picture":
                return linker.picture(text)
            if field.type == "date":
                return self._batch.calendar.show(self._batch.shared(NoteDates).in_words(text))
            if field.type == "words" and isinstance(value, list):
                return words_in(value)
            if field.type == "references" and (isinstance(value, list) or "[[" in text):
                items = words_in(value) if isinstance(value, list) else re.split(r"(?<=\]\])\s*[,;]\s*", text)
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
            read = read_value(self._batch, field, text)
        except UserError as error:
            self._batch.report.add_notice(
                self._file.path, "value", f"“{title}” is kept among the other fields. {error}"
            )
            return None
        return read if field.key != "@parent" or is_id(read) else None
