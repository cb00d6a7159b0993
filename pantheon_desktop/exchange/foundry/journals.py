"""Foundry VTT's journals: one text up to version 9, and pages since version 10."""

import re
from functools import partial
from html import escape, unescape

from msgspec import Struct

from pantheon_desktop.exchange.foundry.marks import ID, REFERENCE, ROLL, reference_words, roll_words
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.private_records import as_private
from pantheon_desktop.exchange.pipeline.report import ImportGroup
from pantheon_desktop.exchange.pipeline.texts.linked_html import (
    LinkedText,
    outside_tags,
    private_span,
    replace_marks,
    summary_of,
)
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.records import GM_ONLY_TAG
from pantheon_desktop.model.sheets import load_sheet

_ORIGIN = "Foundry journals"
_MARKS = outside_tags(f"{ROLL}|{REFERENCE}")
_REVEALED = re.compile(r'class="(?:secret revealed|revealed secret)"')
_ABUTTING = re.compile(r"(?<=[}\]])(?=@[A-Z])")  # links that Foundry shows as separate buttons
_TAG = re.compile("<[^<>]*>")
_DOCUMENT_LINKS = (
    "@UUID",
    "@Compendium",
    "@JournalEntry",
    "@Embed",
    "@Actor",
    "@Item",
    "@RollTable",
    "@Scene",
)
_FOLDER_STAND_IN = "#[CF_tempEntity]"  # The Compendium Folders module keeps its folders as journals.
_INHERITED, _OBSERVER = -1, 2  # levels of ownership; players read a text from Observer up
_HIDDEN_PAGE = "hidden from players"


class _Note(Struct, eq=False):
    """A journal, or one page of a journal that has several."""

    file: SourceFile
    journal: JsonObject
    page: JsonObject | None
    incoming: IncomingRecord
    parent: "_Note | None" = None
    pages: "list[_Note]" = []
    page_ids: "dict[str, _Note]" = {}

    @property
    def is_hidden(self) -> bool:
        return self.page is not None and _is_closed(self.page)


def _is_journal(entry: JsonObject) -> bool:
    if "name" not in entry:
        return False
    is_document = any(key in entry for key in ("_id", "permission", "ownership", "folder", "flags", "_stats"))
    if isinstance(entry.values.get("pages"), list):
        return is_document or any("type" in page and "text" in page for page in entry.objects("pages"))
    return is_document and "content" in entry


def journals_in(parsed: object) -> list[JsonObject]:
    """Return the journals in a parsed file, with those that an adventure holds."""
    documents = map(JsonObject, parsed if isinstance(parsed, list) else [parsed])
    found = (entry for document in documents for entry in (document, *document.objects("journal")))
    return [entry for entry in found if _is_journal(entry) and entry.text("name") != _FOLDER_STAND_IN]


def _is_closed(document: JsonObject) -> bool:
    """Tell whether its own ownership keeps some player from reading it."""
    owners = document.object("ownership" if "ownership" in document else "permission")
    levels = [owners.number(user) or 0 for user in owners.values]
    return any(level < _OBSERVER and level != _INHERITED for level in levels)


def _ids(file: SourceFile, journal: JsonObject) -> list[str]:
    """Return its id, and those that it had before it was exported or packed, which links may still use."""
    flags = journal.object("flags")
    uuids = (
        journal.text("_id"),
        journal.object("_stats").object("exportSource").text("uuid"),
        file.stem.partition(" (")[0].rpartition("-")[2] if file.stem.startswith("fvtt-") else "",
        flags.object("core").text("sourceId"),
        flags.object("scene-packer").text("sourceId"),
    )
    return [found if ID.fullmatch(found := uuid.rpartition(".")[2]) else "" for uuid in uuids]


def _content(page: JsonObject) -> str:
    text = page.object("text")
    if not text.text("content") and (markdown := text.text("markdown")):
        return f'<div style="white-space:pre-wrap">{markdown}</div>'
    return text.text("content")


