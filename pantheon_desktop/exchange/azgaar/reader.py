"""The CSV files of Azgaar's Fantasy Map Generator: states, burgs, religions and relations."""

import re
from collections.abc import Callable
from functools import partial

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.cells import loose_value
from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.fields.values import own_key, plain_number
from pantheon_desktop.exchange.pipeline.files.grids import CellGrid, column_letters
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, RecordSummary
from pantheon_desktop.model.relations import RELATIONS, RIVAL, read_type
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, name_key
from pantheon_desktop.model.values import SECRET_ROW

_ORIGIN = "Azgaar"
_FEATURES = ("capital", "port", "citadel", "walls", "plaza", "temple", "shantytown")
_FOR_THE_MAP = ("id", "cells", "emblem")
_STANCES = ("ally", "friendly", "neutral", "suspicion", "enemy", "rival", "vassal", "suzerain")
_CITY, _TOWN = 10_000, 1_500  # people
Cells = dict[str, str]  # by the letters of the column's title


class _AzgaarFile:
    """One exported file, with a method to read each of the four sorts."""

    def __init__(self, batch: Batch, file: SourceFile, grid: CellGrid, at: int, group: ImportGroup) -> None:
        self._batch, self._file, self._group, self._separator = batch, file, group, grid.separator
        self._header, self._rows = [cell.strip() for cell in grid.rows[at].cells], grid.rows[at + 1 :]
        self._keys = {title_key(title): own_key(title.lower(), ()) for title in self._header if title}

    def _numbered_rows(self) -> list[Cells]:
        """Return the numbered rows, without row 0, which stands for "none" in every file."""
        titles = [*map(title_key, self._header)]
        rows = [
            dict(zip(titles, (" ".join(c.split()) for c in row.cells), strict=False)) for row in self._rows
        ]
        for row, cells in zip(self._rows, rows, strict=True):
            cells["id"] = re.sub("[.,]0+$", "", cells.get("id", ""))
            if not cells["id"].isdigit():
                self._batch.report.skipped(self._file.title, f"Row {row.number} has no number under Id.")
        if not rows:
            raise UserError("It has a header, but no rows.")
        return [cells for cells in rows if cells["id"].isdigit() and cells["id"].strip("0")]

    def _add(
        self, key: str, name: str, fill: Callable[[IncomingRecord], Parts], *aliases: str
    ) -> IncomingRecord:
        others = tuple(dict.fromkeys(alias for alias in aliases if alias and alias != name))
        kind = self._group.kind
        incoming = IncomingRecord(
            self._file.title, self._group, _ORIGIN, f"{kind}/{key}", kind, name, fill, others, partial=True
        )
        self._batch.add(incoming, joins=True)
        return incoming

    def _number(self, cell: str) -> object:
        try:
            return loose_value(plain_number(cell, self._separator))
        except UserError as error:
            self._batch.report.add_notice(self._file.title, "value", str(error))
            return cell

    def _extra_fields(self, cells: Cells, incoming: IncomingRecord, *used: str) -> Parts:
        """Return the cells that were not `used`, as extra fields."""
        known = load_sheet(incoming.sheet).fields
        return {
            ("map_" if self._keys[title] in known else "") + self._keys[title]: self._number(cell)
            for title, cell in cells.items()
            if cell and title and title not in (*used, *_FOR_THE_MAP)
        }

    def _find(self, name: str, kind: str) -> RecordSummary | None:
        return next(iter(self._batch.names.candidates(Link(name), [kind])), None) if name else None

    def states(self) -> None:
        for cells in self._numbered_rows():
            name = cells.get("state", "")
            self._add(name_key(name), name, partial(self._state, cells), cells.get("fullname", ""))

    def _state(self, cells: Cells, incoming: IncomingRecord) -> Parts:
        parts = self._extra_fields(cells, incoming, "state", "fullname", "form", "capital") | {
            "government": cells.get("form") or None
        }
        if capital := cells.get("capital"):
            town = self._batch.capitals.get(name_key(incoming.name))
            entry = RecordSummary(town.id, town.kind, town.known_as, False) if town and town.id else None
            parts["capital"] = (
                self._batch.names.link(Link(capital), entry) if entry else Link(capital)
            ).source()
        return parts

    def burgs(self) -> None:
        for cells in self._numbered_rows():
            name = cells.get("burg", "")
            incoming = self._add(f"{cells['id']}/{name}", name, partial(self._burg, cells))
            if cells.get("capital"):
                self._batch.capitals[name_key(cells.get("state", ""))] = incoming

    def _burg(self, cells: Cells, incoming: IncomingRecord) -> Parts:
        state, people = cells.get("state", ""), self._number(cells.get("population", ""))
        size = people if isinstance(people, int | float) else 0
        nation = self._find(state, "nation")
        if state and not nation and name_key(state) != "neutrals":
            why = f"No nation is called “{state}”. Import the states, and then this file again."
            self._batch.report.add_notice(self._file.title, "link", why)
        return self._extra_fields(cells, incoming, "burg", "state", "statefullname", *_FEATURES) | {
            "type": "City"
            if size >= _CITY
            else "Port"
            if cells.get("port")
            else "Town"
            if size >= _TOWN
            else "Village"
            if size
            else None,
            "nation": nation.id if nation else state if name_key(state) not in ("", "neutrals") else None,
            "@tags": [self._keys[title].replace("_", "-") for title in _FEATURES if cells.get(title)],
        }

    def religions(self) -> None:
        """Add a god for each supreme deity, whom several faiths may share, and for each faith that has none."""
        faiths: dict[str, list[Cells]] = {}
        for cells in self._numbered_rows():
            faiths.setdefault(cells.get("supremedeity") or cells.get("name", ""), []).append(cells)
        for god, rows in faiths.items():
            name = god.partition(", ")[0] if rows[0].get("supremedeity") else god
            self._add(
                name_key(god), name, partial(self._god, rows), god, *(cells.get("name", "") for cells in rows)
            )

    def _god(self, faiths: list[Cells], incoming: IncomingRecord) -> Parts:
        def describe(cells: Cells) -> str:
            believers = self._number(cells.get("believers", ""))
            facts = [
                ", ".join(filter(None, (cells.get("type"), cells.get("form", "").lower()))),
                counted(believers, "believer") if isinstance(believers, int) else "",
                f"Grew out of {cells['origins']}" if cells.get("origins") else "",
            ]
            return f"- **{cells.get('name')}**. " + " ".join(f"{fact}." for fact in facts if fact)

        epithet = faiths[0].get("supremedeity", "").partition(", ")[2]
        opening = f"{epithet}.\n\n" if epithet else ""
        return self._extra_fields(faiths[0], incoming, "name", "supremedeity", "origins", "type", "form") | {
            "@body": opening + "\n".join(map(describe, faiths)),
        }

    def relations(self) -> None:
        """Add the nations' relations. A cell says what the row's nation is to the column's."""
        stances: dict[tuple[str, str], str] = {}
        first = self._header.index(next(filter(None, self._header))) - 1
        labels = ["".join(row.cells[first : first + 1]).strip() for row in self._rows]
        spelt = {name_key(label): label for label in labels}
        self._header = [spelt.get(name_key(title), "") for title in self._header]
        for row, name in zip(self._rows, labels, strict=True):
            for at, (other, cell) in enumerate(zip(self._header, row.cells, strict=False)):
                if other and title_key(cell) in _STANCES:
                    stances[name, other] = title_key(cell)
                elif other and title_key(cell) not in ("", "x", "unknown"):
                    why = f"Row {row.number}, column {column_letters(at)} ({other}): “{cell}” is no relation."
                    self._batch.report.add_notice(self._file.title, "value", why)
        held: dict[str, list[tuple[str, str, bool]]] = {name: [] for name in self._header if name}
        order = {name: at for at, name in enumerate(self._header)}
        for (name, other), stance in stances.items():
            mutual = stances.get((other, name)) == stance
            said_by_other = (
                order[other] < order.get(name, 0)
                if mutual
                else (stance, stances.get((other, name))) == ("suzerain", "vassal")
            )
            if not said_by_other and name != other:
                held.setdefault(name, []).append((other, stance, mutual))
        for name, own in held.items():
            self._add(name_key(name), name, partial(self._diplomacy, own))

    def _diplomacy(self, own: list[tuple[str, str, bool]], incoming: IncomingRecord) -> Parts:
        rivals: list[Fields] = []
        others: list[Fields] = []
        for name, stance, mutual in own:
            nation, (known, backwards) = self._find(name, "nation"), read_type(stance)
            far = nation.id if nation else name
            if known.name == RIVAL and mutual:
                rivals.append({"nation": far, SECRET_ROW: True})
            else:
                row = {"other": far, "type": known.backward if backwards else known.name, SECRET_ROW: True}
                others.append(row | {"mutual": True} if mutual else row)
        return {"rivals": rivals or None, RELATIONS: others or None}


