"""Random tables inside Markdown notes, and the code with which Obsidian's Dice Roller rolls on them."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import groupby

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.grids import GridRow
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.texts.secrecy import (
    SECRET_SECTION,
    mark_on_file,
    public_part,
    take_in_body,
)
from pantheon_desktop.exchange.tables import from_text
from pantheon_desktop.exchange.tables.from_cells import from_cells
from pantheon_desktop.exchange.tables.from_text import MOST_ROWS, ParsedTable, clean_result
from pantheon_desktop.exchange.tables.reader import table_fields
from pantheon_desktop.exchange.vault.links import NoteLinker, Vault
from pantheon_desktop.markup.inline import ROLL
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.text import name_key

_RULE = re.compile(r"[|:\s]*+-[-|:\s]*+")
_CELL_EDGE = re.compile(r"(?<!\\)\|(?![^\[\]|]*+\]\])")
_ITEM = re.compile(r"[-*+]\s|[-−]?[0-9]")
_BLOCK_ID = re.compile(r"(?m)(?:^|[ \t])\^([A-Za-z0-9-]+)[ \t]*$")
# How many times, the note, the block, and perhaps a column
_ROLLER_CODE = re.compile(
    r"`dice[-+]?(?:mod)?: ?([0-9]{0,2}) ?\[\[([^\[\]#^|\n]*)#?\^([A-Za-z0-9-]+)\]\](?:\|([^`|\n]*))?[^`\n]*`"
)
_OPTIONS = ("", "nodice", "render", "norender", "form", "noform")


def _from_block(block: str, column: str = "") -> ParsedTable | None:
    """Read a Markdown table or list. With a `column`, only that one gives the results."""
    lines = [line.strip() for line in block.split("\n") if line.strip()]
    if len(lines) > MOST_ROWS + 2:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    if len(lines) < 3 or "|" not in lines[1] or not _RULE.fullmatch(lines[1]):
        is_list = not column and lines[1:] and any(_ITEM.match(line) for line in lines[:2])
        return next(iter(from_text.parse(block)), None) if is_list else None
    header, *rows = (
        [cell.strip() for cell in _CELL_EDGE.split(line.strip("|"))] for line in lines[:1] + lines[2:]
    )
    if column:
        titles = [*map(name_key, header)]
        if name_key(column) not in titles:
            return None
        at, has_rolls = titles.index(name_key(column)), re.search(from_text.DICE, header[0][:100])
        kept = [0, at] if has_rolls and at else [at]
        header, *rows = ([cells[i] for i in kept if i < len(cells)] for cells in (header, *rows))
    table = from_cells([GridRow(number, cells) for number, cells in enumerate((header, *rows), 1)], True)
    if table and table.rows and table.rows[0].keys() != {"name"}:
        return table
    return ParsedTable(rows=[{"name": name} for cells in rows if (name := clean_result("\t".join(cells)))])


def split_off_table(body: str) -> tuple[ParsedTable, str] | None:
    """Give a note's table, or failing that its first list, and the text that remains."""
    lines = body.split("\n")

    def role(at: int) -> str:
        line = lines[at].strip()
        if not line or line.startswith((">", "#", "%%", "^")):
            return ""
        return "table" if _CELL_EDGE.search(line) else "text"

    blocks = [(kind, list(places)) for kind, places in groupby(range(len(lines)), role) if kind]
    for _, places in sorted(blocks, key=lambda block: block[0] != "table"):
        start, end = places[0], places[-1] + 1
        if (table := _from_block("\n".join(lines[start:end]))) and table.rows:
            above = ParsedTable()
            above.add_title(next((line for line in reversed(lines[:start]) if line.strip()), ""))
            table.dice = table.dice or above.dice
            kept = [*lines[:start], *filter(None, (table.name, table.about.strip())), *lines[end:]]
            return table, re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()
    return None


Key = tuple[str, str, str]  # a note's name, a block's id in it, and a column


def _key(file: SourceFile, roll: re.Match[str]) -> Key:
    note = roll[2].rpartition("/")[2].removesuffix(".md") or file.stem
    column = (roll[4] or "").strip().removesuffix("\\")
    return name_key(note), roll[3].lower(), "" if column in _OPTIONS else column


