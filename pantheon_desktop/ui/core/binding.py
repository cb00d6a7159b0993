"""What a sheet's widgets know of the record that they show."""

from typing import Any

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import rolls
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.history import text_scope
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.contract import FieldNote, SheetReading
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.core.bridge import CampaignBridge

# Keys that name a part of the record itself, not one of its fields.
NAME = Field("@name", label="Name")
BODY = Field("@body", "prose", "Text")
TAGS = Field("@tags", "words", "Tags", hint="None")
ALIASES = Field("@aliases", "words", "Also called", hint="Nothing else")
PARENT = Field("@parent", "reference", "Inside", hint="Nothing")
_EMPTY_PARTS: dict[str, Any] = {"name": "", "body": "", "tags": (), "aliases": (), "parent": None}
_NO_NOTE = FieldNote()


class Binding:
    """The link between a sheet's editors and one record, through which they read and save its fields."""

    offers_new_records = True  # for a new name in a reference field

    def __init__(self, bridge: CampaignBridge, record: Record) -> None:
        self.bridge, self.campaign = bridge, bridge.campaign
        self.bind(record)

    def bind(self, record: Record) -> None:
        """Switch to another record, or to a newer state of this one."""
        self.record = record
        self.reading: SheetReading = read_sheet(load_sheet(record.sheet), record.fields, self.campaign.rules)

    @property
    def takes_changes(self) -> bool:
        """Whether "+5" adds to a number. In settings and dialogs a sign is the number's own."""
        return self.record.kind != SETTINGS_ID

    def stored(self, field: Field) -> Any:
        """Return the field's value as it is stored, or None."""
        if not field.key.startswith("@"):
            return self.record.fields.get(field.key)
        part = getattr(self.record, field.key[1:])
        return (list(part) if isinstance(part, tuple) else part) or None

    def value(self, field: Field) -> Any:
        """Return the field's value, with whatever the rules fill in."""
        return self.reading.fields.get(field.key, self.stored(field))

    def field_note(self, field: Field) -> FieldNote:
        """Return what the rules note about the field, such as its limit or its total."""
        return self.reading.marks.get(field.key, _NO_NOTE)

    def text(self, value: object) -> str:
        """Return a value as text to edit, with names in place of record ids."""
        return show_value(value, self.campaign.name_of)

    def readable(self, value: object) -> str:
        """Return a value as text to read, with links reduced to their words."""
        return plain_words(self.text(value))

    def scope(self, field: Field) -> str:
        """Return the undo scope of the field's text."""
        return text_scope(self.record.id, field.key)

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        """Write a value, and raise if that fails. Widgets call it through the bridge, which reports the error."""
        label = f"{'Type in' if typing else 'Change'} {field.title} of {self.record.title}"
        if self.record.kind == "settings":
            label = f"Change {field.title}"
        editing = self.bridge.typing_edit(label, self.scope(field)) if typing else self.campaign.edit(label)
        with editing as edit:
            if field.key.startswith("@"):
                value = tuple(value) if isinstance(value, list) else value
                records.update(
                    edit, self.record.id, typed=True, **{field.key[1:]: value or _EMPTY_PARTS[field.key[1:]]}
                )
            else:
                records.update(edit, self.record.id, {field.key: value}, typed=True)

    def set(self, field: Field, value: Any) -> None:
        """Save pending typing and then this value. A failure is shown to the GM."""
        self.bridge.run(self.save, field, value)

    def roll(self, action: str) -> None:
        """Ask the dice dock to load one of the sheet's rolls."""
        if self.bridge.flush():
            self.bridge.roll_wanted.emit(rolls.SheetRoll(self.record.id, action))
