"""An HTML file, or a web archive (.mht) that holds one with its pictures."""

import email
import re
from base64 import b64decode
from contextlib import suppress

from pantheon_desktop.exchange.html.document import Document
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile, decode
from pantheon_desktop.model.errors import UserError

MOST_CHARACTERS, MOST_TAGS = 30_000_000, 1_000_000  # apart from its pictures
_DATA_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,([\w+/=\s]*+)")
_SOURCE = re.compile(r"""(?i)(?<=\ssrc=)(?:"([^"<>]*+)"|([^\s"'<>]++))""")


def _from_archive(data: bytes) -> tuple[str, dict[str, bytes]]:
    pages, pictures = [], {}
    try:
        parts = list(email.message_from_bytes(data).walk())
    except RecursionError as error:
        raise UserError("Its parts are nested too deeply.") from error
    for part in parts:
        if not isinstance(content := part.get_payload(decode=True), bytes):
            continue
        if part.get_content_type() == "text/html":
            pages.append(content)
        elif part.get_content_maintype() == "image":
            pictures[str(part.get("Content-Location", "")).rpartition("/")[2]] = content
    if not pages:
        raise UserError("It is not a whole web archive: it holds no page.")

    def by_last_name(found: re.Match[str]) -> str:
        name = (found[1] or found[2] or "").rpartition("/")[2]
        return f'"{name}"' if name in pictures else found[0]

    return _SOURCE.sub(by_last_name, decode(pages[0])), pictures


def add_html(batch: Batch, file: SourceFile, html: str, pictures: dict[str, bytes]) -> None:
    """Add a document's records to the batch. `pictures` are those inside its file, by their `src`."""

    def set_aside(found: re.Match[str]) -> str:
        pictures[name := f"Picture-{len(pictures) + 1}"] = b""
        with suppress(ValueError):
            pictures[name] = b64decode(found[1])
        return name

    html = _DATA_PICTURE.sub(set_aside, html)
    check_html(html)
    Document(batch, file, html, pictures).add_to_batch()


def check_html(html: str) -> None:
    if "\0" in html:
        raise UserError("It is not a text file.")
    if len(html) > MOST_CHARACTERS or html.count("<") > MOST_TAGS:
        raise UserError(
            f"It has more than {MOST_CHARACTERS:,} characters or {MOST_TAGS:,} tags. Save it in several parts."
        )


def read(batch: Batch, file: SourceFile) -> None:
    is_archive = file.ending.startswith("mht")
    html, pictures = _from_archive(file.read()) if is_archive else (file.text(), {})
    add_html(batch, file, html.replace("\r\n", "\n"), pictures)
