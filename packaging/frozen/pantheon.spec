# PyInstaller's recipe. `dev.py package` runs it, with the program installed from its wheel.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

import contents
from licences import licence_entries
from product import COMMAND, ICONS, SLUG
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

packages = ["pantheon_desktop", *contents.dependency_packages()]
found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    # Pages, actions, commands and jobs are imported by name, and fonts are only looked up.
    hiddenimports=[*packages, *collect_submodules("pantheon_desktop", on_error="raise")],
    datas=[file for package in packages for file in collect_data_files(package)],
    excludes=contents.UNUSED_MODULES,
)
files = contents.trimmed(found.binaries + found.datas)
files += licence_entries(files + found.pure)
scripts = found.scripts
if sys.platform == "linux":
    # This hook would load Qt into every command and job, and point other programs at our plugins.
    scripts = [script for script in scripts if script[0] != "pyi_rth_pyside6"]
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    from for_windows import version_resource

    options = {"icon": str(ICONS / "icon.ico"), "version": version_resource()}
    programs = [program(SLUG, console=False, **options), program(COMMAND, console=True, **options)]
else:
    programs = [program(SLUG, console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name=SLUG, upx=False)
if sys.platform == "darwin":
    from for_macos import BUNDLE_OPTIONS

    BUNDLE(folder, **BUNDLE_OPTIONS)
