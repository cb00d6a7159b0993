"""An archive and a .deb, from the frozen folder."""

import os
import platform
import re
import shutil
import subprocess
import tarfile
from datetime import date
from pathlib import Path

from contents import CARRIED_SYSTEM_LIBRARIES, debian_package
from product import (
    AUTHORS,
    COMMAND,
    DIST,
    FROZEN,
    ICONS,
    IDENTIFIER,
    PACKAGING,
    ROOT,
    SLUG,
    VERSION,
    WORK,
    run,
)

APP = FROZEN / SLUG
LINUX = PACKAGING / "linux"
# Qt loads these only where the desktop has their libraries, and does without them elsewhere.
OPTIONAL_PLUGINS = ("libqgtk3.so",)


def _copy(source: Path, target: Path, **values: object) -> None:
    """Copy a file, and fill in its @NAME@ blanks."""
    data = source.read_bytes()
    for name, value in values.items():
        data = data.replace(f"@{name}@".encode(), str(value).encode())
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(data)


def _write_desktop_files(share: Path) -> None:
    entry = share / "applications" / f"{SLUG}.desktop"
    metainfo = share / "metainfo" / f"{IDENTIFIER}.metainfo.xml"
    _copy(LINUX / entry.name, entry)
    _copy(LINUX / "mime.xml", share / "mime" / "packages" / f"{SLUG}.xml")
    _copy(LINUX / "metainfo.xml", metainfo, IDENTIFIER=IDENTIFIER, VERSION=VERSION, DATE=date.today())
    icons = share / "icons" / "hicolor"
    _copy(ICONS / "icon.svg", icons / "scalable" / "apps" / f"{SLUG}.svg")
    for side in (48, 128, 256):
        _copy(ICONS / f"{side}.png", icons / f"{side}x{side}" / "apps" / f"{SLUG}.png")
    if complaints := run("desktop-file-validate", entry):
        raise SystemExit(complaints)
    _validate_appstream(metainfo)


def _validate_appstream(metainfo: Path) -> None:
    done = subprocess.run(["appstreamcli", "validate", "--no-net", metainfo], capture_output=True, text=True)
    # AppStream 1.0 asks for a home page, and the project has none to name.
    tags = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE)
    if done.returncode and tags != ["url-homepage-missing"]:
        raise SystemExit(done.stdout + done.stderr)


def _binaries(folder: Path) -> list[Path]:
    libraries = (path for path in folder.rglob("*.so*") if path.is_file() and not path.is_symlink())
    return [folder / SLUG, *libraries]


def _strip_python() -> None:
    """A Python built from source comes with 30 MB of debugging symbols."""
    internal = APP / "_internal"
    run("strip", "--strip-unneeded", *internal.glob("libpython*"), *internal.rglob("lib-dynload/*.so"))


def _depends(app: Path) -> str:
    """Debian's own reckoning of the packages that hold the libraries we link to but do not carry."""
    binaries = [path for path in _binaries(app) if path.name not in OPTIONAL_PLUGINS]
    (WORK / "debian").mkdir()
    (WORK / "debian" / "control").write_text(f"Source: {SLUG}\n\nPackage: {SLUG}\nArchitecture: any\n")
    folders = {f"-l{path.parent}" for path in binaries}
    carried = {
        f"-x{debian_package(path.name)}" for path in binaries if CARRIED_SYSTEM_LIBRARIES.match(path.name)
    }
    said = run(
        "dpkg-shlibdeps",
        "-O",
        "--warnings=0",
        "--ignore-missing-info",
        *folders,
        *carried,
        *binaries,
        folder=WORK,
    )
    return said.strip().removeprefix("shlibs:Depends=")


def _make_deb() -> None:
    root = WORK / "deb"
    app, share = root / "usr" / "lib" / SLUG, root / "usr" / "share"
    shutil.copytree(APP, app, symlinks=True)
    (root / "DEBIAN").mkdir()
    (root / "usr" / "bin").mkdir()
    for name in (SLUG, COMMAND):
        (root / "usr" / "bin" / name).symlink_to(f"../lib/{SLUG}/{SLUG}")
    _write_desktop_files(share)
    _copy(LINUX / "copyright", share / "doc" / SLUG / "copyright", LICENCE=(ROOT / "LICENSE").read_text())
    (share / "doc" / SLUG / "licences").symlink_to(f"../../../lib/{SLUG}/_internal/licences")
    architecture = run("dpkg", "--print-architecture").strip()
    _copy(
        LINUX / "control",
        root / "DEBIAN" / "control",
        VERSION=VERSION,
        ARCHITECTURE=architecture,
        MAINTAINER=f"{AUTHORS} <{address}>" if (address := os.environ.get("DEBEMAIL")) else AUTHORS,
        SIZE=run("du", "-sk", root).split()[0],
        DEPENDS=_depends(app),
    )
    run("chmod", "-R", "u=rwX,go=rX", root)
    deb = DIST / f"{SLUG}_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, deb)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def _make_archive() -> None:
    (APP / COMMAND).symlink_to(SLUG)
    (APP / "licences").symlink_to("_internal/licences")
    _write_desktop_files(APP / "share")
    _copy(LINUX / "add-to-menu.sh", APP / "add-to-menu.sh")
    (APP / "add-to-menu.sh").chmod(0o755)
    name = f"{SLUG}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(DIST / name, "w:gz", compresslevel=6) as archive:
        archive.add(APP, SLUG, filter=_anonymous)


def wrap() -> None:
    _strip_python()
    run("find", APP / "_internal", "-type", "f", "-exec", "chmod", "644", "{}", "+")
    _make_deb()
    _make_archive()
