"""A document as records: one for the whole, or one for each heading down to the level that the GM chose."""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from functools import partial
from urllib.parse import unquote

from msgspec.structs import replace

from pantheon_desktop.exchange.html.page import read_page
from pantheon_desktop.exchange.html.sections import Section, find_headings, plain_name, split
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses, roles
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import ImportGroup
from pantheon_desktop.exchange.pipeline.texts.linked_html import LinkedText, summary_of
from pantheon_desktop.exchange.pipeline.texts.secrecy import report_kept
from pantheon_desktop.exchange.vault.links import Vault
from pantheon_desktop.markup.foreign.banners import find_banner
from pantheon_desktop.markup.foreign.hiding import hide_marks
from pantheon_desktop.markup.foreign.html import from_tree
from pantheon_desktop.markup.foreign.html_tree import Element
from pantheon_desktop.markup.foreign.marks import MASK, masked
from pantheon_desktop.markup.foreign.words import is_mark, is_sure_mark
from pantheon_desktop.markup.links import link_to
from pantheon_desktop.markup.secrets import as_secret, comment_spans, secret_spans
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import FOLDER

# Links and pictures are stand-ins until every record has its id. Unicode reserves the link's mark for such use.
_LINK = "\ufdd8"
_STAND_IN = re.compile(rf"\[\[{_LINK}([0-9]+)(\\?\|)([^\[\]\n]*)\]\]|!\[[0-9]*\]\(picture:([0-9a-f]{{64}})\)")
_FOOTNOTE = re.compile(r"\[\^(\w+)\]")
_COPY_NUMBER = re.compile(r" ?\([0-9]{1,2}\)$")  # that a browser gives a second download
_NUMBERING = re.compile(r"^(?:(?:chapter|part|appendix) \w+\W+|[0-9.]+ |the )", re.IGNORECASE)


def _in_sight(text: str) -> str:
    return masked(masked(text, secret_spans(text)), comment_spans(text))


class _Documents:
    """The documents of one import, for the links between them."""

    def __init__(self, _: Batch) -> None:
        self.by_path: dict[tuple[str, str], Document] = {}


