"""The records as trees of folders and of nested tags."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from pantheon_desktop.model.kinds import ATTACHED_FILE, INTERNAL
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.text import fold, sort_key
from pantheon_desktop.model.values import FOLDER
from pantheon_desktop.store.queries import Queries

Grouping = Literal["folder", "tag"]
MOST_LEVELS = 20

_LISTED = f"+trashed = 0 AND +shelf NOT IN {(*INTERNAL, 'draft', 'template')}"
_FOLDER = f"""iif(instr(fields, '"{FOLDER}"'), json_extract(fields, '$.{FOLDER}'), NULL)"""
_tags = msgspec.json.Decoder(list[str]).decode


class Branch:
    """A folder or a tag, with the records that have exactly it and the branches under it."""

    def __init__(self, title: str = "", path: str = "") -> None:
        self.title, self.path = title, path
        self.records: list[RecordSummary] = []
        self.ids: set[str] = set()  # of its records and all those below
        self._below: dict[str, Branch] = {}

    @property
    def branches(self) -> list["Branch"]:
        return sorted(self._below.values(), key=lambda branch: sort_key(branch.title))

    def line_to(self, path: str) -> list["Branch"]:
        """Return this branch and each on the way down a path, making those that are missing."""
        line = [self]
        for title in filter(None, map(str.strip, path.split("/", MOST_LEVELS))):
            above = line[-1]
            if (key := fold(title)) not in above._below:
                above._below[key] = Branch(title, f"{above.path}/{title}".lstrip("/"))
            line.append(above._below[key])
        return line

    def walk(self) -> Iterator["Branch"]:
        for branch in self.branches:
            yield branch
            yield from branch.walk()


def groupings_in_use(read: Queries) -> list[Grouping]:
    """List the ways in which the campaign can be browsed, besides by kind."""
    tests: dict[Grouping, str] = {"folder": f"{_FOLDER} != ''", "tag": "tag_keys != ''"}
    return [grouping for grouping, test in tests.items() if _is_any(read, test)]


def _is_any(read: Queries, test: str) -> bool:
    """Ask the shortlist first, since only a look at every record can tell that there is none."""
    sql = f"SELECT 1 FROM records WHERE {test} AND {_LISTED} AND {{among}} LIMIT 1"
    return bool(read.shortlists.rows(read.connection, sql) and read.select(sql.format(among="1")))


def tree(read: Queries, grouping: Grouping) -> Branch:
    """Return the top of the tree. Its own records are those in no folder; those with no tag are left out."""
    by_folder = grouping == "folder"
    sql = f"""SELECT id, kind, name, shared, {_FOLDER if by_folder else "tags"} FROM records
              WHERE {_LISTED} ORDER BY sort_key"""
    top, lines = Branch(), dict[str, list[Branch]]()
    for key, kind, name, shared, value in read.select(sql):
        if kind == ATTACHED_FILE and not value:  # It is found on the record that holds it.
            continue
        entry = RecordSummary(key, kind, name, bool(shared))
        for path in [str(value or "")] if by_folder else _tags(value):
            line = lines.get(path) or lines.setdefault(path, top.line_to(path))
            if line[-1].records[-1:] != [entry]:
                line[-1].records.append(entry)
            for branch in line:
                branch.ids.add(key)
    return top
