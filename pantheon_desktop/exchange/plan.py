"""Deciding what each record of a source is to the campaign: new, the same, newer, or at odds with the GM's edits.

A record of kind `imports` remembers where each imported record came from, with a checksum of each part as it
came. A part that still has its checksum is not the GM's work, and may be updated.
"""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import redirect
from pantheon_desktop.exchange.applying import Plan
from pantheon_desktop.exchange.batch import Batch, Draft
from pantheon_desktop.exchange.contents import checksum
from pantheon_desktop.exchange.parts import PARTS, Parts, parts_of, with_parts
from pantheon_desktop.exchange.report import LEAVE_OUT, Choices, Line, Outcome
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import IMPORTS_ID
from pantheon_desktop.model.outputs import Progress
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Entry, Record, new_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import listed, name_key

_CHOICES = "choices"


class _Memory(Struct, array_like=True):
    origin: str
    key: str
    sums: dict[str, str]


def with_earlier_choices(campaign: Campaign, choices: Choices) -> Choices:
    """What the GM adjusted last time holds for groups of the same title, until they adjust it again."""
    ledger = campaign.read.get(IMPORTS_ID)
    try:
        earlier = msgspec.convert(ledger.fields.get(_CHOICES, {}) if ledger else {}, Choices)
    except msgspec.ValidationError:
        return choices
    kinds = {} if choices.kind else earlier.kinds
    return replace(choices, kinds=kinds | choices.kinds, columns=earlier.columns | choices.columns)


