"""Deciding what each record of a source is to the campaign: new, the same, newer, or at odds with the GM's edits.

A provenance has a checksum of each part as it came. A part that still has it is not the GM's work, and may be updated.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import redirect
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.values import as_link
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import PARTS, Parts, parts_of, with_parts
from pantheon_desktop.exchange.pipeline.planning import players_copy
from pantheon_desktop.exchange.pipeline.planning.applying import Plan
from pantheon_desktop.exchange.pipeline.planning.recognising import RecordMatcher
from pantheon_desktop.exchange.pipeline.provenance import Provenance, has_sum, part_key, sums_of, token
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportChoices, Outcome, ReportLine
from pantheon_desktop.exchange.pipeline.texts import secrecy
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import IMPORTS_ID
from pantheon_desktop.model.older_records import moved_keys
from pantheon_desktop.model.progress import Progress
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, RecordSummary, is_id, new_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import listed, name_key
from pantheon_desktop.model.values import map_values

_CHOICES = "choices"


def with_earlier_choices(campaign: Campaign, choices: ImportChoices) -> ImportChoices:
    """Add the GM's choices from last time, which hold for groups of the same title until adjusted again."""
    record = campaign.read.get(IMPORTS_ID)
    try:
        earlier = msgspec.convert(record.fields.get(_CHOICES, {}) if record else {}, ImportChoices)
    except msgspec.ValidationError:
        return choices
    kinds = {} if choices.kind else earlier.kinds
    return replace(
        choices, kinds=kinds | choices.kinds, columns=earlier.columns | choices.columns, splits=earlier.splits
    )


def _sums_as_it_came(incoming: IncomingRecord, record: Record) -> dict[str, str] | None:
    """Return the provenance's checksums. That of a field which an upgrade has renamed follows it."""
    if not incoming.provenance:
        return None
    sums = dict(incoming.provenance.sums)
    for old, new in moved_keys(record).items():
        if part_key(old) in sums and part_key(new) not in sums:
            sums[part_key(new)] = sums.pop(part_key(old))
    return sums