class Document:
    """One document. `embedded` holds the pictures that are inside its file, by their `src`."""

    def __init__(self, batch: Batch, file: SourceFile, html: str, embedded: Mapping[str, bytes]) -> None:
        self._batch, self._file, self._embedded = batch, file, embedded
        self._name = " ".join(file.stem.split())
        self._hrefs: list[str] = []
        self._sources: dict[str, str] = {}  # of the pictures, by their stand-ins
        self._kept: dict[str, str] = {}  # the embedded ones' digests
        self._labels: list[str] = []
        self._records: dict[Section, IncomingRecord] = {}
        self._by_heading: dict[str, list[Section]] = {}
        page = read_page(html.replace(_LINK, ""))
        self._anchors = page.anchors
        self._secret_title = page.title if is_sure_mark(page.title) else ""
        self._text = self._markdown(page.tree).removeprefix(f"**{self._name}**\n\n").removesuffix("\n\n---")
        # A warning at the top has been put in a secret block by now.
        self._banner = self._secret_title or find_banner(re.sub("(?m)^> ?", "", self._text))
        self._footnotes: dict[str, str] = {}
        for note in page.footnotes:
            words = " ".join(self._markdown(Element("", children=[note]), inline=True).split())
            if label := _FOOTNOTE.search(words):
                self._footnotes[label[1]] = words.replace(f"{label[0]}:", "", 1).strip()
            elif words:
                self._text += f"\n\n{as_secret(words)}"

    def _markdown(self, tree: Element, inline: bool = False) -> str:
        hidden = from_tree(
            tree, inline, title=self._name, picture=self._picture_stand_in, link=self._link_stand_in
        )
        self._labels += hidden.labels
        return hidden.text

    def _picture_stand_in(self, source: str) -> str:
        self._sources[stand_in := hashlib.sha256(source.encode(errors="replace")).hexdigest()] = source
        return stand_in

    def _link_stand_in(self, href: str, words: str) -> str:
        # A mark of secrecy is seen as one only in plain words.
        if (
            not words
            or is_mark(words)
            or hide_marks(words, inline=True).labels
            or re.match(r"[a-zA-Z][\w+.-]*:", href)
        ):
            return ""
        self._hrefs.append(href)
        return f"[[{_LINK}{len(self._hrefs) - 1}|{link_to(words, '', False).name}]]"

    def add_to_batch(self) -> None:
        batch, file = self._batch, self._file
        if not self._text:
            raise UserError("It has no text.")
        headings, source = find_headings(self._text), _COPY_NUMBER.sub("", self._name)
        remembered = batch.choices.splits.get(source, 0)
        level = batch.report.splits[source] = (
            remembered if batch.choices.split is None else batch.choices.split
        )
        for heading in headings:
            batch.report.headings[heading.level - 1] += bool(heading.name)
        for section in split(self._text, source or self._name, headings, level):
            text = self._with_footnotes("\n\n".join(filter(None, (p.strip() for p in section.pieces))))
            group, key = self._group(section), "/".join(map(name_key, section.path))
            fill = partial(self._fill, section, text)
            incoming = IncomingRecord(file.title, group, source, key, group.kind, section.name, fill)
            incoming.location, incoming.content = file.location.part(), checksum(text)
            incoming.read_early = partial(dict, {"@body": text})
            incoming.kind_is_a_guess, incoming.partial = not batch.chosen_kind(group.title), True
            batch.add(incoming)
            self._records[section] = incoming
            for name in (section.name, *section.headings):
                self._by_heading.setdefault(name_key(name), []).append(section)
        self._text, whole = "", next(iter(self._records.values()))
        whole.hidden += [*self._labels, *filter(None, [self._secret_title])]
        if self._banner:
            report_kept(batch.report, file.title, self._name, self._banner)
        batch.shared(_Documents).by_path[file.location.root, name_key(file.path)] = self
        batch.shared(Vault).notes.append((replace(file, path=f"{file.path}.md"), whole))

    def _group(self, section: Section) -> ImportGroup:
        """Group the sections by the heading above them, which may name their kind as "NPCs" does."""
        batch, named = self._batch, self._batch.shared(Vault).kind_named
        folders = [*(self._file.folder or self._file.origin).split("/")]
        if guesses.is_game_session(section.name, [*folders, *section.path[:-1]]):
            return batch.group("Numbered sessions", "session")
        if not section.parent:
            kind = named(folders[-1])
            return batch.group(f"{guesses.IN_FOLDER} {folders[-1]}" if kind else "Documents", kind or "note")
        if kind := named(_NUMBERING.sub("", section.parent.name)):
            return batch.group(f"Under {section.parent.name}", kind)
        if section.parent.parent and not section.parent.parent.parent:
            return batch.group(f"Under {section.parent.name}", "note")
        return batch.group(f"Heading {section.level} in {self._name}", "note")

    def _with_footnotes(self, text: str) -> str:
        """Add the footnotes that the text calls. One that only a secret calls is a secret."""
        called = [label for label in dict.fromkeys(_FOOTNOTE.findall(text)) if label in self._footnotes]
        in_the_open = set(_FOOTNOTE.findall(_in_sight(text))) if called else set()
        notes = ((label, f"[^{label}]: {self._footnotes[label]}") for label in called)
        return "\n\n".join(
            [text, *(note if label in in_the_open else as_secret(note) for label, note in notes)]
        )

    def _fill(self, section: Section, text: str, incoming: IncomingRecord) -> Parts:
        linked = LinkedText(self._batch, self._file, incoming)
        in_sight = _in_sight(text) if _LINK in text else text

        def settled(found: re.Match[str]) -> str:
            if found[4]:
                digest = self._picture(self._sources.get(found[4], ""), linked)
                return found[0].replace(found[4], digest) if digest else ""
            is_hidden = in_sight[found.start()] == MASK
            return self._link(self._hrefs[int(found[1])], found[3], linked, is_hidden).replace("|", found[2])

        body = _STAND_IN.sub(settled, text).strip()
        parts: Parts = {"@body": as_secret(body) if self._secret_title and body else body}
        incoming.body_is_taken_in, incoming.secret_mark = True, self._banner
        if section.parent and (parent := summary_of(self._records[section.parent])):
            parts["@parent"] = parent.id
        elif not section.parent and self._file.folder:
            parts[FOLDER] = self._file.folder
        if incoming.kind == "session":
            found = roles.game_session_fields(section.name, [], {}, body)
            parts |= {key: found[key] for key in found.keys() & load_sheet(incoming.sheet).fields.keys()}
        return parts

    def _picture(self, source: str, linked: LinkedText) -> str:
        if source not in self._embedded:
            return linked.picture(source)
        if source not in self._kept:
            self._kept[source] = (
                self._batch.pictures.add(source, self._embedded[source], self._file.title) or ""
            )
        return self._kept[source]

    def _link(self, href: str, words: str, linked: LinkedText, is_hidden: bool) -> str:
        """Return a link to the record that holds the target, or else the words alone."""
        if "%%" in words:  # A secret begins or ends among them.
            return words
        path, _, anchor = (unquote(part) for part in href.partition("#"))
        document: Document | None = self
        if path:
            path = posixpath.normpath(posixpath.join(self._file.folder, path.partition("?")[0]))
            document = self._batch.shared(_Documents).by_path.get((self._file.location.root, name_key(path)))
        if not document:
            self._batch.report.add_notice(self._file.title, "link", f"“{path}” is not among the documents.")
            return words
        heading = name_key(plain_name(document._anchors.get(anchor, "")))
        sections = document._by_heading.get(heading, []) if heading else [*document._records][: bool(path)]
        if heading and words.isdigit():  # a page's number, in a table of contents
            return ""
        if heading and not sections and heading in name_key(words) and not is_hidden:
            return f"%%{words.replace('%', '')}%%"  # It repeats a secret heading.
        target = summary_of(document._records[sections[0]]) if len(sections) == 1 else None
        is_to_a_record = path or (target and name_key(sections[0].name) == heading)
        return linked.link(target, sections[0].name, words) if target and is_to_a_record else words
