"""The earlier bodies of a past campaign's records, and the links in them, each worked out when it is first needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from pantheon_desktop.markup.links import find_links
from pantheon_desktop.store import index, patches
from pantheon_desktop.store.file import translate_errors
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.reader import ANY, as_list


class PastBodies:
    """Fills `bodies`, which starts empty, and mends `links`, which starts with the links of today's bodies.

    `source` names the attached database that holds the present. It may be edited meanwhile.
    """

    def __init__(
        self, read: Queries, atomic: Callable[[], AbstractContextManager[object]], source: str, position: int
    ) -> None:
        self._read, self._atomic, self._source, self._position = read, atomic, source, position
        self.waiting = {row[0] for row in read.select("SELECT id FROM records")}

    def restore(self, ids: Iterable[str]) -> None:
        """Give these records their earlier bodies, unless they have them."""
        if not (wanted := self.waiting.intersection(ids)):
            return
        with (
            translate_errors(self._read.path),
            self._atomic(),
        ):  # A body and its patches are read at one moment.
            bodies = self._earlier(wanted)
            self._read.connection.executemany("INSERT INTO bodies VALUES (?, ?)", bodies.items())
            self._relink(bodies)
        self.waiting -= wanted

    def _earlier(self, ids: set[str]) -> dict[str, str]:
        select, listed = self._read.select, as_list(ids)
        bodies = dict.fromkeys(ids, "")
        bodies.update(select(f"SELECT id, text FROM {self._source}.bodies WHERE id IN {ANY}", listed))
        sql = f"""SELECT record, old, new FROM {self._source}.changes
                  WHERE record IN {ANY} AND edit > ? AND key = 'body' ORDER BY record DESC, edit DESC"""
        for record_id, old, new in select(sql, listed, self._position):
            bodies[record_id] = patches.apply(bodies[record_id], patches.read(new), patches.read(old))
        return bodies

    def _relink(self, bodies: dict[str, str]) -> None:
        """Index again each record whose body has other links than the index gives it."""
        connection = self._read.connection
        indexed = defaultdict(set)
        for source, target in connection.execute(
            f"SELECT * FROM links WHERE source IN {ANY}", [as_list(bodies)]
        ):
            if index.is_wikilink_target(target):
                indexed[source].add(target)
        stale = [
            key for key, body in bodies.items() if indexed[key] != set(map(index.target_of, find_links(body)))
        ]
        connection.execute(f"DELETE FROM links WHERE source IN {ANY}", [as_list(stale)])
        connection.executemany(
            "INSERT INTO links VALUES (?, ?)",
            (
                (record.id, target)
                for record in self._read.several(stale)
                for target in index.link_targets(record)
            ),
        )