class _Journals:
    """The journals of one import, which link to each other from file to file."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._by_id: dict[str, _Note] = {}
        self._by_former_id: dict[str, _Note] = {}

    def add(self, file: SourceFile, journal: JsonObject) -> None:
        pages, ids = journal.objects("pages", order="sort"), _ids(file, journal)
        own_id, name = next(filter(None, ids[:3]), ""), journal.line("name") or file.stem
        group = self._batch.group(_ORIGIN, "note")
        note = self._note(file, journal, None if pages[1:] else next(iter(pages), None), group, own_id, name)
        self._by_id[own_id or name] = note
        self._by_former_id |= dict.fromkeys(filter(None, (*ids, name)), note)
        for page in pages if pages[1:] else ():
            group, title = self._batch.group(f"Pages of {name}", "note"), page.line("name") or name
            child = self._note(file, journal, page, group, own_id, title, f"/{page.text('_id') or title}")
            child.parent, note.page_ids[page.text("_id")] = note, child
            note.pages.append(child)

    def _note(
        self,
        file: SourceFile,
        journal: JsonObject,
        page: JsonObject | None,
        group: ImportGroup,
        journal_id: str,
        name: str,
        page_key: str = "",
    ) -> _Note:
        key = (journal_id or journal.line("name")) + page_key
        incoming = IncomingRecord(
            file.title, group, _ORIGIN, key, group.kind, name, lambda _: self._fill(note)
        )
        note = _Note(file, journal, page, incoming)
        if not journal_id:  # Then only its file tells it from another world's journal of that name.
            incoming.origin, incoming.location = file.stem, file.location.part()
        html = _content(page) if page else journal.text("content")
        incoming.content = checksum([name, html])
        incoming.read_early = lambda: {"@body": unescape(_TAG.sub(" ", html))}
        if note.is_hidden or _is_closed(journal):
            incoming.secret_mark = _HIDDEN_PAGE
        self._batch.add(incoming)
        return note

    def _target(self, note: _Note, address: str) -> _Note | None:
        *path, last = address.split(".")
        own = note.parent or note
        if not path or path[0]:
            is_page = path[-1:] == ["JournalEntryPage"] and len(path) > 1
            key = path[-2] if is_page else last
            journal = self._by_id.get(key) or self._by_former_id.get(key)
            return journal.page_ids.get(last, journal) if journal and is_page else journal
        return own.page_ids.get(last) or self._by_id.get(last)  # It is relative to the page.

    def _mark(self, note: _Note, text: LinkedText, match: re.Match[str]) -> str:
        if match["formula"] is not None:
            dice, label = roll_words(match), match["roll_label"]
            is_said = not label or dice.replace(" ", "") in label.replace(" ", "")
            return label or dice if is_said else f"{label} ({dice})"
        words = reference_words(match)
        if match["sort"] not in _DOCUMENT_LINKS:
            return words
        address = unescape(match["target"]).partition("#")[0]
        address = address.partition(" ")[0] if match["sort"] == "@Embed" else address
        label = unescape(_TAG.sub("", match["label"] or ""))
        is_journal = match["sort"] in ("@UUID", "@Compendium", "@JournalEntry", "@Embed")
        target = self._target(note, address) if is_journal else None
        if target and (entry := summary_of(target.incoming)):
            if not target.is_hidden:
                return text.anchor(entry, target.incoming.name, label)
            return f"{match['label'] or ''} {private_span(text.anchor(entry, target.incoming.name))}"
        name = label or unescape(words)
        if len(found := self._batch.names.candidates(Link(name))) == 1:
            return text.anchor(found[0], name)
        if "JournalEntry" in match[0] or address.startswith("."):
            why = f"In {note.incoming.name}, “{name}” is a journal that is not among the files."
            self._batch.report.add_notice(note.file.title, "link", why)
        return words

    def _fill(self, note: _Note) -> Parts:
        incoming, page = note.incoming, note.page or JsonObject(None)
        text = LinkedText(self._batch, note.file, incoming)

        def add(html: str, heading: str = "", private: str = "") -> None:
            html = replace_marks(
                _MARKS, partial(self._mark, note, text), _ABUTTING.sub(" ", _REVEALED.sub("", html))
            )
            text.add(html, heading, private)

        parts: Parts = {"@parent": note.parent.incoming.id or None} if note.parent else {}
        is_picture = page.text("type") == "image"
        picture = page.text("src") if is_picture else "" if note.parent else note.journal.text("img")
        if picture and "portrait" in load_sheet(incoming.sheet).fields:
            parts["portrait"] = text.picture(picture) or None
        elif picture:
            add(f'<img src="{escape(picture)}">')
        elif page.text("src"):
            why = f"The page {page.line('name')} shows “{page.line('src')[:200]}”, which a journal does not hold."
            self._batch.report.add_notice(note.file.title, "note", why)
        add(escape(page.object("image").text("caption")))
        add(_content(page), "" if page.line("name") == incoming.name else page.line("name"))
        system = page.object("system")
        add(system.object("description").text("value") or system.text("description"))
        if not note.parent:
            add(note.journal.text("content") if not note.page and not note.pages else "")
            add(self._contents(note, text))
        for document in (page,) if note.parent else (page, note.journal):
            if notes := document.object("flags").object("gm-notes").text("notes"):
                add(notes, "GM notes", "GM notes")
        parts["@body"] = text.finish()
        if not (parts["@body"] or picture or page.text("src")):
            why = f"{incoming.name} has no text. What a module keeps for it is not imported."
            self._batch.report.add_notice(note.file.title, "note", why)
        if note.is_hidden:
            return as_private(incoming, parts)
        if _is_closed(
            note.journal
        ):  # as every journal is until it is shown, so its text is not made a secret
            parts["@tags"] = [GM_ONLY_TAG]
            why = f"Journals that players cannot open are tagged {GM_ONLY_TAG}, and are shared only one at a time."
            self._batch.report.add_notice(note.file.title, "secret", why)
        return parts

    def _contents(self, note: _Note, text: LinkedText) -> str:
        """List a journal's pages in their order."""
        items = []
        for page in note.pages:
            if entry := summary_of(page.incoming):
                mark = ' class="private"' if page.is_hidden else ""
                items.append(f"<li{mark}>{text.anchor(entry, page.incoming.name)}</li>")
        return f"<ul>{''.join(items)}</ul>"


def read(batch: Batch, file: SourceFile, journal: JsonObject) -> None:
    """Add one journal, and its pages, to the batch."""
    batch.shared(_Journals).add(file, journal)
