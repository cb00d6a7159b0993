"""How much a note or row is like a record that was imported before, and which of several namesakes is which."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pantheon_desktop.exchange.pipeline.batch import IncomingRecord
from pantheon_desktop.exchange.pipeline.parts import Parts, parts_of
from pantheon_desktop.exchange.pipeline.provenance import Provenance, has_sum, part_key, sums_of
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import RecordReader
from pantheon_desktop.model.values import show_value

ALIKE = 0.5
_ALL_BUT_EQUAL = 0.9  # as a text is after a mended typo
_LONG_TEXT = 20  # different words; a shorter text may be all but equal to a stranger's
_MOST_COMPARED = 30  # namesakes, with each row
_NOT_READ_EARLY = ("@name", "@kind", "@aliases", "portrait")
_WORD = re.compile(r"\w+")


def words_in(value: object) -> set[str]:
    """Gather the words that a reader sees in a part."""
    return set(_WORD.findall(plain_words(PICTURE.sub("", show_value(value))).casefold()))


def _overlap(first: object, second: object) -> float:
    ours, theirs = words_in(first), words_in(second)
    share = 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else float(first == second)
    return 1.0 if share >= _ALL_BUT_EQUAL and len(ours) >= _LONG_TEXT else share


class ImportedRecord:
    """A record, with what one source said of it."""

    def __init__(self, read: RecordReader, record_id: str, provenance: Provenance) -> None:
        self._read, self.id, self.provenance = read, record_id, provenance

    @cached_property
    def parts(self) -> Parts:
        record = self._read.get(self.id)
        return parts_of(record) if record else {}

    def is_unchanged(self, incoming: IncomingRecord) -> bool:
        return bool(incoming.content) and incoming.content == self.provenance.content

    def scores(self, incoming: IncomingRecord) -> dict[str, float]:
        """Score from 0 to 1 each part that both have."""
        found = {}
        for key, value in incoming.early_parts().items():
            was = self.provenance.sums.get(part_key(key))
            if value is None:
                if was:
                    found[key] = 0.0
            elif was and has_sum(value, was):
                found[key] = 1.0
            elif key in self.parts and (was or not self.provenance.sums):
                found[key] = _overlap(value, self.parts[key])
        return found

    def likeness(self, incoming: IncomingRecord) -> float | None:
        """Return the similarity from 0 to 1, or None if they have no part to compare."""
        if self.is_unchanged(incoming):
            return 1.0
        scores, early_parts, sums = (
            [*self.scores(incoming).values()],
            incoming.early_parts(),
            self.provenance.sums,
        )
        # A spreadsheet may gain or lose a column, but one that does both is more likely another.
        if incoming.partial and any(
            part_key(key) not in sums for key in early_parts if early_parts[key] is not None
        ):
            came = (key for key in self.parts if part_key(key) in sums and key not in _NOT_READ_EARLY)
            if any(key not in early_parts for key in came):
                scores.append(0.0)
        return _mean(scores)


def _mean(scores: Iterable[float]) -> float | None:
    listing = list(scores)
    return sum(listing) / len(listing) if listing else None


Pairs = list[tuple[IncomingRecord, ImportedRecord]]


def pair_namesakes(arrivals: list[IncomingRecord], records: list[ImportedRecord]) -> Pairs:
    """Pair rows and records of one name by what they hold, whatever their order. Some may be left over."""
    if len(arrivals) == len(records) == 1:
        return [(arrivals[0], records[0])]
    by_content: dict[str, list[ImportedRecord]] = {}
    for record in reversed(records):
        by_content.setdefault(record.provenance.content, []).append(record)
    paired = {d: same.pop() for d in arrivals if d.content and (same := by_content.get(d.content))}
    holders: dict[tuple[str, str], list[ImportedRecord]] = {}
    for record in records:
        for trait in record.provenance.sums.items():
            holders.setdefault(trait, []).append(record)
    taken = set(paired.values())
    free, rest = [r for r in records if r not in taken], [d for d in arrivals if d not in paired]
    order = {record: at for at, record in enumerate(free)}
    in_rows = (
        Counter(trait for d in arrivals for trait in sums_of(d.early_parts()).items()) if rest else Counter()
    )
    offers = []
    for at, incoming in enumerate(rest):
        traits = sums_of(incoming.early_parts()).items()
        # What every row or every record has tells none from another.
        common = {
            trait[0]
            for trait in traits
            if in_rows[trait] == len(arrivals) > 1 or len(holders.get(trait, ())) == len(records) > 1
        }
        rare = (found for trait in traits if len(found := holders.get(trait, [])) <= _MOST_COMPARED)
        likely = {record for found in rare for record in found if record in order}
        if len(free) <= _MOST_COMPARED or not likely:
            likely.update(free[max(at - _MOST_COMPARED, 0) : at + _MOST_COMPARED])
        for record in likely:
            scores = [score for key, score in record.scores(incoming).items() if part_key(key) not in common]
            score = _mean(scores)
            # An edit of the one cell that told it apart leaves nothing to know it by, except being left over.
            if score is None or score >= ALIKE or (len(scores) == 1 and len(rest) == len(free)):
                # In a tie the columns on the left count for more, and then the rows' order.
                rank = [-(ALIKE if score is None else score), *(-one for one in scores)]
                offers.append((rank, abs(order[record] - at), at, order[record]))
    for _, _, at, other in sorted(offers):
        if rest[at] not in paired and free[other] not in taken:
            paired[rest[at]] = free[other]
            taken.add(free[other])
    return list(paired.items())
