"""One page of an export, read from Markdown or HTML: its title, its properties and its text."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.exchange.html.trees import blank, elements_in, has_class
from pantheon_desktop.exchange.notion.callouts import mark_of, with_quotes
from pantheon_desktop.exchange.notion.databases import Database
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.fields.cells import own_value
from pantheon_desktop.exchange.pipeline.files.source import PICTURES, SourceFile
from pantheon_desktop.markup.code import outside_code
from pantheon_desktop.markup.foreign.html import from_tree, parse
from pantheon_desktop.markup.foreign.html_tree import COMMENT, Element
from pantheon_desktop.markup.links import link_to
from pantheon_desktop.model.errors import UserError

_PAGE_ID = re.compile(r"([0-9a-f]{32})(?:_all)?(?:\.(?:md|html|csv))?(?:[?#][^/]*)?$")
_ID_IN_NAME = re.compile(r" ?(?:[0-9a-f]{32}|(?<= )[0-9a-f]{4}-[0-9a-f]{4})(?=/|$|\.\w+$)")
_WEB = re.compile(r"[a-zA-Z][\w+.-]*:")
_NOTION = re.compile(r"https://[\w.-]*notion\.(?:so|site|com)/")
_ADDRESS = r"\(((?:[^()\n]|\([^()\n]*+\))++)\)"
_LINK = re.compile(rf"(!?)\[((?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]{_ADDRESS}")
_RELATION = re.compile(rf" {_ADDRESS}(?:, |$)")
_PROPERTY = re.compile(r"([^:\n]{1,100}): (.*)")
_LETTERS = re.compile(r"\w")
_COMMENTS = ("Inline comments", "Page comments", "Comments")
_HEADING_SIZES = {"font-size:1.875em": "h1", "font-size:1.5em": "h2", "font-size:1.25em": "h3"}


class PageText(Struct):
    title: str
    properties: dict[str, Any] = {}
    body: str = ""
    hidden: tuple[str, ...] = ()  # the marks that were made secrets


class PageReader:
    """Reads the pages of one export. A link to a page comes out as `[[its id|its words]]`."""

    def __init__(self, batch: Batch, ids: set[str]) -> None:
        self._batch, self._ids = batch, ids
        self._files = {(file.location.root, file.path): file for file in batch.source_files}
        self.attached: list[SourceFile] = []  # that pages have linked to, since this was last emptied

    @staticmethod
    def _path(file: SourceFile, href: str) -> str:
        return posixpath.normpath(posixpath.join(file.folder, unquote(href)))

    def link(self, file: SourceFile, href: str, words: str) -> str:
        """Return the wikilink for an address, or "" if it leads out of the export or to a picture."""
        label = link_to(words, "", False).name
        if found := _PAGE_ID.search(href):
            if found[1] in self._ids and (_NOTION.match(href) or not _WEB.match(href)):
                return f"[[{found[1]}|{label}]]"
            if not _WEB.match(href) or _NOTION.match(href):  # It links up when a record has that name.
                return f"[[{label}]]" if not _WEB.match(words) else ""
        target = self._files.get((file.location.root, self._path(file, href)))
        if not target or target.ending in PICTURES:
            return ""
        self.attached.append(target)
        return f"[[{attachment_key(target)}|{link_to(target.name, '', False).name}]]"

    def value(self, file: SourceFile, text: str) -> Any:
        """Read a property as the CSV and Markdown files write it."""
        links, done = [], 0
        for found in _RELATION.finditer(text) if ")" in text else ():
            if _PAGE_ID.search(found[1]):
                words = text[done : found.start()]
                links.append(self.link(file, found[1], words) or words)
                done = found.end()
        if links and done == len(text):
            return links if links[1:] else links[0]
        if not _WEB.match(text) and (file.location.root, self._path(file, text)) in self._files:
            return self.link(file, text, text) or self._path(file, text)
        return {"Yes": True, "No": False}.get(text, self._number_or_text(file, self._with_links(file, text)))

    def _number_or_text(self, file: SourceFile, text: str) -> Any:
        try:
            return own_value(text, ",")
        except UserError as error:
            self._batch.report.add_notice(without_ids(file.title), "value", f"{error} It is kept as text.")
            return text

    def _with_links(self, file: SourceFile, text: str) -> str:
        pieces, done = [], 0
        for found in outside_code(_LINK, text) if "](" in text else ():
            new = self.link(file, found[3], found[2].strip("*"))
            if new and text.startswith(
                "|", text.rfind("\n", max(found.start() - 5000, 0), found.start()) + 1
            ):
                new = new.replace("|", "\\|")
            if not new and not _WEB.match(found[3]):
                new = f"{found[1]}[{found[2]}]({quote(self._path(file, found[3]))})"
            pieces += [text[done : found.start()], new or found[0]]
            done = found.end()
        return "".join(pieces) + text[done:]

    def markdown(self, file: SourceFile, text: str, database: Database | None) -> PageText:
        title, _, body = text.partition("\n")
        page, body = PageText(" ".join(title[2:].split())), body.lstrip("\n")
        if database:
            written, body = _split_properties(body, page.title, database)
            page.properties = {key: self.value(file, value) for key, value in written.items()}
        page.body, page.hidden = with_quotes(self._with_links(file, body))
        return page

    def html(self, file: SourceFile, html: str) -> PageText:
        tree = parse(html)
        page, article = PageText(""), next(iter(tree.find("article")), tree)
        for header in article.find("header")[:1]:
            self._read_header(file, header, page)
        body = Element("", children=article.children)
        for element in elements_in(body):
            self._simplify(element)
        if article is not tree:  # Its comments come after it.
            blank(article)
            body.children.append(Element("div", secrecy=COMMENT, children=[*(tree.find("body") or [tree])]))
        hidden = from_tree(
            body,
            title=page.title,
            picture=lambda source: self._picture(file, source),
            link=lambda href, words: self.link(file, href, words) if words else "",
        )
        page.body, page.hidden = hidden.text, hidden.labels
        return page

    def _picture(self, file: SourceFile, source: str) -> str:
        name = source[:200] if _WEB.match(source) else self._path(file, source)
        return self._batch.pictures.digest(name, replace(file, path=without_ids(file.path))) or ""

    def _read_header(self, file: SourceFile, header: Element, page: PageText) -> None:
        for element in elements_in(header):
            source = element.attributes.get("src", "")
            if has_class(element, "page-title"):
                page.title = " ".join(element.words().split())
            elif has_class(element, "property-row") and (cells := element.find("th", "td"))[1:]:
                page.properties[" ".join(cells[0].words().split())] = self._cell(file, cells[1])
            elif has_class(element, "page-cover-image") and not _WEB.match(source):
                page.properties["Cover"] = self._path(file, source)
            elif not has_class(element, "page-header-icon"):
                continue
            blank(element)

    def _cell(self, file: SourceFile, cell: Element) -> Any:
        for element in elements_in(cell):
            if has_class(element, "checkbox"):
                return has_class(element, "checkbox-on")
            if has_class(element, "icon"):
                blank(element)
            elif element.name == "time":
                element.children = [element.words().removeprefix("@")]
        choices = [e.words() for e in elements_in(cell) if has_class(e, "selected-value")]
        links = [(link.attributes.get("href", ""), link.words()) for link in cell.find("a")]
        if links and _LETTERS.findall(cell.words()) == _LETTERS.findall("".join(words for _, words in links)):
            choices = [
                self.link(file, href, words) or (href if _WEB.match(href) else self._path(file, href))
                for href, words in links
            ]
        if choices:
            return choices if choices[1:] else choices[0]
        text = from_tree(
            Element("", children=cell.children), True, link=lambda *link: self.link(file, *link)
        ).text
        return self._number_or_text(file, text)

    def _simplify(self, element: Element) -> None:
        """Make one of Notion's blocks the plain HTML that means the same."""
        classes = element.attributes.get("class", "").split()
        if (
            element.name == "nav"
            or {"katex-html", "bookmark-description", "bookmark-href"}.intersection(classes)
            or (element.name == "img" and {"icon", "bookmark-image"}.intersection(classes))
        ):
            blank(element)
        elif element.name == "math":
            element.name, element.children = "code", [e.words() for e in element.find("annotation")]
        elif "checkbox" in classes:
            element.name, element.attributes = "input", {"type": "checkbox"}
            if "checkbox-on" in classes:
                element.attributes["checked"] = ""
        elif "callout" in classes:
            element.name, element.style = "blockquote", ""
            element.secrecy = mark_of(_texts_in(element))
            if len(parts := element.find("div")) > 1 and (first := parts[0].words().strip()):
                blank(parts[0])
                (parts[1].find("p") or [parts[1]])[0].children.insert(0, f"{first} ")
        elif "source" in classes:  # a file, which is shown if it is a picture
            for link in element.find("a"):
                href = link.attributes.get("href", "")
                if href.rpartition(".")[2].lower() in PICTURES and not _WEB.match(href):
                    link.name, link.attributes, link.children = "img", {"src": href}, []
        elif "link-to-page" in classes:
            for icon in element.find("span"):
                blank(icon)
        elif element.name == "details" and (summaries := element.find("summary")):
            if summaries[0].words().strip() in _COMMENTS:
                element.secrecy = COMMENT
            elif size := next((size for size in _HEADING_SIZES if size in summaries[0].style), ""):
                summaries[0].children = [Element(_HEADING_SIZES[size], children=summaries[0].children)]
        elif element.name == "table" and "collection-content" in classes:
            self._list_rows(element)

    def _list_rows(self, table: Element) -> None:
        """Make a database's table a list of links, since its cells are fields that players may not be meant to see."""
        links = [
            link for cell in table.find("td") if has_class(cell, "cell-title") for link in cell.find("a")
        ]
        ids = (_PAGE_ID.search(link.attributes.get("href", "")) for link in links)
        if any(found and found[1] in self._ids for found in ids):
            table.name, table.children = "ul", [Element("li", children=[link]) for link in links]


def _texts_in(element: Element) -> Iterator[str]:
    for child in element.children:
        yield from [child] if isinstance(child, str) else _texts_in(child)


def without_ids(path: str) -> str:
    return _ID_IN_NAME.sub("", path)


def attachment_key(file: SourceFile) -> str:
    """Return the name by which links find an attached file."""
    return f"file-{id(file):x}"


def _split_properties(text: str, title: str, database: Database) -> tuple[dict[str, str], str]:
    """Return the properties that a row's page starts with, and the rest of it."""
    lines, found, at = text.split("\n"), dict[str, str](), 0
    while at < len(lines) and lines[at].strip():
        line = _PROPERTY.fullmatch(lines[at])
        if line and (line[1] in database.columns or found) and line[1] not in found:
            # Only the table shows where a value with empty lines in it ends.
            count = database.count_lines(title, line[1], line[2])
            found[line[1]] = "\n".join([line[2], *lines[at + 1 : at + count]]).strip()
            at += count
        elif found:
            found[next(reversed(found))] += f"\n{lines[at]}"
            at += 1
        else:
            break
    return found, "\n".join(lines[at:]).strip("\n")
