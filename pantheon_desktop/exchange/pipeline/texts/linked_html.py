"""A record's text, put together from pieces of HTML that link to other records and may each be private."""

import hashlib
import re
from base64 import b64decode
from collections.abc import Callable
from html import escape
from urllib.parse import unquote

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord, find_picture
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.markup.foreign.html import from_html
from pantheon_desktop.markup.foreign.words import is_mark
from pantheon_desktop.markup.links import Link, link_to
from pantheon_desktop.markup.secrets import as_secret
from pantheon_desktop.model.records import SHORT_ID_LENGTH, RecordSummary

_TAG = r"<[^<>]*>"
_EMBEDDED = re.compile(r"data:image/[\w+.-]+;base64,")
_SCHEME = "record:"


def outside_tags(pattern: str) -> re.Pattern[str]:
    """Compile a pattern for `replace_marks`."""
    return re.compile(f"{pattern}|(?P<tag>{_TAG})")


def replace_marks(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], html: str) -> str:
    """Replace a program's own marks among the words, and leave those in a tag's attributes."""
    return pattern.sub(lambda match: match["tag"] or change(match), html)


def private_span(html: str) -> str:
    return f'<span class="private">{html}</span>'


def summary_of(incoming: IncomingRecord | None) -> RecordSummary | None:
    """Return the record that it will be, unless it was left out.

    One in the trash counts, so that what points at it still does if it is restored.
    """
    if not incoming or not incoming.id:
        return None
    return RecordSummary(incoming.id, incoming.kind, incoming.known_as, False)


class LinkedText:
    """The text of one incoming record. Use it in a `fill`, when every record has its id."""

    def __init__(self, batch: Batch, file: SourceFile, incoming: IncomingRecord) -> None:
        self._batch, self._file, self._incoming = batch, file, incoming
        self._pieces: list[str] = []
        self._links: dict[str, str] = {}

    def link(self, target: RecordSummary, name: str, label: str = "") -> str:
        """Return a wikilink to the record that its source calls `name`."""
        is_sure = self._batch.names.is_sure(name, target)
        link = link_to(name, target.id[:SHORT_ID_LENGTH], not is_sure)
        words = link_to(label, "", False).name if label else ""
        return Link(link.name, link.short_id, "", "" if words == link.name else words).source()

    def anchor(self, target: RecordSummary, name: str, label: str = "") -> str:
        """Return the same link as HTML, to stand in a piece."""
        href = f"{_SCHEME}{len(self._links)}"
        self._links[href] = self.link(target, name, label)
        return f'<a href="{href}">{escape(label or name or "Unnamed")}</a>'

    def picture(self, source: str) -> str:
        """Keep a picture that is embedded or is among the import's files, and return its digest or ""."""
        if not (embedded := _EMBEDDED.match(source)):
            name = source if "://" in source else unquote(source.partition("?")[0])
            return (find_picture(self._batch, self._incoming, name, self._file) or "") if name else ""
        try:
            data = b64decode(source[embedded.end() :])
        except ValueError:
            data = b""
        digest = hashlib.sha256(data).hexdigest()
        self._batch.pictures.add_all({digest: data}, self._file.title)
        return digest if digest in self._batch.pictures.ready else ""

    def markdown(self, html: str, inline: bool = False) -> str:
        converted = from_html(
            html,
            inline,
            title=self._incoming.name,
            picture=self.picture,
            link=lambda href, _: self._links.get(href, ""),
        )
        self._incoming.hidden += converted.labels
        return converted.text

    def add(self, html: str, heading: str = "", private: str = "", level: int = 2) -> None:
        """Add a piece. `private` names the mark that keeps all of it from players, if there is one.

        Each piece is converted alone, so that no stray tag in it can end its secrecy.
        """
        private = private or (heading if is_mark(heading) else "")
        text = self.markdown(f"<h{level}>{escape(heading)}</h{level}>{html}" if heading else html)
        if (
            text.count("%%") % 2
        ):  # It would pair with a later piece's, and turn that one's comments inside out.
            text, private = text.replace("%%", "% %"), private or "%%"
        if text and private:
            self._incoming.hidden.append(private)
            text = as_secret(text)
        if text:
            self._pieces.append(text)

    def finish(self) -> str:
        self._incoming.body_is_taken_in = True
        return "\n\n".join(self._pieces)
