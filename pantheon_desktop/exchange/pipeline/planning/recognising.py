"""Which record of the campaign each note or row is, if any.

A source is one that was imported before if it lies where that one lay, or holds much the same. A name alone never
makes it so: in doubt both records are kept.
"""

from collections.abc import Callable
from itertools import count, takewhile

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.planning.likeness import ALIKE, Imported, Pairs, pair_namesakes
from pantheon_desktop.exchange.pipeline.provenance import Provenance, token
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.model.text import name_key

_ENOUGH_TO_TELL = 3  # records, by which another file in the same place shows itself


class _Source:
    """The records that one folder or spreadsheet has made."""

    def __init__(self, source_id: str) -> None:
        self.id = source_id
        self.records: list[Imported] = []
        self.by_key: dict[str, list[Imported]] = {}
        self.by_place: dict[tuple[str, str], list[Imported]] = {}
        self.by_name: dict[str, list[Imported]] = {}

    def add(self, record: Imported) -> None:
        memory = record.memory
        self.records.append(record)
        self.by_key.setdefault(memory.key, []).append(record)
        self.by_place.setdefault((memory.place, memory.name), []).append(record)
        name = memory.name or token(name_key(record.parts.get("@name", "")))
        self.by_name.setdefault(name, []).append(record)

    def with_key(self, key: str) -> list[Imported]:
        """Return the records with this key. Format 2 numbered the later rows of one name."""
        numbered = takewhile(bool, (self.by_key.get(token(f"{key}/{at}"), []) for at in count(1)))
        return [record for found in (self.by_key.get(token(key), []), *numbered) for record in found]


def _may_have_moved(draft: IncomingRecord, memory: Provenance) -> bool:
    """Tell whether the file may be the same one, moved.

    The sign is weak: disks reuse a deleted file's number, and format 2 kept only last names.
    """
    if not memory.source:
        return memory.origin == token(draft.origin)
    return bool(draft.whence.node) and memory.node == token(draft.whence.node)


def _is_unlike(draft: IncomingRecord, record: Imported) -> bool:
    score = record.likeness(draft)
    return score is not None and score < ALIKE


def _export_source(draft: IncomingRecord) -> str:
    return token(f"export/{draft.origin}")


