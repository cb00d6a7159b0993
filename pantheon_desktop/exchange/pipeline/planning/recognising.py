"""Which record of the campaign each note or row is, if any.

A source is one that was imported before if it lies where that one lay, or holds much the same. A name alone never
makes it so: in doubt both records are kept.
"""

from collections.abc import Callable
from itertools import count, takewhile

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.planning.likeness import ALIKE, ImportedRecord, Pairs, pair_namesakes
from pantheon_desktop.exchange.pipeline.provenance import Provenance, token
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.model.text import name_key

_ENOUGH_TO_TELL = 3  # records, by which another file in the same place shows itself


class _Source:
    """The records that one folder or spreadsheet has made."""

    def __init__(self, source_id: str) -> None:
        self.id = source_id
        self.records: list[ImportedRecord] = []
        self.by_key: dict[str, list[ImportedRecord]] = {}
        self.by_place: dict[tuple[str, str], list[ImportedRecord]] = {}
        self.by_name: dict[str, list[ImportedRecord]] = {}

    def add(self, record: ImportedRecord) -> None:
        provenance = record.provenance
        self.records.append(record)
        self.by_key.setdefault(provenance.key, []).append(record)
        self.by_place.setdefault((provenance.place, provenance.name), []).append(record)
        name = provenance.name or token(name_key(record.parts.get("@name", "")))
        self.by_name.setdefault(name, []).append(record)

    def with_key(self, key: str) -> list[ImportedRecord]:
        """Return the records with this key. Format 2 numbered the later rows of one name."""
        numbered = takewhile(bool, (self.by_key.get(token(f"{key}/{at}"), []) for at in count(1)))
        return [record for found in (self.by_key.get(token(key), []), *numbered) for record in found]


def _may_have_moved(incoming: IncomingRecord, provenance: Provenance) -> bool:
    """Tell whether the file may be the same one, moved.

    The sign is weak: disks reuse a deleted file's number, and format 2 kept only last names.
    """
    if not provenance.source:
        return provenance.origin == token(incoming.origin)
    return bool(incoming.location.node) and provenance.node == token(incoming.location.node)


def _is_unlike(incoming: IncomingRecord, record: ImportedRecord) -> bool:
    score = record.likeness(incoming)
    return score is not None and score < ALIKE


def _export_source(incoming: IncomingRecord) -> str:
    return token(f"export/{incoming.origin}")


