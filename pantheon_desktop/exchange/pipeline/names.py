"""Resolving names among the records being imported and those already in the campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.identities import is_own_name
from pantheon_desktop.markup.links import Link, link_to
from pantheon_desktop.model.records import SHORT_ID_LENGTH, RecordSummary
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import name_key


class ImportNames:
    """Resolves names and links as they will stand once the import is applied."""

    def __init__(self, campaign: Campaign) -> None:
        self._read = campaign.read
        self.taken = campaign.read.all_names()
        self._names: dict[str, list[RecordSummary]] = {}
        self._aliases: dict[str, list[RecordSummary]] = {}
        self._short_ids: dict[str, RecordSummary] = {}
        self._sure: dict[tuple[str, str], bool] = {}

    def expect(self, entry: RecordSummary, name: str, aliases: Sequence[str], old_id: str) -> None:
        """Register a record that is coming. `name` and `old_id` are what the source knows it by."""
        for key in {name_key(name), name_key(entry.name)} - {""}:
            self._names.setdefault(key, []).append(entry)
        for key in set(map(name_key, aliases)):
            self._aliases.setdefault(key, []).append(entry)
        self._short_ids[(old_id or entry.id)[:SHORT_ID_LENGTH]] = entry

    def _here(self, key: str) -> list[RecordSummary]:
        return self._read.named(key) if key in self.taken else []

    def candidates(self, link: Link, kinds: Sequence[str] = ()) -> list[RecordSummary]:
        """Return the records that a link may mean: those of the import, or failing that the campaign's."""
        if link.short_id:
            entry = self._short_ids.get(link.short_id) or self._read.resolve(link)
            return [entry] if entry else []
        key = name_key(link.name)
        for found in (self._names.get(key, ()), self._aliases.get(key, ()), self._here(key)):
            if fitting := [entry for entry in found if not kinds or entry.kind in kinds]:
                return fitting
        return []

    def is_alias(self, words: str, target: RecordSummary) -> bool:
        """Say whether the words are only an alias of the target. As an id in a field they would give it away."""
        key = name_key(words)
        if key == name_key(target.name) or any(e.id == target.id for e in self._names.get(key, ())):
            return False
        known = self._read.get(target.id) if key in self.taken else None
        coming = any(entry.id == target.id for entry in self._aliases.get(key, ()))
        return coming or bool(known and key in map(name_key, known.aliases))

    def reference(self, field: Field, link: Link, target: RecordSummary) -> str | None:
        """Give the id to store in the field, or None where the words must stay. They link up later if they may."""
        is_safe = field.gm_only or field.key.startswith("@") or not self.is_alias(link.words, target)
        return target.id if is_safe else None

    def is_sure(self, name: str, target: RecordSummary) -> bool:
        """Tell whether `[[name]]` will lead to the target, and could mean nothing else."""
        if (name, target.id) not in self._sure:
            key = name_key(name)
            here, coming = self._here(key), self._names.get(key) or self._aliases.get(key, [])
            renamed = key in self._names and key != name_key(target.name) and not here
            self._sure[name, target.id] = not renamed and {e.id for e in (*here, *coming)} == {target.id}
        return self._sure[name, target.id]

    def _is_other_name(self, written: Link, target: RecordSummary) -> bool:
        """Tell whether the link names the target by an id or an alias.

        A file's name is neither: it only says where the note lay.
        """
        key = name_key(written.name)
        called = (*self._aliases.get(key, ()), *(() if key in self._names else self._here(key)))
        return bool(written.short_id) or any(entry.id == target.id for entry in called)

    def by_other_name(self, written: Link, target: RecordSummary) -> Link:
        """Keep the name that the link was written by, so that it stays plain words to players."""
        is_sure = self.is_sure(written.name, target)
        return replace(written, short_id="" if is_sure else target.id[:SHORT_ID_LENGTH])

    def link(self, written: Link, target: RecordSummary) -> Link:
        """Return a link to the target that reads as this one does."""
        if not written.short_id and self.is_sure(written.name, target):
            return written
        if not is_own_name(written.name, target.name) and self._is_other_name(written, target):
            return self.by_other_name(written, target)
        ambiguous = not self.is_sure(target.name, target)
        return written.aimed_at(link_to(target.name, target.id[:SHORT_ID_LENGTH], ambiguous))
