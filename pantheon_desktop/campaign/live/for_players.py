"""Lists and embeds for players. A list runs on a copy that holds only what they know, so it can betray nothing."""

import weakref
from collections.abc import Iterable

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter, is_public
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.lists import list_markdown, run_list
from pantheon_desktop.campaign.live.texts import LiveTexts
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.query import Query, Words, parse_query
from pantheon_desktop.markup.secrets import public_text, without_secrets
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.query.fields import LINKED_FROM, LINKS, query_field
from pantheon_desktop.store.scratch import ScratchStore

_NOBODY = Link("Nobody", "0" * SHORT_ID_LENGTH)


class _ExactFilter(PlayerFilter):
    def link(self, written: Link, target: Record) -> Link:
        return replace(written, short_id=target.short_id)


class _KnownRecords:
    """The filtered copies of a campaign's shared records, in memory. They follow its edits."""

    def __init__(self, campaign: Campaign) -> None:
        self._real = campaign.read
        self._store: ScratchStore | None = None
        self._stale = set[str]()
        self._has_texts = False  # Most of the work is in those, and few lists ask about them.
        campaign.subscribe(self._note_changes)
        campaign.store.before_closing(self._forget)  # The collector might do it on another thread.

    def _forget(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def _note_changes(self, changes: ChangeSet) -> None:
        if changes.touches("name", "aliases", "shared", "trashed", "kind"):
            self._forget()  # Any record may point at that one.
        self._stale.update(changes.keys.keys() - {FIGHT_ID})

    def read(self, with_texts: bool) -> Queries:
        if self._store is None or (with_texts and not self._has_texts):
            self._forget()
            self._store, self._has_texts = ScratchStore(self._real.path), with_texts
            self._store.queries.connection.execute("DETACH live")
            self._store.queries.for_players = True
            with self._store.transaction() as transaction:
                transaction.add_new([*self._filtered([SETTINGS_ID, *self._real.shared_ids()])])
        elif self._stale:
            with self._store.transaction() as transaction:
                for record in self._filtered(self._stale):
                    transaction.put(record)
        self._stale = set()
        return self._store.queries

    def _filtered(self, ids: Iterable[str]) -> Iterable[Record]:
        records = self._real.several(ids)
        known = _ExactFilter(self._real, self._real.resolve)
        for record in sorted(records, key=lambda record: record.id):  # The file's own order is the GM's.
            if record.id == SETTINGS_ID:
                yield known.settings(record)
            elif is_public(record) and record.kind != "draft":
                yield known.record(record if self._has_texts else replace(record, body=""))


_known = weakref.WeakKeyDictionary[Campaign, _KnownRecords]()


def _reads_texts(query: Query) -> bool:
    return any(
        isinstance(leaf, Words) or query_field(leaf.field).name in (LINKS, LINKED_FROM)
        for leaf in query.leaves()
    )


class PlayersLiveTexts(LiveTexts):
    """Fills in lists and embeds with what players know. The result still goes through their filter."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.read)
        self._campaign = campaign
        self._filter = _ExactFilter(campaign.read, campaign.read.resolve)
        self._queries: dict[str, tuple[Query, bool]] = {}

    def _known_link(self, link: Link) -> Link:
        """Return a query's link for the copy. One that players could not follow finds nobody."""
        target = self._filter.followed(link)
        return Link("Somebody", target.short_id) if target else _NOBODY

    def listed(self, holder: Record, query: str) -> str:
        if query not in self._queries:
            written = parse_query(query)
            self._queries[query] = written.with_links(self._known_link), _reads_texts(written)
        parsed, reads_texts = self._queries[query]
        if self._campaign not in _known:
            _known[self._campaign] = _KnownRecords(self._campaign)
        with self._run_for(_known[self._campaign].read(reads_texts), holder.id) as run:
            return list_markdown(run_list(run, parsed))

    def target(self, holder: Record, link: Link) -> Record | None:
        target = self._filter.followed(link) if link.name else holder
        return replace(target, name=public_text(target.name)) if target and target.kind != "draft" else None

    def readable(self, text: str) -> str:
        return without_secrets(text)

    def problem(self, message: str) -> str:
        return ""  # It would tell that something is kept from them.
