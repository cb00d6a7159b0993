"""How two states of a record differ, in words that a GM can read."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from rapidfuzz.distance import Indel

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Fields, Record, as_rows
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import common_ends
from pantheon_desktop.model.values import SECRET_ROW, show_value

CONTEXT = 60  # characters kept on each side of a change
MOST_COMPARED = 8000  # words; a longer rewritten stretch shows as removed and added whole
_WORDS = re.compile(r"\s+|\w+|.", re.DOTALL)
_UNSEEN = ("drafted", "playing", "start", "favourites", "views", "day", "order")
Piece = tuple[Literal["same", "gone", "new", "was"], str]


class Difference(Struct, frozen=True):
    """One changed part of a record, as pieces of text to show."""

    title: str
    pieces: list[Piece]


def _swap(old: str, new: str) -> list[Piece]:
    pieces: list[Piece] = [
        ("was" if new else "gone", old),
        ("same", " → " if old and new else ""),
        ("new", new),
    ]
    return [piece for piece in pieces if piece[1]]


def in_text(old: str, new: str) -> list[Piece]:
    """Compare two texts word by word, leaving out long unchanged stretches."""
    was, now = _WORDS.findall(old), _WORDS.findall(new)
    start, end = common_ends(was, now)
    gone, added = was[start : len(was) - end], now[start : len(now) - end]
    pieces: list[Piece] = [("same", "".join(was[:start]))]
    if max(len(gone), len(added)) > 2 * MOST_COMPARED:
        spans = [("replace", 0, len(gone), 0, len(added))]
    else:
        spans = Indel.opcodes(gone, added).as_list()
    removed = inserted = ""
    for tag, low, high, new_low, new_high in (*spans, ("equal", 0, 0, 0, 0)):
        before, after = "".join(gone[low:high]), "".join(added[new_low:new_high])
        # A lone space between two changes would only chop a rewritten phrase into bits.
        if tag != "equal" or (before.isspace() and (removed or inserted)):
            removed, inserted = removed + before, inserted + after
        else:
            pieces += [("gone", removed), ("new", inserted), ("same", before)]
            removed = inserted = ""
    pieces[-1] = ("same", "".join(was[len(was) - end :]))
    for at, (kind, text) in enumerate(pieces):
        if kind == "same" and len(text) > 2 * CONTEXT:
            head = text[:CONTEXT].rpartition(" ")[0] if at else ""
            tail = text[-CONTEXT:].partition(" ")[2] if at < len(pieces) - 1 else ""
            pieces[at] = kind, f"{head} … {tail}"
    return [piece for piece in pieces if piece[1]]


def _readable(text: object) -> str:
    return PICTURE.sub("(a picture)", plain_words(str(text or "")))


class _Comparer:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def _name_of(self, record_id: str) -> str:
        record = self._campaign.read.get(record_id)
        return record.title if record else "something removed"

    def value(self, value: object) -> str:
        return _readable(show_value(value, self._name_of))

    def _row(self, field: Field, row: Fields) -> str:
        columns = field.columns or [Field(key) for key in row]
        cells = (
            c.title if row[c.key] is True and c.title else self.value(row[c.key])
            for c in columns
            if row.get(c.key) not in (None, False)
        )
        return " · ".join(cells) + (" (GM only)" if row.get(SECRET_ROW) else "")

    def field(self, field: Field, old: Any, new: Any) -> list[Piece]:
        if field.type == "picture" or isinstance(new or old, dict):
            return [("new" if new else "gone", "Changed" if old and new else "Added" if new else "Removed")]
        if as_rows(old) or as_rows(new):
            was, now = ([self._row(field, row) for row in as_rows(rows)] for rows in (old, new))
            pieces: list[Piece] = [("gone", f"{row}\n") for row in was if row not in set(now)]
            pieces += [("new", f"{row}\n") for row in now if row not in set(was)]
            return pieces or [("same", "Rearranged")]
        if field.type == "prose":
            return in_text(_readable(old), _readable(new))
        return _swap(self.value(old), self.value(new))


def between(campaign: Campaign, old: Record | None, new: Record | None) -> list[Difference]:
    """List the differences between two states.

    Where either is None, the other's whole content shows as added or removed.
    """
    latest = new or old
    if latest is None:
        return []
    empty = Record(latest.id, latest.kind, latest.sheet)
    found = _compare(_Comparer(campaign), old or empty, new or empty)
    blank = [] if old and new else [Difference("Contents", [("same", "Nothing was filled in")])]
    return [difference for difference in found if difference.pieces] or blank


def _compare(comparer: _Comparer, old: Record, new: Record) -> Iterator[Difference]:
    for title, part in (("Name", "name"), ("Also called", "aliases"), ("Tags", "tags"), ("Inside", "parent")):
        if (was := getattr(old, part)) != (now := getattr(new, part)):
            shown = (comparer.value(list(own) if isinstance(own, tuple) else own) for own in (was, now))
            yield Difference(title, _swap(*shown))
    if old.shared != new.shared:
        yield Difference("Players", [("new" if new.shared else "gone", "Shared with them")])
    if old.trashed != new.trashed:
        yield Difference("Trash", [("same", "Thrown away" if new.trashed else "Brought back")])
    if old.sheet != new.sheet:
        yield Difference("Sheet", [("same", f"Now laid out as {load_sheet(new.sheet).title}")])
    known = load_sheet(old.sheet).fields | load_sheet(new.sheet).fields
    for key in known | old.fields | new.fields:
        was, now = old.fields.get(key), new.fields.get(key)
        if was != now and not (key in _UNSEEN and (key not in known or known[key].gm_only)):
            field = known.get(key) or Field(key)
            yield Difference(field.title, comparer.field(field, was, now))
    if _readable(old.body) != _readable(new.body):
        title = load_sheet(new.sheet).body_title or "Text"
        yield Difference(title, in_text(_readable(old.body), _readable(new.body)))
