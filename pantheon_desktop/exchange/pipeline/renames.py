"""Records that were renamed or merged since a source gave them. A link that only followed is nobody's edit."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.merging import merged_into
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.provenance import has_sum, token
from pantheon_desktop.markup.links import Link, find_links, link_to, rewrite_links
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, RecordSummary
from pantheon_desktop.model.text import name_key

_MOST_TRIES = 256  # at the names that one text's links had


def _with_links(value: Any, change: Callable[[Link], Link]) -> Any:
    if isinstance(value, list):
        return [_with_links(item, change) for item in value]
    if isinstance(value, dict):
        return {key: _with_links(item, change) for key, item in value.items()}
    return rewrite_links(value, change) if isinstance(value, str) else value


def _by_old_name(old_names: dict[str, str]) -> Callable[[Link], Link]:
    def change(link: Link) -> Link:
        name = old_names.get(link.name, link.name)
        return (
            link
            if name == link.name
            else Link(name, "", link.heading, "" if link.label == name else link.label)
        )

    return change


class Renames:
    """Rewrites a file's links to follow the renames and merges made since it was imported."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._read = campaign, campaign.read
        self._former_names = cache(self._read.former_names)
        self._old_names: dict[tuple[str, str], Record] = {}  # by a name and the source's name for it
        self._heirs: dict[str, str] = {}  # by the short ids of merged records

    @cached_property
    def _by_former_name(self) -> dict[str, list[RecordSummary]]:
        found: dict[str, list[RecordSummary]] = {}
        for entry in self._read.summaries(list(self._campaign.shelves)):
            for name in set(map(name_key, self._former_names(entry.id))):
                found.setdefault(name, []).append(entry)
        for entry in self._read.trash():
            if merged_into(self._campaign, entry.id):
                found.setdefault(name_key(entry.name), []).append(entry)
        return found

    def formerly_named(self, name: str) -> list[RecordSummary]:
        """Return the records that had this name until they were renamed or merged."""
        return self._by_former_name.get(name_key(name), [])

    def former_name_for(self, record_id: str, name_token: str) -> str:
        """Return the former name that a `Provenance` holds a token of, if it is one."""
        return next((n for n in self._former_names(record_id) if token(name_key(n)) == name_token), "")

    def track(self, record: Record, name: str) -> None:
        """Take note if the record, which the source knows by this name, has been renamed or merged."""
        if not record.trashed:
            if name != record.name and name in self._former_names(record.id):
                self._old_names[link_to(record.name, "", False).name, name_key(name)] = record
        elif heir := merged_into(self._campaign, record.id):
            self._heirs[record.short_id] = heir

    def followed(self, parts: Parts, holder: Record | None) -> Parts:
        """Return a file's parts with their links as a rename or a merge would have left them."""
        if not (self._old_names or self._heirs):
            return parts

        def follow(link: Link) -> Link:
            if heir := self._heirs.get(link.short_id):
                return replace(link, short_id=heir[:SHORT_ID_LENGTH])
            if not (target := self._old_names.get((link.name, name_key(link.label)))):
                return link
            if target.shared or not (holder and holder.shared):
                return replace(link, label="")
            return Link(link.label, target.short_id, link.heading)  # Its new name may be a secret.

        followed = {key: _with_links(value, follow) for key, value in parts.items()}
        # Only a reference that has followed already: another might tell players that the two are one.
        held = holder.fields if holder else {}
        for key, now in held.items():
            if isinstance(now, str) and self._heirs.get(str(parts.get(key))[:SHORT_ID_LENGTH]) == now:
                followed[key] = now
        return followed

    def has_sum(self, value: object, remembered: str | None) -> bool:
        """Tell whether the part has this checksum, or had it before its links followed renames."""
        if has_sum(value, remembered):
            return True
        if not remembered:
            return False
        names: dict[str, list[str]] = {}
        for link in dict.fromkeys(find_links(str(value))):
            if (target := self._read.resolve(link)) and (former := self._former_names(target.id)):
                old = sorted(former.difference(self._campaign.record(target.id).aliases))
                names[link.name] = [*dict.fromkeys([*old, link.name])]
        choices = islice(product(*names.values()), _MOST_TRIES) if names else ()
        return any(
            has_sum(_with_links(value, _by_old_name(dict(zip(names, old, strict=True)))), remembered)
            for old in choices
        )
