"""A zip file and an installer, from the frozen folder. Untried: see docs/development/packaging.md."""

import os
import shutil
import sysconfig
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


def inno_setup_compiler() -> Path | None:
    """Find Inno Setup on the PATH, or else the newest that is installed for everyone or for this user."""
    if on_path := shutil.which("iscc"):
        return Path(on_path)
    places = {"PROGRAMFILES": "", "PROGRAMFILES(X86)": "", "LOCALAPPDATA": "Programs"}
    folders = [Path(os.environ[name], inside) for name, inside in places.items() if name in os.environ]
    found = [path for folder in folders for path in folder.glob("Inno Setup [6-9]/ISCC.exe")]
    return max(found, key=lambda path: path.parent.name, default=None)


def wrap() -> None:
    # Python's processor, not the computer's: Windows on Arm builds the x64 app.
    stem = f"{SLUG}-{VERSION}-windows-{sysconfig.get_platform().removeprefix('win-')}"
    shutil.make_archive(str(DIST / stem), "zip", FROZEN, SLUG)
    if not (compiler := inno_setup_compiler()):
        raise SystemExit(
            "The zip file is in dist. To make the installer too, install Inno Setup 6.3 or later."
        )
    values = {"Version": VERSION, "Identifier": IDENTIFIER, "App": FROZEN / SLUG, "Icon": ICONS / "icon.ico"}
    defines = (f"/D{name}={value}" for name, value in values.items())
    run(compiler, *defines, f"/O{DIST}", f"/F{stem}-setup", PACKAGING / "windows" / "installer.iss")
