"""A Notion export. Each page and each row is made a note with properties, and is then read as a vault's notes are."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.exchange.html.reader import check_html
from pantheon_desktop.exchange.notion.databases import Database
from pantheon_desktop.exchange.notion.pages import PageReader, PageText, attachment_key, without_ids
from pantheon_desktop.exchange.pipeline.attaching import attach
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.files.source import NOTION_NAME, SourceFile, SourceLocation
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.texts.linked_html import summary_of
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_record
from pantheon_desktop.exchange.vault.links import Vault
from pantheon_desktop.exchange.vault.properties import Properties
from pantheon_desktop.exchange.vault.reader import MOST_VALUES, Note
from pantheon_desktop.markup.foreign.words import is_secret_name
from pantheon_desktop.markup.secrets import as_secret
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import FOLDER, split_words

_SOURCE = "Notion"  # A page keeps its id in every download, so they are all one source.
_RENAMED = {"Parent item": "Parent"}


class _Page(Struct, eq=False):
    """A page, a database or a row."""

    id: str
    name: str  # as its file has it, which may be cut short
    file: SourceFile
    table: SourceFile | None = None  # if it is a database
    database: Database | None = None
    parent: "_Page | None" = None
    secret_mark: str = ""
    has_rows: bool = False
    incoming: IncomingRecord | None = None


class _PageFile(SourceFile, frozen=True, eq=False):
    """Stands for a page's file, under its clean path and its whole title."""

    page_title: str = ""

    @property
    def stem(self) -> str:
        return self.page_title


class _PageNote(Note):
    def __init__(self, batch: Batch, page: _Page, text: PageText) -> None:
        name = text.title or page.name or "Untitled"
        folder = without_ids(page.file.folder)
        path = f"{folder}/{name.replace('/', ' ')}.md".lstrip("/")
        location = SourceLocation(_SOURCE, f"{_SOURCE}/{page.id}")
        super().__init__(batch, _PageFile(_SOURCE, path, 0, bytes, location, page_title=name))
        self._page, self._hidden = page, text.hidden
        self.body, self.content = text.body, checksum([text.properties, text.body])
        self.values = Properties(
            {_RENAMED.get(key, key): value for key, value in text.properties.items() if key}
        )
        tags = self.values.take("tags", "tag") or []
        tags = [*map(str, tags)] if isinstance(tags, list) else split_words(str(tags))
        inherited = page.parent.secret_mark if page.parent else ""
        page.secret_mark = inherited or (name if is_secret_name(name) else mark_on_record(self.values, tags))
        self.values.titles["tags"], self.values["tags"] = "tags", tags

    def suggestion(self) -> tuple[str, str]:
        """Go by its type or tags, and else by the name of the database or page that it is in."""
        title, kind = super().suggestion()
        above, is_by_folder = self._page.parent, title.startswith(guesses.IN_FOLDER)
        if self._page.table or self._page.has_rows:
            return "Databases", "note"
        if kind != "note" and not is_by_folder:
            return title, kind
        words = re.findall(r"[^\W\d_]+", above.name) if above else []
        is_row = bool(above and (above.table or above.has_rows))
        clues = [above.name, *(words[::-1] if is_row else ())] if above else []
        kind = next(filter(None, map(self.batch.shared(Vault).kind_named, clues)), "")
        return (above.name, kind or "note") if above and (kind or is_row) else ("Pages", "note")

    def fill(self, incoming: IncomingRecord) -> Parts:
        page, values = self._page, self.values
        parts = super().fill(incoming)
        incoming.hidden += self._hidden
        incoming.secret_mark = page.secret_mark
        if page.secret_mark and parts["@body"]:
            incoming.hidden.append(page.secret_mark)
            parts["@body"] = as_secret(parts["@body"])
        if (above := summary_of(page.parent.incoming if page.parent else None)) and not values.get("Parent"):
            parts["@parent"] = above.id
        if above:
            parts.pop(FOLDER, None)  # It is inside the page of that name.
        return parts


