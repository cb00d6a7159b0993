"""The words that spelling is checked against: English, and any Hunspell dictionaries. Loading them is slow."""

import io
import re
import unicodedata
import zipfile
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pantheon_desktop.model.common_words import british_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.resource_files import resource

MAX_BYTES = 50 * 2**20
_ACCENTS = dict.fromkeys(range(0x300, 0x370))  # English may keep or drop them, as in naïve.


@cache
def _english() -> dict[str, int]:
    """Return each word with how common it is. One list has American spellings, and the other British."""
    from spellchecker import SpellChecker

    words = dict.fromkeys(british_words(), 50)
    for word in resource("game_words.txt").read_text("utf-8").split():
        words[word] = words[f"{word}s"] = 50
    words.update(SpellChecker().word_frequency.items())
    return words


@cache
def _rude() -> re.Pattern[str]:
    """Match the words that pass when they are typed, and are never suggested."""
    words = "|".join(resource("rude_words.txt").read_text("utf-8").replace("*", ".*").split())
    return re.compile(f"(?:{words})(?:'?s)?", re.IGNORECASE)


def _hunspell(affixes: bytes, stems: bytes) -> Any:
    from spylls.hunspell import Dictionary, readers
    from spylls.hunspell.readers.file_reader import BaseReader

    class Reader(BaseReader):  # type: ignore[misc]
        """The library's own readers never close their files."""

        def __init__(self, data: bytes, encoding: str) -> None:
            self._data = data
            super().__init__(self._opened(encoding))

        def _opened(self, encoding: str) -> io.StringIO:
            return io.StringIO(self._data.decode(encoding, "surrogateescape"), newline=None)

        def reset_encoding(self, encoding: str) -> None:
            self.reset_io(self._opened(encoding))

    rules, context = readers.read_aff(Reader(affixes, "Windows-1252"))
    rules.MAXNGRAMSUGS = 0  # Such suggestions take seconds in a large dictionary.
    return Dictionary(rules, readers.read_dic(Reader(stems, context.encoding), aff=rules, context=context))


@lru_cache(maxsize=8)
def _installed(path: Path, _modified: int) -> Any:
    return _hunspell(path.with_suffix(".aff").read_bytes(), path.read_bytes())


def _load(path: Path) -> Any:
    return _installed(path, path.stat().st_mtime_ns)


def _pair_in(path: Path) -> tuple[str, bytes, bytes]:
    """Return the name, rules and words of a dictionary: a pair of files, or the first pair in an add-on."""
    if not zipfile.is_zipfile(path):
        with_rules = [path.with_suffix(".aff"), path.with_suffix(".dic")]
        if all(map(Path.is_file, with_rules)):
            _check_size(path, sum(part.stat().st_size for part in with_rules))
            return path.stem, with_rules[0].read_bytes(), with_rules[1].read_bytes()
    else:
        with zipfile.ZipFile(path) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            for name in sorted(sizes):
                if name.endswith(".aff") and (words := f"{name[:-4]}.dic") in sizes:
                    _check_size(path, sizes[name] + sizes[words])
                    return Path(name).stem, archive.read(name), archive.read(words)
    raise UserError(f"“{path.name}” is not a whole dictionary. That is a .dic and an .aff file of one name.")


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"“{path.name}” holds more than {MAX_BYTES >> 20} MB, which is too much for a dictionary."
        )


def install_dictionary(path: Path, folder: Path) -> str:
    """Copy a Hunspell dictionary into the folder, if it can be read. Return its name."""
    try:
        name, affixes, stems = _pair_in(path)
        if not stems.removeprefix(b"\xef\xbb\xbf").lstrip()[:1].isdigit():
            raise ValueError("it does not begin with its number of words")
        _hunspell(affixes, stems)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.aff").write_bytes(affixes)
        (folder / f"{name}.dic").write_bytes(stems)
    except UserError:
        raise
    except Exception as error:  # The library checks nothing, so a faulty file can raise anything.
        raise UserError(f"“{path.name}” cannot be added as a Hunspell dictionary: {error}.") from error
    return name


def remove_dictionary(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_suffix(".aff").unlink(missing_ok=True)


def dictionaries_in(folder: Path) -> tuple[Path, ...]:
    return tuple(path for path in sorted(folder.glob("*.dic")) if path.with_suffix(".aff").is_file())


class Lexicon:
    """English with some added dictionaries. Make it off the window's thread."""

    def __init__(self, added: tuple[Path, ...]) -> None:
        self.added, self._english, self._others = added, _english(), [_load(path) for path in added]

    def knows(self, word: str) -> bool:
        small = (
            word.lower() if word.isascii() else unicodedata.normalize("NFD", word.lower()).translate(_ACCENTS)
        )
        if small in self._english or small.removesuffix("'s") in self._english:
            return True
        return any(other.lookup(word) for other in self._others)

    def suggestions(self, word: str) -> list[str]:
        """Return the likeliest words first, with a capital if this one has it."""
        near = process.extract(
            word.lower(), self._english.keys(), scorer=OSA.distance, score_cutoff=2, limit=300
        )
        near.sort(key=lambda found: (found[1], -self._english[found[0]]))
        english = [found.capitalize() if word[0].isupper() else found for found, _, _ in near]
        others = (found for other in self._others for found in islice(other.suggest(word), 3))
        return [found for found in (*others, *english) if not _rude().fullmatch(found)]
