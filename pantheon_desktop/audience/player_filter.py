"""The one filter: a record rebuilt from what players may know of it. What is not copied here never reaches them."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pantheon_desktop.audience.player_maps import map_fields
from pantheon_desktop.markup.identities import is_own_name, other_name_used
from pantheon_desktop.markup.inline import PICTURE, picture_source
from pantheon_desktop.markup.links import WIKILINK, Link, plain_words, rewrite_links
from pantheon_desktop.markup.live import filled, may_be_live
from pantheon_desktop.markup.secrets import public_text, without_secrets
from pantheon_desktop.model.attached_files import page_in
from pantheon_desktop.model.factions import OUR_TEAM
from pantheon_desktop.model.formula_plans import Place, plan_for
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.kinds import ATTACHED_FILE, INTERNAL, SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record, RecordReader, RecordSummary, is_id
from pantheon_desktop.model.regions import NATION, TINT
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import INSIDE, SECRET_ROW, fits, secret_fields

Resolve = Callable[[Link], RecordSummary | None]
Fill = Callable[[Record, str], str]  # what a live list or an embed in a record shows, as Markdown

# The rules in force and the date. A key with a dot in it is a house rule.
PUBLIC_SETTINGS = ("system", "divine", "day", "date", "time", "calendar", "epoch")
_HELD = "\ufdd0"  # stands for the brackets of a link that is kept; Unicode reserves it for such use


def is_public(record: Record | None) -> bool:
    """Tell whether players may see the record at all."""
    return bool(
        record and record.shared and not record.trashed and record.kind not in (*INTERNAL, "template")
    )


def public_settings(settings: Record) -> Record:
    fields = {key: value for key, value in settings.fields.items() if key in PUBLIC_SETTINGS or "." in key}
    return Record(settings.id, settings.kind, settings.sheet, public_text(settings.name), fields=fields)


def public_words(entry: LogEntry) -> str:
    """Return what players know of a log row, which is nothing for most."""
    return public_text(str(entry.data.get("public", entry.text))) if entry.shared else ""


def _names_secret(holder: Record, place: Place, value: object) -> bool:
    """Tell whether a value is a roll whose words would tell players of a field that they cannot see."""
    if not isinstance(value, str) or not (sheet := load_sheet(holder.sheet)).calculates:
        return False
    plan = plan_for(sheet)
    return place in plan.rolls and plan.names_secret(value, place, holder.fields)


class PlayerFilter:
    """Copies what players may know. It caches look-ups, so make a new one after any change to the campaign.

    Without `resolve`, every link becomes plain words. Without `fill`, live lists and embeds are left out.
    Subclasses choose how shared records are pointed at.
    """

    def __init__(
        self, reader: RecordReader, resolve: Resolve | None = None, fill: Fill | None = None
    ) -> None:
        self._fill = fill
        self._reader, self._resolve = reader, cache(resolve) if resolve else None
        self._former_names = cache(reader.former_names)
        self._targets: dict[str, Record | None] = {}

    def refer(self, target: Record) -> str:
        """Return what a reference to a shared record becomes."""
        return target.id

    def link(self, written: Link, target: Record) -> Link | None:
        """Return what a link to a shared record becomes, or None for plain words."""
        return written

    def picture(self, digest: str) -> str | None:
        """Return what a picture's digest becomes, or None to leave it out."""
        return digest if PICTURE.fullmatch(picture_source(digest)) else None

    def referenced_ids(self) -> list[str]:
        """Return the ids of the shared records that have been pointed at so far."""
        return [record_id for record_id, target in self._targets.items() if target]

    def record(self, record: Record) -> Record:
        """Copy the public parts of a record. The caller decides whether it may go out at all: see `is_public`."""
        secret = secret_fields(record.fields)
        parent = self._shared(record.parent) if record.parent and INSIDE not in secret else None
        known = [field for field in load_sheet(record.sheet).fields.values() if field.key not in secret]
        is_map = record.kind == "map"
        values = map_fields(record, self._reader, self._whereabouts) if is_map else record.fields
        return Record(
            record.id,
            record.kind,
            record.sheet,
            public_text(record.name),
            parent=self.refer(parent) if parent else None,
            fields=self._fields(record, known, values) | self._live_fields(record, known),
            body=self.prose(record, record.body),
            shared=record.shared,
        )

    def settings(self, settings: Record) -> Record:
        """Copy the public settings, and with them the players' own team if that is shared."""
        if OUR_TEAM in secret_fields(settings.fields):
            return public_settings(settings)
        team = self.value(settings, load_sheet(SETTINGS_ID).fields[OUR_TEAM], settings.fields.get(OUR_TEAM))
        return public_settings(settings).with_fields({OUR_TEAM: team})

    def text(self, text: str) -> str:
        """Return a text without its secrets, and with only the links that players may follow."""
        text = without_secrets(text)
        if not self._resolve or "[[" not in text:
            return plain_words(text)
        # Links in code are not followed, and so are reduced to their words after the others.
        text = rewrite_links(text.replace(_HELD, ""), self._relink)
        text = WIKILINK.sub(lambda link: link[0] if _HELD in link[1] else plain_words(link[0]), text)
        return text.replace(_HELD, "")

    def prose(self, holder: Record, text: str) -> str:
        """Return one of a record's texts as `text` does, with the lists and embeds in plain sight filled in."""
        if not (fill := self._fill):
            return self.text(text)
        return filled(text, lambda source: self.text(fill(holder, source)), self.text)

    def _live_fields(self, record: Record, known: list[Field]) -> Fields:
        keys = (field.key for field in known if self._fill and field.type == "prose" and not field.gm_only)
        texts = ((key, text) for key in keys if isinstance(text := record.fields.get(key), str))
        return {
            key: shown for key, text in texts if may_be_live(text) and (shown := self.prose(record, text))
        }

    def followed(self, written: Link) -> Record | None:
        """Return the real record that a link leads players to, if they may follow it."""
        entry = self._resolve(written) if self._resolve else None
        target = self._shared(entry.id) if entry else None
        return target if target and not self._unmasks(written, target) else None

    def _relink(self, written: Link) -> Link | str:
        if not (target := self.followed(written)) or not (kept := self.link(written, target)):
            return written.words
        # A heading may be a secret one. Only the number of a file's page is kept.
        page = page_in(written.heading) if target.kind == ATTACHED_FILE else None
        return Link(_HELD + kept.name, kept.short_id, f"page={page}" if page else "", kept.label)

    def _unmasks(self, written: Link, target: Record) -> bool:
        """Tell whether a link uses an alias, or a merged or former name. Who is behind those is a secret."""
        if not is_own_name(written.name, target.name):
            return True
        if not written.label:
            return False
        other_names = (*target.aliases, *self._former_names(target.id))
        return bool(other_name_used(written.label, target.name, other_names))

    def _shared(self, record_id: str) -> Record | None:
        if record_id not in self._targets:
            target = self._reader.get(record_id)
            self._targets[record_id] = target if is_public(target) else None
        return self._targets[record_id]

    def _whereabouts(self, record_id: str) -> Record | None:
        """Return a shared record with only its nation, tint and what it lies inside, as far as players know them."""
        if not (record := self._shared(record_id)):
            return None
        secret, field = secret_fields(record.fields), load_sheet(record.sheet).fields.get(NATION)
        fields = (
            {NATION: record.fields.get(NATION)}
            if field and not field.gm_only and NATION not in secret
            else {}
        )
        fields = {key: value for key, value in fields.items() if is_id(value) and self._shared(value)}
        if TINT in record.fields and TINT not in secret:
            fields[TINT] = record.fields[TINT]
        parent = None if INSIDE in secret else record.parent
        return Record(record.id, record.kind, record.sheet, "", parent=parent, fields=fields)

    def _fields(self, holder: Record, known: Iterable[Field], values: Fields, table: str = "") -> Fields:
        copied = {
            field.key: self.value(holder, field, values[field.key])
            for field in known
            if field.key in values
            and not _names_secret(holder, (table, field.key) if table else (field.key, ""), values[field.key])
        }
        return {key: value for key, value in copied.items() if value is not None}

    def value(self, holder: Record, field: Field, value: Any) -> Any:
        """Return a copy of the value if players may see it, and otherwise None."""
        if field.gm_only:
            return None
        if is_id(value):
            target = self._shared(value)
            return self.refer(target) if target else None
        if isinstance(value, str):
            return self.picture(value) if field.type == "picture" else self.text(value) or None
        if isinstance(value, int | float):
            return value
        if not fits(field, value):
            return None
        if field.type == "words":
            return public_text("\n".join(value)).splitlines() or None
        if field.type == "references":  # A comment may run from one name to another.
            items = (self.value(holder, field, item) for item in public_text("\n".join(value)).splitlines())
            return [item for item in items if item] or None
        return [row for source in value if (row := self.row(holder, field, source))] or None

    def row(self, holder: Record, field: Field, row: Fields) -> Fields:
        """Copy the public cells of a table's row. The copy is empty if players may not see the row."""
        cells = (
            {}
            if field.gm_only or row.get(SECRET_ROW)
            else self._fields(holder, field.columns, row, field.key)
        )
        # A row about something hidden says too much even without its name. Promises are the players' own.
        subjects = [field.columns[0].key] if field.columns and not field.locked else []
        subjects += [column.key for column in field.columns if field.relation and column.type == "reference"]
        return {} if any(row.get(key) not in (None, "") and key not in cells for key in subjects) else cells
