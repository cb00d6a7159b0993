"""An entity's fields: its module's own values, its attributes, and all that ties it to other entities."""

import re
from collections.abc import Iterator
from html import escape

from pantheon_desktop.exchange.kanka.calendars import campaign_date
from pantheon_desktop.exchange.kanka.entities import PRIVATE, Entity, KankaExport, is_private, months_of
from pantheon_desktop.exchange.kanka.maps import marker_parts
from pantheon_desktop.exchange.kanka.texts import EntityText, Item
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.cells import loose_value
from pantheon_desktop.exchange.pipeline.fields.roles import hero_fields
from pantheon_desktop.exchange.pipeline.fields.values import (
    clean_tags,
    column_for,
    note_sample,
    own_key,
    read_value,
)
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.private_records import as_private, with_secret_fields
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT
from pantheon_desktop.exchange.pipeline.texts.linked_html import summary_of
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.relations import RELATIONS
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import INSIDE, SECRET_FIELDS, SECRET_ROW
from pantheon_desktop.rules.dates import REPEATS

_OWN_VALUES = ("title", "age", "sex", "pronouns", "price", "size", "weight", "date", "charges")
_STATES = {
    "is_dead": ("Status", "Dead"),
    "is_destroyed": ("Status", "Destroyed"),
    "is_defunct": ("Status", "Defunct"),
    "is_extinct": ("Status", "Extinct"),
    "is_completed": ("Progress", "Finished"),
}
_ALIVE, _DEAD = "1", "3"  # a character's `status_id`
_CHECKBOX, _SECTION = "3", "4"  # types of attribute
_DATES = {"2": "Born", "3": "Died", "4": "Date", "5": "Founded"}  # by a reminder's type
_PLACE_FIELDS = ("place", "seat", "holder")


def _repeats(reminder: JsonObject) -> str:
    """Say how a reminder repeats. Only a rule that ours can follow is in the words of our field."""
    if not (reminder.flag("is_recurring") and (period := reminder.text("recurring_periodicity"))):
        return ""
    words = {"year": REPEATS[0], "month": REPEATS[1]}.get(period, "At a phase of a moon")
    return f"{words} until {until}" if (until := reminder.line("recurring_until")) else words