class NotionExport:
    """All the Notion files of one import, which may have come in several parts."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._pages: dict[str, _Page] = {}
        self._rows_by_title: dict[
            str, set[frozenset[str]]
        ] = {}  # the columns of the databases that have such a row

    def read(self, files: Iterable[SourceFile]) -> None:
        for file in files:
            self._list(file)
        pages = sorted(self._pages.values(), key=lambda page: page.file.path.count("/"))
        self._find_parents(pages)
        self._reader = PageReader(self._batch, set(self._pages))
        names: dict[_Page | None, set[str]] = {}
        for page in pages:
            names.setdefault(page.parent, set()).add(page.name)
        titles: dict[_Page | None, Counter[str]] = {}
        for page in pages:
            try:
                page.database = Database(page.table, names.get(page, ())) if page.table else None
                text = self._text(page)
                self._add(page, text)
            except UserError as error:
                self._batch.report.skipped(page.file.title, str(error))
                continue
            titles.setdefault(page.parent, Counter())[name_key(text.title)] += 1
            if page.parent and page.parent.database:
                self._note_row(text.title, page.parent.database)
        for page in sorted(pages, key=lambda page: -len(page.database.rows if page.database else ())):
            try:
                if page.database:
                    self._add_rows_without_pages(page, page.database, titles.get(page, Counter()))
            except UserError as error:
                self._batch.report.skipped(page.file.title, str(error))
        roots = {page.file.location.root for page in pages}
        for file in self._batch.source_files:
            if file.name == "index.html" and file.location.root in roots and not file.folder:
                self._batch.files.claimed.add(file)  # It only lists the files.

    def _list(self, file: SourceFile) -> None:
        found = NOTION_NAME.fullmatch(file.name)
        assert found
        try:
            text = "" if file.ending == "csv" else file.text()
        except UserError:
            return  # The reader for its ending will say why.
        if "\0" in text or (file.ending == "md" and not text.startswith("# ")):  # A vault has kept the name.
            return
        self._batch.files.claimed.add(file)
        page = self._pages.setdefault(found["id"], _Page(found["id"], found["name"].strip(), file))
        if file.ending != "csv":
            if page.file is not file and page.file.ending != "csv":
                why = f"It is the same page as “{file.title}”, which is taken instead."
                self._batch.report.skipped(page.file.title, why)
            page.file, page.name = file, found["name"].strip()
        elif found["all"] or not page.table:  # The other has only the rows and columns of one view.
            page.table = file

    @staticmethod
    def _find_parents(pages: list[_Page]) -> None:
        """A page's folder has its name with its id, with both ends of that, or with none."""
        by_folder: dict[str, _Page] = {}
        for page in sorted(pages, key=lambda page: not page.table):
            for ending in (page.id, f"{page.id[:4]}-{page.id[-4:]}", ""):
                by_folder.setdefault(
                    f"{page.file.folder}/{f'{page.name} {ending}'.strip()}".lstrip("/"), page
                )
        for page in pages:
            folder = page.file.folder
            while folder and folder not in by_folder:
                folder = folder.rpartition("/")[0]
            page.parent = by_folder.get(folder) if folder else None
            if page.parent and page.parent.file.path.count("/") >= page.file.path.count("/"):
                page.parent = None

    def _text(self, page: _Page) -> PageText:
        file = page.file
        if file.ending == "csv":
            return PageText(page.name)
        check_html(text := file.lines())
        if file.ending == "md":
            return self._reader.markdown(file, text, page.parent.database if page.parent else None)
        read = self._reader.html(file, text)
        if page.parent and 'class="property-row' in text:
            page.parent.has_rows = True
        return read

    def _add(self, page: _Page, text: PageText) -> None:
        batch, notes = self._batch, self._batch.shared(Vault).notes
        attached, self._reader.attached = self._reader.attached, []
        if len(text.properties) > MOST_VALUES:
            raise UserError(f"It has more than {MOST_VALUES:,} properties.")
        note = _PageNote(batch, page, text)
        page.incoming = note.add_to_batch(None)
        if page.incoming:
            page.incoming.key = page.id
            notes.append((replace(note.file, path=f"{page.id}.md"), page.incoming))
        for file in attached:
            if file not in batch.files.claimed:
                try:
                    notes.append((replace(file, path=f"{attachment_key(file)}.md"), self._attach(file, page)))
                except UserError as error:
                    batch.report.skipped(file.title, str(error))

    def _attach(self, file: SourceFile, page: _Page) -> IncomingRecord:
        self._batch.files.claimed.add(file)
        incoming = attach(self._batch, file, page.incoming)
        incoming.origin, incoming.key = _SOURCE, f"{page.id}/{file.name}"
        incoming.location = SourceLocation(_SOURCE, f"{_SOURCE}/{incoming.key}")
        return incoming

    def _note_row(self, title: str, database: Database) -> None:
        self._rows_by_title.setdefault(name_key(title), set()).add(frozenset(database.columns))

    def _add_rows_without_pages(self, page: _Page, database: Database, paged: Counter[str]) -> None:
        """Add the rows that only the table has. Another view of the same database adds none."""
        if paged.total() >= len(database.rows):
            return
        added, seen = [], Counter[str]()
        for title, cells in database.rows:
            seen[key := name_key(title or "Untitled")] += 1
            is_in_another = key not in paged and any(
                columns >= database.columns.keys() for columns in self._rows_by_title.get(key, ())
            )
            if seen[key] <= paged[key] or is_in_another:
                continue
            if cells is database.rows[-1][1] and guesses.title_key(title) in guesses.TOTALS:
                self._batch.report.skipped(database.file.title, "Its last row is a total.")
                continue
            if not title:
                self._batch.report.add_notice(
                    database.file.title, "note", "A row has no name, and is called Untitled."
                )
            file = replace(database.file, path=f"{database.file.folder}/{page.name}/row".lstrip("/"))
            values: dict[str, Any] = {
                column: self._reader.value(database.file, cell) for column, cell in cells.items()
            }
            self._add(
                _Page(f"{page.id}-{checksum([key, seen[key]])}", title, file, parent=page),
                PageText(title, values),
            )
            added.append(title)
        for title in added:
            self._note_row(title, database)
