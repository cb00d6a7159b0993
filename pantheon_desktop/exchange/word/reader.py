"""A .docx file, made HTML by mammoth. It is given a restyled copy in memory, without the pictures."""

import io
import re
import zipfile
from typing import Any
from xml.etree import ElementTree

import mammoth

from pantheon_desktop import garbage_collection
from pantheon_desktop.exchange.html.reader import add_html
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import MOST_MEGABYTES, UNREADABLE, SourceFile
from pantheon_desktop.exchange.word.styles import HIDDEN, Restyler
from pantheon_desktop.model.errors import UserError

MOST_UNPACKED, MOST_XML, MOST_TAGS = 500 << 20, 60 << 20, 3_000_000
MOST_READ_TAGS = 800_000  # once restyled; mammoth needs about 1 KB for each
_MOST_UNCOLLECTED = 3 << 20
_WORDS = re.compile(r"(\{.*wordprocessingml.*\})(document|footnotes|endnotes|comments|styles|numbering)")
_STYLE_MAP = f"""
r.{HIDDEN} => span[hidden='hidden']
p.Title => p.title:fresh
p.Subtitle => p:fresh > em
p.Quote => blockquote > p:fresh
comment-reference => sup
"""
_DISGUISES = {
    b"\xd0\xcf\x11\xe0": "It needs a password, or is an old Word document under a new name.",
    b"{\\rtf": "It is Rich Text under another name.",
}
_NO_PICTURE = "A picture that the document does not hold is left out."
_LOST = {
    "oMath": "Its equations are left out.",
    "altChunk": "A document that is embedded in it is left out.",
    "external": "A picture that is only linked to is left out. Pantheon reads nothing outside the document.",
    "Could not find image": _NO_PICTURE,
}
_TOO_LONG = "It is longer than one document may be. Save it in several parts."


class _Unpacked:
    """The bytes of one import, with what its documents unpack to."""

    def __init__(self, batch: Batch) -> None:
        self.size = sum(file.size for file in batch.source_files if file.is_within_its_limit)
        self._uncollected = 0

    def add(self, size: int) -> None:
        if size > MOST_UNPACKED:
            raise UserError(f"It unpacks to more than {MOST_UNPACKED >> 20} MB.")
        if self.size + size > MOST_MEGABYTES << 20:
            raise UserError(
                f"Unpacked, it takes the import beyond {MOST_MEGABYTES:,} MB. Import it by itself."
            )
        self.size += size

    def tidy_up(self, size: int) -> None:
        """Count the XML that mammoth has read. Its trees are cycles, and many times as large."""
        self._uncollected += size
        if self._uncollected > _MOST_UNCOLLECTED:
            self._uncollected = 0
            garbage_collection.collect_now()


class _PlainTree(ElementTree.TreeBuilder):
    def doctype(self, *_: str) -> None:
        raise ValueError("Word declares no entities, and they can grow without bound.")


def _parsed(archive: zipfile.ZipFile) -> dict[str, ElementTree.Element]:
    members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
    if sum(member.file_size for member in members) > MOST_XML:
        raise UserError(_TOO_LONG)
    parts = {member.filename: archive.read(member) for member in members}
    if sum(part.count(b"<") for part in parts.values()) > MOST_TAGS:
        raise UserError(_TOO_LONG)
    return {
        name: ElementTree.fromstring(part, ElementTree.XMLParser(target=_PlainTree()))
        for name, part in parts.items()
        if part and not name.startswith(("customXml/", "docProps/"))
    }


def _restyled(archive: zipfile.ZipFile) -> tuple[io.BytesIO, bool]:
    """Return the copy, in which each picture holds only its own name, and whether there are tracked deletions."""
    parts = _parsed(archive)
    roles = {name: found for name, root in parts.items() if (found := _WORDS.fullmatch(root.tag))}
    main = next((name for name, role in roles.items() if role[2] == "document"), None)
    if main is None:
        raise UserError("It is a ZIP archive with no Word document in it.")
    w, styles = roles[main][1], [parts[name] for name, role in roles.items() if role[2] == "styles"]
    restyler = Restyler(w, styles, parts[main].find(f"{w}background"))
    restyler.find_headings_by_size(parts[main])
    for name, role in roles.items():
        if role[2] not in ("styles", "numbering"):
            restyler.restyle(parts[name])
    written = {
        name: ElementTree.tostring(root, "utf-8")
        for name, root in parts.items()
        if name in roles or name.endswith((".rels", "].xml"))
    }
    if sum(part.count(b"<") for part in written.values()) > MOST_READ_TAGS:
        raise UserError(_TOO_LONG)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            if name in written or name not in parts:
                copy.writestr(name, written.get(name, name))
    return data, restyler.has_deletions


def read(batch: Batch, file: SourceFile) -> None:
    data, pictures = file.read(), dict[str, bytes]()
    for start, what in _DISGUISES.items():
        if data.startswith(start):
            raise UserError(f"{what} Open it in Word, save it as .docx without a password, and import that.")

    def picture(image: Any) -> dict[str, str]:
        try:
            with image.open() as stand_in:
                name = stand_in.read().decode()
        except KeyError:
            batch.report.add_notice(file.title, "note", _NO_PICTURE)
            return {}
        if name not in pictures:
            pictures[name] = archive.read(name)
        return {"src": name}

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            batch.shared(_Unpacked).add(sum(member.file_size for member in archive.infolist()))
            copy, has_deletions = _restyled(archive)
            result = mammoth.convert_to_html(
                copy,
                style_map=_STYLE_MAP,
                convert_image=mammoth.images.img_element(picture),
                include_embedded_style_map=False,
                external_file_access=False,
            )
    # Mammoth has no error of its own for a part or an attribute that is missing.
    except (*UNREADABLE, SyntaxError, LookupError, AttributeError, TypeError, OSError) as error:
        raise UserError("It is not a whole Word document. Open it in Word, and save it again.") from error
    batch.shared(_Unpacked).tidy_up(copy.getbuffer().nbytes)
    add_html(batch, file, result.value, pictures)
    if has_deletions:
        batch.report.add_notice(
            file.title, "note", "Its tracked changes count as accepted: deleted text is left out."
        )
    for sign, why in _LOST.items():
        if any(sign in message.message for message in result.messages):
            batch.report.add_notice(file.title, "note", why)