def _recognise(grid: CellGrid, at: int) -> tuple[str, Callable[[_AzgaarFile], None]] | None:
    """Return the kind and the reading method, if row `at` is the header of one of Azgaar's files."""
    titles = [title_key(cell) for cell in grid.rows[at].cells]
    for telltales, kind, read_rows in (
        ({"id", "burg", "state"}, "place", _AzgaarFile.burgs),
        ({"id", "state", "capital", "culture"}, "nation", _AzgaarFile.states),
        ({"id", "name", "supremedeity"}, "deity", _AzgaarFile.religions),
    ):
        if telltales <= set(titles):
            return kind, read_rows
    below = [title_key(cell) for row in grid.rows[at + 1 : at + 2] for cell in row.cells if cell.strip()]
    names = [title for title in titles if title]
    is_square = (
        not titles[0] and names[1:] and below[:2] == [names[0], "x"] and {*below[2:]} & {*_STANCES, "unknown"}
    )
    return ("nation", _AzgaarFile.relations) if is_square else None


def read(batch: Batch, file: SourceFile, grid: CellGrid, title: str) -> bool:
    """Add the file to the batch. Return False if it is not Azgaar's, or the GM wants it as another kind."""
    for at in range(min(len(grid.rows), 10)):
        if found := _recognise(grid, at):
            if batch.chosen_kind(title) not in ("", found[0], LEAVE_OUT):
                return False
            found[1](_AzgaarFile(batch, file, grid, at, batch.group(title, found[0])))
            return True
    return False
