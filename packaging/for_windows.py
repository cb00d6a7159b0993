"""A zip file and an installer, from the frozen folder. Untried: see docs/development/packaging.md."""

import os
import platform
import shutil
from pathlib import Path
from typing import Any

from product import AUTHORS, DIST, FROZEN, ICONS, IDENTIFIER, NAME, PACKAGING, SLUG, VERSION, run


def version_resource() -> Any:
    """What Explorer and the Task Manager show of the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    strings = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "LegalCopyright": AUTHORS,
    }
    table = info.StringTable("080904B0", [info.StringStruct(*pair) for pair in strings.items()])
    british_unicode = info.VarStruct("Translation", [0x0809, 1200])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([british_unicode])],
    )


def wrap() -> None:
    stem = f"{SLUG}-{VERSION}-windows-{platform.machine().lower()}"
    shutil.make_archive(str(DIST / stem), "zip", FROZEN, SLUG)
    usual = Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6")
    if not (compiler := shutil.which("iscc") or shutil.which("iscc", path=usual)):
        raise SystemExit(
            "The zip file is in dist. To make the installer too, install Inno Setup 6.3 or later."
        )
    values = {"Version": VERSION, "Identifier": IDENTIFIER, "App": FROZEN / SLUG, "Icon": ICONS / "icon.ico"}
    defines = (f"/D{name}={value}" for name, value in values.items())
    run(compiler, *defines, f"/O{DIST}", f"/F{stem}-setup", PACKAGING / "windows" / "installer.iss")
