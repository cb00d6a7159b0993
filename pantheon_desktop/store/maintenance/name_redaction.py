"""Which labels and log rows name a record that is being purged, and how they read without its name.

A name is struck only where it can mean nobody else. So one that another record has or had, as a name or an
alias, always stays. A former name goes only from edits that the record took part in while it bore that name.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import diff
from pantheon_desktop.store.maintenance.replaying import BrokenHistory, past_texts
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.reader import ANY, as_list

STRUCK = "(purged)"
_NAMED_IN_PLAY = ("character", "creature", "deity", "encounter")  # in log rows that are about others
_TEXT_KEYS = ("public", "reason")  # A log row's other values are read by the rules.
_WORD = re.compile(r"\w+|\W")


class _NamePeriod(Struct, frozen=True):
    """A record bore a name from one edit to another, both included."""

    record: Record
    since: int
    until: int | None  # None for its last name


class NameRedactor:
    """Removes the names of purged records from edit labels and log rows."""

    def __init__(self, read: Queries, purged: list[Record]) -> None:
        self._read, self._purged = read, {record.id: record for record in purged}
        self._periods: dict[str, list[_NamePeriod]] = defaultdict(list)
        others = self._read_names()
        taken = set(map(name_key, others))
        self._periods = {name: own for name, own in self._periods.items() if name_key(name) not in taken}
        # Longest first, so that a name inside another record's is passed over with that.
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in sorted(filter(None, others | self._periods.keys()), key=len, reverse=True):
            self._by_first_word[_WORD.findall(name)[0]].append(name)
        self._openings = {_WORD.findall(name)[0] for name in self._periods if name}
        sql = f"""SELECT edit, record FROM changes WHERE record IN {ANY}
                  UNION SELECT edit, record FROM log WHERE record IN {ANY}
                  UNION SELECT edit, other FROM log WHERE other IN {ANY}
                  UNION SELECT edit, session FROM log WHERE session IN {ANY}"""
        self._touched = set(read.select(sql, *[as_list(self._purged)] * 4))
        self._fight_edits, self._fighters = self._read_fights()

    def _read_names(self) -> set[str]:
        """Note when the purged records bore each name, and return every name and alias that the others ever had."""
        others, since = set[str](), dict[str, int]()
        sql = "SELECT edit, record, key, old, new FROM changes WHERE key IN ('name', 'aliases') ORDER BY edit"
        for edit, record_id, key, *stored in self._read.select(sql):
            old, new = (msgspec.json.decode(value or "null") for value in stored)
            if record_id not in self._purged:
                for value in filter(None, (old, new)):
                    others.update(value if key == "aliases" else [value])
            elif key == "name":
                if old:
                    self._periods[old].append(
                        _NamePeriod(self._purged[record_id], since.get(record_id, 0), edit)
                    )
                since[record_id] = edit
        for record_id, name, aliases in self._read.select("SELECT id, name, aliases FROM records"):
            if record_id in self._purged:
                self._periods[name].append(
                    _NamePeriod(self._purged[record_id], since.get(record_id, 0), None)
                )
            else:
                others.update((name, *msgspec.json.decode(aliases)))
        return others

    def _read_fights(self) -> tuple[list[int], list[list[tuple[str | None, str]]]]:
        """List the fight's edits, and each combatant's record and name before each of them and after the last."""
        known: dict[str, tuple[str | None, str]] = {}

        def fighters(texts: diff.Texts) -> list[tuple[str | None, str]]:
            own = [text for key, text in texts.items() if key.startswith(f"{diff.FIELD}combatant ")]
            for text in own:
                if text not in known:
                    found = msgspec.json.decode(text)
                    found = found if isinstance(found, dict) else {}
                    known[text] = found.get("record"), str(found.get("name", ""))
            return [known[text] for text in own]

        edits, states = [], [fighters(diff.to_texts(self._read.get(FIGHT_ID)))]
        with suppress(BrokenHistory):
            for edit, texts in past_texts(self._read, FIGHT_ID):
                edits.append(edit)
                states.append(fighters(texts))
        return edits[::-1], states[::-1]

    def _means(self, name: str, period: _NamePeriod, edit: int) -> bool:
        around = {bisect_right(self._fight_edits, at) for at in (edit - 1, edit)}
        fighters = [fighter for at in around for fighter in self._fighters[at]]
        called_so = {record_id for record_id, called in fighters if name in called}
        if period.record.id in called_so:  # A combatant keeps the name that it joined with.
            return True
        if edit < period.since or (period.until is not None and edit > period.until):
            return False
        if (edit, period.record.id) in self._touched:
            return True
        if any(record_id == period.record.id for record_id, _ in fighters):
            return not called_so
        return period.until is None and period.record.kind in _NAMED_IN_PLAY and not called_so

    def strike(self, text: str, edit: int) -> str:
        """Return an edit's text with the purged records' names replaced."""
        if self._openings.isdisjoint(_WORD.findall(text)):
            return text
        pieces, copied, passed = list[str](), 0, 0
        for word in _WORD.finditer(text):
            start = word.start()
            names = self._by_first_word.get(word[0], ()) if start >= passed else ()
            for name in names:
                end = start + len(name)
                if not text.startswith(name, start) or text[end : end + 1].isalnum():
                    continue
                passed = end
                if any(self._means(name, period, edit) for period in self._periods.get(name, ())):
                    pieces += text[copied:start], STRUCK
                    copied = end
                break
        return "".join((*pieces, text[copied:]))

    def labels(self) -> dict[int, str]:
        """Return the new label of each edit that changes."""
        rows = self._read.select("SELECT id, label, replays FROM edits")
        return {
            edit: struck
            for edit, label, replays in rows
            if (struck := self.strike(label, replays or edit)) != label
        }

    def log_rows(self) -> dict[int, tuple[str, str]]:
        """Return the new text and data of each log row that changes."""
        changed = {}
        for row, edit, text, data in self._read.select("SELECT id, edit, text, data FROM log"):
            values: dict[str, Any] = msgspec.json.decode(data)
            texts = {
                key: self.strike(values[key], edit) for key in _TEXT_KEYS if isinstance(values.get(key), str)
            }
            if (struck := self.strike(text, edit)) != text or values | texts != values:
                changed[row] = struck, diff.encode(values | texts)
        return changed