class Recogniser:
    """Matches incoming records with the campaign's: by stamp, then by source, then by name."""
    def __init__(self, batch: Batch) -> None:
        self._batch, self._read = batch, batch.campaign.read
        self._memories = batch.ledger.memories
        self.claimed = set[str]()
        self._sources_by_sign: dict[str, dict[str, _Source]] = {}
        sources: dict[str, _Source] = {}
        for record_id, memories in self._memories.items():
            for memory in memories:
                source_id = memory.source or memory.origin
                source = sources.get(source_id) or sources.setdefault(source_id, _Source(source_id))
                source.add(Imported(self._read, record_id, memory))
                for sign in (memory.origin, memory.root, memory.place, memory.name):
                    self._sources_by_sign.setdefault(sign, {})[source_id] = source
        self._exported = {
            (source.id, key): found[0] for source in sources.values() for key, found in source.by_key.items()
        }

    def recognise(self, drafts: list[IncomingRecord]) -> None:
        """Set each incoming record's `existing`, `provenance` and `source`."""
        self._by_stamp([draft for draft in drafts if draft.stamp])
        arriving: dict[tuple[str, str], list[IncomingRecord]] = {}
        for draft in drafts:
            if not draft.stamp:
                arriving.setdefault((draft.origin, draft.whence.root), []).append(draft)
        # All that lie in their old places go first, so that a copy never takes its original's records.
        moved = [own for own in arriving.values() if not self._by_source(own, in_place=True)]
        for own in moved:
            if not self._by_source(own, in_place=False):
                source_id = new_id()[:16]
                for draft in own:
                    draft.source = source_id
        if self._batch.choices.on_clash != "add":
            self._by_name(drafts)
            self._by_former_name(drafts)

    def _claim(self, draft: IncomingRecord, record_id: str, memory: Provenance | None) -> None:
        if record_id not in self.claimed and (record := self._read.get(record_id)):
            draft.existing, draft.memory = record, memory
            self.claimed.add(record_id)

    def _by_stamp(self, drafts: list[IncomingRecord]) -> None:
        def is_a_copy(draft: IncomingRecord) -> bool:
            """Spot a note or row that was copied, and so has its original's id too."""
            entry = self._read.entry(draft.stamp.id) if draft.stamp and not draft.as_exported else None
            return entry is not None and entry.name != draft.name

        for draft in sorted(drafts, key=is_a_copy):
            assert draft.stamp
            draft.source = _export_source(draft)
            sources = (draft.source, token(draft.origin))
            own = (m for m in self._memories.get(draft.stamp.id, ()) if (m.source or m.origin) in sources)
            self._claim(draft, draft.stamp.id, next(own, None))
            for source in sources:
                if not draft.existing and (copy := self._exported.get((source, token(draft.key)))):
                    self._claim(draft, copy.id, copy.memory)

    def _by_source(self, drafts: list[IncomingRecord], in_place: bool) -> bool:
        """Match them with the records of the earlier source that they fit best. Return False if none fits."""
        signs = {token(drafts[0].origin), token(drafts[0].whence.root)}
        for draft in drafts:
            signs.add(token(draft.whence.place if in_place else name_key(draft.name)))
        sources = {k: v for sign in sorted(signs) for k, v in self._sources_by_sign.get(sign, {}).items()}
        judge = self._fit_in_place if in_place else self._fit_elsewhere
        fits = [
            (pairs, source) for source in sources.values() if (pairs := judge(drafts, source)) is not None
        ]
        if not fits:
            return False
        fits.sort(key=lambda fit: (-sum(r.is_unchanged(d) for d, r in fit[0]), -len(fit[0])))
        # Notes that were dropped one by one may now come as a folder.
        for pairs, _ in fits if in_place else fits[:1]:
            for draft, record in pairs:
                if not draft.existing:
                    self._claim(draft, record.id, record.memory)
        for draft in drafts:
            draft.source = fits[0][1].id
        return True

    def _pairs(self, drafts: list[IncomingRecord], source: _Source) -> Pairs:
        """Pair by place, then by key. A note that moved to another folder goes by its name and its words."""
        pairs: Pairs = []
        tried = set[str]()

        def pair_by(
            where: Callable[[IncomingRecord], str], look_up: Callable[[str, str], list[Imported]]
        ) -> list[IncomingRecord]:
            """Return the incoming records for which there was no record to try."""
            namesakes: dict[tuple[str, str], list[IncomingRecord]] = {}
            for draft in drafts:
                namesakes.setdefault((where(draft), name_key(draft.name)), []).append(draft)
            rest = []
            for (at, name), own in namesakes.items():
                if free := [r for r in look_up(at, name) if r.id not in tried and r.id not in self.claimed]:
                    tried.update(record.id for record in free)
                    pairs.extend(pair_namesakes(own, free))
                else:
                    rest += own
            return rest

        def by_key(key: str, _: str) -> list[Imported]:
            return source.with_key(key)

        if not drafts[0].whence.root:
            pair_by(lambda draft: draft.key, by_key)
            return pairs
        drafts = pair_by(
            lambda draft: draft.whence.place,
            lambda at, name: source.by_place.get((token(at), token(name)), []),
        )
        drafts = pair_by(lambda draft: draft.key, by_key)
        sure = len(pairs)
        pair_by(lambda _: "", lambda _, name: source.by_name.get(token(name), []))
        return pairs[:sure] + [pair for pair in pairs[sure:] if not _is_unlike(*pair)]

    def _fit_in_place(self, drafts: list[IncomingRecord], source: _Source) -> Pairs | None:
        if drafts[0].whence.root:
            root, places = token(drafts[0].whence.root), {token(draft.whence.place) for draft in drafts}
            is_here = any(r.memory.root == root or r.memory.place in places for r in source.records)
        else:
            is_here = source.records[0].memory.origin == token(drafts[0].origin)
        if not is_here:
            return None
        pairs = self._pairs(drafts, source)
        if not drafts[0].whence.root:  # Files of several kinds make up such a source.
            kinds = {draft.kind for draft, _ in pairs}
            drafts = [draft for draft in drafts if draft.kind in kinds]
            known = sum(record.parts.get("@kind", [""])[0] in kinds for record in source.records)
        else:
            known = len(source.records)
        fewest = min(len(drafts), known)
        if fewest >= _ENOUGH_TO_TELL and 2 * len(pairs) < fewest:  # Another file may have taken its place.
            return [(d, r) for d, r in pairs if (r.likeness(d) or 0) > ALIKE] or None
        return pairs

    def _fit_elsewhere(self, drafts: list[IncomingRecord], source: _Source) -> Pairs | None:
        if not drafts[0].whence.root:
            return None
        pairs, fewest = self._pairs(drafts, source), min(len(drafts), len(source.records))
        scores = [record.likeness(draft) for draft, record in pairs]
        equal = scores.count(1)
        if equal > 1 and 2 * equal > fewest:
            return pairs
        moved = any(_may_have_moved(draft, record.memory) for draft, record in pairs)
        alike = [pair for pair, score in zip(pairs, scores, strict=True) if score is None or score >= ALIKE]
        if moved and alike and 2 * len(alike) >= fewest:
            return pairs if equal else alike
        return alike if 2 * equal >= fewest and 2 * len(pairs) > fewest else None

    def _by_name(self, drafts: list[IncomingRecord]) -> None:
        """Take a record of the same kind and name for the same, unless another source said otherwise of it."""
        namesakes: dict[tuple[str, str], list[IncomingRecord]] = {}
        for draft in sorted(drafts, key=lambda draft: not draft.as_exported):
            if not draft.existing and not draft.gone and name_key(draft.name) in self._batch.names.taken:
                namesakes.setdefault((name_key(draft.name), draft.kind), []).append(draft)
        for (name, kind), own in namesakes.items():
            named = [
                e for e in self._read.named(name) if name_key(e.name) == name and e.id not in self.claimed
            ]
            entries = [entry for entry in named if entry.kind == kind]
            if own[0].for_players:  # Its kind is a guess, but what it shows was shared.
                shared = [entry for entry in named if entry.shared]
                entries = [entry for entry in shared if entry.kind == kind] or shared or entries
            twins = [Imported(self._read, entry.id, Provenance("", "", {})) for entry in entries]
            pairs = dict(pair_namesakes(own, twins) if twins else ())
            used = set(pairs.values())
            spare = (twin for twin in twins if twin not in used)
            for draft in own:
                if (twin := pairs.get(draft) or next(spare, None)) and (record := self._read.get(twin.id)):
                    if self._is_a_stranger(draft, record, twin):
                        draft.has_namesake = True
                    else:
                        self._claim(draft, twin.id, None)

    def _by_former_name(self, drafts: list[IncomingRecord]) -> None:
        """Match by a former name, since a players' export has no ids and may be older than a rename."""
        for draft in drafts:
            if draft.for_players and not (draft.existing or draft.has_namesake):
                entries = [e for e in self._batch.renames.once_called(draft.name) if e.id not in self.claimed]
                twins = [Imported(self._read, entry.id, Provenance("", "", {})) for entry in entries]
                for twin, entry in sorted(
                    zip(twins, entries, strict=True), key=lambda pair: not pair[1].shared
                ):
                    # Many records were once a "Guard".
                    is_likely = entry.shared and entry.kind == draft.kind and not entries[1:]
                    if not draft.existing and (is_likely or not _is_unlike(draft, twin)):
                        self._claim(draft, entry.id, None)

    def _is_a_stranger(self, draft: IncomingRecord, record: Record, twin: Imported) -> bool:
        memories = self._memories.get(record.id, ())
        if not memories or draft.stamp or self._batch.choices.on_clash == "replace":
            return False
        if draft.for_players and record.shared:
            return False
        # A file of another name that only adds to the record, such as a table of its numbers, is about that record.
        if any(memory.origin == token(draft.origin) for memory in memories):
            return True
        return twin.likeness(draft) not in (None, 1)
