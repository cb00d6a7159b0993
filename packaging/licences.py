"""The licence text of everything in the frozen app, found from what was really collected."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from contents import CARRIED_SYSTEM_LIBRARIES, Entry, debian_package, is_system_library
from product import PACKAGING, ROOT, SLUG

FOLDER = "licences"
TEXTS = PACKAGING / "licence-texts"
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|\bOFL\b", re.IGNORECASE)
# Wheels that come without the text of their licence, and the folder of ours that has it.
SUPPLIED = {"PySide6_Essentials": "Qt", "shiboken6": "Qt", "cobble": "cobble", "pyphen": "pyphen"}


def _of_wheels(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    for wheel in metadata.distributions():
        files = {file: Path(str(file.locate())) for file in wheel.files or ()}
        if wheel.name == SLUG or (sources.isdisjoint(files.values()) and wheel.name != "pyinstaller"):
            continue
        texts = {
            re.sub(r".*\.dist-info/(licenses/)?", "", file.as_posix()): path
            for file, path in files.items()
            if LICENCE_NAME.search(file.as_posix()) and (".dist-info/" in file.as_posix() or path in sources)
            if file.suffix not in (".py", ".pyc")
        }
        if wheel.name in SUPPLIED:
            texts |= {path.name: path for path in (TEXTS / SUPPLIED[wheel.name]).iterdir()}
        if not texts:
            raise SystemExit(f"{wheel.name} has no licence text. Supply one in packaging/licences.py.")
        for name, path in texts.items():
            yield f"{wheel.name}-{wheel.version}/{name}", path


def _of_python() -> tuple[str, Path]:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return f"Python-{sys.version.split()[0]}/LICENSE.txt", next(filter(Path.is_file, places))


def _of_system(entries: list[Entry]) -> Iterator[tuple[str, Path]]:
    for entry in entries:
        if is_system_library(entry) and CARRIED_SYSTEM_LIBRARIES.match(entry[0]):
            package = debian_package(entry[0])
            yield f"{package}/copyright", Path("/usr/share/doc", package, "copyright")


def licence_entries(entries: list[Entry]) -> list[Entry]:
    texts = dict(
        [*_of_wheels({Path(source) for _, source, _ in entries}), _of_python(), *_of_system(entries)]
    )
    if any("libicu" in place for place, _, _ in entries):
        texts["ICU/LICENSE.txt"] = TEXTS / "ICU" / "LICENSE.txt"
    texts |= {name: ROOT / name for name in ("LICENSE", "NOTICES.md")}
    return [(str(Path(FOLDER, name)), str(path), "DATA") for name, path in texts.items()]
