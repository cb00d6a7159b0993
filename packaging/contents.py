"""What goes into the frozen app, and what stays out."""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.depend.bindepend import get_imports

from product import SLUG, run

Entry = tuple[str, str, str]  # PyInstaller's place in the app, source and type

# Dependencies mention these, but only for what the program never asks of them. readline is also under the GPL.
UNUSED_MODULES = [
    *("tkinter", "_tkinter", "readline", "curses", "_curses", "setuptools", "pkg_resources", "pip"),
    *("unittest", "doctest", "pydoc", "pdb", "PIL.ImageQt"),
    *("PySide6.QtNetwork", "PySide6.QtDBus"),
]
UNUSED_FILES = (
    "PySide6/*translations/*",
    "*/opengl32sw.dll",
    "reportlab/fonts/*",
    *("spellchecker/resources/[!e]*", "spellchecker/resources/e[!n]*", "symspellpy/*bigram*"),
    # Some of the other languages' patterns are under the GPL.
    *(f"pyphen/dictionaries/*hyph_{other}*" for other in ("[!e]", "e[!n]", "en_[!U]")),
    "manimgx_fonts/NotoSans*",
    *("spylls/*.aff", "spylls/*.dic"),
    *("*.otf", "*.pyi", "*.pyx", "*.pxd", "*.c", "*.cc", "*.cpp", "*.h", "*/py.typed"),
    "*/direct_url.json",  # It holds the path of the checkout.
)
QT_PLUGINS = (
    *(
        "platforms/*qxcb.*",
        "platforms/*qwayland.*",
        "platforms/*qwayland-generic.*",
        "platforms/*qoffscreen.*",
    ),
    *("platforms/*qwindows.*", "platforms/*qcocoa.*"),
    *("wayland-shell-integration/*xdg-shell.*", "wayland-decoration-client/*"),
    *("platformthemes/*", "platforminputcontexts/*compose*", "platforminputcontexts/*ibus*"),
    *("imageformats/*qjpeg.*", "imageformats/*qsvg.*", "imageformats/*qgif.*"),
    *("iconengines/*", "printsupport/*"),
)
# Any other library of a Linux system belongs to its desktop, and an older copy would clash with its drivers and themes.
CARRIED_SYSTEM_LIBRARIES = re.compile(
    r"lib(sqlite3|ffi|ssl|crypto|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)


def dependency_packages() -> list[str]:
    """The import names of what pyproject.toml depends on. Qt is left to PyInstaller, which takes only what is used."""
    wanted = {
        canonicalize_name(requirement.name)
        for requirement in map(Requirement, metadata.requires(SLUG) or ())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""})
    } - {"pyside6-essentials"}
    return sorted(
        package
        for package, owners in metadata.packages_distributions().items()
        if package not in ("__pycache__", "tests", "examples")  # spylls installs its own.
        if package.isidentifier() and wanted & {*map(canonicalize_name, owners)}
    )


def debian_package(library: str) -> str:
    return run("dpkg-query", "--search", f"*/lib/*-linux-gnu*/{library}").partition(":")[0]


def is_system_library(entry: Entry) -> bool:
    return sys.platform == "linux" and entry[2] == "BINARY" and not Path(entry[1]).is_relative_to(sys.prefix)


def _is_wanted(entry: Entry) -> bool:
    place = Path(entry[0]).as_posix()
    if is_system_library(entry):
        return place.startswith("libpython") or bool(CARRIED_SYSTEM_LIBRARIES.match(place))
    if place.startswith("PySide6/") and "/plugins/" in place:
        return any(fnmatch(place.partition("/plugins/")[2], pattern) for pattern in QT_PLUGINS)
    return place.startswith("pantheon_desktop/") or not any(
        fnmatch(place, pattern) for pattern in UNUSED_FILES
    )


def _qt_part(place: str) -> str:
    """The Qt library that a file is, or on macOS is a part of: "Gui" for libQt6Gui.so.6 and QtGui.framework."""
    found = re.search(r"Qt6(\w+)\.(?:so|dll)|Qt(\w+)\.framework|(?:^|/)Qt(\w+)$", place)
    return found[found.lastindex] if found and found.lastindex else ""


def _linked_qt_parts(binaries: list[Entry]) -> Iterator[str]:
    parts = {_qt_part(place): source for place, source, kind in binaries if kind == "BINARY"}
    parts.pop("", None)
    waiting = [source for place, source, _ in binaries if "PySide6" in place and not _qt_part(place)]
    while waiting:
        for name, _ in get_imports(waiting.pop()):
            if (part := _qt_part(name)) in parts:
                waiting.append(parts.pop(part))
                yield part


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Without the unwanted files, the Qt libraries that only they needed, and the links to either."""
    kept = [entry for entry in entries if _is_wanted(entry)]
    linked = {"", *_linked_qt_parts([entry for entry in kept if entry[2] in ("BINARY", "EXTENSION")])}
    return [entry for entry in kept if _qt_part(entry[0]) in linked]