class Planner:
    """Turns a batch into a plan, by comparing each incoming record with the campaign."""

    def __init__(self, batch: Batch, label: str) -> None:
        self._batch, self._read, self._report = batch, batch.campaign.read, batch.report
        self._plan = Plan(label, batch.report, batch.campaign.journal.position())
        self._moved: dict[str, str] = {}  # exported records that are here under another id
        self._files = {file.title: file for file in batch.source_files}

    def make(self, progress: Progress) -> Plan:
        batch, plan = self._batch, self._plan
        arrivals = self._identify(batch.arrivals)
        for done, incoming in enumerate(arrivals):
            if done % 100 == 0:
                progress(done, len(arrivals))
            try:
                outcome = self._place(
                    incoming,
                    {k: v for fill in (incoming.fill, *incoming.more) for k, v in fill(incoming).items()},
                )
            except UserError as error:
                self._report.skipped(incoming.file, str(error))
            except UnicodeError:
                self._report.skipped(incoming.file, "It holds codes that are not characters.")
            else:
                incoming.group.lines.append(
                    ReportLine(incoming.name, incoming.kind, incoming.file, outcome, incoming.id)
                )
                if outcome in ("added", "updated"):
                    secrecy.report_hidden(self._report, incoming.file, incoming.name, incoming.hidden)
        self._break_parent_cycles()
        plan.setup, plan.log, plan.pictures = list(batch.setup.values()), batch.log, batch.pictures.ready
        plan.setup += batch.redated.values()
        plan.provenance = batch.provenance_index.updated().with_fields({_CHOICES: self._choices_made()})
        return plan

    def _choices_made(self) -> dict[str, Any]:
        choices = self._batch.choices
        kinds = with_earlier_choices(self._batch.campaign, ImportChoices()).kinds
        kinds |= {
            title: group.kind
            for title, group in self._report.groups.items()
            if self._batch.chosen_kind(title)
        }
        splits = {name: level for name, level in (choices.splits | self._report.splits).items() if level}
        return {
            "kinds": {title: kind for title, kind in kinds.items() if kind != LEAVE_OUT},
            "columns": choices.columns,
        } | ({"splits": splits} if splits else {})

    def _identify(self, arrivals: list[IncomingRecord]) -> list[IncomingRecord]:
        """Settle each incoming record's id, kind and sheet, and register its names."""
        batch, matcher = self._batch, RecordMatcher(self._batch)
        matcher.recognise(arrivals)
        claimed = matcher.claimed
        for incoming in sorted(arrivals, key=lambda incoming: not incoming.as_exported):
            if incoming.existing:
                incoming.existing = batch.redated.get(incoming.existing.id, incoming.existing)
            own = incoming.stamp.id if incoming.stamp else ""
            incoming.id = (
                incoming.existing.id if incoming.existing else own if own and own not in claimed else new_id()
            )
            if own and own != incoming.id and own not in claimed:
                self._moved[own] = incoming.id
            claimed.add(incoming.id)
            incoming.suggested_kind = incoming.kind
            if incoming.existing and self._keeps_its_kind(incoming):
                incoming.kind = incoming.existing.kind
            if incoming.own_sheet and incoming.kind == incoming.suggested_kind:
                incoming.sheet = incoming.own_sheet(incoming)
            elif incoming.existing and incoming.existing.kind == incoming.kind and not incoming.stamp:
                incoming.sheet = incoming.existing.sheet
            else:
                incoming.sheet = batch.sheet_for(incoming.kind, incoming.stamp).id
            if not (incoming.existing.trashed if incoming.existing else incoming.gone):
                entry = RecordSummary(incoming.id, incoming.kind, incoming.known_as, False)
                batch.names.expect(entry, incoming.name, incoming.aliases, own)
            if incoming.existing:
                batch.renames.track(incoming.existing, incoming.name)
        self._expect_renamed({incoming.source for incoming in arrivals}, claimed)
        return arrivals

    def _expect_renamed(self, sources: set[str], coming: set[str]) -> None:
        """Let a source's name for a record lead to it, even if its own file is not brought along."""
        batch = self._batch
        for record_id, provenances in batch.provenance_index.provenances.items():
            if record_id in coming:
                continue
            for provenance in provenances:
                name = (
                    batch.renames.former_name_for(record_id, provenance.name)
                    if provenance.source in sources
                    else ""
                )
                if (
                    name
                    and name_key(name) not in batch.names.taken
                    and (entry := self._read.summary(record_id))
                ):
                    batch.names.expect(entry, name, (), "")
                    batch.renames.track(batch.campaign.record(record_id), name)

    def _keeps_its_kind(self, incoming: IncomingRecord) -> bool:
        """Tell whether the kind stays.

        It changes only if the GM chooses so, or the file suggests another than last time.
        """
        if incoming.kind_is_a_guess or incoming.for_players:
            return True
        if incoming.stamp or not incoming.provenance or self._batch.chosen_kind(incoming.group.title):
            return False
        return incoming.provenance.kind in ("", token(incoming.kind))

    def _remember(self, incoming: IncomingRecord, sums: dict[str, str]) -> None:
        """Record where the record came from, with the checksums of its parts."""
        old, location = incoming.provenance, incoming.location
        new = Provenance(
            token(incoming.origin),
            token(incoming.key),
            sums,
            incoming.source,
            token(location.root),
            token(location.place),
            token(location.node),
            token(name_key(incoming.name)),
            incoming.content,
            incoming.for_players and (old is None or old.for_players),
            (old.pictures if old else {}) | incoming.pictures,
            token(incoming.suggested_kind),
        )
        if (
            old and old.place == new.place and location.root
        ):  # A note that is dropped alone stays its vault's.
            new = replace(
                new,
                origin=old.origin,
                key=old.key,
                root=old.root,
                node=old.node if old.root != new.root else new.node,
            )
        self._batch.provenance_index.remember(incoming.id, new, old)

    def _follow_moves(self, record: Record) -> Record:
        """Point links and references at the ids that exported records have in this campaign."""
        shorts = {old[:SHORT_ID_LENGTH]: new[:SHORT_ID_LENGTH] for old, new in self._moved.items()}

        def follow(link: Link) -> Link:
            return replace(link, short_id=shorts.get(link.short_id, link.short_id))

        moved = redirect(record, follow, self._moved)
        return replace(moved, parent=self._moved.get(record.parent or "", record.parent))

    def _place(self, incoming: IncomingRecord, given: Parts) -> Outcome:
        """Plan to add the record, or merge it into the one that is here."""
        if len(given.get("@body") or "") > records.MAX_BODY:
            raise UserError(f"“{incoming.name}” has more than {records.MAX_BODY:,} characters. Split it up.")
        shared, trashed = (bool(given.pop(key, False)) for key in ("@shared", "@trashed"))
        given = {"@name": incoming.name, "@aliases": list(incoming.aliases) or None, **given}
        if incoming.partial and not incoming.aliases:
            del given["@aliases"]
        given = self._batch.renames.followed(given, incoming.existing)
        record = with_parts(Record(incoming.id, incoming.kind, incoming.sheet), given)
        record = secrecy.take_in_record(incoming, record)
        if not (incoming.secret_mark or incoming.stamp or incoming.for_players):
            incoming.secret_mark = secrecy.mark_on_place(record, self._files.get(incoming.file))
            if incoming.secret_mark and not incoming.existing:
                secrecy.report_kept(self._report, incoming.file, incoming.name, incoming.secret_mark)
        if incoming.secret_mark:
            if incoming.partial and incoming.existing and "@tags" not in given:
                record = replace(record, tags=incoming.existing.tags)
            record = secrecy.kept_from_players(record)
        if self._moved and incoming.stamp:
            record = self._follow_moves(record)
        named = {*given, *parts_of(record)}
        if not incoming.stamp and (system := self._batch.campaign.system_for(load_sheet(incoming.sheet))):
            followed = system.follow(record.fields, self._read)
            record = record.with_fields(followed | record.fields)
        if incoming.existing:
            record = self._keep_references(record, incoming.existing)
            return self._merge(incoming, incoming.existing, parts_of(record), named)
        if incoming.has_namesake:
            why = f"{record.title} is in the campaign already, from another source. Both are kept."
            self._report.add_notice(incoming.file, "kept", why)
            self._report.namesakes += 1
        self._remember(incoming, sums_of(parts_of(record)))
        record = replace(
            record, shared=shared and incoming.as_exported and self._batch.restores, trashed=trashed
        )
        self._plan.added.append(record)
        return "added"

    def _compare(
        self, incoming: IncomingRecord, record: Record, theirs: Parts, named: set[str]
    ) -> tuple[Parts, list[str]]:
        """Find the parts to take from the file, and those in which it is at odds with the GM's work."""
        mine, came = parts_of(record), _sums_as_it_came(incoming, record)
        untouched = incoming.stamp is not None and incoming.stamp.record_sum == checksum(record)
        replacing = self._batch.choices.on_clash == "replace"
        taken, clashes, came_as = {}, [], self._batch.renames.has_sum
        unsaid = incoming.untouched_parts | self._starting_values(incoming, record, named)
        for key in (named if incoming.partial else {*mine, *theirs}) - unsaid:
            now, wanted = mine.get(key), theirs.get(key)
            if now == wanted or (key == "@kind" and came is None and record.kind == incoming.kind):
                continue
            was = came.get(part_key(key)) if came is not None else None
            file_changed = not came_as(wanted, was)
            if untouched or (came is not None and file_changed and came_as(now, was)):
                taken[key] = wanted
            elif file_changed and (key in named or was):
                clashes.append(key)
        if replacing:  # It takes just what the report would have listed.
            return taken | {key: theirs.get(key) for key in clashes}, []
        return taken, clashes

    def _starting_values(self, incoming: IncomingRecord, record: Record, named: set[str]) -> set[str]:
        """Find the starting values that format 2 gave an import. They never were the file's to take away."""
        came = incoming.provenance.sums if incoming.provenance and not incoming.stamp else {}
        if not (dropped := [key for key in record.fields.keys() - named if part_key(key) in came]):
            return set()
        start = records.starting_fields(self._batch.campaign, load_sheet(record.sheet), record.kind, {})
        return {key for key in dropped if key in start and has_sum(start[key], came[part_key(key)])}

    def _keep_references(self, new: Record, old: Record) -> Record:
        """Keep a reference that the file still gives by a name which its record has lost, or now shares."""
        sheet, meant = load_sheet(new.sheet), set[str]()

        def collect(field: Field, value: str) -> str:
            if field.refers and is_id(value):
                meant.add(value)
            return value

        def keep(field: Field, value: str) -> str:
            if not field.refers or is_id(value):
                return value
            name = name_key(as_link(value).name)
            found = [key for key in meant if name in map(name_key, self._read.former_names(key))]
            return found[0] if len(found) == 1 else value

        if new.fields != old.fields:
            map_values(sheet, old.fields, collect)
        return replace(new, fields=map_values(sheet, new.fields, keep)) if meant else new

    def _merge(self, incoming: IncomingRecord, record: Record, theirs: Parts, named: set[str]) -> Outcome:
        stamp = incoming.stamp
        if incoming.as_exported and stamp and stamp.id == record.id and stamp.record_sum == checksum(record):
            return "unchanged"
        taken, clashes = self._compare(incoming, record, theirs, named)
        replacing = self._batch.choices.on_clash == "replace"
        filtered = bool(taken or clashes or incoming.for_players) and players_copy.is_players_copy(
            self._batch.campaign, incoming, record, theirs, replacing
        )
        if filtered:
            taken, clashes = players_copy.compare(self._batch.campaign, incoming, record, theirs, replacing)
        if record.trashed and (taken or clashes or not incoming.as_exported):
            self._report.add_notice(
                incoming.file, "kept", f"{record.title} is in the trash, and was left there."
            )
            return "kept"
        if clashes:
            fields = load_sheet(record.sheet).fields | PARTS | {"@kind": Field("kind")}
            titles = listed([(fields.get(key) or Field(key)).title for key in sorted(clashes)], 6)
            if filtered:
                why = "holds more than this players’ copy shows"
            else:
                why = (
                    "was edited here since it was imported"
                    if incoming.provenance
                    else "is in the campaign already"
                )
            self._report.add_notice(
                incoming.file, "kept", f"{record.title} {why}. The file differs in {titles}."
            )
        if not filtered and (taken or incoming.provenance or not clashes):
            mine, came = parts_of(record), _sums_as_it_came(incoming, record) or {}
            agreed = {key: value for key, value in theirs.items() if key in taken or mine.get(key) == value}
            gone = set(map(part_key, taken))
            self._remember(incoming, {k: v for k, v in came.items() if k not in gone} | sums_of(agreed))
        if taken:
            updated = with_parts(record, taken)
            self._plan.updated.append(secrecy.kept_from_players(updated) if incoming.secret_mark else updated)
            if record.shared and incoming.secret_mark:
                why = (
                    f"{record.title} is no longer shared, since its file is marked “{incoming.secret_mark}”."
                )
                self._report.add_notice(incoming.file, "secret", why)
            elif record.shared:
                self._report.add_notice(
                    incoming.file, "note", f"{record.title} is shared, so players will see the update."
                )
        return "updated" if taken else "kept" if clashes else "unchanged"

    def _break_parent_cycles(self) -> None:
        """Break any cycle of parents, so that no record ends up inside itself."""
        lists = self._plan.added, self._plan.updated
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