class RolledTables:
    """Makes a table record of each block that some note rolls on, in whichever order the two are read."""

    def __init__(self, batch: Batch) -> None:
        self._vault, self._batch = batch.shared(Vault), batch
        self._blocks: dict[tuple[str, str], list[tuple[SourceFile, str, Callable[[], str]]]] = {}
        self._wanted: dict[tuple[str, str], dict[str, None]] = {}
        self._arrivals: dict[
            Key, dict[str, IncomingRecord | None]
        ] = {}  # by the title of the note that holds the block

    def track(self, file: SourceFile, body: str, values: Mapping[str, object], tags: list[str]) -> None:
        """Collect a note's blocks and rolls, and add a table wherever a roll meets its block."""
        if "^" not in body:
            return
        touched: dict[tuple[str, str], None] = {}
        start, on_file = 0, mark_on_file(file, values, tags)
        in_sight = cache(lambda: set(_BLOCK_ID.findall(public_part(body, file.stem))))

        def secret_mark(block_id: str) -> str:
            return on_file or ("" if block_id in in_sight() else SECRET_SECTION)

        for mark in _BLOCK_ID.finditer(body):
            block = re.split(r"\n[ \t]*\n|(?m:^#.*\n)", body[start : mark.start()].rstrip())[-1]
            touched[place := (name_key(file.stem), mark[1].lower())] = None
            self._blocks.setdefault(place, []).append((file, block, partial(secret_mark, mark[1])))
            start = mark.end()
        for roll in _ROLLER_CODE.finditer(body):
            note, block_id, column = _key(file, roll)
            touched[note, block_id] = None
            self._wanted.setdefault((note, block_id), {})[column] = None
        for place in touched:
            for column in self._wanted.get(place, ()):
                made = self._arrivals.setdefault((place[0], place[1], column), {})
                for holder, block, mark_of in self._blocks.get(place, ()):
                    if holder.title not in made:
                        made[holder.title] = self._add_to_batch(holder, block, place[1], column, mark_of())

    def _add_to_batch(
        self, file: SourceFile, block: str, block_id: str, column: str, secret_mark: str
    ) -> IncomingRecord | None:
        name = f"{file.stem}: {block_id} {column}".strip()
        try:
            if not (written := _from_block(block, column)):
                return None
        except UserError as error:
            self._batch.report.add_notice(file.title, "value", f"{name} cannot be rolled. {error}")
            return None

        def fill(incoming: IncomingRecord) -> Parts:
            text = NoteLinker(self._vault, file, False, incoming).text(take_in_body(incoming, block))
            return table_fields(self._batch, file, name, _from_block(text, column) or written)

        group = self._batch.group("Tables that notes roll on", "table", False)
        incoming = IncomingRecord(
            file.title, group, file.origin, f"{file.path}^{block_id}|{column}", "table", name, fill
        )
        incoming.location, incoming.content = file.location, checksum(block)
        incoming.secret_mark = secret_mark
        self._batch.add(incoming)
        return incoming

    def with_links(self, file: SourceFile, body: str) -> str:
        """Replace each piece of code with a link to its table, which a click rolls."""

        def link(roll: re.Match[str]) -> str:
            arrivals = [
                incoming
                for incoming in self._arrivals.get(_key(file, roll), {}).values()
                if incoming and incoming.id
            ]
            if not arrivals:
                self._batch.report.add_notice(
                    file.title, "link", f"{roll[0]} rolls on no table in this import."
                )
                return roll[0]
            folder = roll[2].rpartition("/")[0] or file.folder
            incoming = max(arrivals, key=lambda incoming: incoming.file.rpartition("/")[0].endswith(folder))
            entry = RecordSummary(incoming.id, "table", incoming.known_as, False)
            return ", ".join(
                [self._batch.names.link(Link(entry.name, heading=ROLL), entry).source()] * int(roll[1] or 1)
            )

        return _ROLLER_CODE.sub(link, body) if "`dice" in body else body
