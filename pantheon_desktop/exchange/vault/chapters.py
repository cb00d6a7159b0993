"""An adventure that is a folder of numbered notes. The folder becomes the adventure, and its notes the scenes."""

import re
from collections import defaultdict
from functools import cache, partial

from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.kind_words import any_word, meaning_of
from pantheon_desktop.exchange.pipeline.files.source import NOTES, SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.vault.links import Vault
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import FOLDER

CHAPTERS, FOLDERS = "Chapters of adventures", "Folders of chapters"  # groups' titles
_WORD = re.compile(r"[^\W\d_]+")
_Folder = tuple[str, str]  # its source's root, and its path in that


def _words(name: str) -> list[str]:
    return _WORD.findall(fold(name))


def _is_a_shelf(name: str) -> bool:
    """Tell whether a folder's name only sorts adventures, as "Side quests", "Completed" and "Season 2" do."""
    meanings = {meaning_of(word) for word in _words(name)}
    return meanings <= {"shelf", "adventure"}


class Chapters:
    """The folders of one import that are adventures."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._notes: dict[_Folder, list[SourceFile]] = defaultdict(list)
        for file in batch.source_files:
            if file.ending in NOTES:
                self._notes[file.location.root, file.folder].append(file)
        self._holds_chapters = cache(self._is_numbered)
        self._own_note = cache(self._find_own_note)
        self._made: dict[_Folder, IncomingRecord] = {}

    def _is_numbered(self, root: str, folder: str) -> bool:
        number = re.compile(rf"(?:{any_word('chapter')}[\W_]*)?[0-9]{{1,3}}(?![0-9])")
        numbered = [file for file in self._notes[root, folder] if number.match(fold(file.stem))]
        return len(numbered) > 1 and not _is_a_shelf(folder.rpartition("/")[2])

    def _find_own_note(self, root: str, folder: str) -> SourceFile | None:
        """Return the note that the folder is named after, in it or beside it."""
        above, _, name = folder.rpartition("/")
        near = (*self._notes[root, folder], *self._notes[root, above])
        named = [file for file in near if _words(file.stem) == _words(name)]
        # "2. The Mill/3. The Mill.md" is a chapter, and "Book 1.md" is not the note of "Book 2".
        return next((file for file in named if fold(file.stem) in fold(name)), None)

    def is_chapter(self, file: SourceFile) -> bool:
        """Tell whether a note that lies somewhere under a folder such as "Adventures" is a part of one."""
        folder = file.location.root, file.folder
        if not self._holds_chapters(*folder):
            return False
        return file is not self._own_note(*folder) or file.stem[:1].isdigit()

    def add_adventure_of(self, file: SourceFile) -> None:
        """Add an adventure for a chapter's folder, unless a note stands for it."""
        folder = file.location.root, file.folder
        if folder in self._made or ((own := self._own_note(*folder)) and not self.is_chapter(own)):
            return
        group, name = (
            self._batch.group(FOLDERS, "adventure"),
            " ".join(file.folder.rpartition("/")[2].split()),
        )
        fill = partial(self._fill, file)
        made = IncomingRecord(
            file.prefix + file.folder, group, file.origin, file.folder, group.kind, name, fill
        )
        made.location = replace(file.location, place=file.location.place.rpartition("/")[0], node="")
        made.partial = True
        self._made[folder] = made
        self._batch.add(made)

    def _fill(self, file: SourceFile, _: IncomingRecord) -> Parts:
        above = self._batch.shared(Vault).notes_above(file.location.root, file.folder.rpartition("/")[0])
        return {FOLDER: file.folder, "@parent": next(iter(above), None)}

    def adventure_of(self, file: SourceFile) -> str:
        """Return the id of the adventure that was made for a note's folder, or ""."""
        made = self._made.get((file.location.root, file.folder))
        return made.id if made else ""