def _token(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


class Planner:
    def __init__(self, batch: Batch, label: str) -> None:
        self._batch, self._read, self._report = batch, batch.campaign.read, batch.report
        self._plan = Plan(label, batch.report, batch.campaign.journal.position())
        self._ledger = self._read.get(IMPORTS_ID) or Record(IMPORTS_ID, IMPORTS_ID, IMPORTS_ID)
        self._memories = {
            key: _Memory(*value)
            for key, value in self._ledger.fields.items()
            if isinstance(value, list) and list(map(type, value)) == [str, str, dict]
        }
        self._remembered: dict[str, Any] = {}
        self._moved: dict[str, str] = {}  # exported records that are here under another id
        self._part_keys: dict[str, str] = {}

    def make(self, progress: Progress) -> Plan:
        batch, plan = self._batch, self._plan
        drafts = self._identify(batch.drafts)
        for done, draft in enumerate(drafts):
            if done % 100 == 0:
                progress(done, len(drafts))
            try:
                outcome = self._place(
                    draft, {k: v for fill in (draft.fill, *draft.more) for k, v in fill(draft).items()}
                )
            except UserError as error:
                self._report.skipped(draft.file, str(error))
            except UnicodeError:
                self._report.skipped(draft.file, "It holds codes that are not characters.")
            else:
                draft.group.lines.append(Line(draft.name, draft.kind, draft.file, outcome, draft.id))
        self._untangle()
        plan.setup, plan.log, plan.pictures = list(batch.setup.values()), batch.log, batch.pictures.ready
        plan.memory = self._ledger.with_fields(self._remembered | {_CHOICES: self._choices_made()})
        return plan

    def _choices_made(self) -> dict[str, Any]:
        choices = self._batch.choices
        kinds = with_earlier_choices(self._batch.campaign, Choices()).kinds
        kinds |= {
            title: group.kind
            for title, group in self._report.groups.items()
            if self._batch.chosen_kind(title)
        }
        return {
            "kinds": {title: kind for title, kind in kinds.items() if kind != LEAVE_OUT},
            "columns": choices.columns,
        }

    def _identify(self, drafts: list[Draft]) -> list[Draft]:
        batch, claimed = self._batch, set[str]()
        by_source = {(memory.origin, memory.key): key for key, memory in self._memories.items()}

        def is_a_copy(draft: Draft) -> bool:
            """A note or row that was copied has its original's id too."""
            entry = self._read.entry(draft.stamp.id) if draft.stamp and not draft.as_exported else None
            return entry is not None and entry.name != draft.name

        for draft in sorted(drafts, key=is_a_copy):
            draft.origin, draft.key = _token(draft.origin), _token(draft.key)
            own = draft.stamp.id if draft.stamp else None
            for key in (own, by_source.get((draft.origin, draft.key))):
                if key and key not in claimed and (record := self._read.get(key)):
                    draft.existing = record
                    claimed.add(key)
                    break
        for draft in sorted(drafts, key=lambda draft: not draft.as_exported):
            if (
                not draft.existing
                and not draft.gone
                and batch.choices.on_clash != "add"
                and name_key(draft.name) in batch.names.taken
            ):
                twins = (
                    e for e in self._read.named(draft.name) if e.kind == draft.kind and e.id not in claimed
                )
                if twin := next((e for e in twins if name_key(e.name) == name_key(draft.name)), None):
                    draft.existing = self._read.get(twin.id)
            own = draft.stamp.id if draft.stamp else ""
            draft.id = (
                draft.existing.id if draft.existing else own if own and own not in claimed else new_id()
            )
            if own and own != draft.id and own not in claimed:
                self._moved[own] = draft.id
            claimed.add(draft.id)
            draft.sheet = batch.sheet_for(draft.kind, draft.stamp).id
            if draft.existing and draft.existing.kind == draft.kind and not draft.stamp:
                draft.sheet = draft.existing.sheet
            if not (draft.existing.trashed if draft.existing else draft.gone):
                entry = Entry(draft.id, draft.kind, draft.known_as, False)
                batch.names.expect(entry, draft.name, draft.aliases, own)
        return drafts

    def _sums(self, parts: Parts) -> dict[str, str]:
        return {self._part_key(key): checksum(value) for key, value in parts.items() if value is not None}

    def _part_key(self, key: str) -> str:
        """Not even a field's name is left behind when its record is purged."""
        if key not in self._part_keys:
            self._part_keys[key] = checksum(key)
        return self._part_keys[key]

    def _follow_moves(self, record: Record) -> Record:
        shorts = {old[:SHORT_ID_LENGTH]: new[:SHORT_ID_LENGTH] for old, new in self._moved.items()}

        def follow(link: Link) -> Link:
            return replace(link, short_id=shorts.get(link.short_id, link.short_id))

        moved = redirect(record, follow, self._moved)
        return replace(moved, parent=self._moved.get(record.parent or "", record.parent))

    def _place(self, draft: Draft, given: Parts) -> Outcome:
        if len(given.get("@body") or "") > records.MAX_BODY:
            raise UserError(f"“{draft.name}” has more than {records.MAX_BODY:,} characters. Split it up.")
        shared, trashed = (bool(given.pop(key, False)) for key in ("@shared", "@trashed"))
        given = {"@name": draft.name, "@aliases": list(draft.aliases) or None, **given}
        if draft.partial and not draft.aliases:
            del given["@aliases"]
        record = with_parts(Record(draft.id, draft.kind, draft.sheet), given)
        if self._moved and draft.stamp:
            record = self._follow_moves(record)
        named = {*given, *parts_of(record)}
        if not draft.stamp:
            sheet = load_sheet(draft.sheet)
            record = replace(
                record, fields=records.starting_fields(self._batch.campaign, sheet, draft.kind, record.fields)
            )
        if draft.existing:
            return self._merge(draft, draft.existing, parts_of(record), named)
        self._remembered[draft.id] = [draft.origin, draft.key, self._sums(parts_of(record))]
        record = replace(
            record, shared=shared and draft.as_exported and self._batch.restores, trashed=trashed
        )
        clashes = any(name_key(name) in self._batch.names.taken for name in (record.name, *record.aliases))
        (self._plan.namesakes if clashes else self._plan.added).append(record)
        return "added"

    def _merge(self, draft: Draft, record: Record, theirs: Parts, named: set[str]) -> Outcome:
        mine, memory = parts_of(record), self._memories.get(record.id)
        came = memory.sums if memory and memory.origin == draft.origin else None
        untouched = draft.stamp is not None and draft.stamp.record_sum == checksum(record)
        replacing = self._batch.choices.on_clash == "replace"
        if draft.as_exported and draft.stamp and draft.stamp.id == record.id and untouched:
            return "unchanged"
        taken, clashes = {}, []
        for key in named if draft.partial else mine | theirs:
            now, wanted = mine.get(key), theirs.get(key)
            if now == wanted or (key == "@kind" and came is None and record.kind == draft.kind):
                continue
            was = came.get(self._part_key(key)) if came is not None else None
            now_sum, wanted_sum = (None if value is None else checksum(value) for value in (now, wanted))
            if untouched or (came is not None and now_sum == was) or (replacing and key in named):
                taken[key] = wanted
            elif wanted_sum != was and (key in named or was):
                clashes.append(key)
        if record.trashed and (taken or clashes or not draft.as_exported):
            self._report.say(draft.file, "kept", f"{record.title} is in the trash, and was left there.")
            return "kept"
        if clashes:
            fields = load_sheet(record.sheet).fields | PARTS | {"@kind": Field("kind")}
            titles = listed([(fields.get(key) or Field(key)).title for key in sorted(clashes)], 6)
            why = (
                "was edited here since it was imported" if came is not None else "is in the campaign already"
            )
            self._report.say(draft.file, "kept", f"{record.title} {why}. The file differs in {titles}.")
        if taken or (came is None and not clashes and memory is None):
            agreed = {key: value for key, value in theirs.items() if key in taken or mine.get(key) == value}
            kept = {k: v for k, v in (came or {}).items() if k not in map(self._part_key, taken)}
            self._remembered[record.id] = [draft.origin, draft.key, kept | self._sums(agreed)]
        if taken:
            self._plan.updated.append(with_parts(record, taken))
            if record.shared:
                self._report.say(
                    draft.file, "note", f"{record.title} is shared, so players will see the update."
                )
        return "updated" if taken else "kept" if clashes else "unchanged"

    def _untangle(self) -> None:
        """Nothing may end up inside itself."""
        lists = self._plan.added, self._plan.namesakes, self._plan.updated
        parents = {record.id: record.parent for listing in lists for record in listing}
        sound = set[str]()
        for start in list(parents):
            line: dict[str, None] = {}
            at: str | None = start
            while at and at not in sound:
                line[at] = None
                above = parents[at] if at in parents else getattr(self._read.get(at), "parent", None)
                if above in line:
                    parents[next(key for key in reversed(line) if key in parents)] = None
                    break
                at = above
            sound.update(line)
        for listing in lists:
            listing[:] = [r if r.parent == parents[r.id] else replace(r, parent=None) for r in listing]
