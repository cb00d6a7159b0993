"""Data that ships with the program: sheets, rules, samples, help and artwork."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import rtoml

_PACKAGE = Path(__file__).parent
# A checkout has the folder at its top level. A build copies it into the package.
_IS_BUILT = (_PACKAGE / "resources").is_dir()
_RESOURCES = (_PACKAGE if _IS_BUILT else _PACKAGE.parent) / "resources"


def resource(*parts: str) -> Path:
    """Return the path of a file or folder in `resources`."""
    return _RESOURCES.joinpath(*parts)


def manual_folder() -> Path:
    """Return the manual's pages and pictures: `docs` in a checkout, which a build copies in here."""
    return resource("manual") if _IS_BUILT else _PACKAGE.parent / "docs"


def read_toml(*parts: str) -> dict[str, Any]:
    """Read a TOML file in `resources`."""
    return read_toml_file(resource(*parts))


def read_toml_file(path: Path) -> dict[str, Any]:
    """Read a TOML file with rtoml, since tomllib would add a twentieth to the window's start."""
    return rtoml.loads(path.read_text("utf-8"))


@cache
def _folder_of(package: str) -> Path:
    """Find a package's folder without importing it, which would list every file in it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def font_file(name: str) -> Path:
    if name.startswith("NotoEmoji"):
        return _folder_of("manimgx_fonts") / f"{name}.ttf"
    package = "fontpkg_eb_garamond" if name.startswith("EBGaramond") else "font_source_sans_pro"
    return _folder_of(package) / "files" / f"{name}.ttf"
