"""An open campaign: its settings, its edits, and undo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, Unpack

from msgspec.structs import replace

from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.history import CAMPAIGN_SCOPE, ChangeSet, LogEntry, Step
from pantheon_desktop.model.kinds import DESIGN, KINDS, SETTINGS_ID, SHELVES, Shelf
from pantheon_desktop.model.records import Fields, Record, RecordSummary
from pantheon_desktop.model.settings import Settings, SettingsChanges
from pantheon_desktop.model.sheets import DESIGNS, Sheet, learn_design, load_sheet, sheet_for
from pantheon_desktop.model.text import key_of, listed
from pantheon_desktop.rules.calendar import TIMES, Calendar, Date, calendar_of
from pantheon_desktop.rules.contract import System
from pantheon_desktop.rules.game import Game
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import game_for, load_system
from pantheon_desktop.store.rows import new_rows
from pantheon_desktop.store.store import Store, Transaction

SUFFIX = ".pantheon"
FIRST_EDIT = 1  # makes the campaign, and is never undone


class Edit:
    """One undo step in the making."""

    new_rows = staticmethod(new_rows)  # what `add_new` would work out, for another process to do
    links_references = True  # whether `finish` turns names in reference fields into ids

    def __init__(self, campaign: "Campaign", transaction: Transaction) -> None:
        self.campaign = campaign
        self._transaction = transaction
        self.notices: list[str] = []  # what it did unasked, to be said once it is saved
        # By id, changed records that `finish` is to write, since it will change their links again.
        self.unwritten: dict[str, Record] = {}
        self.add_picture = transaction.add_picture
        self.add_file_part = transaction.add_file_part
        self.add_new = transaction.add_new  # many at once
        self.rewrite = transaction.rewrite  # a record that has only just been read
        self.rewrite_log = transaction.log  # An entry that has an id replaces that row.

    def put(self, record: Record) -> Record:
        self._transaction.put(record)
        return record

    def finish(self) -> None:
        """Update the links and references that depend on names which this edit changed."""
        # These bring the players' filter, which the start can do without.
        from pantheon_desktop.campaign.links import keep_links
        from pantheon_desktop.campaign.reference_linking import link_up

        keep_links(self._transaction, self.campaign.read, self.unwritten)
        if self.links_references:
            link_up(self._transaction, self.campaign.read)

    def take_back(self, edits: Sequence[int]) -> None:
        """Reverse the latest edits as part of this one, so that undoing this brings them back."""
        for edit in reversed(edits):
            self._transaction.apply(self.campaign.journal.changes(edit), backwards=True)
            for entry in self.campaign.read.log.of_edit(edit):
                self.rewrite_log(replace(entry, text=""))

    def set(self, record_id: str, changes: Fields) -> Record:
        """Change some of a record's fields, and return the record."""
        return self.put(self.campaign.record(record_id).with_fields(changes))

    def set_settings(self, **changes: Unpack[SettingsChanges]) -> None:
        self.set(SETTINGS_ID, dict(changes))

    def log(
        self,
        topic: str,
        text: str,
        record: str | None = None,
        other: str | None = None,
        data: Fields | None = None,
        public: str | None = None,
    ) -> None:
        """Add a log row. `public` is what players know of it, if anything. It alone goes into their recap."""
        data = {**self.campaign.stamp, **(data or {}), **({"public": public} if public else {})}
        self._transaction.log(
            LogEntry(topic, text, record, other, data, bool(public), self.campaign.session_id)
        )

    @property
    def logged(self) -> list[LogEntry]:
        """The log rows that this edit has added. They cannot be read from the file until it is saved."""
        return self._transaction.entries


