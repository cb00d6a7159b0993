"""The shared files in the players' wiki."""

import tempfile
import zipfile
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.pipeline.output.export_contents import Files, safe_name
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.model.attached_files import AttachedFile, file_of, page_in, parts_in
from pantheon_desktop.model.records import FileContents, Record
from pantheon_desktop.model.text import spaced

_PICTURES = ("avif", "gif", "jpeg", "jpg", "png", "webp")
_SOUNDS = ("flac", "m4a", "mp3", "ogg", "opus", "wav")


def _name(record: Record, file: AttachedFile) -> str:
    return file.file_name(safe_name(file.stem(record.title)))


def _path(record: Record, file: AttachedFile) -> str:
    """A file that could run is put in an archive, so that no browser takes it for a page of the site."""
    return f"files/{record.short_id}/{_name(record, file)}{'.zip' if file.could_run else ''}"


def _zipped(name: str, contents: FileContents) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as made:
        with zipfile.ZipFile(made, "w") as archive, archive.open(zipfile.ZipInfo(name), "w") as member:
            member.writelines(contents.parts())
        made.seek(0)
        yield from parts_in(made)


def page_title(record: Record) -> str:
    """Return a record's title. One that is still a file's name is given as words, without its ending."""
    stem = file.stem(record.title) if (file := file_of(record)) else ""
    return spaced(stem) if stem not in ("", record.title) else record.title


def page_address(world: PlayerWorld, record: Record, heading: str) -> str:
    """Return the address of the page of a PDF that a link names, or nothing if it names none."""
    page, file = page_in(heading), file_of(record)
    if not (page and file and file.ending == "pdf" and world.open_file(file.digest)):
        return ""
    return f"{quote(_path(record, file))}#page={page}"


def file_link(world: PlayerWorld, record: Record, root: str) -> str:
    """Return the link on an attached file's own page, and nothing for any other record."""
    if not (file := file_of(record)) or not world.open_file(file.digest):
        return ""
    what = "the picture" if file.ending in _PICTURES else _name(record, file)
    words = f"{'Download' if file.could_run else 'Open'} {what}"
    link = tag("a", escape(words), href=(address := root + quote(_path(record, file))))
    shown = ""
    if file.ending in _PICTURES:
        shown = f'<figure><img src="{escape(address)}" alt="{escape(record.title)}"></figure>'
    elif file.ending in _SOUNDS:
        shown = f'<audio src="{escape(address)}" controls preload="none"></audio>'
    return tag("div", shown + tag("p", f"{link} {tag('small', escape(file.about), 'size')}"), "prose")


def shared_files(world: PlayerWorld) -> Files:
    for record in world.records():
        if (file := file_of(record)) and (contents := world.open_file(file.digest)):
            parts = _zipped(_name(record, file), contents) if file.could_run else contents.parts()
            yield _path(record, file), parts
