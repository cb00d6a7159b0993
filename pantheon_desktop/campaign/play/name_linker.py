"""Turning the names in the log's plain sentences into links."""

import re

from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.markup.links import WIKILINK
from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.store.queries import Queries

_SHORTEST_NAME = 3


class NameLinker:
    """Links the records whose names stand in a text, letter for letter. A name that two of them bear stays plain."""

    def __init__(self, read: Queries, text: str, only_shared: bool) -> None:
        self._read = read
        self._named: dict[str, RecordSummary | None] = {}
        shelves = [shelf for shelf in SHELVES if shelf not in ("session", "template", "draft")]
        for entry in read.summaries(shelves) if text.strip() else ():
            if len(entry.name) >= _SHORTEST_NAME and entry.name in text and (entry.shared or not only_shared):
                self._named[entry.name] = None if entry.name in self._named else entry
        names = "|".join(map(re.escape, sorted(self._named, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"{WIKILINK.pattern}|(?<![\w\[])(?:{names})(?![\w\]])")

    def linked(self, text: str, done: set[str]) -> str:
        """Link the first mention of each name that is not in `done`, and add it to those."""

        def link(match: re.Match[str]) -> str:
            entry = self._named.get(match[0])
            if entry is None or entry.name in done:
                return match[0]
            done.add(entry.name)
            made = link_for(self._read, entry)
            return made.source() if made.name == entry.name else match[0]

        return self._pattern.sub(link, text)