class Campaign:
    """An open campaign. Read it through `read`, and change it inside `edit()`."""

    def __init__(self, store: Store, is_copy: bool = False) -> None:
        self._store = self.store = store
        self.path = store.path
        self.writable = store.writable
        self.read = store.queries
        self.journal = store.journal
        self.marks = store.marks
        self.opened_at = store.opened_at
        self.close = store.close
        self.is_copy = is_copy  # in memory: a past state of the file, or a part of it
        self.notice_listeners: list[Callable[[list[str]], None]] = []
        self._load_settings()
        self._load_designs()
        self.subscribe(self._reload_if_changed)

    @classmethod
    def open(cls, path: Path, write: bool = True) -> Self:
        store = Store(path, write)
        try:
            if store.queries.get(SETTINGS_ID) is None:
                raise FileError(f"“{path.name}” is damaged: its settings are missing. It was left as it is.")
            return cls(store)
        except BaseException:
            store.close()
            raise

    @classmethod
    def create(cls, path: Path, system: str, fill: Callable[[Edit], None] | None = None) -> Self:
        """Create a campaign file, never over an existing one. `fill` adds to its first edit."""
        try:
            path.touch(exist_ok=False)
        except FileExistsError as error:
            raise FileError(f"“{path}” already exists. Choose another name.") from error
        except OSError as error:
            raise FileError(f"“{path}” cannot be made: {error.strerror}.") from error
        store = None
        try:
            store = Store(path, write=True, new=True)
            campaign = cls(store)
            campaign._load_settings(Record(SETTINGS_ID, SETTINGS_ID, SETTINGS_ID, fields={"system": system}))
            with campaign.edit("Begin the campaign") as edit:
                edit.put(campaign.settings_record)
                if fill:
                    fill(edit)
        except BaseException:
            if store:
                store.close()
            path.unlink()
            raise
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load_settings(self, settings: Record | None = None) -> None:
        self.settings_record = (
            settings or self.read.get(SETTINGS_ID) or Record(SETTINGS_ID, SETTINGS_ID, SETTINGS_ID)
        )
        self.settings = Settings(self.settings_record.fields)
        house_rules = self.settings.house_rules
        if not hasattr(self, "rules") or house_rules != self.rules.house_rules:
            self.rules: Rulebook = Rulebook(house_rules)

    def _load_designs(self) -> None:
        self.shelves, self.designs = dict(SHELVES), dict[str, Record]()  # the latter by kind
        for record in self.read.records([DESIGN]):
            learn_design(record)
            if record.fields.get("current") and (sheet := load_sheet(record.id)).sections:
                self.designs[sheet.kind] = record
                plural = DESIGNS[record.id].get("plural") or f"{sheet.title}s"
                own = Shelf(sheet.kind, "World", plural, sheet.title.lower(), "A kind of your own making.")
                self.shelves.setdefault(sheet.kind, own)
        groups = list(dict.fromkeys(shelf.group for shelf in SHELVES.values()))
        self.shelves = dict(sorted(self.shelves.items(), key=lambda pair: groups.index(pair[1].group)))
        self.kinds = tuple(dict.fromkeys((*KINDS, *self.designs)))

    def sheet_for(self, kind: str) -> Sheet:
        """Return the sheet that a new record of this kind gets."""
        return load_sheet(self.designs[kind].id) if kind in self.designs else sheet_for(kind, self.system_id)

    def shelves_of(self, kinds: Iterable[str]) -> list[str]:
        return [shelf.id for shelf in self.shelves.values() if shelf.kind in kinds]

    def check_kind(self, kind: str) -> str:
        """Return the key of a kind as it was typed, or raise a UserError that lists the kinds."""
        if (key := key_of(kind)) not in self.kinds:
            raise UserError(f"There is no kind “{kind}”. The kinds are {listed(self.kinds, 30)}.")
        return key

    def _reload_if_changed(self, changes: ChangeSet) -> None:
        if DESIGN in changes.shelves:
            self._load_designs()
        if SETTINGS_ID in changes.keys:
            self._load_settings()

    def subscribe(self, listener: Callable[[ChangeSet], None]) -> None:
        self._store.listeners.append(listener)

    def warm_up(self) -> None:
        """Load what writing needs while the GM is idle, so that the first edit is as quick as any."""
        if self.writable:
            import pantheon_desktop.campaign.links  # noqa: F401

            _ = self._store.db

    @property
    def title(self) -> str:
        return self.settings_record.name or self.path.stem

    @property
    def system_id(self) -> str:
        return self.settings.system_id

    @property
    def game(self) -> Game:
        return game_for(self.system_id)

    @property
    def system(self) -> System:
        return load_system(self.system_id, self.rules)

    @property
    def divine(self) -> bool:
        return self.settings.divine

    @property
    def calendar(self) -> Calendar:
        return calendar_of(self.settings.fields)

    @property
    def day(self) -> int:
        """Return today's number. Until a date is first set, a campaign only counts its days."""
        number = self.calendar.day_of(self.settings.date)
        return self.settings.day_count if number is None else number

    @property
    def today(self) -> Date:
        return self.calendar.date(self.day)

    @property
    def time_of_day(self) -> str:
        stored = self.settings.time_of_day
        return stored if stored in TIMES else TIMES[1]

    @property
    def stamp(self) -> Fields:
        """Return the data that dates a log row in the campaign's own time."""
        return {"date": self.calendar.show(self.today)}

    @property
    def session_id(self) -> str | None:
        """Return the id of the game session that is running."""
        playing = self.settings.running_session_id
        return playing if playing and self.read.summary(playing) else None

    def system_for(self, sheet: Sheet | Record) -> System | None:
        system_id = (load_sheet(sheet.sheet) if isinstance(sheet, Record) else sheet).system
        return load_system(system_id, self.rules) if system_id else None

    def record(self, record_id: str) -> Record:
        """Return the record, even from the trash. Raise a UserError if it is gone."""
        if record := self.read.get(record_id):
            return record
        raise UserError("That record is no longer in the campaign.")

    def favourites(self) -> list[RecordSummary]:
        return [entry for key in self.settings.favourite_ids if (entry := self.read.summary(key))]

    def name_of(self, record_id: str) -> str:
        entry = self.read.summary(record_id)
        return entry.title if entry else "(in the trash)"

    @contextmanager
    def edit(self, label: str, scope: str = CAMPAIGN_SCOPE, extends: int | None = None) -> Iterator[Edit]:
        """Open one undo step. `extends` names a typing step to continue."""
        with self._store.edit(label, scope, extends) as transaction:
            yield (edit := Edit(self, transaction))
            edit.finish()
        self.announce(edit.notices)

    def announce(self, notices: list[str]) -> None:
        """Say what a saved edit did unasked, if anything."""
        if notices:
            for listener in self.notice_listeners:
                listener(notices)

    def next_undo(self, scope: str = CAMPAIGN_SCOPE, since: int = 0) -> Step | None:
        return self.journal.next_undo(scope, max(since, FIRST_EDIT))

    def next_redo(self, scope: str = CAMPAIGN_SCOPE, since: int = 0) -> Step | None:
        return self.journal.next_redo(scope, since)

    def replay(self, step: Step) -> None:
        """Undo the step if it stands, and redo it if it is undone. It is refused if later edits build on it."""
        from pantheon_desktop.campaign.undo_dependencies import check_replay

        if step.id == FIRST_EDIT:
            raise UserError("The making of the campaign cannot be undone.")
        step = self.journal.step(step.id)
        check_replay(self.read, self.journal, step)
        self._store.replay(step)

    def undo(self, scope: str = CAMPAIGN_SCOPE, since: int = 0) -> Step:
        if not (step := self.next_undo(scope, since)):
            raise UserError("There is nothing to undo.")
        self.replay(step)
        return step

    def redo(self, scope: str = CAMPAIGN_SCOPE, since: int = 0) -> Step:
        if not (step := self.next_redo(scope, since)):
            raise UserError("There is nothing to redo.")
        self.replay(step)
        return step