class EntityFields:
    """Gathers the parts of one entity's record."""

    def __init__(self, export: KankaExport, entity: Entity) -> None:
        self._export, self._entity, self._batch = export, entity, export.batch
        self._sheet = load_sheet(entity.incoming.sheet)
        self._text = EntityText(export, entity)
        self._parts: Parts = {}
        self._secret: list[str] = []
        self._own_day = self._reminder_of_the_day()
        self._taken = {*self._sheet.fields, SECRET_FIELDS}

    def read(self) -> Parts:
        entity, incoming = self._entity, self._entity.incoming
        portrait = self._portrait()
        self._text.write()
        self._parts |= marker_parts(self._export, entity, self._text, portrait)
        self._text.listing("Dates", self._reminders())
        self._ties()
        self._members()
        self._relations()
        for title, value, private in self._values():
            self._value(title, value, private)
        tags = (self._export.member_of("tag", row) for row in entity.common.objects("entityTags", "tags"))
        names = [tag.incoming.name for tag in tags if tag]
        if entity.common.flag("is_template"):
            names.append("template")
        if incoming.kind == "character" and "player" in self._sheet.fields:
            self._parts = hero_fields([entity.type, *names], []) | self._parts
        parts = self._parts | {"@tags": clean_tags(names), "@body": self._text.finish()}
        if entity.is_private:
            return as_private(incoming, parts)
        if self._secret:
            incoming.hidden.append(PRIVATE)
        return with_secret_fields(parts, self._secret)

    def _portrait(self) -> str:
        """Keep the entity's picture and its header. Return the digest of the first."""
        digests: list[str] = []
        for uuid_key, path_key in (("image_uuid", "image_path"), ("header_uuid", "header_image")):
            uuid, path = self._entity.common.text(uuid_key), self._entity.common.text(path_key)
            name = self._text.picture_name(uuid) if uuid else path
            if not digests and not name:
                name = self._entity.own.text("image")
            private = self._export.is_private_picture(uuid)
            digests.append(self._text.picture(name))
            if digests[-1] and not digests[1:] and "portrait" in self._sheet.fields:
                self._set("portrait", digests[0], private)
            elif digests[-1]:
                self._text.section("", f'<img src="{escape(name)}">', private)
        return digests[0]

    def _set(self, key: str, value: object, private: bool) -> None:
        self._parts[key] = value
        if private:
            self._secret.append(INSIDE if key == "@parent" else key)

    def _add_row(self, key: str, column: str, target: Entity | None, private: bool, **cells: object) -> None:
        if not target:
            return
        private = private or target.is_private
        entry = summary_of(target.incoming)
        row: Fields = {column: entry.id if entry else target.incoming.name, **cells, SECRET_ROW: private}
        self._parts.setdefault(key, []).append({name: cell for name, cell in row.items() if cell})
        if private:
            self._entity.incoming.hidden.append(PRIVATE)

    def _refer(self, target: Entity | None, keys: tuple[str, ...], relation: str) -> None:
        """Name the target in the first of these fields that takes it, or else in a relation."""
        if target and (entry := summary_of(target.incoming)):
            for field in filter(None, map(self._sheet.fields.get, keys)):
                if field.key not in self._parts and field.type == "reference" and entry.kind in field.kinds:
                    self._set(field.key, entry.id, target.is_private and not field.gm_only)
                    return
        self._add_row(RELATIONS, "other", target, False, type=relation)

    def _ties(self) -> None:
        export, entity, own = self._export, self._entity, self._entity.own
        parent = (
            export.entity(entity.common, "parent_id")
            or export.member_of(entity.module, own)
            or export.member_of(entity.module, own, f"parent_{entity.module}_id")
        )
        if parent and (entry := summary_of(parent.incoming)):
            self._set("@parent", entry.id, parent.is_private)
        rows = (own, *entity.common.objects("entityLocations"), *own.objects("pivotLocations"))
        for place in dict.fromkeys(export.member_of("location", row) for row in rows):
            if place is not parent:
                self._refer(place, _PLACE_FIELDS, "Found in / Home to")
        self._refer(export.entity(own, "instigator_id"), ("set_by",), "Set by / Set")
        self._refer(export.entity(own, "author_id"), (), "Written by / Wrote")
        for row in (own, *own.objects("itemCreators")):
            self._refer(export.entity(row, "creator_id"), (), "Made by / Made")
        for row in own.objects("characterRaces", "character_races"):
            race = export.member_of("race", row)
            self._add_row(RELATIONS, "other", race, is_private(row), type="One of / Includes")

    def _members(self) -> None:
        for row in self._entity.own.objects("members", "pivotMembers"):
            who, role = self._export.member_of("character", row), row.line("role")
            if is_unsaid := "is_private" not in row:
                why = "Kanka’s export does not say which members of a family are private, so all are secret."
                self._batch.report.add_notice(self._entity.file.title, "secret", why)
            if "members" in self._sheet.fields:
                self._add_row("members", "who", who, is_unsaid or is_private(row), role=role)
            else:
                words = "Has as a member"
                self._add_row(RELATIONS, "other", who, is_unsaid or is_private(row), type=words, note=role)

    def _relations(self) -> None:
        """Add the relations. Two that mirror each other in words and privacy are one, held by the first."""
        said = set()
        for row in self._entity.common.objects("relationships"):
            words, private = row.line("relation"), is_private(row)
            mirror = self._export.relations.get(row.text("mirror_id")) if row.text("mirror_id") else None
            mutual = mirror is not None and (mirror.line("relation"), is_private(mirror)) == (words, private)
            target = self._export.entity(row, "target_id")
            if not target:
                why = (
                    f"{self._entity.incoming.name} has a relation, “{words}”, to something not in the export."
                )
                self._batch.report.add_notice(self._entity.file.title, "link", why)
            is_held_there = (
                mutual and target and target.incoming.id and row.text("mirror_id") < row.text("id")
            )
            if not is_held_there and (target, words, private) not in said:
                said.add((target, words, private))
                note = f"Attitude {row.line('attitude')}" if row.number("attitude") else ""
                self._add_row(RELATIONS, "other", target, private, type=words, mutual=mutual, note=note)

    def _date(self, reminder: JsonObject) -> str:
        calendar = self._export.member_of("calendar", reminder)
        if calendar and (date := campaign_date(self._batch, calendar, reminder)):
            return self._batch.calendar.show(date)
        months, number = months_of(calendar.own) if calendar else [], int(reminder.number("month") or 0)
        month = months[number - 1].line("name") if 0 < number <= len(months) else f"of month {number},"
        return f"{reminder.line('day')} {month} {reminder.line('year')}"

    def _reminder_of_the_day(self) -> JsonObject | None:
        """Find the reminder that puts an event on the calendar. It settles a date that was typed as "03/09/1501"."""
        rows = self._entity.common.objects("reminders", "events")
        if self._entity.module != "event" or any(_DATES.get(row.text("type_id")) == "Date" for row in rows):
            return None
        typed = self._entity.own.line("date")
        figures = sorted(map(int, re.findall("[0-9]{1,9}", typed)))
        for row in rows:
            is_same = figures == sorted(int(row.number(key) or 0) for key in ("day", "month", "year"))
            is_plain = row.text("type_id") not in _DATES and not (self._hides_date(row) or _repeats(row))
            if is_plain and (is_same if typed else len(rows) == 1):
                return row
        return None

    def _reminders(self) -> Iterator[Item]:
        for row in self._entity.common.objects("reminders", "events"):
            is_said = self._own_day and row.values is self._own_day.values and not row.text("comment")
            if row.text("type_id") not in _DATES and not is_said:
                comment = self._text.html(row.text("comment"))
                when = ", ".join(filter(None, (self._date(row), _repeats(row).lower())))
                yield ": ".join(filter(None, (escape(when), comment))), self._hides_date(row)

    def _hides_date(self, reminder: JsonObject) -> bool:
        calendar = self._export.member_of("calendar", reminder)
        return is_private(reminder) or bool(calendar and calendar.is_private)

    def _values(self) -> Iterator[tuple[str, str, bool]]:
        """Yield each named value, and whether it is private."""
        entity, own, common = self._entity, self._entity.own, self._entity.common
        yield "Type", entity.type, False
        for row in common.objects("reminders", "events"):
            if title := _DATES.get(row.text("type_id")):
                yield title, self._date(row), self._hides_date(row)
                yield "Repeats", _repeats(row), self._hides_date(row)
        settled = {"date": self._date(self._own_day)} if self._own_day else {}
        yield from ((key.capitalize(), settled.get(key) or own.line(key), False) for key in _OWN_VALUES)
        yield from ((*state, False) for key, state in _STATES.items() if own.flag(key))
        if entity.module == "character" and common.text("status_id") == _DEAD and not own.flag("is_dead"):
            yield *_STATES["is_dead"], False
        elif common.text("status_id") not in ("", _ALIVE, _DEAD):
            why = "The export does not name statuses, such as a quest’s, so only a character’s death is imported."
            self._batch.report.add_notice("Kanka", "note", why)
        yield "Tooltip", common.text("tooltip"), False
        for row in entity.attributes:
            if row.text("type_id") == _CHECKBOX:
                yield row.line("name"), "yes" if row.flag("value") else "no", entity.hides(row)
            elif row.text("type_id") != _SECTION:
                yield row.line("name"), row.text("value"), entity.hides(row)

    def _value(self, title: str, source: str, private: bool) -> None:
        """Put a value in the field that its title names or the GM chose, or else among the Other fields."""
        if not (value := self._text.value(source)):
            return
        sheet, incoming = self._sheet, self._entity.incoming
        guess = guesses.targets(sheet).get(guesses.title_key(title))
        column = column_for(self._batch, incoming.group, title, guess, sheet.fields)
        note_sample(column, value)
        if column.target == LEAVE_OUT:
            return
        field = sheet.fields.get(column.target)
        if field and field.key not in self._parts and field.type != "picture":
            try:
                self._set(field.key, read_value(self._batch, field, value), private and not field.gm_only)
                return
            except UserError as error:
                why = f"In {incoming.name}, {title} is kept under Other fields. {error}"
                self._batch.report.add_notice(self._entity.file.title, "value", why)
        key = own_key(title, ())
        key = own_key(f"kanka {title}" if key in sheet.fields else title, self._taken)
        self._taken.add(key)
        self._set(key, loose_value(value), private)
