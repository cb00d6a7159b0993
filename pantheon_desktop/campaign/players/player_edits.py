"""What a player may change, and how it reaches the real record without harming the secrets that they cannot see."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from msgspec.structs import replace

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Fields, Record, as_rows
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.store.store import Transaction

REFUSAL = "Only the GM can change that."


def _refuse(*_: object) -> NoReturn:
    raise UserError(REFUSAL)


def _is_allowed(old: Record | None, new: Record) -> bool:
    if old is None:
        return new.shelf in ("draft", "party")
    if old.kind == "draft":
        return new.kind in ("draft", "character")
    return old.shelf == "party" and replace(new, name=old.name, body=old.body, fields=old.fields) == old


def _same(real: Any, seen: Any) -> bool:
    trimmed = [(value.strip() or None) if isinstance(value, str) else value for value in (real, seen)]
    return bool(trimmed[0] == trimmed[1])


def _merged(real: Any, seen: Any, new: Any) -> Any:
    """Return the value to store. Refuse to replace one that holds something the player did not see."""
    return real if new == seen else new if _same(real, seen) else _refuse()


def _merged_rows(
    holder: Record, new: list[Fields], field: Field, player_filter: PlayerFilter
) -> list[Fields]:
    """Merge the player's rows into the real ones.

    Hidden rows stay, and so does whatever is hidden inside the others.
    """
    pairs = [(row, player_filter.row(holder, field, row)) for row in as_rows(holder.fields[field.key])]
    hidden, left = [row for row, seen in pairs if not seen], [(row, seen) for row, seen in pairs if seen]
    merged: list[Fields | None] = []
    for row in new:
        same = next((at for at, (_, seen) in enumerate(left) if seen == row), None)
        merged.append(None if same is None else left.pop(same)[0])
    changed = [at for at, row in enumerate(merged) if row is None]
    for at in changed:
        was, seen = left.pop(0) if left else ({}, {})
        cells = {key: _merged(was.get(key), seen.get(key), new[at].get(key)) for key in was | new[at]}
        merged[at] = {key: cell for key, cell in cells.items() if cell is not None}
    if any(row != seen for row, seen in left):
        _refuse()
    return [row for row in merged if row is not None] + hidden


def _merged_record(real: Record, seen: Record, new: Record, player_filter: PlayerFilter) -> Record:
    changes, known = {}, load_sheet(real.sheet).fields
    for key in seen.fields | new.fields:
        has, saw, wants = real.fields.get(key), seen.fields.get(key), new.fields.get(key)
        if saw != wants and has != saw and as_rows(has) and key in known:
            changes[key] = _merged_rows(real, as_rows(wants), known[key], player_filter) or None
        else:
            changes[key] = _merged(has, saw, wants)
    name, body = _merged(real.name, seen.name, new.name), _merged(real.body, seen.body, new.body)
    parts = {"kind": new.kind, "sheet": new.sheet, "shared": new.shared, "trashed": new.trashed}
    return replace(real, name=name, body=body, **parts).with_fields(changes)


class PlayersEdit(Edit):
    """An edit of the players' copy, which notes what it did so that the real campaign can follow."""

    links_references = False  # or a player could learn of a hidden record by typing its name

    def __init__(self, campaign: Campaign, transaction: Transaction) -> None:
        super().__init__(campaign, transaction)
        self._before: dict[str, Record | None] = {}
        self._logged: list[tuple[tuple[Any, ...], dict[str, Any]]] = []
        self._pictures: list[tuple[str, bytes, bytes]] = []
        self._taken_back: list[int] = []
        self.add_picture = lambda digest, data, thumbnail: self._pictures.append((digest, data, thumbnail))
        self.rewrite_log = self._strike

    def _strike(self, entry: LogEntry) -> None:
        if not self._taken_back:
            _refuse()
        self._transaction.log(entry)

    def put(self, record: Record) -> Record:
        old = self._before.setdefault(record.id, self.campaign.read.get(record.id))
        if not _is_allowed(old, record):
            _refuse()
        # What a player begins is theirs to come back to.
        return super().put(replace(record, shared=True) if old is None else record)

    def take_back(self, edits: Sequence[int]) -> None:
        self._taken_back += edits
        super().take_back(edits)

    def log(self, *parts: Any, **named: Any) -> None:
        self._logged.append((parts, named))
        super().log(*parts, **named)

    def apply_to_real(self, edit: Edit, real_steps: Mapping[int, int]) -> None:
        """Repeat this edit in the real campaign. `real_steps` maps the copy's edit ids to its own."""
        real, edit.links_references = edit.campaign, False
        edit.take_back([real_steps[step] for step in self._taken_back])
        for picture in self._pictures:
            edit.add_picture(*picture)
        for record_id, seen in self._before.items():
            new = self.campaign.record(record_id)
            if seen:
                new = _merged_record(
                    real.record(record_id), seen, new, PlayerFilter(real.read, real.read.resolve)
                )
            edit.put(new)
        for parts, named in self._logged:
            edit.log(*parts, **named)
