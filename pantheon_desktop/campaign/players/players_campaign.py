"""The campaign as the players know it: a copy in memory that holds no secret, for the window to be turned to them.

What a player may change is changed in the copy and passed on to the real campaign in the same step.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.audience.player_maps import PlayerPictures, is_under_fog
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.campaign.players.player_edits import PlayersEdit
from pantheon_desktop.campaign.public_log import still_known
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.history import CAMPAIGN_SCOPE, ChangeSet, LogEntry, Step
from pantheon_desktop.model.kinds import KINDS, SHELVES
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store.file_parts import FileStream
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.scratch import ScratchStore

LOG_ROWS = 100  # of the log, and of each hero's ledger
BATCH, FIRST_NEIGHBOURS = 20, 60
_LOG_DATA = ("day", "date", "field", "title", "change", "total")


def _public_fields(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return tuple(replace(f, columns=_public_fields(f.columns)) for f in fields if not f.gm_only)


def public_sheet(sheet: Sheet) -> Sheet:
    sections = (replace(section, fields=_public_fields(section.fields)) for section in sheet.sections)
    return replace(sheet, sections=tuple(section for section in sections if section.fields))


class _RelinkingFilter(PlayerFilter):
    def __init__(self, real: Campaign) -> None:
        super().__init__(real.read, real.read.resolve, fill_for(real))
        self._named = real.read.named

    def link(self, written: Link, target: Record) -> Link:
        """Return the link for players.

        A short id that only a hidden namesake needs is dropped, as it would give that one away.
        """
        name = public_text(target.name)
        if name_key(name) == name_key(written.name):
            namesakes = (entry for entry in self._named(name) if entry.shared and entry.id != target.id)
            return replace(written, short_id=target.short_id if any(namesakes) else "")
        return written


class _CopyQueries(Queries):
    """Reads the copy, with pictures as players see them."""

    pictures: PlayerPictures
    real: Queries

    def thumbnail(self, digest: str) -> bytes | None:
        return self.pictures.thumbnail(digest)

    def picture(self, digest: str) -> tuple[bytes, bytes] | None:
        return self.pictures.picture(digest)

    def open_file(self, digest: str) -> FileStream | None:
        return None if is_under_fog(self.real, digest) else self.real.open_file(digest)


class _Copy(ScratchStore):
    def __init__(self, real: Campaign) -> None:
        super().__init__(real.path, _CopyQueries)
        assert isinstance(self.queries, _CopyQueries)
        self.queries.pictures, self.queries.real = PlayerPictures(real.read), real.read

    def take(self, records: Iterable[Record]) -> None:
        """Add records outside the journal, so that there is no step to undo."""
        with self.transaction() as transaction:
            for record in records:
                transaction.put(record)
        shelves = frozenset(record.shelf for record in transaction.after.values() if record)
        keys = dict.fromkeys(transaction.after, frozenset(["name"]))
        for listener in list(self.listeners):
            listener(ChangeSet(self.journal.position(), keys, shelves, False))


class PlayersCampaign(Campaign):
    """The players' copy. It starts with the heroes and `first`; call `fill` until it has the rest."""

    def __init__(self, real: Campaign, first: Sequence[str] = ()) -> None:
        self._real, self._copy = real, _Copy(real)
        self._copy.queries.for_players = True
        self._filter = _RelinkingFilter(real)
        self._copied = set[str]()
        self.kinds = KINDS
        self.shelves = {key: replace(shelf, hide_when_empty=True) for key, shelf in SHELVES.items()}
        self._waiting = (e.id for shelf in real.shelves for e in real.read.summaries([shelf]) if e.shared)
        self._real_steps: dict[int, int] = {}  # by the copy's
        heroes = [hero.id for hero in real.read.summaries(["party", "draft"]) if hero.shared]
        with self._copy.edit("Begin", CAMPAIGN_SCOPE, None) as transaction:
            for record in (self._filter.settings(real.settings_record), *self._public([*heroes, *first])):
                transaction.put(record)
            for record in self._public(self._filter.referenced_ids()[:FIRST_NEIGHBOURS]):
                transaction.put(record)
            for entry in self._public_log(heroes):
                transaction.log(entry)
        super().__init__(self._copy, is_copy=True)
        self.writable = False  # so that every page is read-only, unless it asks for `for_heroes`

    def for_heroes(self) -> Campaign:
        """Return a writable view of this campaign, for the pages that a player may write on."""
        twin = copy(self)
        twin.writable = self._real.writable
        return twin

    def _public(self, ids: Iterable[str]) -> Iterator[Record]:
        for record in (self._real.read.get(key) for key in ids if key not in self._copied):
            if record and is_public(record):
                if record.kind not in self.kinds and record.kind in self._real.kinds:
                    self._offer_kind(record.kind)
                self._copied.add(record.id)
                locks = record.fields.get("locked") if record.kind == "draft" else None
                yield self._filter.record(record).with_fields({"locked": locks} if locks else {})

    def _public_log(self, heroes: list[str]) -> Iterator[LogEntry]:
        log = self._real.read.log
        entries = [*log.shared(LOG_ROWS), *(entry for hero in heroes for entry in log.ledger(hero, LOG_ROWS))]
        for entry in sorted(
            {entry.id: entry for entry in entries}.values(), key=lambda entry: entry.place or 0
        ):
            if words := still_known(self._real, entry):
                about = entry.record if entry.record in heroes else None
                data = {key: entry.data[key] for key in _LOG_DATA if key in entry.data} | {"reason": ""}
                yield LogEntry(entry.topic, words, about, data=data, shared=True)

    def fill(self, seconds: float = float("inf")) -> bool:
        """Copy more records for about this long. Return whether all are copied."""
        waiting, deadline, done = self._waiting, time.monotonic() + seconds, True

        def in_time() -> Iterator[str]:
            nonlocal done
            for at, record_id in enumerate(waiting, 1):
                yield record_id
                if at % BATCH == 0 and time.monotonic() > deadline:
                    done = False
                    return

        self._copy.take(self._public(in_time()))
        return done

    def _load_designs(self) -> None:
        """Load no designs, since the GM's own sheets name secret fields."""
        self.designs = {}

    def _offer_kind(self, kind: str) -> None:
        """Add a kind of the GM's own making, which is a secret until a record of it is shared."""
        self.kinds += (kind,)
        self.shelves[kind] = self._real.shelves[kind]

    def name_of(self, record_id: str) -> str:
        entry = self.read.summary(record_id)
        return entry.title if entry else "…"  # It has not been copied yet.

    def sheet_for(self, kind: str) -> Sheet:
        return public_sheet(self._real.sheet_for(kind))

    @contextmanager
    def edit(self, label: str, scope: str = CAMPAIGN_SCOPE, extends: int | None = None) -> Iterator[Edit]:
        """Edit the copy and the real campaign together. If the real one refuses, the copy is unchanged too."""
        real, before = self._real, self._real.journal.position()
        with self._copy.edit(label, scope, extends) as transaction:
            yield (edit := PlayersEdit(self, transaction))
            with real.edit(label, scope, extends=self._real_steps.get(extends or 0)) as real_edit:
                edit.apply_to_real(real_edit, self._real_steps)
            edit.finish()
        if real.journal.position() != before:
            self._real_steps[self.journal.position()] = real.journal.position()

    def replay(self, step: Step) -> None:
        if step.id in self._real_steps:
            self._real.replay(self._real.journal.step(self._real_steps[step.id]))
        super().replay(step)