class RecordMatcher:
    """Matches incoming records with the campaign's: by stamp, then by source, then by name."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._read = batch, batch.campaign.read
        self._provenances = batch.provenance_index.provenances
        self.claimed = set[str]()
        self._sources_by_sign: dict[str, dict[str, _Source]] = {}
        sources: dict[str, _Source] = {}
        for record_id, provenances in self._provenances.items():
            for provenance in provenances:
                source_id = provenance.source or provenance.origin
                source = sources.get(source_id) or sources.setdefault(source_id, _Source(source_id))
                source.add(ImportedRecord(self._read, record_id, provenance))
                for sign in (provenance.origin, provenance.root, provenance.place, provenance.name):
                    self._sources_by_sign.setdefault(sign, {})[source_id] = source
        self._exported = {
            (source.id, key): found[0] for source in sources.values() for key, found in source.by_key.items()
        }

    def recognise(self, arrivals: list[IncomingRecord]) -> None:
        """Set each incoming record's `existing`, `provenance` and `source`."""
        self._by_stamp([incoming for incoming in arrivals if incoming.stamp])
        arriving: dict[tuple[str, str], list[IncomingRecord]] = {}
        for incoming in arrivals:
            if not incoming.stamp:
                arriving.setdefault((incoming.origin, incoming.location.root), []).append(incoming)
        # All that lie in their old places go first, so that a copy never takes its original's records.
        moved = [own for own in arriving.values() if not self._by_source(own, in_place=True)]
        for own in moved:
            if not self._by_source(own, in_place=False):
                source_id = new_id()[:16]
                for incoming in own:
                    incoming.source = source_id
        if self._batch.choices.on_clash != "add":
            self._by_name(arrivals)
            self._by_former_name(arrivals)

    def _claim(self, incoming: IncomingRecord, record_id: str, provenance: Provenance | None) -> None:
        if record_id not in self.claimed and (record := self._read.get(record_id)):
            incoming.existing, incoming.provenance = record, provenance
            self.claimed.add(record_id)

    def _by_stamp(self, arrivals: list[IncomingRecord]) -> None:
        def is_a_copy(incoming: IncomingRecord) -> bool:
            """Spot a note or row that was copied, and so has its original's id too."""
            entry = (
                self._read.summary(incoming.stamp.id) if incoming.stamp and not incoming.as_exported else None
            )
            return entry is not None and entry.name != incoming.name

        for incoming in sorted(arrivals, key=is_a_copy):
            assert incoming.stamp
            incoming.source = _export_source(incoming)
            sources = (incoming.source, token(incoming.origin))
            own = (
                m for m in self._provenances.get(incoming.stamp.id, ()) if (m.source or m.origin) in sources
            )
            self._claim(incoming, incoming.stamp.id, next(own, None))
            for source in sources:
                if not incoming.existing and (copy := self._exported.get((source, token(incoming.key)))):
                    self._claim(incoming, copy.id, copy.provenance)

    def _by_source(self, arrivals: list[IncomingRecord], in_place: bool) -> bool:
        """Match them with the records of the earlier source that they fit best. Return False if none fits."""
        signs = {token(arrivals[0].origin), token(arrivals[0].location.root)}
        for incoming in arrivals:
            signs.add(token(incoming.location.place if in_place else name_key(incoming.name)))
        sources = {k: v for sign in sorted(signs) for k, v in self._sources_by_sign.get(sign, {}).items()}
        judge = self._fit_in_place if in_place else self._fit_elsewhere
        fits = [
            (pairs, source) for source in sources.values() if (pairs := judge(arrivals, source)) is not None
        ]
        if not fits:
            return False
        fits.sort(key=lambda fit: (-sum(r.is_unchanged(d) for d, r in fit[0]), -len(fit[0])))
        # Notes that were dropped one by one may now come as a folder.
        for pairs, _ in fits if in_place else fits[:1]:
            for incoming, record in pairs:
                if not incoming.existing:
                    self._claim(incoming, record.id, record.provenance)
        for incoming in arrivals:
            incoming.source = fits[0][1].id
        return True

    def _pairs(self, arrivals: list[IncomingRecord], source: _Source) -> Pairs:
        """Pair by place, then by key. A note that moved to another folder goes by its name and its words."""
        pairs: Pairs = []
        tried = set[str]()

        def pair_by(
            where: Callable[[IncomingRecord], str], look_up: Callable[[str, str], list[ImportedRecord]]
        ) -> list[IncomingRecord]:
            """Return the incoming records for which there was no record to try."""
            namesakes: dict[tuple[str, str], list[IncomingRecord]] = {}
            for incoming in arrivals:
                namesakes.setdefault((where(incoming), name_key(incoming.name)), []).append(incoming)
            rest = []
            for (at, name), own in namesakes.items():
                if free := [r for r in look_up(at, name) if r.id not in tried and r.id not in self.claimed]:
                    tried.update(record.id for record in free)
                    pairs.extend(pair_namesakes(own, free))
                else:
                    rest += own
            return rest

        def by_key(key: str, _: str) -> list[ImportedRecord]:
            return source.with_key(key)

        if not arrivals[0].location.root:
            pair_by(lambda incoming: incoming.key, by_key)
            return pairs
        arrivals = pair_by(
            lambda incoming: incoming.location.place,
            lambda at, name: source.by_place.get((token(at), token(name)), []),
        )
        arrivals = pair_by(lambda incoming: incoming.key, by_key)
        sure = len(pairs)
        pair_by(lambda _: "", lambda _, name: source.by_name.get(token(name), []))
        return pairs[:sure] + [pair for pair in pairs[sure:] if not _is_unlike(*pair)]

    def _fit_in_place(self, arrivals: list[IncomingRecord], source: _Source) -> Pairs | None:
        if arrivals[0].location.root:
            root, places = (
                token(arrivals[0].location.root),
                {token(incoming.location.place) for incoming in arrivals},
            )
            is_here = any(r.provenance.root == root or r.provenance.place in places for r in source.records)
        else:
            is_here = source.records[0].provenance.origin == token(arrivals[0].origin)
        if not is_here:
            return None
        pairs = self._pairs(arrivals, source)
        if not arrivals[0].location.root:  # Files of several kinds make up such a source.
            kinds = {incoming.kind for incoming, _ in pairs}
            arrivals = [incoming for incoming in arrivals if incoming.kind in kinds]
            known = sum(record.parts.get("@kind", [""])[0] in kinds for record in source.records)
        else:
            known = len(source.records)
        fewest = min(len(arrivals), known)
        if fewest >= _ENOUGH_TO_TELL and 2 * len(pairs) < fewest:  # Another file may have taken its place.
            return [(d, r) for d, r in pairs if (r.likeness(d) or 0) > ALIKE] or None
        return pairs

    def _fit_elsewhere(self, arrivals: list[IncomingRecord], source: _Source) -> Pairs | None:
        if not arrivals[0].location.root:
            return None
        pairs, fewest = self._pairs(arrivals, source), min(len(arrivals), len(source.records))
        scores = [record.likeness(incoming) for incoming, record in pairs]
        equal = scores.count(1)
        if equal > 1 and 2 * equal > fewest:
            return pairs
        moved = any(_may_have_moved(incoming, record.provenance) for incoming, record in pairs)
        alike = [pair for pair, score in zip(pairs, scores, strict=True) if score is None or score >= ALIKE]
        if moved and alike and 2 * len(alike) >= fewest:
            return pairs if equal else alike
        return alike if 2 * equal >= fewest and 2 * len(pairs) > fewest else None

    def _by_name(self, arrivals: list[IncomingRecord]) -> None:
        """Take a record of the same kind and name for the same, unless another source said otherwise of it."""
        namesakes: dict[tuple[str, str], list[IncomingRecord]] = {}
        for incoming in sorted(arrivals, key=lambda incoming: not incoming.as_exported):
            if (
                not incoming.existing
                and not incoming.gone
                and name_key(incoming.name) in self._batch.names.taken
            ):
                namesakes.setdefault((name_key(incoming.name), incoming.kind), []).append(incoming)
        for (name, kind), own in namesakes.items():
            named = [
                e for e in self._read.named(name) if name_key(e.name) == name and e.id not in self.claimed
            ]
            entries = [entry for entry in named if entry.kind == kind]
            if own[0].for_players:  # Its kind is a guess, but what it shows was shared.
                shared = [entry for entry in named if entry.shared]
                entries = [entry for entry in shared if entry.kind == kind] or shared or entries
            twins = [ImportedRecord(self._read, entry.id, Provenance("", "", {})) for entry in entries]
            pairs = dict(pair_namesakes(own, twins) if twins else ())
            used = set(pairs.values())
            spare = (twin for twin in twins if twin not in used)
            for incoming in own:
                if (twin := pairs.get(incoming) or next(spare, None)) and (record := self._read.get(twin.id)):
                    if self._is_a_stranger(incoming, record, twin):
                        incoming.has_namesake = True
                    else:
                        self._claim(incoming, twin.id, None)

    def _by_former_name(self, arrivals: list[IncomingRecord]) -> None:
        """Match by a former name, since a players' export has no ids and may be older than a rename."""
        for incoming in arrivals:
            if incoming.for_players and not (incoming.existing or incoming.has_namesake):
                entries = [
                    e for e in self._batch.renames.formerly_named(incoming.name) if e.id not in self.claimed
                ]
                twins = [ImportedRecord(self._read, entry.id, Provenance("", "", {})) for entry in entries]
                for twin, entry in sorted(
                    zip(twins, entries, strict=True), key=lambda pair: not pair[1].shared
                ):
                    # Many records were once a "Guard".
                    is_likely = entry.shared and entry.kind == incoming.kind and not entries[1:]
                    if not incoming.existing and (is_likely or not _is_unlike(incoming, twin)):
                        self._claim(incoming, entry.id, None)

    def _is_a_stranger(self, incoming: IncomingRecord, record: Record, twin: ImportedRecord) -> bool:
        provenances = self._provenances.get(record.id, ())
        if not provenances or incoming.stamp or self._batch.choices.on_clash == "replace":
            return False
        if incoming.for_players and record.shared:
            return False
        # A file of another name that only adds to the record, such as a table of its numbers, is about that record.
        if any(provenance.origin == token(incoming.origin) for provenance in provenances):
            return True
        return twin.likeness(incoming) not in (None, 1)
