"""Install the program in each way that users do, away from the checkout, and try it. `dev.py smoke` runs this."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from dev import pip_install
from product import COMMAND, DIST, MIME_TYPE, NAME, PACKAGING, ROOT, SLUG, run
from trial import expect, try_commands, try_window

KEPT = ROOT / "build" / "smoke"
ENDING = ".exe" if sys.platform == "win32" else ""


def _built(pattern: str) -> Path:
    found = list(DIST.glob(pattern))
    expect(len(found) == 1, f"dist holds one {pattern}. Run `dev.py package`.")
    return found[0]


def _try_frozen(command: Path, window: Path, folder: Path) -> Path:
    campaign = try_commands(command, folder)
    try_window([window, "--tour"], campaign, folder)
    return campaign


def _try_pip(source: object, folder: Path) -> None:
    python = pip_install(folder / "venv", source)
    expect(python.with_name(SLUG + ENDING).exists(), "pip makes a launcher without a console")
    campaign = try_commands(python.with_name(COMMAND + ENDING), folder)
    try_window([python, PACKAGING / "frozen" / "tour.py"], campaign, folder)


def _double_click(campaign: Path) -> None:
    """Open a campaign as a file manager does: by its type, through the desktop entry."""
    expect(MIME_TYPE in run("gio", "info", "-a", "standard::content-type", campaign), "its type is known")
    with subprocess.Popen(["gio", "open", campaign], start_new_session=True) as opener:
        expect(opener.wait() == 0, "a program is found for it")
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", f".+ {NAME}$")
        window = run("timeout", 60, *search).split()[0]
        os.kill(int(run("xdotool", "getwindowpid", window)), signal.SIGTERM)


def wheel(folder: Path) -> None:
    _try_pip(_built("*.whl"), folder)


def git(folder: Path) -> None:
    _try_pip(f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', folder=ROOT).strip()}", folder)


def archive(folder: Path) -> None:
    shutil.unpack_archive(_built("*.zip" if sys.platform == "win32" else "*.tar.gz"), folder / "my games")
    app = folder / "my games" / SLUG
    campaign = _try_frozen(app / (COMMAND + ENDING), app / (SLUG + ENDING), folder)
    if sys.platform == "linux":
        run(app / "add-to-menu.sh")
        _double_click(campaign)


def deb(folder: Path) -> None:
    command = Path("/usr/bin", COMMAND)
    expect(not command.exists(), f"{SLUG} is not installed yet. This test would remove it, so do that first.")
    apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "--yes", "--no-install-recommends"]
    run(*apt, "install", _built("*.deb"))
    try:
        _double_click(_try_frozen(command, command.with_name(SLUG), folder))
    finally:
        run(*apt, "purge", SLUG)
    expect(not Path("/usr/lib", SLUG).exists(), "removing the package leaves nothing behind")


def installer(folder: Path) -> None:
    app = folder / "app"
    run(_built("*-setup.exe"), "/VERYSILENT", "/CURRENTUSER", f"/DIR={app}")
    try:
        _try_frozen(app / f"{COMMAND}.exe", app / f"{SLUG}.exe", folder)
    finally:
        run(app / "unins000.exe", "/VERYSILENT")


def dmg(folder: Path) -> None:
    disk = folder / "disk"
    run("hdiutil", "attach", "-nobrowse", "-mountpoint", disk, _built("*.dmg"))
    try:
        program = disk / f"{NAME}.app" / "Contents" / "MacOS" / SLUG
        _try_frozen(program, program, folder)
    finally:
        run("hdiutil", "detach", "-force", disk)


FROZEN_WAYS = {"linux": [deb, archive], "win32": [archive, installer], "darwin": [dmg]}


def attempt(way: Callable[[Path], None]) -> None:
    print(f"Trying the {way.__name__}…", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        for variable in ("PANTHEON_DATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[variable] = str(folder / variable.lower())
        try:
            way(folder)
        finally:
            (kept := KEPT / way.__name__).mkdir(parents=True)
            for path in (*folder.glob("*.png"), *folder.glob("*.pdf")):
                shutil.copy(path, kept)


def main() -> None:
    ways = {way.__name__: way for way in (*FROZEN_WAYS[sys.platform], wheel, git)}
    chosen = sys.argv[1:] or list(ways)
    if not ways.keys() >= {*chosen}:
        sys.exit(f"Choose among {', '.join(ways)}.")
    for variable in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        os.environ.pop(variable, None)
    shutil.rmtree(KEPT, ignore_errors=True)
    for name in chosen:
        attempt(ways[name])
    print(f"All passed. The screenshots and PDFs are in {KEPT}")


if __name__ == "__main__":
    main()
